//! How a server names its objects.

use std::fmt;

use acanim_dat_schema::LocationId;

use super::WireError;
use super::bytes::{Reader, Writer};

/// The server's id of an object. Errands and sticks name their target by it too, so a host without
/// a server picks its own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ServerId(pub u32);

impl fmt::Display for ServerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010X}", self.0)
    }
}

/// Another object, and where one of the two holds the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Link {
    /// The other object.
    pub id: ServerId,
    /// The location in the parent's Setup.
    pub location: LocationId,
}

impl Link {
    pub(super) fn read(reader: &mut Reader<'_>, field: &'static str) -> Result<Self, WireError> {
        Ok(Self { id: reader.id(field)?, location: LocationId(reader.u32(field)?) })
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.u32(self.id.0);
        writer.u32(self.location.0);
    }
}
