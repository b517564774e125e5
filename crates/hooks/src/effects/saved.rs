//! Saving and loading effects. The order of their fields is the file format.

use acanim_dat_schema::shared::SharedList;
use acanim_motiontable::saved::{RestoreError, require};
use serde::{Deserialize, Deserializer, Serializer};

use super::ramp::{Ramp, Target};
use super::{Effects, PartEffects};
use crate::limits;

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

impl Effects {
    /// Fails if effects that have just been loaded have a value that none can have.
    #[doc(hidden)]
    pub fn check_loaded(&self) -> Result<(), RestoreError> {
        require(is_scale(self.scale), "scale")?;
        require(self.omega.is_finite(), "omega")?;
        require(self.base_translucency.is_finite(), "translucency")?;
        require(self.ethereal || !self.is_ending_ethereal, "ethereal state")?;
        require(self.ramps.len() <= limits::RAMPS.max(), "list of ramps")?;
        require(self.parts().iter().chain([&self.look.whole]).all(is_finite), "look of a part")?;
        require(self.ramps.iter().all(is_sound), "ramp")
    }
}

pub(super) fn serialize<S: Serializer>(parts: &[PartEffects], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(parts)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<SharedList<PartEffects>, D::Error> {
    Vec::deserialize(from).map(SharedList::from_iter)
}
