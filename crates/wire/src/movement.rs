//! The movement body of a server's messages.

use acanim_dat_schema::MotionCommand;

use super::bytes::{Reader, Writer, flag};
use super::{ServerId, WireErrand, WireError, WireState};

const STICKS: u8 = 1;
const LONG_JUMP: u8 = 2;

/// What a server says that an object is doing, of any type.
///
/// ```
/// use acanim_wire::{Order, ServerMovement, WireErrand};
///
/// let bytes = [9, 0, 0x3D, 0, 0x0F, 0xEE, 1, 0, 0, 0, 0x80, 0x3F, 0, 0, 0xB4, 0x42];
/// let (movement, rest) = ServerMovement::decode(&bytes)?;
/// let Order::Errand { errand: WireErrand::TurnToHeading { params }, .. } = movement.order else {
///     unreachable!()
/// };
/// assert_eq!((params.heading, rest.len()), (90.0, 0));
/// assert_eq!(movement.encode()?, bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ServerMovement {
    /// The stance that the object should be in.
    pub stance: MotionCommand,
    /// Whether it is charging a standing long jump. An errand ignores this.
    pub long_jump: bool,
    /// What it should do.
    pub order: Order,
}

/// What a [`ServerMovement`] tells an object to do.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(from = "SavedOrder"))]
pub enum Order {
    /// Type 0: play these motions.
    State(WireState),
    /// Types 6 to 9: go somewhere, or turn.
    Errand {
        /// Where, and how.
        errand: WireErrand,
        /// The header's flag for sticking. An errand ignores it, and goes by its own flags.
        sticks: bool,
    },
}

impl ServerMovement {
    /// An errand in `stance`.
    pub fn of_errand(stance: MotionCommand, errand: WireErrand) -> Self {
        Self { stance, long_jump: false, order: Order::Errand { errand, sticks: false } }
    }

    /// Decodes the body at the start of `bytes`, and returns it with the bytes that follow it.
    ///
    /// # Errors
    /// The bytes are too few, the type or a command is unknown, or a number isn't finite.
    pub fn decode(bytes: &[u8]) -> Result<(Self, &[u8]), WireError> {
        Reader::body(bytes, Self::read)
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let [number, flags] = reader.take("header")?;
        let (sticks, long_jump) = (flags & STICKS != 0, flags & LONG_JUMP != 0);
        let stance = reader.command_index("header")?;
        let order = match number {
            0 => Order::State(WireState::read(reader, sticks)?),
            _ => Order::Errand { errand: WireErrand::read(reader, number)?, sticks },
        };
        Ok(Self { stance, long_jump, order })
    }

    /// The body's bytes, which belong at a multiple of 4 in their message.
    ///
    /// # Errors
    /// A command is unknown, a number isn't finite, or the actions don't fit the format.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        Writer::collect(|writer| self.write(writer))
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        let (number, sticks) = match &self.order {
            Order::State(state) => (0, state.stick_to.is_some()),
            Order::Errand { errand, sticks } => (errand.number(), *sticks),
        };
        let flags = flag(sticks, STICKS) + flag(self.long_jump, LONG_JUMP);
        writer.bytes(&[number, flags]);
        writer.command_index(self.stance)?;
        match &self.order {
            Order::State(state) => state.write(writer),
            Order::Errand { errand, .. } => errand.write(writer),
        }
    }

    /// The object that it says to go to, turn to or stick to.
    pub fn target(&self) -> Option<ServerId> {
        match &self.order {
            Order::State(state) => state.stick_to.filter(|id| id.0 != 0),
            Order::Errand { errand, .. } => errand.target(),
        }
    }

    /// Its motions, if it is of type 0.
    pub fn state(&self) -> Option<&WireState> {
        if let Order::State(state) = &self.order { Some(state) } else { None }
    }

    /// Whether every number is finite.
    pub fn is_finite(&self) -> bool {
        match &self.order {
            Order::State(state) => state.is_finite(),
            Order::Errand { errand, .. } => errand.is_finite(),
        }
    }
}

/// A movement of type 0, in the state's own stance.
impl From<WireState> for ServerMovement {
    fn from(state: WireState) -> Self {
        let stance = state.stance.unwrap_or(MotionCommand::NON_COMBAT);
        Self { stance, long_jump: false, order: Order::State(state) }
    }
}

/// Reads an [`Order`] from a saved state. Version 1 wrote a turn as a variant of its own.
#[cfg(feature = "save")]
#[derive(serde::Deserialize)]
enum SavedOrder {
    State(WireState),
    Errand { errand: WireErrand, sticks: bool },
    Turn { object: Option<(ServerId, f32)>, params: super::ErrandParams, sticks: bool },
}

#[cfg(feature = "save")]
impl From<SavedOrder> for Order {
    fn from(saved: SavedOrder) -> Self {
        match saved {
            SavedOrder::State(state) => Self::State(state),
            SavedOrder::Errand { errand, sticks } => Self::Errand { errand, sticks },
            SavedOrder::Turn { object, params, sticks } => {
                let errand = match object {
                    Some((target, heading)) => WireErrand::TurnToObject { target, heading, params },
                    None => WireErrand::TurnToHeading { params },
                };
                Self::Errand { errand, sticks }
            }
        }
    }
}
