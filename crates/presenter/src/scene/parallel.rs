//! Shares work among the threads of the host's rayon pool.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Items that a thread takes at once.
const BATCH: usize = 64;
/// With fewer items, waking the other threads costs more than it saves.
const MIN_ITEMS: usize = 512;

/// A slot map can't be split, and a list of its entries would have to be allocated in every frame. So
/// the threads take batches from one iterator.
pub(super) fn for_each<I: Iterator + Send>(count: usize, items: I, work: impl Fn(I::Item) + Sync) {
    if count < MIN_ITEMS {
        return items.for_each(work);
    }
    let items = Mutex::new(items.fuse());
    let take_batch = || -> [Option<I::Item>; BATCH] {
        let mut items = items.lock().unwrap_or_else(PoisonError::into_inner);
        std::array::from_fn(|_| items.next())
    };
    (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
        while let batch @ [Some(_), ..] = take_batch() {
            batch.into_iter().flatten().for_each(&work);
        }
    });
}
