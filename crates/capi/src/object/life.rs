//! Making an object, and putting it somewhere.

use std::mem::MaybeUninit;

use acanim_dat_schema::{DataId, LocationId, MotionTableId, PlacementId};
use acanim_runtime::wire::ServerId;
use acanim_runtime::{self as runtime, CorrectionLimit};

use super::edit;
use crate::error::{Failure, Outcome, check_reserved, guard};
use crate::kinds::Status;
use crate::numbers::{Key, ObjectBits};
use crate::pointers::{answer, need, offer};
use crate::scene::{Scene, change};
use crate::values::{Cylinder, Frame, Vec3};

/// What to make an object from. Start from `acanim_default_object_spec`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectSpec {
    /// Its Setup or bare mesh. With 0 it has no parts.
    pub setup: u32,
    /// Whether `table` takes the place of the Setup's own.
    pub has_table: bool,
    /// Its motion table, or 0 for none at all.
    pub table: u32,
    /// An id by which others can follow it, or 0.
    pub id: u32,
    /// At first only GRAVITY is set.
    pub flags: ObjectBits,
    /// The scale of its parts and its root motion.
    pub scale: f32,
    /// The still pose that shows when nothing plays.
    pub placement: u32,
    /// All 0.
    pub reserved: [u64; 4],
}

fn flags_of(bits: u32) -> Outcome<runtime::ObjectFlags> {
    runtime::ObjectFlags::from_bits(bits).ok_or_else(|| {
        Failure::new(Status::InvalidArgument, format_args!("{bits:#X} has an unknown object flag"))
    })
}

impl ObjectSpec {
    pub(crate) fn checked(&self) -> Outcome<runtime::ObjectSpec> {
        check_reserved(&self.reserved)?;
        let spec = match self.setup {
            0 => runtime::ObjectSpec::without_parts(),
            setup => runtime::ObjectSpec::new(DataId(setup)),
        };
        let spec = spec
            .without_flags(runtime::ObjectFlags::all())
            .with_flags(flags_of(self.flags)?)
            .with_scale(self.scale)
            .with_placement(PlacementId(self.placement));
        let spec = if self.has_table { spec.with_table(MotionTableId(self.table)) } else { spec };
        Ok(if self.id == 0 { spec } else { spec.with_id(ServerId(self.id)) })
    }
}

/// An object of a Setup as that has it: at scale 1, at rest, and with its own table.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_default_object_spec(
    setup: u32,
    out: Option<&mut MaybeUninit<ObjectSpec>>,
) -> Status {
    let spec = ObjectSpec {
        setup,
        has_table: false,
        table: 0,
        id: 0,
        flags: runtime::ObjectFlags::default().bits(),
        scale: 1.0,
        placement: PlacementId::RESTING.0,
        reserved: [0; 4],
    };
    guard(|| answer(out, || Ok(spec)))
}

/// Makes an object, out of the world, and gives its key.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_create(
    scene: Option<&Scene>,
    spec: Option<&ObjectSpec>,
    out: Option<&mut MaybeUninit<Key>>,
) -> Status {
    change(scene, |it| {
        answer(out, || {
            let key = it.world_mut().create(need!(spec).checked()?)?;
            Ok(it.keys.number(key))
        })
    })
}

/// Removes an object, and detaches what it holds.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_remove(scene: Option<&Scene>, key: Key) -> Status {
    edit(scene, key, |world, key| Ok(world.remove(key)?))
}

fn offer_launch(launch: Option<&mut MaybeUninit<Vec3>>, velocity: Option<glam::Vec3>) -> Outcome {
    offer(launch, velocity.unwrap_or_default().into());
    Ok(())
}

/// Puts an object into the world, skipping its links. `launch` is as for
/// `acanim_object_set_on_ground`.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_enter_world(
    scene: Option<&Scene>,
    key: Key,
    root: Option<&Frame>,
    on_ground: bool,
    launch: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    edit(scene, key, |world, key| {
        offer_launch(launch, world.enter_world(key, (*need!(root)).into(), on_ground)?)
    })
}

/// Takes an object out of the world. Its key stays valid. `launch` is as for
/// `acanim_object_set_on_ground`.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_leave_world(
    scene: Option<&Scene>,
    key: Key,
    launch: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    edit(scene, key, |world, key| offer_launch(launch, world.leave_world(key)?))
}

/// Says whether an object is on walkable ground. `launch`, which may be null, gets the velocity
/// that it leaves the ground with, in its own axes, or zero.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_on_ground(
    scene: Option<&Scene>,
    key: Key,
    on_ground: bool,
    launch: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    edit(scene, key, |world, key| offer_launch(launch, world.set_on_ground(key, on_ground)?))
}

/// Has `parent` hold an object at a location of its Setup, in the still pose `placement`.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_attach(
    scene: Option<&Scene>,
    key: Key,
    parent: Key,
    location: u32,
    placement: u32,
) -> Status {
    change(scene, |it| {
        let (key, parent) = (it.keys.key(key)?, it.keys.key(parent)?);
        Ok(it.world_mut().attach(key, parent, LocationId(location), PlacementId(placement))?)
    })
}

/// Has an object's parent let go of it. It is then out of the world.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_detach(scene: Option<&Scene>, key: Key) -> Status {
    edit(scene, key, |world, key| Ok(world.detach(key)?))
}

/// Moves an object, and changes nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_root(
    scene: Option<&Scene>,
    key: Key,
    root: Option<&Frame>,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_root(key, (*need!(root)).into())?))
}

/// Moves an object as a portal would. Its errand, stick and correction end.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_teleport(
    scene: Option<&Scene>,
    key: Key,
    root: Option<&Frame>,
    on_ground: bool,
) -> Status {
    edit(scene, key, |world, key| Ok(world.teleport(key, (*need!(root)).into(), on_ground)?))
}

/// Has an object slide to where a server says that it is. Further off than `limit` it is put
/// there. The client's limit is 100 m outdoors, and indoors 20 m, or 25 m for a player.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_correct_to(
    scene: Option<&Scene>,
    key: Key,
    root: Option<&Frame>,
    limit: f32,
) -> Status {
    edit(scene, key, |world, key| {
        Ok(world.correct_to(key, (*need!(root)).into(), CorrectionLimit(limit))?)
    })
}

/// Forgets the positions that an object was sliding to.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_clear_corrections(scene: Option<&Scene>, key: Key) -> Status {
    edit(scene, key, |world, key| Ok(world.controls(key).map(|mut it| it.clear_corrections())?))
}

/// Sets an object's size for errands and sticking. Null goes back to its Setup's.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_size(
    scene: Option<&Scene>,
    key: Key,
    size: Option<&Cylinder>,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_size(key, size.map(|&size| size.into()))?))
}

/// Replaces an object's flags.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_flags(
    scene: Option<&Scene>,
    key: Key,
    flags: ObjectBits,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_flags(key, flags_of(flags)?)?))
}
