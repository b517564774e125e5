//! Values that change evenly over time, and timers.

use acanim_csequence::{EPSILON, NotFinite};
use acanim_dat_schema::ScriptId;
use acanim_movement::moved;

use super::{EffectError, Effects, PartEffects};
use crate::limits;

/// Which of a part's values is written.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Channel {
    Translucency,
    Luminosity,
    Diffuse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Target {
    Part(Channel, usize),
    AllParts(Channel),
    Scale,
    /// A ramp that writes nothing, and calls a script when it ends.
    Timer(ScriptId),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ramp {
    pub(super) target: Target,
    pub(super) start: f32,
    pub(super) end: f32,
    pub(super) time: f32,
    pub(super) began: f64,
}

impl Ramp {
    fn progress(&self, now: f64) -> f32 {
        match now - self.began {
            ..=0.0 => 0.0,
            elapsed if elapsed >= f64::from(self.time) => 1.0,
            elapsed => (elapsed / f64::from(self.time)) as f32,
        }
    }

    fn has_ended(&self, now: f64) -> bool {
        self.progress(now) == 1.0
    }

    fn due(&self) -> f64 {
        self.began + f64::from(self.time)
    }

    /// Whether it writes all of `target`.
    fn covers(&self, target: Target) -> bool {
        match target {
            Target::Part(channel, _) if self.target == Target::AllParts(channel) => true,
            _ => self.target == target,
        }
    }

    fn value(&self, now: f64) -> f32 {
        if self.has_ended(now) {
            self.end
        } else {
            self.start + (self.end - self.start) * self.progress(now)
        }
    }
}

impl Effects {
    /// Starts a ramp, or writes its end at once if it takes no time.
    pub(super) fn begin_ramp(&mut self, ramp: Ramp) -> Result<(), EffectError> {
        NotFinite::unless(ramp.end.is_finite(), "end of the ramp")?;
        if ramp.target == Target::Scale && ramp.end.abs() > limits::SCALE.max() as f32 {
            return Err(EffectError::Limit(limits::SCALE));
        }
        if ramp.time < EPSILON {
            self.write(ramp.target, self.bounded(ramp.target, ramp.end));
            return Ok(());
        }
        self.add_ramp(ramp)
    }

    pub(super) fn add_ramp(&mut self, ramp: Ramp) -> Result<(), EffectError> {
        NotFinite::unless((ramp.end - ramp.start).is_finite(), "range of the ramp")?;
        NotFinite::unless(ramp.time.is_finite() && ramp.began.is_finite(), "time of the ramp")?;
        limits::RAMPS.check(self.ramps.len() + 1).map_err(EffectError::Limit)?;
        self.ramps.push(ramp);
        Ok(())
    }

    /// Call this when the host's clock jumps from `from` to `to`. The ramps and timers then go on
    /// from where they were.
    pub fn move_clock(&mut self, from: f64, to: f64) {
        self.ramps.iter_mut().for_each(|ramp| ramp.began = moved(ramp.began, from, to));
    }

    /// Writes each ramp's value for `now`, and gives `due` the script of each timer that has run
    /// out.
    ///
    /// If two ramps change one value, the one that started first wins until it ends. If both end in
    /// this step, the value comes from the one that ends later.
    ///
    /// # Errors
    /// A `now` that isn't finite changes nothing.
    pub fn step_ramps(&mut self, now: f64, mut due: impl FnMut(ScriptId)) -> Result<(), NotFinite> {
        NotFinite::unless(now.is_finite(), "time")?;
        for index in (0..self.ramps.len()).rev() {
            let ramp = self.ramps[index];
            match ramp.target {
                Target::Timer(script) if ramp.has_ended(now) => due(script),
                target => self.write(target, self.bounded(target, ramp.value(now))),
            }
        }
        if self.ramps.iter().filter(|ramp| ramp.has_ended(now)).count() > 1 {
            self.settle_ended(now);
        }
        self.ramps.retain(|ramp| !ramp.has_ended(now));
        Ok(())
    }

    /// Without this, hiding and then unhiding in one long frame would leave the object hidden.
    fn settle_ended(&mut self, now: f64) {
        self.settle(Target::Scale, now);
        for channel in [Channel::Translucency, Channel::Luminosity, Channel::Diffuse] {
            self.settle(Target::AllParts(channel), now);
            for index in 0..self.parts().len() {
                self.settle(Target::Part(channel, index), now);
            }
        }
    }

    /// Writes one value again, from the ramp that wins on that value.
    fn settle(&mut self, target: Target, now: f64) {
        let rivals = self.ramps.iter().filter(|ramp| ramp.covers(target));
        let shown = match rivals.clone().next() {
            // In a tie `max_by` gives the last element, which is the newest ramp.
            Some(oldest) if oldest.has_ended(now) => {
                rivals.filter(|ramp| ramp.has_ended(now)).max_by(|a, b| a.due().total_cmp(&b.due()))
            }
            oldest => oldest,
        };
        if let Some(&ramp) = shown {
            self.write(target, self.bounded(ramp.target, ramp.value(now)));
        }
    }

    /// The whole object's translucency can't be set below the base translucency, but a single
    /// part's can.
    fn bounded(&self, target: Target, value: f32) -> f32 {
        match target {
            Target::AllParts(Channel::Translucency) => value.max(self.base_translucency),
            _ => value,
        }
    }

    fn write(&mut self, target: Target, value: f32) {
        let cloaked = self.cloaked;
        let set = |channel, part: &mut PartEffects| match channel {
            Channel::Translucency if cloaked => {}
            Channel::Translucency => part.set_translucency(value),
            Channel::Luminosity => part.luminosity = value,
            Channel::Diffuse => part.diffuse = value,
        };
        match target {
            Target::Timer(_) => {}
            Target::Scale => self.scale = value,
            Target::AllParts(channel) => self.look.change_all(|part| set(channel, part)),
            Target::Part(channel, index) => self.look.change_one(index, |part| set(channel, part)),
        }
    }
}
