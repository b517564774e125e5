//! Playing a whole state: after a server's message, a change of the run key, a fall or a landing.

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::{ActiveMotion, EventSink, RequestError};
use acanim_wire::WireState;
use smallvec::SmallVec;

use super::Actor;
use crate::{ActorSink, Intent, MotionError, ObjectFlags, Refusal};

type Refusals = SmallVec<[Refusal; 2]>;

impl Actor {
    /// Plays the state again. An action that a server gave as the forward motion isn't repeated.
    #[doc(alias = "apply_current_movement")]
    pub(super) fn apply(&mut self, events: &mut impl EventSink) {
        let forward = self.refresh_state();
        self.play_state(if forward.motion.is_action() { M::READY.into() } else { forward }, events);
    }

    /// Skips whatever is playing, and plays the state as the ground now allows.
    pub(crate) fn restart(&mut self, events: &mut impl EventSink) {
        self.remove_links(events);
        self.apply(events);
    }

    /// Brings the interpreted state and the run rate up to date, and returns the forward motion.
    fn refresh_state(&mut self) -> ActiveMotion {
        let follows_keys = self.is_local_player() && self.interpreter.autonomous;
        if follows_keys {
            self.adjust_raw_state();
        }
        let forward = self.interpreter.interpreted.forward;
        // A speed that came from the keys was multiplied by the run rate, and would compound it.
        if forward.motion == M::RUN_FORWARD && !follows_keys {
            self.interpreter.remember_run_rate(forward.speed);
        }
        forward
    }

    fn adjust_raw_state(&mut self) {
        let Intent { stance, forward, sidestep, turn, .. } = self.interpreter.raw;
        let adjusted = |key| self.adjusted(key, self.interpreter.hold_run);
        let axes = (adjusted(forward), sidestep.map(adjusted), turn.map(adjusted));
        let state = &mut self.interpreter.interpreted;
        state.stance = stance;
        (state.forward, state.sidestep, state.turn) = axes;
    }

    /// Plays the interpreted state, and returns the motions of it that the table refused.
    fn play_state(&mut self, forward: ActiveMotion, events: &mut impl EventSink) -> Refusals {
        let Intent { stance, sidestep, turn, .. } = self.interpreter.interpreted;
        let mut refusals = Refusals::from_iter(self.replay(stance.into(), events));
        if !self.contact_allows_move(forward.motion) {
            // Many tables lack Falling, so that refusal is routine.
            self.replay(M::FALLING.into(), events);
            refusals.extend(self.refusal_on_landing(forward.motion));
        } else if self.interpreter.long_jump {
            self.replay(M::READY.into(), events);
            self.replay_axis(None, M::SIDE_STEP_RIGHT, events);
        } else {
            refusals.extend(self.replay(forward, events));
            refusals.extend(self.replay_axis(sidestep, M::SIDE_STEP_RIGHT, events));
        }
        refusals.extend(self.replay_axis(turn, M::TURN_RIGHT, events));
        refusals
    }

    /// The refusal that a forward motion which was sent in the air is going to meet.
    fn refusal_on_landing(&self, motion: M) -> Option<Refusal> {
        let error = match motion.is_action() {
            true => MotionError::ActionInAir,
            false if self.has_cycle(self.interpreter.interpreted.stance, motion) => return None,
            false => RequestError::Refused.into(),
        };
        Some(Refusal { motion, error })
    }

    fn replay(&mut self, wanted: ActiveMotion, events: &mut impl EventSink) -> Option<Refusal> {
        let outcome = self.play(wanted, events);
        self.finish_call(events);
        outcome.err().map(|error| Refusal { motion: wanted.motion, error })
    }

    /// Plays what an axis holds, or else stops it, which is refused if it is idle already.
    fn replay_axis(
        &mut self,
        held: Option<ActiveMotion>,
        axis: M,
        events: &mut impl EventSink,
    ) -> Option<Refusal> {
        if let Some(held) = held {
            return self.replay(held, events);
        }
        _ = self.stop_playing(axis, events);
        self.finish_call(events);
        None
    }

    /// Whether a server's message with this flag only repeats what this client told it.
    pub fn is_echo(&self, autonomous: bool) -> bool {
        autonomous && self.is_local_player()
    }

    /// The start of every server's movement, whatever its type.
    pub(super) fn take_stance(&mut self, stance: M, autonomous: bool, events: &mut impl EventSink) {
        // A frozen creature plays nothing, and would save up every action for when it thaws.
        if self.flags.contains(ObjectFlags::CREATURE | ObjectFlags::FROZEN) {
            self.remove_links(events);
        }
        self.interpreter.autonomous = autonomous;
        if stance != self.interpreter.interpreted.stance {
            _ = self.press(stance.into(), events);
        }
    }

    /// The rest of a server's movement of type 0. Returns whether its forward motion was refused.
    pub(crate) fn take_state(
        &mut self,
        state: &WireState,
        long_jump: bool,
        events: &mut impl ActorSink,
    ) -> bool {
        let was_barred = self.interpreter.forward_bars_jump();
        self.interpreter.copy_state(state);
        let forward = self.refresh_state();
        // Whatever gets a sitting object up again bars a jump until it is done.
        self.interpreter.bars_every_motion = was_barred;
        let refusals = self.play_state(forward, events);
        let is_refused = refusals.iter().any(|it| Some(it.motion) == state.forward);
        // A message that leaves out the stance or the forward motion hasn't asked for the default.
        let named = [state.stance, state.forward, state.sidestep, state.turn];
        let is_named = |refusal: &Refusal| named.contains(&Some(refusal.motion));
        refusals.into_iter().filter(is_named).for_each(|refusal| self.report(refusal, events));
        self.interpreter.bars_every_motion = false;
        for action in &state.actions {
            if !self.is_echo(action.autonomous)
                && self.interpreter.take_stamp(action.stamp)
                && let Err(error) =
                    self.start(ActiveMotion::new(action.motion, action.speed), events)
            {
                self.report(Refusal { motion: action.motion, error }, events);
            }
        }
        self.interpreter.long_jump = long_jump;
        is_refused
    }

    /// [`Self::take_state`], kept from two states that the client never gets out of. A walk or a run at
    /// speed 0 never finishes its link, so it counts as standing. One that is refused stops the actor.
    pub(crate) fn follow_state(
        &mut self,
        state: &WireState,
        long_jump: bool,
        events: &mut impl ActorSink,
    ) {
        let is_moving = |motion| matches!(motion, M::WALK_FORWARD | M::RUN_FORWARD);
        let is_on_the_spot = state.forward.is_some_and(is_moving)
            && state.forward_speed.is_some_and(|speed| speed.abs() < acanim_csequence::EPSILON);
        let standing = is_on_the_spot.then(|| WireState {
            forward: None,
            forward_speed: None,
            ..state.clone()
        });
        if self.take_state(standing.as_ref().unwrap_or(state), long_jump, events) {
            self.interpreter.interpreted.forward = M::READY.into();
            if is_moving(self.sequencer.state().cycle().motion) {
                self.replay(M::READY.into(), events);
            }
        }
    }

    /// An object that is described in mid-swing isn't on the ground yet. Entering the world would
    /// skip that swing anyway, so it is no refusal.
    fn report(&self, refusal: Refusal, events: &mut impl ActorSink) {
        if self.in_world || refusal.error != MotionError::ActionInAir {
            events.motion_refused(refusal);
        }
    }
}
