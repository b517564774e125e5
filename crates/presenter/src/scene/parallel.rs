//! Shares work among the threads of the host's rayon pool.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// With fewer items, waking the other threads costs more than it saves.
pub(super) const MIN_ITEMS: usize = 512;
/// Items that a thread takes at once.
const BATCH: usize = 128;

/// A slot map can't be split, and a list of its entries would have to be allocated in every frame.
/// So the threads take batches from one iterator.
pub(super) fn for_each<I: Iterator + Send>(items: I, work: impl Fn(I::Item) + Sync) {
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
