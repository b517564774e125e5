//! Why an archive can't be read.

use std::path::PathBuf;
use std::{fmt, io};

use super::MAX_UNPACKED_SIZE;
use crate::DataId;

/// An archive, or one record in it, can't be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct ArchiveError {
    /// The file, if the archive came from one.
    pub path: Option<PathBuf>,
    /// The record, if the fault is in one.
    pub id: Option<DataId>,
    /// The cause.
    pub fault: ArchiveFault,
}

impl fmt::Display for ArchiveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(id) = self.id {
            write!(f, "record {id}: ")?;
        }
        self.fault.fmt(f)
    }
}

/// What is wrong with an archive. Offsets count from the start of the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveFault {
    /// The file can't be opened or read.
    #[error("{0}")]
    Io(io::Error),
    /// Something has written to the archive since it was opened. Open it again.
    #[error("the archive has changed since it was opened: open it again")]
    Changed,
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The file has no DAT header.
    #[error("not a DAT archive: it has no DAT header")]
    NotAnArchive,
    /// The file has only this many bytes, fewer than a header.
    #[error("not a DAT archive, or cut short: its {0} bytes can't hold a header")]
    TooShort(usize),
    /// Another of the game's archives, described in words.
    #[error("this is {0}; animations are in client_portal.dat")]
    OtherArchive(&'static str),
    /// Part of the file is missing.
    #[error("the file is cut short: it has {length} of {expected} bytes")]
    CutShort {
        /// The file's length.
        length: u64,
        /// The length in its header.
        expected: u64,
    },
    /// The header's block size leaves no room for data.
    #[error("the block size, {0}, leaves no room for data")]
    BlockSize(u32),
    /// A chain is said to hold this many bytes, more than the file has.
    #[error("{0} bytes are wanted, more than the file has: it is damaged or cut short")]
    LargerThanFile(usize),
    /// A chain leads to this offset, outside the file.
    #[error("block {0:#X} is outside the file: it is damaged or cut short")]
    BlockOutsideFile(u32),
    /// A chain leads to a free block.
    #[error("block {0:#X} is marked as free")]
    FreeBlock(u32),
    /// The chain that starts at this offset has too few blocks.
    #[error("the chain of blocks from {0:#X} ends too early")]
    ChainEndsEarly(u32),
    /// A chain comes back to this block.
    #[error("a chain of blocks loops at {0:#X}")]
    ChainLoops(u32),
    /// The directory reaches this node twice.
    #[error("the directory loops: node {0:#X} is reached twice")]
    DirectoryLoops(u32),
    /// This directory node claims more than 61 entries.
    #[error("directory node {0:#X} claims more than 61 entries")]
    NodeOverfull(u32),
    /// The directory isn't sorted at this id. No call fails with this: it is what
    /// [`Archive::disorder`](crate::Archive::disorder) reports.
    #[error("the directory is out of order at {0}")]
    OutOfOrder(DataId),
    /// A compressed record claims this size, above [`MAX_UNPACKED_SIZE`].
    #[error("it would unpack to {0} bytes, above the limit of {MAX_UNPACKED_SIZE}")]
    UnpackedTooLarge(usize),
    /// A compressed record isn't a zlib stream of the size that it states.
    #[error("its zlib stream is damaged, or doesn't unpack to the stated size")]
    BadCompression,
}

impl From<io::Error> for ArchiveFault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
