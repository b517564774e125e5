//! The server's other messages. `instance` is the object's instance stamp, and `stamp` its stamp of
//! the message's own kind.

use acanim_dat_schema::{LocationId, PlacementId, ScriptId, ScriptType};
use acanim_runtime::wire::{ServerMovement, Stamp};
use acanim_runtime::{self as runtime, Message, MovementUpdate, ServerId, StateWord};

use super::receive;
use crate::kinds::Status;
use crate::numbers::StateBits;
use crate::pointers::{array, need};
use crate::scene::Scene;
use crate::values::{Link, PartSwap, Position, Vec3};

/// Where the server says that an object is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PositionUpdate {
    /// Where.
    pub position: Position,
    /// Its still pose, if it is playing nothing.
    pub placement: u32,
    /// Its instance stamp.
    pub instance: u16,
    /// Its position stamp.
    pub stamp: u16,
    /// Its teleport stamp.
    pub teleport: u16,
    /// Its forced-position stamp.
    pub forced: u16,
    /// Whether it is on the ground.
    pub on_ground: bool,
}

/// Message 0xF748, and the first half of 0xF619.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_position(
    scene: Option<&Scene>,
    id: u32,
    update: Option<&PositionUpdate>,
) -> Status {
    receive(scene, id, || {
        let update = need!(update);
        Ok(Message::Position(runtime::PositionUpdate {
            position: update.position.into(),
            on_ground: update.on_ground,
            placement: PlacementId(update.placement),
            instance: Stamp(update.instance),
            stamp: Stamp(update.stamp),
            teleport: Stamp(update.teleport),
            forced: Stamp(update.forced),
        }))
    })
}

/// Message 0xF74C, and the second half of 0xF619: its stamps, its flag, and its body as it came.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_roster_movement(
    scene: Option<&Scene>,
    id: u32,
    instance: u16,
    stamp: u16,
    control: u16,
    autonomous: bool,
    bytes: *const u8,
    length: usize,
) -> Status {
    let [instance, stamp, control] = [instance, stamp, control].map(Stamp);
    receive(scene, id, || {
        // SAFETY: the caller's promise.
        let (movement, _) = ServerMovement::decode(unsafe { array(bytes, length) }?)?;
        Ok(Message::Movement(MovementUpdate { movement, autonomous, instance, stamp, control }))
    })
}

/// Message 0xF74B: the whole new state word.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_state(
    scene: Option<&Scene>,
    id: u32,
    instance: u16,
    stamp: u16,
    state: StateBits,
) -> Status {
    let state = StateWord::from_bits_retain(state);
    receive(scene, id, || {
        Ok(Message::State { state, instance: Stamp(instance), stamp: Stamp(stamp) })
    })
}

/// Message 0xF74E: a velocity and a spin.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_vector(
    scene: Option<&Scene>,
    id: u32,
    instance: u16,
    stamp: u16,
    velocity: Option<&Vec3>,
    omega: Option<&Vec3>,
) -> Status {
    receive(scene, id, || {
        let (velocity, omega) = ((*need!(velocity)).into(), (*need!(omega)).into());
        Ok(Message::Vector { velocity, omega, instance: Stamp(instance), stamp: Stamp(stamp) })
    })
}

/// Message 0xF625: up to 256 parts get other meshes.
///
/// # Safety
/// `swaps` has `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_roster_look(
    scene: Option<&Scene>,
    id: u32,
    instance: u16,
    stamp: u16,
    swaps: *const PartSwap,
    count: usize,
) -> Status {
    receive(scene, id, || {
        // SAFETY: the caller's promise.
        let swaps = unsafe { array(swaps, count) }?.iter().map(|&swap| swap.into()).collect();
        Ok(Message::Look { swaps, instance: Stamp(instance), stamp: Stamp(stamp) })
    })
}

/// Message 0xF749: an object takes hold of a child. `id` and `instance` are the parent's, and
/// `stamp` is the child's position stamp.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_parent(
    scene: Option<&Scene>,
    id: u32,
    instance: u16,
    stamp: u16,
    child: Option<&Link>,
    placement: u32,
) -> Status {
    receive(scene, id, || {
        let child = need!(child);
        Ok(Message::Parent {
            child: ServerId(child.id),
            location: LocationId(child.location),
            placement: PlacementId(placement),
            instance: Stamp(instance),
            stamp: Stamp(stamp),
        })
    })
}

/// Message 0xF74A: an object leaves the world, or the hand that held it. `stamp` is its position
/// stamp.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_pickup(
    scene: Option<&Scene>,
    id: u32,
    instance: u16,
    stamp: u16,
) -> Status {
    receive(scene, id, || Ok(Message::Pickup { instance: Stamp(instance), stamp: Stamp(stamp) }))
}

/// Message 0xF747: an object is deleted.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_delete(scene: Option<&Scene>, id: u32, instance: u16) -> Status {
    receive(scene, id, || Ok(Message::Delete { instance: Stamp(instance) }))
}

/// Message 0xF754: plays a script.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_script(scene: Option<&Scene>, id: u32, script: u32) -> Status {
    receive(scene, id, || Ok(Message::Script(ScriptId(script))))
}

/// Message 0xF755: plays the script of a type at an intensity.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_script_type(
    scene: Option<&Scene>,
    id: u32,
    script_type: u32,
    intensity: f32,
) -> Status {
    receive(scene, id, || Ok(Message::ScriptType(ScriptType(script_type), intensity)))
}

/// Message 0xF750: a sound, which comes back as a notice once the object is known.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_sound(
    scene: Option<&Scene>,
    id: u32,
    sound_type: u32,
    volume: f32,
) -> Status {
    receive(scene, id, || Ok(Message::Sound { sound_type, volume }))
}
