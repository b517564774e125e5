//! The script that plays when none is given.

use std::sync::Arc;

use acanim_dat_schema::MotionCommand;
use acanim_motiontable::{Place, Settled, Table, Timing, TimingError};

use super::Subject;
use crate::script::Step;

/// The game's human has hundreds of motions, so a tour takes only the first few of each kind.
const MAX_STANCES: usize = 3;
const MAX_CYCLES: usize = 8;
const MAX_ACTIONS: usize = 4;
/// A motion that takes longer is left out.
const MAX_SECONDS: f64 = 20.0;

const CYCLE_SECONDS: f64 = 1.5;
const PAUSE_SECONDS: f64 = 0.3;
const SECONDS_WITHOUT_A_TABLE: f64 = 4.0;

/// The default stance's cycles and actions, then the actions of the next stances. Nothing in it
/// stalls.
pub(super) fn steps(subject: &Subject) -> Vec<Step> {
    let Ok(table) = subject.table() else { return vec![Step::Wait(SECONDS_WITHOUT_A_TABLE)] };
    let mut steps = vec![Step::Wait(PAUSE_SECONDS)];
    let idling =
        |stance| Some(Settled::new(stance, table.idle(stance)?).with_reading(subject.reading));
    let Some(mut here) = idling(table.default_stance()) else { return steps };
    let cycles = table.motions().into_iter().filter_map(|(place, _)| match place {
        Place::Cycle(key) if key.stance() == here.stance && key.motion() != here.cycle.motion => {
            visit(table, here, key.motion())
        }
        _ => None,
    });
    steps.extend(cycles.take(MAX_CYCLES).flatten());
    for next in table.stances().into_iter().filter_map(idling).take(MAX_STANCES) {
        if next != here {
            let Some(change) = play_out(table, here, next.stance, PAUSE_SECONDS) else { continue };
            steps.extend(change);
            here = next;
        }
        let actions = table.motions().into_iter().filter_map(|(place, _)| match place {
            Place::Link(key, to) if key.stance() == here.stance && to.is_action() => Some(to),
            _ => None,
        });
        let actions: std::collections::BTreeSet<_> = actions.collect();
        steps.extend(
            actions
                .into_iter()
                .filter_map(|action| play_out(table, here, action, PAUSE_SECONDS))
                .take(MAX_ACTIONS)
                .flatten(),
        );
    }
    steps
}

fn seconds(timing: Result<Timing, TimingError>) -> Option<f64> {
    timing.ok()?.length.seconds().filter(|&seconds| seconds <= MAX_SECONDS)
}

/// Starts a motion, and waits until it is done and a little longer.
fn play_out(
    table: &Arc<Table>,
    from: Settled,
    motion: MotionCommand,
    longer: f64,
) -> Option<[Step; 2]> {
    Some([Step::Do(motion, 1.0), Step::Wait(seconds(table.timing(from, motion, 1.0))? + longer)])
}

/// Goes into a cycle, and back to idle.
fn visit(table: &Arc<Table>, idle: Settled, cycle: MotionCommand) -> Option<[Step; 4]> {
    let [start, stay] = play_out(table, idle, cycle, CYCLE_SECONDS)?;
    let back =
        seconds(table.stop_timing(Settled::new(idle.stance, cycle).with_reading(idle.reading)))?;
    Some([start, stay, Step::Stop(cycle), Step::Wait(back + PAUSE_SECONDS)])
}
