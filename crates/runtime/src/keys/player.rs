//! What each input does to the player's body.

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::ActiveMotion;
use acanim_movement::{Jump, MotionError};

use super::held::Axis;
use super::{Charge, Due, Keys, Response};
use crate::body::{Body, BodySink};

/// The keys together with the body that they drive.
///
/// Only the motion that the player has just asked for is answered. The others are pressed and
/// released to put things in order, and the table refuses those that are so already.
pub(super) struct Player<'a, E> {
    pub(super) keys: &'a mut Keys,
    pub(super) body: &'a mut Body,
    pub(super) events: &'a mut E,
}

impl<E: BodySink> Player<'_, E> {
    pub(super) fn is_dead(&self) -> bool {
        self.body.actor().interpreter().interpreted().forward().motion == M::DEAD
    }

    /// Whether it sits, lies or holds an emote: a cycle that lasts after its key has come up.
    fn is_posing(&self) -> bool {
        let forward = self.body.actor().interpreter().raw().forward().motion;
        forward != M::READY && Axis::of(forward).is_none()
    }

    fn press(&mut self, key: ActiveMotion) -> Result<(), MotionError> {
        self.body.controls(&mut *self.events).press(key.motion, key.speed)
    }

    fn release(&mut self, motion: M) -> Result<(), MotionError> {
        self.body.controls(&mut *self.events).release(motion)
    }

    pub(super) fn stop_all(&mut self) {
        _ = self.body.controls(&mut *self.events).stop_all();
    }

    fn set_gait(&mut self) {
        let Keys { auto_run, run_key, runs_by_default, .. } = *self.keys;
        let runs = auto_run.is_some() || run_key != runs_by_default;
        _ = self.body.controls(&mut *self.events).hold_run(runs);
    }

    /// Plays whatever the keys hold.
    fn restore(&mut self) {
        if let Some(speed) = self.keys.auto_run {
            self.set_gait();
            _ = self.press(ActiveMotion::new(M::WALK_FORWARD, speed));
        } else {
            let idle = (!self.is_posing()).then_some(M::READY.into());
            if let Some(key) = self.keys.held.newest(Axis::Forward).or(idle) {
                _ = self.press(key);
            }
            self.set_gait();
        }
        for (axis, motion) in [(Axis::Turn, M::TURN_RIGHT), (Axis::Sidestep, M::SIDE_STEP_RIGHT)] {
            _ = match self.keys.held.newest(axis) {
                Some(key) => self.press(key),
                None => self.release(motion),
            };
        }
    }

    /// No links are removed, so a swing that has begun plays out.
    pub(super) fn take_control(&mut self) {
        if self.keys.has_control || self.is_dead() {
            return;
        }
        self.keys.has_control = true;
        self.stop_all();
        self.body.controls(()).clear_corrections();
        self.set_gait();
        self.restore();
    }

    pub(super) fn end_auto_run(&mut self) {
        if self.keys.auto_run.take().is_some() {
            self.restore();
        }
    }

    pub(super) fn key_down(&mut self, key: ActiveMotion) -> Response {
        self.take_control();
        self.keys.held.push(key);
        if key.motion.is_action() {
            self.stop();
        }
        let is_turn_or_sidestep = Axis::of(key.motion).is_some_and(|axis| axis != Axis::Forward);
        if key.motion.is_cycle() && !is_turn_or_sidestep {
            self.end_auto_run();
        }
        Response::state_due(true).refused_if(self.press(key))
    }

    pub(super) fn key_up(&mut self, motion: M) -> Response {
        let Some(axis) = Axis::of(motion) else { return Response::default() };
        let was_newest = self.keys.held.newest(axis).is_some_and(|key| key.motion == motion);
        self.keys.held.remove(motion);
        let response = Response::state_due(self.keys.has_control);
        let is_overruled =
            axis == Axis::Forward && (self.is_posing() || self.keys.auto_run.is_some());
        if !self.keys.has_control || !was_newest || is_overruled {
            return response;
        }
        let older_resumes = self.keys.held.newest(axis).is_some_and(|key| self.press(key).is_ok());
        if older_resumes { response } else { response.refused_if(self.release(motion)) }
    }

    pub(super) fn change_gait(&mut self, change: impl FnOnce(&mut Keys)) -> Response {
        change(self.keys);
        let holds_run = |body: &Body| body.actor().interpreter().holds_run();
        let before = holds_run(self.body);
        if self.keys.has_control {
            self.set_gait();
        }
        Response::state_due(holds_run(self.body) != before)
    }

    pub(super) fn set_skill_rate(&mut self, rate: f32) -> Response {
        self.keys.skill_rate = Some(rate);
        Response::default().refused_if(self.body.controls(&mut *self.events).set_run_rate(rate))
    }

    pub(super) fn toggle_auto_run(&mut self, speed: f32) -> Response {
        self.keys.auto_run = self.keys.auto_run.xor(Some(speed));
        if self.keys.has_control {
            self.restore();
        } else {
            self.take_control();
        }
        Response::state_due(true)
    }

    pub(super) fn stop(&mut self) -> Response {
        if self.keys.has_control {
            self.keys.held.0.clear();
            self.keys.auto_run = None;
            self.stop_all();
            self.set_gait();
        }
        Response::state_due(self.keys.has_control)
    }

    pub(super) fn lose_focus(&mut self) -> Response {
        self.keys.held.0.clear();
        self.keys.run_key = false;
        self.abandon_charge();
        if self.keys.has_control {
            self.restore();
        }
        Response::state_due(self.keys.has_control)
    }

    pub(super) fn charge(&mut self, load: f32) -> Response {
        self.keys.charge = Charge::Down;
        let charged = self.body.controls(()).charge_jump(load);
        Response::state_due(charged.is_ok()).refused_if(charged)
    }

    pub(super) fn abandon_charge(&mut self) -> Response {
        if self.keys.charge == Charge::Down {
            self.keys.charge = Charge::CalledOff;
        }
        Response::default().refused_if(self.body.controls(()).set_long_jump(false))
    }

    pub(super) fn jump(&mut self, jump: Jump) -> Response {
        if std::mem::take(&mut self.keys.charge) == Charge::CalledOff {
            return Response::default();
        }
        let launched = self.body.jump(jump, self.events);
        let due = launched.ok().map(|velocity| Due::Jump { extent: jump.extent(), velocity });
        Response { due, refusal: launched.err() }
    }
}
