//! The motion calls, which are the same for a lone actor and for an object in a world.

use acanim_dat_schema::MotionCommand;
use acanim_motiontable::{ActiveMotion, EventSink, Request, RequestError};

use super::{Actor, Driver, MotionError};
use crate::ObjectFlags;
use crate::wire::{Movement, MovementKind, WireAction, WireState};

/// Drives one actor. It comes from [`Actor::controls`] or
/// [`World::controls`](crate::World::controls).
///
/// Without a motion table every call fails with code 7. A speed that isn't finite changes nothing.
pub struct Controls<'a, E = &'a mut dyn EventSink> {
    driver: Driver<'a, E>,
}

impl<'a, E: EventSink> Controls<'a, E> {
    #[inline]
    pub(super) fn new(driver: Driver<'a, E>) -> Self {
        Self { driver }
    }

    /// The actor, to read.
    pub fn actor(&self) -> &Actor {
        self.driver.actor
    }

    /// A player's key goes down. For a creature, left and backward motions become right and forward
    /// ones at a negative speed, and the run key turns a walk into a run.
    ///
    /// Off the ground, a key that can't be played is remembered for the landing.
    #[doc(alias = "DoMotion")]
    pub fn press(&mut self, motion: MotionCommand, speed: f32) -> Result<(), MotionError> {
        self.call(speed, |driver| {
            driver.actor.interpreter.autonomous = true;
            driver.press(ActiveMotion::new(motion, speed))
        })
    }

    /// A player's key comes up.
    #[doc(alias = "StopMotion")]
    pub fn release(&mut self, motion: MotionCommand) -> Result<(), MotionError> {
        self.call(1.0, |driver| {
            driver.actor.interpreter.autonomous = true;
            driver.release(motion)
        })
    }

    /// The run key goes down or comes up, which changes the gait of whatever the local player
    /// holds.
    pub fn hold_run(&mut self, held: bool) -> Result<(), MotionError> {
        self.check(true)?;
        if std::mem::replace(&mut self.driver.actor.interpreter.hold_run, held) != held {
            self.driver.apply();
        }
        Ok(())
    }

    /// Starts a motion as it is, without the adjustments and limits of [`Self::press`].
    #[doc(alias = "DoInterpretedMotion")]
    pub fn start(&mut self, motion: MotionCommand, speed: f32) -> Result<(), MotionError> {
        self.call(speed, |driver| driver.start(ActiveMotion::new(motion, speed), None))
    }

    /// Stops a motion as it is.
    #[doc(alias = "StopInterpretedMotion")]
    pub fn stop(&mut self, motion: MotionCommand) -> Result<(), MotionError> {
        self.call(1.0, |driver| driver.stop(motion))
    }

    /// Lets go of every axis. The stance and the actions stay.
    #[doc(alias = "StopCompletely")]
    pub fn stop_all(&mut self) -> Result<(), MotionError> {
        self.call(1.0, Driver::stop_all)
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
        Ok(self.driver.perform(request)?)
    }

    /// Begins or ends charging a standing long jump, during which steps are only remembered.
    pub fn set_long_jump(&mut self, long_jump: bool) -> Result<(), MotionError> {
        self.check(true).map(|()| self.driver.actor.interpreter.long_jump = long_jump)
    }

    /// Follows a server's message, given with the message's own autonomous flag.
    ///
    /// The local player's echoes, and actions whose stamps aren't new, play nothing. A motion that
    /// the table refuses is skipped and traced, as the server isn't waiting for an answer.
    #[doc(alias = "unpack_movement")]
    pub fn apply_movement(
        &mut self,
        movement: &Movement,
        autonomous: bool,
    ) -> Result<(), MotionError> {
        let state =
            if let MovementKind::State(state) = &movement.kind { Some(state) } else { None };
        self.check(state.is_none_or(WireState::is_finite))?;
        if autonomous && self.is_local_player() {
            return Ok(());
        }
        self.driver.actor.interpreter.autonomous = autonomous;
        if movement.stance != self.driver.actor.interpreter.interpreted.stance {
            _ = self.driver.press(movement.stance.into());
        }
        if let Some(state) = state {
            self.take_state(state);
            state.actions.iter().for_each(|action| self.take_action(action));
            self.driver.actor.interpreter.long_jump = movement.long_jump;
        }
        Ok(())
    }

    fn take_state(&mut self, wire: &WireState) {
        let at = |speed: Option<f32>| move |motion| ActiveMotion::new(motion, speed.unwrap_or(1.0));
        let interpreter = &mut self.driver.actor.interpreter;
        let state = &mut interpreter.interpreted;
        state.stance = wire.stance.unwrap_or(MotionCommand::NON_COMBAT);
        state.forward = at(wire.forward_speed)(wire.forward.unwrap_or(MotionCommand::READY));
        state.sidestep = wire.sidestep.map(at(wire.sidestep_speed));
        state.turn = wire.turn.map(at(wire.turn_speed));
        interpreter.raw.stance = state.stance;
        self.driver.apply();
    }

    fn take_action(&mut self, action: &WireAction) {
        let is_echo = action.autonomous && self.is_local_player();
        if !is_echo && self.driver.actor.interpreter.is_new_stamp(action.stamp) {
            self.driver.actor.interpreter.last_stamp = action.stamp;
            _ = self.driver.start(ActiveMotion::new(action.motion, action.speed), None);
        }
    }

    fn is_local_player(&self) -> bool {
        self.driver.actor.flags.contains(ObjectFlags::LOCAL_PLAYER)
    }

    fn check(&self, is_finite: bool) -> Result<(), MotionError> {
        self.driver.actor.sequencer.table().ok_or(RequestError::NoTable)?;
        if is_finite { Ok(()) } else { Err(MotionError::NOT_FINITE) }
    }

    /// Makes one of the host's own calls, after which whatever takes no time completes at once.
    fn call(
        &mut self,
        speed: f32,
        call: impl FnOnce(&mut Driver<'a, E>) -> Result<(), MotionError>,
    ) -> Result<(), MotionError> {
        self.check(speed.is_finite())?;
        let outcome = call(&mut self.driver);
        if let Some(error) = outcome.err().filter(|error| !matches!(error, MotionError::Request(_)))
        {
            tracing::debug!(%error, code = error.code(), "motion refused");
        }
        self.driver.actor.complete_instant(&mut self.driver.events);
        outcome
    }
}

impl<E> std::fmt::Debug for Controls<'_, E> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Controls").field(&self.driver.actor).finish()
    }
}
