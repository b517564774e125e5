//! An object's motions, errands and jumps.

use std::mem::MaybeUninit;

use acanim_dat_schema::{MotionCommand, MotionTableId};
use acanim_motiontable::Request;
use acanim_runtime::movement::ActorSink;
use acanim_runtime::wire::{self, Anchor, ServerId};
use acanim_runtime::{self as runtime, Controls, Goal};

use super::edit;
use crate::error::{Failure, Outcome, guard, variant};
use crate::kinds::{MotionCall, MovementKind, Status};
use crate::numbers::{Key, Motion, MotionCallNumber, MovementKindNumber};
use crate::pointers::{answer, array, need, offer};
use crate::scene::Scene;
use crate::values::{ErrandParams, Jump, Vec3};

/// One MoveTo or TurnTo, which an object carries out by itself.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errand {
    /// Any kind but a state. It says which of the next three counts.
    pub kind: MovementKindNumber,
    /// The id of the object or target.
    pub target: u32,
    /// The point, in the scene's space.
    pub point: Vec3,
    /// The compass heading, in degrees.
    pub heading: f32,
    /// How it goes.
    pub params: ErrandParams,
}

impl Errand {
    pub(crate) fn checked(&self) -> Outcome<runtime::Errand> {
        let goal = match variant(MovementKind::from_repr, self.kind)? {
            MovementKind::MoveToObject => Goal::MoveToObject(ServerId(self.target)),
            MovementKind::MoveToPosition => Goal::MoveToPosition(self.point.into()),
            MovementKind::TurnToObject => Goal::TurnToObject(ServerId(self.target)),
            MovementKind::TurnToHeading => Goal::TurnToHeading(self.heading),
            MovementKind::State => {
                return Err(Failure::new(Status::InvalidArgument, "a state is no errand"));
            }
        };
        Ok(runtime::Errand::new(goal).with_params(self.params.into()))
    }
}

pub(crate) fn control(
    mut controls: Controls<'_, impl ActorSink>,
    call: MotionCallNumber,
    motion: MotionCommand,
    speed: f32,
) -> Outcome {
    Ok(match variant(MotionCall::from_repr, call)? {
        MotionCall::Press => controls.press(motion, speed),
        MotionCall::Release => controls.release(motion),
        MotionCall::Start => controls.start(motion, speed),
        MotionCall::Stop => controls.stop(motion),
        MotionCall::StopAll => controls.stop_all(),
        MotionCall::TableDo => controls.perform(Request::Do(motion, speed)),
        MotionCall::TableStop => controls.perform(Request::Stop(motion)),
        MotionCall::TableStopAll => controls.perform(Request::StopAll),
    }?)
}

/// Starts or stops a motion. A call that stops ignores the speed.
/// If the object or its table won't have it, that is REFUSED.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_control(
    scene: Option<&Scene>,
    key: Key,
    call: MotionCallNumber,
    motion: Motion,
    speed: f32,
) -> Status {
    edit(scene, key, |world, key| control(world.controls(key)?, call, MotionCommand(motion), speed))
}

/// Follows the server's movement body at the start of `bytes`, for a host without the roster.
/// `anchor` places its points. `used`, which may be null, gets the body's length.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_object_apply_movement(
    scene: Option<&Scene>,
    key: Key,
    bytes: *const u8,
    length: usize,
    autonomous: bool,
    anchor: u16,
    used: Option<&mut MaybeUninit<usize>>,
) -> Status {
    edit(scene, key, |world, key| {
        // SAFETY: the caller's promise.
        let bytes = unsafe { array(bytes, length) }?;
        let (movement, rest) = wire::ServerMovement::decode(bytes)?;
        world.apply_movement(key, &movement, autonomous, Anchor(anchor))?;
        offer(used, length - rest.len());
        Ok(())
    })
}

/// Skips to an object's cycle. Every pending motion completes without success.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_remove_links(scene: Option<&Scene>, key: Key) -> Status {
    edit(scene, key, |world, key| Ok(world.remove_links(key)?))
}

/// Replaces an object's motion table, and starts again in its default state. With 0 it has none.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_table(scene: Option<&Scene>, key: Key, table: u32) -> Status {
    edit(scene, key, |world, key| Ok(world.set_table(key, MotionTableId(table))?))
}

/// Sets the factor on an object's running. Null goes back to the last speed that it ran at.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_set_run_rate(
    scene: Option<&Scene>,
    key: Key,
    rate: Option<&f32>,
) -> Status {
    edit(scene, key, |world, key| Ok(world.set_run_rate(key, rate.copied())?))
}

/// The client's settings: walk up to 0.6 m from the goal, and run if that is over 15 m off.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_default_errand_params(
    out: Option<&mut MaybeUninit<ErrandParams>>,
) -> Status {
    guard(|| answer(out, || Ok(wire::ErrandParams::default().into())))
}

/// Sends an object on an errand, in place of any other. Its end comes as an event.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_start_errand(
    scene: Option<&Scene>,
    key: Key,
    errand: Option<&Errand>,
) -> Status {
    edit(scene, key, |world, key| Ok(world.start_errand(key, need!(errand).checked()?)?))
}

/// Ends an object's errand, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_cancel_errand(scene: Option<&Scene>, key: Key) -> Status {
    edit(scene, key, |world, key| Ok(world.controls(key).map(|mut it| it.cancel_errand())?))
}

/// Keeps an object beside the one with this id, for a second or until an action completes.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_stick_to(scene: Option<&Scene>, key: Key, id: u32) -> Status {
    edit(scene, key, |world, key| Ok(world.stick_to(key, ServerId(id))?))
}

/// Stops an object's sticking.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_unstick(scene: Option<&Scene>, key: Key) -> Status {
    edit(scene, key, |world, key| Ok(world.controls(key).map(|mut it| it.unstick())?))
}

/// Begins to charge a jump, at a load of burden over capacity.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_charge_jump(scene: Option<&Scene>, key: Key, load: f32) -> Status {
    edit(scene, key, |world, key| Ok(world.controls(key)?.charge_jump(load)?))
}

/// Leaves the ground. `launch`, which may be null, gets the velocity in the object's own axes.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_jump(
    scene: Option<&Scene>,
    key: Key,
    jump: Option<&Jump>,
    launch: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    edit(scene, key, |world, key| {
        offer(launch, world.jump(key, (*need!(jump)).into())?.into());
        Ok(())
    })
}
