//! What a body reports.

use acanim_csequence::Limit;
use acanim_dat_schema::Hook;
use acanim_hooks::Effects;
use acanim_motiontable::{EventSink, MotionDone};
use acanim_movement::{ActorSink, ErrandEnd, Refusal};

use crate::error::WorldError;

/// Receives what a [`Body`](crate::Body) reports. [`BodyEvents`] collects it, and `()` ignores it.
pub trait BodySink: ActorSink {
    /// Something that has no caller was refused: a hook, a script or a step.
    fn refused(&mut self, error: WorldError);

    /// Half a step is over, so a completion that comes now belongs after the hooks so far.
    #[doc(hidden)]
    fn end_batch(&mut self) {}
}

impl BodySink for () {
    fn refused(&mut self, _: WorldError) {}
}

impl<S: BodySink + ?Sized> BodySink for &mut S {
    fn refused(&mut self, error: WorldError) {
        S::refused(self, error);
    }

    fn end_batch(&mut self) {
        S::end_batch(self);
    }
}

/// Something that happened to a lone body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyEvent {
    /// A hook of an animation or a script. Once the frame is finished, it has had its effect.
    Hook(Hook),
    /// A motion has completed.
    MotionDone(MotionDone),
    /// An errand has ended.
    ErrandEnded(ErrandEnd),
}

/// Whom a hook is really for.
pub(crate) enum HookTarget {
    Itself,
    /// The first child that is held at this part, which should play its default script.
    ChildAt(usize),
}

/// One lone body's events, which pile up until they are drained. Its memory is kept, so a steady
/// frame allocates nothing.
///
/// A step's hooks wait here for their effect until the frame is finished. So drain it only after
/// that, and before it is used for another body.
#[derive(Debug, Default)]
pub struct BodyEvents {
    events: Vec<BodyEvent>,
    /// The hooks among this many of the events have had their effect.
    applied: usize,
    /// Where the hooks of this half of a step begin. Its completions go before them.
    first_hook: usize,
    errand_ends: Vec<ErrandEnd>,
    problems: Vec<WorldError>,
}

impl BodyEvents {
    /// No events.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the events in the order that a world delivers them: a step's completions before its hooks,
    /// then the errands' ends, then the scripts' hooks.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = BodyEvent> {
        self.add_errand_ends();
        (self.applied, self.first_hook) = (0, 0);
        self.events.drain(..)
    }

    /// Whether there is no event and no problem to take.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.errand_ends.is_empty() && self.problems.is_empty()
    }

    /// Whether every hook among the events is one that only the host acts on, such as a sound.
    #[doc(hidden)]
    #[inline]
    pub fn has_no_effects(&self) -> bool {
        let has_effect =
            |event| matches!(event, &BodyEvent::Hook(it) if Effects::acts_on(&it.kind));
        !self.events.iter().any(has_effect)
    }

    #[inline]
    pub(super) fn add_errand_ends(&mut self) {
        if !self.errand_ends.is_empty() {
            self.events.extend(self.errand_ends.drain(..).map(BodyEvent::ErrandEnded));
        }
    }

    /// Takes the limits that were met, and the hooks, scripts and steps that were refused.
    #[inline]
    pub fn drain_problems(&mut self) -> impl Iterator<Item = WorldError> {
        self.problems.drain(..)
    }

    /// The next hook that hasn't had its effect.
    #[inline]
    pub(super) fn next_to_apply(&mut self) -> Option<Hook> {
        while let Some(&event) = self.events.get(self.applied) {
            self.applied += 1;
            if let BodyEvent::Hook(hook) = event {
                return Some(hook);
            }
        }
        None
    }
}

impl EventSink for BodyEvents {
    fn hook(&mut self, hook: &Hook) {
        self.events.push(BodyEvent::Hook(*hook));
    }

    fn motion_done(&mut self, done: MotionDone) {
        self.events.insert(self.first_hook, BodyEvent::MotionDone(done));
        self.first_hook += 1;
    }

    fn limit_met(&mut self, limit: Limit) {
        self.problems.push(WorldError::Limit(limit));
    }
}

impl ActorSink for BodyEvents {
    fn motion_refused(&mut self, refusal: Refusal) {
        self.refused(refusal.into());
    }

    fn errand_ended(&mut self, end: ErrandEnd) {
        self.errand_ends.push(end);
    }
}

impl BodySink for BodyEvents {
    #[cold]
    fn refused(&mut self, error: WorldError) {
        tracing::warn!(problem = %error, "refused during a frame");
        self.problems.push(error);
    }

    #[inline]
    fn end_batch(&mut self) {
        self.first_hook = self.events.len();
    }
}
