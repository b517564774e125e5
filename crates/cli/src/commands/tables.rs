//! `acanim tables`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use acanim_dat_schema::records::{MotionTable, Setup};
use acanim_dat_schema::{
    AnimationId, DataId, LoadError, MotionTableId, RecordKind, SetupId, sample,
};
use anyhow::Result;
use serde::Serialize;

use crate::output::{Printer, counted, message};
use crate::source::Source;

/// An animation starts with its id, its flags and its number of parts.
const PART_COUNT_AT: usize = 8;

/// A table that fits a Setup.
#[derive(Clone, Serialize)]
pub(crate) struct Fit {
    pub(crate) id: MotionTableId,
    /// Whether the Setup plays it unless it is given another.
    pub(crate) own: bool,
    /// How many animations the table names.
    pub(crate) animations: usize,
    /// How many of those have the Setup's number of parts.
    pub(crate) matching: usize,
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = if self.own { ", its own table" } else { "" };
        let animations = counted(self.animations, "animation");
        write!(f, "{}  fits in {} of {animations}{own}", self.id, self.matching)
    }
}

pub(crate) fn run(source: &Source, setup: SetupId, printer: &mut Printer) -> Result<()> {
    let fits = fitting(source, setup)?;
    if fits.is_empty() {
        let parts = counted(load_setup(source, setup)?.parts.len(), "part");
        message(format_args!("no table fits setup {setup}: none has an animation of {parts}"));
    }
    fits.iter().try_for_each(|fit| printer.item(fit))
}

/// The Setup's own table, then those with an animation of its number of parts: the greater the
/// share of such animations the better, and then the more of them.
pub(crate) fn fitting(source: &Source, setup: SetupId) -> Result<Vec<Fit>> {
    let record = load_setup(source, setup)?;
    let own = match record.default_motion_table {
        MotionTableId::NONE if setup == sample::HUMAN => sample::HUMAN_TABLE,
        own => own,
    };
    let mut part_counts = BTreeMap::new();
    let mut fits = Vec::new();
    for id in source.ids()?.into_iter().filter(|id| id.kind() == Some(RecordKind::MotionTable)) {
        let Some(table) = or_warn(source, source.assets.record_as::<MotionTable>(id)) else {
            continue;
        };
        let animations = animations_of(&table);
        let matching = animations.iter().filter(|&&id| {
            let parts = part_counts.entry(id).or_insert_with(|| part_count(source, id));
            *parts == Some(record.parts.len())
        });
        let (matching, animations) = (matching.count(), animations.len());
        fits.push(Fit { id: table.id, own: table.id == own, animations, matching });
    }
    fits.retain(|fit| fit.own || fit.matching > 0);
    // Shares are compared by multiplying across.
    let rank = |fit: &Fit, other: &Fit| (fit.own, fit.matching * other.animations, fit.matching);
    fits.sort_by(|first, second| rank(second, first).cmp(&rank(first, second)));
    Ok(fits)
}

fn load_setup(source: &Source, id: SetupId) -> Result<Setup> {
    source.assets.record_as(id).map_err(|error| source.named(error))
}

/// One damaged record shouldn't hide the tables that are sound.
fn or_warn<T>(source: &Source, loaded: Result<T, LoadError>) -> Option<T> {
    let warn =
        |error| message(format_args!("warning: {:#}; it is passed over", source.named(error)));
    loaded.map_err(warn).ok()
}

fn animations_of(table: &MotionTable) -> BTreeSet<AnimationId> {
    let keyed = table.cycles.iter().chain(&table.modifiers).map(|motion| &motion.data);
    let links = table.links.iter().flat_map(|group| &group.motions).map(|link| &link.data);
    let ids = keyed.chain(links).flat_map(|data| &data.anims).map(|anim| anim.anim_id);
    ids.filter(|&id| DataId::from(id).kind() == Some(RecordKind::Animation)).collect()
}

/// Reads only the animation's first bytes, since all of them together are 50 MB in the game.
fn part_count(source: &Source, id: AnimationId) -> Option<usize> {
    let start = or_warn(source, source.first_bytes(id.into(), PART_COUNT_AT + 4))??;
    let count = start.get(PART_COUNT_AT..)?.first_chunk()?;
    Some(u32::from_le_bytes(*count) as usize)
}
