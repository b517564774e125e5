//! What `check` says of the records that are shown.

use std::collections::BTreeSet;

use acanim_dat_schema::records::MotionTable;
use acanim_dat_schema::{AnimationId, DataId};
use acanim_motiontable::lint;
use anyhow::Result;

use super::About;
use crate::commands::check::{self, Finding, related};
use crate::source::Source;

/// Later findings are only counted.
const MAX_FINDINGS: usize = 200;

/// As `check` prints them. Those about the animations that play come first, since a large table may
/// have hundreds of others.
pub(super) fn of(
    source: &Source,
    about: &About,
    played: &BTreeSet<AnimationId>,
) -> Result<Vec<String>> {
    let assets = &source.assets;
    // Whether a bare animation's hooks fire depends on the tables that play it.
    let users = related::tables_that_play(source, &about.animation.into_iter().collect())?;
    let tables = users.into_iter().map(DataId::from).chain(about.table);
    let tables = tables.filter_map(|id| MotionTable::try_from(assets.record(id).ok()?).ok());
    let (of_played, mut of_table): (Vec<_>, Vec<_>) = tables
        .flat_map(|table| lint(&table, assets))
        .partition(|found| found.fault.animation().is_some_and(|id| played.contains(&id)));
    of_table.retain(|found| Some(found.table.into()) == about.table);

    let records = played.iter().map(|&id| id.into()).chain(about.setup).chain(about.item);
    let mut all = (of_played.into_iter().map(Finding::from))
        .chain(records.flat_map(|id| check::findings(assets, id)))
        .chain(of_table.into_iter().map(Finding::from));
    let mut listed: Vec<String> =
        all.by_ref().take(MAX_FINDINGS).map(|it| it.to_string()).collect();
    let more = all.count();
    listed.extend((more > 0).then(|| format!("and {more} more, which `acanim check` lists")));
    Ok(listed)
}
