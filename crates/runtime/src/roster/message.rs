//! A server's messages about its objects.

use acanim_csequence::NotFinite;
use acanim_dat_schema::{LocationId, PlacementId, ScriptId, ScriptType};
use acanim_wire::{
    MovementUpdate, ObjDesc, Paint, PartSwap, Position, PositionUpdate, ServerId, ServerMovement,
    Stamp, StateWord, WireError, WireState,
};
use glam::Vec3;

use super::Description;
use crate::error::WorldError;
use crate::limits;

/// One message about one object, for [`Roster::receive`](crate::Roster::receive).
///
/// `0xF619` is a `Position` and then a `Movement`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Message {
    /// `0xF745`: makes the object, or brings it up to date if its instance is the same.
    Describe(Box<Description>),
    /// `0xF7DB`: makes the object anew, whatever its instance.
    Replace(Box<Description>),
    /// `0xF748`.
    Position(PositionUpdate),
    /// `0xF74C`.
    Movement(MovementUpdate),
    /// `0xF74B`.
    State {
        /// The whole new word.
        state: StateWord,
        /// The object's instance stamp.
        instance: Stamp,
        /// Its state stamp.
        stamp: Stamp,
    },
    /// `0xF74E`.
    Vector {
        /// In the world's axes.
        velocity: Vec3,
        /// Its spin.
        omega: Vec3,
        /// The object's instance stamp.
        instance: Stamp,
        /// Its vector stamp.
        stamp: Stamp,
    },
    /// `0xF625`, from a host that keeps textures and colours itself. See [`Self::Dress`].
    Look {
        /// Up to 256. Parts that aren't named keep their mesh.
        swaps: Vec<PartSwap>,
        /// The object's instance stamp.
        instance: Stamp,
        /// Its look stamp.
        stamp: Stamp,
    },
    /// `0xF749`, which is about the parent.
    Parent {
        /// What it takes hold of.
        child: ServerId,
        /// Where.
        location: LocationId,
        /// The child's still pose.
        placement: PlacementId,
        /// The parent's instance stamp.
        instance: Stamp,
        /// The child's position stamp.
        stamp: Stamp,
    },
    /// `0xF74A`: the object leaves the world, or the hand that held it.
    Pickup {
        /// The object's instance stamp.
        instance: Stamp,
        /// Its position stamp.
        stamp: Stamp,
    },
    /// `0xF747`.
    Delete {
        /// The object's instance stamp.
        instance: Stamp,
    },
    /// `0xF754`: plays a script.
    Script(ScriptId),
    /// `0xF755`: plays the script of a type at an intensity.
    ScriptType(ScriptType, f32),
    /// `0xF750`, which comes back as a [`Notice::Sound`](crate::Notice::Sound) once the object is
    /// known.
    Sound {
        /// What to look up in its sound table.
        sound_type: u32,
        /// How loud.
        volume: f32,
    },
    /// `0xF625`, with its whole ObjDesc.
    Dress {
        /// The meshes, textures and colours.
        look: ObjDesc,
        /// The object's instance stamp.
        instance: Stamp,
        /// Its look stamp.
        stamp: Stamp,
    },
}

impl From<Description> for Message {
    fn from(description: Description) -> Self {
        Self::Describe(Box::new(description))
    }
}

impl Message {
    pub(super) fn is_description(&self) -> bool {
        matches!(self, Self::Describe(_) | Self::Replace(_))
    }

    /// Whether it names a later instance of its object than this one.
    pub(super) fn is_for_later_than(&self, instance: Stamp) -> bool {
        self.instance().is_some_and(|its| its.is_newer_than(instance))
    }

    /// The instance of the object that it is meant for. Scripts and sounds are for any.
    pub(super) fn instance(&self) -> Option<Stamp> {
        match *self {
            Self::Describe(ref it) | Self::Replace(ref it) => Some(it.stamps.instance),
            Self::Position(PositionUpdate { instance, .. })
            | Self::Movement(MovementUpdate { instance, .. })
            | Self::State { instance, .. }
            | Self::Vector { instance, .. }
            | Self::Look { instance, .. }
            | Self::Dress { instance, .. }
            | Self::Parent { instance, .. }
            | Self::Pickup { instance, .. }
            | Self::Delete { instance } => Some(instance),
            Self::Script(_) | Self::ScriptType(..) | Self::Sound { .. } => None,
        }
    }

    /// Refuses what is wrong with it whatever the world holds, so that it never has to wait first.
    pub(super) fn check(&self, id: ServerId) -> Result<(), WorldError> {
        match self {
            Self::Describe(description) | Self::Replace(description) => description.check(id),
            Self::Position(update) => check_position(update.position),
            Self::Movement(update) => check_movement(&update.movement),
            Self::Vector { velocity, omega, .. } => {
                NotFinite::unless(velocity.is_finite(), "velocity")?;
                Ok(NotFinite::unless(omega.is_finite(), "omega")?)
            }
            Self::Look { swaps, .. } => check_length(swaps.len()),
            Self::Dress { look, .. } => check_look(&look.swaps, &look.paint),
            Self::Parent { child, .. } if *child == id => Err(WorldError::OwnAncestor),
            Self::ScriptType(_, intensity) => {
                Ok(NotFinite::unless(intensity.is_finite(), "intensity")?)
            }
            Self::Sound { volume, .. } => Ok(NotFinite::unless(volume.is_finite(), "volume")?),
            _ => Ok(()),
        }
    }
}

pub(super) fn check_position(position: Position) -> Result<(), WorldError> {
    position.frame.try_normalize().map(drop).ok_or(WorldError::InvalidRoot)
}

pub(super) fn check_movement(movement: &ServerMovement) -> Result<(), WorldError> {
    if movement.state().is_some_and(|state| state.actions.len() > WireState::MAX_ACTIONS) {
        return Err(WireError::TooLarge.into());
    }
    Ok(NotFinite::unless(movement.is_finite(), "movement")?)
}

pub(super) fn check_look(swaps: &[PartSwap], paint: &Paint) -> Result<(), WorldError> {
    check_length(swaps.len().max(paint.textures.len()).max(paint.sub_palettes.len()))
}

pub(super) fn check_length(length: usize) -> Result<(), WorldError> {
    limits::MESSAGE_LIST.check(length).map_err(WorldError::Limit)
}
