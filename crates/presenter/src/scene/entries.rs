//! Where a scene keeps its entries.

use std::sync::OnceLock;

use educe::Educe;

use super::entry::Entry;
use crate::Bounds;
use crate::prefetch::prefetch;

/// An entry for each of the world's slots.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct Entries {
    entries: Vec<Option<Entry>>,
    /// The bounds of what stands still, once a view has needed them. They lie side by side, so that
    /// culling a town's scenery reads little memory.
    still_bounds: Vec<OnceLock<Bounds>>,
}

impl Entries {
    /// One more than the highest slot that there is room for.
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> Option<&Entry> {
        self.entries.get(slot)?.as_ref()
    }

    /// A slot's entry, to change.
    #[inline]
    pub(super) fn get_mut(&mut self, slot: usize) -> Option<&mut Entry> {
        self.still_bounds.get_mut(slot)?.take();
        self.entries.get_mut(slot)?.as_mut()
    }

    /// The place for a slot's entry, to fill or to empty.
    pub(super) fn place(&mut self, slot: usize) -> &mut Option<Entry> {
        if slot >= self.entries.capacity() {
            // Entries are large, so doubling the array would waste much memory.
            self.entries.reserve_exact(slot + slot / 8 + 1 - self.len());
        }
        self.resize(self.len().max(slot + 1));
        self.still_bounds[slot].take();
        &mut self.entries[slot]
    }

    /// Where to keep a slot's bounds until its entry next changes.
    #[inline]
    pub(super) fn still_bounds(&self, slot: usize) -> Option<&OnceLock<Bounds>> {
        self.still_bounds.get(slot)
    }

    /// Each slot, with its bounds if they are kept.
    #[inline]
    pub(super) fn all_still_bounds(&self) -> impl Iterator<Item = (usize, Option<Bounds>)> {
        self.still_bounds.iter().map(|bounds| bounds.get().copied()).enumerate()
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: usize) {
        // An entry may start in the middle of a cache line, and so reach into one more.
        prefetch(self.entries.as_ptr().wrapping_add(slot), size_of::<Entry>() + 48);
    }

    #[inline]
    pub(super) fn resize(&mut self, len: usize) {
        if len != self.len() {
            self.entries.resize_with(len, || None);
            self.still_bounds.resize_with(len, OnceLock::new);
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.resize(self.entries.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        self.entries.shrink_to_fit();
        self.still_bounds.shrink_to_fit();
    }
}
