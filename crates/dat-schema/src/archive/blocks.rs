//! Chains of blocks, in which both records and directory nodes are stored.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::ArchiveFault;

/// A block starts with the offset of the next.
pub(super) const LINK_SIZE: usize = 4;
/// Set in the link of a block that holds nothing.
pub(super) const FREE: u32 = 0x8000_0000;

trait Storage: Read + Seek + Send {}
impl<T: Read + Seek + Send> Storage for T {}

pub(super) struct Blocks {
    storage: Mutex<Box<dyn Storage>>,
    length: u64,
    /// Data bytes in one block.
    capacity: usize,
}

impl Blocks {
    pub(super) fn new(
        mut storage: impl Read + Seek + Send + 'static,
        block_size: u32,
    ) -> Result<Self, ArchiveFault> {
        if block_size as usize <= LINK_SIZE {
            return Err(ArchiveFault::BlockSize(block_size));
        }
        let length = storage.seek(SeekFrom::End(0))?;
        Ok(Self {
            storage: Mutex::new(Box::new(storage)),
            length,
            capacity: block_size as usize - LINK_SIZE,
        })
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// Whether the storage has these bytes at `offset` now.
    pub(super) fn has_at(&self, offset: u64, expected: &[u8]) -> io::Result<bool> {
        let mut storage = self.storage.lock().unwrap_or_else(PoisonError::into_inner);
        let mut found = Vec::with_capacity(expected.len());
        storage.seek(SeekFrom::Start(offset))?;
        storage.as_mut().take(expected.len() as u64).read_to_end(&mut found)?;
        Ok(found == expected)
    }

    /// Whether the chain from `block` has these bytes after its first `skip` now. Of the blocks
    /// that are skipped, only the links are read.
    pub(super) fn chain_has(
        &self,
        mut block: u32,
        mut skip: usize,
        mut expected: &[u8],
    ) -> Result<bool, ArchiveFault> {
        loop {
            let room = self.capacity.saturating_sub(skip);
            let (here, rest) = expected.split_at(room.min(expected.len()));
            if room > 0 && !self.has_at(u64::from(block) + (LINK_SIZE + skip) as u64, here)? {
                return Ok(false);
            }
            if rest.is_empty() {
                return Ok(true);
            }
            block = self.read_block(block, &mut [0; LINK_SIZE])?;
            (skip, expected) = (skip.saturating_sub(self.capacity), rest);
        }
    }

    /// The first `size` bytes of the chain that starts at `first`.
    pub(super) fn read(&self, first: u32, size: usize) -> Result<Vec<u8>, ArchiveFault> {
        let mut chain = self.chain(first, size)?;
        let mut data = Vec::with_capacity(size);
        while !chain.is_done() {
            data.extend_from_slice(chain.next_block()?);
        }
        Ok(data)
    }

    /// The same bytes, to be read a block at a time.
    pub(super) fn chain(&self, first: u32, size: usize) -> Result<Chain<'_>, ArchiveFault> {
        if size as u64 > self.length {
            return Err(ArchiveFault::LargerThanFile(size));
        }
        let block = vec![0; LINK_SIZE + self.capacity.min(size)];
        Ok(Chain {
            blocks: self,
            first,
            next: first,
            left: size,
            block,
            seen: FxHashSet::default(),
        })
    }

    /// Fills `block`, and returns its link.
    fn read_block(&self, offset: u32, block: &mut [u8]) -> Result<u32, ArchiveFault> {
        if u64::from(offset) + block.len() as u64 > self.length {
            return Err(ArchiveFault::BlockOutsideFile(offset));
        }
        // Every read seeks first, so a poisoned lock has left nothing to distrust.
        let mut storage = self.storage.lock().unwrap_or_else(PoisonError::into_inner);
        storage.seek(SeekFrom::Start(offset.into()))?;
        storage.read_exact(block)?;
        super::word_at(block, 0)
            .filter(|link| link & FREE == 0)
            .ok_or(ArchiveFault::FreeBlock(offset))
    }
}

/// A place in a chain that is being read.
pub(super) struct Chain<'a> {
    blocks: &'a Blocks,
    first: u32,
    next: u32,
    left: usize,
    block: Vec<u8>,
    seen: FxHashSet<u32>,
}

impl Chain<'_> {
    pub(super) fn is_done(&self) -> bool {
        self.left == 0
    }

    /// The next block's data.
    pub(super) fn next_block(&mut self) -> Result<&[u8], ArchiveFault> {
        if self.next == 0 {
            return Err(ArchiveFault::ChainEndsEarly(self.first));
        }
        if !self.seen.insert(self.next) {
            return Err(ArchiveFault::ChainLoops(self.next));
        }
        self.block.truncate(LINK_SIZE + self.left);
        self.next = self.blocks.read_block(self.next, &mut self.block)?;
        self.left -= self.block.len() - LINK_SIZE;
        Ok(&self.block[LINK_SIZE..])
    }
}

impl fmt::Debug for Blocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Blocks")
            .field("length", &self.length)
            .field("capacity", &self.capacity)
            .finish_non_exhaustive()
    }
}
