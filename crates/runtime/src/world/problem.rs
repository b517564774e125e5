//! Trouble that doesn't stop a frame.

use acanim_csequence::Limit;
use acanim_hooks::SinkFailure;

use super::ObjectKey;
use crate::error::WorldError;

/// Something that went wrong without stopping the frame.
#[derive(Debug, thiserror::Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct Problem {
    /// The object that it concerns, if any.
    pub key: Option<ObjectKey>,
    /// What happened.
    pub kind: ProblemKind,
}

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
