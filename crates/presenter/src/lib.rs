#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod draw;
mod figure;
mod looping;
mod pose;
mod scene;

pub use acanim_csequence as csequence;
pub use acanim_dat_schema as dat_schema;
pub use acanim_hooks as hooks;
pub use acanim_motiontable as motiontable;
pub use acanim_runtime as runtime;
pub use draw::{Bounds, Draws, PartDraw, PartLook, View};
pub use figure::{DrawOptions, DrawPart, Drawn, Figure, LookupError};
pub use glam;
pub use looping::LoopingClip;
pub use pose::{MatrixSlot, Pose, PoseMode, slerp};
pub use scene::{Aspects, Change, ChangeTracker, Posed, Scene, SceneCheckpoint, Sighting};
