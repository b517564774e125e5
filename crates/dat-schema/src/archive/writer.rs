//! Writes an archive that the client and other readers can open.

use std::collections::BTreeMap;

use super::directory::{Entry, ITERATION_ID};
use super::header::Header;
use super::layout::Layout;
use crate::{DataId, EncodeError, Record};

const BLOCK_SIZE: u32 = 1024;

/// One run of one patch, from 1.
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
        let sizes = self.records.iter().map(|(&id, bytes)| (Entry::new(id), bytes.len() as u64));
        let layout = Layout::new(Header::new(BLOCK_SIZE), sizes)?;
        let mut file = Vec::with_capacity(layout.file_size() as usize);
        let written = layout.write(&mut file, |blocks| {
            self.records.values().try_for_each(|bytes| blocks.write_chain(bytes))
        });
        // Writing to memory fails only for want of room.
        written.map(|()| file).map_err(|_| WriteError::TooLarge)
    }
}
