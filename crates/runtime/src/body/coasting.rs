//! The usual step of a server's creature, without the tests for all that it isn't doing.
//!
//! These calls are for a host that sees every change to a body, and so can remember that it coasts.

use acanim_dat_schema::Frame;
use acanim_wire::StateWord;

use super::{Body, BodyEvents, BodySink, Quantum, Step};

impl Body {
    /// Whether only its animation moves it, and no frame has effects to run. That stays so until a
    /// hook fires, it leaves the ground or hits something, or another call changes it.
    #[doc(hidden)]
    pub fn is_coasting(&self, events: &BodyEvents) -> bool {
        let is_left_alone = !self.hidden && !self.actor.is_guided();
        let knows_its_weight = self.flight.state.contains(StateWord::GRAVITY) == self.can_fall();
        self.is_quiet(events)
            && self.is_settled()
            && is_left_alone
            && knows_its_weight
            && !self.effects.is_ending_ethereal()
    }

    /// Does [`Self::begin`] for a body that is coasting.
    #[doc(hidden)]
    #[inline(always)]
    pub fn begin_coasting(&mut self, quantum: Quantum, events: &mut BodyEvents) -> Step {
        let played = self.play(quantum.seconds(), events);
        self.step_by(&played, quantum.seconds(), events)
    }

    /// Does [`Self::end`] for one that has stayed on the ground and hit nothing. It takes no
    /// [sample](Self::sample), so the body can't be drawn.
    #[doc(hidden)]
    #[inline(always)]
    pub fn end_coasting(&mut self, step: &Step, root: Frame, events: &mut BodyEvents) {
        events.end_batch();
        self.move_root(root, events);
        self.note_travel(step);
        self.actor.complete_instant(events);
        events.end_batch();
    }
}
