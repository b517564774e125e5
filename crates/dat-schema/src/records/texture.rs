//! Texture, `0x06xxxxxx`, which other tools call a RenderSurface.

use crate::DataId;
use crate::codec::{Codec, Decoded, Encoded, Field, Reader, Writer};

/// An image's pixels, as they are stored. A record decodes whatever its format and size say, so
/// test those before drawing it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Texture {
    /// Its own id.
    pub id: DataId,
    /// What it is for, such as 6 for the interface. The pixels don't depend on it.
    pub category: u32,
    /// In pixels. It is 0 for a JPEG, whose stream has the size.
    pub width: u32,
    /// The same.
    pub height: u32,
    /// One of this type's constants, or an unknown number.
    pub format: u32,
    /// The colours of an [indexed](Self::is_indexed) texture. No other format has one.
    pub palette: Option<DataId>,
    /// Rows from the top, without padding. Text formats show them in Base64.
    #[cfg_attr(feature = "serde", serde(with = "crate::codec::bulk"))]
    pub data: Vec<u8>,
}

impl Texture {
    /// The most pixels that a texture may have from side to side, or from top to bottom.
    pub const MAX_SIDE: u32 = 4096;

    /// Bytes of blue, green and red.
    pub const R8G8B8: u32 = 20;
    /// Bytes of blue, green, red and alpha.
    pub const A8R8G8B8: u32 = 21;
    /// 16 bits: 5 of red at the top, 6 of green and 5 of blue.
    pub const R5G6B5: u32 = 23;
    /// 16 bits: 4 each of alpha at the top, red, green and blue.
    pub const A4R4G4B4: u32 = 26;
    /// A byte of alpha, on black.
    pub const A8: u32 = 28;
    /// An index of 8 bits.
    pub const P8: u32 = 41;
    /// An index of 16 bits, of which the low 11 count.
    pub const INDEX16: u32 = 101;
    /// The same as [`Self::R8G8B8`].
    pub const LANDSCAPE_RGB: u32 = 243;
    /// The same as [`Self::A8`].
    pub const LANDSCAPE_ALPHA: u32 = 244;
    /// A whole JPEG file.
    pub const JPEG: u32 = 500;
    /// Blocks of 4 by 4 pixels in 8 bytes.
    pub const DXT1: u32 = u32::from_le_bytes(*b"DXT1");
    /// Blocks of 16 bytes, with 4 bits of alpha for each pixel.
    pub const DXT3: u32 = u32::from_le_bytes(*b"DXT3");
    /// Blocks of 16 bytes, with graded alpha.
    pub const DXT5: u32 = u32::from_le_bytes(*b"DXT5");

    /// The usual name of its format, unless that is unknown.
    pub fn format_name(&self) -> Option<&'static str> {
        Some(match self.format {
            Self::R8G8B8 => "R8G8B8",
            Self::A8R8G8B8 => "A8R8G8B8",
            Self::R5G6B5 => "R5G6B5",
            Self::A4R4G4B4 => "A4R4G4B4",
            Self::A8 => "A8",
            Self::P8 => "P8",
            Self::INDEX16 => "INDEX16",
            Self::LANDSCAPE_RGB => "landscape RGB",
            Self::LANDSCAPE_ALPHA => "landscape alpha",
            Self::JPEG => "JPEG",
            Self::DXT1 => "DXT1",
            Self::DXT3 => "DXT3",
            Self::DXT5 => "DXT5",
            _ => return None,
        })
    }

    /// Whether its pixels are indices into a palette, and so take dyes.
    pub fn is_indexed(&self) -> bool {
        is_indexed(self.format)
    }
}

fn is_indexed(format: u32) -> bool {
    matches!(format, Texture::P8 | Texture::INDEX16)
}

impl Codec for Texture {
    const MIN_SIZE: usize = 24;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let (id, category) = (reader.read("Texture.id")?, reader.read("Texture.category")?);
        let (width, height) = (reader.read("Texture.width")?, reader.read("Texture.height")?);
        let format = reader.read("Texture.format")?;
        let size: u32 = reader.read("Texture.data")?;
        let data = reader.bulk(size as usize, "Texture.data")?;
        let palette = reader.read_if(is_indexed(format), "Texture.palette")?;
        Ok(Self { id, category, width, height, format, palette, data })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        writer.items(&[self.id.0, self.category, self.width, self.height, self.format], field)?;
        writer.length::<u32>(self.data.len(), "Texture.data")?;
        writer.bytes(&self.data);
        let reason = match self.is_indexed() {
            true => "is absent, but an indexed format needs one",
            false => "is given, but only the indexed formats 41 and 101 have one",
        };
        writer.require(self.is_indexed() == self.palette.is_some(), "Texture.palette", reason)?;
        writer.items(self.palette.as_slice(), field)
    }
}
