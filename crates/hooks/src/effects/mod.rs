//! The state that hooks change.

mod apply;
mod look;
mod ramp;
#[cfg(feature = "save")]
pub(crate) mod saved;

use acanim_csequence::{Limit, NotFinite};
pub use apply::WorldRequest;
use educe::Educe;
use glam::Vec3;
use look::Look;
pub use look::PartEffects;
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
    /// Too many ramps are running, or a scale is too large.
    #[error("{0} is met")]
    Limit(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ethereal {
    Off,
    On,
    /// The object stays ethereal until nothing is inside it.
    Ending,
}

/// Everything that hooks change on one object, with its running ramps and timers.
///
/// Nothing is undone when an animation or a script ends.
///
/// ```
/// use acanim_hooks::Effects;
/// use acanim_hooks::dat_schema::HookKind;
///
/// let mut effects = Effects::new(2);
/// effects.apply(&HookKind::Transparent { start: 0.0, end: 1.0, time: 2.0 }, 10.0, || 0.0)?;
/// effects.step_ramps(10.5, |_| {})?;
/// assert_eq!(effects.parts()[1].translucency, 0.25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Educe)]
#[educe(Clone)]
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
    look: Look,
}

impl Effects {
    /// The starting values for an object of `part_count` parts.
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
            look: Look::new(part_count),
        }
    }

    /// Each part's values.
    #[inline]
    pub fn parts(&self) -> &[PartEffects] {
        self.look.parts()
    }

    /// Rises whenever one of [`Self::parts`] really changes.
    #[inline]
    pub fn look_revision(&self) -> u64 {
        self.look.revision()
    }

    /// One factor for all axes, on root motion and on the parts.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The object's own spin about the world's axes, separate from the sequence's omega.
    #[inline]
    pub fn omega(&self) -> Vec3 {
        self.omega
    }

    /// When the whole object's translucency is set, it doesn't go below this value.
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

    /// The object's no-draw flag. Each part's own flag decides whether that part is drawn.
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

    /// How many ramps and timers are running.
    pub fn ramp_count(&self) -> usize {
        self.ramps.len()
    }

    /// Changes the number of parts. Those that remain keep their values, and new ones start with
    /// the values that were last written to the whole object.
    pub fn set_part_count(&mut self, part_count: usize) {
        self.look.resize(part_count);
    }

    /// Sets [`Self::scale`]. If a scale ramp is running, its next step overwrites this.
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

    /// Sets [`Self::base_translucency`], and gives it to every part at once unless the object is
    /// cloaked. A hidden part stays hidden.
    pub fn set_base_translucency(&mut self, base: f32) -> Result<(), NotFinite> {
        NotFinite::unless(base.is_finite(), "translucency")?;
        self.base_translucency = base;
        if !self.cloaked {
            self.look.change_all(|part| {
                let was_hidden = part.no_draw;
                part.set_translucency(base);
                part.no_draw |= was_hidden;
            });
        }
        Ok(())
    }

    /// Sets [`Self::is_ethereal`] at once, as a server's state does, whatever is inside.
    pub fn set_ethereal(&mut self, ethereal: bool) {
        self.ethereal = if ethereal { Ethereal::On } else { Ethereal::Off };
    }

    /// Sets [`Self::lights_on`].
    pub fn set_lights(&mut self, lights_on: bool) {
        self.lights_on = lights_on;
    }

    /// Sets [`Self::is_cloaked`].
    pub fn set_cloaked(&mut self, cloaked: bool) {
        self.cloaked = cloaked;
    }

    /// Sets no-draw on the object and on every part.
    pub fn set_no_draw(&mut self, no_draw: bool) {
        self.no_draw = no_draw;
        self.look.change_all(|part| part.no_draw = no_draw);
    }

    /// Sets no-draw on one part.
    pub fn set_part_no_draw(&mut self, part: usize, no_draw: bool) -> Result<(), EffectError> {
        self.parts().get(part).ok_or(EffectError::NoSuchPart(part))?;
        self.look.change_one(part, |part| part.no_draw = no_draw);
        Ok(())
    }

    /// Answers [`WorldRequest::EndEthereal`]. As in the client, an object with something inside it
    /// stays ethereal until that has left.
    pub fn end_ethereal(&mut self, is_occupied: bool) {
        self.ethereal = if is_occupied { Ethereal::Ending } else { Ethereal::Off };
    }
}
