//! How each of an object's parts is drawn.

use acanim_dat_schema::shared::SharedList;
use educe::Educe;
use glam::Vec2;

/// How one part is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
        Self::NONE
    }
}

impl PartEffects {
    /// A part that no hook has changed.
    pub const NONE: Self = Self {
        no_draw: false,
        translucency: 0.0,
        luminosity: 0.0,
        diffuse: 1.0,
        texture_velocity: Vec2::ZERO,
    };

    /// A translucency of exactly 1 hides the part and keeps its stored translucency. Any other
    /// value shows the part.
    pub(super) fn set_translucency(&mut self, value: f32) {
        self.no_draw = value == 1.0;
        if !self.no_draw {
            self.translucency = value;
        }
    }
}

/// Every part's values, with a count of the changes to them.
#[derive(Educe)]
#[educe(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Look {
    /// What has been written to the whole object. A part that is added later starts with this.
    pub(super) whole: PartEffects,
    #[cfg_attr(feature = "save", serde(with = "super::saved"))]
    pub(super) parts: SharedList<PartEffects>,
    #[cfg_attr(feature = "save", serde(skip))]
    pub(super) revision: u64,
    /// True only if every part equals `whole`. That saves reading them.
    #[cfg_attr(feature = "save", serde(skip))]
    #[educe(Debug(ignore))]
    is_known_even: bool,
}

impl Look {
    pub(super) fn new(part_count: usize) -> Self {
        let whole = PartEffects::default();
        let parts = std::iter::repeat_n(whole, part_count).collect();
        Self { parts, whole, revision: 0, is_known_even: true }
    }

    /// Whether every part has what was written to the whole object.
    #[inline]
    pub(super) fn is_even(&self) -> bool {
        self.is_known_even || self.parts.iter().all(|part| *part == self.whole)
    }

    pub(super) fn change_all(&mut self, change: impl Fn(&mut PartEffects)) {
        let before = self.whole;
        self.is_known_even = self.is_even();
        change(&mut self.whole);
        self.revision += u64::from(match self.is_known_even {
            true => {
                self.parts.edit().fill(self.whole);
                self.whole != before && !self.parts.is_empty()
            }
            false => change_each(self.parts.edit(), change),
        });
    }

    /// An index that is out of range changes nothing.
    pub(super) fn change_one(&mut self, index: usize, change: impl Fn(&mut PartEffects)) {
        self.is_known_even = false;
        self.revision += u64::from(change_each(self.parts.edit().get_mut(index), change));
    }
}

/// Returns whether any part is different afterwards.
fn change_each<'a>(
    parts: impl IntoIterator<Item = &'a mut PartEffects>,
    change: impl Fn(&mut PartEffects),
) -> bool {
    let mut parts = parts.into_iter();
    let differs = parts.any(|part| {
        let before = *part;
        change(part);
        *part != before
    });
    parts.for_each(change);
    differs
}
