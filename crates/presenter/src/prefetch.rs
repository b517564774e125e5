//! Asking the processor for memory before it is needed. That has no effect but on speed.

const CACHE_LINE: usize = 64;

/// Starts loading `bytes` bytes from `start`, which needn't be a valid address.
#[inline(always)]
pub(crate) fn prefetch<T>(start: *const T, bytes: usize) {
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(start.cast::<u8>().wrapping_add(line * CACHE_LINE));
    }
}
