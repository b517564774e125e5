//! A server's movement as a saved file has it. The order of the fields is the file format.
//!
//! Its own bytes won't do, as a host can make a movement that they can't hold.

use acanim_dat_schema::MotionCommand;
use serde::{Deserialize, Serialize};

use super::{
    CellId, ErrandFlags, ErrandParams, Order, Point, ServerMovement, Stamps, TargetId, WireAction,
    WireErrand, WireState,
};

/// The flags; then reach, min, fail, speed, threshold and heading.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SavedParams(u32, [f32; 6]);

impl From<ErrandParams> for SavedParams {
    fn from(it: ErrandParams) -> Self {
        Self(it.flags.bits(), [it.reach, it.min, it.fail, it.speed, it.threshold, it.heading])
    }
}

impl From<SavedParams> for ErrandParams {
    fn from(
        SavedParams(flags, [reach, min, fail, speed, threshold, heading]): SavedParams,
    ) -> Self {
        let flags = ErrandFlags::from_bits_retain(flags);
        Self { flags, reach, min, fail, speed, threshold, heading }
    }
}

pub(crate) fn saved_stamps(it: Stamps) -> [u16; 9] {
    let Stamps { position, movement, state, vector, teleport, control, forced, look, instance } =
        it;
    [position, movement, state, vector, teleport, control, forced, look, instance].map(|it| it.0)
}

/// The stance, the long-jump flag and the order.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMovement(u32, bool, SavedOrder);

/// A cell and an origin.
type SavedPoint = (u32, [f32; 3]);

#[derive(Serialize, Deserialize)]
enum SavedOrder {
    State {
        commands: [Option<u32>; 4],
        speeds: [Option<f32>; 3],
        actions: Vec<(u32, u16, bool, f32)>,
        stick_to: Option<u32>,
    },
    Move {
        target: Option<u32>,
        point: SavedPoint,
        params: SavedParams,
        run_rate: f32,
        sticks: bool,
    },
    Turn {
        target: Option<(u32, f32)>,
        params: SavedParams,
        sticks: bool,
    },
}

impl From<&ServerMovement> for SavedMovement {
    fn from(movement: &ServerMovement) -> Self {
        let order = match movement.order {
            Order::State(ref it) => SavedOrder::State {
                commands: [it.stance, it.forward, it.sidestep, it.turn].map(|it| Some(it?.0)),
                speeds: [it.forward_speed, it.sidestep_speed, it.turn_speed],
                actions: it
                    .actions
                    .iter()
                    .map(|it| (it.motion.0, it.stamp, it.autonomous, it.speed))
                    .collect(),
                stick_to: it.stick_to,
            },
            Order::Errand { errand, sticks } => SavedOrder::of_errand(errand, sticks),
        };
        Self(movement.stance.0, movement.long_jump, order)
    }
}

impl SavedOrder {
    fn of_errand(errand: WireErrand, sticks: bool) -> Self {
        match errand {
            WireErrand::MoveToObject { point, params, run_rate, .. }
            | WireErrand::MoveToPosition { point, params, run_rate } => {
                let (target, point) =
                    (errand.target().map(|id| id.0), (point.cell.0, point.origin.into()));
                Self::Move { target, point, params: params.into(), run_rate, sticks }
            }
            WireErrand::TurnToObject { target, heading, params } => {
                Self::Turn { target: Some((target.0, heading)), params: params.into(), sticks }
            }
            WireErrand::TurnToHeading { params } => {
                Self::Turn { target: None, params: params.into(), sticks }
            }
        }
    }
}

impl From<SavedMovement> for ServerMovement {
    fn from(SavedMovement(stance, long_jump, order): SavedMovement) -> Self {
        Self { stance: MotionCommand(stance), long_jump, order: order.into() }
    }
}

impl From<SavedOrder> for Order {
    fn from(order: SavedOrder) -> Self {
        match order {
            SavedOrder::State { commands, speeds, actions, stick_to } => {
                let [stance, forward, sidestep, turn] = commands.map(|it| it.map(MotionCommand));
                let [forward_speed, sidestep_speed, turn_speed] = speeds;
                let action = |(motion, stamp, autonomous, speed)| WireAction {
                    motion: MotionCommand(motion),
                    stamp,
                    autonomous,
                    speed,
                };
                let actions = actions.into_iter().map(action).collect();
                let commands =
                    WireState { stance, forward, sidestep, turn, ..WireState::default() };
                let state = WireState { forward_speed, sidestep_speed, turn_speed, ..commands };
                Self::State(WireState { actions, stick_to, ..state })
            }
            SavedOrder::Move { target, point: (cell, origin), params, run_rate, sticks } => {
                let (point, params) =
                    (Point { cell: CellId(cell), origin: origin.into() }, params.into());
                let errand = match target.map(TargetId) {
                    Some(target) => WireErrand::MoveToObject { target, point, params, run_rate },
                    None => WireErrand::MoveToPosition { point, params, run_rate },
                };
                Self::Errand { errand, sticks }
            }
            SavedOrder::Turn { target, params, sticks } => {
                let params = params.into();
                let errand =
                    target.map_or(WireErrand::TurnToHeading { params }, |(id, heading)| {
                        WireErrand::TurnToObject { target: TargetId(id), heading, params }
                    });
                Self::Errand { errand, sticks }
            }
        }
    }
}
