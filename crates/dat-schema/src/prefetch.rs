//! Asking the processor for memory before it is needed. That has no effect but on speed.
//!
//! A loop over objects that may lie anywhere in memory would spend half of its time waiting for each.
//! So it asks for the one a few places down its list while it works.

const CACHE_LINE: usize = 64;

/// Starts loading `bytes` bytes from `start`, which needn't be a valid address.
#[inline(always)]
pub fn prefetch<T>(start: *const T, bytes: usize) {
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(start.cast::<u8>().wrapping_add(line * CACHE_LINE));
    }
}

/// The same for all of one value.
#[inline(always)]
pub fn prefetch_value<T>(value: *const T) {
    prefetch_all_but(value, 0);
}

/// The same without its last `skipped` bytes.
#[inline(always)]
pub fn prefetch_all_but<T>(value: *const T, skipped: usize) {
    // It may start in the middle of a cache line, and so reach into one more.
    prefetch(value, size_of::<T>() - skipped + CACHE_LINE.saturating_sub(align_of::<T>()));
}

/// Gives the same items, each `N` places after `expect` has been shown it.
#[inline(always)]
pub fn look_ahead<const N: usize, T: Copy>(
    items: impl Iterator<Item = T>,
    mut expect: impl FnMut(&T),
) -> impl Iterator<Item = T> {
    let (mut queue, mut next) = ([None; N], 0);
    items.map(Some).chain([None; N]).filter_map(
        #[inline(always)]
        move |newest| {
            newest.iter().for_each(&mut expect);
            next = (next + 1) % N;
            std::mem::replace(&mut queue[next], newest)
        },
    )
}
