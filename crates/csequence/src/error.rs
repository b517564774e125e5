//! Why a call is refused.

use crate::Limit;

/// The named number isn't finite, or wouldn't be after the call. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} isn't finite")]
pub struct NotFinite(pub &'static str);

impl NotFinite {
    /// Returns an error that names `what` if `is_finite` is false. It is public only for the crates
    /// above this one.
    #[doc(hidden)]
    #[inline]
    pub fn unless(is_finite: bool, what: &'static str) -> Result<(), Self> {
        if is_finite { Ok(()) } else { Err(Self(what)) }
    }
}

/// A call on a sequence was refused, and changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SequenceError {
    /// A number isn't finite.
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
    /// The sequence is full.
    #[error("{0} is met")]
    Limit(Limit),
}
