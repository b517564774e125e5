//! A copy of an archive with an overlay's records in place.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufWriter, Write};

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
    /// The records don't fit an archive.
    #[error(transparent)]
    Layout(#[from] WriteError),
    /// The output can't be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// A new archive, ready to be written: all of an original, with some records replaced or added.
///
/// It keeps the header's values, and each entry's flags, version, date and iteration. Records of
/// every kind are copied as they are stored, a block at a time, so only the directory is held in
/// memory. The same input gives the same bytes.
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
}

/// Where a record's stored bytes come from.
enum Content<'a> {
    Original,
    File(&'a OverlayFile),
    Compressed(Vec<u8>),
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
        let originals = archive.index()?.entries.iter();
        let mut records: BTreeMap<_, _> =
            originals.map(|&entry| (entry.id, (entry, Content::Original))).collect();
        for file in files {
            let mut entry = archive.entry(file.id())?.unwrap_or(Entry::new(file.id()));
            entry.compressed &= file.size() <= MAX_UNPACKED_SIZE;
            let content = match entry.compressed {
                true => Content::Compressed(compress(&file.bytes()?)),
                false => Content::File(file),
            };
            records.insert(entry.id, (entry, content));
        }
        let sizes = records.values().map(|(entry, content)| match content {
            Content::Original => (*entry, entry.stored_size.into()),
            Content::File(file) => (*entry, file.size() as u64),
            Content::Compressed(bytes) => (*entry, bytes.len() as u64),
        });
        let layout = Layout::new(archive.header.clone(), sizes)?;
        Ok(Self { archive, records, layout })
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
                Content::Compressed(bytes) => Ok(blocks.write_chain(bytes)?),
            })
        })
    }

    /// Both archives have the same block size, so blocks are copied one for one.
    fn copy(&self, entry: &Entry, blocks: &mut BlockWriter<impl Write>) -> Result<(), PackError> {
        let named = |fault| self.archive.error(Some(entry.id), fault);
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

fn compress(bytes: &[u8]) -> Vec<u8> {
    let stream = miniz_oxide::deflate::compress_to_vec_zlib(bytes, ZLIB_LEVEL);
    [&(bytes.len() as u32).to_le_bytes(), &stream[..]].concat()
}

impl fmt::Debug for Pack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").field("size", &self.size()).finish_non_exhaustive()
    }
}
