//! An invented town square, as the messages that a server would send. It plays on the sample
//! archive, so a client can be tried without the game's data and without a server.

mod looks;
mod server;
mod square;

pub use acanim_dat_schema::sample::assets;
use acanim_wire::ServerId;
pub use square::{SquareError, town_square};

/// The local player, who logs in and watches.
pub const PLAYER: ServerId = ServerId(0x5000_0001);
/// Another player, who runs across the square, jumps and waves.
pub const RUNNER: ServerId = ServerId(0x5000_0002);
/// A townsperson who walks to the door, and through it.
pub const BAKER: ServerId = ServerId(0x8000_0001);
/// A guard who charges the bandit, and fights him.
pub const GUARD: ServerId = ServerId(0x8000_0002);
/// The bandit, who shoots, fights and loses.
pub const BANDIT: ServerId = ServerId(0x8000_0003);
/// The guard's sword.
pub const SWORD: ServerId = ServerId(0x8000_0004);
/// The bandit's arrow.
pub const ARROW: ServerId = ServerId(0x8000_0005);
/// A mage, who casts a spell that gives the player a robe.
pub const MAGE: ServerId = ServerId(0x8000_0006);
/// The door, which opens and shuts.
pub const DOOR: ServerId = ServerId(0x7000_0001);
/// A windmill behind the square.
pub const WINDMILL: ServerId = ServerId(0x7000_0002);
/// The square's cobbles.
pub const PAVING: ServerId = ServerId(0x7000_0003);
/// The fountain in the middle.
pub const FOUNTAIN: ServerId = ServerId(0x7000_0004);
/// A torch on each side of the door.
pub const TORCHES: [ServerId; 2] = [ServerId(0x7000_0005), ServerId(0x7000_0006)];

/// A whole message from a server, and when it came.
#[derive(Clone, Debug, PartialEq)]
pub struct Recorded {
    /// In seconds from the start.
    pub time: f64,
    /// From the opcode on.
    pub bytes: Vec<u8>,
}
