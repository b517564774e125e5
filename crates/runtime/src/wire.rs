//! The movement body of a server's messages. The layout is in `docs/formats.md`.

use std::num::NonZeroU8;

use acanim_dat_schema::MotionCommand;

const STICKS: u8 = 1;
const LONG_JUMP: u8 = 2;

/// The mask's bits for the stance, forward, sidestep and turn commands, and for the last three's
/// speeds.
const COMMAND_BITS: [u32; 4] = [0x01, 0x02, 0x08, 0x20];
const SPEED_BITS: [u32; 3] = [0x04, 0x10, 0x40];
const ACTION_COUNT_SHIFT: u32 = 7;
const MAX_ACTIONS: usize = 31;
const AUTONOMOUS: u16 = 0x8000;

/// A body can't be decoded or encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireError {
    /// The bytes end inside the named field.
    #[error("the movement is cut short in its {0}")]
    CutShort(&'static str),
    /// No command has this index.
    #[error("the movement has command index {0}, which is unknown")]
    UnknownIndex(u16),
    /// This command has no index.
    #[error("the command {0} can't be sent")]
    UnknownCommand(MotionCommand),
    /// A speed isn't finite.
    #[error("the movement has a speed that isn't finite")]
    NotFinite,
    /// The format holds 31 actions, with stamps of 15 bits.
    #[error("the movement has more than {MAX_ACTIONS} actions, or a stamp above 0x7FFF")]
    TooLarge,
}

/// What a server says that an object is doing.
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

/// The motions of a [`Movement`]. A field that is `None` isn't sent.
#[doc(alias = "InterpretedMotionState")]
#[derive(Clone, Debug, Default, PartialEq)]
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
    pub actions: Vec<WireAction>,
    /// The host's id of an object to stick to.
    pub stick_to: Option<u32>,
}

/// An action, with a stamp by which a repeat is known.
#[derive(Clone, Copy, Debug, PartialEq)]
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

impl Movement {
    /// A movement of type 0, in the state's own stance.
    pub fn new(state: WireState) -> Self {
        Self {
            stance: state.stance.unwrap_or(MotionCommand::NON_COMBAT),
            long_jump: false,
            kind: MovementKind::State(state),
        }
    }

    /// Decodes the body at the start of `bytes`, and returns it with the bytes that follow it.
    pub fn decode(bytes: &[u8]) -> Result<(Self, &[u8]), WireError> {
        let mut reader = Reader(bytes);
        let [number, flags] = reader.take("header")?;
        let (stance, sticks) = (reader.command("header")?, flags & STICKS != 0);
        let kind = match NonZeroU8::new(number) {
            Some(number) => MovementKind::Other { number, sticks },
            None => MovementKind::State(reader.state(sticks)?),
        };
        Ok((Self { stance, long_jump: flags & LONG_JUMP != 0, kind }, reader.0))
    }

    /// The body's bytes, which belong at a multiple of 4 in their message.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        let (number, sticks) = match &self.kind {
            MovementKind::State(state) => (0, state.stick_to.is_some()),
            MovementKind::Other { number, sticks } => (number.get(), *sticks),
        };
        let mut bytes =
            vec![number, (u8::from(sticks) * STICKS) | (u8::from(self.long_jump) * LONG_JUMP)];
        bytes.extend(index_of(self.stance)?);
        if let MovementKind::State(state) = &self.kind {
            state.write(&mut bytes)?;
        }
        Ok(bytes)
    }
}

fn index_of(command: MotionCommand) -> Result<[u8; 2], WireError> {
    command.index().map(u16::to_le_bytes).ok_or(WireError::UnknownCommand(command))
}

/// The sum of the bits whose fields are there.
fn mask_of<T, const N: usize>(fields: [Option<T>; N], bits: [u32; N]) -> u32 {
    fields.iter().zip(bits).filter(|(field, _)| field.is_some()).map(|(_, bit)| bit).sum()
}

