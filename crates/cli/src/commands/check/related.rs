//! The tables that a Setup or an animation stands for, when a user names one.

use std::collections::BTreeSet;

use acanim_dat_schema::records::MotionTable;
use acanim_dat_schema::{
    AnimationId, Assets, LoadError, Model, MotionTableId, RecordKind, SetupId, sample,
};
use anyhow::Result;

use crate::source::Source;

/// The table that `play` would use. The human's Setup names none, as the server does that.
pub(crate) fn table_of_setup(
    assets: &Assets,
    id: SetupId,
) -> Result<Option<MotionTableId>, LoadError> {
    Ok(match assets.load::<Model>(id)?.default_motion_table() {
        MotionTableId::NONE => (id == sample::HUMAN).then_some(sample::HUMAN_TABLE),
        own => Some(own),
    })
}

/// The tables that name any of `animations`, among those that decode.
pub(crate) fn tables_that_play(
    source: &Source,
    animations: &BTreeSet<AnimationId>,
) -> Result<Vec<MotionTableId>> {
    if animations.is_empty() {
        return Ok(Vec::new());
    }
    let plays_one = |table: MotionTable| {
        let links = table.links.iter().flat_map(|group| &group.motions).map(|link| &link.data);
        let motions = table.cycles.iter().map(|cycle| &cycle.data).chain(links);
        motions.flat_map(|data| &data.anims).any(|clip| animations.contains(&clip.anim_id))
    };
    let tables = source.ids()?.into_iter().filter(|id| id.kind() == Some(RecordKind::MotionTable));
    let tables = tables.map(|id| MotionTableId(id.0));
    Ok(tables.filter(|&id| table_record(&source.assets, id).is_some_and(plays_one)).collect())
}

pub(super) fn table_record(assets: &Assets, id: MotionTableId) -> Option<MotionTable> {
    assets.record_as(id).ok()
}
