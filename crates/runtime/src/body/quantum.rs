//! One step of one body: two calls around the engine's collision.

use acanim_csequence::FrameExt;
use acanim_dat_schema::Frame;
use acanim_movement::Target;
use acanim_wire::StateWord;
use glam::Vec3;

use super::{Body, BodySink, Contact, Quantum, Step, Surroundings};
use crate::error::WorldError;

/// How the root has been moving.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Travel {
    /// The last quantum's move, in the world's axes,
    pub(super) last_move: Vec3,
    /// and its length in seconds.
    pub(super) last_quantum: f32,
    /// The square of how far the animation moved the root in the present quantum.
    #[cfg_attr(feature = "save", serde(skip))]
    pub(super) played_squared: f32,
    /// The square of the share of its last move that the animation really got: 0 against a wall.
    pub(super) allowed_squared: f32,
}

impl Body {
    /// Begins a quantum: plays the animation, reports its hooks, and returns where that and any
    /// correction or stick would take the root. Collide it, and give the result to [`Self::end`].
    #[doc(alias = "UpdateObjectInternal")]
    #[inline(always)]
    pub fn begin(
        &mut self,
        quantum: Quantum,
        surroundings: &mut impl Surroundings,
        events: &mut impl BodySink,
    ) -> Step {
        let quantum = quantum.seconds();
        if self.effects.is_ending_ethereal() {
            self.effects.end_ethereal(surroundings.is_occupied());
        }
        let is_guided = self.actor.is_guided();
        // Asked before the animation plays: a stick still pulls in the quantum that ends its action.
        let target = if is_guided { self.prepare_guidance(surroundings, events) } else { None };
        self.travel.played_squared = 0.0;
        let mut step = if self.hidden { Frame::IDENTITY } else { self.play(quantum, events) };
        if is_guided && let Some(guided) = self.guide(step, quantum as f32, target) {
            (step, self.travel.played_squared, self.travel.allowed_squared) = (guided, 0.0, 0.0);
        }
        surroundings.adjust_step(&mut step, quantum);
        self.flight.state.set(StateWord::GRAVITY, self.can_fall());
        let step = self.step_by(&step, quantum, events);
        // A hidden body keeps its velocity for later.
        if self.hidden || self.is_settled() { step } else { self.with_spin_and_flight(step) }
    }

    /// Whether it is on the ground, with no velocity or spin.
    #[inline(always)]
    pub(super) fn is_settled(&self) -> bool {
        self.actor.is_on_ground() && self.flight.is_at_rest() && self.effects.omega() == Vec3::ZERO
    }

    #[inline(always)]
    fn with_spin_and_flight(&mut self, mut step: Step) -> Step {
        std::hint::cold_path();
        let quantum = step.quantum as f32;
        step.wanted.rotate_in_world(self.effects.omega() * quantum);
        step.flight = self.flight.begin_step(quantum, step.on_ground);
        step.lifting = step.on_ground && self.flight.is_rising();
        let moved = step.wanted.origin + step.flight - step.root.origin;
        step.wanted.rotation = self.flight.rotation(moved).unwrap_or(step.wanted.rotation);
        step
    }

    /// Tells the host of a jump, and returns what the body is sticking to.
    #[inline(never)]
    fn prepare_guidance(
        &mut self,
        surroundings: &mut impl Surroundings,
        events: &mut impl BodySink,
    ) -> Option<Target> {
        if let Some(velocity) = self.actor.prepare_step(events) {
            surroundings.launch(velocity);
        }
        surroundings.target(self.stuck_to()?)
    }

    /// What a correction or a stick puts in the place of the quantum's step, if anything.
    #[inline(never)]
    fn guide(&mut self, mut step: Frame, quantum: f32, target: Option<Target>) -> Option<Frame> {
        let (actor, at) = self.situate(target);
        actor.guide_step(&mut step, quantum, &at).then_some(step)
    }

    /// Plays the sequence, and returns the root's scaled step in the body's own axes.
    #[inline(always)]
    pub(super) fn play(&mut self, quantum: f64, events: &mut impl BodySink) -> Frame {
        let step = match self.actor.step(quantum, events) {
            Ok(step) => Frame::new(step.origin * self.effects.scale(), step.rotation),
            Err(error) => {
                events.refused(error.into());
                Frame::IDENTITY
            }
        };
        self.travel.played_squared = step.origin.length_squared();
        step
    }

