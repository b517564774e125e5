//! What an actor reports.

use acanim_motiontable::{Event, EventSink};

use crate::ErrandEnd;

/// Receives an actor's hooks and completions, and the ends of its errands. `()` ignores them all.
pub trait ActorSink: EventSink {
    /// An errand has ended.
    fn errand_ended(&mut self, end: ErrandEnd);
}

impl ActorSink for () {
    fn errand_ended(&mut self, _: ErrandEnd) {}
}

/// Collects hooks and completions only, which is enough for an actor that runs no errands.
impl ActorSink for Vec<Event> {
    fn errand_ended(&mut self, _: ErrandEnd) {}
}

impl<S: ActorSink + ?Sized> ActorSink for &mut S {
    fn errand_ended(&mut self, end: ErrandEnd) {
        S::errand_ended(self, end);
    }
}
