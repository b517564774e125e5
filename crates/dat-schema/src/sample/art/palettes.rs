//! The human's palette, and the dyes that replace parts of it.

use super::brush::{mix, tone};
use crate::records::{Argb, DyeRange, Palette, PaletteSet};
use crate::sample::{COMPLEXIONS, HUMAN_PALETTE, dye};
use crate::{DataId, RecordSet};

const RUN: usize = 64;

/// A run of 64 colours from dark to light. Skin, hair and eyes are where the game has them.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    Skin,
    /// From the skin's own colour to that of the lips.
    Blush,
    /// From the skin's own colour to the white of the eye.
    White,
    Hair,
    Eyes,
    Cloth,
    Trim,
    Trousers,
    Leather,
    Steel,
    Gold,
}

impl Ink {
    /// The index of a level from 0 to 1. The ink's own colour is at 0.6.
    pub(super) fn at(self, level: f32) -> u32 {
        let step = (level * RUN as f32) as usize;
        (self as usize * RUN + if step < RUN { step } else { RUN - 1 }) as u32
    }

    pub(super) fn range(self) -> DyeRange {
        DyeRange { first: self.at(0.0), count: RUN as u32 }
    }
}

/// Skin, hair and eyes.
const FACES: [[u32; 3]; 4] = [
    [0xF4C6A4, 0xD9A441, 0x3F7FC4],
    [0xEDB892, 0xB04A22, 0x3E8E58],
    [0xC98E62, 0x3A2A26, 0x7A4E26],
    [0x8F5C3E, 0xC9C6CC, 0x5A3A22],
];

/// Each template's number, and its light, middle and dark shade.
const HUES: [(u32, [u32; 3]); 5] = [
    (dye::BLUE, [0x3F82D8, 0x2F5CA8, 0x23356A]),
    (dye::GREEN, [0x5FA552, 0x397E4C, 0x245440]),
    (dye::PURPLE, [0x8C56D0, 0x6A40A4, 0x45286E]),
    (dye::RED, [0xD63E34, 0xAC2C32, 0x74202E]),
    (dye::YELLOW, [0xF6CE5C, 0xE0AC3C, 0xB27A2A]),
];

/// The set of a template's shades. Each has the hue in both [`Ink::Cloth`] and [`Ink::Trim`].
pub(super) fn shades_of(template: u32) -> DataId {
    DataId(0x0F00_F000 + template)
}

pub(super) fn add_to(records: &mut RecordSet) {
    let mut base = face_palette(HUMAN_PALETTE, [0xEBB48E, 0x6B4228, 0x4A7F9E]);
    for (ink, colour) in [
        (Ink::Cloth, 0x3E9A9A),
        (Ink::Trim, 0xF0E2C0),
        (Ink::Trousers, 0x54597A),
        (Ink::Leather, 0x84532F),
        (Ink::Steel, 0x9FAABA),
        (Ink::Gold, 0xDDA93C),
    ] {
        fill(&mut base, ink, |level| tone(colour, level));
    }
    records.insert(base);
    records.extend(COMPLEXIONS.into_iter().zip(FACES).map(|(id, face)| face_palette(id, face)));
    for (template, colours) in HUES {
        let palettes = [0, 1, 2].map(|shade| DataId(0x0400_F100 + template * 4 + shade));
        for (id, colour) in palettes.into_iter().zip(colours) {
            let mut palette = blank(id);
            fill(&mut palette, Ink::Cloth, |level| tone(colour, level));
            fill(&mut palette, Ink::Trim, |level| tone(colour, level));
            records.insert(palette);
        }
        records.insert(PaletteSet { id: shades_of(template), palettes: palettes.into() });
    }
}

fn blank(id: DataId) -> Palette {
    Palette { id, colours: [Argb(0xFF00_0000)].repeat(Palette::COLOURS) }
}

fn fill(palette: &mut Palette, ink: Ink, colour_at: impl Fn(f32) -> u32) {
    for (step, colour) in palette.colours[ink as usize * RUN..][..RUN].iter_mut().enumerate() {
        *colour = Argb(0xFF00_0000 | colour_at(step as f32 / (RUN - 1) as f32));
    }
}

fn face_palette(id: DataId, [skin, hair, eyes]: [u32; 3]) -> Palette {
    let mut palette = blank(id);
    fill(&mut palette, Ink::Skin, |level| tone(skin, level));
    fill(&mut palette, Ink::Blush, |level| mix(skin, mix(skin, 0xA8303C, 0.8), level));
    fill(&mut palette, Ink::White, |level| mix(skin, 0xFFFFFF, level));
    fill(&mut palette, Ink::Hair, |level| tone(hair, level));
    fill(&mut palette, Ink::Eyes, |level| tone(eyes, level));
    palette
}
