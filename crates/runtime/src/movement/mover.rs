//! One object's errand, stick and correction, and how they give way to each other.

use std::ops::ControlFlow;

use acanim_dat_schema::Frame;
use acanim_hooks::{ErrandEnd, moved};
use acanim_motiontable::EventSink;
use educe::Educe;
use glam::Vec3;
use smallvec::SmallVec;

use super::correction::Correction;
use super::stick::Stick;
use super::{CorrectionLimit, Errand, Journey, Size, Target};
use crate::interpreter::{Actor, Pilot};
use crate::wire::TargetId;

/// The object that is being moved, and what it knows at this moment.
pub(crate) struct Walker<'a> {
    pub(crate) actor: &'a mut Actor,
    pub(crate) root: &'a mut Frame,
    /// The id by which others know it.
    pub(crate) id: Option<TargetId>,
    pub(crate) size: Size,
    pub(crate) velocity: Vec3,
    pub(crate) now: f64,
    /// Its target, unless it has none or that is gone.
    pub(crate) target: Option<Target>,
    pub(crate) events: &'a mut dyn EventSink,
}

impl Walker<'_> {
    /// Whether a motion that it started hasn't completed.
    pub(super) fn is_busy(&self) -> bool {
        !self.actor.interpreter().pending().is_empty()
    }
}

/// An object never has both an errand and a stick.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(crate) struct Mover {
    pub(super) journey: Option<Journey>,
    pub(super) stick: Option<Stick>,
    pub(super) correction: Correction,
    /// Errands that have ended, until the host is told.
    pub(crate) ended: SmallVec<[ErrandEnd; 2]>,
    /// The velocity of a jump, until the host is told.
    pub(crate) launch: Option<Vec3>,
}

impl Mover {
    pub(crate) fn is_idle(&self) -> bool {
        let has_work = self.journey.is_some() || self.stick.is_some() || !self.correction.is_idle();
        !has_work && self.ended.is_empty() && self.launch.is_none()
    }

    pub(crate) fn journey(&self) -> Option<&Journey> {
        self.journey.as_ref()
    }

    /// A stick is for one swing, so it is over once an action has completed.
    pub(crate) fn stuck_to(&self, actor: &Actor) -> Option<TargetId> {
        self.stick.filter(|_| !actor.interpreter().has_completed_action()).map(|it| it.target)
    }

    pub(crate) fn target(&self, actor: &Actor) -> Option<TargetId> {
        self.journey().and_then(|journey| journey.errand.target()).or(self.stuck_to(actor))
    }

    pub(crate) fn queued_corrections(&self) -> usize {
        self.correction.queue.len()
    }

    /// Starts an errand in place of any other, and of any stick.
    pub(crate) fn start(&mut self, errand: Errand, walker: &mut Walker<'_>) {
        self.cancel(walker.actor, walker.events);
        self.unstick();
        if errand.halts_first() {
            halt(walker.actor, walker.events);
        }
        let target = errand.target().and(walker.target);
        let end = match errand.target() {
            Some(_) if errand.target() == walker.id => ErrandEnd::Arrived,
            Some(_) if target.is_none() => ErrandEnd::NoTarget,
            _ => {
                self.journey = Some(Journey::plan(errand, target, walker));
                return self.resume(walker);
            }
        };
        halt(walker.actor, walker.events);
        self.ended.push(end);
    }

    /// Begins the errand's present leg again, as after a landing.
    pub(crate) fn resume(&mut self, walker: &mut Walker<'_>) {
        self.advance(walker, Journey::begin);
    }

    /// Goes on with the errand after a quantum.
    pub(crate) fn step_errand(&mut self, walker: &mut Walker<'_>) {
        self.advance(walker, Journey::step);
    }

