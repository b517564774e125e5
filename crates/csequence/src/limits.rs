//! Bounds on work and memory, far above what the game's data needs.

use std::fmt;

/// A bound that the library keeps to, and reports when it is met. Each crate lists its own in
/// `limits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limit {
    max: usize,
    what: &'static str,
}

impl Limit {
    /// At most `max` of `what`.
    pub const fn new(max: usize, what: &'static str) -> Self {
        Self { max, what }
    }

    /// The most that is allowed.
    #[inline]
    pub const fn max(self) -> usize {
        self.max
    }

    /// Fails with this limit if `count` is over it.
    #[inline]
    pub const fn check(self, count: usize) -> Result<(), Self> {
        if count <= self.max { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // This limit isn't a count, so the message leaves its number out.
            ROOT_RANGE => write!(f, "the limit on the root's position (it left the range of f32)"),
            Self { max, what } => write!(f, "the limit of {max} {what}"),
        }
    }
}

/// The most nodes that one update passes. After that it drops the rest of its time.
pub const NODES_PER_UPDATE: Limit = Limit::new(4096, "nodes in one update");
/// The most keyframes that one update crosses. After that it drops the rest of its time.
pub const FRAMES_PER_UPDATE: Limit = Limit::new(1 << 20, "frames in one update");
/// The most stored hooks that one update raises. After that it drops the rest of its time.
pub const HOOKS_PER_UPDATE: Limit = Limit::new(1 << 16, "hooks in one update");
/// An update that would carry the root beyond the range of `f32` leaves it where it was. Its
/// [`Limit::max`] is only the width of that type.
pub const ROOT_RANGE: Limit = Limit::new(32, "bits in a coordinate of the root");
/// The most nodes in a sequence. Adding one more is an error.
pub const NODES: Limit = Limit::new(1 << 16, "nodes in a sequence");
