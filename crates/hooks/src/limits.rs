//! Bounds on work and memory, far above what the game's data needs.

use acanim_csequence::Limit;

/// Ramps and timers running on one object. Another is refused.
pub const RAMPS: Limit = Limit::new(1024, "ramps and timers on one object");
/// Scripts in one object's queue. Another is refused.
pub const QUEUED_SCRIPTS: Limit = Limit::new(1024, "queued scripts on one object");
/// Script hooks that one object runs in one update. The rest wait for the next.
pub const SCRIPT_HOOKS_PER_UPDATE: Limit = Limit::new(1024, "script hooks in one update");
/// The size of an object's scale. A larger one is refused, so that no transform can overflow.
pub const SCALE: Limit = Limit::new(1_000_000, "times an object's own size");
