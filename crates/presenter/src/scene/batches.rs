//! Works through an iterator a batch at a time, on one thread or on the host's rayon pool.

/// Only the last batch has gaps, at its end.
pub(super) type Batch<T> = [Option<T>; 64];

fn take<I: Iterator>(items: &mut I) -> Option<Batch<I::Item>> {
    Some(std::array::from_fn(|_| items.next())).filter(|batch: &Batch<_>| batch[0].is_some())
}

pub(super) fn for_each<I: Iterator>(items: I, work: impl Fn(Batch<I::Item>)) {
    let mut items = items.fuse();
    std::iter::from_fn(|| take(&mut items)).for_each(work);
}

/// With fewer items, waking the other threads costs more than it saves.
#[cfg(feature = "rayon")]
pub(super) const MIN_PARALLEL_ITEMS: usize = 512;

/// A slot map can't be split, and a list of its entries would have to be allocated in every frame.
/// So the threads take their batches from one iterator.
#[cfg(feature = "rayon")]
pub(super) fn for_each_in_parallel<I: Iterator + Send>(
    items: I,
    work: impl Fn(Batch<I::Item>) + Sync,
) {
    use std::sync::{Mutex, PoisonError};

    use rayon::prelude::*;

    let items = Mutex::new(items.fuse());
    let next = || take(&mut *items.lock().unwrap_or_else(PoisonError::into_inner));
    (0..rayon::current_num_threads())
        .into_par_iter()
        .for_each(|_| std::iter::from_fn(next).for_each(&work));
}
