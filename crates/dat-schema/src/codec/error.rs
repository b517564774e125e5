//! Why a record can't be decoded or encoded.

use std::fmt;

use crate::DataId;

/// A record's bytes don't hold what its kind requires.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}, byte {offset}: {field} {fault}", Named(*id))]
#[non_exhaustive]
pub struct DecodeError {
    /// The record.
    pub id: DataId,
    /// Where the fault is, in the record's unpacked bytes.
    pub offset: usize,
    /// What was being read.
    pub field: &'static str,
    /// What is wrong with it.
    pub fault: DecodeFault,
}

/// What is wrong with a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeFault {
    /// The record ends inside the field.
    #[error("is cut short")]
    CutShort,
    /// A list has this many items, which the rest of the record can't hold.
    #[error("has a count of {0}, more than the rest of the record can hold")]
    CountTooLarge(usize),
    /// A type number whose layout is unknown, so that nothing after it can be read.
    #[error("is {0}, which is unknown")]
    UnknownType(u32),
    /// The record starts with this id, and not with its own.
    #[error("is {0}, not the id in the directory")]
    WrongId(DataId),
    /// This many bytes follow the last field.
    #[error("is followed by {0} more bytes")]
    TrailingBytes(usize),
    /// The record has more than these bytes, its kind's [limit](crate::RecordKind::max_size).
    #[error("is over the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    /// The id is in none of the ranges of [`RecordKind`](crate::RecordKind).
    #[error("is of a kind that can't be decoded")]
    UnknownKind,
}

/// A record holds something that the format can't store.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {field} {reason}", Named(*id))]
#[non_exhaustive]
pub struct EncodeError {
    /// The record.
    pub id: DataId,
    /// What was being written.
    pub field: &'static str,
    pub(crate) reason: String,
    /// The lists that the field lies in, outermost first, each with the index of its item.
    pub(crate) items: Vec<(&'static str, usize)>,
}

impl EncodeError {
    /// The same error, seen from outside the item `index` of `list`.
    pub(crate) fn in_item(mut self, list: &'static str, index: usize) -> Self {
        self.items.insert(0, (list, index));
        self
    }
}

/// An id with its kind in front.
struct Named(DataId);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.kind() {
            Some(kind) => write!(f, "{kind} {}", self.0),
            None => write!(f, "record {}", self.0),
        }
    }
}
