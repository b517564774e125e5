//! Posing objects straight into the caller's arrays.

use std::mem::MaybeUninit;

use acanim_dat_schema::GfxObjId;
use acanim_dat_schema::prefetch::{look_ahead, prefetch};
use acanim_hooks::PartEffects;
use acanim_presenter::{Posed, View};
use acanim_runtime::{ObjectKey, WorldError};

use super::{Contents, Scene, change, read};
use crate::error::Outcome;
use crate::keys::id_of;
use crate::kinds::Status;
use crate::numbers::Key;
use crate::pointers::{Buffer, answer, array, need};
use crate::values::{Frame, Matrix, Quat, Vec2};

/// An object's id is prefetched this many objects ahead.
const LOOK_AHEAD: usize = 4;

/// An object that has a pose.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawnObject {
    /// The object.
    pub key: Key,
    /// It rises whenever the root, the parts or their look may have changed.
    pub version: u64,
    /// The id that a server or its spec gave it, or 0.
    pub id: u32,
    /// Where its parts start in the list.
    pub first_part: u32,
    /// How many of its parts are drawn.
    pub part_count: u32,
    /// Its scale, which is already in its parts' transforms.
    pub scale: f32,
    /// Its root, as it is drawn.
    pub root: Frame,
}

/// A part to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawnPart {
    /// Its index in the Setup, which never shifts.
    pub index: u32,
    /// Its mesh.
    pub mesh: u32,
    /// From 0, solid, towards 1, invisible.
    pub translucency: f32,
    /// Its emissive light.
    pub luminosity: f32,
    /// A factor on its diffuse light.
    pub diffuse: f32,
    /// How far its UVs scroll in a second.
    pub texture_velocity: Vec2,
}

/// The caller's arrays, and how much of them a draw has filled or would need.
#[repr(C)]
#[derive(Debug)]
pub struct DrawList {
    /// Each object.
    pub objects: *mut DrawnObject,
    /// How many objects there is room for.
    pub object_capacity: usize,
    /// How many objects there are.
    pub object_count: usize,
    /// Each part, object by object.
    pub parts: *mut DrawnPart,
    /// Each part's transform from its mesh to the scene's space, ready for an instance buffer.
    pub transforms: *mut Matrix,
    /// How many parts, and how many transforms, there is room for.
    pub part_capacity: usize,
    /// How many parts there are.
    pub part_count: usize,
}

impl DrawList {
    /// # Safety
    /// Each array has the room that its capacity says.
    unsafe fn fill(&mut self, of: &Contents, wanted: impl Iterator<Item = ObjectKey>) -> Outcome {
        // SAFETY: the caller's promise.
        let (mut objects, mut parts, mut transforms) = unsafe {
            (
                Buffer::new(self.objects, self.object_capacity)?,
                Buffer::new(self.parts, self.part_capacity)?,
                // A `Matrix` is just its sixteen numbers.
                Buffer::new(self.transforms.cast::<[f32; 16]>(), self.part_capacity)?,
            )
        };
        let (scene, keys) = (of.client.scene(), of.keys);
        let expect =
            |&key: &ObjectKey| scene.world().get(key).iter().for_each(|it| it.prefetch_id());
        look_ahead::<LOOK_AHEAD, _>(scene.fetch_ahead(wanted), expect).for_each(|key| {
            let Ok(posed) = scene.posed(key) else { return };
            let first_part = parts.count();
            transforms.write_with(|room| posed.draw_into(room));
            parts.write_with(|room| write_parts(&posed, room, transforms.count() - first_part));
            objects.push(DrawnObject {
                key: keys.number(key),
                version: posed.version(),
                id: id_of(posed.object().body()),
                first_part: first_part as u32,
                part_count: (parts.count() - first_part) as u32,
                scale: posed.scale(),
                root: posed.root().into(),
            });
        });
        (self.object_count, self.part_count) = (objects.count(), parts.count());
        objects.check().and_then(|()| parts.check())
    }
}

