//! `export --all`: a take of each cycle, action and link of one stance.

use std::collections::BTreeMap;
use std::sync::Arc;

use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, MotionCommand};
use acanim_motiontable::{Cue, Cues, Length, Place, Request, Sequencer, Settled, Stall, Table};
use acanim_presenter::{Pose, PoseMode};
use acanim_runtime::Cursor;
use anyhow::{Context, Result, bail, ensure};

use super::take::{Key, Take};
use crate::output::{counted, message};
use crate::playback::{self, Subject};
use crate::script::FrameRate;

/// Makes each step land just past its frame boundary, and not just short of it.
const OVERSHOOT: f64 = 1.0 + 1e-9;

/// A motion that is longer is left out.
const MAX_MOTION_SECONDS: f64 = 120.0;

/// A sequencer at the start of a motion, and how long to play it.
struct Start {
    sequencer: Sequencer,
    seconds: f64,
}

/// One pass of each cycle of a stance and each of its actions, and then its links.
pub(super) fn takes(
    subject: &Subject,
    stance: Option<MotionCommand>,
    rate: FrameRate,
) -> Result<Vec<Take>> {
    let table = subject.table()?;
    let stance = stance.unwrap_or(table.default_stance());
    let idle = table.idle(stance).with_context(|| {
        format!("table {} has no stance {stance}: it has {:?}", table.id(), table.stances())
    })?;
    let mut reel = Reel { subject, rate, takes: Vec::new(), frames: 0 };
    let motions = motions_of(table, stance, idle);
    for (&motion, &from) in &motions {
        let from = Settled::new(stance, from).with_reading(subject.reading);
        reel.add(motion.to_string(), begin_motion(table, from, motion))?;
    }
    let links = links_of(table, stance, &motions, &Cues::new(table, subject.reading));
    for (index, (name, cue)) in links.iter().enumerate() {
        // A stance whose cycles and actions fit in a file is still written if its links don't.
        if let Err(error) = reel.add(name.clone(), begin_link(table, *cue)) {
            let left = counted(links.len() - index, "link");
            message(format_args!("warning: leaving out {left}, from {name} on: {error}"));
            break;
        }
    }
    ensure!(!reel.takes.is_empty(), "stance {stance} has no motion that plays");
    Ok(reel.takes)
}

/// The takes so far.
struct Reel<'a> {
    subject: &'a Subject,
    rate: FrameRate,
    takes: Vec<Take>,
    frames: usize,
}

impl Reel<'_> {
    /// Leaves out a motion that has no start, with a warning. Fails if there is no room for it.
    fn add(&mut self, name: String, start: Result<Start>) -> Result<()> {
        match start {
            Ok(Start { sequencer, seconds }) => {
                let steps = self.rate.frames_in(seconds).max(1) as usize;
                self.frames = self.frames.saturating_add(steps).saturating_add(1);
                playback::check_recording(self.frames, self.subject.model.meshes().len())?;
                self.takes
                    .push(Take { name, keys: record(self.subject, sequencer, seconds, steps)? });
            }
            Err(error) => message(format_args!("warning: {name} is left out: {error}")),
        }
        Ok(())
    }
}

/// Each motion with the cycle to start it from: itself for a cycle, and for an action the idle one
/// if it can be.
fn motions_of(
    table: &Table,
    stance: MotionCommand,
    idle: MotionCommand,
) -> BTreeMap<MotionCommand, MotionCommand> {
    let mut motions = BTreeMap::new();
    for (place, _) in table.motions() {
        match place {
            Place::Cycle(key) if key.stance() == stance => {
                _ = motions.insert(key.motion(), key.motion());
            }
            Place::Link(key, action) if key.stance() == stance && action.is_action() => {
                match key.motion() {
                    from if from == idle || from == MotionCommand::NONE => {
                        _ = motions.insert(action, idle);
                    }
                    from => _ = motions.entry(action).or_insert(from),
                }
            }
            _ => {}
        }
    }
    motions
}

/// The stance's links by name, but for the actions that `motions` already plays.
fn links_of(
    table: &Table,
    stance: MotionCommand,
    motions: &BTreeMap<MotionCommand, MotionCommand>,
    cues: &Cues<'_>,
) -> Vec<(String, Option<Cue>)> {
    let links = table.motions().into_iter().filter_map(|(place, _)| match place {
        Place::Link(key, to) if key.stance() == stance => Some((key.motion(), to, cues.of(place))),
        _ => None,
    });
    let is_new = |&(from, to, cue): &(_, MotionCommand, Option<Cue>)| {
        let start = cue.map_or(from, |cue| cue.from.cycle.motion);
        !to.is_action() || motions.get(&to) != Some(&start)
    };
    let named = |(from, to, cue)| match from {
        MotionCommand::NONE => (format!("any to {to}"), cue),
        _ => (format!("{from} to {to}"), cue),
    };
    links.filter(is_new).map(named).collect()
}

fn begin_motion(table: &Arc<Table>, from: Settled, motion: MotionCommand) -> Result<Start> {
    let mut sequencer = table.settle(from)?;
    if motion.is_action() {
        sequencer.perform(Request::Do(motion, 1.0), &mut ())?;
        return Start::new(sequencer, table.timing(from, motion, 1.0)?.length);
    }
    match table.cycle_timing(from)?.period {
        // A held cycle is a still pose, such as an open door's.
        Length::Never(Stall::ZeroRate) => {
            Ok(Start { sequencer, seconds: 1.0 / FrameRate::TICKS.per_second() })
        }
        period => Start::new(sequencer, period),
    }
}

fn begin_link(table: &Arc<Table>, cue: Option<Cue>) -> Result<Start> {
    let cue = cue.context("no request plays it")?;
    Start::new(cue.begin(table)?, cue.timing(table)?.length)
}

impl Start {
    fn new(sequencer: Sequencer, length: Length) -> Result<Self> {
        match length {
            Length::Seconds(seconds) if seconds > MAX_MOTION_SECONDS => {
                bail!("it takes {seconds:.0} s, over the limit of {MAX_MOTION_SECONDS}")
            }
            Length::Seconds(seconds) => Ok(Self { sequencer, seconds }),
            Length::Never(stall) => bail!("it never ends: {stall}"),
            Length::Instant => bail!("it has no clips"),
        }
    }
}

/// Even steps, so that the last key is exactly at the end and a cycle closes.
fn record(
    subject: &Subject,
    mut sequencer: Sequencer,
    seconds: f64,
    steps: usize,
) -> Result<Vec<Key>> {
    let (mut pose, mut root, dt) =
        (Pose::new(subject.model.clone()), Frame::IDENTITY, seconds / steps as f64);
    let mut keys = Vec::with_capacity(steps + 1);
    for index in 0..=steps {
        Cursor::of(sequencer.sequence()).map(|cursor| pose.sample(cursor, PoseMode::Blended));
        let parts = (0..pose.part_count()).filter_map(|part| pose.rigid(part)).collect();
        keys.push(Key::new((index as f64 * dt) as f32, root, parts));
        let mut step = Frame::IDENTITY;
        sequencer.advance(dt * OVERSHOOT, Some(&mut step), &mut ())?;
        root.combine(&step);
    }
    Ok(keys)
}
