//! Calls that are refused.

use acanim_csequence::{Limit, NotFinite, SequenceError};
use acanim_dat_schema::{LoadError, LocationId};
use acanim_hooks::{EffectError, ScriptError};
use acanim_movement::{MotionError, Refusal};
use acanim_wire::WireError;

/// A call was refused. It changed nothing, except as [`Controls`](crate::Controls) and
/// [`Body::jump`](crate::Body::jump) say.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The key's object has been removed.
    #[error("there is no such object")]
    NoSuchObject,
    /// A number isn't finite.
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
    /// Something is full, or too large.
    #[error("{0} is met")]
    Limit(Limit),
    /// A root has a number that isn't finite, or a rotation of zero.
    #[error("the root isn't finite, or its rotation is zero")]
    InvalidRoot,
    /// A child goes where its parent does.
    #[error("the object is attached to another; detach it first")]
    IsChild,
    /// The object has no parent to be detached from.
    #[error("the object isn't attached to anything")]
    NotAttached,
    /// The child is the parent, or holds it.
    #[error("the object would be its own ancestor")]
    OwnAncestor,
    /// The parent's Setup can't hold anything there.
    #[error("the parent has no holding location {}", .0.0)]
    NoSuchLocation(LocationId),
    /// The object has no part of this index.
    #[error("there is no part {0}")]
    NoSuchPart(usize),
    /// A part's mesh can't be swapped for id 0.
    #[error("the mesh id is 0")]
    NoMesh,
    /// Scripts are only played in the world.
    #[error("the object is out of the world")]
    OutOfWorld,
    /// A Setup or table can't be loaded.
    #[error(transparent)]
    Load(Box<LoadError>),
    /// A script wasn't added.
    #[error(transparent)]
    Script(ScriptError),
    /// A motion call was refused. This lets `world.controls(key)?.press(..)?` have one error type.
    #[error(transparent)]
    Motion(#[from] MotionError),
    /// A motion that a server sent couldn't be played.
    #[error(transparent)]
    Refusal(#[from] Refusal),
    /// A server's position is in cell 0.
    #[error("the position is in cell 0, which is nowhere")]
    Nowhere,
    /// A message's bytes don't decode.
    #[error(transparent)]
    Wire(#[from] WireError),
    /// An input came before the server had described the local player.
    #[error("there is no local player")]
    NoPlayer,
}

impl From<LoadError> for WorldError {
    fn from(error: LoadError) -> Self {
        Self::Load(error.into())
    }
}

// The same cause gives the same variant, whichever layer found it.

impl From<SequenceError> for WorldError {
    fn from(error: SequenceError) -> Self {
        match error {
            SequenceError::NotFinite(error) => error.into(),
            SequenceError::Limit(limit) => Self::Limit(limit),
        }
    }
}

impl From<EffectError> for WorldError {
    fn from(error: EffectError) -> Self {
        match error {
            EffectError::NotFinite(error) => error.into(),
            EffectError::NoSuchPart(part) => Self::NoSuchPart(part),
            EffectError::Limit(limit) => Self::Limit(limit),
        }
    }
}

impl From<ScriptError> for WorldError {
    fn from(error: ScriptError) -> Self {
        match error {
            ScriptError::NotFinite(error) => error.into(),
            ScriptError::Limit(limit) => Self::Limit(limit),
            other => Self::Script(other),
        }
    }
}

impl WorldError {
    /// The client's number for it, if it has one: 8 for no such object, or a motion call's.
    pub const fn code(&self) -> Option<u32> {
        match self {
            Self::NoSuchObject => Some(8),
            Self::Motion(error) => Some(error.code()),
            Self::Refusal(refusal) => Some(refusal.error.code()),
            _ => None,
        }
    }
}
