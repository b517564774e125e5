//! How an object's look differs from its Setup's.

use acanim_dat_schema::{DataId, GfxObjId};

/// The meshes, textures and colours that a server gives an object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ObjDesc {
    /// Parts that get another mesh.
    pub swaps: Vec<PartSwap>,
    /// Textures and colours.
    pub paint: Paint,
}

/// The textures and colours of an [`ObjDesc`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Paint {
    /// The palette that the sub-palettes are laid over. It is sent only if there are any.
    pub palette: DataId,
    /// Ranges of colours that come from other palettes, in order.
    pub sub_palettes: Vec<SubPalette>,
    /// Textures that are replaced, in order.
    pub textures: Vec<TextureSwap>,
}

/// A range of colours that is taken from another palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct SubPalette {
    /// That palette.
    pub palette: DataId,
    /// Where the range starts, in units of 8 colours.
    pub offset: u8,
    /// Its length in units of 8 colours. 0 stands for 256, the whole palette.
    pub length: u8,
}

/// Replaces one texture on one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct TextureSwap {
    /// The part.
    pub part: u8,
    /// The SurfaceTexture that its mesh has.
    pub old: DataId,
    /// The one to show instead.
    pub new: DataId,
}

/// Gives one part another mesh. Leave out a swap whose mesh the host lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct PartSwap {
    /// The part.
    pub index: usize,
    /// Its new mesh.
    pub mesh: GfxObjId,
}
