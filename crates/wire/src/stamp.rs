//! The counters by which a late or repeated message is known.

use super::WireError;
use super::bytes::{Reader, Writer};

/// A counter that a server raises with each message of one kind about one object. It wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Stamp(pub u16);

impl Stamp {
    /// Whether it came after `other`. Of two that are over half the range apart, the smaller has
    /// wrapped round, and so is the newer.
    pub const fn is_newer_than(self, other: Self) -> bool {
        if self.0.abs_diff(other.0) <= 0x7FFF { self.0 > other.0 } else { self.0 < other.0 }
    }

    /// Takes `incoming` if that is newer, and returns whether it was.
    pub fn advance_to(&mut self, incoming: Self) -> bool {
        let passes = incoming.is_newer_than(*self);
        if passes {
            *self = incoming;
        }
        passes
    }
}

/// An object's nine stamps, in the order in which a description has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Stamps {
    /// Of its position, its parent and being picked up.
    pub position: Stamp,
    /// Of its movement.
    pub movement: Stamp,
    /// Of its state word.
    pub state: Stamp,
    /// Of its velocity and omega.
    pub vector: Stamp,
    /// Rises when it is teleported.
    pub teleport: Stamp,
    /// Rises when the server takes control of it.
    pub control: Stamp,
    /// Rises when the server puts a player back.
    pub forced: Stamp,
    /// Of its meshes, textures and palettes.
    pub look: Stamp,
    /// Rises when the server makes it anew.
    pub instance: Stamp,
}

/// From the order in which a description has them.
impl From<[u16; 9]> for Stamps {
    fn from(stamps: [u16; 9]) -> Self {
        let [position, movement, state, vector, teleport, control, forced, look, instance] =
            stamps.map(Stamp);
        Self { position, movement, state, vector, teleport, control, forced, look, instance }
    }
}

/// In the order in which a description has them.
impl From<Stamps> for [u16; 9] {
    fn from(stamps: Stamps) -> Self {
        let Stamps { position, movement, state, vector, teleport, control, forced, look, instance } =
            stamps;
        [position, movement, state, vector, teleport, control, forced, look, instance]
            .map(|stamp| stamp.0)
    }
}

impl Stamps {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let mut stamps = [0; 9];
        for stamp in &mut stamps {
            *stamp = reader.stamp()?.0;
        }
        Ok(stamps.into())
    }
}

/// The four of a player's stamps that its client sends back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlaceStamps {
    /// See [`Stamps::instance`].
    pub instance: Stamp,
    /// See [`Stamps::control`].
    pub control: Stamp,
    /// See [`Stamps::teleport`].
    pub teleport: Stamp,
    /// See [`Stamps::forced`].
    pub forced: Stamp,
}

impl From<Stamps> for PlaceStamps {
    fn from(Stamps { instance, control, teleport, forced, .. }: Stamps) -> Self {
        Self { instance, control, teleport, forced }
    }
}

impl PlaceStamps {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let mut next = || reader.stamp();
        Ok(Self { instance: next()?, control: next()?, teleport: next()?, forced: next()? })
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.stamps(&[self.instance, self.control, self.teleport, self.forced]);
    }
}
