//! Starting and stopping one motion: the steps from which every other call is made.

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::{ActiveMotion, EventSink, Request, RequestError};

use super::Actor;
use crate::MotionError;
use crate::interpreter::intent::{Level, adjust};

type Outcome = Result<(), MotionError>;

impl Actor {
    /// Plays a motion as it is, and records it in the interpreted state.
    pub(crate) fn start(&mut self, wanted: ActiveMotion, events: &mut impl EventSink) -> Outcome {
        let outcome = self.play(wanted, events);
        if outcome.is_ok() {
            self.interpreter.interpreted.record(wanted, Level::Interpreted);
        }
        self.finish_call(events);
        outcome
    }

    /// Stops a motion as it is, and erases it from the interpreted state.
    pub(crate) fn stop(&mut self, motion: M, events: &mut impl EventSink) -> Outcome {
        let outcome = self.stop_playing(motion, events);
        if outcome.is_ok() {
            self.interpreter.interpreted.erase(motion, Level::Interpreted);
        }
        self.finish_call(events);
        outcome
    }

    pub(crate) fn stop_all(&mut self, events: &mut impl EventSink) -> Outcome {
        let is_barred = self.interpreter.forward_bars_jump();
        self.interpreter.raw.clear_axes();
        self.interpreter.interpreted.clear_axes();
        let outcome = self.request(Request::StopAll, M::READY, is_barred, events);
        self.finish_call(events);
        outcome
    }

    /// Plays a key's motion, adjusted, and records it in both states.
    pub(super) fn press(&mut self, key: ActiveMotion, events: &mut impl EventSink) -> Outcome {
        self.interpreter.check_press(key.motion)?;
        let wanted = self.adjusted(key, self.interpreter.hold_run);
        let outcome = self.play(wanted, events);
        if outcome.is_ok() {
            self.interpreter.record_press(key, wanted);
        }
        self.finish_call(events);
        outcome
    }

    /// Stops a key's motion. The key is forgotten even if the table refuses, so that it can't come
    /// back on landing or with the run key.
    pub(super) fn release(&mut self, key: M, events: &mut impl EventSink) -> Outcome {
        let is_gait = |motion| matches!(motion, M::WALK_FORWARD | M::RUN_FORWARD);
        let adjusted = self.adjusted(key.into(), self.interpreter.hold_run).motion;
        let forward = self.interpreter.interpreted.forward.motion;
        // The run key may have changed since the press, so a walk's key may have to stop a run.
        let motion = if is_gait(adjusted) && is_gait(forward) { forward } else { adjusted };
        let outcome = self.stop_playing(motion, events);
        self.interpreter.interpreted.erase(motion, Level::Interpreted);
        self.interpreter.raw.erase(key, Level::Raw);
        self.finish_call(events);
        outcome
    }

    /// The motion that plays a key, with the run key up or down.
    pub(crate) fn adjusted(&self, key: ActiveMotion, runs: bool) -> ActiveMotion {
        if self.is_creature() { adjust(key, runs.then(|| self.run_rate())) } else { key }
    }

    /// Asks the table for a motion, unless it has to wait. Nothing is recorded.
    pub(super) fn play(&mut self, wanted: ActiveMotion, events: &mut impl EventSink) -> Outcome {
        let ActiveMotion { motion, speed } = wanted;
        if self.must_wait(motion) {
            return if motion.is_action() { Err(MotionError::ActionInAir) } else { Ok(()) };
        }
        if motion == M::DEAD {
            self.remove_links(events);
        }
        let is_barred = self.interpreter.would_bar_jump(motion);
        self.request(Request::Do(motion, speed), motion, is_barred, events)
    }

    /// Asks the table to stop a motion, unless that would only have waited. Nothing is erased.
    pub(super) fn stop_playing(&mut self, motion: M, events: &mut impl EventSink) -> Outcome {
        if self.must_wait(motion) {
            return Ok(());
        }
        self.request(Request::Stop(motion), M::READY, false, events)
    }

    /// Whether `motion` has to wait for a landing, or for the end of a jump's charge.
    fn must_wait(&self, motion: M) -> bool {
        let is_step = matches!(motion, M::WALK_FORWARD | M::RUN_FORWARD | M::SIDE_STEP_RIGHT);
        !self.contact_allows_move(motion) || (self.interpreter.long_jump && is_step)
    }

    /// Performs a request, and notes the motion that will complete it.
    fn request(
        &mut self,
        request: Request,
        pending: M,
        is_barred: bool,
        events: &mut impl EventSink,
    ) -> Outcome {
        self.perform(request, events)?;
        self.interpreter.push_pending(pending, is_barred);
        self.sequencer.remove_repeated_links();
        // The table applies one of two modifiers twice, which would leave a runner sliding after
        // the keys are released.
        if let Err(error) = self.sequencer.settle_physics() {
            tracing::warn!(%error, "the table's own velocity and omega are kept");
        }
        Ok(())
    }

    pub(super) fn perform(
        &mut self,
        request: Request,
        events: &mut impl EventSink,
    ) -> Result<(), RequestError> {
        self.sequencer.perform(request, &mut self.interpreter.relay(events))
    }

    /// Nothing is stepped out of the world, so there a call skips its links and completes at once.
    pub(super) fn finish_call(&mut self, events: &mut impl EventSink) {
        if !self.in_world {
            self.remove_links(events);
        }
    }
}
