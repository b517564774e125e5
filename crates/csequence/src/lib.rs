#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod arithmetic;
mod error;
pub mod limits;
mod node;
mod node_list;
mod sequence;
mod snapshot;
mod update;

pub use acanim_dat_schema as dat_schema;
pub use arithmetic::FrameExt;
pub use error::{NotFinite, SequenceError};
pub use glam;
pub use limits::Limit;
pub use node::{Node, Reading};
pub use sequence::Sequence;
pub use snapshot::SnapshotError;
pub use update::{HookSink, Progress};

/// The client's threshold for a time, rate or angle that is too small to count.
pub const EPSILON: f32 = 0.0002;
