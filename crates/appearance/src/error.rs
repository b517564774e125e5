//! Why something can't be drawn.

use acanim_dat_schema::{DataId, LoadError};

/// A record or an entry of an ObjDesc can't be used. The rest of the object is still drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LookError {
    /// A record is missing or damaged.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// An ObjDesc names a part that the object lacks.
    #[error("an ObjDesc names part {0}, which the object lacks")]
    NoSuchPart(usize),
    /// An ObjDesc's range of colours goes past the end of the palette.
    #[error("the colours that an ObjDesc takes from {0} go past the palette's 2,048")]
    PastThePalette(DataId),
    /// The garments add up to more than an ObjDesc can hold.
    #[error("the garments need more than the 255 {0} that an ObjDesc can hold")]
    TooMany(&'static str),
    /// The image has been released, or is another gallery's.
    #[error("there is no such image")]
    NoSuchImage,
}

/// The error for a record that decodes, but can't be drawn.
pub(crate) fn undrawable(id: impl Into<DataId>, reason: impl ToString) -> LoadError {
    LoadError::Unplayable { id: id.into(), reason: reason.to_string() }
}