    /// The move that a step in its own axes makes, as yet without any spin or flight.
    #[inline(always)]
    pub(super) fn step_by(&self, own: &Frame, quantum: f64, events: &mut impl BodySink) -> Step {
        let (root, mut wanted) = (self.root, self.root);
        wanted.combine(own);
        if !Frame::new(wanted.origin, own.rotation).is_finite() {
            events.refused(WorldError::InvalidRoot);
            wanted = root;
        }
        let (on_ground, state, floor) = (self.actor.is_on_ground(), self.flight.state, self.floor);
        let is_missile = state.contains(StateWord::MISSILE);
        let step_down = if is_missile { 0.0 } else { self.step_down * self.effects.scale().abs() };
        let (flight, lifting) = (Vec3::ZERO, false);
        Step { root, wanted, quantum, on_ground, flight, lifting, step_down, state, floor }
    }

    /// Ends a quantum with where the move really ended: takes the pose, falls or lands, goes on with
    /// any errand, and completes the motions that take no time.
    ///
    /// A root that isn't finite is reported to `events`, and the body stays where it was. A jump or a
    /// throw since [`Self::begin`] takes off in the next quantum.
    #[inline(always)]
    pub fn end(
        &mut self,
        step: &Step,
        contact: Contact,
        surroundings: &mut impl Surroundings,
        events: &mut impl BodySink,
    ) {
        events.end_batch();
        self.move_root(contact.root, events);
        self.note_travel(step);
        self.take_step_sample();
        if contact.on_ground && self.root.origin != step.root.origin {
            _ = self.effects_mut().set_omega(Vec3::ZERO);
        }
        // The contact knows nothing of a jump or a throw since the step began, and mustn't undo it.
        let has_jumped = step.on_ground && !self.actor.is_on_ground();
        let is_thrown = step.on_ground && !step.lifting && self.flight.is_rising();
        if contact.on_ground != self.actor.is_on_ground()
            && !has_jumped
            && let Some(velocity) = self.set_on_ground(contact.on_ground, events)
        {
            surroundings.launch(velocity);
        }
        if !self.hidden && !is_thrown {
            self.flight.end_step(contact.impact, [step.on_ground, contact.on_ground]);
        }
        if contact.impact.hit.is_some() && step.state.contains(StateWord::SCRIPTED_COLLISION) {
            self.answer_default_script(events);
        }
        if self.actor.is_guided() {
            self.finish_guidance(surroundings, events);
        } else {
            self.actor.complete_instant(events);
        }
        events.end_batch();
    }

    /// Goes on with any errand, and puts the body at a position that it has failed to slide to.
    #[inline(never)]
    fn finish_guidance(
        &mut self,
        surroundings: &mut impl Surroundings,
        events: &mut impl BodySink,
    ) {
        let (actor, mut at) = self.situate(self.target().and_then(|id| surroundings.target(id)));
        if let Some(root) = actor.finish_step(&mut at, events)
            && surroundings.accepts_snap(&root)
            && let Err(error) = self.set_root(root)
        {
            events.refused(error);
        }
    }

    #[inline(always)]
    pub(super) fn move_root(&mut self, root: Frame, events: &mut impl BodySink) {
        // Normalising a rotation again can change its last bit, and a still body must stay as it is.
        let is_unturned = root.rotation == self.root.rotation && root.is_finite();
        match if is_unturned { Some(root) } else { root.try_normalize() } {
            Some(root) => self.root = root,
            None => events.refused(WorldError::InvalidRoot),
        }
    }

    #[inline(always)]
    pub(super) fn note_travel(&mut self, step: &Step) {
        let travel = &mut self.travel;
        travel.last_move = self.root.origin - step.root.origin;
        travel.last_quantum = step.quantum as f32;
        if travel.played_squared > 0.0 {
            travel.allowed_squared = travel.last_move.length_squared() / travel.played_squared;
        }
    }

    /// Its last quantum's move over that quantum's length, in the world's axes.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        let velocity = self.travel.last_move / self.travel.last_quantum;
        if velocity.is_finite() { velocity } else { Vec3::ZERO }
    }
}