impl WireState {
    fn speeds(&self) -> [Option<f32>; 3] {
        [self.forward_speed, self.sidestep_speed, self.turn_speed]
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.speeds()
            .into_iter()
            .flatten()
            .chain(self.actions.iter().map(|action| action.speed))
            .all(f32::is_finite)
    }

    fn write(&self, bytes: &mut Vec<u8>) -> Result<(), WireError> {
        if !self.is_finite() {
            return Err(WireError::NotFinite);
        }
        if self.actions.len() > MAX_ACTIONS
            || self.actions.iter().any(|action| action.stamp & AUTONOMOUS != 0)
        {
            return Err(WireError::TooLarge);
        }
        let commands = [self.stance, self.forward, self.sidestep, self.turn];
        let fields = mask_of(commands, COMMAND_BITS) | mask_of(self.speeds(), SPEED_BITS);
        bytes.extend((fields | (self.actions.len() as u32) << ACTION_COUNT_SHIFT).to_le_bytes());
        for command in commands.into_iter().flatten() {
            bytes.extend(index_of(command)?);
        }
        bytes.extend(self.speeds().into_iter().flatten().flat_map(f32::to_le_bytes));
        for action in &self.actions {
            bytes.extend(index_of(action.motion)?);
            bytes
                .extend((action.stamp | (u16::from(action.autonomous) * AUTONOMOUS)).to_le_bytes());
            bytes.extend(action.speed.to_le_bytes());
        }
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes.extend(self.stick_to.into_iter().flat_map(u32::to_le_bytes));
        Ok(())
    }
}

/// The bytes that haven't been read yet.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self, field: &'static str) -> Result<[u8; N], WireError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(WireError::CutShort(field))?;
        self.0 = rest;
        Ok(*bytes)
    }

    fn command(&mut self, field: &'static str) -> Result<MotionCommand, WireError> {
        let index = u16::from_le_bytes(self.take(field)?);
        MotionCommand::from_index(index).ok_or(WireError::UnknownIndex(index))
    }

    fn speed(&mut self, field: &'static str) -> Result<f32, WireError> {
        Some(f32::from_le_bytes(self.take(field)?))
            .filter(|speed| speed.is_finite())
            .ok_or(WireError::NotFinite)
    }

    fn action(&mut self) -> Result<WireAction, WireError> {
        let (motion, stamp) = (self.command("actions")?, u16::from_le_bytes(self.take("actions")?));
        Ok(WireAction {
            motion,
            stamp: stamp & !AUTONOMOUS,
            autonomous: stamp & AUTONOMOUS != 0,
            speed: self.speed("actions")?,
        })
    }

    fn state(&mut self, sticks: bool) -> Result<WireState, WireError> {
        let length = self.0.len();
        let mask = u32::from_le_bytes(self.take("mask")?);
        let [stance, forward, sidestep, turn] =
            COMMAND_BITS.map(|bit| (mask & bit != 0).then(|| self.command("commands")).transpose());
        let mut state = WireState {
            stance: stance?,
            forward: forward?,
            sidestep: sidestep?,
            turn: turn?,
            ..WireState::default()
        };
        let [forward, sidestep, turn] =
            SPEED_BITS.map(|bit| (mask & bit != 0).then(|| self.speed("speeds")).transpose());
        (state.forward_speed, state.sidestep_speed, state.turn_speed) =
            (forward?, sidestep?, turn?);
        let count = (mask >> ACTION_COUNT_SHIFT) as usize & MAX_ACTIONS;
        state.actions = (0..count).map(|_| self.action()).collect::<Result<_, _>>()?;
        if !(length - self.0.len()).is_multiple_of(4) {
            self.take::<2>("padding")?;
        }
        state.stick_to =
            sticks.then(|| self.take("object to stick to")).transpose()?.map(u32::from_le_bytes);
        Ok(state)
    }
}
