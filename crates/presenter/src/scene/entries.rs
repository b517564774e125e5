//! Where a scene keeps its entries.

use acanim_dat_schema::prefetch::{prefetch, prefetch_value};
use educe::Educe;

use super::entry::Entry;

/// This many neighbouring places are all for scenery, or all for other objects.
const BLOCK: usize = 32;
const NOWHERE: u32 = u32::MAX;

/// The entries of the world's slots. Those of scenery are kept apart: scattered among them, each
/// creature's would be on its own memory page, and looking that page up costs as much as posing it.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct Entries {
    /// For each slot, where its entry is.
    places: Vec<u32>,
    entries: Vec<Option<Entry>>,
    /// For each block, whether it is for scenery.
    blocks: Vec<bool>,
    /// The empty places for other objects, and those for scenery.
    free: [Vec<u32>; 2],
}

impl Entries {
    /// One more than the highest slot that there is room for.
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> Option<&Entry> {
        self.entries.get(*self.places.get(slot)? as usize)?.as_ref()
    }

    /// A slot's entry, to change.
    #[inline]
    pub(super) fn get_mut(&mut self, slot: usize) -> Option<&mut Entry> {
        self.entries.get_mut(*self.places.get(slot)? as usize)?.as_mut()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut().flatten()
    }

    /// Puts an entry in the slot of its key, in place of any other.
    pub(super) fn insert(&mut self, entry: Entry, is_scenery: bool) {
        let slot = entry.key.slot();
        self.resize(self.len().max(slot + 1));
        self.remove(slot);
        let place = self.free[usize::from(is_scenery)].pop();
        self.places[slot] = place.unwrap_or_else(|| self.add_block(is_scenery));
        self.entries[self.places[slot] as usize] = Some(entry);
    }

    /// Returns the block's first place, and lists the others as empty.
    fn add_block(&mut self, is_scenery: bool) -> u32 {
        let first = self.entries.len();
        if first + BLOCK > self.entries.capacity() {
            // Entries are large, so doubling the array would waste much memory.
            self.entries.reserve_exact(first / 8 + BLOCK);
        }
        self.entries.resize_with(first + BLOCK, || None);
        self.blocks.push(is_scenery);
        self.free[usize::from(is_scenery)].extend((first as u32 + 1..(first + BLOCK) as u32).rev());
        first as u32
    }

    pub(super) fn remove(&mut self, slot: usize) {
        if let Some(place) = self.places.get_mut(slot).filter(|place| **place != NOWHERE) {
            self.entries[*place as usize] = None;
            let is_scenery = self.blocks[*place as usize / BLOCK];
            self.free[usize::from(is_scenery)].push(std::mem::replace(place, NOWHERE));
        }
    }

    /// Prefetches what [`Self::prefetch`] has to read.
    #[inline]
    pub(super) fn prefetch_place(&self, slot: usize) {
        prefetch(self.places.as_ptr().wrapping_add(slot), 1);
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: usize) {
        if let Some(&place) = self.places.get(slot) {
            prefetch_value(self.entries.as_ptr().wrapping_add(place as usize));
        }
    }

    /// Makes room for `len` slots, and drops the entries of any others.
    #[inline]
    pub(super) fn resize(&mut self, len: usize) {
        (len..self.len()).for_each(|slot| self.remove(slot));
        self.places.resize(len, NOWHERE);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        let Self { places, mut entries, blocks, .. } = std::mem::take(self);
        for place in places.into_iter().filter(|&place| place != NOWHERE) {
            if let Some(entry) = entries[place as usize].take() {
                self.insert(entry, blocks[place as usize / BLOCK]);
            }
        }
        self.places.shrink_to_fit();
        self.entries.shrink_to_fit();
    }
}
