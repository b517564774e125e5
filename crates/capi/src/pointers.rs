//! Reading and writing through the caller's pointers.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::error::{Failure, Outcome};
use crate::kinds::Status;

/// The reference in an argument, or else returns an error that names the argument.
macro_rules! need {
    ($argument:ident) => {
        $argument.ok_or_else(|| $crate::pointers::null(stringify!($argument)))?
    };
}
pub(crate) use need;

#[cold]
pub(crate) fn null(name: &str) -> Failure {
    Failure::new(Status::NullPointer, format_args!("`{name}` is null"))
}

/// Writes an answer, which is only worked out if there is somewhere to put it.
#[inline]
pub(crate) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    let out = need!(out);
    out.write(work()?);
    Ok(())
}

/// Writes an answer, unless the caller doesn't want it.
pub(crate) fn offer<T>(out: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// Gives the caller a new handle.
pub(crate) fn hand_over<T>(
    made: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    let made = need!(made);
    made.write(Box::into_raw(Box::new(make()?)));
    Ok(())
}

/// # Safety
/// `owned` is null, or came from [`hand_over`] and is never used again.
pub(crate) unsafe fn take_back<T>(owned: *mut T) -> Outcome {
    if !owned.is_null() {
        // SAFETY: `hand_over` made it from a box, and the caller gives it up.
        drop(unsafe { Box::from_raw(owned) });
    }
    Ok(())
}

/// Where an array starts. Only an empty one may be null.
fn start_of<T>(items: *const T, count: usize) -> Outcome<*mut T> {
    if count == 0 {
        Ok(std::ptr::dangling_mut())
    } else if items.is_null() {
        Err(Failure::new(Status::NullPointer, format_args!("an array of {count} is null")))
    } else if std::alloc::Layout::array::<T>(count).is_err() {
        Err(Failure::new(Status::InvalidArgument, format_args!("no array can hold {count}")))
    } else {
        Ok(items.cast_mut())
    }
}

/// # Safety
/// `items` is null, or points to `count` values that don't change during `'a`.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize) -> Outcome<&'a [T]> {
    let start = start_of(items, count)?;
    // SAFETY: the start isn't null and the size is possible; the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// # Safety
/// `text` is null, or ends in a NUL and doesn't change during `'a`.
pub(crate) unsafe fn utf8<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    // SAFETY: it isn't null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|_| Failure::new(Status::InvalidArgument, format_args!("`{name}` isn't UTF-8")))
}

/// An array of the caller's that is being filled. What doesn't fit is only counted.
pub(crate) struct Buffer<'a, T> {
    slots: &'a mut [MaybeUninit<T>],
    count: usize,
}

impl<T> Buffer<'_, T> {
    /// # Safety
    /// `items` is null, or has room for `capacity` values and is used by nothing else meanwhile.
    pub(crate) unsafe fn new(items: *mut T, capacity: usize) -> Outcome<Self> {
        let start = start_of(items, capacity)?.cast();
        // SAFETY: as in `array`, and a `MaybeUninit` may hold anything.
        Ok(Self { slots: unsafe { std::slice::from_raw_parts_mut(start, capacity) }, count: 0 })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            slot.write(item);
        }
        self.count += 1;
    }

    /// Lets `write` fill the room that is left. It returns how many items it has, fitting or not.
    #[inline]
    pub(crate) fn write_with(&mut self, write: impl FnOnce(&mut [MaybeUninit<T>]) -> usize) {
        self.count += write(self.slots.get_mut(self.count..).unwrap_or_default());
    }

    /// Fails if anything didn't fit.
    pub(crate) fn check(&self) -> Outcome {
        let (count, room) = (self.count, self.slots.len());
        if count > room {
            let message = format_args!("a buffer has room for {room}, but needs it for {count}");
            return Err(Failure::new(Status::ShortBuffer, message));
        }
        Ok(())
    }

    /// Copies a whole list, unless it doesn't fit.
    #[inline]
    pub(crate) fn copy<S>(
        mut self,
        items: impl IntoIterator<Item = S, IntoIter: ExactSizeIterator>,
        convert: impl Fn(S) -> T,
    ) -> Outcome {
        let items = items.into_iter();
        self.count = items.len();
        self.check()?;
        self.slots.iter_mut().zip(items).for_each(|(slot, item)| _ = slot.write(convert(item)));
        Ok(())
    }

    /// Copies a whole list, and says how long that is even if it doesn't fit.
    pub(crate) fn fill(
        mut self,
        items: impl IntoIterator<Item = T>,
        count: Option<&mut MaybeUninit<usize>>,
    ) -> Outcome {
        let count = need!(count);
        items.into_iter().for_each(|item| self.push(item));
        count.write(self.count);
        self.check()
    }
}
