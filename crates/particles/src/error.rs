//! Why a call can be refused.

use acanim_csequence::{Limit, NotFinite};
use acanim_dat_schema::LoadError;

/// An emitter can't be made, or a time or a shift is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParticleError {
    /// A number isn't finite.
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
    /// A hook's offset, or a shift, is too large.
    #[error("the {0} is past {1}")]
    TooLarge(&'static str, Limit),
    /// The emitter's record or its mesh is missing, damaged or past a limit.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The host gave no frame for the emitter's anchor, or one that can't be used.
    #[error("the object has no {} to carry an emitter", .part.map_or("place".into(), |part| format!("part {part}")))]
    NoAnchor {
        /// The part that the hook names, or `None` for the object's root.
        part: Option<u32>,
    },
    /// There is no room for another emitter.
    #[error("{0} is met")]
    Limit(Limit),
}
