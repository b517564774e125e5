//! What a table can be asked to play, by name.

use std::collections::{BTreeMap, BTreeSet};

use acanim_dat_schema::{AnimationId, MotionCommand};
use acanim_motiontable::{Motion, Place, Table};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(crate) struct Stance {
    name: String,
    motions: Vec<Entry>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Motion")]
struct Entry {
    name: String,
    kind: Kind,
    /// Those of the motion itself, without the links into it.
    #[ts(type = "string[]")]
    animations: BTreeSet<AnimationId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "MotionKind")]
enum Kind {
    Action,
    Cycle,
    Modifier,
}

/// The table's stances, the default one first, each with its actions, cycles and modifiers.
pub(crate) fn stances(table: &Table) -> Vec<Stance> {
    let mut stances: BTreeMap<MotionCommand, BTreeMap<MotionCommand, Entry>> =
        table.stances().into_iter().map(|stance| (stance, BTreeMap::new())).collect();
    // Cycles come before modifiers here, and a motion that is both plays as a cycle.
    for (place, motion) in table.motions() {
        let (stance, command, kind) = match place {
            Place::Cycle(key) => (key.stance(), key.motion(), Kind::Cycle),
            Place::Modifier(key) => (key.stance(), key.motion(), Kind::Modifier),
            Place::Link(key, to) if to.is_action() => (key.stance(), to, Kind::Action),
            _ => continue,
        };
        // A modifier for any stance is listed once, under the default one.
        let stance = if stance == MotionCommand::NONE { table.default_stance() } else { stance };
        if let Some(motions) = stances.get_mut(&stance) {
            let new = || Entry { name: command.to_string(), kind, animations: BTreeSet::new() };
            motions.entry(command).or_insert_with(new).animations.extend(animations_of(motion));
        }
    }
    let mut stances: Vec<_> = stances.into_iter().collect();
    stances.sort_by_key(|&(stance, _)| stance != table.default_stance());
    stances.into_iter().map(|(stance, motions)| Stance::new(stance, motions)).collect()
}

impl Stance {
    fn new(stance: MotionCommand, motions: BTreeMap<MotionCommand, Entry>) -> Self {
        let mut motions: Vec<Entry> = motions.into_values().collect();
        motions.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        Self { name: stance.to_string(), motions }
    }
}

fn animations_of(motion: &Motion) -> impl Iterator<Item = AnimationId> {
    motion.anim_data().iter().map(|data| data.anim_id)
}
