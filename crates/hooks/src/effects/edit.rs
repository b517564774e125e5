//! The values that hooks set, for a host to set too.

use acanim_csequence::NotFinite;
use glam::Vec3;

use super::{EffectError, Effects};
use crate::limits;

/// Sets an object's scale, spin, translucency and switches. It comes from [`Effects::edit`], or from
/// `effects_mut` on the runtime's `Body` or `World`.
#[derive(Debug)]
pub struct EffectsMut<'a>(pub(super) &'a mut Effects);

impl EffectsMut<'_> {
    /// Scales its root motion from the next step, and its parts from the next pose. A scale ramp that
    /// is running overwrites it.
    ///
    /// # Errors
    /// The scale isn't finite, or is over a million in size.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), EffectError> {
        NotFinite::unless(scale.is_finite(), "scale")?;
        if scale.abs() > limits::SCALE.max() as f32 {
            return Err(EffectError::Limit(limits::SCALE));
        }
        self.0.scale = scale;
        Ok(())
    }

    /// Spins it about the world's axes: in radians a second, or for a static body radians a step.
    ///
    /// # Errors
    /// Omega isn't finite.
    #[inline]
    pub fn set_omega(&mut self, omega: Vec3) -> Result<(), EffectError> {
        Ok(NotFinite::unless(omega.is_finite(), "omega").map(|()| self.0.omega = omega)?)
    }

    /// Makes it this translucent at once, from 0 to 1. No later fade of the whole body goes below.
    /// A cloaked body doesn't change now, and a hidden part stays hidden.
    ///
    /// # Errors
    /// The value isn't finite.
    pub fn set_base_translucency(&mut self, base: f32) -> Result<(), EffectError> {
        NotFinite::unless(base.is_finite(), "translucency")?;
        self.0.base_translucency = base;
        if !self.0.cloaked {
            self.0.look.change_all(|part| {
                let was_hidden = part.no_draw;
                part.set_translucency(base);
                part.no_draw |= was_hidden;
            });
        }
        Ok(())
    }

    /// A cloaked body ignores changes of translucency.
    pub fn set_cloaked(&mut self, cloaked: bool) {
        self.0.cloaked = cloaked;
    }

    /// Lets things pass through it, or stops them at once, whatever is inside.
    pub fn set_ethereal(&mut self, ethereal: bool) {
        (self.0.ethereal, self.0.is_ending_ethereal) = (ethereal, false);
    }

    /// Switches the Setup's lights.
    pub fn set_lights(&mut self, lights_on: bool) {
        self.0.lights_on = lights_on;
    }

    /// Sets no-draw on it and on all its parts.
    pub fn set_no_draw(&mut self, no_draw: bool) {
        if let Some(own) = &mut self.0.own_no_draw {
            return *own = no_draw;
        }
        self.0.no_draw = no_draw;
        self.0.look.change_all(|part| part.no_draw = no_draw);
    }

    /// Sets no-draw on one part, which effects and children can still use.
    ///
    /// # Errors
    /// There is no such part.
    pub fn set_part_no_draw(&mut self, part: usize, no_draw: bool) -> Result<(), EffectError> {
        self.0.parts().get(part).ok_or(EffectError::NoSuchPart(part))?;
        self.0.look.change_one(part, |part| part.no_draw = no_draw);
        Ok(())
    }
}
