//! Playing a whole state: after a server's message, a change of the run key, a fall or a landing.

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::{ActiveMotion, EventSink};

use super::Actor;
use crate::{Intent, ObjectFlags};
use acanim_wire::WireState;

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
            self.interpreter.remembered_run_rate = forward.speed;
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

    fn play_state(&mut self, forward: ActiveMotion, events: &mut impl EventSink) {
        let Intent { stance, sidestep, turn, .. } = self.interpreter.interpreted;
        self.replay(stance.into(), events);
        if !self.contact_allows_move(forward.motion) {
            self.replay(M::FALLING.into(), events);
        } else if self.interpreter.long_jump {
            self.replay(M::READY.into(), events);
            self.replay_axis(None, M::SIDE_STEP_RIGHT, events);
        } else {
            self.replay(forward, events);
            self.replay_axis(sidestep, M::SIDE_STEP_RIGHT, events);
        }
        self.replay_axis(turn, M::TURN_RIGHT, events);
    }

    /// Refusals are routine here, as many tables lack Falling. The sequencer traces each.
    fn replay(&mut self, motion: ActiveMotion, events: &mut impl EventSink) {
        _ = self.play(motion, events);
        self.finish_call(events);
    }

    /// Plays what an axis holds, or else stops it, which is refused if it is idle already.
    fn replay_axis(&mut self, held: Option<ActiveMotion>, axis: M, events: &mut impl EventSink) {
        if let Some(held) = held {
            return self.replay(held, events);
        }
        _ = self.stop_playing(axis, events);
        self.finish_call(events);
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

    /// The rest of a server's movement of type 0. The server isn't waiting for an answer, so a
    /// motion that the table refuses is only traced.
    pub(crate) fn take_state(
        &mut self,
        state: &WireState,
        long_jump: bool,
        events: &mut impl EventSink,
    ) {
        let was_barred = self.interpreter.forward_bars_jump();
        self.interpreter.copy_state(state);
        let forward = self.refresh_state();
        // Whatever gets a sitting object up again bars a jump until it is done.
        self.interpreter.bars_every_motion = was_barred;
        self.play_state(forward, events);
        self.interpreter.bars_every_motion = false;
        for action in &state.actions {
            if !self.is_echo(action.autonomous) && self.interpreter.take_stamp(action.stamp) {
                _ = self.start(ActiveMotion::new(action.motion, action.speed), events);
            }
        }
        self.interpreter.long_jump = long_jump;
    }
}
