//! The scripts that the program writes itself: a tour of a table, and one motion shown off.

use std::sync::Arc;

use acanim_dat_schema::MotionCommand;
use acanim_motiontable::{Length, Place, Settled, Table, Timing, TimingError};
use anyhow::{Context, Result};

use super::{Subject, bare};
use crate::script::Step;

/// The game's human has hundreds of motions, so a tour takes only the first few of each kind.
const MAX_STANCES: usize = 3;
const MAX_CYCLES: usize = 8;
const MAX_ACTIONS: usize = 4;
/// A motion that takes longer is left out.
const MAX_SECONDS: f64 = 20.0;
/// A motion that is shown by itself is cut off here.
const MAX_SHOWN_SECONDS: f64 = 120.0;

const CYCLE_SECONDS: f64 = 1.5;
const PAUSE_SECONDS: f64 = 0.3;
const SECONDS_WITHOUT_A_TABLE: f64 = 4.0;

/// The default stance's cycles and actions, then the actions of the next stances. Nothing in it
/// stalls.
pub(super) fn steps(subject: &Subject) -> Vec<Step> {
    if let Some(clip) = &subject.animation {
        return vec![Step::Wait(bare::one_pass(clip))];
    }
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

/// Enters `stance`, plays `motion` there from start to finish, and comes back to idle. A motion
/// that the table refuses or never finishes is still tried, so that the user sees what happens.
pub(crate) fn showcase(
    subject: &Subject,
    stance: Option<MotionCommand>,
    motion: Option<MotionCommand>,
) -> Result<Vec<Step>> {
    let table = subject.table()?;
    let stance = stance.unwrap_or(table.default_stance());
    let idle = table
        .idle(stance)
        .with_context(|| format!("table {} has no stance {stance}", table.id()))?;
    let settled = |stance, motion| Settled::new(stance, motion).with_reading(subject.reading);
    let start = |from, motion, longer| {
        let length = match table.timing(from, motion, 1.0).map(|timing| timing.length) {
            Ok(Length::Seconds(seconds)) => seconds.min(MAX_SHOWN_SECONDS),
            Ok(Length::Never(_)) => CYCLE_SECONDS,
            Ok(Length::Instant) | Err(_) => 0.0,
        };
        [Step::Do(motion, 1.0), Step::Wait(length + longer)]
    };
    let (home, motion) = (table.default_stance(), motion.unwrap_or(idle));
    let mut steps = Vec::new();
    if stance != home {
        steps.extend(start(settled(home, table.idle(home).unwrap_or(idle)), stance, PAUSE_SECONDS));
    }
    if motion.is_action() {
        let from = cycle_before(table, settled(stance, idle), motion);
        if from != idle {
            steps.extend(start(settled(stance, idle), from, PAUSE_SECONDS));
        }
        steps.extend(start(settled(stance, from), motion, PAUSE_SECONDS));
        return Ok(steps);
    }
    let period =
        table.cycle_timing(settled(stance, motion)).ok().and_then(|it| it.period.seconds());
    let stay = period.map_or(CYCLE_SECONDS, |period| whole_passes(period).min(MAX_SHOWN_SECONDS));
    if motion == idle {
        steps.push(Step::Wait(stay));
    } else {
        let back = seconds(table.stop_timing(settled(stance, motion))).unwrap_or_default();
        steps.extend(start(settled(stance, idle), motion, stay));
        steps.extend([Step::Stop(motion), Step::Wait(back + PAUSE_SECONDS)]);
    }
    Ok(steps)
}

/// The time of as many passes of a cycle as it takes to be seen.
fn whole_passes(period: f64) -> f64 {
    (CYCLE_SECONDS / period).ceil() * period
}

/// The cycle to start an action from: the idle one, unless only another has a link to it.
fn cycle_before(table: &Arc<Table>, idle: Settled, action: MotionCommand) -> MotionCommand {
    let other = || {
        table.motions().into_iter().find_map(|(place, _)| match place {
            Place::Link(key, to) if key.stance() == idle.stance && to == action => {
                Some(key.motion()).filter(|&from| from != MotionCommand::NONE)
            }
            _ => None,
        })
    };
    let is_refused = matches!(table.timing(idle, action, 1.0), Err(TimingError::NoSuchMotion));
    is_refused.then(other).flatten().unwrap_or(idle.cycle.motion)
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
