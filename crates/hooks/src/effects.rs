//! The state that hooks change, and what each type does to it.

use acanim_csequence::{EPSILON, Limit, NotFinite};
use acanim_dat_schema::{HookKind, ScriptId};
use glam::{Vec2, Vec3};

use crate::limits;
use crate::ramp::{Channel, Ramp, Target};

/// An effect was refused, and changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EffectError {
    /// A number isn't finite.
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
    /// The object has no part of this index.
    #[error("there is no part {0}")]
    NoSuchPart(usize),
    /// Too many ramps are running.
    #[error("{0} is met")]
    Limit(Limit),
}

/// The rest of a hook's effect, which needs more than the object's own state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldRequest {
    /// Find out whether something is inside the object, and tell [`Effects::end_ethereal`].
    EndEthereal,
    /// Play the object's default script.
    PlayDefaultScript,
    /// Play the default script of the first child that is attached at this part.
    PlayChildScript(usize),
    /// Play this script, if the object is in the world.
    PlayScript(ScriptId),
}

/// How one part is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartEffects {
    /// Whether it is left out.
    pub no_draw: bool,
    /// From 0, solid, towards 1, invisible.
    pub translucency: f32,
    /// Its emissive light.
    pub luminosity: f32,
    /// A factor on its diffuse light.
    pub diffuse: f32,
    /// How far its UVs scroll in a second.
    pub texture_velocity: Vec2,
}

