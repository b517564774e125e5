//! Keeps a handle from being used while it is being changed.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering};

use atomic_refcell::{AtomicRef, AtomicRefCell, AtomicRefMut};

use crate::error::{Failure, Outcome};
use crate::kinds::Status;

/// A lock that refuses where another would wait, since a callback would be waiting for itself.
#[derive(Debug)]
pub(crate) struct Exclusive<T> {
    value: AtomicRefCell<T>,
    /// Whether a panic has left the value half changed.
    is_broken: AtomicBool,
}

/// The value, for as long as it is being changed.
pub(crate) struct Changing<'a, T> {
    value: AtomicRefMut<'a, T>,
    is_broken: &'a AtomicBool,
}

impl<T> Exclusive<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: AtomicRefCell::new(value), is_broken: AtomicBool::new(false) }
    }

    pub(crate) fn read(&self) -> Outcome<AtomicRef<'_, T>> {
        let value = self.value.try_borrow().ok();
        value.filter(|_| !self.is_broken.load(Ordering::Relaxed)).ok_or_else(|| self.refusal())
    }

    #[inline]
    pub(crate) fn write(&self) -> Outcome<Changing<'_, T>> {
        self.try_write().ok_or_else(|| self.refusal())
    }

    /// The same without the reason for a refusal.
    #[inline(always)]
    pub(crate) fn try_write(&self) -> Option<Changing<'_, T>> {
        let (value, is_broken) = (self.value.try_borrow_mut().ok()?, &self.is_broken);
        (!is_broken.load(Ordering::Relaxed)).then(|| Changing { value, is_broken })
    }

    /// Checks that it may be freed, which it may even after a panic.
    pub(crate) fn check_idle(&self) -> Outcome {
        self.value.try_borrow_mut().map(drop).map_err(|_| busy())
    }

    #[cold]
    fn refusal(&self) -> Failure {
        let message = "an earlier call met a bug in acanim, and left it unusable";
        match self.is_broken.load(Ordering::Relaxed) {
            true => Failure::new(Status::Panic, message),
            false => busy(),
        }
    }
}

#[cold]
fn busy() -> Failure {
    let message = "it is in use: this call is from inside its callback, or another thread has it";
    Failure::new(Status::Busy, message)
}

impl<T> Deref for Changing<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Changing<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T> Drop for Changing<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.is_broken.store(true, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::error::{acanim_last_error, guard};

    #[test]
    fn a_panic_is_a_status_after_which_the_handle_can_only_be_freed() {
        let handle = Exclusive::new(7);
        let status = guard(|| {
            let value = handle.write()?;
            panic!("broken at {}", *value)
        });
        // SAFETY: the text ends in a NUL, and is read before the next failure.
        let message = unsafe { CStr::from_ptr(acanim_last_error()) };
        assert_eq!((status, message), (Status::Panic, c"a bug in acanim: broken at 7"));
        assert_eq!(guard(|| handle.read().map(drop)), Status::Panic);
        assert_eq!(guard(|| handle.check_idle()), Status::Ok);
    }
}
