//! Where a body meets its mover, between frames and within a quantum.

use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::rotate;
use acanim_hooks::ErrandEnd;
use glam::Vec3;

use super::{Body, BodySink, Surroundings};
use crate::movement::{Mover, Target, Walker};

impl Body {
    /// Lets the mover act on the body, and reports any errand that this ends.
    pub(super) fn with_mover<T>(
        &mut self,
        target: Option<Target>,
        events: &mut impl BodySink,
        act: impl FnOnce(&mut Mover, &mut Walker<'_>) -> T,
    ) -> T {
        let mut walker = Walker {
            id: self.id,
            size: self.size(),
            velocity: self.velocity(),
            now: self.now,
            target: target.filter(Target::is_finite),
            actor: &mut self.actor,
            root: &mut self.root,
            events,
        };
        let result = act(&mut self.mover, &mut walker);
        self.is_guided = true;
        self.report_errands(events);
        result
    }

    #[inline]
    pub(crate) fn report_errands(&mut self, events: &mut impl BodySink) {
        if !self.is_guided {
            return;
        }
        for end in self.mover.ended.drain(..) {
            tracing::debug!(%end, code = end.code(), "errand ended");
            events.errand_ended(end);
        }
        self.is_guided = !self.mover.is_idle();
    }

    /// Ends its errand, stick and correction.
    pub(super) fn abandon_movement(&mut self, end: ErrandEnd, events: &mut impl BodySink) {
        self.mover.launch = None;
        self.with_mover(None, events, |mover, walker| {
            mover.abandon(end, walker.actor, walker.events);
        });
    }

    /// It has appeared somewhere, at rest. Whatever was following it has lost it.
    pub(super) fn note_arrival(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
        self.travel = Default::default();
        self.cut();
    }

    /// Leaves the ground or lands, and returns any launch velocity.
    pub(super) fn change_ground(
        &mut self,
        on_ground: bool,
        target: Option<Target>,
        events: &mut impl BodySink,
    ) -> Option<Vec3> {
        let launch = self.actor.set_on_ground(on_ground, events);
        self.launch(launch.unwrap_or_default());
        self.mover.launch = None;
        if on_ground {
            self.resume_errand(target, events);
        }
        launch
    }

    /// Starts its flight, at a velocity in its own axes.
    pub(super) fn launch(&mut self, velocity: Vec3) {
        let turned = rotate(self.root.rotation, velocity);
        self.travel.air_velocity = if turned.is_finite() { turned } else { Vec3::ZERO };
    }

    pub(super) fn resume_errand(&mut self, target: Option<Target>, events: &mut impl BodySink) {
        self.with_mover(target, events, Mover::resume);
    }

    /// The start of a quantum: tells the host of a jump, and returns the target.
    pub(super) fn prepare_guidance(
        &mut self,
        surroundings: &mut impl Surroundings,
    ) -> Option<Target> {
        if let Some(velocity) = self.mover.launch.take() {
            surroundings.launch(velocity);
        }
        self.mover.drop_finished_stick(&self.actor);
        surroundings.target(self.stuck_to()?)
    }

    /// Returns whether a correction or a stick has replaced the quantum's step.
    pub(super) fn guide(
        &mut self,
        step: &mut Frame,
        quantum: f32,
        target: Option<Target>,
        events: &mut impl BodySink,
    ) -> bool {
        self.with_mover(target, events, |mover, walker| mover.guide(step, quantum, walker))
    }

    pub(super) fn step_errand(&mut self, target: Option<Target>, events: &mut impl BodySink) {
        self.with_mover(target, events, Mover::step_errand);
    }

    /// The end of a quantum: gives up a correction that has failed, and a stick whose time is up.
    pub(super) fn finish_guidance(
        &mut self,
        surroundings: &mut impl Surroundings,
        events: &mut impl BodySink,
    ) {
        if let Some(root) = self.mover.take_snap().filter(|root| surroundings.accepts_snap(root))
            && let Err(error) = self.set_root(root)
        {
            events.refused(error);
        }
        self.mover.drop_expired_stick(self.now);
        self.report_errands(events);
    }
}
