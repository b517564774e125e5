//! Keeps a handle from being used while it is being changed.

use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use crate::error::{Failure, Outcome};
use crate::kinds::Status;

/// A lock that refuses where another would wait, since a callback would be waiting for itself.
#[derive(Debug)]
pub(crate) struct Exclusive<T>(RwLock<T>);

impl<T> Exclusive<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    pub(crate) fn read(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.0.try_read().map_err(refusal)
    }

    #[inline]
    pub(crate) fn write(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.0.try_write().map_err(refusal)
    }

    /// Checks that it may be freed, which it may even after a panic.
    pub(crate) fn check_idle(&self) -> Outcome {
        match self.0.try_write() {
            Err(error @ TryLockError::WouldBlock) => Err(refusal(error)),
            _ => Ok(()),
        }
    }
}

#[cold]
fn refusal<T>(error: TryLockError<T>) -> Failure {
    match error {
        TryLockError::WouldBlock => Failure::new(
            Status::Busy,
            "it is in use: this call is from inside its callback, or another thread has it",
        ),
        TryLockError::Poisoned(_) => {
            Failure::new(Status::Panic, "an earlier call met a bug in acanim, and left it unusable")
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
            panic!("broken at {value}")
        });
        // SAFETY: the text ends in a NUL, and is read before the next failure.
        let message = unsafe { CStr::from_ptr(acanim_last_error()) };
        assert_eq!((status, message), (Status::Panic, c"a bug in acanim: broken at 7"));
        assert_eq!(guard(|| handle.read().map(drop)), Status::Panic);
        assert_eq!(guard(|| handle.check_idle()), Status::Ok);
    }
}
