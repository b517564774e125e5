//! What a client's player is holding, as it is sent.

use acanim_dat_schema::MotionCommand;

use super::bytes::{Reader, Writer, flag};
use super::{WireAction, WireError};

const HOLD_KEY_BIT: u32 = 1;
const STANCE_BIT: u32 = 2;
/// Where the three bits of the forward, sidestep and turn axes start in the mask.
const AXIS_SHIFTS: [u32; 3] = [2, 5, 8];
/// What those axes hold when the mask leaves them out.
const IDLE_AXES: [RawAxis; 3] = [RawAxis::READY, RawAxis::NONE, RawAxis::NONE];
const ACTION_COUNT_SHIFT: u32 = 11;

/// The state of the run key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::FromRepr)]
pub enum HoldKey {
    /// For an axis: whatever the whole state's is.
    #[default]
    Unset = 0,
    /// Up.
    Walk = 1,
    /// Down.
    Run = 2,
}

impl HoldKey {
    fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let number = reader.u32("hold key")?;
        Self::from_repr(number as usize).ok_or(WireError::UnknownHoldKey(number))
    }
}

/// What is held on one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawAxis {
    /// The key's motion, or [`MotionCommand::NONE`].
    pub motion: MotionCommand,
    /// A run key of its own.
    pub hold_key: HoldKey,
    /// Its speed, before any adjustment.
    pub speed: f32,
}

impl RawAxis {
    /// A sidestep or turn axis with nothing held.
    pub const NONE: Self = Self::new(MotionCommand::NONE, 1.0);
    /// A forward axis with nothing held.
    pub const READY: Self = Self::new(MotionCommand::READY, 1.0);

    /// A motion that follows the whole state's run key.
    pub const fn new(motion: MotionCommand, speed: f32) -> Self {
        Self { motion, hold_key: HoldKey::Unset, speed }
    }

    /// One bit each for a motion, a key and a speed that aren't those of `idle`.
    fn mask(&self, idle: &Self) -> u32 {
        flag(self.motion != idle.motion, 1)
            + flag(self.hold_key != idle.hold_key, 2)
            + flag(self.speed != idle.speed, 4)
    }

    fn read(&mut self, mask: u32, reader: &mut Reader<'_>) -> Result<(), WireError> {
        if mask & 1 != 0 {
            self.motion = reader.command("commands", self.motion)?;
        }
        if mask & 2 != 0 {
            self.hold_key = HoldKey::read(reader)?;
        }
        if mask & 4 != 0 {
            self.speed = reader.real("speeds")?;
        }
        Ok(())
    }

    fn write(&self, mask: u32, writer: &mut Writer) -> Result<(), WireError> {
        if mask & 1 != 0 {
            writer.command(self.motion)?;
        }
        if mask & 2 != 0 {
            writer.u32(self.hold_key as u32);
        }
        if mask & 4 != 0 { writer.reals(&[self.speed], "speeds") } else { Ok(()) }
    }
}

/// The keys that a player holds, before any adjustment.
#[doc(alias = "RawMotionState")]
#[derive(Clone, Debug, PartialEq)]
pub struct RawState {
    /// The run key.
    pub hold_key: HoldKey,
    /// The stance.
    pub stance: MotionCommand,
    /// The cycle.
    pub forward: RawAxis,
    /// The sidestep.
    pub sidestep: RawAxis,
    /// The turn.
    pub turn: RawAxis,
    /// Up to 31 actions that haven't completed.
    pub actions: Vec<WireAction>,
}

impl Default for RawState {
    fn default() -> Self {
        let ([forward, sidestep, turn], stance) = (IDLE_AXES, MotionCommand::NON_COMBAT);
        Self { hold_key: HoldKey::Walk, stance, forward, sidestep, turn, actions: Vec::new() }
    }
}

impl RawState {
    /// Decodes the state at the start of `bytes`, and returns it with the bytes that follow it.
    ///
    /// # Errors
    /// The bytes are too few, a command or a key is unknown, or a speed isn't finite.
    pub fn decode(bytes: &[u8]) -> Result<(Self, &[u8]), WireError> {
        Reader::body(bytes, Self::read)
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let mut state = Self::default();
        let mask = reader.u32("mask")?;
        if mask & HOLD_KEY_BIT != 0 {
            state.hold_key = HoldKey::read(reader)?;
        }
        if mask & STANCE_BIT != 0 {
            state.stance = reader.command("stance", state.stance)?;
        }
        let axes = [&mut state.forward, &mut state.sidestep, &mut state.turn];
        for (axis, shift) in axes.into_iter().zip(AXIS_SHIFTS) {
            axis.read(mask >> shift, reader)?;
        }
        WireAction::read_all(reader, mask >> ACTION_COUNT_SHIFT, &mut state.actions)?;
        Ok(state)
    }

    /// The state's bytes. Fields at their defaults are left out.
    ///
    /// # Errors
    /// A command is unknown, a speed isn't finite, or the actions don't fit the format.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        Writer::collect(|writer| self.write(writer))
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        let mask = self.mask();
        writer.u32(mask);
        if mask & HOLD_KEY_BIT != 0 {
            writer.u32(self.hold_key as u32);
        }
        if mask & STANCE_BIT != 0 {
            writer.command(self.stance)?;
        }
        for (axis, shift) in self.axes().iter().zip(AXIS_SHIFTS) {
            axis.write(mask >> shift, writer)?;
        }
        WireAction::write_all(&self.actions, writer)
    }

    fn axes(&self) -> [RawAxis; 3] {
        [self.forward, self.sidestep, self.turn]
    }

    fn mask(&self) -> u32 {
        let axes = self.axes().into_iter().zip(IDLE_AXES).zip(AXIS_SHIFTS);
        let fields = flag(self.hold_key != HoldKey::Walk, HOLD_KEY_BIT)
            + flag(self.stance != MotionCommand::NON_COMBAT, STANCE_BIT)
            + axes.map(|((axis, idle), shift)| axis.mask(&idle) << shift).sum::<u32>();
        fields | (self.actions.len() as u32) << ACTION_COUNT_SHIFT
    }
}
