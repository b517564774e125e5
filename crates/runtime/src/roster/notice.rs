//! What a roster leaves to the host.

use acanim_wire::{ClientMessage, ServerId};
use glam::Vec3;

use crate::error::WorldError;
use crate::world::ObjectKey;

/// Something that came of a message or an input, and that the host has to know or do.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// Send this to the server.
    Send(ClientMessage),
    /// An object has been made.
    Made(ServerId, ObjectKey),
    /// An object has been deleted or forgotten, or is about to be made anew.
    Removed(ServerId, ObjectKey),
    /// An object has taken the look with the stamp that it now has.
    Look(ServerId, ObjectKey),
    /// An object has this velocity, in the world's axes and cut to 50 m/s. Only a host that keeps
    /// velocities of its own needs to know.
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
    /// A message, a part of one, or a player's motion was refused.
    Refused(ServerId, WorldError),
    /// A position wasn't on the ground, and so didn't move this object: its velocity does that.
    Airborne(ServerId),
    /// The local player is about to be teleported. Show the tunnel.
    TeleportBegan,
    /// The local player has come out of the tunnel, at login too.
    TeleportEnded,
}

/// The notices of the latest call, and any that have been queued since. They are no part of a
/// roster's state, so a copy has none.
#[derive(Debug, Default)]
pub(super) struct Notices {
    list: Vec<Notice>,
    /// The host has been shown this many of them.
    shown: usize,
}

impl Clone for Notices {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Notices {
    pub(super) fn push(&mut self, notice: Notice) {
        self.list.push(notice);
    }

    pub(super) fn refused_if<T>(&mut self, id: ServerId, outcome: Result<T, WorldError>) {
        self.list.extend(outcome.err().map(|error| Notice::Refused(id, error)));
    }

    pub(super) fn drop_shown(&mut self) {
        self.list.drain(..std::mem::take(&mut self.shown));
    }

    pub(super) fn show(&mut self) -> &[Notice] {
        self.shown = self.list.len();
        &self.list
    }

    pub(super) fn take(&mut self) -> impl Iterator<Item = Notice> {
        self.shown = 0;
        self.list.drain(..)
    }
}
