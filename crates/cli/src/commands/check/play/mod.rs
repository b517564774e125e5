//! `check --play`: plays each motion of a table, and compares it with its timing query.

mod allowance;
mod stage;
mod trial;
mod trouble;

use std::fmt;
use std::sync::Arc;

use acanim_dat_schema::{Assets, MotionTableId};
use acanim_motiontable::{Cues, Place, Table};
use anyhow::Result;
use serde::Serialize;
use trial::Trials;
use trouble::{Kind, Trouble};

use super::finding::{Finding, Severity};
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
    let finding = Finding { severity: Severity::Error, id: table.into(), place, fault, effect };
    let item = PlayFinding { finding, play: kind };
    report.add_as(&item.finding, &item)
}
