//! The calls that guide an actor through one step, in their order. They have nothing to do unless
//! [`Actor::is_guided`].

use acanim_dat_schema::prefetch::prefetch_value;
use acanim_dat_schema::{Frame, MotionCommand};
use glam::Vec3;

use super::{Actor, Journey, Situation};
use crate::ActorSink;

impl Actor {
    /// Whether an errand, a stick, a correction or a jump needs the calls below in the next step.
    #[inline]
    pub fn is_guided(&self) -> bool {
        self.is_guided
    }

    /// Starts loading what those calls read.
    #[doc(hidden)]
    #[inline(always)]
    pub fn prefetch_guidance(&self) {
        if self.is_guided {
            prefetch_value(&self.interpreter);
            prefetch_value(&self.mover);
        }
    }

    /// Call this before [`Self::step`]. It returns the velocity of a jump since the last step.
    pub fn prepare_step(&mut self, events: &mut impl ActorSink) -> Option<Vec3> {
        self.mover.unreported.drain(..).for_each(|end| events.errand_ended(end));
        if self.stuck_to().is_none() {
            self.mover.stick = None;
        }
        self.mover.launch.take()
    }

    /// Lets the correction, and then the stick, replace the root's step. Returns whether one did.
    #[inline]
    pub fn guide_step(&mut self, step: &mut Frame, quantum: f32, at: &Situation<'_>) -> bool {
        if self.mover.stick.is_none() && self.mover.correction.queue.is_empty() {
            return false;
        }
        let (run_rate, forward) = (self.run_rate(), self.interpreter.interpreted.forward);
        let pace =
            if forward.motion == MotionCommand::RUN_FORWARD { forward.speed } else { run_rate };
        let (is_stuck, mover) = (self.mover.stick.is_some(), &mut self.mover);
        let slide =
            self.on_ground.then(|| mover.correction.step(*at.root, pace, quantum, is_stuck));
        *step = slide.flatten().unwrap_or(*step);
        match mover.stick.zip(at.target).filter(|(stick, it)| stick.visit == it.visit()) {
            Some((stick, it)) => {
                stick.pull(it.origin, (*at.root, at.size), run_rate, quantum, step);
            }
            None => mover.stick = None,
        }
        slide.flatten().is_some() || mover.stick.is_some()
    }

    /// Call this once the root has moved. It goes on with the errand, and completes the motions that
    /// take no time. If sliding to a server's position has failed, it returns that position.
    pub fn finish_step(
        &mut self,
        at: &mut Situation<'_>,
        events: &mut impl ActorSink,
    ) -> Option<Frame> {
        self.advance_errand(at, events, Journey::step);
        self.complete_instant(events);
        let snap = self.mover.correction.take_snap();
        self.mover.stick.take_if(|stick| at.now > stick.deadline);
        self.is_guided = !self.mover.is_idle();
        snap
    }
}
