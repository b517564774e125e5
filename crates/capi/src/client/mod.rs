//! A whole client: a server's messages and the player's keys in, and events and bytes out.
//!
//! A client is a scene that is driven by these calls, so the other calls on scenes and their objects
//! work on it too.

pub mod sample;

use std::mem::MaybeUninit;

use acanim_client::{self as client, Client, ServerId};

use crate::assets::Assets;
use crate::error::{Failure, guard};
use crate::happening::Happening;
use crate::input::Input;
use crate::kinds::Status;
use crate::pointers::{answer, array, hand_over, need, offer};
use crate::scene::frame::{Host, Physics};
use crate::scene::{Scene, change, read};
use crate::values::{Position, Vec3};

/// What a client did with a message.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReceivedKind {
    /// It took the message, and nothing in it is left for you.
    Taken = 0,
    /// It took a description, whose last part is yours.
    Described = 1,
    /// The message isn't about animation or movement, so it is yours.
    Other = 2,
}

/// What a client did with a message, and what is left of it for you.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Received {
    /// What it did.
    pub kind: ReceivedKind,
    /// The number that the message starts with, if the message is yours.
    pub opcode: u32,
    /// The object that was described.
    pub id: u32,
    /// Where its weenie description starts. That runs to the end of the message.
    pub weenie_offset: u32,
}

/// Makes a client at the host's time `now`, in seconds. It draws smoothly, runs unless the walk key
/// is held, reports the player's position, and forgets what has been out of range. Free, save, load
/// and rewind it as any other scene.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_new(
    assets: Option<&Assets>,
    now: f64,
    made: Option<&mut MaybeUninit<*mut Scene>>,
) -> Status {
    guard(|| hand_over(made, || Ok(Scene::new(Client::new(need!(assets).cache.clone(), now)?))))
}

/// Takes a whole message from the server, from its opcode on. Give it every message: `out`, which
/// may be null, says what is left for you. If the bytes are wrong, nothing changes.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_client_receive(
    scene: Option<&Scene>,
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<Received>>,
) -> Status {
    change(scene, |contents| {
        let taken = Received { kind: ReceivedKind::Taken, opcode: 0, id: 0, weenie_offset: 0 };
        // SAFETY: the caller's promise.
        let received = match contents.client.receive(unsafe { array(bytes, length) }?)? {
            client::Received::Taken => taken,
            client::Received::Described { id, weenie } => {
                let weenie_offset = (length - weenie.len()) as u32;
                Received { kind: ReceivedKind::Described, id: id.0, weenie_offset, ..taken }
            }
            client::Received::Other { opcode } => {
                Received { kind: ReceivedKind::Other, opcode, ..taken }
            }
        };
        offer(out, received);
        Ok(())
    })
}

/// Takes something that the player does. Keys that come before the player is described are kept.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_input(scene: Option<&Scene>, input: Option<&Input>) -> Status {
    change(scene, |contents| Ok(contents.client.input(need!(input).checked()?)?))
}

/// Turns the player to its right by `degrees`, as mouse-look does.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_turn_by(scene: Option<&Scene>, degrees: f32) -> Status {
    change(scene, |contents| Ok(contents.client.turn_by(degrees)?))
}

/// Sends one of your own actions, such as using an object. One counter numbers yours and the
/// client's, so yours comes back as an event to send, in its turn.
///
/// # Safety
/// `body` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_client_send_action(
    scene: Option<&Scene>,
    action_type: u32,
    body: *const u8,
    length: usize,
) -> Status {
    change(scene, |contents| {
        // SAFETY: the caller's promise.
        contents.client.send_action(action_type, unsafe { array(body, length) }?);
        Ok(())
    })
}

/// Runs a frame at the host's time `now`, in place of `acanim_scene_frame`. With a null `host`, each
/// object's floor is the height at which the server last had it on the ground.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_frame(
    scene: Option<&Scene>,
    now: f64,
    host: Option<&Host>,
) -> Status {
    change(scene, |contents| {
        Ok(match host {
            Some(&host) => contents.client.frame(now, &mut Physics::new(host, contents.keys)?),
            None => contents.client.frame_without_ground(now),
        }?)
    })
}

/// Takes the oldest event. Call it after each frame until the kind is NONE.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_next_event(
    scene: Option<&Scene>,
    out: Option<&mut MaybeUninit<Happening>>,
) -> Status {
    change(scene, |it| {
        answer(out, || {
            Ok(it.client.next_event().map(|event| it.teller.of_client(event)).unwrap_or_default())
        })
    })
}

/// Says where the camera is. Sounds are heard from there, and emitters that are far from it rest.
/// With null, as at first, that is where the player is.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_set_camera(scene: Option<&Scene>, camera: Option<&Vec3>) -> Status {
    change(scene, |contents| Ok(contents.client.set_camera(camera.map(|&at| at.into()))?))
}

/// Says whether objects over 96 m from the player are animated too. At first they aren't.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_set_steps_far_objects(scene: Option<&Scene>, on: bool) -> Status {
    change(scene, |contents| {
        contents.client.set_steps_far_objects(on);
        Ok(())
    })
}

/// Where an object is, as the server would name the place. One that isn't in the world is
/// NO_SUCH_OBJECT.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_position(
    scene: Option<&Scene>,
    id: u32,
    out: Option<&mut MaybeUninit<Position>>,
) -> Status {
    let id = ServerId(id);
    let absent = || Failure::new(Status::NoSuchObject, format_args!("{id} isn't in the world"));
    read(scene, |it| answer(out, || Ok(it.client.position(id).ok_or_else(absent)?.into())))
}
