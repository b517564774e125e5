//! The state that hooks change.

mod apply;
mod edit;
mod look;
mod ramp;
#[cfg(feature = "save")]
mod saved;

use acanim_csequence::{Limit, NotFinite};
use acanim_dat_schema::prefetch::{prefetch, prefetch_value};
pub use apply::WorldRequest;
pub use edit::EffectsMut;
use educe::Educe;
use glam::Vec3;
use look::Look;
pub use look::PartEffects;
use ramp::Ramp;

/// An effect was refused, and changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Effects {
    scale: f32,
    omega: Vec3,
    base_translucency: f32,
    ethereal: bool,
    is_ending_ethereal: bool,
    no_draw: bool,
    lights_on: bool,
    cloaked: bool,
    look: Look,
    /// Oldest first.
    ramps: Vec<Ramp>,
    /// While a hidden holder keeps it from being drawn: the no-draw that it goes back to.
    #[doc(hidden)]
    #[cfg_attr(feature = "save", serde(skip))]
    pub own_no_draw: Option<bool>,
}

impl Effects {
    /// The starting values for an object of `part_count` parts.
    pub fn new(part_count: usize) -> Self {
        Self {
            scale: 1.0,
            omega: Vec3::ZERO,
            base_translucency: 0.0,
            ethereal: false,
            is_ending_ethereal: false,
            no_draw: false,
            lights_on: true,
            cloaked: false,
            ramps: Vec::new(),
            look: Look::new(part_count),
            own_no_draw: None,
        }
    }

    /// Each part's values.
    #[inline]
    pub fn parts(&self) -> &[PartEffects] {
        &self.look.parts
    }

    /// What was last written to the whole object, unless some part has values of its own.
    #[inline]
    pub fn of_every_part(&self) -> Option<&PartEffects> {
        self.look.is_even().then_some(&self.look.whole)
    }

    /// Rises whenever one of [`Self::parts`] really changes.
    #[inline]
    pub fn look_revision(&self) -> u64 {
        self.look.revision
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
        self.ethereal
    }

    /// Whether it stays ethereal only because something was inside it. If so, ask again in each
    /// step.
    #[inline]
    pub fn is_ending_ethereal(&self) -> bool {
        self.is_ending_ethereal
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

    /// Starts loading what [`Self::step_ramps`] reads beyond the effects themselves.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch(&self) {
        if let Some(ramp) = self.ramps.first() {
            prefetch_value(ramp);
            // The list's count of owners lies just before it.
            prefetch(self.parts().as_ptr().wrapping_sub(1), size_of_val(self.parts()) + 64);
        }
    }

    /// How many ramps and timers are running.
    pub fn ramp_count(&self) -> usize {
        self.ramps.len()
    }

    /// Sets the values that hooks set.
    #[inline]
    pub fn edit(&mut self) -> EffectsMut<'_> {
        EffectsMut(self)
    }

    /// Changes the number of parts. Those that remain keep their values, and new ones start with
    /// the values that were last written to the whole object.
    pub fn set_part_count(&mut self, part_count: usize) {
        self.look.parts.resize(part_count, self.look.whole);
    }

    /// Answers [`WorldRequest::EndEthereal`]. As in the client, an object with something inside it
    /// stays ethereal until that has left.
    pub fn end_ethereal(&mut self, is_occupied: bool) {
        (self.ethereal, self.is_ending_ethereal) = (is_occupied, is_occupied);
    }
}
