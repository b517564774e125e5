//! A texture's pixels, as red, green, blue and alpha.

mod blocks;
mod jpeg;
mod plain;

use acanim_dat_schema::records::Texture;
use acanim_dat_schema::{Asset, Assets, DataId, LoadError, RecordKind};

use crate::Colors;
use crate::colors::{COLORS, UNIT, UNITS};
use crate::error::undrawable;

/// The most pixels that a texture may have from side to side, or from top to bottom.
pub const MAX_IMAGE_SIDE: u32 = Texture::MAX_SIDE;

/// Under a clip map, this many of a palette's first colours are holes.
const CLIPPED_COLORS: usize = 8;

/// Pixels that are ready for a GPU or a PNG file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel, in rows from the top. Alpha isn't premultiplied.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The pixels of the Texture `id`, in its own palette if it has one.
    ///
    /// # Errors
    /// The texture or its palette is missing, or as for [`Self::decode`].
    pub fn load(assets: &Assets, id: DataId) -> Result<Self, LoadError> {
        let texture: Texture = assets.record_as(id)?;
        let colors = texture.palette.map(|palette| assets.load::<Colors>(palette)).transpose()?;
        Self::decode(&texture, colors.as_deref(), false)
    }

    /// Decodes a texture of any format that the game has. An indexed one needs `colors`, and if it
    /// `is_clip_map` its first eight colours are clear.
    ///
    /// # Errors
    /// The format is unknown, the data is damaged or doesn't fit the size, or a side is 0 or over
    /// [`MAX_IMAGE_SIDE`]. All of that is found out before memory is taken for the pixels.
    pub fn decode(
        texture: &Texture,
        colors: Option<&Colors>,
        is_clip_map: bool,
    ) -> Result<Self, LoadError> {
        let Texture { id, width, height, ref data, .. } = *texture;
        let pixels = match Format::of(texture)? {
            Format::Jpeg => return jpeg::decode(data).map_err(|reason| undrawable(id, reason)),
            Format::Plain(format) => format.decode(data),
            Format::Blocks(format) => format.decode(data, width as usize, height as usize),
            Format::Indexed { bytes } => {
                let mut colors =
                    colors.ok_or_else(|| undrawable(id, "it needs a palette"))?.clone();
                if is_clip_map {
                    colors.0[..CLIPPED_COLORS].fill([0; 4]);
                }
                map_indices(data, bytes, |index| colors.0[index])
            }
        };
        Ok(Self { width, height, rgba: pixels.into_flattened() })
    }
}

#[inline]
fn map_indices<T>(data: &[u8], bytes: usize, mut map: impl FnMut(usize) -> T) -> Vec<T> {
    if bytes == 1 {
        return data.iter().map(|&index| map(index.into())).collect();
    }
    let pairs = data.as_chunks().0.iter();
    pairs.map(|&pair| map(usize::from(u16::from_le_bytes(pair)) % COLORS)).collect()
}

#[derive(Clone, Copy)]
enum Format {
    Plain(plain::Format),
    Blocks(blocks::Format),
    /// Each pixel is an index of this many bytes.
    Indexed {
        bytes: usize,
    },
    Jpeg,
}

impl Format {
    /// The texture's format, once its size has been found to fit its data.
    fn of(texture: &Texture) -> Result<Self, LoadError> {
        let Texture { id, width, height, format: number, ref data, .. } = *texture;
        let format = Self::numbered(number)
            .ok_or_else(|| undrawable(id, format!("its pixel format {number:#X} is unknown")))?;
        // A JPEG's record says 0 by 0, and leaves the size to the file in it.
        let check = || check_size(width, height).map_err(|reason| undrawable(id, reason));
        let needed = match format {
            Self::Jpeg => return Ok(format),
            Self::Plain(plain) => check()? * plain.bytes(),
            Self::Indexed { bytes } => check()? * bytes,
            Self::Blocks(blocks) => {
                check().map(|_| blocks.bytes(width as usize, height as usize))?
            }
        };
        if data.len() != needed {
            let has = data.len();
            let reason = format!("{width} × {height} pixels take {needed} bytes, and it has {has}");
            return Err(undrawable(id, reason));
        }
        Ok(format)
    }

    fn numbered(number: u32) -> Option<Self> {
        Some(match number {
            Texture::R8G8B8 | Texture::LANDSCAPE_RGB => Self::Plain(plain::Format::R8G8B8),
            Texture::A8R8G8B8 => Self::Plain(plain::Format::A8R8G8B8),
            Texture::R5G6B5 => Self::Plain(plain::Format::R5G6B5),
            Texture::A4R4G4B4 => Self::Plain(plain::Format::A4R4G4B4),
            Texture::A8 | Texture::LANDSCAPE_ALPHA => Self::Plain(plain::Format::A8),
            Texture::P8 => Self::Indexed { bytes: 1 },
            Texture::INDEX16 => Self::Indexed { bytes: 2 },
            Texture::JPEG => Self::Jpeg,
            _ => Self::Blocks(blocks::Format::numbered(number)?),
        })
    }
}

/// Gives the number of pixels.
fn check_size(width: u32, height: u32) -> Result<usize, String> {
    if [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
        return Ok(width as usize * height as usize);
    }
    Err(format!("it is {width} × {height} pixels, and a side must be from 1 to {MAX_IMAGE_SIDE}"))
}

/// What is remembered of a texture that can be drawn. Its pixels are quick to make again, and aren't
/// kept.
pub(crate) struct Drawable {
    /// If it is indexed: its own palette, and which units of a palette its pixels show.
    pub(crate) indexed: Option<(DataId, [bool; UNITS])>,
}

impl Asset for Drawable {
    type Id = DataId;
    type Record = Texture;
    const KIND: RecordKind = RecordKind::Texture;

    fn build(texture: Texture, _: &Assets) -> Result<Self, LoadError> {
        let indexed = match Format::of(&texture)? {
            Format::Indexed { bytes } => {
                let mut is_used = [false; UNITS];
                map_indices(&texture.data, bytes, |index| is_used[index / UNIT] = true);
                Some((texture.palette.unwrap_or_default(), is_used))
            }
            // Only decoding it shows whether it is sound.
            Format::Jpeg => Image::decode(&texture, None, false).map(|_| None)?,
            Format::Plain(_) | Format::Blocks(_) => None,
        };
        Ok(Self { indexed })
    }
}
