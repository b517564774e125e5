//! Bounds on work and memory, far above what the game's data needs.

use acanim_csequence::Limit;

/// Completions that one object keeps for the next frame. Later ones are dropped until a frame is
/// run.
pub const UNDELIVERED_COMPLETIONS: Limit = Limit::new(4096, "completions waiting for a frame");
/// Problems in one frame's report. Later ones are only traced.
pub const PROBLEMS: Limit = Limit::new(10_000, "problems in one frame");
/// Movement keys that are down together. The oldest is forgotten.
pub const HELD_KEYS: Limit = Limit::new(32, "held keys");
/// Messages that wait for objects which haven't been described. Another is refused.
pub const WAITING_MESSAGES: Limit = Limit::new(4096, "messages waiting for their objects");
/// The same for any one object.
pub const WAITING_FOR_ONE: Limit = Limit::new(256, "messages waiting for one object");
/// Children that a parent has named, and that haven't been described. Another claim is refused.
pub const CLAIMS: Limit = Limit::new(4096, "claims on children that haven't been described");
/// Texture swaps that one object keeps. Those that later ones cover are forgotten, and then the oldest.
pub const TEXTURE_SWAPS: Limit = Limit::new(1024, "texture swaps on one object");
/// Objects whose deletion is remembered, so that late messages about them are dropped.
pub const DELETIONS: Limit = Limit::new(65_536, "remembered deletions");
/// Part swaps, textures, sub-palettes or children in one message. A longer list refuses the message.
pub const MESSAGE_LIST: Limit = Limit::new(256, "part swaps or children in one message");
/// Parts that a saved object has beyond its Setup's. More refuse the file.
pub const SAVED_EXTRA_PARTS: Limit = Limit::new(4096, "parts beyond a saved object's own");
/// The hooks that a saved object has waiting, times its parts and children, as each hook may go
/// through those. More refuse the file.
pub const SAVED_HOOK_WORK: Limit =
    Limit::new(1 << 24, "waiting hooks times parts on a saved object");
