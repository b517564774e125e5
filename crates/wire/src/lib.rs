#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bytes;
mod client;
mod errand;
mod error;
mod id;
mod look;
mod movement;
mod physics;
mod place;
mod raw;
mod server;
mod stamp;
mod state;
mod state_word;
mod update;
mod weenie;

pub use acanim_dat_schema as dat_schema;
pub use client::{ClientAction, ClientMessage, JumpReport, MoveToState, PositionReport};
pub use errand::{ErrandFlags, ErrandParams, WireErrand};
pub use error::WireError;
pub use glam;
pub use id::{Link, ServerId, ServerId as TargetId};
pub use look::{ObjDesc, Paint, PartSwap, SubPalette, TextureSwap};
pub use movement::{Order, ServerMovement};
pub use physics::{DescribedMovement, PhysicsDesc};
pub use place::{Anchor, CellId, Place, Point, Position};
pub use raw::{HoldKey, RawAxis, RawState};
pub use server::{ServerMessage, WireDescription};
pub use stamp::{PlaceStamps, Stamp, Stamps};
pub use state::{WireAction, WireState};
pub use state_word::StateWord;
pub use update::{MovementUpdate, PositionPack, PositionUpdate};
pub use weenie::{Weenie, WireRole};
