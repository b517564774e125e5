//! What a server says about where an object is and what it is doing.

use acanim_dat_schema::PlacementId;

use super::{Position, ServerMovement, Stamp};

/// Where the server says that an object is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct PositionUpdate {
    /// Where.
    pub position: Position,
    /// Whether that is on the ground.
    pub on_ground: bool,
    /// Its still pose, if it is playing nothing.
    pub placement: PlacementId,
    /// The object's instance stamp.
    pub instance: Stamp,
    /// Its position stamp.
    pub stamp: Stamp,
    /// Its teleport stamp.
    pub teleport: Stamp,
    /// Its forced-position stamp.
    pub forced: Stamp,
}

/// What the server says that an object is doing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct MovementUpdate {
    /// The message's body.
    pub movement: ServerMovement,
    /// Whether the object's own client decided it.
    pub autonomous: bool,
    /// The object's instance stamp.
    pub instance: Stamp,
    /// Its movement stamp.
    pub stamp: Stamp,
    /// Its server-control stamp.
    pub control: Stamp,
}
