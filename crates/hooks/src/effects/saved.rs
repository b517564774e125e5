//! An object's effects as a saved file has them. The order of the fields is the file format.

use acanim_dat_schema::ScriptId;
use acanim_motiontable::saved::{RestoreError, require};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::ramp::{Channel, Ramp, Target};
use super::{Effects, Ethereal, Look, PartEffects};
use crate::limits;

const CHANNELS: [Channel; 3] = [Channel::Translucency, Channel::Luminosity, Channel::Diffuse];

/// [`Effects`], with its running ramps and timers.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedEffects {
    scale: f32,
    omega: [f32; 3],
    base_translucency: f32,
    ethereal: bool,
    ethereal_is_ending: bool,
    no_draw: bool,
    lights_on: bool,
    cloaked: bool,
    whole: SavedLook,
    parts: Vec<SavedLook>,
    ramps: Vec<SavedRamp>,
}

/// No-draw; then translucency, luminosity, diffuse and the texture's velocity.
#[derive(Debug, Serialize, Deserialize)]
struct SavedLook(bool, [f32; 5]);

#[derive(Debug, Serialize, Deserialize)]
struct SavedRamp {
    target: SavedTarget,
    start: f32,
    end: f32,
    time: f32,
    began: f64,
}

/// A channel is an index into [`CHANNELS`].
#[derive(Debug, Serialize, Deserialize)]
enum SavedTarget {
    Part(u8, u32),
    AllParts(u8),
    Scale,
    Timer(u32),
}

impl From<&PartEffects> for SavedLook {
    fn from(part: &PartEffects) -> Self {
        let Vec2 { x, y } = part.texture_velocity;
        Self(part.no_draw, [part.translucency, part.luminosity, part.diffuse, x, y])
    }
}

impl SavedLook {
    fn restore(&self) -> Result<PartEffects, RestoreError> {
        require(self.1.iter().all(|value| value.is_finite()), "look of a part")?;
        let Self(no_draw, [translucency, luminosity, diffuse, x, y]) = *self;
        let texture_velocity = Vec2::new(x, y);
        Ok(PartEffects { no_draw, translucency, luminosity, diffuse, texture_velocity })
    }
}

impl From<&Ramp> for SavedRamp {
    fn from(&Ramp { target, start, end, time, began }: &Ramp) -> Self {
        let number = |channel| CHANNELS.iter().take_while(|&&it| it != channel).count() as u8;
        let target = match target {
            Target::Part(channel, index) => SavedTarget::Part(number(channel), index as u32),
            Target::AllParts(channel) => SavedTarget::AllParts(number(channel)),
            Target::Scale => SavedTarget::Scale,
            Target::Timer(script) => SavedTarget::Timer(script.0),
        };
        Self { target, start, end, time, began }
    }
}

impl SavedRamp {
    fn restore(&self) -> Result<Ramp, RestoreError> {
        let Self { start, end, time, began, .. } = *self;
        require((end - start).is_finite() && time.is_finite() && began.is_finite(), "ramp")?;
        let channel = |number: u8| {
            CHANNELS.get(usize::from(number)).copied().ok_or(RestoreError::Invalid("ramp"))
        };
        let target = match self.target {
            SavedTarget::Part(number, index) => Target::Part(channel(number)?, index as usize),
            SavedTarget::AllParts(number) => Target::AllParts(channel(number)?),
            SavedTarget::Scale => {
                require(is_scale(start) && is_scale(end), "ramp").map(|()| Target::Scale)?
            }
            SavedTarget::Timer(script) => Target::Timer(ScriptId(script)),
        };
        Ok(Ramp { target, start, end, time, began })
    }
}

fn is_scale(scale: f32) -> bool {
    scale.abs() <= limits::SCALE.max() as f32
}

impl From<&Effects> for SavedEffects {
    fn from(effects: &Effects) -> Self {
        Self {
            scale: effects.scale,
            omega: effects.omega.into(),
            base_translucency: effects.base_translucency,
            ethereal: effects.is_ethereal(),
            ethereal_is_ending: effects.is_ending_ethereal(),
            no_draw: effects.no_draw,
            lights_on: effects.lights_on,
            cloaked: effects.cloaked,
            whole: (&effects.look.whole).into(),
            parts: effects.parts().iter().map(SavedLook::from).collect(),
            ramps: effects.ramps.iter().map(SavedRamp::from).collect(),
        }
    }
}

impl SavedEffects {
    /// The effects, if every value is one that they can have.
    pub fn restore(self) -> Result<Effects, RestoreError> {
        let Self { scale, omega, base_translucency, no_draw, lights_on, cloaked, .. } = self;
        require(is_scale(scale), "scale")?;
        require(omega.iter().all(|axis| axis.is_finite()), "omega")?;
        require(base_translucency.is_finite(), "translucency")?;
        require(self.ramps.len() <= limits::RAMPS.max(), "list of ramps")?;
        let ethereal = match (self.ethereal, self.ethereal_is_ending) {
            (false, _) => Ethereal::Off,
            (true, false) => Ethereal::On,
            (true, true) => Ethereal::Ending,
        };
        let parts = self.parts.iter().map(SavedLook::restore).collect::<Result<_, _>>()?;
        let look = Look { parts, whole: self.whole.restore()?, revision: 0 };
        let ramps = self.ramps.iter().map(SavedRamp::restore).collect::<Result<_, _>>()?;
        let omega = omega.into();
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
