//! What an actor reports.

use acanim_motiontable::{Event, EventSink};

use crate::{ErrandEnd, Refusal};

/// Receives an actor's hooks and completions, and the ends of its errands. `()` ignores them all.
pub trait ActorSink: EventSink {
    /// An errand has ended.
    fn errand_ended(&mut self, end: ErrandEnd);

    /// A server has sent a motion that the actor can't play.
    fn motion_refused(&mut self, refusal: Refusal);
}

impl ActorSink for () {
    fn errand_ended(&mut self, _: ErrandEnd) {}
    fn motion_refused(&mut self, _: Refusal) {}
}

/// Collects hooks and completions only, which is enough for an actor that only its keys drive.
impl ActorSink for Vec<Event> {
    fn errand_ended(&mut self, _: ErrandEnd) {}
    fn motion_refused(&mut self, _: Refusal) {}
}

impl<S: ActorSink + ?Sized> ActorSink for &mut S {
    fn errand_ended(&mut self, end: ErrandEnd) {
        S::errand_ended(self, end);
    }

    fn motion_refused(&mut self, refusal: Refusal) {
        S::motion_refused(self, refusal);
    }
}
