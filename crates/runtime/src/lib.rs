#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod actor;
mod cursor;
mod flags;
mod host;
pub mod limits;
pub mod wire;
mod world;

pub use acanim_csequence as csequence;
pub use acanim_dat_schema as dat_schema;
pub use acanim_hooks as hooks;
pub use acanim_motiontable as motiontable;
pub use actor::{Actor, Controls, Intent, Interpreter, MotionError};
pub use cursor::Cursor;
pub use flags::ObjectFlags;
pub use glam;
pub use host::{Contact, Host, Move};
pub use world::{
    Attachment, FrameReport, Object, ObjectKey, ObjectSpec, Part, Problem, ProblemKind, Revision,
    Stage, World, WorldError, WorldId, WorldOptions, run_frame,
};
