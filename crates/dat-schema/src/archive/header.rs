//! The header, which also tells the game's archives apart.

use std::io::{Read, Seek};

use super::{ArchiveFault, word_at};

const END: usize = 0x190;
const MAGIC: u32 = 0x5442;
const IDLE_JOURNAL: u32 = 0x004C_5000;
const PORTAL_DATA_SET: u32 = 1;
const HIGH_RES_SUBSET: u32 = u32::from_le_bytes(*b"HiFi");
const ENGINE_VERSION: u32 = 110;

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

pub(super) struct Header {
    pub(super) block_size: u32,
    pub(super) file_size: u32,
    pub(super) root: u32,
}

impl Header {
    pub(super) fn read(reader: &mut (impl Read + Seek)) -> Result<Self, ArchiveFault> {
        let mut bytes = Vec::with_capacity(END);
        reader.rewind()?;
        reader.take(END as u64).read_to_end(&mut bytes)?;
        let word = |offset| word_at(&bytes, offset).ok_or(ArchiveFault::TooShort(bytes.len()));
        match bytes.len() {
            0 => return Err(ArchiveFault::Empty),
            length @ ..END => return Err(ArchiveFault::TooShort(length)),
            _ => {}
        }
        if word(at::MAGIC)? != MAGIC {
            return Err(match (word(at::OLD_MAGIC)?, word(at::OLD_BLOCK_SIZE)?) {
                (MAGIC, 256) => ArchiveFault::OtherArchive(
                    "a cell.dat from before June 2005, in an older format",
                ),
                (MAGIC, _) => ArchiveFault::OtherArchive(
                    "a portal.dat from before June 2005, in an older format",
                ),
                _ => ArchiveFault::NotAnArchive,
            });
        }
        if let Some(other) = other_archive(word(at::DATA_SET)?, word(at::SUBSET)?) {
            return Err(ArchiveFault::OtherArchive(other));
        }
        Ok(Self {
            block_size: word(at::BLOCK_SIZE)?,
            file_size: word(at::FILE_SIZE)?,
            root: word(at::ROOT)?,
        })
    }

    /// Fills in the start of a zeroed `file` whose last block is its only free one.
    pub(super) fn write(&self, file: &mut [u8]) {
        let free_block = self.file_size - self.block_size;
        for (offset, value) in [
            (at::JOURNAL, IDLE_JOURNAL),
            (at::MAGIC, MAGIC),
            (at::BLOCK_SIZE, self.block_size),
            (at::FILE_SIZE, self.file_size),
            (at::DATA_SET, PORTAL_DATA_SET),
            (at::FIRST_FREE, free_block),
            (at::LAST_FREE, free_block),
            (at::FREE_COUNT, 1),
            (at::ROOT, self.root),
            (at::ENGINE_VERSION, ENGINE_VERSION),
        ] {
            file[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
        }
    }
}

fn other_archive(data_set: u32, subset: u32) -> Option<&'static str> {
    match (data_set, subset) {
        (PORTAL_DATA_SET, HIGH_RES_SUBSET) => Some("client_highres.dat, which holds only textures"),
        (PORTAL_DATA_SET, _) => None,
        (2, _) => Some("a cell archive (client_cell_1.dat), which holds the world map"),
        (3, _) => {
            Some("a language archive (client_local_*.dat), which holds text and the interface")
        }
        _ => Some("a DAT archive of an unknown data set"),
    }
}
