//! A waiting message as a saved file has it. The order of the variants and of their fields is the
//! file format, and the fields are in the order of [`Message`]'s.

use acanim_dat_schema::{
    DataId, GfxObjId, LocationId, MotionTableId, PlacementId, ScriptId, ScriptTableId, ScriptType,
};
use acanim_motiontable::saved::RestoreError;
use serde::{Deserialize, Serialize};

use super::super::{
    Description, Link, Message, MovementUpdate, PartSwap, PositionUpdate, ServerId, StateWord,
};
use super::SavedRole;
use crate::wire::saved::{SavedMovement, saved_stamps};
use crate::wire::{CellId, Position, Stamp};

/// A cell and a transform.
type SavedPosition = (u32, [f32; 7]);
/// A part and its mesh.
type SavedSwap = (u64, u32);

#[derive(Serialize, Deserialize)]
pub(super) enum SavedMessage {
    Describe(Box<SavedDescription>),
    Replace(Box<SavedDescription>),
    Position(SavedPosition, bool, u32, [u16; 4]),
    Movement(SavedMovement, bool, [u16; 3]),
    State(u32, [u16; 2]),
    Vector([f32; 3], [f32; 3], [u16; 2]),
    Look(Vec<SavedSwap>, [u16; 2]),
    Parent([u32; 3], [u16; 2]),
    Pickup([u16; 2]),
    Delete(u16),
    Script(u32),
    ScriptType(u32, f32),
    Sound(u32, f32),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedDescription {
    role: SavedRole,
    /// The Setup; the motion, sound and script tables; the placement; the state; the default script.
    numbers: [u32; 7],
    /// The scale, the translucency and the default script's intensity.
    reals: [f32; 3],
    movement: Option<SavedMovement>,
    autonomous: bool,
    velocity: [f32; 3],
    omega: [f32; 3],
    position: SavedPosition,
    /// Each of these is an id and a location.
    parent: Option<(u32, u32)>,
    children: Vec<(u32, u32)>,
    swaps: Vec<SavedSwap>,
    stamps: [u16; 9],
}

fn save_position(position: Position) -> SavedPosition {
    (position.cell.0, position.frame.into())
}

fn restore_position((cell, frame): SavedPosition) -> Position {
    Position { cell: CellId(cell), frame: frame.into() }
}

fn save_swaps(swaps: &[PartSwap]) -> Vec<SavedSwap> {
    swaps.iter().map(|swap| (swap.index as u64, swap.mesh.0)).collect()
}

fn restore_swaps(swaps: Vec<SavedSwap>) -> Vec<PartSwap> {
    let index = |index| usize::try_from(index).unwrap_or(usize::MAX);
    swaps
        .into_iter()
        .map(|(at, mesh)| PartSwap { index: index(at), mesh: GfxObjId(mesh) })
        .collect()
}

impl From<&Description> for SavedDescription {
    fn from(it: &Description) -> Self {
        let link = |link: &Link| (link.id.0, link.location.0);
        let Description { setup, table, sound_table, script_table, placement, state, .. } = *it;
        Self {
            role: it.role.into(),
            numbers: [
                setup.0,
                table.0,
                sound_table.0,
                script_table.0,
                placement.0,
                state.bits(),
                it.default_script.0,
            ],
            reals: [it.scale, it.translucency, it.default_script_intensity],
            movement: it.movement.as_ref().map(Into::into),
            autonomous: it.autonomous,
            velocity: it.velocity.into(),
            omega: it.omega.into(),
            position: save_position(it.position),
            parent: it.parent.as_ref().map(link),
            children: it.children.iter().map(link).collect(),
            swaps: save_swaps(&it.swaps),
            stamps: saved_stamps(it.stamps),
        }
    }
}

impl SavedDescription {
    fn restore(self) -> Result<Box<Description>, RestoreError> {
        let [setup, table, sound_table, script_table, placement, state, default_script] =
            self.numbers;
        let [scale, translucency, default_script_intensity] = self.reals;
        let link = |(id, location)| Link { id: ServerId(id), location: LocationId(location) };
        Ok(Box::new(Description {
            role: self.role.restore()?,
            setup: DataId(setup),
            table: MotionTableId(table),
            sound_table: DataId(sound_table),
            script_table: ScriptTableId(script_table),
            movement: self.movement.map(Into::into),
            autonomous: self.autonomous,
            placement: PlacementId(placement),
            state: StateWord::from_bits_retain(state),
            scale,
            translucency,
            velocity: self.velocity.into(),
            omega: self.omega.into(),
            default_script: ScriptType(default_script),
            default_script_intensity,
            position: restore_position(self.position),
            parent: self.parent.map(link),
            children: self.children.into_iter().map(link).collect(),
            swaps: restore_swaps(self.swaps),
            stamps: self.stamps.into(),
        }))
    }
}

impl From<&Message> for SavedMessage {
    fn from(message: &Message) -> Self {
        match *message {
            Message::Describe(ref it) => Self::Describe(Box::new((&**it).into())),
            Message::Replace(ref it) => Self::Replace(Box::new((&**it).into())),
            Message::Position(it) => {
                let stamps = [it.instance.0, it.stamp.0, it.teleport.0, it.forced.0];
                Self::Position(save_position(it.position), it.on_ground, it.placement.0, stamps)
            }
            Message::Movement(ref it) => {
                let stamps = [it.instance.0, it.stamp.0, it.control.0];
                Self::Movement((&it.movement).into(), it.autonomous, stamps)
            }
            Message::State { state, instance, stamp } => {
                Self::State(state.bits(), [instance.0, stamp.0])
            }
            Message::Vector { velocity, omega, instance, stamp } => {
                Self::Vector(velocity.into(), omega.into(), [instance.0, stamp.0])
            }
            Message::Look { ref swaps, instance, stamp } => {
                Self::Look(save_swaps(swaps), [instance.0, stamp.0])
            }
            Message::Parent { child, location, placement, instance, stamp } => {
                Self::Parent([child.0, location.0, placement.0], [instance.0, stamp.0])
            }
            Message::Pickup { instance, stamp } => Self::Pickup([instance.0, stamp.0]),
            Message::Delete { instance } => Self::Delete(instance.0),
            Message::Script(script) => Self::Script(script.0),
            Message::ScriptType(kind, intensity) => Self::ScriptType(kind.0, intensity),
            Message::Sound { sound_type, volume } => Self::Sound(sound_type, volume),
        }
    }
}

impl SavedMessage {
    pub(super) fn restore(self) -> Result<Message, RestoreError> {
        Ok(match self {
            Self::Describe(it) => Message::Describe(it.restore()?),
            Self::Replace(it) => Message::Replace(it.restore()?),
            Self::Position(position, on_ground, placement, stamps) => {
                let [instance, stamp, teleport, forced] = stamps.map(Stamp);
                let (position, placement) = (restore_position(position), PlacementId(placement));
                Message::Position(PositionUpdate {
                    position,
                    on_ground,
                    placement,
                    instance,
                    stamp,
                    teleport,
                    forced,
                })
            }
            Self::Movement(movement, autonomous, stamps) => {
                let (movement, [instance, stamp, control]) = (movement.into(), stamps.map(Stamp));
                Message::Movement(MovementUpdate { movement, autonomous, instance, stamp, control })
            }
            Self::State(state, stamps) => {
                let [instance, stamp] = stamps.map(Stamp);
                Message::State { state: StateWord::from_bits_retain(state), instance, stamp }
            }
            Self::Vector(velocity, omega, stamps) => {
                let [instance, stamp] = stamps.map(Stamp);
                Message::Vector { velocity: velocity.into(), omega: omega.into(), instance, stamp }
            }
            Self::Look(swaps, stamps) => {
                let [instance, stamp] = stamps.map(Stamp);
                Message::Look { swaps: restore_swaps(swaps), instance, stamp }
            }
            Self::Parent([child, location, placement], stamps) => {
                let (child, [instance, stamp]) = (ServerId(child), stamps.map(Stamp));
                let (location, placement) = (LocationId(location), PlacementId(placement));
                Message::Parent { child, location, placement, instance, stamp }
            }
            Self::Pickup([instance, stamp]) => {
                Message::Pickup { instance: Stamp(instance), stamp: Stamp(stamp) }
            }
            Self::Delete(instance) => Message::Delete { instance: Stamp(instance) },
            Self::Script(script) => Message::Script(ScriptId(script)),
            Self::ScriptType(kind, intensity) => Message::ScriptType(ScriptType(kind), intensity),
            Self::Sound(sound_type, volume) => Message::Sound { sound_type, volume },
        })
    }
}
