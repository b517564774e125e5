//! `check --play`: plays each motion of a table, and compares it with its timing query.

mod allowance;
mod stage;
mod trial;
mod trouble;

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use acanim_dat_schema::{Assets, MotionTableId};
use acanim_motiontable::{Cues, Place, Table, lint};
use anyhow::Result;
use serde::Serialize;
use trial::Trials;
use trouble::{Kind, Trouble};

use super::finding::Finding;
use super::related::table_record;
use super::report::Report;
use crate::output::counted;

/// A finding that says which of the three kinds it is.
#[derive(Serialize)]
struct PlayFinding {
    #[serde(flatten)]
    finding: Finding,
    play: Kind,
}

impl fmt::Display for PlayFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.finding.fmt(f)
    }
}

pub(super) fn every_motion(
    assets: &Assets,
    table: &Arc<Table>,
    report: &mut Report<'_>,
) -> Result<()> {
    let (id, motions, cues) =
        (table.id(), table.motions(), Cues::new(table, report.summary.reading));
    let mut trials = Trials::new(assets, table, &motions);
    let linted = LazyCell::new(|| found_by_lint(assets, id));
    report.summary.tables += 1;
    report.summary.motions += motions.len();
    for (index, &(place, motion)) in motions.iter().enumerate() {
        if trials.allowance.is_spent() {
            let left = counted(motions.len() - index, "motion");
            let fault = format!("the limit on work in one table is met, with {left} left to play");
            add(report, id, None, Trouble::unplayed(fault))?;
            break;
        }
        let Some(cue) = cues.of(place) else {
            report.summary.unreachable.add(id, 1);
            if !linted.contains(&place) {
                let (fault, effect) = ("no request was found that plays it", "it may never play");
                report.add(&Finding::warning(id, fault, effect).at(place))?;
            }
            continue;
        };
        report.summary.played += 1;
        if let Err(trouble) = trials.play(place, motion, cue) {
            add(report, id, Some(place), trouble)?;
        }
    }
    report.summary.frames += trials.allowance.frames();
    Ok(())
}

/// The entries of which the lint has said that they never play.
fn found_by_lint(assets: &Assets, table: MotionTableId) -> BTreeSet<Place> {
    let findings = table_record(assets, table).into_iter().flat_map(|table| lint(&table, assets));
    findings.filter(|found| found.fault.never_plays()).map(|found| found.place).collect()
}

fn add(
    report: &mut Report<'_>,
    table: MotionTableId,
    place: Option<Place>,
    Trouble { kind, fault, effect }: Trouble,
) -> Result<()> {
    let tally = match kind {
        Kind::Limit => &mut report.summary.limit,
        Kind::NeverEnds => &mut report.summary.never_ends,
        Kind::Mistimed => &mut report.summary.mistimed,
    };
    tally.add(table, 1);
    let place = place.map(|place| place.to_string());
    let finding = Finding { place, ..Finding::error(table, fault, effect) };
    let item = PlayFinding { finding, play: kind };
    report.add_as(&item.finding, &item)
}
