//! What a player can do, and what comes of it.

use acanim_dat_schema::MotionCommand;
use acanim_movement::{Jump, MotionError};
use acanim_wire::{ClientMessage, JumpReport, MoveToState, Place};
use glam::Vec3;

use crate::body::Body;

/// One thing that the local player does. The host maps its devices to these.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The key of a motion goes down, at a speed that is usually 1. The stop key is Ready.
    KeyDown(MotionCommand, f32),
    /// It comes up.
    KeyUp(MotionCommand),
    /// The run key goes down or comes up.
    RunKey(bool),
    /// The option that turns the run key into a walk key is set or cleared.
    RunByDefault(bool),
    /// Auto-run is turned on at this speed, or off.
    ToggleAutoRun(f32),
    /// Lets go of every key and ends auto-run, as before an attack.
    Stop,
    /// The window has lost the keyboard, so no key will be heard to come up. Auto-run goes on.
    FocusLost,
    /// The jump key goes down, at this load: burden over capacity.
    Charge(f32),
    /// The jump is called off.
    AbandonCharge,
    /// The jump key comes up. If its charge was called off, nothing happens.
    Jump(Jump),
    /// The character's Run skill or its load has changed. Until this is given, the player runs at
    /// the rate that the server last had it run at.
    RunSkill {
        /// The skill with its enchantments, or 0 at no stamina.
        skill: u32,
        /// Burden over capacity: see [`load`](acanim_movement::load).
        load: f32,
    },
}

impl Input {
    pub(crate) fn is_finite(&self) -> bool {
        match self {
            Self::RunSkill { load: number, .. }
            | Self::KeyDown(_, number)
            | Self::ToggleAutoRun(number)
            | Self::Charge(number) => number.is_finite(),
            Self::Jump(jump) => jump.is_finite(),
            _ => true,
        }
    }
}

/// What came of an [`Input`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Response {
    /// Why the motion or the jump didn't happen, if it didn't. A refused key still counts as held.
    pub refusal: Option<MotionError>,
    /// What the server has to be told now, even after a refusal.
    pub due: Option<Due>,
}

impl Response {
    pub(super) fn state_due(is_due: bool) -> Self {
        Self { refusal: None, due: is_due.then_some(Due::MoveToState) }
    }

    pub(super) fn refused_if(self, outcome: Result<(), MotionError>) -> Self {
        Self { refusal: outcome.err(), ..self }
    }
}

/// A message that is due to the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    /// The keys that are held.
    MoveToState,
    /// A jump.
    Jump {
        /// How far it was charged.
        extent: f32,
        /// Its launch velocity, in the player's own axes.
        velocity: Vec3,
    },
}

impl Due {
    /// The message for a player who is at `place`. Make it straight after the input.
    pub fn message(self, player: &Body, place: Place) -> ClientMessage {
        let interpreter = player.actor().interpreter();
        match self {
            Self::MoveToState => ClientMessage::MoveToState(MoveToState {
                state: interpreter.raw_state(),
                place,
                on_ground: player.actor().is_on_ground(),
                long_jump: interpreter.is_long_jumping(),
            }),
            Self::Jump { extent, velocity } => {
                ClientMessage::Jump(JumpReport { extent, velocity, place })
            }
        }
    }
}
