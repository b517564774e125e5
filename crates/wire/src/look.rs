//! How an object's look differs from its Setup's.

use acanim_dat_schema::{DataId, GfxObjId};

use super::WireError;
use super::bytes::{Reader, Writer, narrow};

const VERSION: u8 = 0x11;
/// The first id of each type, from which a packed id counts.
const MESHES: u32 = 0x0100_0000;
const PALETTES: u32 = 0x0400_0000;
const SURFACE_TEXTURES: u32 = 0x0500_0000;

/// The meshes, textures and colours that a server gives an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ObjDesc {
    /// Parts that get another mesh.
    pub swaps: Vec<PartSwap>,
    /// Textures and colours.
    pub paint: Paint,
}

impl ObjDesc {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let [version, sub_palettes, textures, swaps] = reader.take("ObjDesc")?;
        if version != VERSION {
            return Err(WireError::UnknownVersion(version));
        }
        let mut paint = Paint::default();
        if sub_palettes != 0 {
            paint.palette = reader.packed_id(PALETTES, "base palette")?;
        }
        paint.sub_palettes = reader.list(sub_palettes.into(), SubPalette::read)?;
        paint.textures = reader.list(textures.into(), TextureSwap::read)?;
        let swaps = reader.list(swaps.into(), PartSwap::read)?;
        reader.align();
        Ok(Self { swaps, paint })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        let Paint { palette, sub_palettes, textures } = &self.paint;
        writer.bytes(&[
            VERSION,
            narrow(sub_palettes.len(), "sub-palettes")?,
            narrow(textures.len(), "texture swaps")?,
            narrow(self.swaps.len(), "part swaps")?,
        ]);
        if !sub_palettes.is_empty() {
            writer.packed_id(*palette, PALETTES, "base palette")?;
        }
        sub_palettes.iter().try_for_each(|range| range.write(writer))?;
        textures.iter().try_for_each(|swap| swap.write(writer))?;
        self.swaps.iter().try_for_each(|swap| swap.write(writer))?;
        writer.align();
        Ok(())
    }
}

/// The textures and colours of an [`ObjDesc`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Paint {
    /// The palette that the sub-palettes are laid over. It is sent only if there are any.
    pub palette: DataId,
    /// Ranges of colours that come from other palettes, in order.
    pub sub_palettes: Vec<SubPalette>,
    /// Textures that are replaced, in order.
    pub textures: Vec<TextureSwap>,
}

impl Paint {
    /// Takes on the paint of a `newer` ObjDesc. That replaces the colours. A part keeps its textures
    /// unless the ObjDesc swaps its mesh, even for the same one.
    ///
    /// A texture swap that a later one covers stays in the list, as it shows if that one can't be drawn.
    pub fn take_on(&mut self, newer: ObjDesc) {
        let is_swapped = |part| newer.swaps.iter().any(|swap| swap.index == usize::from(part));
        self.textures.retain(|old| !is_swapped(old.part));
        for swap in newer.paint.textures {
            self.textures.retain(|&listed| listed != swap);
            self.textures.push(swap);
        }
        (self.palette, self.sub_palettes) = (newer.paint.palette, newer.paint.sub_palettes);
    }
}

/// A range of colours that is taken from another palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct SubPalette {
    /// That palette.
    pub palette: DataId,
    /// Where the range starts, in units of 8 colours.
    pub offset: u8,
    /// Its length in units of 8 colours. 0 stands for 256, the whole palette.
    pub length: u8,
}

impl SubPalette {
    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let palette = reader.packed_id(PALETTES, "sub-palettes")?;
        let [offset, length] = reader.take("sub-palettes")?;
        Ok(Self { palette, offset, length })
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.packed_id(self.palette, PALETTES, "sub-palettes")?;
        writer.bytes(&[self.offset, self.length]);
        Ok(())
    }
}

/// Replaces one texture on one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct TextureSwap {
    /// The part.
    pub part: u8,
    /// The SurfaceTexture that its mesh has.
    pub old: DataId,
    /// The one to show instead.
    pub new: DataId,
}

impl TextureSwap {
    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let part = reader.u8("texture swaps")?;
        let mut texture = || reader.packed_id(SURFACE_TEXTURES, "texture swaps");
        Ok(Self { part, old: texture()?, new: texture()? })
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.bytes(&[self.part]);
        writer.packed_id(self.old, SURFACE_TEXTURES, "texture swaps")?;
        writer.packed_id(self.new, SURFACE_TEXTURES, "texture swaps")
    }
}

/// Gives one part another mesh. Leave out a swap whose mesh the host lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct PartSwap {
    /// The part.
    pub index: usize,
    /// Its new mesh.
    pub mesh: GfxObjId,
}

impl PartSwap {
    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let index = reader.u8("part swaps")?.into();
        Ok(Self { index, mesh: GfxObjId(reader.packed_id(MESHES, "part swaps")?.0) })
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.bytes(&[narrow(self.index, "part swaps")?]);
        writer.packed_id(self.mesh.into(), MESHES, "part swaps")
    }
}
