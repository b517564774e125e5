//! Assets: records made ready to play, built once and shared.

mod clip;
mod model;
mod script;
mod source;

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

pub use clip::{Clip, MAX_COORDINATE, PartBlock};
pub use model::{Holding, Model};
use rustc_hash::FxHashMap;
pub use script::{Script, ScriptTable};
pub use source::{LoadError, RecordSet, RecordSource};

use crate::shared::Shared;
use crate::{ArchiveError, ArchiveFault, DataId, Numbering, Record, RecordKind, TypedRecord};

/// Something that is built from one record, and that [`Assets`] can cache.
pub trait Asset: Any + Send + Sync + Sized {
    /// The typed id that names it.
    type Id: Into<DataId>;
    /// The record that it is built from.
    type Record: TypedRecord;
    /// That record's kind.
    const KIND: RecordKind;

    /// Checks the record and builds the asset. `assets` supplies any others that it needs.
    fn build(record: Self::Record, assets: &Assets) -> Result<Self, LoadError>;
}

type Cache = FxHashMap<(TypeId, DataId), Arc<dyn Any + Send + Sync>>;

/// A source of records with a cache of the assets built from them.
///
/// Clones share the cache, and any thread may load. A failure is never cached. An asset stays in
/// the cache until [`Self::release_unused`].
pub struct Assets(Shared<Library>);

struct Library {
    source: Box<dyn RecordSource>,
    cache: RwLock<Cache>,
    numbering: OnceLock<Numbering>,
    revision: AtomicUsize,
}

impl Clone for Assets {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Assets {
    /// An empty cache over `source`.
    pub fn new(source: impl RecordSource + 'static) -> Self {
        Self::over(Box::new(source), OnceLock::new())
    }

    /// An empty cache over a source whose numbering is known, such as a part of an old archive that
    /// lacks the human's table.
    pub fn with_numbering(source: impl RecordSource + 'static, numbering: Numbering) -> Self {
        Self::over(Box::new(source), numbering.into())
    }

    fn over(source: Box<dyn RecordSource>, numbering: OnceLock<Numbering>) -> Self {
        let (cache, revision) = Default::default();
        Self(Shared(Arc::new(Library { source, cache, numbering, revision })))
    }

    /// How the source's motion tables number their commands. Tables are translated as they are
    /// loaded, while [`Self::record`] gives the stored numbers.
    ///
    /// It is decided once, by [`Numbering::of_archive`], and is final if the human's table is absent
    /// or damaged.
    pub fn numbering(&self) -> Numbering {
        if let Some(&known) = self.0.numbering.get() {
            return known;
        }
        let found = match self.record(Numbering::TELLING_TABLE) {
            Ok(Record::MotionTable(human)) => Numbering::of_archive(&human),
            // The source may well answer next time, so this isn't kept.
            Err(
                error @ (LoadError::Source(_)
                | LoadError::Archive(ArchiveError {
                    fault: ArchiveFault::Io(_) | ArchiveFault::Changed,
                    ..
                })),
            ) => {
                tracing::warn!(%error, "can't tell the numbering");
                return Numbering::Final;
            }
            _ => Numbering::Final,
        };
        *self.0.numbering.get_or_init(|| found)
    }

    /// The record `id`, read afresh.
    pub fn record(&self, id: impl Into<DataId>) -> Result<Record, LoadError> {
        let id = id.into();
        self.0.source.record(id)?.ok_or(LoadError::NotFound(id))
    }

    /// The record `id`, read afresh as the kind that you expect.
    ///
    /// # Errors
    /// As for [`Self::record`], and [`LoadError::WrongKind`] for the id of another kind of record.
    pub fn record_as<R: TypedRecord>(&self, id: impl Into<DataId>) -> Result<R, LoadError> {
        let id = id.into();
        let wrong_kind = LoadError::WrongKind { id, expected: R::KIND };
        if id.kind() != Some(R::KIND) {
            return Err(wrong_kind);
        }
        self.record(id)?.try_into().or(Err(wrong_kind))
    }

    /// Whether the source has a record `id`, sound or not.
    pub fn contains(&self, id: impl Into<DataId>) -> Result<bool, LoadError> {
        self.0.source.contains(id.into())
    }

