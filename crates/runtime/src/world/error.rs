//! Calls that are refused, and trouble during a frame.

use std::fmt;

use acanim_csequence::{Limit, NotFinite, SequenceError};
use acanim_dat_schema::{LoadError, LocationId};
use acanim_hooks::{EffectError, ScriptError, SinkFailure};

use super::ObjectKey;
use crate::MotionError;

/// A call on the world was refused, and changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The key's object has been removed.
    #[error("there is no such object")]
    NoSuchObject,
    /// A number isn't finite.
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
    /// Something is full.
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
    /// An effect was refused, for a reason that has no variant here.
    #[error(transparent)]
    Effect(EffectError),
    /// A motion call was refused. This lets `world.controls(key)?.press(..)?` have one error type.
    #[error(transparent)]
    Motion(#[from] MotionError),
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
            other => MotionError::Request(other.into()).into(),
        }
    }
}

impl From<EffectError> for WorldError {
    fn from(error: EffectError) -> Self {
        match error {
            EffectError::NotFinite(error) => error.into(),
            EffectError::NoSuchPart(part) => Self::NoSuchPart(part),
            EffectError::Limit(limit) => Self::Limit(limit),
            other => Self::Effect(other),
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
            _ => None,
        }
    }
}

/// Something that went wrong without stopping the frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The object that it concerns, if any.
    pub key: Option<ObjectKey>,
    /// What happened.
    pub kind: ProblemKind,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl std::error::Error for Problem {}

/// What went wrong in a [`Problem`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemKind {
    /// One of the host's sinks returned an error.
    #[error(transparent)]
    Sink(SinkFailure),
    /// Something was cut short or refused to stay within a limit.
    #[error("{0} is met")]
    Limit(Limit),
    /// A hook, a script or a step was refused.
    #[error(transparent)]
    Refused(WorldError),
}

impl From<WorldError> for ProblemKind {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Limit(limit) => Self::Limit(limit),
            error => Self::Refused(error),
        }
    }
}
