//! A server's side: following what a player's client reports, and saying what an actor is doing.

use acanim_dat_schema::{Frame, MotionCommand as M};
use acanim_motiontable::{ActiveMotion, RequestError};
use acanim_wire::{
    Anchor, CellId, HoldKey, MoveToState, Point, RawAxis, RawState, ServerMovement, WireErrand,
    WireState,
};

use super::{Actor, Journey};
use crate::guidance::geometry::bearing;
use crate::{ActorSink, Errand, Goal, Jump, MotionError, Refusal};

impl Actor {
    /// Plays the keys that a player's client says are held, at this actor's own run rate. Any errand
    /// or stick ends. An action is played once, however many reports list it.
    ///
    /// # Errors
    /// It has no motion table, a speed isn't finite, or the stance, the sidestep or the turn is some
    /// other kind of motion. Nothing changes. A motion that can't be played is reported to `events`.
    #[doc(alias = "apply_raw_movement")]
    pub fn follow_keys(
        &mut self,
        report: &MoveToState,
        events: &mut impl ActorSink,
    ) -> Result<(), MotionError> {
        let keys = &report.state;
        self.check_keys(keys)?;
        self.cancel_errand(events);
        self.mover.stick = None;
        // A rate that was learnt from the last run would multiply the next report's speed again.
        self.run_rate = Some(self.run_rate());
        self.take_stance(keys.stance, true, events);
        self.interpreter.long_jump = report.long_jump;
        self.follow_state(&self.state_of(keys), report.long_jump, events);
        self.record_keys(keys);
        for action in &keys.actions {
            if self.interpreter.take_stamp(action.stamp)
                && let Err(error) =
                    self.press(ActiveMotion::new(action.motion, action.speed), events)
            {
                events.motion_refused(Refusal { motion: action.motion, error });
            }
        }
        self.complete_instant(events);
        Ok(())
    }

    fn check_keys(&self, keys: &RawState) -> Result<(), MotionError> {
        let axes = [keys.forward, keys.sidestep, keys.turn].map(|axis| axis.speed);
        let mut speeds = axes.into_iter().chain(keys.actions.iter().map(|action| action.speed));
        self.check_call(speeds.all(f32::is_finite), "speed")?;
        let is_sound = keys.stance.is_stance()
            && matches!(keys.sidestep.motion, M::NONE | M::SIDE_STEP_RIGHT | M::SIDE_STEP_LEFT)
            && matches!(keys.turn.motion, M::NONE | M::TURN_RIGHT | M::TURN_LEFT);
        if is_sound { Ok(()) } else { Err(RequestError::Refused.into()) }
    }

    /// The motions that play these keys. The actions are left out.
    fn state_of(&self, keys: &RawState) -> WireState {
        let played = |axis: RawAxis| {
            let hold_key =
                if axis.hold_key == HoldKey::Unset { keys.hold_key } else { axis.hold_key };
            held(axis).map(|key| self.adjusted(key, hold_key == HoldKey::Run))
        };
        wire_state(keys.stance, [keys.forward, keys.sidestep, keys.turn].map(played))
    }

    fn record_keys(&mut self, keys: &RawState) {
        let raw = &mut self.interpreter.raw;
        raw.forward = held(keys.forward).unwrap_or(M::READY.into());
        (raw.sidestep, raw.turn) = (held(keys.sidestep), held(keys.turn));
        self.interpreter.hold_run = keys.hold_key == HoldKey::Run;
    }

    /// Whether it could jump now, at a `load` of burden over capacity. Nothing changes.
    ///
    /// # Errors
    /// The refusal that [`Self::jump`] would give.
    #[doc(alias = "jump_is_allowed")]
    pub fn check_jump(&self, load: f32) -> Result<(), MotionError> {
        self.check_call(load.is_finite(), "load")?;
        Jump::new(1.0, 0).with_load(load).check(&self.interpreter, self.falls() && !self.on_ground)
    }

    /// What it is doing, as a server says it. An errand's goal is named from `anchor`, in `cell` if
    /// that is indoors. The actions are those that were pressed and haven't completed.
    pub fn movement(&self, root: &Frame, anchor: Anchor, cell: CellId) -> ServerMovement {
        let intent = &self.interpreter.interpreted;
        if let Some(journey) = self.journey() {
            let goal = anchor.position(Frame::at(journey.goal), cell);
            let point = Point { cell: goal.cell, origin: goal.frame.origin };
            return ServerMovement::of_errand(intent.stance, self.order(journey, point, root));
        }
        let forward = Some(intent.forward).filter(|forward| forward.motion != M::READY);
        let mut state = wire_state(intent.stance, [forward, intent.sidestep, intent.turn]);
        state.actions.extend(self.interpreter.raw_state().actions);
        // A client passes over its own player's actions if they are marked as its own.
        state.actions.iter_mut().for_each(|action| action.autonomous = false);
        state.stick_to = self.stuck_to();
        ServerMovement { long_jump: self.interpreter.long_jump, ..state.into() }
    }

    fn order(&self, journey: &Journey, point: Point, root: &Frame) -> WireErrand {
        let (Errand { goal, mut params }, run_rate) = (journey.errand, self.run_rate());
        match goal {
            Goal::MoveToPosition(_) => WireErrand::MoveToPosition { point, params, run_rate },
            Goal::MoveToObject(target) => {
                WireErrand::MoveToObject { target, point, params, run_rate }
            }
            Goal::TurnToObject(target) => {
                let heading = bearing(root.origin, journey.goal);
                WireErrand::TurnToObject { target, heading, params }
            }
            Goal::TurnToHeading(heading) => {
                params.heading = heading;
                WireErrand::TurnToHeading { params }
            }
        }
    }
}

fn held(axis: RawAxis) -> Option<ActiveMotion> {
    (axis.motion != M::NONE).then_some(ActiveMotion::new(axis.motion, axis.speed))
}

/// A stance with a forward motion, a sidestep and a turn. A speed of 1 isn't sent.
fn wire_state(stance: M, axes: [Option<ActiveMotion>; 3]) -> WireState {
    let [forward, sidestep, turn] = axes.map(|axis| axis.map(|it| it.motion));
    let [forward_speed, sidestep_speed, turn_speed] =
        axes.map(|axis| axis.map(|it| it.speed).filter(|&speed| speed != 1.0));
    WireState {
        stance: Some(stance),
        forward,
        sidestep,
        turn,
        forward_speed,
        sidestep_speed,
        turn_speed,
        ..WireState::default()
    }
}
