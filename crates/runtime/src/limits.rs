//! Bounds on work and memory, far above what the game's data needs.

use acanim_csequence::Limit;

/// Completions that one object keeps for the next frame. Later ones are dropped until a frame is
/// run.
pub const UNDELIVERED_COMPLETIONS: Limit = Limit::new(4096, "completions waiting for a frame");
/// Problems in one frame's report. Later ones are only traced.
pub const PROBLEMS: Limit = Limit::new(10_000, "problems in one frame");
