//! One emitter, and what a host reads from it.

mod placing;
mod stepping;

use std::sync::Arc;

use acanim_dat_schema::{Frame, GfxObjId};
use glam::Vec3;
use placing::Placing;
pub use stepping::Pace;
use stepping::Timeline;
pub(crate) use stepping::{Mount, usable};

use crate::extent::Extent;
use crate::slots::Slots;
use crate::{EmitterInfo, Particle, Sphere};

/// Tells an emitter from every other that its [`Particles`](crate::Particles) has had. A later
/// emitter has a larger one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EmitterId(pub u64);

/// A source of particles on one object, as of the latest update.
#[derive(Clone, Debug)]
pub struct Emitter<K> {
    id: EmitterId,
    mount: Mount<K>,
    info: Arc<EmitterInfo>,
    timeline: Timeline,
    /// The latest frame that the host gave.
    anchor: Frame,
    sight: Sight,
    born: u64,
    /// Where its origin was at the latest birth.
    birthplace: Vec3,
    slots: Slots,
    extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sight {
    Seen,
    Unseen,
    NoAnchor,
}

impl<K: Copy> Emitter<K> {
    /// The id that [`Particles::hook`](crate::Particles::hook) returned for it.
    #[inline]
    pub fn id(&self) -> EmitterId {
        self.id
    }

    /// The object that it belongs to.
    #[inline]
    pub fn owner(&self) -> K {
        self.mount.owner
    }

    /// The part that carries it, or `None` for the object's root.
    #[inline]
    pub fn part(&self) -> Option<u32> {
        self.mount.part
    }

    /// Its record.
    #[inline]
    pub fn info(&self) -> &EmitterInfo {
        &self.info
    }

    /// The mesh that each of its particles is drawn as.
    #[inline]
    pub fn mesh(&self) -> GfxObjId {
        self.info.mesh
    }

    /// Whether it bears no more. It is removed when its last particle has died.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.timeline.has_a_stop()
    }

    /// Whether the host saw it. One that isn't seen has nothing to draw.
    #[inline]
    pub fn is_seen(&self) -> bool {
        self.sight == Sight::Seen
    }

    /// Whether the host had no frame for its anchor, or one that isn't finite, has a rotation of 0 or
    /// is past [`limits::COORDINATE`](crate::limits::COORDINATE). It then counts as not seen.
    #[inline]
    pub fn lacks_anchor(&self) -> bool {
        self.sight == Sight::NoAnchor
    }

    /// How many births it has had, including those that made no particle because it wasn't seen.
    #[inline]
    pub fn born(&self) -> u64 {
        self.born
    }

    /// How many of its particles are alive.
    #[inline]
    pub fn living(&self) -> usize {
        self.slots.living()
    }

    /// A sphere around all that it draws, or `None` if it isn't seen or has no particles. Finding it
    /// takes the same short time for any number of particles.
    pub fn bounds(&self) -> Option<Sphere> {
        (self.is_seen() && self.living() > 0)
            .then(|| self.extent.sphere(self.base(), self.info.mesh_reach))
    }

    /// The particles to draw: none if it isn't seen, and otherwise all that aren't fully translucent.
    /// They are worked out as you take them, so an emitter that you don't draw costs little. `for_each`
    /// and `fold` are faster than a `for` loop.
    #[inline]
    pub fn drawn(&self) -> impl Iterator<Item = Particle> {
        Placing::new(self, true)
    }

    /// All of its living particles, in the order of their slots.
    #[inline]
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        Placing::new(self, false)
    }

    /// What its particles' courses are measured from.
    #[inline]
    fn base(&self) -> Vec3 {
        if self.info.follows { self.anchor.origin } else { Vec3::ZERO }
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        self.anchor.origin += by;
        self.birthplace += by;
        if !self.info.follows {
            self.slots.shift(by);
            self.extent.shift(by);
        }
    }

    pub(crate) fn into_slots(self) -> Slots {
        self.slots
    }
}
