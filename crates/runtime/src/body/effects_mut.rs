//! The values that hooks set, for a host to set too.

use acanim_hooks::{Effects, limits};
use glam::Vec3;

use super::Body;
use crate::error::WorldError;

/// Changes a body's [`Effects`]. [`Body::effects_mut`] and [`World::effects_mut`](crate::World::effects_mut) give one.
#[derive(Debug)]
pub struct EffectsMut<'a> {
    effects: &'a mut Effects,
    /// Its own no-draw, while that of its effects is its hidden holder's.
    own_no_draw: &'a mut Option<bool>,
}

impl Body {
    /// Sets its scale, spin, translucency and switches.
    pub fn effects_mut(&mut self) -> EffectsMut<'_> {
        EffectsMut { effects: &mut self.effects, own_no_draw: &mut self.own_no_draw }
    }
}

impl EffectsMut<'_> {
    /// Scales its root motion from the next step, and its parts from the next pose.
    ///
    /// # Errors
    /// The scale isn't finite, or is over a million in size.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), WorldError> {
        if scale.is_finite() && scale.abs() > limits::SCALE.max() as f32 {
            return Err(WorldError::Limit(limits::SCALE));
        }
        Ok(self.effects.set_scale(scale)?)
    }

    /// Spins it about the world's axes: in radians a second, or for a static body radians a step.
    ///
    /// # Errors
    /// Omega isn't finite.
    pub fn set_omega(&mut self, omega: Vec3) -> Result<(), WorldError> {
        Ok(self.effects.set_omega(omega)?)
    }

    /// Makes it this translucent at once, from 0 to 1. No later fade of the whole body goes below.
    ///
    /// # Errors
    /// The value isn't finite.
    pub fn set_base_translucency(&mut self, base: f32) -> Result<(), WorldError> {
        Ok(self.effects.set_base_translucency(base)?)
    }

    /// A cloaked body ignores changes of translucency.
    pub fn set_cloaked(&mut self, cloaked: bool) {
        self.effects.set_cloaked(cloaked);
    }

    /// Lets things pass through it, or stops them at once, whatever is inside.
    pub fn set_ethereal(&mut self, ethereal: bool) {
        self.effects.set_ethereal(ethereal);
    }

    /// Switches the Setup's lights.
    pub fn set_lights(&mut self, lights_on: bool) {
        self.effects.set_lights(lights_on);
    }

    /// Sets no-draw on it and on all its parts.
    pub fn set_no_draw(&mut self, no_draw: bool) {
        match self.own_no_draw {
            Some(own) => *own = no_draw,
            None => self.effects.set_no_draw(no_draw),
        }
    }

    /// Sets no-draw on one part, which effects and children can still use.
    ///
    /// # Errors
    /// There is no such part.
    pub fn set_part_no_draw(&mut self, part: usize, no_draw: bool) -> Result<(), WorldError> {
        Ok(self.effects.set_part_no_draw(part, no_draw)?)
    }
}
