//! What a client sends about its player.

use glam::Vec3;

use super::bytes::{Reader, Writer, flag};
use super::{Place, RawState, WireError};

const MOVE_TO_STATE: u32 = 0xF61C;
const JUMP: u32 = 0xF61B;
const POSITION: u32 = 0xF753;

const ON_GROUND: u8 = 1;
const LONG_JUMP: u8 = 2;

/// Tells the server which keys are held.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveToState {
    /// The keys.
    pub state: RawState,
    /// Where the player is.
    pub place: Place,
    /// Whether that is on the ground.
    pub on_ground: bool,
    /// Whether it is charging a standing long jump.
    pub long_jump: bool,
}

impl MoveToState {
    /// Decodes the body at the start of `bytes`, and returns it with the bytes that follow it.
    ///
    /// # Errors
    /// The bytes are too few, a command or a key is unknown, or a number isn't finite.
    pub fn decode(bytes: &[u8]) -> Result<(Self, &[u8]), WireError> {
        Reader::body(bytes, Self::read)
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let (state, place) = (RawState::read(reader)?, Place::read(reader)?);
        let flags = reader.u8("contact")?;
        reader.align();
        let (on_ground, long_jump) = (flags & ON_GROUND != 0, flags & LONG_JUMP != 0);
        Ok(Self { state, place, on_ground, long_jump })
    }

    /// The body's bytes.
    ///
    /// # Errors
    /// A command is unknown, a number isn't finite, or the actions don't fit the format.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        Writer::collect(|writer| self.write(writer))
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        self.state.write(writer)?;
        self.place.write(writer)?;
        writer.u32((flag(self.on_ground, ON_GROUND) + flag(self.long_jump, LONG_JUMP)).into());
        Ok(())
    }
}

/// Tells the server of a jump.
#[doc(alias = "JumpPack")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JumpReport {
    /// How far it was charged, up to 1.
    pub extent: f32,
    /// The launch velocity, in the player's own axes.
    pub velocity: Vec3,
    /// Where it left the ground.
    pub place: Place,
}

impl JumpReport {
    /// Decodes the body at the start of `bytes`, and returns it with the bytes that follow it.
    ///
    /// # Errors
    /// The bytes are too few, or a number isn't finite.
    pub fn decode(bytes: &[u8]) -> Result<(Self, &[u8]), WireError> {
        Reader::body(bytes, Self::read)
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let ([extent], velocity) = (reader.reals("extent")?, reader.reals("velocity")?.into());
        Ok(Self { extent, velocity, place: Place::read(reader)? })
    }

    /// The body's bytes.
    ///
    /// # Errors
    /// A number isn't finite.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        Writer::collect(|writer| self.write(writer))
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.reals(&[self.extent], "extent")?;
        writer.reals(&self.velocity.to_array(), "velocity")?;
        self.place.write(writer)?;
        Ok(())
    }
}

/// Tells the server where the player is.
#[doc(alias = "AutonomousPosition")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PositionReport {
    /// Where.
    pub place: Place,
    /// Whether that is on the ground.
    pub on_ground: bool,
}

impl PositionReport {
    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        Ok(Self { place: Place::read(reader)?, on_ground: reader.u8("contact")? != 0 })
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        self.place.write(writer)?;
        writer.u32(self.on_ground.into());
        Ok(())
    }
}

/// A body that is due to be sent.
#[derive(Clone, Debug, PartialEq)]
pub enum ClientMessage {
    /// Type `0xF61C`.
    MoveToState(MoveToState),
    /// Type `0xF61B`.
    Jump(JumpReport),
    /// Type `0xF753`.
    Position(PositionReport),
}

impl ClientMessage {
    /// The type that goes just before the body.
    pub const fn number(&self) -> u32 {
        match self {
            Self::MoveToState(_) => MOVE_TO_STATE,
            Self::Jump(_) => JUMP,
            Self::Position(_) => POSITION,
        }
    }

    /// The body's bytes.
    ///
    /// # Errors
    /// As for [`MoveToState::encode`] and [`JumpReport::encode`].
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        Writer::collect(|writer| self.write(writer))
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        match self {
            Self::MoveToState(body) => body.write(writer),
            Self::Jump(body) => body.write(writer),
            Self::Position(body) => body.write(writer),
        }
    }
}

/// A whole message from a client, from its opcode on.
#[doc(alias = "GameAction")]
#[derive(Clone, Debug, PartialEq)]
pub struct ClientAction {
    /// One counter numbers all of a client's actions from 1, whatever they are about.
    pub sequence: u32,
    /// What it says.
    pub message: ClientMessage,
}

impl ClientAction {
    /// The opcode of every action, those that this crate doesn't read included.
    pub const OPCODE: u32 = 0xF7B1;

    /// Decodes a whole message. Another opcode, or an action of another type, gives `None`.
    ///
    /// # Errors
    /// The bytes are too few, a command or a key is unknown, or a number isn't finite.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, WireError> {
        let reader = &mut Reader::new(bytes);
        if reader.u32("opcode")? != Self::OPCODE {
            return Ok(None);
        }
        let sequence = reader.u32("sequence number")?;
        let message = match reader.u32("type")? {
            MOVE_TO_STATE => ClientMessage::MoveToState(MoveToState::read(reader)?),
            JUMP => ClientMessage::Jump(JumpReport::read(reader)?),
            POSITION => ClientMessage::Position(PositionReport::read(reader)?),
            _ => return Ok(None),
        };
        Ok(Some(Self { sequence, message }))
    }

    /// The whole message's bytes.
    ///
    /// # Errors
    /// As for [`ClientMessage::encode`].
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        let mut bytes = Vec::new();
        self.encode_into(&mut bytes).map(|()| bytes)
    }

    /// Replaces the contents of `bytes` with the whole message, and allocates only if that has to grow.
    ///
    /// # Errors
    /// As for [`ClientMessage::encode`]. `bytes` then holds only the start of the message.
    pub fn encode_into(&self, bytes: &mut Vec<u8>) -> Result<(), WireError> {
        bytes.clear();
        let mut writer = Writer(std::mem::take(bytes));
        [Self::OPCODE, self.sequence, self.message.number()]
            .into_iter()
            .for_each(|word| writer.u32(word));
        let outcome = self.message.write(&mut writer);
        *bytes = writer.0;
        outcome
    }

    /// The whole message for an action of any type, whose body is already encoded.
    pub fn wrap(sequence: u32, action_type: u32, body: &[u8]) -> Vec<u8> {
        [[Self::OPCODE, sequence, action_type].map(u32::to_le_bytes).as_flattened(), body].concat()
    }
}
