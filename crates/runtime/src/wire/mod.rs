//! The bytes of the movement messages, in both directions, with their places and stamps. The
//! layouts are in `docs/formats.md`.
//!
//! | body | of message | type |
//! | --- | --- | --- |
//! | a server's movement | `0xF74C`, and in descriptions | [`ServerMovement`] |
//! | a client's keys | `0xF61C` | [`MoveToState`] |
//! | a client's jump | `0xF61B` | [`JumpReport`] |

mod bytes;
mod client;
mod errand;
mod error;
mod movement;
mod place;
mod raw;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod stamp;
mod state;

pub use client::{ClientMessage, JumpReport, MoveToState};
pub use errand::{ErrandFlags, ErrandParams, TargetId, WireErrand};
pub use error::WireError;
pub use movement::{Movement, MovementKind, Order, ServerMovement};
pub use place::{Anchor, CellId, Place, Point, Position};
pub use raw::{HoldKey, RawAxis, RawState};
pub use stamp::{PlaceStamps, Stamp, Stamps};
pub(crate) use state::MAX_ACTIONS;
pub use state::{WireAction, WireState};
