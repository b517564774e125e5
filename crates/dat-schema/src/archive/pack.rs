//! A copy of an archive with an overlay's records in place.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::directory::ITERATION_ID;
use super::iterations::Iterations;
use super::layout::{BlockWriter, Layout};
use super::{Archive, ArchiveError, Entry, MAX_UNPACKED_SIZE, WriteError};
use crate::{DataId, OverlayError, OverlayFile};

const BUFFER_SIZE: usize = 1 << 18;
const ZLIB_LEVEL: u8 = 6;

/// An archive can't be packed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// The original's directory, or a record that isn't replaced, can't be read.
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    /// A file of the overlay can't be read.
    #[error(transparent)]
    Overlay(#[from] OverlayError),
    /// The iteration record, in the original or in this file, is no list of patches.
    #[error(
        "{}: the iteration record, {ITERATION_ID}, is damaged: give a sound one as FFFF0001.bin",
        .0.as_deref().unwrap_or(Path::new("the archive")).display()
    )]
    Iterations(Option<PathBuf>),
    /// The records don't fit an archive.
    #[error(transparent)]
    Layout(#[from] WriteError),
    /// The output can't be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// A new archive, ready to be written: all of an original, with some records replaced or added.
///
/// The records that differ from the original's become a new patch, which a server sends to its
/// players: their entries and the iteration record go to the next [iteration](Self::iteration).
///
/// It keeps the header's values, and each entry's flags, version and date. Records of every kind are
/// copied as they are stored, a block at a time, so only the directory is held in memory. The same
/// input gives the same bytes.
///
/// ```no_run
/// use std::{fs::File, sync::Arc};
/// use acanim_dat_schema::{Archive, Overlay, Pack};
///
/// let archive = Arc::new(Archive::open("client_portal.dat")?);
/// let overlay = Overlay::open("my-mod", archive.clone())?;
/// Pack::new(&archive, overlay.files())?.write(File::create_new("modded.dat")?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pack<'a> {
    archive: &'a Archive,
    records: BTreeMap<DataId, (Entry, Content<'a>)>,
    layout: Layout,
    iteration: u32,
}

/// Where a record's stored bytes come from.
enum Content<'a> {
    Original,
    File(&'a OverlayFile),
    Stored(Vec<u8>),
}

impl<'a> Pack<'a> {
    /// Lays the archive out. Of two `files` with the same id, the later counts.
    ///
    /// # Errors
    /// The directory or a file can't be read, or the result would be over 2 GiB.
    pub fn new(
        archive: &'a Archive,
        files: impl IntoIterator<Item = &'a OverlayFile>,
    ) -> Result<Self, PackError> {
        let mut files: BTreeMap<_, _> = files.into_iter().map(|file| (file.id(), file)).collect();
        let given_iterations = files.remove(&ITERATION_ID);
        let mut changes = Vec::new();
        for file in files.into_values() {
            if differs(archive, file)? {
                changes.push((file.id(), Content::File(file)));
            }
        }
        let (iteration, list) = match given_iterations {
            Some(file) => {
                let list = Iterations::decode(&file.bytes()?);
                let list = list.ok_or_else(|| PackError::Iterations(Some(file.path().into())))?;
                (list.newest(), Some(Content::File(file)))
            }
            None if changes.is_empty() => (archive.iteration().unwrap_or_default(), None),
            None => {
                let list = archive.iterations()?.with_next();
                let list = list.ok_or_else(|| PackError::Iterations(archive.path.clone()))?;
                (list.newest(), Some(Content::Stored(list.encode())))
            }
        };
        changes.extend(list.map(|list| (ITERATION_ID, list)));

        let originals = archive.index()?.entries.iter();
        let mut records: BTreeMap<_, _> =
            originals.map(|&entry| (entry.id, (entry, Content::Original))).collect();
        for (id, content) in changes {
            let mut entry = records.get(&id).map_or(Entry::new(id), |(entry, _)| *entry);
            entry.iteration = iteration;
            entry.compressed &= content.size(&entry) <= MAX_UNPACKED_SIZE as u64;
            let content = if entry.compressed { content.compressed()? } else { content };
            records.insert(id, (entry, content));
        }
        let sizes = records.values().map(|(entry, content)| (*entry, content.size(entry)));
        let layout = Layout::new(archive.header.clone(), sizes)?;
        Ok(Self { archive, records, layout, iteration })
    }

    /// The new archive's newest patch. That is the one after the original's, or the original's own
    /// if no record differs. If the files have an iteration record, `FFFF0001.bin`, it is that one's.
    pub fn iteration(&self) -> u32 {
        self.iteration
    }

    /// How many bytes [`Self::write`] writes.
    pub fn size(&self) -> u64 {
        self.layout.file_size()
    }

    /// Writes the archive from start to end. `out` needs no buffer of its own.
    ///
    /// # Errors
    /// A record can't be read, or `out` fails. What was written until then is no archive.
    pub fn write(&self, out: impl Write) -> Result<(), PackError> {
        self.layout.write(BufWriter::with_capacity(BUFFER_SIZE, out), |blocks| {
            self.records.values().try_for_each(|(entry, content)| match content {
                Content::Original => self.copy(entry, blocks),
                Content::File(file) => Ok(blocks.write_chain(&file.bytes()?)?),
                Content::Stored(bytes) => Ok(blocks.write_chain(bytes)?),
            })?;
            // This comes ahead of the directory, so what has been copied by then is no archive.
            Ok(self.archive.unless_changed(None, Ok(()))?)
        })
    }

    /// Both archives have the same block size, so blocks are copied one for one.
    fn copy(&self, entry: &Entry, blocks: &mut BlockWriter<impl Write>) -> Result<(), PackError> {
        let named = |fault| self.archive.blame(entry, fault);
        let mut left = entry.stored_size as usize;
        let mut chain = self.archive.blocks.chain(entry.offset, left).map_err(named)?;
        loop {
            let data = if left == 0 { &[] } else { chain.next_block().map_err(named)? };
            left -= data.len();
            if left == 0 {
                return Ok(blocks.write_last_block(data)?);
            }
            blocks.write_block(data)?;
        }
    }
}

impl Content<'_> {
    fn size(&self, entry: &Entry) -> u64 {
        match self {
            Self::Original => entry.stored_size.into(),
            Self::File(file) => file.size() as u64,
            Self::Stored(bytes) => bytes.len() as u64,
        }
    }

    fn compressed(self) -> Result<Self, OverlayError> {
        Ok(match self {
            Self::Original => self,
            Self::File(file) => Self::Stored(compress(&file.bytes()?)),
            Self::Stored(bytes) => Self::Stored(compress(&bytes)),
        })
    }
}

