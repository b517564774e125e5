//! What a view has to know of each object, kept side by side so that looking through a town reads
//! little memory. A scene keeps these only once a view has asked for them.

use std::sync::atomic::{AtomicBool, Ordering};

use acanim_runtime::{Body, ObjectKey};
use glam::Vec3;

use super::entry::{Entry, Hold};
use crate::Bounds;
use crate::draw::FourBounds;
use acanim_dat_schema::prefetch::prefetch;

/// A sphere that no view sees, and one that every view does.
const NOWHERE: Bounds = Bounds::new(Vec3::ZERO, f32::NEG_INFINITY);
const EVERYWHERE: Bounds = Bounds::new(Vec3::ZERO, f32::INFINITY);

/// What a [`Sighting`](super::Sighting) tells of an object, but for its sphere.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Outline {
    pub(super) key: ObjectKey,
    pub(super) dress_revision: u32,
    pub(super) scale: f32,
    /// The low bits of the scene's stamp when it last moved.
    pub(super) moved_at: u32,
    /// The slot of the object that holds it, or 0.
    pub(super) holder: u32,
    /// How much further than its holder it reaches, if it is held.
    pub(super) overhang: f32,
    pub(super) is_plain: bool,
    pub(super) is_still: bool,
}

impl Outline {
    /// That of an object which nothing holds.
    #[inline]
    pub(super) fn of(entry: &Entry, body: &Body) -> Self {
        let is_free = matches!(entry.hold, Hold::Free);
        Self {
            key: entry.key,
            dress_revision: entry.look.meshes,
            scale: entry.figure.scale(),
            moved_at: entry.stamps[0].max(entry.stamps[1]) as u32,
            holder: 0,
            overhang: 0.0,
            is_plain: entry.look.is_plain,
            is_still: !entry.figure.is_between_steps() && is_free && !body.is_animated(),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Outlines {
    is_asked_for: AtomicBool,
    is_kept: bool,
    /// For each slot. Without an outline, its entry has to be read.
    outlines: Vec<Option<Outline>>,
    /// The spheres of the same slots. A held object's is [`EVERYWHERE`], as it goes by its holder's.
    spheres: Vec<FourBounds>,
}

impl Outlines {
    /// Whether they are kept. If they aren't, they will be from the next frame on.
    #[inline]
    pub(super) fn ask(&self) -> bool {
        if !self.is_kept {
            self.is_asked_for.store(true, Ordering::Relaxed);
        }
        self.is_kept
    }

    /// Returns whether they are kept from now on, and so have to be made for every slot.
    pub(super) fn start_if_asked_for(&mut self) -> bool {
        let starts = !self.is_kept && *self.is_asked_for.get_mut();
        self.is_kept |= starts;
        starts
    }

    #[inline]
    pub(super) fn all(&self) -> &[Option<Outline>] {
        &self.outlines
    }

    #[inline]
    pub(super) fn sphere(&self, slot: usize) -> Bounds {
        self.spheres.get(slot / 4).map_or(NOWHERE, |four| four.get(slot % 4))
    }

    #[inline]
    pub(super) fn spheres(&self) -> &[FourBounds] {
        &self.spheres
    }

    /// Follows an entry that has just been recorded.
    #[inline]
    pub(super) fn follow(&mut self, entry: &Entry, body: &Body) {
        if !self.is_kept {
            return;
        }
        let (outline, bounds) = (Outline::of(entry, body), entry.bounds(body));
        let (outline, sphere) = match &entry.hold {
            Hold::Free => (Some(outline), bounds),
            Hold::By(holder, grip) => {
                let (holder, overhang) = (holder.slot() as u32, grip.overhang(bounds));
                (Some(Outline { holder, overhang, ..outline }), EVERYWHERE)
            }
            Hold::Nested(_) | Hold::Dropped => (None, EVERYWHERE),
        };
        self.set(entry.key.slot(), outline, sphere);
    }

    /// Says that a slot has nothing to draw.
    pub(super) fn empty(&mut self, slot: usize) {
        if slot < self.outlines.len() {
            self.set(slot, None, NOWHERE);
        }
    }

    #[inline]
    fn set(&mut self, slot: usize, outline: Option<Outline>, sphere: Bounds) {
        if slot >= self.outlines.len() {
            self.resize(slot + 1);
        }
        self.outlines[slot] = outline;
        self.spheres[slot / 4].set(slot % 4, sphere);
    }

    #[cold]
    fn resize(&mut self, len: usize) {
        self.outlines.resize(len, None);
        self.spheres.resize(len.div_ceil(4), FourBounds::NOWHERE);
    }

    pub(super) fn clear(&mut self) {
        self.resize(0);
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: usize) {
        if self.is_kept {
            prefetch(self.outlines.as_ptr().wrapping_add(slot), 1);
            prefetch(self.spheres.as_ptr().wrapping_add(slot / 4), 1);
        }
    }

    #[inline]
    pub(super) fn prefetch_outline(&self, slot: usize) {
        prefetch(self.outlines.as_ptr().wrapping_add(slot), 1);
    }

    /// `len` is the number of slots that have entries.
    pub(super) fn shrink_to_fit(&mut self, len: usize) {
        self.resize(len.min(self.outlines.len()));
        self.outlines.shrink_to_fit();
        self.spheres.shrink_to_fit();
    }
}
