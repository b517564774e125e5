//! Notices that an archive has been written to since it was opened. The game's patcher and other
//! editors write in place, so an offset from before may now lead to another record's blocks.

use std::fs::File;
use std::io;
use std::time::SystemTime;

use super::directory::{self, Entry};
use super::{Archive, ArchiveError, ArchiveFault};

/// What can be known of changes to an archive's storage.
#[derive(Debug)]
pub(super) enum Watch {
    /// Bytes that the archive owns can't change.
    Nothing,
    /// The header and the directory are compared with what was read before.
    Content,
    /// So are the file's length and time, as they were on opening.
    File(File, Stamp),
}

type Stamp = (u64, Option<SystemTime>);

impl Watch {
    pub(super) fn file(file: &File) -> io::Result<Self> {
        Ok(Self::File(file.try_clone()?, stamp(file)?))
    }
}

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl Archive {
    /// Passes on what has just been read, of `entry` or of the directory, unless the archive has
    /// changed. A change also explains any damage that the reading met.
    pub(super) fn unless_changed<T>(
        &self,
        entry: Option<&Entry>,
        read: Result<T, ArchiveFault>,
    ) -> Result<T, ArchiveError> {
        match self.has_changed(entry) {
            Ok(false) => read.map_err(|fault| self.error(entry.map(|entry| entry.id), fault)),
            Ok(true) => Err(self.error(None, ArchiveFault::Changed)),
            Err(error) => Err(self.error(None, error.into())),
        }
    }

    /// The error for a fault that was met in `entry`'s blocks.
    #[cfg(feature = "overlay")]
    pub(super) fn blame(&self, entry: &Entry, fault: ArchiveFault) -> ArchiveError {
        let change = self.unless_changed(Some(entry), Ok(())).err();
        change.unwrap_or_else(|| self.error(Some(entry.id), fault))
    }

    /// A file's time alone isn't enough: it is coarse, and a write through a memory map may leave
    /// it as it was.
    fn has_changed(&self, entry: Option<&Entry>) -> io::Result<bool> {
        match &self.watch {
            Watch::Nothing => return Ok(false),
            Watch::File(file, opened) if stamp(file)? != *opened => return Ok(true),
            _ => {}
        }
        let (offset, fields) = self.header.layout_fields();
        if !self.blocks.has_at(offset, fields)? {
            return Ok(true);
        }
        match entry.map(|entry| directory::still_lists(&self.blocks, entry)) {
            None | Some(Ok(true)) => Ok(false),
            Some(Err(ArchiveFault::Io(error))) => Err(error),
            Some(_) => Ok(true),
        }
    }
}
