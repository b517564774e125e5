#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod effects;
pub mod limits;
mod queue;
mod scripts;
mod sink;

pub use acanim_csequence as csequence;
pub use acanim_dat_schema as dat_schema;
pub use acanim_motiontable as motiontable;
pub use acanim_movement::ErrandEnd;
pub use effects::{EffectError, Effects, EffectsMut, PartEffects, WorldRequest};
pub use glam;
pub use queue::{Batch, HookQueue};
#[cfg(feature = "save")]
#[doc(hidden)]
pub use scripts::saved::SavedScripts;
pub use scripts::{ScriptError, Scripts};
pub use sink::{Delivered, Delivery, Sink, SinkFailure, SinkResult, fan_out};
