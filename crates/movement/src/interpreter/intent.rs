//! What is held down, and how a key's motion becomes one that a table has.

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::ActiveMotion;
use educe::Educe;
use glam::{DVec3, Vec3};
use smallvec::SmallVec;

/// Metres a second at speed 1.
const WALK_VELOCITY: f32 = 3.12;
const RUN_VELOCITY: f32 = 4.0;
const SIDESTEP_VELOCITY: f32 = 1.25;

const BACKWARDS_FACTOR: f32 = -0.65;
/// A sidestep covers half the ground of a walk.
const SIDESTEP_FACTOR: f32 = 0.5 * WALK_VELOCITY / SIDESTEP_VELOCITY;
const RUNNING_TURN_FACTOR: f32 = 1.5;
const MAX_RUNNING_SIDESTEP: f32 = 3.0;

/// Which of an interpreter's two states an [`Intent`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    Raw,
    Interpreted,
}

/// A stance, a motion on each of three axes, and a queue of actions.
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Intent {
    #[educe(Default = M::NON_COMBAT)]
    pub(crate) stance: M,
    #[educe(Default = ActiveMotion::from(M::READY))]
    pub(crate) forward: ActiveMotion,
    pub(crate) sidestep: Option<ActiveMotion>,
    pub(crate) turn: Option<ActiveMotion>,
    pub(crate) actions: SmallVec<[ActiveMotion; 2]>,
}

impl Intent {
    /// The stance.
    #[doc(alias = "style")]
    pub fn stance(&self) -> M {
        self.stance
    }

    /// The cycle: Ready when nothing is held.
    pub fn forward(&self) -> ActiveMotion {
        self.forward
    }

    /// The sidestep, if one is held.
    pub fn sidestep(&self) -> Option<ActiveMotion> {
        self.sidestep
    }

    /// The turn, if one is held.
    pub fn turn(&self) -> Option<ActiveMotion> {
        self.turn
    }

    /// The actions that haven't completed, oldest first.
    pub fn actions(&self) -> &[ActiveMotion] {
        &self.actions
    }

    /// The turn or sidestep axis that `motion` is on. What is played is never a Left motion.
    fn axis(&mut self, motion: M, level: Level) -> Option<&mut Option<ActiveMotion>> {
        match (motion, level) {
            (M::TURN_RIGHT, _) | (M::TURN_LEFT, Level::Raw) => Some(&mut self.turn),
            (M::SIDE_STEP_RIGHT, _) | (M::SIDE_STEP_LEFT, Level::Raw) => Some(&mut self.sidestep),
            _ => None,
        }
    }

    /// Notes that a motion is held. Raw never holds RunForward, which comes from the run key.
    pub(crate) fn record(&mut self, wanted: ActiveMotion, level: Level) {
        let (motion, is_raw) = (wanted.motion, level == Level::Raw);
        if let Some(axis) = self.axis(motion, level) {
            *axis = Some(wanted);
        } else if motion.is_cycle() {
            if !(is_raw && motion == M::RUN_FORWARD) {
                self.forward = wanted;
            }
        } else if motion.is_stance() {
            if !(is_raw && motion == self.stance) {
                (self.stance, self.forward.motion) = (motion, M::READY);
            }
        } else if motion.is_action() {
            self.actions.push(wanted);
        }
    }

    /// Notes that a motion is no longer held.
    pub(crate) fn erase(&mut self, motion: M, level: Level) {
        if let Some(axis) = self.axis(motion, level) {
            *axis = None;
        } else if motion == self.forward.motion {
            self.forward = M::READY.into();
        } else if motion == self.stance {
            self.stance = M::NON_COMBAT;
        }
    }

    pub(crate) fn clear_axes(&mut self) {
        (self.forward, self.sidestep, self.turn) = (M::READY.into(), None, None);
    }

    pub(crate) fn pop_action(&mut self) {
        if !self.actions.is_empty() {
            self.actions.remove(0);
        }
    }

    /// The velocity that it stands for. This is worked out in f64, where no finite speed overflows.
    pub(crate) fn velocity(&self, run_rate: f32) -> Vec3 {
        let times = |velocity: f32, speed: f32| f64::from(velocity) * f64::from(speed);
        let sidestep = self.sidestep.filter(|sidestep| sidestep.motion == M::SIDE_STEP_RIGHT);
        let x = sidestep.map_or(0.0, |sidestep| times(SIDESTEP_VELOCITY, sidestep.speed));
        let y = match self.forward.motion {
            M::WALK_FORWARD => times(WALK_VELOCITY, self.forward.speed),
            M::RUN_FORWARD => times(RUN_VELOCITY, self.forward.speed),
            _ => 0.0,
        };
        let limit = times(RUN_VELOCITY, run_rate.abs()).min(f32::MAX.into());
        DVec3::new(x, y, 0.0).clamp_length_max(limit).as_vec3()
    }
}

/// The motion that plays a creature's key. `run_rate` is given while the run key is held.
#[doc(alias = "adjust_motion")]
pub(crate) fn adjust(key: ActiveMotion, run_rate: Option<f32>) -> ActiveMotion {
    let (motion, speed) = match key.motion {
        M::WALK_BACKWARDS => (M::WALK_FORWARD, key.speed * BACKWARDS_FACTOR),
        M::TURN_LEFT => (M::TURN_RIGHT, -key.speed),
        M::SIDE_STEP_RIGHT => (M::SIDE_STEP_RIGHT, key.speed * SIDESTEP_FACTOR),
        M::SIDE_STEP_LEFT => (M::SIDE_STEP_RIGHT, key.speed * -SIDESTEP_FACTOR),
        motion => (motion, key.speed),
    };
    let (motion, speed) = match (motion, run_rate) {
        (M::WALK_FORWARD, Some(rate)) => {
            (if speed > 0.0 { M::RUN_FORWARD } else { motion }, speed * rate)
        }
        (M::TURN_RIGHT, Some(_)) => (motion, speed * RUNNING_TURN_FACTOR),
        (M::SIDE_STEP_RIGHT, Some(rate)) => {
            (motion, (saturate(speed) * rate).clamp(-MAX_RUNNING_SIDESTEP, MAX_RUNNING_SIDESTEP))
        }
        _ => (motion, speed),
    };
    ActiveMotion::new(motion, saturate(speed))
}

/// Keeps a state finite. The table refuses a speed this large when it is played.
fn saturate(speed: f32) -> f32 {
    speed.clamp(f32::MIN, f32::MAX)
}
