//! What a client tells its host.

use std::ops::Deref;

use acanim_appearance::Released;
use acanim_dat_schema::{Frame, HookKind, MotionCommand};
use acanim_runtime::{ErrandEnd, ProblemKind, WorldError};
use acanim_wire::ServerId;
use glam::Vec3;
use smallvec::SmallVec;

use crate::{CosmeticError, Sound};

/// Something that the host has to do, or may want to know.
///
/// Places and velocities are in the scene's space, as it was when the event happened. An object
/// that the host made itself without an id is called `ServerId(0)`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// Send this whole message to the server.
    Send(Outgoing),
    /// An object has been made.
    Appeared(ServerId),
    /// An object has been deleted or forgotten, or is about to be made anew.
    Gone(ServerId),
    /// An object has been given its meshes, textures and colours.
    LookChanged(ServerId),
    /// Play this sound once. The game plays at most 16 at a time, and drops any more.
    Sound {
        /// The object that makes it.
        id: ServerId,
        /// Its wave, its place and its gain.
        sound: Sound,
    },
    /// A mesh, a material or an image is no longer shown. Free what you made of it.
    Released(Released),
    /// A surface, an emitter or a sound is left out, mostly because a record is missing or damaged.
    LeftOut {
        /// The object, unless the record is one that many may share.
        id: Option<ServerId>,
        /// Why.
        error: CosmeticError,
    },
    /// The server asks an object for a type of sound. If one is to be heard, an [`Event::Sound`] follows.
    SoundType {
        /// The object.
        id: ServerId,
        /// What to look up in its sound table.
        sound_type: u32,
        /// How loud it is.
        volume: f32,
    },
    /// An animation or a script has reached a hook, such as a footstep or a blow. Whatever the hook
    /// changes in the object has already been done.
    Hook {
        /// The object.
        id: ServerId,
        /// Where it was.
        root: Frame,
        /// The hook.
        hook: HookKind,
    },
    /// A motion has completed.
    MotionDone {
        /// The object.
        id: ServerId,
        /// The motion.
        motion: MotionCommand,
        /// False if it was cut short.
        success: bool,
    },
    /// An object has stopped going somewhere, or turning.
    ErrandEnded {
        /// The object.
        id: ServerId,
        /// Why.
        end: ErrandEnd,
    },
    /// The server has given an object a velocity. The client flies it.
    Velocity {
        /// The object.
        id: ServerId,
        /// In metres a second.
        velocity: Vec3,
    },
    /// The player is in the portal's tunnel, as it also is at login. Once you are ready to show the
    /// new place, [send](crate::Client::send_action) the action `0x00A1`: the server waits for it.
    TeleportBegan,
    /// The player has come out of the tunnel.
    TeleportEnded,
    /// The scene's origin has moved, to keep numbers small near the player. Add this to your camera,
    /// and to everything else that you have placed yourself.
    Shifted(Vec3),
    /// A message is kept until this object has been described.
    Waits(ServerId),
    /// A message about this object was late or repeated, and has been dropped.
    Stale(ServerId),
    /// The server's position for this object was in the air, and so didn't move it.
    Airborne(ServerId),
    /// An object couldn't do what a message or a key asked of it.
    Refused {
        /// The object.
        id: ServerId,
        /// Why.
        error: WorldError,
    },
    /// Something went wrong during a frame, or a limit was met.
    Problem {
        /// The object that it concerns, if any.
        id: Option<ServerId>,
        /// What happened.
        problem: ProblemKind,
    },
}

/// The bytes of a whole message for the server, from its opcode on. One of the usual size takes no
/// allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outgoing(SmallVec<[u8; 112]>);

impl Outgoing {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        Self(SmallVec::from_slice(bytes))
    }
}

impl Deref for Outgoing {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Outgoing {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
