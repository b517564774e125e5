//! The motion calls, which are the same for an actor, a lone body and an object in a world.

use std::panic::RefUnwindSafe;

use acanim_dat_schema::MotionCommand;
use acanim_motiontable::{ActiveMotion, EventSink, Request};

use super::{Actor, MotionError};
use crate::wire::{Movement, WireState};

/// Whatever steers an actor by itself, and has to give way to a key or a message.
pub(crate) trait Pilot: Send + Sync + RefUnwindSafe {
    /// Ends its errand, if it has one.
    fn cancel(&mut self, actor: &mut Actor, events: &mut dyn EventSink);

    /// Stops sticking to a target.
    fn unstick(&mut self);
}

/// Drives one actor. It comes from [`World::controls`](crate::World::controls),
/// [`Body::controls`](crate::Body::controls) or [`Actor::controls`].
///
/// ```
/// # use acanim_runtime::dat_schema::{Frame, MotionCommand, sample};
/// # use acanim_runtime::{ObjectSpec, World, WorldOptions};
/// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
/// let door = world.create(ObjectSpec::new(sample::DOOR))?;
/// let mut controls = world.controls(door)?;
/// controls.start(MotionCommand::ON, 1.0)?;
/// assert_eq!(controls.start(MotionCommand::WAVE, 1.0).unwrap_err().code(), 0x43);
/// world.enter_world(door, Frame::IDENTITY, true)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Without a motion table every call fails with code 7, and with a speed that isn't finite with
/// `0x43`. Neither changes anything. Nor does any other refusal, with the client's own exceptions:
///
/// - A press or a release still cancels an errand, and makes the actor autonomous.
/// - A release still forgets its key.
/// - Dead still skips the links that were playing.
/// - Earlier motions that take no time still complete.
pub struct Controls<'a, E = &'a mut dyn EventSink> {
    actor: &'a mut Actor,
    pilot: Option<&'a mut dyn Pilot>,
    events: E,
}

impl<'a, E: EventSink> Controls<'a, E> {
    #[inline]
    pub(crate) fn new(actor: &'a mut Actor, pilot: Option<&'a mut dyn Pilot>, events: E) -> Self {
        Self { actor, pilot, events }
    }

    /// The actor, to read.
    pub fn actor(&self) -> &Actor {
        self.actor
    }

    /// A player's key goes down. For a creature, left and backward motions become right and forward
    /// ones at a negative speed, and the run key turns a walk into a run.
    ///
    /// Off the ground, a key that can't be played is remembered for the landing. To handle opposite
    /// keys, auto-run and a server that takes over, use [`Keys`](crate::Keys).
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
        self.cancel_errand();
        let outcome = self.actor.stop_all(&mut self.events);
        self.finish(outcome)
    }

    /// Makes a call by the client's number for it: 1 press, 2 start, 3 release, 4 stop, 5 stop all.
    #[doc(alias = "PerformMovement")]
    pub fn perform_numbered(
        &mut self,
        number: u32,
        motion: MotionCommand,
        speed: f32,
    ) -> Result<(), MotionError> {
        match number {
            1 => self.press(motion, speed),
            2 => self.start(motion, speed),
            3 => self.release(motion),
            4 => self.stop(motion),
            5 => self.stop_all(),
            _ => Err(MotionError::UnknownRequest(number)),
        }
    }

    /// Sends a request straight to the table, as a viewer would. The interpreter doesn't learn of
    /// it, so don't mix this with the other calls on one actor.
    pub fn perform(&mut self, request: Request) -> Result<(), MotionError> {
        Ok(self.actor.perform(request, &mut self.events)?)
    }

    /// Begins or ends charging a standing long jump, during which steps are only remembered.
    pub fn set_long_jump(&mut self, long_jump: bool) -> Result<(), MotionError> {
        self.actor.check_table().map(|()| self.actor.interpreter.long_jump = long_jump)
    }

    /// Follows a server's message, for a host that does its own MoveTo and sticking: of any type but
    /// 0, only the stance is taken. [`World::apply_movement`](crate::World::apply_movement) follows
    /// every type.
    ///
    /// `autonomous` is the message's own flag. The local player's echoes, and actions whose stamps
    /// aren't new, play nothing. A motion that the table refuses is skipped and traced.
    #[doc(alias = "unpack_movement")]
    pub fn apply_movement(
        &mut self,
        movement: &Movement,
        autonomous: bool,
    ) -> Result<(), MotionError> {
        self.actor.check_call(movement.state().is_none_or(WireState::is_finite), "speed")?;
        if self.actor.is_echo(autonomous) {
            return Ok(());
        }
        self.cancel_errand();
        if let Some(pilot) = &mut self.pilot {
            pilot.unstick();
        }
        self.actor.take_stance(movement.stance, autonomous, &mut self.events);
        if let Some(state) = movement.state() {
            self.actor.take_state(state, movement.long_jump, &mut self.events);
        }
        Ok(())
    }

    /// A key puts the player in charge.
    fn take_over(&mut self) {
        self.cancel_errand();
        self.actor.interpreter.autonomous = true;
    }

    fn cancel_errand(&mut self) {
        if let Some(pilot) = &mut self.pilot {
            pilot.cancel(self.actor, &mut self.events);
        }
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

impl<E> std::fmt::Debug for Controls<'_, E> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Controls").field(&self.actor).finish()
    }
}
