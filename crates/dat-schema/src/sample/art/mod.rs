//! How the sample looks and sounds. It is all made in code, from arithmetic that gives the same bits on
//! every platform.
//!
//! A record that doesn't stand for one of the game's has an id from `F000` on within its kind, where
//! the game has none. So the sample can fill the gaps of a real archive without being mistaken for it.

mod body;
mod brush;
mod clothes;
mod effects;
mod materials;
mod mesh;
mod paint_body;
mod paint_things;
mod palettes;
mod sounds;
pub(super) mod things;

pub(super) use body::add_human_meshes;
pub(super) use effects::{TRAIL, fountain_hooks, spell_hooks, torch_hooks};
pub(super) use mesh::Mesh;
pub(super) use sounds::{CRACKLE, CREAK, GRIND};

use crate::RecordSet;

/// Adds what the objects share: palettes, materials, clothes, emitters and sounds.
pub(super) fn add_to(records: &mut RecordSet) {
    palettes::add_to(records);
    materials::add_to(records);
    clothes::add_to(records);
    effects::add_to(records);
    sounds::add_to(records);
}
