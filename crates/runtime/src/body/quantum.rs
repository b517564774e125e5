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
    #[inline]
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
        let mut step = self.play(quantum, events);
        self.travel.played_squared = step.origin.length_squared();
        if is_guided && self.guide(&mut step, quantum as f32, target) {
            (self.travel.played_squared, self.travel.allowed_squared) = (0.0, 0.0);
        }
        surroundings.adjust_step(&mut step, quantum);
        self.with_flight(self.wanted_root(&step, quantum as f32, events), quantum)
    }

    /// Adds the move that its velocity and gravity make. A hidden body keeps its velocity for later.
    #[inline]
    fn with_flight(&mut self, mut wanted: Frame, quantum: f64) -> Step {
        let (root, on_ground, can_fall) = (self.root, self.actor.is_on_ground(), self.can_fall());
        self.flight.state.set(StateWord::GRAVITY, can_fall);
        let (mut flight, mut lifting) = (Vec3::ZERO, false);
        if !self.hidden {
            flight = self.flight.begin_step(quantum as f32, on_ground);
            lifting = on_ground && self.flight.is_rising();
            let moved = wanted.origin + flight - root.origin;
            wanted.rotation = self.flight.rotation(moved).unwrap_or(wanted.rotation);
        }
        let (state, floor) = (self.flight.state, self.floor);
        let is_missile = state.contains(StateWord::MISSILE);
        let step_down = if is_missile { 0.0 } else { self.step_down * self.effects.scale().abs() };
        Step { root, wanted, quantum, on_ground, flight, lifting, step_down, state, floor }
    }

    /// Tells the host of a jump, and returns what the body is sticking to.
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

    /// Returns whether a correction or a stick has replaced the quantum's step.
    fn guide(&mut self, step: &mut Frame, quantum: f32, target: Option<Target>) -> bool {
        let (actor, at) = self.situate(target);
        actor.guide_step(step, quantum, &at)
    }

    /// Plays the sequence, and returns the root's scaled step in the body's own axes.
    #[inline]
    fn play(&mut self, quantum: f64, events: &mut impl BodySink) -> Frame {
        if self.hidden {
            return Frame::IDENTITY;
        }
        match self.actor.step(quantum, events) {
            Ok(step) => Frame::new(step.origin * self.effects.scale(), step.rotation),
            Err(error) => {
                events.refused(error.into());
                Frame::IDENTITY
            }
        }
    }

    #[inline]
    fn wanted_root(&self, step: &Frame, quantum: f32, events: &mut impl BodySink) -> Frame {
        let mut wanted = self.root;
        wanted.combine(step);
        if !self.hidden {
            wanted.rotate_in_world(self.effects.omega() * quantum);
        }
        if wanted.origin.is_finite() && step.rotation.is_finite() {
            return wanted;
        }
        events.refused(WorldError::InvalidRoot);
        self.root
    }

    /// Ends a quantum with where the move really ended: takes the pose, falls or lands, goes on with
    /// any errand, and completes the motions that take no time.
    ///
    /// A root that isn't finite is reported to `events`, and the body stays where it was.
    #[inline]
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
        if contact.on_ground != self.actor.is_on_ground()
            && let Some(velocity) = self.set_on_ground(contact.on_ground, events)
        {
            surroundings.launch(velocity);
        }
        if !self.hidden {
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

    #[inline]
    fn move_root(&mut self, root: Frame, events: &mut impl BodySink) {
        // Normalising a rotation again can change its last bit, and a still body must stay as it is.
        let is_unturned = root.origin.is_finite() && root.rotation == self.root.rotation;
        match if is_unturned { Some(root) } else { root.try_normalize() } {
            Some(root) => self.root = root,
            None => events.refused(WorldError::InvalidRoot),
        }
    }

    #[inline]
    fn note_travel(&mut self, step: &Step) {
        let travel = &mut self.travel;
        travel.last_move = self.root.origin - step.root.origin;
        travel.last_quantum = step.quantum as f32;
        if travel.played_squared > 0.0 {
            travel.allowed_squared = travel.last_move.length_squared() / travel.played_squared;
        }
    }

    /// Its last quantum's move over that quantum's length, in the world's axes.
    pub fn velocity(&self) -> Vec3 {
        let velocity = self.travel.last_move / self.travel.last_quantum;
        if velocity.is_finite() { velocity } else { Vec3::ZERO }
    }
}
