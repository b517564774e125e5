//! Surface, `0x08xxxxxx`, and SurfaceTexture, `0x05xxxxxx`.

use super::Argb;
use crate::DataId;
use crate::codec::{Codec, Decoded, Encoded, Field, Reader, Writer, plain_structs};

/// A polygon's material: a flat colour or an image, and how it is blended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Surface {
    /// Its id in the archive's directory. The record's bytes don't hold it.
    pub id: DataId,
    /// This type's constants, and any unknown bits.
    pub flags: u32,
    /// A [`SurfaceTexture`], if the flags have [`Self::IMAGE`] or [`Self::CLIP_MAP`].
    pub texture: Option<DataId>,
    /// Given together with `texture`: a palette or 0. An indexed texture is drawn with its own
    /// palette, not this one.
    pub palette: Option<DataId>,
    /// Given when there is no `texture`.
    pub colour: Option<Argb>,
    /// 0 is solid, and 1 is invisible.
    pub translucency: f32,
    /// How much it glows without any light.
    pub luminosity: f32,
    /// Not used in drawing.
    pub diffuse: f32,
}

impl Surface {
    /// A flat colour. Nothing depends on this flag.
    pub const FLAT_COLOUR: u32 = 1;
    /// An image.
    pub const IMAGE: u32 = 2;
    /// An image whose see-through pixels are cut out.
    pub const CLIP_MAP: u32 = 4;
    /// Blended by its translucency.
    pub const TRANSLUCENT: u32 = 0x10;
    /// Blended by its alpha.
    pub const ALPHA: u32 = 0x100;
    /// Blended by one minus its alpha.
    pub const INVERSE_ALPHA: u32 = 0x200;
    /// Added to what is behind it.
    pub const ADDITIVE: u32 = 0x1_0000;
}

fn has_image(flags: u32) -> bool {
    flags & (Surface::IMAGE | Surface::CLIP_MAP) != 0
}

impl Codec for Surface {
    const MIN_SIZE: usize = 20;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let flags = reader.read("Surface.flags")?;
        Ok(Self {
            id: reader.id(),
            flags,
            texture: reader.read_if(has_image(flags), "Surface.texture")?,
            palette: reader.read_if(has_image(flags), "Surface.palette")?,
            colour: reader.read_if(!has_image(flags), "Surface.colour")?,
            translucency: reader.read("Surface.translucency")?,
            luminosity: reader.read("Surface.luminosity")?,
            diffuse: reader.read("Surface.diffuse")?,
        })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        writer.write(&self.flags, field)?;
        writer.write_if(has_image(self.flags), &self.texture, "Surface.texture")?;
        writer.write_if(has_image(self.flags), &self.palette, "Surface.palette")?;
        writer.write_if(!has_image(self.flags), &self.colour, "Surface.colour")?;
        writer.items(&[self.translucency, self.luminosity, self.diffuse], field)
    }
}

plain_structs! {
    /// One image, at one or two levels of detail. A change of clothes swaps these.
    pub struct SurfaceTexture {
        /// Its own id.
        pub id: DataId,
        /// 0 in the game's data.
        pub unused: u32,
        /// [`Self::TWO_DIMENSIONAL`] in the game's data.
        pub texture_type: u8,
        /// One [`Texture`](super::Texture), or two with the sharper first. Any other number draws
        /// nothing. The first of two is often only in `client_highres.dat`.
        pub textures: Vec<DataId>,
    }
}

impl SurfaceTexture {
    /// The only `texture_type` that the game has.
    pub const TWO_DIMENSIONAL: u8 = 2;

    /// One whose other fields are as in the game's data.
    pub fn new(id: DataId, textures: Vec<DataId>) -> Self {
        Self { id, unused: 0, texture_type: Self::TWO_DIMENSIONAL, textures }
    }
}
