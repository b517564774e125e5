//! Moving an object without its keys: errands, sticking, correction and jumping.
//!
//! Each is a small state machine that is told where things are. A [`Mover`] holds one object's, and
//! has the rules by which they give way to each other.

mod correction;
mod errand;
mod geometry;
mod journey;
pub(crate) mod jump;
mod mover;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod stick;
mod target;

pub use correction::CorrectionLimit;
pub use errand::{Errand, Goal};
pub use geometry::{facing, heading_of};
pub use journey::{Journey, Leg};
pub use jump::Jump;
pub(crate) use mover::{Mover, Walker};
pub use target::{Size, Target};
