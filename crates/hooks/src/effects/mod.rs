//! The state that hooks change.

mod apply;
mod ramp;

use acanim_csequence::{Limit, NotFinite};
pub use apply::WorldRequest;
use glam::{Vec2, Vec3};
use ramp::Ramp;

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

    /// Whether it stays ethereal only because something was inside it. If so, ask again in each
    /// step.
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

    /// Changes the number of parts. Those that remain keep their values, and new ones take the
    /// object's no-draw.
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

    /// Answers [`WorldRequest::EndEthereal`]. As in the client, an occupied object is ethereal
    /// until it is free.
    pub fn end_ethereal(&mut self, is_occupied: bool) {
        self.ethereal = if is_occupied { Ethereal::Ending } else { Ethereal::Off };
    }
}
