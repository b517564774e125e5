//! Why bytes don't load.

use acanim_dat_schema::{DataId, LoadError};
use acanim_motiontable::saved::{RestoreError, VERSION};

/// Saved bytes can't be loaded. Loading makes new values, so nothing that is running has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// They don't start as a saved file does.
    #[error("this isn't a saved state of acanim")]
    NotASave,
    /// They are of a format that this release doesn't know.
    #[error("the saved state has version {0}, and this release reads up to version {VERSION}")]
    UnknownVersion(u32),
    /// There are fewer of them than their header says.
    #[error("the saved state is cut short")]
    CutShort,
    /// They don't match their checksum, or there are more than their header says.
    #[error("the saved state is damaged: it doesn't match its checksum")]
    Damaged,
    /// The checksum is right, but the named section isn't laid out as it should be.
    #[error("the saved state's {0} section is malformed")]
    Malformed(&'static str),
    /// Nothing of the kind that was asked for was saved in them.
    #[error("the saved state has no {0} section")]
    NoSection(&'static str),
    /// An asset that they use is missing or damaged.
    #[error("the saved state needs an asset that can't be loaded: {0}")]
    Asset(LoadError),
    /// An asset that they use has other parts, keyframes, motions or entries than it had.
    #[error("the saved state needs record {0} as it was, but that has changed its shape")]
    ChangedAsset(DataId),
    /// They hold a state that nothing can be in.
    #[error(transparent)]
    Restore(#[from] RestoreError),
}
