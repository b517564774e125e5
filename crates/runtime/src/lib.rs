#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod body;
mod interpreter;
mod keys;
pub mod limits;
mod movement;
mod roster;
#[cfg(feature = "save")]
pub mod save;
pub mod wire;
mod world;

pub use acanim_csequence as csequence;
pub use acanim_dat_schema as dat_schema;
pub use acanim_hooks as hooks;
pub use acanim_hooks::ErrandEnd;
pub use acanim_motiontable as motiontable;
pub use body::{
    Body, BodyError, BodyEvent, BodyEvents, BodySink, Contact, Lead, LevelFloor, Moment,
    ObjectSpec, Part, Quanta, Quantum, Revision, Step, Surroundings, Ticker, Trail, WorldError,
};
#[doc(hidden)]
pub use body::{prefetch, prefetch_line};
pub use glam;
pub use interpreter::{Actor, Controls, Cursor, Intent, Interpreter, MotionError, ObjectFlags};
pub use keys::{Due, Input, Keys, Response};
pub use movement::{
    CorrectionLimit, Errand, Goal, Journey, Jump, Leg, Size, Target, facing, heading_of,
};
pub use roster::{
    Description, Known, Link, Message, MovementUpdate, Notice, PartSwap, PositionUpdate, Role,
    Roster, ServerId, StateWord,
};
pub use world::{
    Attachment, Checkpoint, FrameReport, Host, Move, Object, ObjectEvents, ObjectKey, Problem,
    ProblemKind, Stage, World, WorldId, WorldOptions, run_frame,
};
