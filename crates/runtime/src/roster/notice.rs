//! What a roster leaves to the host.

use glam::Vec3;

use crate::error::WorldError;
use crate::world::ObjectKey;
use acanim_wire::ClientMessage;
use acanim_wire::ServerId;

/// Something that came of a message or an input, and that the host has to know or do.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// Send this to the server.
    Send(ClientMessage),
    /// An object has been made.
    Made(ServerId, ObjectKey),
    /// An object has been deleted, or is about to be made anew.
    Removed(ServerId, ObjectKey),
    /// An object has taken the look with the stamp that it now has. Textures and palettes are the
    /// host's.
    Look(ServerId, ObjectKey),
    /// An object has this velocity, in the world's axes and cut to 50 m/s.
    Velocity(ServerId, ObjectKey, Vec3),
    /// Play a sound from an object's sound table.
    Sound {
        /// The object.
        key: ObjectKey,
        /// What to look up in the table.
        sound_type: u32,
        /// How loud.
        volume: f32,
    },
    /// A message waits for this object to be described.
    Waits(ServerId),
    /// A message about this object was late or repeated, and has been dropped.
    Stale(ServerId),
    /// Part of a message, a message that had been waiting, or a player's motion was refused.
    Refused(ServerId, WorldError),
}

/// The notices of the latest call. They are no part of a roster's state, so a copy has none.
#[derive(Debug, Default)]
pub(super) struct Notices(pub(super) Vec<Notice>);

impl Clone for Notices {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Notices {
    pub(super) fn refused_if<T>(&mut self, id: ServerId, outcome: Result<T, WorldError>) {
        self.0.extend(outcome.err().map(|error| Notice::Refused(id, error)));
    }
}
