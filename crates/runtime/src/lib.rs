#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod body;
mod error;
pub mod keys;
pub mod limits;
pub mod roster;
#[cfg(feature = "save")]
pub mod save;
pub mod world;

/// What a presenter needs in order to draw a world. Hosts have no use for it.
pub mod stage {
    pub use crate::body::lead::Lead;
    pub use crate::body::sample::{Revision, Trail};
    pub use crate::world::frame::{Recorder, Stage, run_frame};
    pub use crate::world::key::WorldId;
}

pub use error::WorldError;
pub use {
    acanim_csequence as csequence, acanim_dat_schema as dat_schema, acanim_hooks as hooks,
    acanim_motiontable as motiontable, acanim_movement as movement, acanim_wire as wire, glam,
};

// The reference lists these under their modules and crates, which keeps its first page short.
#[doc(no_inline)]
pub use {
    acanim_movement::{
        Actor, Controls, CorrectionLimit, Cursor, Errand, ErrandEnd, Goal, Intent, Interpreter,
        Journey, Jump, Leg, MotionError, ObjectFlags, Size, Target, facing, heading_of,
    },
    acanim_wire::{Link, MovementUpdate, PartSwap, PositionUpdate, ServerId, StateWord},
    body::*,
    keys::*,
    roster::*,
    world::*,
};
