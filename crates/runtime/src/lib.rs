#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod body;
mod error;
mod keys;
pub mod limits;
mod roster;
#[cfg(feature = "save")]
pub mod save;
mod world;

pub use acanim_csequence as csequence;
pub use acanim_dat_schema as dat_schema;
pub use acanim_hooks as hooks;
pub use acanim_motiontable as motiontable;
pub use acanim_movement as movement;
pub use acanim_movement::{
    Actor, Controls, CorrectionLimit, Cursor, Errand, ErrandEnd, Goal, Intent, Interpreter,
    Journey, Jump, Leg, MotionError, ObjectFlags, Size, Target, facing, heading_of,
};
pub use acanim_wire as wire;
pub use acanim_wire::{Link, MovementUpdate, PartSwap, PositionUpdate, ServerId, StateWord};
pub use body::{
    Body, BodyEvent, BodyEvents, BodySink, Contact, Lead, LevelFloor, Moment, ObjectSpec, Part,
    Quanta, Quantum, Revision, ServerFloor, Step, Surroundings, Ticker, Trail,
};
pub use error::WorldError;
pub use glam;
pub use keys::{Due, Input, Keys, Response};
pub use roster::{Description, Known, Message, Notice, Role, Roster};
pub use world::{
    Attachment, Checkpoint, FrameReport, Host, Move, Object, ObjectEvents, ObjectKey, Problem,
    ProblemKind, Recorder, Stage, World, WorldId, WorldOptions, run_frame,
};
