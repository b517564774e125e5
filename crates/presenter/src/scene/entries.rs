//! Where a scene keeps its entries.

use educe::Educe;

use super::entry::Entry;
use acanim_dat_schema::prefetch::prefetch_value;

/// An entry for each of the world's slots.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct Entries {
    entries: Vec<Option<Entry>>,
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
        self.entries.get_mut(slot)?.as_mut()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut().flatten()
    }

    /// The place for a slot's entry, to fill or to empty.
    pub(super) fn place(&mut self, slot: usize) -> &mut Option<Entry> {
        if slot >= self.entries.capacity() {
            // Entries are large, so doubling the array would waste much memory.
            self.entries.reserve_exact(slot + slot / 8 + 1 - self.len());
        }
        self.resize(self.len().max(slot + 1));
        &mut self.entries[slot]
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: usize) {
        prefetch_value(self.entries.as_ptr().wrapping_add(slot));
    }

    #[inline]
    pub(super) fn resize(&mut self, len: usize) {
        if len != self.len() {
            self.entries.resize_with(len, || None);
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.resize(self.entries.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        self.entries.shrink_to_fit();
    }
}
