//! The objects that would be stepped if they were nearer to the viewer.

use educe::Educe;
use glam::Vec3;

use super::slot_set::SlotSet;
use crate::body::{ACTIVE_RADIUS, is_near};

/// Leaves room for rounding, as the test for being near is made in `f32`.
const CAUTION: f64 = 0.999;

/// Their origins are kept here, so a tick finds those that are now near without reading any object.
/// It skips the search until the viewer has moved far enough to reach the nearest.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct FarObjects {
    slots: SlotSet,
    /// Where each is, by slot.
    origins: Vec<Vec3>,
    /// Where the viewer was when they were last looked through.
    lookout: Vec3,
    /// How far the viewer can go from there before one of them may be near.
    leeway: f64,
}

impl FarObjects {
    /// Makes sure that inserting `slot` won't allocate.
    pub(super) fn make_room(&mut self, slot: usize) {
        self.slots.make_room(slot);
        self.origins.resize(self.origins.len().max(slot + 1), Vec3::ZERO);
    }

    pub(super) fn insert(&mut self, slot: usize, origin: Vec3) {
        self.make_room(slot);
        self.slots.insert(slot);
        self.origins[slot] = origin;
        self.leeway = self.leeway.min(leeway_at(distance_squared(self.lookout, origin)));
    }

    pub(super) fn remove(&mut self, slot: usize) {
        self.slots.remove(slot);
    }

    /// Takes out those that are near `viewer`, and gives each to `wake`.
    pub(super) fn take_near(&mut self, viewer: Option<Vec3>, mut wake: impl FnMut(usize)) {
        if viewer.is_some_and(|it| distance_squared(it, self.lookout).sqrt() < self.leeway) {
            return;
        }
        self.lookout = viewer.unwrap_or_default();
        let (mut nearest, mut next) = (f64::INFINITY, 0);
        while let Some(slot) = self.slots.first_from(next) {
            let origin = self.origins[slot];
            if is_near(viewer, origin) {
                self.slots.remove(slot);
                wake(slot);
            } else {
                nearest = nearest.min(distance_squared(self.lookout, origin));
            }
            next = slot + 1;
        }
        self.leeway = leeway_at(nearest);
    }
}

fn distance_squared(a: Vec3, b: Vec3) -> f64 {
    a.as_dvec3().distance_squared(b.as_dvec3())
}

fn leeway_at(distance_squared: f64) -> f64 {
    distance_squared.sqrt() * CAUTION - f64::from(ACTIVE_RADIUS)
}
