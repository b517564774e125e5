//! Bounds on work and memory, far above what the game's data needs.

use acanim_csequence::Limit;

/// The most motions that wait to complete. At this limit, the next request first removes the links,
/// as entering the world does.
pub const PENDING_MOTIONS: Limit = Limit::new(1024, "pending motions");
/// The most links that wait to play. At this limit, the next request first removes them, which
/// leaves room for any one request.
pub const PENDING_LINKS: Limit = Limit::new(1 << 15, "pending links");
/// The most modifiers on the stack. A request for one more is refused.
pub const MODIFIERS: Limit = Limit::new(64, "modifiers");
/// The most times that one request replays the modifiers. Without it, two modifiers could replace
/// each other as the cycle for ever.
pub const MODIFIER_REPLAYS: Limit = Limit::new(24, "replays of the modifiers in one request");
/// The most keyframes and hooks that one timing query goes through. A longer motion is an error.
pub const QUERY_STEPS: Limit = Limit::new(1 << 20, "frames and hooks in one timing query");
/// The size of one table's animations together, in units of a part's keyframe, about 32 bytes. A
/// larger table doesn't load.
pub const TABLE_SIZE: Limit = Limit::new(1 << 22, "part frames in one table");
