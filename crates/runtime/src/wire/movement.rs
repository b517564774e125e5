//! The movement body of a server's messages.

use std::num::NonZeroU8;

use acanim_dat_schema::MotionCommand;

use super::bytes::{Reader, Writer, flag};
use super::{TargetId, WireAction, WireErrand, WireError, WireState};

const STICKS: u8 = 1;
const LONG_JUMP: u8 = 2;

/// The four bytes that every type starts with.
struct Header {
    number: u8,
    sticks: bool,
    long_jump: bool,
    stance: MotionCommand,
}

impl Header {
    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let [number, flags] = reader.take("header")?;
        let (sticks, long_jump) = (flags & STICKS != 0, flags & LONG_JUMP != 0);
        Ok(Self { number, sticks, long_jump, stance: reader.command_index("header")? })
    }

    fn begin_body(self) -> Result<Writer, WireError> {
        let flags = flag(self.sticks, STICKS) + flag(self.long_jump, LONG_JUMP);
        let mut writer = Writer(vec![self.number, flags]);
        writer.command_index(self.stance).map(|()| writer)
    }
}

/// What a server says that an object is doing, of any type.
///
/// ```
/// use acanim_runtime::wire::{Order, ServerMovement, WireErrand};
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
#[non_exhaustive]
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
        Self::decode_reusing(bytes, &mut Vec::new())
    }

    /// Like [`Self::decode`], but a state's actions take over the memory of `spare`.
    pub(crate) fn decode_reusing<'a>(
        bytes: &'a [u8],
        spare: &mut Vec<WireAction>,
    ) -> Result<(Self, &'a [u8]), WireError> {
        let mut reader = Reader(bytes);
        let Header { number, sticks, long_jump, stance } = Header::read(&mut reader)?;
        let order = match number {
            0 => Order::State(WireState::read(&mut reader, sticks, spare)?),
            _ => Order::Errand { errand: WireErrand::read(&mut reader, number)?, sticks },
        };
        Ok((Self { stance, long_jump, order }, reader.0))
    }

    /// The body's bytes, which belong at a multiple of 4 in their message.
    ///
    /// # Errors
    /// A command is unknown, a number isn't finite, or the actions don't fit the format.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        let (number, sticks) = match &self.order {
            Order::State(state) => (0, state.stick_to.is_some()),
            Order::Errand { errand, sticks } => (errand.number(), *sticks),
        };
        let Self { stance, long_jump, .. } = *self;
        let mut writer = Header { number, sticks, long_jump, stance }.begin_body()?;
        match &self.order {
            Order::State(state) => state.write(&mut writer)?,
            Order::Errand { errand, .. } => errand.write(&mut writer)?,
        }
        Ok(writer.0)
    }

    /// The object that it says to go to, turn to or stick to.
    pub fn target(&self) -> Option<TargetId> {
        match &self.order {
            Order::State(state) => state.stick_to.filter(|&id| id != 0).map(TargetId),
            Order::Errand { errand, .. } => errand.target(),
        }
    }

    pub(crate) fn state(&self) -> Option<&WireState> {
        if let Order::State(state) = &self.order { Some(state) } else { None }
    }

    pub(crate) fn is_finite(&self) -> bool {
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

/// A server's movement, for a host that does its own MoveTo and TurnTo: only type 0 is read past
/// its header. [`ServerMovement`] reads every type.
#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    /// The stance that the object should be in.
    pub stance: MotionCommand,
    /// Whether it is charging a standing long jump.
    pub long_jump: bool,
    /// What follows.
    pub kind: MovementKind,
}

/// What follows the first four bytes of a [`Movement`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MovementKind {
    /// Type 0: the motions to play.
    State(WireState),
    /// Any other type, such as MoveTo and TurnTo, whose payload is the host's to read or write.
    Other {
        /// The type.
        number: NonZeroU8,
        /// The flag for sticking to an object.
        sticks: bool,
    },
}

impl Movement {
    /// A movement of type 0, in the state's own stance.
    pub fn new(state: WireState) -> Self {
        let stance = state.stance.unwrap_or(MotionCommand::NON_COMBAT);
        Self { stance, long_jump: false, kind: MovementKind::State(state) }
    }

    /// Decodes the body at the start of `bytes`, and returns it with the bytes that follow it.
    ///
    /// # Errors
    /// The bytes are too few, a command is unknown, or a speed isn't finite.
    pub fn decode(bytes: &[u8]) -> Result<(Self, &[u8]), WireError> {
        let mut reader = Reader(bytes);
        let Header { number, sticks, long_jump, stance } = Header::read(&mut reader)?;
        let kind = match NonZeroU8::new(number) {
            Some(number) => MovementKind::Other { number, sticks },
            None => MovementKind::State(WireState::read(&mut reader, sticks, &mut Vec::new())?),
        };
        Ok((Self { stance, long_jump, kind }, reader.0))
    }

    /// The body's bytes, which belong at a multiple of 4 in their message.
    ///
    /// # Errors
    /// A command is unknown, a speed isn't finite, or the actions don't fit the format.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        let (number, sticks) = match &self.kind {
            MovementKind::State(state) => (0, state.stick_to.is_some()),
            MovementKind::Other { number, sticks } => (number.get(), *sticks),
        };
        let Self { stance, long_jump, .. } = *self;
        let mut writer = Header { number, sticks, long_jump, stance }.begin_body()?;
        self.state().map_or(Ok(()), |state| state.write(&mut writer))?;
        Ok(writer.0)
    }

    pub(crate) fn state(&self) -> Option<&WireState> {
        if let MovementKind::State(state) = &self.kind { Some(state) } else { None }
    }
}
