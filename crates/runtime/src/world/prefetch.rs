//! Asking the processor for memory before it is needed.
//!
//! A tick goes through a list of objects that may lie anywhere in memory, and would spend half of
//! its time waiting for each. So it asks for the one a few places down the list while it works.

use super::Object;

const CACHE_LINE: usize = 64;

/// Starts loading an object into the cache. That affects only speed.
#[inline(always)]
pub(super) fn prefetch(object: &Object) {
    let start = std::ptr::from_ref(object).cast::<u8>();
    // An object may start in the middle of a cache line, and so reach into one more.
    // The range is half-open because the compiler doesn't unroll a loop over an inclusive one.
    for line in 0..size_of::<Object>() / CACHE_LINE + 1 {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * CACHE_LINE));
    }
}
