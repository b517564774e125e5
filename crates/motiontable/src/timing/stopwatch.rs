//! Plays a sequencer one keyframe boundary at a time, which is when anything happens.

use acanim_csequence::Limit;
use acanim_dat_schema::{Frame, Hook, HookKind};

use super::{TimedHook, TimingError};
use crate::{EventSink, MotionDone, Sequencer, limits};

/// How far past a boundary a step lands, as a share of the keyframe number, so that rounding can't
/// leave it short.
const OVERSHOOT: f64 = 1e-11;

pub(super) struct Stopwatch {
    pub(super) sequencer: Sequencer,
    /// Seconds played, overshoot included.
    played: f64,
    steps: usize,
    pub(super) log: Log,
}

#[derive(Default)]
pub(super) struct Log {
    /// When the last boundary was reached.
    pub(super) time: f64,
    pub(super) hooks: Vec<TimedHook>,
    limit: Option<Limit>,
}

impl Stopwatch {
    pub(super) fn new(sequencer: Sequencer) -> Self {
        Self { sequencer, played: 0.0, steps: 0, log: Log::default() }
    }

    /// Keyframes to the next boundary, and seconds a keyframe.
    fn next_boundary(&self) -> (f64, f64) {
        let sequence = self.sequencer.sequence();
        let framerate = sequence.current().map_or(0.0, |node| f64::from(node.framerate()));
        let behind = sequence.frame().fract();
        (if framerate < 0.0 { behind } else { 1.0 - behind }, 1.0 / framerate.abs())
    }

    pub(super) fn cross_frame(&mut self, root: &mut Frame) -> Result<(), TimingError> {
        let (frames, frame_time) = self.next_boundary();
        self.log.time = self.played + frames * frame_time;
        let dt = (frames + OVERSHOOT * (1.0 + self.sequencer.sequence().frame())) * frame_time;
        self.played += dt;
        self.steps += 1;
        self.sequencer.advance(dt, Some(root), &mut self.log)?;
        let too_long = (self.steps + self.log.hooks.len() > limits::QUERY_STEPS.max())
            .then_some(limits::QUERY_STEPS);
        self.log.limit.or(too_long).map_or(Ok(()), |limit| Err(TimingError::Limit(limit)))
    }

    /// A backward pass can start on a boundary. Every later pass crosses that one as it wraps, so
    /// it is crossed here without being counted.
    pub(super) fn leave_boundary(&mut self) -> Result<(), TimingError> {
        if self.next_boundary().0 == 0.0 {
            self.cross_frame(&mut Frame::default())?;
            self.log.hooks.clear();
        }
        Ok(())
    }
}

impl EventSink for Log {
    fn hook(&mut self, hook: &Hook) {
        if hook.kind != HookKind::AnimationDone {
            self.hooks.push(TimedHook { time: self.time, hook: *hook });
        }
    }

    fn motion_done(&mut self, _: MotionDone) {}

    fn limit_met(&mut self, limit: Limit) {
        self.limit = Some(limit);
    }
}
