//! The DAT container: a header, chains of blocks, and a B-tree of entries.

mod blocks;
mod directory;
mod error;
mod header;
mod high_res;
#[cfg(feature = "overlay")]
mod iterations;
mod layout;
#[cfg(feature = "overlay")]
mod pack;
mod watch;
mod writer;

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use blocks::Blocks;
pub use directory::Entry;
use directory::Index;
pub use error::{ArchiveError, ArchiveFault};
use header::{Header, Wanted};
use high_res::HighRes;
#[cfg(feature = "overlay")]
pub use pack::{Pack, PackError};
use watch::Watch;
pub use writer::{ArchiveWriter, WriteError};

use crate::DataId;

/// The most bytes that a compressed record may unpack to. Other records are bounded by the file's
/// size.
pub const MAX_UNPACKED_SIZE: usize = 8 << 20;

/// An open portal archive, such as `client_portal.dat`.
///
/// It reads only the directory nodes and blocks that a call needs, and can be shared between
/// threads. The whole directory is read once, to list it or to be sure that an id isn't there.
///
/// Once something has written to it, every call fails with [`ArchiveFault::Changed`]. A file that is
/// replaced by renaming another onto it isn't written to, and goes on giving its old records.
#[derive(Debug)]
pub struct Archive {
    path: Option<PathBuf>,
    blocks: Blocks,
    header: Header,
    index: OnceLock<Index>,
    watch: Watch,
    high_res: HighRes,
}

