//! The bodies that a client sends about its player. Each follows the host's own `0xF7B1`, sequence
//! number and type.

use glam::Vec3;

use super::bytes::{Reader, Writer, flag};
use super::{Place, RawState, WireError};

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
        let (state, rest) = RawState::decode(bytes)?;
        let mut reader = Reader(rest);
        let (place, [flags, ..]) = (Place::read(&mut reader)?, reader.take::<4>("contact")?);
        let (on_ground, long_jump) = (flags & ON_GROUND != 0, flags & LONG_JUMP != 0);
        Ok((Self { state, place, on_ground, long_jump }, reader.0))
    }

    /// The body's bytes.
    ///
    /// # Errors
    /// A command is unknown, a number isn't finite, or the actions don't fit the format.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        let mut writer = Writer(self.state.encode()?);
        self.place.write(&mut writer)?;
        writer.u32((flag(self.on_ground, ON_GROUND) + flag(self.long_jump, LONG_JUMP)).into());
        Ok(writer.0)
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
        let mut reader = Reader(bytes);
        let ([extent], velocity) = (reader.reals("extent")?, reader.reals("velocity")?.into());
        Ok((Self { extent, velocity, place: Place::read(&mut reader)? }, reader.0))
    }

    /// The body's bytes.
    ///
    /// # Errors
    /// A number isn't finite.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        let mut writer = Writer::default();
        writer.reals(&[self.extent], "extent")?;
        writer.reals(&self.velocity.to_array(), "velocity")?;
        self.place.write(&mut writer)?;
        Ok(writer.0)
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
    /// The body's bytes.
    ///
    /// # Errors
    /// A number isn't finite.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        let mut writer = Writer::default();
        self.place.write(&mut writer)?;
        writer.u32(self.on_ground.into());
        Ok(writer.0)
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
            Self::MoveToState(_) => 0xF61C,
            Self::Jump(_) => 0xF61B,
            Self::Position(_) => 0xF753,
        }
    }

    /// The body's bytes.
    ///
    /// # Errors
    /// As for [`MoveToState::encode`] and [`JumpReport::encode`].
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        match self {
            Self::MoveToState(body) => body.encode(),
            Self::Jump(body) => body.encode(),
            Self::Position(body) => body.encode(),
        }
    }
}
