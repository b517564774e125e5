//! Shares a scene's entries among the threads of the host's rayon pool.

use acanim_runtime::ObjectKey;
use rayon::prelude::*;
use slotmap::SecondaryMap;

use super::Entry;

/// With fewer objects, waking the other threads costs more than it saves.
pub(super) const MIN_OBJECTS: usize = 512;

/// A slot map can't be split, so its entries are listed first. The list is empty between frames,
/// and is kept only for its memory.
#[derive(Debug, Default)]
pub(super) struct WorkList(Vec<(ObjectKey, &'static mut Entry)>);

impl WorkList {
    /// Each thread gets long runs, and mostly the same ones in every frame, which keeps them in its
    /// cache.
    pub(super) fn for_each(
        &mut self,
        entries: &mut SecondaryMap<ObjectKey, Entry>,
        work: impl Fn(ObjectKey, &mut Entry) + Sync,
    ) {
        let mut list: Vec<(ObjectKey, &mut Entry)> = std::mem::take(&mut self.0);
        list.extend(entries.iter_mut());
        list.par_iter_mut()
            .with_min_len(MIN_OBJECTS / 4)
            .for_each(|(key, entry)| work(*key, entry));
        // Collecting in place hands the allocation back without the borrows.
        self.0 = list.into_iter().map_while(|_| None).collect();
    }
}
