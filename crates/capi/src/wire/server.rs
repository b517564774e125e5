//! A server's movement.

use std::mem::MaybeUninit;

use acanim_dat_schema::MotionCommand;
use acanim_runtime::wire::{
    self, CellId, Order, Point, ServerId, ServerMovement, WireErrand, WireState,
};

use super::StampedAction;
use crate::error::{Failure, Outcome, guard, variant};
use crate::kinds::{MovementKind, Status};
use crate::numbers::{Motion, MovementKindNumber};
use crate::pointers::{Buffer, answer, array, need, offer};
use crate::values::{ActiveMotion, ErrandParams, Vec3};

/// What a server says that an object is doing. Start from `acanim_default_movement`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    /// What it has the object do.
    pub kind: MovementKindNumber,
    /// The stance that the object should be in.
    pub stance: Motion,
    /// Whether it is charging a standing long jump.
    pub long_jump: bool,
    /// Whether a state sticks to the target. An errand goes by its own flags.
    pub sticks: bool,
    /// A state's own stance. With 0 it isn't sent, and stands for NonCombat.
    pub state_stance: Motion,
    /// A state's cycle. A motion of 0 and a speed of 1 aren't sent.
    pub forward: ActiveMotion,
    /// A state's sidestep, likewise.
    pub sidestep: ActiveMotion,
    /// A state's turn, likewise.
    pub turn: ActiveMotion,
    /// The server's id of what to go to, turn to or stick to.
    pub target: u32,
    /// The cell of a move's goal.
    pub cell: u32,
    /// A move's goal, from the corner of that cell's block.
    pub origin: Vec3,
    /// A move's factor on running.
    pub run_rate: f32,
    /// Where a turn to an object faces if the client doesn't know that object.
    pub heading: f32,
    /// How an errand goes.
    pub params: ErrandParams,
}

impl Default for Movement {
    fn default() -> Self {
        let none = axis(None, None);
        Self {
            kind: MovementKind::State as u32,
            stance: MotionCommand::NON_COMBAT.0,
            long_jump: false,
            sticks: false,
            state_stance: 0,
            forward: none,
            sidestep: none,
            turn: none,
            target: 0,
            cell: 0,
            origin: Vec3::default(),
            run_rate: 1.0,
            heading: 0.0,
            params: wire::ErrandParams::default().into(),
        }
    }
}

fn axis(motion: Option<MotionCommand>, speed: Option<f32>) -> ActiveMotion {
    ActiveMotion { motion: motion.unwrap_or_default().0, speed: speed.unwrap_or(1.0) }
}

impl Movement {
    fn of_state(state: &WireState) -> Self {
        Self {
            sticks: state.stick_to.is_some(),
            state_stance: state.stance.unwrap_or_default().0,
            forward: axis(state.forward, state.forward_speed),
            sidestep: axis(state.sidestep, state.sidestep_speed),
            turn: axis(state.turn, state.turn_speed),
            target: state.stick_to.map_or(0, |id| id.0),
            ..Self::default()
        }
    }

    fn of_errand(errand: &WireErrand, sticks: bool) -> Self {
        let (kind, params, heading) = match *errand {
            WireErrand::MoveToObject { params, .. } => (MovementKind::MoveToObject, params, 0.0),
            WireErrand::MoveToPosition { params, .. } => {
                (MovementKind::MoveToPosition, params, 0.0)
            }
            WireErrand::TurnToObject { params, heading, .. } => {
                (MovementKind::TurnToObject, params, heading)
            }
            WireErrand::TurnToHeading { params } => (MovementKind::TurnToHeading, params, 0.0),
        };
        let point = errand.point().unwrap_or_default();
        Self {
            kind: kind as u32,
            sticks,
            target: errand.target().map_or(0, |id| id.0),
            cell: point.cell.0,
            origin: point.origin.into(),
            run_rate: errand.run_rate().unwrap_or(1.0),
            heading,
            params: params.into(),
            ..Self::default()
        }
    }

    fn state(&self, actions: &[StampedAction]) -> WireState {
        let motion = |motion| (motion != 0).then_some(MotionCommand(motion));
        let speed = |axis: ActiveMotion| (axis.speed != 1.0).then_some(axis.speed);
        WireState {
            stance: motion(self.state_stance),
            forward: motion(self.forward.motion),
            sidestep: motion(self.sidestep.motion),
            turn: motion(self.turn.motion),
            forward_speed: speed(self.forward),
            sidestep_speed: speed(self.sidestep),
            turn_speed: speed(self.turn),
            actions: actions.iter().map(Into::into).collect(),
            stick_to: self.sticks.then_some(ServerId(self.target)),
        }
    }

    fn order(&self, actions: &[StampedAction]) -> Outcome<Order> {
        let Self { run_rate, heading, sticks, .. } = *self;
        let (target, params) = (ServerId(self.target), self.params.into());
        let point = Point { cell: CellId(self.cell), origin: self.origin.into() };
        let errand = match variant(MovementKind::from_repr, self.kind)? {
            MovementKind::State => return Ok(Order::State(self.state(actions))),
            _ if !actions.is_empty() => {
                return Err(Failure::new(Status::InvalidArgument, "an errand has no actions"));
            }
            MovementKind::MoveToObject => {
                WireErrand::MoveToObject { target, point, params, run_rate }
            }
            MovementKind::MoveToPosition => WireErrand::MoveToPosition { point, params, run_rate },
            MovementKind::TurnToObject => WireErrand::TurnToObject { target, heading, params },
            MovementKind::TurnToHeading => WireErrand::TurnToHeading { params },
        };
        Ok(Order::Errand { errand, sticks })
    }
}

/// A state that stands ready, out of combat.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_default_movement(out: Option<&mut MaybeUninit<Movement>>) -> Status {
    guard(|| answer(out, || Ok(Movement::default())))
}

/// Writes the body of a movement, with a state's actions, of which there may be 31.
///
/// # Safety
/// `actions` has `action_count`, and `bytes` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_movement_encode(
    movement: Option<&Movement>,
    actions: *const StampedAction,
    action_count: usize,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let movement = need!(movement);
        // SAFETY: the caller's promise.
        let (actions, bytes) =
            unsafe { (array(actions, action_count)?, Buffer::new(bytes, capacity)?) };
        let (stance, long_jump) = (MotionCommand(movement.stance), movement.long_jump);
        let body = ServerMovement { stance, long_jump, order: movement.order(actions)? }.encode();
        bytes.fill(body.map_err(|error| Failure::new(Status::InvalidArgument, error))?, count)
    })
}

/// Reads the body of a movement at the start of `bytes`, and lists its actions. `used`, which may
/// be null, gets the body's length.
///
/// # Safety
/// `bytes` has `length` bytes, and `actions` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_movement_decode(
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<Movement>>,
    used: Option<&mut MaybeUninit<usize>>,
    actions: *mut StampedAction,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        let (bytes, actions) = unsafe { (array(bytes, length)?, Buffer::new(actions, capacity)?) };
        let (ServerMovement { stance, long_jump, order }, rest) = ServerMovement::decode(bytes)?;
        let (movement, listed) = match &order {
            Order::State(state) => (Movement::of_state(state), &state.actions[..]),
            Order::Errand { errand, sticks } => (Movement::of_errand(errand, *sticks), &[][..]),
        };
        need!(out).write(Movement { stance: stance.0, long_jump, ..movement });
        offer(used, length - rest.len());
        actions.fill(listed.iter().map(Into::into), count)
    })
}
