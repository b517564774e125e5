//! How long a motion takes, without an object to play it.
//!
//! A query makes a sequencer of its own and plays it from one keyframe boundary to the next, so
//! that its answers are those of playback.

mod answer;
mod cue;
mod stopwatch;

use std::sync::Arc;

use acanim_csequence::Reading;
use acanim_dat_schema::{Frame, MotionCommand};
pub use answer::{CycleTiming, Length, Stall, TimedHook, Timing, TimingError};
pub use cue::{Cue, Cues};
use glam::Vec3;
use stopwatch::Stopwatch;

use crate::{ActiveMotion, Request, RequestError, Sequencer, Table};

/// A cycle that is looping with no links, modifiers or pending motions: where a query starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settled {
    /// The stance.
    pub stance: MotionCommand,
    /// The cycle, and its speed.
    pub cycle: ActiveMotion,
    /// The reading to play in.
    pub reading: Reading,
}

impl Settled {
    /// `motion` in `stance`, at speed 1 and in the default reading.
    pub fn new(stance: MotionCommand, motion: MotionCommand) -> Self {
        Self { stance, cycle: motion.into(), reading: Reading::default() }
    }

    /// The same at another speed.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { cycle: ActiveMotion { speed, ..self.cycle }, ..self }
    }

    /// The same in another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }
}

fn perform(
    sequencer: &mut Sequencer,
    request: Request,
    refusal: TimingError,
) -> Result<(), TimingError> {
    sequencer.perform(request, &mut ()).map_err(|error| match error {
        RequestError::Sequence(error) => error.into(),
        RequestError::NoTable | RequestError::Refused => refusal,
    })
}

impl Table {
    /// A sequencer that has just begun the cycle `settled`, having skipped the links to it.
    ///
    /// # Errors
    /// Playback can't get into that stance and cycle, or the speed makes a number that isn't
    /// finite.
    pub fn settle(self: &Arc<Self>, settled: Settled) -> Result<Sequencer, TimingError> {
        let mut sequencer = Sequencer::new(self.clone(), settled.reading)?;
        perform(&mut sequencer, Request::Do(settled.stance, 1.0), TimingError::NoSuchCycle)?;
        perform(
            &mut sequencer,
            Request::Do(settled.cycle.motion, settled.cycle.speed),
            TimingError::NoSuchCycle,
        )?;
        sequencer.remove_links(&mut ());
        let has_arrived = (sequencer.state().stance(), sequencer.state().cycle())
            == (settled.stance, settled.cycle);
        has_arrived.then_some(sequencer).ok_or(TimingError::NoSuchCycle)
    }

    /// What would happen if an object that is settled in `from` were asked for `motion` at `speed`.
    ///
    /// ```
    /// use acanim_motiontable::dat_schema::{MotionCommand, sample};
    /// use acanim_motiontable::{Settled, Table};
    ///
    /// let table = sample::assets()?.load::<Table>(sample::HUMAN_TABLE)?;
    /// let on_guard = Settled::new(MotionCommand::SWORD_COMBAT, MotionCommand::READY);
    /// let slash = table.timing(on_guard, MotionCommand::SLASH_HIGH, 1.0)?;
    /// let seconds = slash.length.seconds().ok_or("it never ends")?;
    /// assert_eq!(format!("{seconds:.1}"), "1.0");
    /// assert_eq!(slash.attack_times().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// - [`TimingError::NoSuchCycle`]: playback can't get into `from`.
    /// - [`TimingError::NoSuchMotion`]: the table refuses `motion` from there.
    /// - [`TimingError::Sequence`]: a speed isn't finite, or makes a number overflow.
    /// - [`TimingError::Limit`]: the motion is too long, or too fast, to go through.
    ///
    /// A motion that would never complete is no error: its length is [`Length::Never`].
    pub fn timing(
        self: &Arc<Self>,
        from: Settled,
        motion: MotionCommand,
        speed: f32,
    ) -> Result<Timing, TimingError> {
        Cue { from, request: Request::Do(motion, speed) }.timing(self)
    }

