//! Finds what an old archive's table loses when it is translated.

use acanim_dat_schema::records::{MotionKey, MotionTable};
use acanim_dat_schema::{MotionCommand, Numbering};

use super::Fault;
use crate::Place;

/// A number that can't be translated stays in its place as it is stored, so that it prints under
/// the final name that its author probably meant.
pub(super) fn dropped(stored: &MotionTable, numbering: Numbering) -> Vec<(Place, Fault)> {
    let command = |it: MotionCommand| numbering.to_final(it).ok_or(it.0);
    let key = |it: MotionKey| numbering.key_to_final(it).ok_or(it.0);
    let mut lost = Vec::new();
    let mut note = |place, value: Option<u32>| {
        lost.extend(value.map(|value| (place, Fault::NotInNumbering { value, numbering })));
    };
    note(Place::Stance(stored.default_style), command(stored.default_style).err());
    for it in &stored.style_defaults {
        let stance = command(it.style);
        note(Place::Stance(stance.unwrap_or(it.style)), stance.and(command(it.substate)).err());
    }
    stored.cycles.iter().for_each(|it| note(Place::Cycle(it.key), key(it.key).err()));
    stored.modifiers.iter().for_each(|it| note(Place::Modifier(it.key), key(it.key).err()));
    for group in &stored.links {
        for link in &group.motions {
            let (from, to) = (key(group.key), command(link.key));
            let place = Place::Link(from.unwrap_or(group.key), to.unwrap_or(link.key));
            note(place, from.and(to).err());
        }
    }
    lost.dedup();
    lost
}
