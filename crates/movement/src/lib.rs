#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod actor;
mod flight;
mod guidance;
mod interpreter;
mod jump;
mod sink;
mod skill;
mod time;

pub use acanim_csequence as csequence;
pub use acanim_dat_schema as dat_schema;
pub use acanim_motiontable as motiontable;
pub use acanim_wire as wire;
#[cfg(feature = "save")]
#[doc(hidden)]
pub use actor::saved;
pub use actor::{Actor, Controls, Cursor, Journey, Leg, Situation};
pub use flight::{Flight, Impact, WALKABLE};
pub use glam;
pub use guidance::{CorrectionLimit, Errand, ErrandEnd, Goal, Size, Target, facing, heading_of};
pub use interpreter::{Intent, Interpreter, MotionError, ObjectFlags, Refusal};
pub use jump::Jump;
pub use sink::ActorSink;
pub use skill::{load, run_rate};
pub use time::moved;