    /// What would happen if the cycle `from` were stopped. That is how a turn or a sidestep returns
    /// to idle.
    ///
    /// # Errors
    /// As for [`Self::timing`].
    pub fn stop_timing(self: &Arc<Self>, from: Settled) -> Result<Timing, TimingError> {
        Cue { from, request: Request::Stop(from.cycle.motion) }.timing(self)
    }

    /// Plays a sequencer that has just accepted a request, until that completes.
    fn time(&self, mut sequencer: Sequencer) -> Result<Timing, TimingError> {
        let clips = sequencer.sequence().nodes().to_vec();
        let mut timing = Timing {
            clips,
            length: Length::Instant,
            hooks: Vec::new(),
            displacement: Frame::IDENTITY,
        };
        sequencer.complete_instant(&mut ());
        if let Some(stall) = self.stall(&sequencer) {
            timing.length = Length::Never(stall);
        } else if !sequencer.pending().is_empty() {
            let mut stopwatch = Stopwatch::new(sequencer);
            while !stopwatch.sequencer.pending().is_empty() {
                stopwatch.cross_frame(&mut timing.displacement)?;
            }
            (timing.length, timing.hooks) =
                (Length::Seconds(stopwatch.log.time), stopwatch.log.hooks);
        }
        Ok(timing)
    }

    /// Why the one pending motion would never complete.
    fn stall(&self, sequencer: &Sequencer) -> Option<Stall> {
        let (pending, nodes) = (sequencer.pending().first()?, sequencer.sequence().nodes());
        let (awaited, links) = (pending.animations as usize, nodes.len().saturating_sub(1));
        if nodes[..awaited.min(links)].iter().any(|node| node.framerate() == 0.0) {
            return Some(Stall::ZeroRate);
        }
        // If the cycle after an action is empty, the action's last clip loops and never finishes.
        let state = sequencer.state();
        let is_empty =
            self.cycle_or_fallback(state.stance(), state.cycle().motion)?.anim_data().is_empty();
        let lacks_cycle =
            is_empty && (pending.motion.is_action() || pending.animations == u32::MAX);
        (awaited > links).then_some(if lacks_cycle {
            Stall::EmptyCycle
        } else {
            Stall::MissingAnimation
        })
    }

    /// A cycle's period, velocity and turning. One that doesn't loop has just the table's velocity
    /// and omega.
    ///
    /// # Errors
    /// As for [`Self::settle`], or one pass is too long to go through.
    pub fn cycle_timing(self: &Arc<Self>, settled: Settled) -> Result<CycleTiming, TimingError> {
        let sequencer = self.settle(settled)?;
        let cycle = self
            .cycle_or_fallback(settled.stance, settled.cycle.motion)
            .ok_or(TimingError::NoSuchCycle)?;
        let (velocity, omega) = (sequencer.sequence().velocity(), sequencer.sequence().omega());
        let stall = match sequencer.sequence().current().filter(|_| !cycle.nodes().is_empty()) {
            Some(node) if node.framerate() != 0.0 => {
                return time_one_pass(node.high().abs_diff(node.low()) + 1, sequencer);
            }
            Some(_) => Stall::ZeroRate,
            None if cycle.anim_data().is_empty() => Stall::EmptyCycle,
            None => Stall::MissingAnimation,
        };
        Ok(CycleTiming { period: Length::Never(stall), velocity, omega, hooks: Vec::new() })
    }
}

fn time_one_pass(frames: u32, sequencer: Sequencer) -> Result<CycleTiming, TimingError> {
    let mut stopwatch = Stopwatch::new(sequencer);
    stopwatch.leave_boundary()?;
    let (mut distance, mut angle) = (Vec3::ZERO, Vec3::ZERO);
    for _ in 0..frames {
        let mut step = Frame::IDENTITY;
        stopwatch.cross_frame(&mut step)?;
        distance += step.origin;
        angle +=
            if step.rotation.w < 0.0 { -step.rotation } else { step.rotation }.to_scaled_axis();
    }
    let period = stopwatch.log.time;
    let (velocity, omega) = (distance / period as f32, angle / period as f32);
    Ok(CycleTiming { period: Length::Seconds(period), velocity, omega, hooks: stopwatch.log.hooks })
}
