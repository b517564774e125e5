//! A PNG file as a Texture.

mod indexing;
mod png_file;

use indexing::Original;
use png_file::Pixels;

use super::OverlayFault;
use crate::records::Texture;
use crate::{DataId, Record, RecordSource};

/// A picture replaces an indexed texture and has a colour that the texture's dyes lack. It is drawn
/// just as it is painted, and no dye changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostDyes {
    /// The column and row of the first such pixel, from 0 at the top left.
    pub pixel: [u32; 2],
}

pub(super) struct Converted {
    pub(super) bytes: Vec<u8>,
    pub(super) lost_dyes: Option<LostDyes>,
}

/// The texture `id`, with the pixels of `file` and as much as possible of the one that `base` has.
/// With `snap`, it has to be indexed as that one is.
pub(super) fn convert(
    id: DataId,
    file: &[u8],
    snap: bool,
    base: &dyn RecordSource,
) -> Result<Converted, OverlayFault> {
    let picture = Pixels::decode(file)?;
    let old: Texture = readable(base, id).unwrap_or_default();
    let palette = old.palette.and_then(|palette| readable(base, palette));
    let original = palette.and_then(|palette| Original::new(&old, &palette));
    let (width, height) = (picture.width, picture.height);
    let mut new = Texture { id, width, height, data: Vec::new(), ..old };
    let mut lost_dyes = None;
    match original.map(|original| original.data_for(&picture, snap)) {
        Some(Ok(indices)) => new.data = indices,
        Some(Err(pixel)) if snap => return Err(OverlayFault::NothingClear { pixel }),
        None if snap => return Err(OverlayFault::NotIndexed),
        unindexed => {
            lost_dyes = unindexed.and_then(Result::err).map(|pixel| LostDyes { pixel });
            (new.format, new.data) = plain_data(picture, old.format);
            new.palette = None;
        }
    }
    let bytes = Record::from(new).encode();
    Ok(Converted {
        bytes: bytes.map_err(|it| OverlayFault::BadPicture(it.to_string()))?,
        lost_dyes,
    })
}

/// A picture may well be there to replace a damaged record, so that is no error.
fn readable<R: TryFrom<Record>>(base: &dyn RecordSource, id: DataId) -> Option<R> {
    let record = base.record(id).inspect_err(|error| tracing::warn!(%error, "unreadable original"));
    record.ok()??.try_into().ok()
}

/// A format that loses nothing of the picture, and its data. It is the `old` format if that can be,
/// since the game's landscape needs its own.
fn plain_data(mut picture: Pixels, old: u32) -> (u32, Vec<u8>) {
    let pixels = picture.all().iter();
    match old {
        Texture::R8G8B8 | Texture::LANDSCAPE_RGB if pixels.clone().all(|it| it[3] == u8::MAX) => {
            (old, pixels.flat_map(|&[red, green, blue, _]| [blue, green, red]).collect())
        }
        Texture::A8 | Texture::LANDSCAPE_ALPHA
            if pixels.clone().all(|it| matches!(it, [0, 0, 0, _] | [.., 0])) =>
        {
            (old, pixels.map(|pixel| pixel[3]).collect())
        }
        _ => {
            picture.rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
            (Texture::A8R8G8B8, picture.rgba)
        }
    }
}
