//! Bounds on work and memory, far above what the game's data needs.

use acanim_csequence::Limit;

/// The most ramps and timers that run on one object. Starting one more is an error.
pub const RAMPS: Limit = Limit::new(1024, "ramps and timers on one object");
/// The most scripts in one object's queue. Adding one more is an error.
pub const QUEUED_SCRIPTS: Limit = Limit::new(1024, "queued scripts on one object");
/// The most script hooks that one object runs in one update. The rest wait for the next update.
pub const SCRIPT_HOOKS_PER_UPDATE: Limit = Limit::new(1024, "script hooks in one update");
/// The largest scale that an object can have. A larger one is refused, so that no transform can
/// overflow.
pub const SCALE: Limit = Limit::new(1_000_000, "times an object's own size");
