//! What playback reports.

use acanim_csequence::Limit;
use acanim_dat_schema::{Hook, MotionCommand};

/// An accepted request has finished. Each accepted request gets exactly one of these, in the order
/// of the requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct MotionDone {
    /// The motion that was asked for. A stop, and the default state, are reported as Ready.
    pub motion: MotionCommand,
    /// False if it was cut short by the removal of links.
    pub success: bool,
}

impl MotionDone {
    /// Makes a completion, for example in a host's tests.
    #[inline]
    pub const fn new(motion: MotionCommand, success: bool) -> Self {
        Self { motion, success }
    }
}

/// One call to an [`EventSink`], as a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// See [`EventSink::hook`].
    Hook(Hook),
    /// See [`EventSink::motion_done`].
    MotionDone(MotionDone),
    /// See [`EventSink::limit_met`].
    LimitMet(Limit),
}

/// Receives one object's events as they happen. A `Vec<Event>` collects them, and `()` ignores
/// them.
pub trait EventSink {
    /// Playback has left a hook's keyframe, or finished a link.
    fn hook(&mut self, hook: &Hook);

    /// A request has finished.
    fn motion_done(&mut self, done: MotionDone);

    /// Something was cut short to stay within a limit.
    fn limit_met(&mut self, limit: Limit);
}

impl EventSink for Vec<Event> {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        self.push(Event::Hook(*hook));
    }

    #[inline]
    fn motion_done(&mut self, done: MotionDone) {
        self.push(Event::MotionDone(done));
    }

    fn limit_met(&mut self, limit: Limit) {
        self.push(Event::LimitMet(limit));
    }
}

impl EventSink for () {
    fn hook(&mut self, _: &Hook) {}
    fn motion_done(&mut self, _: MotionDone) {}
    fn limit_met(&mut self, _: Limit) {}
}

impl<S: EventSink + ?Sized> EventSink for &mut S {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        S::hook(self, hook);
    }

    #[inline]
    fn motion_done(&mut self, done: MotionDone) {
        S::motion_done(self, done);
    }

    fn limit_met(&mut self, limit: Limit) {
        S::limit_met(self, limit);
    }
}