    /// The asset `id`. It is built on first use, and later calls share it.
    ///
    /// ```
    /// use acanim_dat_schema::records::{Animation, Keyframe};
    /// use acanim_dat_schema::{AnimationId, Assets, Clip, LoadError, RecordSet};
    ///
    /// let id = AnimationId(0x0300_0001);
    /// let frames = vec![Keyframe::default(); 12];
    /// let record = Animation { id, frames, ..Animation::default() };
    /// let assets = Assets::new(RecordSet::from_iter([record]));
    ///
    /// assert_eq!(assets.load::<Clip>(id)?.frame_count(), 12);
    /// let missing = assets.load::<Clip>(AnimationId(0x0300_0002));
    /// assert!(matches!(missing, Err(LoadError::NotFound(_))));
    /// # Ok::<(), LoadError>(())
    /// ```
    ///
    /// # Errors
    /// - [`LoadError::NotFound`]: the id is 0, or the source has no such record.
    /// - [`LoadError::WrongKind`]: the id is that of another kind of record.
    /// - [`LoadError::Unplayable`]: the record holds something that can't be played.
    /// - The source's own error, if it can't read or decode this record or one that it needs.
    pub fn load<A: Asset>(&self, id: A::Id) -> Result<Arc<A>, LoadError> {
        let id = id.into();
        if id == DataId(0) {
            return Err(LoadError::NotFound(id));
        }
        if id.kind() != Some(A::KIND) {
            return Err(LoadError::WrongKind { id, expected: A::KIND });
        }
        let key = (TypeId::of::<A>(), id);
        // A thread that panicked can't have left the map half changed, so a poisoned lock is used.
        let cached = self.0.cache.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        let asset = match cached {
            Some(asset) => asset,
            // No lock is held while building, since that may load other assets. If two threads
            // build the same one, both get the copy that reached the cache first.
            None => {
                let built = Arc::new(A::build(self.record_as(id)?, self)?);
                self.0
                    .cache
                    .write()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(key)
                    .or_insert(built)
                    .clone()
            }
        };
        asset.downcast().map_err(|_| LoadError::WrongKind { id, expected: A::KIND })
    }

    /// Like [`Self::load`], but an id that names no such record gives `None`. A damaged one is
    /// still an error.
    pub fn load_optional<A: Asset>(&self, id: A::Id) -> Result<Option<Arc<A>>, LoadError> {
        match self.load(id) {
            Ok(asset) => Ok(Some(asset)),
            Err(LoadError::NotFound(DataId(0))) => Ok(None),
            Err(LoadError::NotFound(id) | LoadError::WrongKind { id, .. }) => {
                tracing::warn!(%id, kind = A::KIND.name(), "missing asset");
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Drops every cached asset that nothing else holds, and returns how many there were.
    ///
    /// An asset that only dropped ones held goes too, as a table's animations do with the table.
    /// The next [`Self::load`] of a dropped asset builds it again. This goes through the whole
    /// cache, so call it at a change of scene rather than in every update.
    pub fn release_unused(&self) -> usize {
        let mut released = 0;
        // Dropping one round's assets may leave others unused for the next. They are dropped
        // outside the lock, so that other threads can load meanwhile.
        loop {
            match self.take_unused().len() {
                0 => return released,
                count => released += count,
            }
        }
    }

    /// Has the record `id` read again when it is next needed, because the source has changed it.
    ///
    /// Assets that may have been built from it are forgotten too, as tables are with an animation.
    /// Objects that exist already keep what they have, but a surface or a mesh that they lack is tried
    /// again.
    pub fn forget(&self, id: impl Into<DataId>) {
        let id = id.into();
        let built_from_it: &[RecordKind] = match id.kind() {
            Some(RecordKind::Animation) => &[RecordKind::MotionTable],
            // A mesh's bounds, and so an emitter's, take in all of its levels of detail.
            Some(RecordKind::GfxObj | RecordKind::Degrade) => {
                &[RecordKind::GfxObj, RecordKind::ParticleEmitterInfo]
            }
            _ => &[],
        };
        let mut cache = self.0.cache.write().unwrap_or_else(PoisonError::into_inner);
        cache.retain(|&(_, cached), _| {
            cached != id && !cached.kind().is_some_and(|kind| built_from_it.contains(&kind))
        });
        self.0.revision.fetch_add(1, Ordering::Release);
    }

    /// Changes with each [`Self::forget`]. What has failed to load is then worth another try.
    #[inline]
    pub fn revision(&self) -> usize {
        self.0.revision.load(Ordering::Acquire)
    }

    /// Takes the assets that only the cache holds out of it.
    fn take_unused(&self) -> Vec<Arc<dyn Any + Send + Sync>> {
        let mut cache = self.0.cache.write().unwrap_or_else(PoisonError::into_inner);
        let unused = cache.extract_if(|_, asset| Arc::strong_count(asset) == 1);
        let unused = unused.map(|(_, asset)| asset).collect();
        cache.shrink_to_fit();
        unused
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").finish_non_exhaustive()
    }
}
