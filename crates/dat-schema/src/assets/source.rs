//! Where records come from, and why one may not load.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::sync::Arc;

use crate::{Archive, ArchiveError, DataId, DecodeError, Entry, Record, RecordKind};

/// A record or an asset can't be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// There is no record with this id.
    #[error("there is no {} {}", .0.kind().map_or("record".to_owned(), |kind| kind.to_string()), .0)]
    NotFound(DataId),
    /// The id is outside the range of the kind that was asked for.
    #[error("{id} is no {expected} id{}", id.kind().map_or(String::new(), |kind| format!(": it is in the {kind} range")))]
    WrongKind {
        /// The id.
        id: DataId,
        /// The kind that was asked for.
        expected: RecordKind,
    },
    /// The record decodes, but can't be played.
    #[error("record {id}: {reason}")]
    Unplayable {
        /// The record.
        id: DataId,
        /// What is wrong, and where.
        reason: String,
    },
    /// The archive can't supply the record's bytes.
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    /// The record's bytes don't decode.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// Another source failed: an overlay, `client_highres.dat`, or a host's own [`RecordSource`].
    #[error(transparent)]
    Source(Box<dyn Error + Send + Sync>),
}

/// Supplies records by id. An engine with its own loader implements this, perhaps with
/// [`Record::decode`].
pub trait RecordSource: Send + Sync {
    /// The record `id`, or `None` if there is none.
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError>;

    /// Whether there is a record `id`. Override it if that is cheaper than decoding.
    fn contains(&self, id: DataId) -> Result<bool, LoadError> {
        Ok(self.record(id)?.is_some())
    }
}

impl Archive {
    /// The archive that has the record `id`, and its entry there. That is this one, or for a texture
    /// that this one lacks, [`Self::high_res`].
    ///
    /// # Errors
    /// An archive that might have it can't be read.
    pub fn locate(&self, id: DataId) -> Result<Option<(&Self, Entry)>, LoadError> {
        let own = self.entry(id)?;
        if own.is_some() || id.kind() != Some(RecordKind::Texture) {
            return Ok(own.map(|entry| (self, entry)));
        }
        match self.high_res().map_err(|error| LoadError::Source(error.into()))? {
            Some(high_res) => Ok(high_res.entry(id)?.map(|entry| (high_res, entry))),
            None => Ok(None),
        }
    }

    /// The ids of one kind that [`Self::locate`] finds, in ascending order.
    ///
    /// # Errors
    /// An archive that might have some can't be read.
    pub fn ids(&self, kind: RecordKind) -> Result<Vec<DataId>, LoadError> {
        let mut entries = self.entries()?;
        if kind == RecordKind::Texture {
            let high_res = self.high_res().map_err(|error| LoadError::Source(error.into()))?;
            entries.extend(high_res.map(Self::entries).transpose()?.unwrap_or_default());
        }
        let ids = entries.iter().map(|entry| entry.id).filter(|id| id.kind() == Some(kind));
        Ok(ids.collect::<BTreeSet<_>>().into_iter().collect())
    }
}

impl RecordSource for Archive {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        let Some((archive, entry)) = self.locate(id)? else { return Ok(None) };
        Record::check_size(id, archive.unpacked_size(&entry)?)?;
        Ok(Some(Record::decode(id, &archive.read_entry(&entry)?)?))
    }

    fn contains(&self, id: DataId) -> Result<bool, LoadError> {
        Ok(self.locate(id)?.is_some())
    }
}

impl<S: RecordSource + ?Sized> RecordSource for Arc<S> {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        S::record(self, id)
    }

    fn contains(&self, id: DataId) -> Result<bool, LoadError> {
        S::contains(self, id)
    }
}

/// Records in memory, for data that is built in code.
#[derive(Clone, Debug, Default)]
pub struct RecordSet(BTreeMap<DataId, Record>);

impl RecordSet {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a record, in place of any with the same id.
    pub fn insert(&mut self, record: impl Into<Record>) {
        let record = record.into();
        self.0.insert(record.id(), record);
    }

    /// The records, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Record> {
        self.0.values()
    }
}

impl<R: Into<Record>> Extend<R> for RecordSet {
    fn extend<I: IntoIterator<Item = R>>(&mut self, records: I) {
        records.into_iter().for_each(|record| self.insert(record));
    }
}

impl<R: Into<Record>> FromIterator<R> for RecordSet {
    fn from_iter<I: IntoIterator<Item = R>>(records: I) -> Self {
        let mut set = Self::new();
        set.extend(records);
        set
    }
}

impl RecordSource for RecordSet {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        Ok(self.0.get(&id).cloned())
    }
}
