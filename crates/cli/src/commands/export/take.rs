//! Records what plays, to become a glTF animation.

use std::collections::BTreeMap;
use std::sync::Arc;

use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, MotionCommand};
use acanim_motiontable::{Length, Place, Request, Sequencer, Settled, Stall, Table};
use acanim_presenter::{Pose, PoseMode, Posed};
use acanim_runtime::Cursor;
use anyhow::{Context, Result, bail, ensure};

use crate::output::message;
use crate::playback::{self, Observer, Plan, Subject, TimedEvent};
use crate::script::FrameRate;

/// Makes each step land just past its frame boundary, and not just short of it.
const OVERSHOOT: f64 = 1.0 + 1e-9;

/// `--all` leaves out a motion that is longer.
const MAX_MOTION_SECONDS: f64 = 120.0;

/// The object at one moment.
pub(super) struct Key {
    pub(super) time: f32,
    pub(super) root: Frame,
    pub(super) scale: f32,
    /// The rigid transforms.
    pub(super) parts: Vec<Frame>,
}

/// One animation, with at least one key.
pub(super) struct Take {
    pub(super) name: String,
    pub(super) keys: Vec<Key>,
}

/// Takes a key in each frame.
struct Recorder {
    rate: FrameRate,
    keys: Vec<Key>,
}

impl Observer for Recorder {
    fn event(&mut self, event: TimedEvent) -> Result<()> {
        event.warn_of_trouble();
        Ok(())
    }

    fn frame(&mut self, posed: Posed<'_>) -> Result<()> {
        let parts =
            (0..posed.part_count()).map(|part| posed.rigid(part)).collect::<Result<_, _>>()?;
        let time = (self.keys.len() as f64 / self.rate.per_second()) as f32;
        self.keys.push(Key { time, root: posed.root(), scale: posed.scale(), parts });
        Ok(())
    }
}

impl Take {
    pub(super) fn of_script(subject: &Subject, plan: &Plan) -> Result<Self> {
        playback::check_recording(plan.frame_count(), subject.model.meshes().len())?;
        let mut recorder = Recorder { rate: plan.rate, keys: Vec::new() };
        playback::play(subject, plan, &mut recorder)?;
        Ok(Self { name: "play".to_owned(), keys: recorder.keys })
    }

    /// One pass of each cycle of a stance, and each of its actions.
    pub(super) fn of_each_motion(
        subject: &Subject,
        stance: Option<MotionCommand>,
        rate: FrameRate,
    ) -> Result<Vec<Self>> {
        let table = subject.table()?;
        let stance = stance.unwrap_or(table.default_stance());
        let idle = table.idle(stance).with_context(|| {
            format!("table {} has no stance {stance}: it has {:?}", table.id(), table.stances())
        })?;
        let (mut takes, mut frames) = (Vec::new(), 0usize);
        for (motion, from) in motions_of(table, stance, idle) {
            match begin(table, Settled::new(stance, from).with_reading(subject.reading), motion) {
                Ok((sequencer, seconds)) => {
                    let steps = rate.frames_in(seconds).max(1) as usize;
                    frames = frames.saturating_add(steps).saturating_add(1);
                    playback::check_recording(frames, subject.model.meshes().len())?;
                    takes.push(Self {
                        name: motion.to_string(),
                        keys: record(subject, sequencer, seconds, steps)?,
                    });
                }
                Err(error) => message(format_args!("warning: {motion} is left out: {error}")),
            }
        }
        ensure!(!takes.is_empty(), "stance {stance} has no motion that plays");
        Ok(takes)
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

/// A sequencer at the start of `motion`, and how long to play it.
fn begin(table: &Arc<Table>, from: Settled, motion: MotionCommand) -> Result<(Sequencer, f64)> {
    let mut sequencer = table.settle(from)?;
    let length = if motion.is_action() {
        sequencer.perform(Request::Do(motion, 1.0), &mut ())?;
        table.timing(from, motion, 1.0)?.length
    } else {
        table.cycle_timing(from)?.period
    };
    match length {
        Length::Seconds(seconds) if seconds > MAX_MOTION_SECONDS => {
            bail!("it takes {seconds:.0} s, over the limit of {MAX_MOTION_SECONDS}")
        }
        Length::Seconds(seconds) => Ok((sequencer, seconds)),
        // A held cycle is a still pose, such as an open door's.
        Length::Never(Stall::ZeroRate) if !motion.is_action() => {
            Ok((sequencer, 1.0 / FrameRate::TICKS.per_second()))
        }
        Length::Never(stall) => bail!("it never ends: {stall}"),
        Length::Instant => bail!("it has no clips"),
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
        keys.push(Key { time: (index as f64 * dt) as f32, root, scale: 1.0, parts });
        let mut step = Frame::IDENTITY;
        sequencer.advance(dt * OVERSHOOT, Some(&mut step), &mut ())?;
        root.combine(&step);
    }
    Ok(keys)
}