impl Archive {
    /// The number of its newest patch: 2072 for the game's last.
    ///
    /// # Errors
    /// The iteration record is damaged, or can't be read.
    pub fn iteration(&self) -> Result<u32, PackError> {
        Ok(self.iterations()?.newest())
    }

    /// Without an iteration record, the entries tell which patches there have been.
    fn iterations(&self) -> Result<Iterations, PackError> {
        let Some(bytes) = self.read(ITERATION_ID)? else {
            let newest = self.index()?.entries.iter().map(|entry| entry.iteration).max();
            return Ok(Iterations::up_to(newest.unwrap_or_default()));
        };
        Iterations::decode(&bytes).ok_or_else(|| PackError::Iterations(self.path.clone()))
    }
}

/// An original that can't be read differs from any file.
fn differs(archive: &Archive, file: &OverlayFile) -> Result<bool, OverlayError> {
    let Ok(Some(original)) = archive.read(file.id()) else { return Ok(true) };
    Ok(original != *file.bytes()?)
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    let stream = miniz_oxide::deflate::compress_to_vec_zlib(bytes, ZLIB_LEVEL);
    [&(bytes.len() as u32).to_le_bytes(), &stream[..]].concat()
}

impl fmt::Debug for Pack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").field("size", &self.size()).finish_non_exhaustive()
    }
}