impl Archive {
    /// Opens a file. The [`client_highres.dat`](Self::high_res) beside it, if any, supplies further
    /// textures.
    ///
    /// # Errors
    /// The file is missing, empty, cut short, or not a portal archive. The error names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ArchiveError> {
        let path = path.as_ref();
        Ok(Self { high_res: HighRes::beside(path), ..Self::open_as(path, Wanted::Portal)? })
    }

    /// The file that a path stands for: itself, or if it is a folder, the `client_portal.dat` in it.
    pub fn portal_at(path: impl Into<PathBuf>) -> PathBuf {
        const PORTAL: &str = "client_portal.dat";
        let path = path.into();
        let Ok(entries) = std::fs::read_dir(&path) else { return path };
        // A folder that was copied from Windows may have the name in any case.
        let mut names = entries.flatten().map(|entry| entry.file_name());
        path.join(names.find(|name| name.eq_ignore_ascii_case(PORTAL)).unwrap_or(PORTAL.into()))
    }

    fn open_as(path: &Path, wanted: Wanted) -> Result<Self, ArchiveError> {
        File::open(path)
            .and_then(|file| Ok((Watch::file(&file)?, file)))
            .map_err(ArchiveFault::Io)
            .and_then(|(watch, file)| Self::new(file, watch, wanted))
            .map(|archive| Self { path: Some(path.to_owned()), ..archive })
            .map_err(|fault| ArchiveError { path: Some(path.to_owned()), id: None, fault })
    }

    /// Opens an archive that is in memory. It fails as [`Self::open`] does.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self, ArchiveError> {
        Self::new(Cursor::new(bytes), Watch::Nothing, Wanted::Portal).map_err(without_path)
    }

    /// Opens an archive in any storage that can seek. It fails as [`Self::open`] does.
    pub fn from_reader(reader: impl Read + Seek + Send + 'static) -> Result<Self, ArchiveError> {
        Self::new(reader, Watch::Content, Wanted::Portal).map_err(without_path)
    }

    fn new(
        mut reader: impl Read + Seek + Send + 'static,
        watch: Watch,
        wanted: Wanted,
    ) -> Result<Self, ArchiveFault> {
        let header = Header::read(&mut reader, wanted)?;
        let blocks = Blocks::new(reader, header.block_size())?;
        let (length, expected) = (blocks.length(), u64::from(header.file_size()));
        let archive = Self {
            path: None,
            blocks,
            header,
            index: OnceLock::new(),
            watch,
            high_res: HighRes::default(),
        };
        // Readers don't need the size field, so a wrong one counts only if data is really missing.
        if length < expected && !archive.is_whole() {
            return Err(ArchiveFault::CutShort { length, expected });
        }
        Ok(archive)
    }

    fn is_whole(&self) -> bool {
        let Ok(Index { entries, .. }) = self.index() else { return false };
        let total: u64 = entries.iter().map(|entry| u64::from(entry.stored_size)).sum();
        total <= self.blocks.length()
            && entries
                .iter()
                .all(|entry| self.blocks.read(entry.offset, entry.stored_size as usize).is_ok())
    }

    fn index(&self) -> Result<&Index, ArchiveError> {
        if let Some(index) = self.index.get() {
            return self.unless_changed(None, Ok(index));
        }
        let index = self.unless_changed(None, Index::read(&self.blocks, self.header.root()))?;
        Ok(self.index.get_or_init(|| index))
    }

    /// Whether `reader` starts as one of the game's archives does, of any kind or age. The rest may
    /// be damaged or missing.
    ///
    /// # Errors
    /// It can't be read.
    pub fn is_recognised(reader: impl Read) -> io::Result<bool> {
        header::has_magic(reader)
    }

    /// The file that it was opened from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether the header's journal holds a write that was begun and not finished, as when the game
    /// is stopped in the middle of a patch. Only the game can finish it.
    pub fn has_unfinished_write(&self) -> bool {
        self.header.has_unfinished_write()
    }

    /// The whole directory, in ascending order of id.
    pub fn entries(&self) -> Result<Vec<Entry>, ArchiveError> {
        Ok(self.index()?.entries.clone())
    }

    /// Where the directory is out of order, if it is. Some editors leave it so. Every record still
    /// reads here, but a reader that only descends the tree may miss some.
    ///
    /// # Errors
    /// The directory can't be read.
    pub fn disorder(&self) -> Result<Option<ArchiveFault>, ArchiveError> {
        Ok(self.index()?.disorder.map(ArchiveFault::OutOfOrder))
    }

    /// The directory's entry for `id`, or `None` if there is no such record.
    pub fn entry(&self, id: impl Into<DataId>) -> Result<Option<Entry>, ArchiveError> {
        let id = id.into();
        if id == DataId(0) {
            return Ok(None);
        }
        if self.index.get().is_none() {
            let found = directory::descend(&self.blocks, self.header.root(), id);
            if let Some(entry) = self.unless_changed(None, found)? {
                return Ok(Some(entry));
            }
        }
        Ok(self.index()?.find(id))
    }

    /// A record's unpacked bytes, or `None` if there is no such record.
    pub fn read(&self, id: impl Into<DataId>) -> Result<Option<Vec<u8>>, ArchiveError> {
        self.entry(id)?.map(|entry| self.read_entry(&entry)).transpose()
    }

    /// The unpacked bytes of one of this archive's entries.
    pub fn read_entry(&self, entry: &Entry) -> Result<Vec<u8>, ArchiveError> {
        self.read_start(entry, u32::MAX)
    }

    /// The first `size` of an entry's unpacked bytes, or all if it has fewer. Unless the record is
    /// compressed, no more is read.
    ///
    /// # Errors
    /// Those bytes can't be read.
    pub fn read_start(&self, entry: &Entry, size: u32) -> Result<Vec<u8>, ArchiveError> {
        let read = |size: u32| self.blocks.read(entry.offset, size as usize);
        let bytes = match entry.compressed {
            true => read(entry.stored_size).and_then(|stored| unpack(&stored)),
            false => read(entry.stored_size.min(size)),
        };
        let mut bytes = self.unless_changed(Some(entry), bytes)?;
        bytes.truncate(size as usize);
        Ok(bytes)
    }

    /// The size of an entry's unpacked bytes, as the archive states it. Nothing is unpacked.
    pub fn unpacked_size(&self, entry: &Entry) -> Result<usize, ArchiveError> {
        if !entry.compressed {
            return Ok(entry.stored_size as usize);
        }
        let start = self.blocks.read(entry.offset, entry.stored_size.min(4) as usize);
        let size = start.and_then(|stored| split_compressed(&stored).map(|(size, _)| size));
        self.unless_changed(Some(entry), size)
    }

    fn error(&self, id: Option<DataId>, fault: ArchiveFault) -> ArchiveError {
        ArchiveError { path: self.path.clone(), id, fault }
    }
}

fn without_path(fault: ArchiveFault) -> ArchiveError {
    ArchiveError { path: None, id: None, fault }
}

/// A compressed record's unpacked size, and its zlib stream.
fn split_compressed(stored: &[u8]) -> Result<(usize, &[u8]), ArchiveFault> {
    let (size, stream) = stored.split_first_chunk().ok_or(ArchiveFault::BadCompression)?;
    Ok((u32::from_le_bytes(*size) as usize, stream))
}

fn unpack(stored: &[u8]) -> Result<Vec<u8>, ArchiveFault> {
    let (size, stream) = split_compressed(stored)?;
    if size > MAX_UNPACKED_SIZE {
        return Err(ArchiveFault::UnpackedTooLarge(size));
    }
    // The output grows as it is filled, so a false size allocates nothing.
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(stream, size + 1)
        .ok()
        .filter(|bytes| bytes.len() == size)
        .ok_or(ArchiveFault::BadCompression)
}

/// The little-endian word at `offset`, if `bytes` reaches that far.
fn word_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().map(|word| u32::from_le_bytes(*word))
}
