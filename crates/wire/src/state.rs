//! The motions of a server's movement of type 0.

use acanim_dat_schema::MotionCommand;
use smallvec::SmallVec;

use super::bytes::{Reader, Writer, flag};
use super::{ServerId, WireError};

/// The mask's bits for the stance, forward, sidestep and turn commands.
const COMMAND_BITS: [u32; 4] = [0x01, 0x02, 0x08, 0x20];
/// The mask's bits for the forward, sidestep and turn speeds.
const SPEED_BITS: [u32; 3] = [0x04, 0x10, 0x40];
const ACTION_COUNT_SHIFT: u32 = 7;
/// The bit above an action's stamp.
const AUTONOMOUS: u16 = 0x8000;

/// The motions of a server's movement. A field that is `None` isn't sent.
#[doc(alias = "InterpretedMotionState")]
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct WireState {
    /// NonCombat if absent.
    pub stance: Option<MotionCommand>,
    /// Ready if absent.
    pub forward: Option<MotionCommand>,
    /// No sidestep if absent.
    pub sidestep: Option<MotionCommand>,
    /// No turn if absent.
    pub turn: Option<MotionCommand>,
    /// 1 if absent.
    pub forward_speed: Option<f32>,
    /// 1 if absent.
    pub sidestep_speed: Option<f32>,
    /// 1 if absent.
    pub turn_speed: Option<f32>,
    /// Up to 31, played in order if their stamps are new.
    pub actions: SmallVec<[WireAction; 2]>,
    /// The id of an object to stick to.
    pub stick_to: Option<ServerId>,
}

/// An action, with a stamp by which a repeat is known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct WireAction {
    /// The action.
    pub motion: MotionCommand,
    /// Counts up, and wraps after `0x7FFF`.
    pub stamp: u16,
    /// Whether the object's own client began it.
    pub autonomous: bool,
    /// Its speed.
    pub speed: f32,
}

impl WireAction {
    /// Appends as many actions as the five bits at the bottom of `count` say.
    pub(super) fn read_all(
        reader: &mut Reader<'_>,
        count: u32,
        actions: &mut impl Extend<Self>,
    ) -> Result<(), WireError> {
        for _ in 0..count as usize & WireState::MAX_ACTIONS {
            let (motion, stamp) = (reader.command_index("actions")?, reader.u16("actions")?);
            let (autonomous, speed) = (stamp & AUTONOMOUS != 0, reader.real("actions")?);
            actions.extend([Self { motion, stamp: stamp & !AUTONOMOUS, autonomous, speed }]);
        }
        Ok(())
    }

    pub(super) fn write_all(actions: &[Self], writer: &mut Writer) -> Result<(), WireError> {
        if actions.len() > WireState::MAX_ACTIONS
            || actions.iter().any(|action| action.stamp >= AUTONOMOUS)
        {
            return Err(WireError::TooLarge);
        }
        actions.iter().try_for_each(|action| {
            writer.command_index(action.motion)?;
            writer.u16(action.stamp | flag(action.autonomous, AUTONOMOUS));
            writer.reals(&[action.speed], "actions")
        })
    }
}

/// The sum of the bits whose fields are there.
fn mask_of<T, const N: usize>(fields: [Option<T>; N], bits: [u32; N]) -> u32 {
    fields.iter().zip(bits).map(|(field, bit)| flag(field.is_some(), bit)).sum()
}

/// Reads each field whose bit is in `mask`.
fn read_masked<T: Copy, const N: usize>(
    mask: u32,
    bits: [u32; N],
    mut read: impl FnMut() -> Result<T, WireError>,
) -> Result<[Option<T>; N], WireError> {
    let mut fields = [None; N];
    for (field, bit) in fields.iter_mut().zip(bits) {
        *field = (mask & bit != 0).then(&mut read).transpose()?;
    }
    Ok(fields)
}

impl WireState {
    /// The most actions that a message can hold, since its mask counts them in five bits.
    pub const MAX_ACTIONS: usize = 31;

    fn speeds(&self) -> [Option<f32>; 3] {
        [self.forward_speed, self.sidestep_speed, self.turn_speed]
    }

    pub(crate) fn is_finite(&self) -> bool {
        let action_speeds = self.actions.iter().map(|action| action.speed);
        self.speeds().into_iter().flatten().chain(action_speeds).all(f32::is_finite)
    }

    pub(super) fn read(reader: &mut Reader<'_>, sticks: bool) -> Result<Self, WireError> {
        let mask = reader.u32("mask")?;
        let [stance, forward, sidestep, turn] =
            read_masked(mask, COMMAND_BITS, || reader.command_index("commands"))?;
        let [forward_speed, sidestep_speed, turn_speed] =
            read_masked(mask, SPEED_BITS, || reader.real("speeds"))?;
        let mut actions = SmallVec::new();
        WireAction::read_all(reader, mask >> ACTION_COUNT_SHIFT, &mut actions)?;
        reader.align();
        let stick_to = sticks.then(|| reader.id("object to stick to")).transpose()?;
        Ok(Self {
            stance,
            forward,
            sidestep,
            turn,
            forward_speed,
            sidestep_speed,
            turn_speed,
            actions,
            stick_to,
        })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        let commands = [self.stance, self.forward, self.sidestep, self.turn];
        let fields = mask_of(commands, COMMAND_BITS) + mask_of(self.speeds(), SPEED_BITS);
        writer.u32(fields | (self.actions.len() as u32) << ACTION_COUNT_SHIFT);
        commands.into_iter().flatten().try_for_each(|command| writer.command_index(command))?;
        self.speeds()
            .into_iter()
            .flatten()
            .try_for_each(|speed| writer.reals(&[speed], "speeds"))?;
        WireAction::write_all(&self.actions, writer)?;
        writer.align();
        self.stick_to.into_iter().for_each(|id| writer.u32(id.0));
        Ok(())
    }
}
