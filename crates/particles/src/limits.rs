//! Bounds on work and memory. Each is tested before any memory is taken.

use acanim_csequence::Limit;

/// The most particles that one emitter can have alive. A record with more slots doesn't load.
pub const SLOTS: Limit = Limit::new(8192, "slots in one emitter");
/// The most slots in all emitters together, with each emitter's rounded up to a power of two, and to
/// at least 8. A slot takes about 100 bytes.
pub const ALL_SLOTS: Limit = Limit::new(1 << 20, "slots in all emitters");
/// The most emitters in all.
pub const EMITTERS: Limit = Limit::new(1 << 16, "emitters");
/// The most emitters on one object, so that a script that runs wild leaves room for other objects.
pub const EMITTERS_ON_AN_OBJECT: Limit = Limit::new(256, "emitters on one object");
/// The most steps that one update makes up for. After a longer pause the earlier ones are dropped.
pub const STEPS_PER_UPDATE: Limit = Limit::new(30, "birth steps in one update");
/// The largest size of a number in an emitter's record or in a hook's offset, but for times. Up to
/// here, no particle's position can overflow.
pub const NUMBER: Limit = Limit::new(1_000_000, "on a number's size");
/// The largest size of a coordinate of an anchor, or of a shift of the origin.
pub const COORDINATE: Limit = Limit::new(1_000_000_000, "metres from the origin");

/// Whether all the numbers are finite, and no larger than `limit`.
#[inline]
pub(crate) fn allows(limit: Limit, numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= limit.max() as f32)
}