/// Writes as many of an object's `count` parts as fit, and returns that count.
#[inline(always)]
fn write_parts(posed: &Posed<'_>, room: &mut [MaybeUninit<DrawnPart>], count: usize) -> usize {
    prefetch(room.as_ptr().wrapping_add(2 * count), count * size_of::<DrawnPart>());
    let part = |index: usize, mesh: GfxObjId, effects: &PartEffects| DrawnPart {
        index: index as u32,
        mesh: mesh.0,
        translucency: effects.translucency,
        luminosity: effects.luminosity,
        diffuse: effects.diffuse,
        texture_velocity: effects.texture_velocity.into(),
    };
    match posed.plain_meshes() {
        Some(meshes) => {
            room.iter_mut().zip(meshes).enumerate().for_each(|(index, (slot, &mesh))| {
                slot.write(part(index, mesh, &PartEffects::NONE));
            });
        }
        None => room.iter_mut().zip(posed.looks()).for_each(|(slot, (index, mesh, effects))| {
            slot.write(part(index, mesh, effects));
        }),
    }
    count
}

/// Poses every object. If that is SHORT_BUFFER, both counts say how much room is needed.
///
/// # Safety
/// Each of the list's arrays has the room that its capacity says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_draw(
    scene: Option<&Scene>,
    list: Option<&mut DrawList>,
) -> Status {
    // SAFETY: the caller's promise.
    read(scene, |contents| unsafe {
        need!(list).fill(contents, contents.client.world().objects().map(|(key, _)| key))
    })
}

/// The same for the objects that a camera may see; no other is posed. `view_projection` takes the
/// scene's space to clip space, in any convention of depth.
///
/// # Safety
/// Each of the list's arrays has the room that its capacity says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_draw_view(
    scene: Option<&Scene>,
    view_projection: Option<&Matrix>,
    list: Option<&mut DrawList>,
) -> Status {
    read(scene, |contents| {
        let matrix = glam::Mat4::from_cols_array(&need!(view_projection).m);
        // The eye has no part in culling.
        let view = View::new(glam::Vec3::ZERO, matrix).map_err(WorldError::from)?;
        let seen = contents.client.scene().keys_in_view(&view);
        // SAFETY: the caller's promise.
        unsafe { need!(list).fill(contents, seen) }
    })
}

/// The same for some objects only, such as those in the cells that can be seen. Any without a pose are left out.
///
/// # Safety
/// `keys` has `key_count`, and each of the list's arrays has the room that its capacity says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_draw_some(
    scene: Option<&Scene>,
    keys: *const Key,
    key_count: usize,
    list: Option<&mut DrawList>,
) -> Status {
    read(scene, |contents| {
        // SAFETY: the caller's promise.
        let keys = unsafe { array(keys, key_count) }?;
        for &key in keys {
            contents.object(key)?;
        }
        let keys = keys.iter().filter_map(|&key| contents.keys.key(key).ok());
        // SAFETY: the caller's promise.
        unsafe { need!(list).fill(contents, keys) }
    })
}

/// Where a part is in the scene, for an emitter, a light or a sound. Part 0xFFFFFFFF, as hooks
/// give it, is the root.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_part_in_world(
    scene: Option<&Scene>,
    key: Key,
    part: u32,
    out: Option<&mut MaybeUninit<Frame>>,
) -> Status {
    read(scene, |it| {
        answer(out, || {
            Ok(it.client.scene().posed(it.keys.key(key)?)?.part_in_world(part as usize)?.into())
        })
    })
}

/// Gives an object another rotation, as mouse-look does. The turn shows at once, and the object
/// glides on as evenly as before. `acanim_object_set_root` would end the glide.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_turn(
    scene: Option<&Scene>,
    key: Key,
    rotation: Option<&Quat>,
) -> Status {
    change(scene, |contents| {
        let key = contents.keys.key(key)?;
        Ok(contents.stage_mut().turn(key, (*need!(rotation)).into())?)
    })
}

/// Brings drawn roots and children up to date, after objects were moved between frames.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_reconcile(scene: Option<&Scene>) -> Status {
    change(scene, |contents| {
        contents.stage_mut().reconcile();
        Ok(())
    })
}
