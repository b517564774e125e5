//! An object's parts, effects and scripts.

use std::mem::MaybeUninit;

use acanim_dat_schema::{DataId, GfxObjId, PlacementId, ScriptId, ScriptTableId, ScriptType};
use acanim_runtime as runtime;

use super::edit;
use crate::error::variant;
use crate::kinds::{Status, Toggle};
use crate::numbers::{Key, ToggleNumber};
use crate::pointers::{Buffer, array, need, offer};
use crate::scene::{Scene, read};
use crate::values::Vec3;

/// One part of an object.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// What it is drawn with.
    pub mesh: u32,
    /// False if the host lacks that mesh. It keeps its index, but isn't drawn and holds nothing.
    pub available: bool,
}

/// Turns something on or off.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_toggle(
    scene: Option<&Scene>,
    key: Key,
    toggle: ToggleNumber,
    on: bool,
) -> Status {
    edit(scene, key, |world, key| {
        Ok(match variant(Toggle::from_repr, toggle)? {
            Toggle::Hidden => world.set_hidden(key, on),
            Toggle::Gravity => world.controls(key).map(|mut it| it.set_gravity(on)),
            Toggle::Cloaked => world.effects_mut(key).map(|mut effects| effects.set_cloaked(on)),
            Toggle::Ethereal => world.effects_mut(key).map(|mut effects| effects.set_ethereal(on)),
            Toggle::Lights => world.effects_mut(key).map(|mut effects| effects.set_lights(on)),
            Toggle::NoDraw => world.effects_mut(key).map(|mut effects| effects.set_no_draw(on)),
            Toggle::RunKey => world.controls(key)?.hold_run(on).map_err(Into::into),
            Toggle::LongJump => world.controls(key)?.set_long_jump(on).map_err(Into::into),
        }?)
    })
}

/// Lists an object's parts, drawn or not, in its Setup's order.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_object_parts(
    scene: Option<&Scene>,
    key: Key,
    items: *mut Part,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    read(scene, |contents| {
        let parts = contents.object(key)?.parts();
        let parts = parts.iter().map(|part| Part { mesh: part.mesh.0, available: part.available });
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(parts, count)
    })
}

/// Changes an object's meshes, their availability or their number. What it plays goes on.
///
/// # Safety
/// `parts` has `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_object_set_parts(
    scene: Option<&Scene>,
    key: Key,
    parts: *const Part,
    count: usize,
) -> Status {
    edit(scene, key, |world, key| {
        // SAFETY: the caller's promise.
        let parts = unsafe { array(parts, count) }?.iter().map(|given| {
            let mut part = runtime::Part::new(GfxObjId(given.mesh));
            part.available = given.available;
            part
        });
        Ok(world.set_parts(key, &parts.collect::<Vec<_>>())?)
    })
}

/// Swaps one part's mesh.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_part_mesh(
    scene: Option<&Scene>,
    key: Key,
    part: u32,
    mesh: u32,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_part_mesh(key, part as usize, GfxObjId(mesh))?))
}

/// Says whether the host has a mesh for one part.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_part_available(
    scene: Option<&Scene>,
    key: Key,
    part: u32,
    available: bool,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_part_available(key, part as usize, available)?))
}

/// Sets no-draw on one part, which effects and children can still use.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_part_no_draw(
    scene: Option<&Scene>,
    key: Key,
    part: u32,
    no_draw: bool,
) -> Status {
    edit(scene, key, |world, key| {
        Ok(world.effects_mut(key)?.set_part_no_draw(part as usize, no_draw)?)
    })
}

/// Sets the still pose that shows when nothing plays.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_placement(scene: Option<&Scene>, key: Key, id: u32) -> Status {
    edit(scene, key, |world, key| Ok(world.set_placement(key, PlacementId(id))?))
}

/// Scales an object's parts and its root motion.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_scale(scene: Option<&Scene>, key: Key, scale: f32) -> Status {
    edit(scene, key, |world, key| Ok(world.effects_mut(key)?.set_scale(scale)?))
}

/// Spins an object about the world's axes: in radians a second, or for a static one a step.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_omega(
    scene: Option<&Scene>,
    key: Key,
    omega: Option<&Vec3>,
) -> Status {
    edit(scene, key, |world, key| Ok(world.effects_mut(key)?.set_omega((*need!(omega)).into())?))
}

/// Makes an object this translucent, from 0 to 1. No later fade of the whole of it goes below.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_translucency(
    scene: Option<&Scene>,
    key: Key,
    translucency: f32,
) -> Status {
    edit(scene, key, |world, key| {
        Ok(world.effects_mut(key)?.set_base_translucency(translucency)?)
    })
}

/// Adds a script to the queue of an object that is in the world.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_play_script(scene: Option<&Scene>, key: Key, id: u32) -> Status {
    edit(scene, key, |world, key| Ok(world.play_script(key, ScriptId(id))?))
}

/// Plays the script that an object's table has for a type and an intensity. `played`, which may be
/// null, gets its id.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_play_script_type(
    scene: Option<&Scene>,
    key: Key,
    script_type: u32,
    intensity: f32,
    played: Option<&mut MaybeUninit<u32>>,
) -> Status {
    edit(scene, key, |world, key| {
        offer(played, world.play_script_type(key, ScriptType(script_type), intensity)?.0);
        Ok(())
    })
}

/// Plays an object's default script. `played`, which may be null, gets its id.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_play_default_script(
    scene: Option<&Scene>,
    key: Key,
    played: Option<&mut MaybeUninit<u32>>,
) -> Status {
    edit(scene, key, |world, key| {
        offer(played, world.play_default_script(key)?.0);
        Ok(())
    })
}

/// Sets the type and the intensity of an object's default script.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_default_script(
    scene: Option<&Scene>,
    key: Key,
    script_type: u32,
    intensity: f32,
) -> Status {
    edit(scene, key, |world, key| {
        Ok(world.set_default_script(key, ScriptType(script_type), intensity)?)
    })
}

/// Replaces an object's script table. 0 clears it.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_script_table(
    scene: Option<&Scene>,
    key: Key,
    id: u32,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_script_table(key, ScriptTableId(id))?))
}

/// Replaces the id of an object's sound table, which only the host uses. 0 clears it.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_sound_table(
    scene: Option<&Scene>,
    key: Key,
    id: u32,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_sound_table(key, DataId(id))?))
}
