//! What a timing query returns.

use acanim_csequence::{Limit, Node, SequenceError};
use acanim_dat_schema::{Frame, Hook, HookKind};
use glam::Vec3;

/// How long something takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// It takes no time, since there is no animation to wait for.
    Instant,
    /// It takes this many seconds.
    Seconds(f64),
    /// It never ends.
    Never(Stall),
}

impl Length {
    /// The time in seconds, unless it never ends.
    pub fn seconds(self) -> Option<f64> {
        match self {
            Self::Instant => Some(0.0),
            Self::Seconds(seconds) => Some(seconds),
            Self::Never(_) => None,
        }
    }
}

/// Why something never ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Stall {
    /// A clip plays at a rate of 0, and so holds its keyframe.
    #[strum(to_string = "held at a rate of 0")]
    ZeroRate,
    /// The cycle has no animations.
    #[strum(to_string = "the cycle is empty")]
    EmptyCycle,
    /// The manager waits for an animation that is missing or has no keyframes.
    #[strum(to_string = "an animation is missing")]
    MissingAnimation,
}

/// A hook, and when it fires.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimedHook {
    /// Seconds from the start.
    pub time: f64,
    /// The hook, which is never animation-done.
    pub hook: Hook,
}

/// What a request would play, up to its [`MotionDone`](crate::MotionDone).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// The links, then the cycle that follows them.
    pub clips: Vec<Node>,
    /// The time until the motion is done.
    pub length: Length,
    /// The hooks that fire before the motion is done. It is empty if the motion never ends.
    pub hooks: Vec<TimedHook>,
    /// How far the root has moved and turned when the motion is done. It is the identity if the
    /// motion never ends.
    pub displacement: Frame,
}

impl Timing {
    /// The times at which blows land.
    pub fn attack_times(&self) -> impl Iterator<Item = f64> {
        self.hooks
            .iter()
            .filter(|timed| matches!(timed.hook.kind, HookKind::Attack { .. }))
            .map(|timed| timed.time)
    }
}

/// One pass of a looping cycle. If a cycle has several clips, only the last one loops.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CycleTiming {
    /// The time of one pass.
    pub period: Length,
    /// The mean velocity in the object's own axes, from both pos frames and the table.
    pub velocity: Vec3,
    /// The mean turning, likewise. Turning right is negative z.
    pub omega: Vec3,
    /// The hooks of one pass.
    pub hooks: Vec<TimedHook>,
}

/// A query has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TimingError {
    /// The table refuses the motion that was asked about.
    #[error("the table has no such motion from that stance and cycle")]
    NoSuchMotion,
    /// Playback can't get into the stance and cycle that the query starts from.
    #[error("the table has no such stance and cycle")]
    NoSuchCycle,
    /// A speed isn't finite, or makes a number that isn't.
    #[error(transparent)]
    Sequence(#[from] SequenceError),
    /// The motion is too long, or too fast, to go through.
    #[error("{0} is met")]
    Limit(Limit),
}
