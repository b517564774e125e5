//! Charging a jump, and whether it is allowed and how high it goes.

use acanim_csequence::EPSILON;
use acanim_dat_schema::MotionCommand as M;

use crate::flight::GRAVITY;
use crate::skill::ease;
use crate::{Interpreter, MotionError};

/// At this load, burden over capacity, a creature can't jump.
const MAX_LOAD: f32 = 2.0;
/// The lowest jump, in metres.
const MIN_HEIGHT: f32 = 0.35;

/// One jump. Stamina is the host's.
///
/// ```
/// use acanim_movement::Jump;
///
/// let jump = Jump::new(Jump::extent_after(1.2, false), 300);
/// assert!((jump.upward_speed() - 9.08653).abs() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Jump {
    extent: f32,
    skill: u32,
    load: f32,
    upward_speed: Option<f32>,
}

impl Jump {
    /// A jump that was charged to `extent`, from 0 to 1, by someone of this skill with no load.
    pub const fn new(extent: f32, skill: u32) -> Self {
        Self { extent, skill, load: 0.0, upward_speed: None }
    }

    /// The extent of a jump that was charged for `seconds`.
    pub fn extent_after(seconds: f32, dual_wielding: bool) -> f32 {
        let full = if dual_wielding { 0.8 } else { 1.0 };
        (seconds / full).clamp(0.001, 1.0)
    }

    /// The same with a load, which is burden over capacity. From 1 on it lowers the jump.
    pub const fn with_load(self, load: f32) -> Self {
        Self { load, ..self }
    }

    /// The same at a speed of the host's own, in place of the one that the skill gives.
    pub const fn with_upward_speed(self, speed: f32) -> Self {
        Self { upward_speed: Some(speed), ..self }
    }

    /// How far it was charged.
    pub const fn extent(&self) -> f32 {
        self.extent
    }

    /// How fast it leaves the ground, in metres a second.
    pub fn upward_speed(&self) -> f32 {
        self.upward_speed.unwrap_or_else(|| {
            if self.extent < EPSILON {
                return 0.0;
            }
            let (skill, ease) = (self.skill as f32, ease(self.load));
            let height = ease * (22.2 * skill / (skill + 1300.0) + 0.05) * self.extent.min(1.0);
            (2.0 * GRAVITY * height.max(MIN_HEIGHT)).sqrt()
        })
    }

    /// Whether every number is finite.
    pub fn is_finite(&self) -> bool {
        self.extent.is_finite() && self.load.is_finite() && self.upward_speed().is_finite()
    }

    /// Why a jump can't be charged at this load and from this motion, if it can't.
    pub(crate) fn check_charge(load: f32, forward: M) -> Result<(), MotionError> {
        match forward {
            _ if load >= MAX_LOAD => Err(MotionError::Overloaded),
            M::FALLEN | M::SANCTUARY | M::CROUCH | M::SITTING | M::SLEEPING => {
                Err(MotionError::JumpBarred)
            }
            _ => Ok(()),
        }
    }

    /// Why this jump can't be made now, if it can't.
    pub(crate) fn check(
        &self,
        interpreter: &Interpreter,
        is_falling: bool,
    ) -> Result<(), MotionError> {
        if is_falling {
            Err(MotionError::JumpInAir)
        } else if interpreter.oldest_pending_bars_jump() {
            Err(MotionError::JumpBarred)
        } else if self.load >= MAX_LOAD {
            Err(MotionError::Overloaded)
        } else if interpreter.forward_bars_jump() {
            Err(MotionError::JumpBarred)
        } else {
            Ok(())
        }
    }
}
