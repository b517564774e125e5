//! Asking the processor for memory before it is needed.
//!
//! A frame goes through lists of objects that may lie anywhere in memory, and would spend half of
//! its time waiting for each. So it asks for those a few places down the list while it works.

use super::Body;

const CACHE_LINE: usize = 64;

/// Starts loading `value` into the cache. That has no effect but on speed.
#[doc(hidden)]
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for line in 0..size_of_val(value).div_ceil(CACHE_LINE) {
        prefetch_line(start.wrapping_add(line * CACHE_LINE));
    }
    // A value that doesn't start with a line may reach into one more.
    if size_of_val(value) > align_of_val(value) && align_of_val(value) < CACHE_LINE {
        prefetch_line(start.wrapping_add(size_of_val(value) - 1));
    }
}

/// The same for the one cache line at `address`, which needn't be valid.
#[doc(hidden)]
#[inline(always)]
pub fn prefetch_line<T>(address: *const T) {
    branches::prefetch_read_data::<T, 0>(address);
}

impl Body {
    /// Starts loading what a presenter reads of it.
    #[inline]
    pub(crate) fn prefetch_for_posing(&self) {
        prefetch(&self.root);
        prefetch(&self.sample);
        prefetch(&self.effects);
        prefetch(&self.clock);
    }
}
