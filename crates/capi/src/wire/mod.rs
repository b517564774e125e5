//! The bodies of the movement messages, field by field, for a server or a tool. A client passes
//! them on as bytes, and needs none of this.

pub mod client;
pub mod server;

use acanim_dat_schema::MotionCommand;
use acanim_runtime::wire::WireAction;

use crate::numbers::Motion;

/// An action in a message, with a stamp by which a repeat is known.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StampedAction {
    /// The action.
    pub motion: Motion,
    /// Its speed.
    pub speed: f32,
    /// It counts up, and wraps after 0x7FFF.
    pub stamp: u16,
    /// Whether the object's own client began it.
    pub autonomous: bool,
}

impl From<&WireAction> for StampedAction {
    fn from(&WireAction { motion, stamp, autonomous, speed }: &WireAction) -> Self {
        Self { motion: motion.0, speed, stamp, autonomous }
    }
}

impl From<&StampedAction> for WireAction {
    fn from(&StampedAction { motion, speed, stamp, autonomous }: &StampedAction) -> Self {
        Self { motion: MotionCommand(motion), stamp, autonomous, speed }
    }
}
