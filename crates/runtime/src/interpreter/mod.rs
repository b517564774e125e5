//! Turns key presses and a server's states into requests to a motion table. Nothing here knows
//! where an object is, or what time it is.
//!
//! [`Interpreter`] is the state, with the rules that need nothing else. [`Actor`] adds the sequencer
//! and the ground, and its calls are in `calls` and `apply`. [`Controls`] is their public face.

mod actor;
mod apply;
mod calls;
mod controls;
mod cursor;
mod error;
mod flags;
mod intent;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod state;

pub use actor::Actor;
pub use controls::Controls;
pub(crate) use controls::Pilot;
pub use cursor::Cursor;
pub use error::MotionError;
pub use flags::ObjectFlags;
pub use intent::Intent;
pub use state::Interpreter;
