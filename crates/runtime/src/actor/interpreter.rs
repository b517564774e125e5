//! The interpreter's state, and how completions reach it.

use acanim_csequence::Limit;
use acanim_dat_schema::{Hook, MotionCommand};
use acanim_motiontable::{EventSink, MotionDone};
use smallvec::SmallVec;

use super::Intent;

/// What an actor has been asked to do. [`Controls`](crate::Controls) changes it.
#[doc(alias = "CMotionInterp")]
#[derive(Clone, Debug, PartialEq)]
pub struct Interpreter {
    pub(super) raw: Intent,
    pub(super) interpreted: Intent,
    pub(super) hold_run: bool,
    pub(super) autonomous: bool,
    pub(super) long_jump: bool,
    pub(super) last_stamp: u16,
    pub(super) remembered_run_rate: f32,
    pub(super) pending: SmallVec<[MotionCommand; 8]>,
}

impl Default for Interpreter {
    fn default() -> Self {
        Self {
            raw: Intent::default(),
            interpreted: Intent::default(),
            hold_run: false,
            autonomous: false,
            long_jump: false,
            last_stamp: 0,
            remembered_run_rate: 1.0,
            pending: SmallVec::new(),
        }
    }
}

impl Interpreter {
    /// What the player has pressed.
    pub fn raw(&self) -> &Intent {
        &self.raw
    }

    /// What is played, or will be on landing.
    pub fn interpreted(&self) -> &Intent {
        &self.interpreted
    }

    /// Whether the run key is held.
    pub fn holds_run(&self) -> bool {
        self.hold_run
    }

    /// Whether its own client, and not the server, decided the latest movement.
    pub fn is_autonomous(&self) -> bool {
        self.autonomous
    }

    /// Whether it is charging a standing long jump, and so doesn't walk.
    pub fn is_long_jumping(&self) -> bool {
        self.long_jump
    }

    /// The motions that it has started and that haven't completed, oldest first.
    pub fn pending(&self) -> &[MotionCommand] {
        &self.pending
    }

    /// Stamps have 15 bits, so of two that are over half the range apart, the smaller has wrapped.
    pub(super) fn is_new_stamp(&self, stamp: u16) -> bool {
        if stamp.abs_diff(self.last_stamp) <= 0x3FFF {
            stamp > self.last_stamp
        } else {
            stamp < self.last_stamp
        }
    }

    /// As in the client, the ids aren't compared.
    fn complete_oldest(&mut self) {
        if !self.pending.is_empty() && self.pending.remove(0).is_action() {
            self.raw.pop_action();
            self.interpreted.pop_action();
        }
    }

    pub(super) fn complete_all(&mut self) {
        while !self.pending.is_empty() {
            self.complete_oldest();
        }
    }

    /// A sink that shows each completion to the interpreter before it passes it on.
    #[inline]
    pub(super) fn relay<'a, E: EventSink>(&'a mut self, events: &'a mut E) -> impl EventSink + 'a {
        Relay { interpreter: self, events }
    }
}

struct Relay<'a, E> {
    interpreter: &'a mut Interpreter,
    events: &'a mut E,
}

impl<E: EventSink> EventSink for Relay<'_, E> {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        self.events.hook(hook);
    }

    fn motion_done(&mut self, done: MotionDone) {
        self.interpreter.complete_oldest();
        self.events.motion_done(done);
    }

    fn limit_met(&mut self, limit: Limit) {
        self.events.limit_met(limit);
    }
}
