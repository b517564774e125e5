//! Writes an archive that the client and other readers can open.

use std::collections::BTreeMap;

use super::blocks::{FREE, LINK_SIZE};
use super::directory::{Entry, MAX_ENTRIES, Node};
use super::header::Header;
use crate::{DataId, EncodeError, Record};

const BLOCK_SIZE: usize = 1024;

/// The list of patches, which the client needs. Ours is one run of one patch, from 1.
const ITERATION_ID: DataId = DataId(0xFFFF_0001);
const ITERATION_RECORD: [i32; 3] = [1, -1, 1];

/// An archive can't be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// A record can't be encoded.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// Offsets have 31 bits.
    #[error("the records need more than the 2 GiB that an archive can hold")]
    TooLarge,
}

/// Collects records and lays them out as a portal archive. The same records give the same bytes.
#[derive(Clone, Debug)]
pub struct ArchiveWriter {
    records: BTreeMap<DataId, Vec<u8>>,
}

impl Default for ArchiveWriter {
    fn default() -> Self {
        Self::new()
    }
}

impl ArchiveWriter {
    /// An archive that holds only the iteration record, `0xFFFF0001`.
    pub fn new() -> Self {
        let iteration = ITERATION_RECORD.into_iter().flat_map(i32::to_le_bytes).collect();
        Self { records: BTreeMap::from([(ITERATION_ID, iteration)]) }
    }

    /// Encodes and adds a record, in place of any with the same id.
    pub fn insert(&mut self, record: &Record) -> Result<(), WriteError> {
        self.insert_bytes(record.id(), record.encode()?);
        Ok(())
    }

    /// Adds a record of any kind, unchecked, in place of any with the same id.
    pub fn insert_bytes(&mut self, id: impl Into<DataId>, bytes: impl Into<Vec<u8>>) {
        self.records.insert(id.into(), bytes.into());
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, WriteError> {
        let mut file = Layout(vec![0; BLOCK_SIZE]);
        let entries = self
            .records
            .iter()
            .map(|(&id, bytes)| file.add_record(id, bytes))
            .collect::<Result<_, _>>()?;
        let root = file.add_directory(entries)?;
        // DatReaderWriter takes a file without a free block for a new one, and can't add to it.
        file.add_block(FREE, &[])?;
        let Layout(mut bytes) = file;
        Header { block_size: BLOCK_SIZE as u32, file_size: bytes.len() as u32, root }
            .write(&mut bytes);
        Ok(bytes)
    }
}

/// The file so far, always a whole number of blocks and below 2 GiB.
struct Layout(Vec<u8>);

impl Layout {
    fn add_block(&mut self, link: u32, data: &[u8]) -> Result<(), WriteError> {
        let end = self.0.len() + BLOCK_SIZE;
        if end >= FREE as usize {
            return Err(WriteError::TooLarge);
        }
        self.0.extend_from_slice(&link.to_le_bytes());
        self.0.extend_from_slice(data);
        self.0.resize(end, 0);
        Ok(())
    }

    /// Adds exactly the blocks that `data` needs, at least one, and returns the first one's offset.
    fn add_chain(&mut self, mut data: &[u8]) -> Result<u32, WriteError> {
        const CAPACITY: usize = BLOCK_SIZE - LINK_SIZE;
        let first = self.0.len() as u32;
        while data.len() > CAPACITY {
            let (block, rest) = data.split_at(CAPACITY);
            self.add_block((self.0.len() + BLOCK_SIZE) as u32, block)?;
            data = rest;
        }
        self.add_block(0, data)?;
        Ok(first)
    }

    fn add_record(&mut self, id: DataId, bytes: &[u8]) -> Result<Entry, WriteError> {
        let offset = self.add_chain(bytes)?;
        let version = if id == ITERATION_ID { 1 } else { 2 };
        Ok(Entry {
            id,
            stored_size: bytes.len() as u32,
            compressed: false,
            version,
            time: 0,
            iteration: 1,
            offset,
        })
    }

    /// Builds the tree from the leaves up, and returns the root's offset.
    fn add_directory(&mut self, entries: Vec<Entry>) -> Result<u32, WriteError> {
        let mut level = Node { children: Vec::new(), entries };
        while level.entries.len() > MAX_ENTRIES {
            level = self.add_level(level)?;
        }
        self.add_chain(&level.to_bytes())
    }

    /// Shares an overfull node evenly among as few as can hold it, which leaves each at least half
    /// full, and returns the node above them.
    fn add_level(&mut self, overfull: Node) -> Result<Node, WriteError> {
        let slots = overfull.entries.len() + 1;
        let count = slots.div_ceil(MAX_ENTRIES + 1);
        let (mut children, mut entries) =
            (overfull.children.into_iter(), overfull.entries.into_iter());
        let mut parent = Node { children: Vec::new(), entries: Vec::new() };
        for index in 0..count {
            let width = slots / count + usize::from(index < slots % count);
            let node = Node {
                children: children.by_ref().take(width).collect(),
                entries: entries.by_ref().take(width - 1).collect(),
            };
            parent.children.push(self.add_chain(&node.to_bytes())?);
            parent.entries.extend(entries.next());
        }
        Ok(parent)
    }
}
