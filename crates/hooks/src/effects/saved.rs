//! An object's effects as a saved file has them. The order of the fields is the file format.

use acanim_motiontable::saved::{RestoreError, require};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ramp::{Ramp, Target};
use super::{Effects, Ethereal, Look, PartEffects};
use crate::limits;

/// [`Effects`], with its running ramps and timers.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedEffects {
    scale: f32,
    omega: Vec3,
    base_translucency: f32,
    ethereal: bool,
    ethereal_is_ending: bool,
    no_draw: bool,
    lights_on: bool,
    cloaked: bool,
    whole: PartEffects,
    parts: Vec<PartEffects>,
    ramps: Vec<Ramp>,
}

fn is_finite(part: &PartEffects) -> bool {
    [part.translucency, part.luminosity, part.diffuse].iter().all(|value| value.is_finite())
        && part.texture_velocity.is_finite()
}

fn is_sound(&Ramp { target, start, end, time, began }: &Ramp) -> bool {
    let is_in_range = target != Target::Scale || (is_scale(start) && is_scale(end));
    (end - start).is_finite() && time.is_finite() && began.is_finite() && is_in_range
}

fn is_scale(scale: f32) -> bool {
    scale.abs() <= limits::SCALE.max() as f32
}

impl From<&Effects> for SavedEffects {
    fn from(effects: &Effects) -> Self {
        Self {
            scale: effects.scale,
            omega: effects.omega,
            base_translucency: effects.base_translucency,
            ethereal: effects.is_ethereal(),
            ethereal_is_ending: effects.is_ending_ethereal(),
            no_draw: effects.no_draw,
            lights_on: effects.lights_on,
            cloaked: effects.cloaked,
            whole: effects.look.whole,
            parts: effects.parts().to_vec(),
            ramps: effects.ramps.to_vec(),
        }
    }
}

impl SavedEffects {
    /// Rebuilds the effects. Fails if any value is invalid.
    pub fn restore(self) -> Result<Effects, RestoreError> {
        let Self { scale, omega, base_translucency, no_draw, lights_on, cloaked, .. } = self;
        require(is_scale(scale), "scale")?;
        require(omega.is_finite(), "omega")?;
        require(base_translucency.is_finite(), "translucency")?;
        require(self.ramps.len() <= limits::RAMPS.max(), "list of ramps")?;
        let ethereal = match (self.ethereal, self.ethereal_is_ending) {
            (false, _) => Ethereal::Off,
            (true, false) => Ethereal::On,
            (true, true) => Ethereal::Ending,
        };
        require(self.parts.iter().chain([&self.whole]).all(is_finite), "look of a part")?;
        require(self.ramps.iter().all(is_sound), "ramp")?;
        let look = Look { parts: self.parts.into_iter().collect(), whole: self.whole, revision: 0 };
        let ramps = self.ramps.into_iter().collect();
        Ok(Effects {
            scale,
            omega,
            base_translucency,
            ethereal,
            no_draw,
            lights_on,
            cloaked,
            ramps,
            look,
        })
    }
}
