//! The interpreter's own steps, from which the public calls are made.

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::{ActiveMotion, EventSink, Request, RequestError};

use super::intent::{Level, adjust};
use super::{Actor, MotionError};
use crate::ObjectFlags;

/// A player can't press another action while this many wait. A server's actions have no limit.
const MAX_WAITING_ACTIONS: usize = 6;

type Outcome = Result<(), MotionError>;

/// An actor, with the sink for whatever its calls complete.
#[derive(Debug)]
pub(super) struct Driver<'a, E> {
    pub(super) actor: &'a mut Actor,
    pub(super) events: E,
}

impl<E: EventSink> Driver<'_, E> {
    pub(super) fn perform(&mut self, request: Request) -> Result<(), RequestError> {
        let Actor { sequencer, interpreter, .. } = &mut *self.actor;
        sequencer.perform(request, &mut interpreter.relay(&mut self.events))
    }

    /// Performs a request, and expects its completion.
    fn send(&mut self, request: Request, pending: M) -> Outcome {
        self.perform(request)?;
        self.actor.interpreter.pending.push(pending);
        self.correct_physics();
        Ok(())
    }

    /// Sets the physics to the cycle's plus each modifier's once. The table's replay applies one of
    /// two modifiers twice, which would leave a runner sliding after the keys are released.
    fn correct_physics(&mut self) {
        let sequencer = &mut self.actor.sequencer;
        let (Some(table), state) = (sequencer.table(), sequencer.state()) else { return };
        let cycle =
            (table.cycle_or_fallback(state.stance(), state.cycle().motion), state.cycle().speed);
        let modifiers = state
            .modifiers()
            .map(|it| (table.modifier_or_fallback(state.stance(), it.motion), it.speed));
        let (mut velocity, mut omega) = Default::default();
        for (motion, speed) in
            modifiers.chain([cycle]).filter_map(|(motion, speed)| Some((motion?, speed)))
        {
            velocity += motion.velocity() * speed;
            omega += motion.omega() * speed;
        }
        if let Err(error) = sequencer.sequence_mut().set_physics(velocity, omega) {
            tracing::warn!(%error, "the table's own velocity and omega are kept");
        }
    }

    /// Whether `motion` is only noted for later, and not played now.
    fn must_wait(&self, motion: M) -> bool {
        let is_step = matches!(motion, M::WALK_FORWARD | M::RUN_FORWARD | M::SIDE_STEP_RIGHT);
        !self.actor.contact_allows_move(motion) || (self.actor.interpreter.long_jump && is_step)
    }

    fn play(&mut self, wanted: ActiveMotion) -> Outcome {
        if self.must_wait(wanted.motion) {
            return if wanted.motion.is_action() { Err(MotionError::ActionInAir) } else { Ok(()) };
        }
        if wanted.motion == M::DEAD {
            self.actor.remove_links(&mut self.events);
        }
        self.send(Request::Do(wanted.motion, wanted.speed), wanted.motion)
    }

    fn halt(&mut self, motion: M) -> Outcome {
        if self.must_wait(motion) { Ok(()) } else { self.send(Request::Stop(motion), M::READY) }
    }

    /// Out of the world nothing is stepped, so nothing may be left pending.
    fn finish(&mut self, outcome: Outcome) -> Outcome {
        if !self.actor.in_world {
            self.actor.remove_links(&mut self.events);
        }
        outcome
    }

    /// Plays and records `wanted`, and also the `key` that it was adjusted from, if any.
    pub(super) fn start(&mut self, wanted: ActiveMotion, key: Option<ActiveMotion>) -> Outcome {
        let outcome = self.play(wanted).map(|()| {
            let interpreter = &mut self.actor.interpreter;
            interpreter.interpreted.record(wanted, Level::Interpreted);
            key.into_iter().for_each(|key| interpreter.raw.record(key, Level::Raw));
        });
        self.finish(outcome)
    }

    pub(super) fn stop(&mut self, motion: M) -> Outcome {
        let outcome = self
            .halt(motion)
            .map(|()| self.actor.interpreter.interpreted.erase(motion, Level::Interpreted));
        self.finish(outcome)
    }

    pub(super) fn stop_all(&mut self) -> Outcome {
        self.actor.interpreter.raw.clear_axes();
        self.actor.interpreter.interpreted.clear_axes();
        let outcome = self.send(Request::StopAll, M::READY);
        self.finish(outcome)
    }

    fn adjusted(&self, key: ActiveMotion) -> ActiveMotion {
        let run_rate = self.actor.interpreter.hold_run.then(|| self.actor.run_rate());
        if self.actor.is_creature() { adjust(key, run_rate) } else { key }
    }

    pub(super) fn press(&mut self, key: ActiveMotion) -> Outcome {
        let (wanted, state) = (self.adjusted(key), &self.actor.interpreter.interpreted);
        let in_combat = state.stance != M::NON_COMBAT;
        match key.motion {
            M::CROUCH if in_combat => Err(MotionError::CrouchInCombat),
            M::SITTING if in_combat => Err(MotionError::SitInCombat),
            M::SLEEPING if in_combat => Err(MotionError::SleepInCombat),
            motion if motion.is_emote() && in_combat => Err(MotionError::EmoteInCombat),
            motion if motion.is_action() && state.actions.len() >= MAX_WAITING_ACTIONS => {
                Err(MotionError::TooManyActions)
            }
            _ => self.start(wanted, Some(key)),
        }
    }

    pub(super) fn release(&mut self, key: M) -> Outcome {
        self.stop(self.adjusted(key.into()).motion)
            .map(|()| self.actor.interpreter.raw.erase(key, Level::Raw))
    }

    /// Leaves the ground or lands, whichever the ground flag now says.
    pub(super) fn change_ground(&mut self) {
        self.actor.remove_links(&mut self.events);
        self.apply();
    }

    /// Plays the state again, taking it from the keys if they are in charge.
    #[doc(alias = "apply_current_movement")]
    pub(super) fn apply(&mut self) {
        if self.actor.flags.contains(ObjectFlags::LOCAL_PLAYER) && self.actor.interpreter.autonomous
        {
            let raw = &self.actor.interpreter.raw;
            let adjusted = |key| self.adjusted(key);
            let keys = (
                raw.stance,
                adjusted(raw.forward),
                raw.sidestep.map(adjusted),
                raw.turn.map(adjusted),
            );
            let state = &mut self.actor.interpreter.interpreted;
            (state.stance, state.forward, state.sidestep, state.turn) = keys;
        }
        let interpreter = &mut self.actor.interpreter;
        let super::Intent { stance, forward, sidestep, turn, .. } = interpreter.interpreted;
        if forward.motion == M::RUN_FORWARD {
            interpreter.remembered_run_rate = forward.speed;
        }
        self.replay(Some(stance.into()), stance);
        if !self.actor.contact_allows_move(forward.motion) {
            self.replay(Some(M::FALLING.into()), M::FALLING);
        } else {
            let walks = !self.actor.interpreter.long_jump;
            self.replay(Some(if walks { forward } else { M::READY.into() }), M::READY);
            self.replay(sidestep.filter(|_| walks), M::SIDE_STEP_RIGHT);
        }
        self.replay(turn, M::TURN_RIGHT);
    }

    /// Plays what an axis holds, or else stops its `motion`. Refusals are routine here: most axes
    /// are idle already, and many tables lack Falling. Each is still traced.
    fn replay(&mut self, held: Option<ActiveMotion>, motion: M) {
        let outcome = match held {
            Some(held) => self.play(held),
            None => self.halt(motion),
        };
        _ = self.finish(outcome);
    }
}