    fn advance(
        &mut self,
        walker: &mut Walker<'_>,
        step: fn(&mut Journey, &mut Walker<'_>) -> ControlFlow<ErrandEnd>,
    ) {
        let Some(journey) = &mut self.journey else { return };
        let Some(end) = step(journey, walker).break_value() else { return };
        let stick = journey.errand.target().zip(journey.sticking_radius());
        self.end_errand(end, walker.actor, walker.events);
        if let Some((id, radius)) = stick.filter(|_| end == ErrandEnd::Arrived) {
            self.stick(id, walker, |_| radius);
        }
    }

    pub(crate) fn end_errand(
        &mut self,
        end: ErrandEnd,
        actor: &mut Actor,
        events: &mut dyn EventSink,
    ) {
        if let Some(mut journey) = self.journey.take() {
            journey.let_go(actor, events);
            halt(actor, events);
            self.ended.push(end);
        }
    }

    /// Ends the errand, the stick and the correction, for an object that is no longer where it was.
    pub(crate) fn abandon(
        &mut self,
        end: ErrandEnd,
        actor: &mut Actor,
        events: &mut dyn EventSink,
    ) {
        self.end_errand(end, actor, events);
        self.unstick();
        self.clear_corrections();
    }

    /// Drops the errand and the stick without a word, for a new table.
    pub(crate) fn forget(&mut self) {
        (self.journey, self.stick) = (None, None);
    }

    /// Sticks to the walker's target, unless that is gone. `radius` says how large it counts as.
    pub(crate) fn stick(
        &mut self,
        id: TargetId,
        walker: &mut Walker<'_>,
        radius: impl FnOnce(&Target) -> f32,
    ) {
        self.cancel(walker.actor, walker.events);
        walker.actor.interpreter_mut().forget_completed_action();
        self.stick = walker.target.map(|it| Stick::new(id, &it, radius(&it), walker.now));
    }

    /// Drops a stick whose action has completed.
    pub(crate) fn drop_finished_stick(&mut self, actor: &Actor) {
        if self.stuck_to(actor).is_none() {
            self.unstick();
        }
    }

    pub(crate) fn drop_expired_stick(&mut self, now: f64) {
        self.stick.take_if(|stick| now > stick.deadline);
    }

    pub(crate) fn correct(&mut self, to: Frame, limit: CorrectionLimit, root: &mut Frame) {
        self.correction.add(to, limit.0, root, self.journey.is_some());
    }

    pub(crate) fn clear_corrections(&mut self) {
        self.correction.clear();
    }

    pub(crate) fn take_snap(&mut self) -> Option<Frame> {
        self.correction.take_snap()
    }

    /// Lets the correction, and then the stick, replace a quantum's step. Returns whether one did.
    pub(crate) fn guide(&mut self, step: &mut Frame, quantum: f32, walker: &Walker<'_>) -> bool {
        let is_stuck = self.stick.is_some();
        let slide =
            walker.actor.is_on_ground().then(|| self.correction.step(walker, quantum, is_stuck));
        *step = slide.flatten().unwrap_or(*step);
        match self.stick.zip(walker.target).filter(|(stick, it)| stick.visit == it.visit()) {
            Some((stick, target)) => stick.pull(&target, walker, quantum, step),
            None => self.unstick(),
        }
        slide.flatten().is_some() || self.stick.is_some()
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        self.journey.iter_mut().for_each(|journey| journey.shift(by));
        self.correction.shift(by);
    }

    pub(crate) fn move_clock(&mut self, from: f64, to: f64) {
        self.journey.iter_mut().for_each(|journey| journey.move_clock(from, to));
        self.stick.iter_mut().for_each(|stick| stick.deadline = moved(stick.deadline, from, to));
    }
}

impl Pilot for Mover {
    fn cancel(&mut self, actor: &mut Actor, events: &mut dyn EventSink) {
        self.end_errand(ErrandEnd::Cancelled, actor, events);
    }

    fn unstick(&mut self) {
        self.stick = None;
    }
}

/// Stops completely, and completes whatever takes no time.
fn halt(actor: &mut Actor, mut events: &mut dyn EventSink) {
    // Only a table without a default state refuses, and then nothing is playing.
    _ = actor.stop_all(&mut events);
    actor.complete_instant(&mut events);
}
