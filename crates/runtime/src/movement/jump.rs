//! Charging a jump, and whether it is allowed and how high it goes.

use acanim_csequence::EPSILON;
use acanim_dat_schema::MotionCommand as M;

use crate::interpreter::{Actor, MotionError};

/// At this load, burden over capacity, a creature can't jump.
const MAX_LOAD: f32 = 2.0;
/// The lowest jump, in metres.
const MIN_HEIGHT: f32 = 0.35;
/// The game's gravity, in metres a second squared.
pub(crate) const GRAVITY: f32 = 9.8;

/// One jump. Stamina is the host's.
///
/// ```
/// use acanim_runtime::Jump;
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
            let (skill, ease) = (self.skill as f32, (MAX_LOAD - self.load).clamp(0.0, 1.0));
            let height = ease * (22.2 * skill / (skill + 1300.0) + 0.05) * self.extent.min(1.0);
            (2.0 * GRAVITY * height.max(MIN_HEIGHT)).sqrt()
        })
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.extent.is_finite() && self.load.is_finite() && self.upward_speed().is_finite()
    }

    /// Why `actor` can't make this jump now, if it can't.
    pub(crate) fn check(&self, actor: &Actor) -> Result<(), MotionError> {
        let interpreter = actor.interpreter();
        if actor.falls() && !actor.is_on_ground() {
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

/// Begins to charge a jump. For someone who stands still it is a long jump, during which the keys
/// aim without walking.
pub(crate) fn charge(actor: &mut Actor, load: f32) -> Result<(), MotionError> {
    actor.check_call(load.is_finite(), "load")?;
    let state = actor.interpreter().interpreted();
    let forward = state.forward().motion;
    if load >= MAX_LOAD {
        return Err(MotionError::Overloaded);
    }
    if matches!(forward, M::FALLEN | M::SANCTUARY | M::CROUCH | M::SITTING | M::SLEEPING) {
        return Err(MotionError::JumpBarred);
    }
    let is_still = forward == M::READY && state.sidestep().is_none() && state.turn().is_none();
    // Pressing the present stance makes the state Ready while the table walks on. A long jump would
    // then swallow the key's release, and it would walk for good.
    let cycle = actor.sequencer().state().cycle().motion;
    if is_still && actor.is_on_ground() && !matches!(cycle, M::WALK_FORWARD | M::RUN_FORWARD) {
        actor.interpreter_mut().set_long_jump(true);
    }
    Ok(())
}
