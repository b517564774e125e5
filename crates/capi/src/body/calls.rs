//! What a server has a body do. Each call takes effect at the time of the body's latest step.

use std::mem::MaybeUninit;

use acanim_dat_schema::{MotionCommand, MotionTableId};
use acanim_runtime::wire::{Anchor, ServerMovement};
use acanim_runtime::{ServerId, StateWord, Surroundings};

use super::lone::Lone;
use super::{Body, act, lock};
use crate::error::Failure;
use crate::kinds::Status;
use crate::numbers::{Motion, MotionCallNumber, StateBits};
use crate::object::motion::{Errand, control};
use crate::pointers::{array, need, offer};
use crate::scene::Target;
use crate::values::{Frame, Jump, Vec3};

/// Puts a body into the world, skipping its links.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_enter_world(
    body: Option<&Body>,
    root: Option<&Frame>,
    on_ground: bool,
) -> Status {
    act(body, |it| {
        it.body.enter_world((*need!(root)).into(), on_ground, &mut it.events)?;
        it.void_step();
        Ok(())
    })
}

/// Takes a body out of the world. Its errand is cancelled, and its motions are cut short.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_leave_world(body: Option<&Body>) -> Status {
    act(body, |it| {
        it.body.leave_world(&mut it.events);
        it.void_step();
        Ok(())
    })
}

/// Moves a body as a portal would. Its errand and its stick end. If a step has begun, the contact
/// that ends it is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_teleport(
    body: Option<&Body>,
    root: Option<&Frame>,
    on_ground: bool,
) -> Status {
    act(body, |it| {
        it.body.teleport((*need!(root)).into(), on_ground, &mut it.events)?;
        it.void_step();
        Ok(())
    })
}

/// Moves a body, as to a place that its client reports. Its errand goes on. If a step has begun, the
/// contact that ends it is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_root(
    body: Option<&Body>,
    root: Option<&Frame>,
    on_ground: bool,
) -> Status {
    act(body, |it| {
        it.body.set_root((*need!(root)).into())?;
        it.body.set_on_ground(on_ground, &mut it.events);
        it.void_step();
        Ok(())
    })
}

/// Adds `by` to a body's root, goal and target, as when it crosses into another block's space. While
/// a step has begun this is REFUSED, since its contact could then be in either space.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_shift(body: Option<&Body>, by: Option<&Vec3>) -> Status {
    lock(body, |it| {
        if it.step.is_some() {
            return Err(Failure::new(Status::Refused, "end the body's step before you shift it"));
        }
        let by = (*need!(by)).into();
        it.body.shift(by)?;
        it.around.targets.iter_mut().for_each(|(_, target)| target.origin += by);
        Ok(())
    })
}

/// Throws a body, at a velocity in the world's axes.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_velocity(body: Option<&Body>, velocity: Option<&Vec3>) -> Status {
    lock(body, |it| Ok(it.body.set_velocity((*need!(velocity)).into())?))
}

/// Gives a body a whole new state word.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_state(body: Option<&Body>, state: StateBits) -> Status {
    act(body, |it| {
        it.body.set_state(StateWord::from_bits_retain(state), &mut it.events);
        Ok(())
    })
}

/// Scales a body's size and its root motion.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_scale(body: Option<&Body>, scale: f32) -> Status {
    lock(body, |it| Ok(it.body.effects_mut().set_scale(scale)?))
}

/// Replaces a body's motion table, and starts again in its default state. With 0 it has none.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_table(body: Option<&Body>, table: u32) -> Status {
    act(body, |it| Ok(it.body.set_table(MotionTableId(table), &mut it.events)?))
}

/// Sets the factor on a body's running, which counts from its next key, report or errand.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_run_rate(body: Option<&Body>, rate: f32) -> Status {
    lock(body, |it| Ok(it.body.set_run_rate(Some(rate))?))
}

/// Holds a body's run key down, or lets it up. That counts from the next key that is pressed.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_run_key(body: Option<&Body>, down: bool) -> Status {
    act(body, |it| Ok(it.body.controls(&mut it.events).hold_run(down)?))
}

/// Says whether something is inside a body, such as a door, that wants to stop being ethereal.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_occupied(body: Option<&Body>, occupied: bool) -> Status {
    lock(body, |it| {
        it.around.is_occupied = occupied;
        Ok(())
    })
}

/// Says how things stand with the object `id`, which a body goes to, turns to or sticks to. Call it just
/// before you name that target, and again whenever it has moved. Null says that it is gone. A body
/// remembers only the target that it follows, and the latest one that it has been told of.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_set_target(
    body: Option<&Body>,
    id: u32,
    target: Option<&Target>,
) -> Status {
    lock(body, |it| {
        it.set_target(ServerId(id), target.map(Into::into));
        Ok(())
    })
}

/// Starts or stops a motion, as `acanim_object_control` does. Use PRESS for an action that is to be
/// announced.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_control(
    body: Option<&Body>,
    call: MotionCallNumber,
    motion: Motion,
    speed: f32,
) -> Status {
    act(body, |it| control(it.body.controls(&mut it.events), call, MotionCommand(motion), speed))
}

/// Follows a movement's body that the server has encoded itself. `anchor` places its points.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_body_apply_movement(
    body: Option<&Body>,
    bytes: *const u8,
    length: usize,
    anchor: u16,
) -> Status {
    act(body, |Lone { body, events, around, .. }| {
        // SAFETY: the caller's promise.
        let (movement, _) = ServerMovement::decode(unsafe { array(bytes, length) }?)?;
        Ok(body.apply_movement(&movement, false, Anchor(anchor), |id| around.target(id), events)?)
    })
}

/// Sends a body on an errand, in place of any other. Its end comes as an event.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_start_errand(body: Option<&Body>, errand: Option<&Errand>) -> Status {
    act(body, |Lone { body, events, around, .. }| {
        Ok(body.start_errand(need!(errand).checked()?, |id| around.target(id), events)?)
    })
}

/// Ends a body's errand, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_cancel_errand(body: Option<&Body>) -> Status {
    act(body, |it| {
        it.body.controls(&mut it.events).cancel_errand();
        Ok(())
    })
}

/// Keeps a body beside its target, whose id this is, for a second or until an action completes. With
/// 0 it stops sticking.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_stick_to(body: Option<&Body>, id: u32) -> Status {
    act(body, |Lone { body, events, around, .. }| {
        if id == 0 {
            body.controls(events).unstick();
            return Ok(());
        }
        Ok(body.stick_to(ServerId(id), |id| around.target(id), events)?)
    })
}

/// Has a body leave the ground. `launch`, which may be null, gets the velocity in its own axes.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_jump(
    body: Option<&Body>,
    jump: Option<&Jump>,
    launch: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    act(body, |it| {
        offer(launch, it.body.jump((*need!(jump)).into(), &mut it.events)?.into());
        Ok(())
    })
}