impl Default for PartEffects {
    fn default() -> Self {
        Self {
            no_draw: false,
            translucency: 0.0,
            luminosity: 0.0,
            diffuse: 1.0,
            texture_velocity: Vec2::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ethereal {
    Off,
    On,
    /// On until nothing is inside the object.
    Ending,
}

/// Everything that hooks change on one object, with its running ramps and timers.
///
/// Nothing is undone when an animation or a script ends.
#[derive(Clone, Debug)]
pub struct Effects {
    scale: f32,
    omega: Vec3,
    base_translucency: f32,
    ethereal: Ethereal,
    no_draw: bool,
    lights_on: bool,
    cloaked: bool,
    /// Oldest first.
    ramps: Vec<Ramp>,
    parts: Vec<PartEffects>,
}

impl Effects {
    /// The first values, for an object of `part_count` parts.
    pub fn new(part_count: usize) -> Self {
        Self {
            scale: 1.0,
            omega: Vec3::ZERO,
            base_translucency: 0.0,
            ethereal: Ethereal::Off,
            no_draw: false,
            lights_on: true,
            cloaked: false,
            ramps: Vec::new(),
            parts: vec![PartEffects::default(); part_count],
        }
    }

    /// Each part's values.
    #[inline]
    pub fn parts(&self) -> &[PartEffects] {
        &self.parts
    }

    /// One factor for all axes, on root motion and on the parts.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The object's own spin about the world's axes, which isn't its sequence's.
    #[inline]
    pub fn omega(&self) -> Vec3 {
        self.omega
    }

    /// The least translucency that a write to the whole object gives.
    pub fn base_translucency(&self) -> f32 {
        self.base_translucency
    }

    /// Whether things pass through the object.
    pub fn is_ethereal(&self) -> bool {
        self.ethereal != Ethereal::Off
    }

    /// Whether it stays ethereal only because something was inside it. If so, ask again in each step.
    #[inline]
    pub fn is_ending_ethereal(&self) -> bool {
        self.ethereal == Ethereal::Ending
    }

    /// The object's no-draw flag. What is drawn goes by the parts' own flags.
    pub fn no_draw(&self) -> bool {
        self.no_draw
    }

    /// Whether the Setup's lights shine.
    pub fn lights_on(&self) -> bool {
        self.lights_on
    }

    /// Whether changes of translucency are ignored.
    pub fn is_cloaked(&self) -> bool {
        self.cloaked
    }

    /// Whether any ramp or timer is running.
    #[inline]
    pub fn has_ramps(&self) -> bool {
        !self.ramps.is_empty()
    }

    /// Changes the number of parts. Those that remain keep their values, and new ones take the object's no-draw.
    pub fn set_part_count(&mut self, part_count: usize) {
        self.parts
            .resize(part_count, PartEffects { no_draw: self.no_draw, ..PartEffects::default() });
    }

    /// Sets [`Self::scale`]. A running ramp goes on writing it.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), NotFinite> {
        NotFinite::unless(scale.is_finite(), "scale").map(|()| self.scale = scale)
    }

    /// Sets [`Self::omega`].
    pub fn set_omega(&mut self, omega: Vec3) -> Result<(), NotFinite> {
        NotFinite::unless(omega.is_finite(), "omega").map(|()| self.omega = omega)
    }

    /// Zeroes [`Self::omega`].
    #[inline]
    pub fn clear_omega(&mut self) {
        self.omega = Vec3::ZERO;
    }

    /// Sets [`Self::base_translucency`], for later writes.
    pub fn set_base_translucency(&mut self, base: f32) -> Result<(), NotFinite> {
        NotFinite::unless(base.is_finite(), "translucency").map(|()| self.base_translucency = base)
    }

    /// Sets [`Self::is_cloaked`].
    pub fn set_cloaked(&mut self, cloaked: bool) {
        self.cloaked = cloaked;
    }

    /// Sets no-draw on the object and on every part.
    pub fn set_no_draw(&mut self, no_draw: bool) {
        self.no_draw = no_draw;
        self.parts.iter_mut().for_each(|part| part.no_draw = no_draw);
    }

    /// Sets no-draw on one part.
    pub fn set_part_no_draw(&mut self, part: usize, no_draw: bool) -> Result<(), EffectError> {
        self.parts
            .get_mut(part)
            .map(|part| part.no_draw = no_draw)
            .ok_or(EffectError::NoSuchPart(part))
    }

    /// Answers [`WorldRequest::EndEthereal`]. As in the client, an occupied object is ethereal until it is free.
    pub fn end_ethereal(&mut self, is_occupied: bool) {
        self.ethereal = if is_occupied { Ethereal::Ending } else { Ethereal::Off };
    }

    /// Applies a hook at time `now`, and returns whatever is left for the world to do.
    ///
    /// `random` gives a number in `0..1`, and is called only for a CallPES with a pause. A part index
    /// that is out of range changes nothing.
    pub fn apply(
        &mut self,
        hook: &HookKind,
        now: f64,
        random: impl FnOnce() -> f32,
    ) -> Result<Option<WorldRequest>, EffectError> {
        match *hook {
            HookKind::Ethereal { ethereal: 0 } => return Ok(Some(WorldRequest::EndEthereal)),
            HookKind::DefaultScript => return Ok(Some(WorldRequest::PlayDefaultScript)),
            HookKind::DefaultScriptPart { part_index } => {
                return Ok(Some(WorldRequest::PlayChildScript(part_index as usize)));
            }
            HookKind::CallPes { script_id, pause } if pause < EPSILON => {
                return Ok(Some(WorldRequest::PlayScript(script_id)));
            }
            HookKind::CallPes { script_id, pause } => {
                self.push(Ramp {
                    target: Target::Timer(script_id),
                    start: 0.0,
                    end: 1.0,
                    time: pause * random(),
                    began: now,
                })?;
            }
            HookKind::Ethereal { .. } => self.ethereal = Ethereal::On,
            HookKind::NoDraw { no_draw } => self.set_no_draw(no_draw != 0),
            HookKind::SetLight { lights_on } => self.lights_on = lights_on != 0,
            HookKind::SetOmega { axis } => self.set_omega(axis)?,
            HookKind::TextureVelocity { u_speed, v_speed } => {
                self.scroll(None, Vec2::new(u_speed, v_speed))?
            }
            HookKind::TextureVelocityPart { part_index, u_speed, v_speed } => {
                self.scroll(Some(part_index as usize), Vec2::new(u_speed, v_speed))?;
            }
            _ => self.ramp_of(hook, now).map_or(Ok(()), |ramp| self.begin(ramp))?,
        }
        Ok(None)
    }

    fn ramp_of(&self, hook: &HookKind, began: f64) -> Option<Ramp> {
        let part = |channel, index: u32| {
            ((index as usize) < self.parts.len()).then_some(Target::Part(channel, index as usize))
        };
        let (target, start, end, time) = match *hook {
            HookKind::Transparent { start, end, time } => {
                (Target::AllParts(Channel::Translucency), start, end, time)
            }
            HookKind::Luminous { start, end, time } => {
                (Target::AllParts(Channel::Luminosity), start, end, time)
            }
            HookKind::Diffuse { start, end, time } => {
                (Target::AllParts(Channel::Diffuse), start, end, time)
            }
            HookKind::TransparentPart { part_index, start, end, time } => {
                (part(Channel::Translucency, part_index)?, start, end, time)
            }
            HookKind::LuminousPart { part_index, start, end, time } => {
                (part(Channel::Luminosity, part_index)?, start, end, time)
            }
            HookKind::DiffusePart { part_index, start, end, time } => {
                (part(Channel::Diffuse, part_index)?, start, end, time)
            }
            HookKind::Scale { end, time } => (Target::Scale, self.scale, end, time),
            _ => return None,
        };
        Some(Ramp { target, start, end, time, began })
    }

    fn begin(&mut self, ramp: Ramp) -> Result<(), EffectError> {
        if ramp.time < EPSILON {
            NotFinite::unless(ramp.end.is_finite(), "end of the ramp")?;
            self.write(ramp.target, ramp.end);
            return Ok(());
        }
        self.push(ramp)
    }

    fn push(&mut self, ramp: Ramp) -> Result<(), EffectError> {
        NotFinite::unless((ramp.end - ramp.start).is_finite(), "range of the ramp")?;
        NotFinite::unless(ramp.time.is_finite() && ramp.began.is_finite(), "time of the ramp")?;
        if self.ramps.len() >= limits::RAMPS.max() {
            return Err(EffectError::Limit(limits::RAMPS));
        }
        self.ramps.push(ramp);
        Ok(())
    }

    /// Writes each ramp's value for `now`, and gives `due` the script of each timer that has run out.
    ///
    /// The newest goes first, so of two ramps on one value the older shows.
    pub fn step_ramps(&mut self, now: f64, mut due: impl FnMut(ScriptId)) -> Result<(), NotFinite> {
        NotFinite::unless(now.is_finite(), "time")?;
        for index in (0..self.ramps.len()).rev() {
            let ramp = self.ramps[index];
            match ramp.target {
                Target::Timer(script) if ramp.has_ended(now) => due(script),
                target => self.write(target, ramp.value(now)),
            }
        }
        self.ramps.retain(|ramp| !ramp.has_ended(now));
        Ok(())
    }

    fn scroll(&mut self, part: Option<usize>, velocity: Vec2) -> Result<(), EffectError> {
        NotFinite::unless(velocity.is_finite(), "texture velocity")?;
        let chosen = self
            .parts
            .iter_mut()
            .enumerate()
            .filter(|&(index, _)| part.is_none_or(|part| part == index));
        chosen.for_each(|(_, part)| part.texture_velocity = velocity);
        Ok(())
    }

    fn write(&mut self, target: Target, value: f32) {
        let (channel, parts, value) = match target {
            Target::Timer(_) => return,
            Target::Scale => return self.scale = value,
            Target::AllParts(channel @ Channel::Translucency) => {
                (channel, &mut self.parts[..], value.max(self.base_translucency))
            }
            Target::AllParts(channel) => (channel, &mut self.parts[..], value),
            Target::Part(channel, index) => {
                (channel, self.parts.get_mut(index..=index).unwrap_or_default(), value)
            }
        };
        for part in parts {
            match channel {
                Channel::Translucency if self.cloaked => {}
                Channel::Translucency if value == 1.0 => part.no_draw = true,
                Channel::Translucency => (part.no_draw, part.translucency) = (false, value),
                Channel::Luminosity => part.luminosity = value,
                Channel::Diffuse => part.diffuse = value,
            }
        }
    }
}
