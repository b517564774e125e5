//! Palette, `0x04xxxxxx`, and PaletteSet, `0x0Fxxxxxx`.

use super::Argb;
use crate::DataId;
use crate::codec::plain_structs;

plain_structs! {
    /// The colours of an indexed [`Texture`](super::Texture).
    pub struct Palette {
        /// Its own id.
        pub id: DataId,
        /// [`Self::COLOURS`] or [`Self::SHORT`] of them. No other number can be drawn with.
        pub colours: Vec<Argb>,
    }

    /// The shades of one dye.
    pub struct PaletteSet {
        /// Its own id.
        pub id: DataId,
        /// A shade from 0 to 1 picks one of these.
        pub palettes: Vec<DataId>,
    }
}

impl Palette {
    /// The number of colours that a texture's indices and a dye's ranges count in.
    pub const COLOURS: usize = 2048;
    /// The length of a short palette, in which each colour stands for eight.
    pub const SHORT: usize = 256;
}
