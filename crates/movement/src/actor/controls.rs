//! The motion calls, which are the same for an actor, a lone body and an object in a world.

use acanim_dat_schema::MotionCommand;
use acanim_motiontable::{ActiveMotion, Request};
use acanim_wire::{Order, ServerMovement};
use educe::Educe;

use super::Actor;
use crate::{ActorSink, Jump, MotionError, ObjectFlags};

/// The motion calls on one actor. It comes from [`Actor::controls`], or from the same call on the
/// runtime's `Body` or `World`.
///
/// # Errors
/// A call that can fail does so with code 7 without a motion table, and with `0x43` if its speed isn't
/// finite. Neither changes anything. Nor does any other refusal, with the client's own exceptions:
///
/// - A press or a release still cancels an errand, and makes the actor autonomous.
/// - A release still forgets its key.
/// - Dead still skips the links that were playing.
/// - Earlier motions that take no time still complete.
#[derive(Educe)]
#[educe(Debug(named_field = false))]
pub struct Controls<'a, E> {
    pub(super) actor: &'a mut Actor,
    #[educe(Debug(ignore))]
    pub(super) events: E,
}

impl<E: ActorSink> Controls<'_, E> {
    /// The actor, to read.
    pub fn actor(&self) -> &Actor {
        self.actor
    }

    /// A player's key goes down. For a creature, left and backward motions become right and forward
    /// ones at a negative speed, and the run key turns a walk into a run.
    ///
    /// Off the ground, a key that can't be played is remembered for the landing. To handle opposite
    /// keys, auto-run and a server that takes over, use the runtime's `Keys`.
    #[doc(alias = "DoMotion")]
    pub fn press(&mut self, motion: MotionCommand, speed: f32) -> Result<(), MotionError> {
        self.actor.check_call(speed.is_finite(), "speed")?;
        self.take_over();
        let outcome = self.actor.press(ActiveMotion::new(motion, speed), &mut self.events);
        self.finish(outcome)
    }

    /// A player's key comes up.
    #[doc(alias = "StopMotion")]
    pub fn release(&mut self, motion: MotionCommand) -> Result<(), MotionError> {
        self.actor.check_table()?;
        self.take_over();
        let outcome = self.actor.release(motion, &mut self.events);
        self.finish(outcome)
    }

    /// The run key goes down or comes up, which changes the gait of whatever the local player
    /// holds.
    pub fn hold_run(&mut self, held: bool) -> Result<(), MotionError> {
        self.actor.check_table()?;
        if std::mem::replace(&mut self.actor.interpreter.hold_run, held) != held {
            self.actor.apply(&mut self.events);
        }
        Ok(())
    }

    /// Takes the local player's run rate from a server, which counts unless the host has set one.
    /// A run that is under way changes its speed at once.
    pub fn learn_run_rate(&mut self, rate: f32) -> Result<(), MotionError> {
        self.change_run_rate(rate, |actor| actor.interpreter.remember_run_rate(rate))
    }

    /// Like [`Actor::set_run_rate`], but a run that is under way changes its speed at once.
    pub fn set_run_rate(&mut self, rate: f32) -> Result<(), MotionError> {
        self.change_run_rate(rate, |actor| actor.run_rate = Some(rate))
    }

    fn change_run_rate(
        &mut self,
        rate: f32,
        change: impl FnOnce(&mut Actor),
    ) -> Result<(), MotionError> {
        self.actor.check_call(rate.is_finite(), "run rate")?;
        let before = self.actor.run_rate();
        change(self.actor);
        let interpreter = &self.actor.interpreter;
        if self.actor.run_rate() != before && interpreter.hold_run && interpreter.autonomous {
            self.actor.apply(&mut self.events);
        }
        Ok(())
    }

    /// Starts a motion as it is, without the adjustments and limits of [`Self::press`].
    #[doc(alias = "DoInterpretedMotion")]
    pub fn start(&mut self, motion: MotionCommand, speed: f32) -> Result<(), MotionError> {
        self.actor.check_call(speed.is_finite(), "speed")?;
        let outcome = self.actor.start(ActiveMotion::new(motion, speed), &mut self.events);
        self.finish(outcome)
    }

    /// Stops a motion as it is.
    #[doc(alias = "StopInterpretedMotion")]
    pub fn stop(&mut self, motion: MotionCommand) -> Result<(), MotionError> {
        self.actor.check_table()?;
        let outcome = self.actor.stop(motion, &mut self.events);
        self.finish(outcome)
    }

    /// Cancels any errand, and lets go of every axis. The stance and the actions stay.
    #[doc(alias = "StopCompletely")]
    pub fn stop_all(&mut self) -> Result<(), MotionError> {
        self.actor.check_table()?;
        self.actor.cancel_errand(&mut self.events);
        let outcome = self.actor.stop_all(&mut self.events);
        self.finish(outcome)
    }

    /// Sends a request straight to the table, as a viewer would. The interpreter doesn't learn of
    /// it, so don't mix this with the other calls on one actor.
    pub fn perform(&mut self, request: Request) -> Result<(), MotionError> {
        Ok(self.actor.perform(request, &mut self.events)?)
    }

    /// Ends its errand, if it has one.
    pub fn cancel_errand(&mut self) {
        self.actor.cancel_errand(&mut self.events);
    }

    /// Stops sticking.
    pub fn unstick(&mut self) {
        self.actor.mover.stick = None;
    }

    /// Forgets the positions that it was sliding to.
    pub fn clear_corrections(&mut self) {
        self.actor.mover.correction.clear();
    }

    /// Turns gravity on or off, as a server's state does. A creature in the air starts or stops
    /// falling at once.
    pub fn set_gravity(&mut self, has_gravity: bool) {
        let actor = &mut *self.actor;
        let changes = actor.flags.contains(ObjectFlags::GRAVITY) != has_gravity;
        actor.flags.set(ObjectFlags::GRAVITY, has_gravity);
        if changes && actor.is_creature() && actor.has_table() && !actor.on_ground {
            actor.restart(&mut self.events);
        }
    }

    /// Begins to charge a jump, at a `load` of burden over capacity. If it stands still, its keys
    /// then aim without walking. [`Self::set_long_jump`] abandons that.
    ///
    /// # Errors
    /// It has no table, is lying or sitting, or its load is 2 or more or isn't finite.
    pub fn charge_jump(&mut self, load: f32) -> Result<(), MotionError> {
        let actor = &mut *self.actor;
        actor.check_call(load.is_finite(), "load")?;
        let state = actor.interpreter.interpreted();
        Jump::check_charge(load, state.forward.motion)?;
        let is_still =
            state.forward.motion == MotionCommand::READY && state.sidestep.or(state.turn).is_none();
        // Pressing the present stance makes the state Ready while the table walks on. A long jump
        // would then swallow the key's release, and it would walk for good.
        let walks = matches!(
            actor.sequencer.state().cycle().motion,
            MotionCommand::WALK_FORWARD | MotionCommand::RUN_FORWARD
        );
        // A long jump would also swallow the next step of an errand, which would then never arrive.
        let is_free = actor.mover.journey.is_none();
        actor.interpreter.long_jump |= is_still && is_free && actor.on_ground && !walks;
        Ok(())
    }

    /// Begins or ends charging a standing long jump, during which steps are only remembered.
    pub fn set_long_jump(&mut self, long_jump: bool) -> Result<(), MotionError> {
        self.actor.check_table().map(|()| self.actor.interpreter.long_jump = long_jump)
    }

    /// Only the interpreter's share of a server's movement, which has a corpus of its own.
    #[doc(hidden)]
    pub fn interpret(&mut self, movement: &ServerMovement, autonomous: bool) {
        if self.actor.is_echo(autonomous) {
            return;
        }
        self.actor.take_stance(movement.stance, autonomous, &mut self.events);
        if let Order::State(state) = &movement.order {
            self.actor.take_state(state, movement.long_jump, &mut self.events);
        }
    }

    /// A key puts the player in charge.
    fn take_over(&mut self) {
        self.actor.cancel_errand(&mut self.events);
        self.actor.interpreter.autonomous = true;
    }

    /// After one of the host's own calls, whatever takes no time completes at once.
    fn finish(&mut self, outcome: Result<(), MotionError>) -> Result<(), MotionError> {
        // The sequencer has traced the table's own refusals.
        if let Some(error) = outcome.err().filter(|error| !matches!(error, MotionError::Request(_)))
        {
            tracing::debug!(%error, code = error.code(), "motion refused");
        }
        self.actor.complete_instant(&mut self.events);
        outcome
    }
}
