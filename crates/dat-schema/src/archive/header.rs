//! The header, which also tells the game's archives apart.

use std::fmt;
use std::io::{self, Read, Seek};

use super::{ArchiveFault, word_at};

const END: usize = 0x190;
const MAGIC: u32 = 0x5442;
const IDLE_JOURNAL: [u8; 5] = [0, 0x50, 0x4C, 0, 0];
const PORTAL_DATA_SET: u32 = 1;
const HIGH_RES_SUBSET: u32 = u32::from_le_bytes(*b"HiFi");
const ENGINE_VERSION: u32 = 110;

/// Which of the game's archives a file is opened as.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Portal,
    HighRes,
}

/// Where each field is.
mod at {
    pub(super) const JOURNAL: usize = 0x100;
    pub(super) const OLD_MAGIC: usize = 0x12C;
    pub(super) const OLD_BLOCK_SIZE: usize = 0x130;
    pub(super) const MAGIC: usize = 0x140;
    pub(super) const BLOCK_SIZE: usize = 0x144;
    pub(super) const FILE_SIZE: usize = 0x148;
    pub(super) const DATA_SET: usize = 0x14C;
    pub(super) const SUBSET: usize = 0x150;
    pub(super) const FIRST_FREE: usize = 0x154;
    pub(super) const LAST_FREE: usize = 0x158;
    pub(super) const FREE_COUNT: usize = 0x15C;
    pub(super) const ROOT: usize = 0x160;
    pub(super) const ENGINE_VERSION: usize = 0x174;
}

/// All of its bytes, so that a copy of the archive keeps the fields that a reader doesn't need.
#[derive(Clone)]
pub(super) struct Header(Box<[u8; END]>);

impl Header {
    /// That of a portal archive with nothing in it yet.
    pub(super) fn new(block_size: u32) -> Self {
        Self(Box::new([0; END])).with([
            (at::MAGIC, MAGIC),
            (at::BLOCK_SIZE, block_size),
            (at::DATA_SET, PORTAL_DATA_SET),
            (at::ENGINE_VERSION, ENGINE_VERSION),
        ])
    }

    pub(super) fn read(
        reader: &mut (impl Read + Seek),
        wanted: Wanted,
    ) -> Result<Self, ArchiveFault> {
        reader.rewind()?;
        let header = first_bytes(reader)?.try_into().map(Self).map_err(|bytes: Vec<u8>| {
            if bytes.is_empty() { ArchiveFault::Empty } else { ArchiveFault::TooShort(bytes.len()) }
        })?;
        if header.word(at::MAGIC) != MAGIC {
            return Err(match (header.word(at::OLD_MAGIC), header.word(at::OLD_BLOCK_SIZE)) {
                (MAGIC, 256) => ArchiveFault::OtherArchive(
                    "a cell.dat from before June 2005, in an older format",
                ),
                (MAGIC, _) => ArchiveFault::OtherArchive(
                    "a portal.dat from before June 2005, in an older format",
                ),
                _ => ArchiveFault::NotAnArchive,
            });
        }
        match other_archive(header.word(at::DATA_SET), header.word(at::SUBSET), wanted) {
            Some(other) => Err(ArchiveFault::OtherArchive(other)),
            None => Ok(header),
        }
    }

    pub(super) fn block_size(&self) -> u32 {
        self.word(at::BLOCK_SIZE)
    }

    pub(super) fn file_size(&self) -> u32 {
        self.word(at::FILE_SIZE)
    }

    pub(super) fn root(&self) -> u32 {
        self.word(at::ROOT)
    }

    /// A writer that keeps no journal leaves zeros in its place.
    pub(super) fn has_unfinished_write(&self) -> bool {
        let start = &self.0[at::JOURNAL..][..IDLE_JOURNAL.len()];
        start != IDLE_JOURNAL && start.iter().any(|&byte| byte != 0)
    }

    /// The fields that say which blocks are in use, with their offset.
    pub(super) fn layout_fields(&self) -> (u64, &[u8]) {
        (at::BLOCK_SIZE as u64, &self.0[at::BLOCK_SIZE..at::ROOT + 4])
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0[..]
    }

    /// The header of a file that is laid out afresh, and whose last block is its only free one.
    pub(super) fn laid_out(mut self, file_size: u32, root: u32) -> Self {
        // A write that was pending in the journal would name blocks of the old layout.
        self.0[at::JOURNAL..][..IDLE_JOURNAL.len()].copy_from_slice(&IDLE_JOURNAL);
        let free_block = file_size - self.block_size();
        self.with([
            (at::FILE_SIZE, file_size),
            (at::FIRST_FREE, free_block),
            (at::LAST_FREE, free_block),
            (at::FREE_COUNT, 1),
            (at::ROOT, root),
        ])
    }

    fn word(&self, offset: usize) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|index| self.0[offset + index]))
    }

    fn with(mut self, fields: impl IntoIterator<Item = (usize, u32)>) -> Self {
        for (offset, value) in fields {
            self.0[offset..][..4].copy_from_slice(&value.to_le_bytes());
        }
        self
    }
}

impl fmt::Debug for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Header").field("root", &self.root()).finish_non_exhaustive()
    }
}

/// As much of a header as there is.
fn first_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(END);
    reader.take(END as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn has_magic(reader: impl Read) -> io::Result<bool> {
    let bytes = first_bytes(reader)?;
    Ok([at::MAGIC, at::OLD_MAGIC].into_iter().any(|offset| word_at(&bytes, offset) == Some(MAGIC)))
}

fn other_archive(data_set: u32, subset: u32, wanted: Wanted) -> Option<&'static str> {
    match (data_set, subset) {
        (PORTAL_DATA_SET, HIGH_RES_SUBSET) if matches!(wanted, Wanted::Portal) => {
            Some("client_highres.dat, which holds only textures")
        }
        (PORTAL_DATA_SET, _) => None,
        (2, _) => Some("a cell archive (client_cell_1.dat), which holds the world map"),
        (3, _) => {
            Some("a language archive (client_local_*.dat), which holds text and the interface")
        }
        _ => Some("a DAT archive of an unknown data set"),
    }
}
