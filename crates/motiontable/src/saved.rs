//! A sequencer as a saved file has it. The runtime's `save` module is the way to use this.
//!
//! The types here, and in the other crates' `saved` modules, are the file format: their fields are
//! written in order, so none may be added, removed or moved without a new version.

use std::sync::Arc;

use acanim_csequence::{Limit, Sequence, SnapshotError};
use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Assets, Clip, DataId, LoadError, MotionTableId, PlacementId};
use serde::{Deserialize, Serialize};

use crate::queue::Queue;
use crate::{ActiveMotion, MotionState, Sequencer, limits};

/// Why saved state can't be restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The named thing has a value that it can never have.
    #[error("the saved {0} is invalid")]
    Invalid(&'static str),
    /// An asset that it names is missing or damaged.
    #[error(transparent)]
    Asset(#[from] LoadError),
    /// A sequence in it can't be restored.
    #[error(transparent)]
    Sequence(#[from] SnapshotError),
    /// It needs something that a record no longer has.
    #[error("the saved state needs {what}, which {record} doesn't have")]
    Lacking {
        /// The record.
        record: DataId,
        /// What was looked for in it.
        what: String,
    },
    /// A frame with it would take too long.
    #[error("{0} is exceeded")]
    Limit(Limit),
}

/// Returns an error that names `what` if `holds` is false.
pub fn require(holds: bool, what: &'static str) -> Result<(), RestoreError> {
    if holds { Ok(()) } else { Err(RestoreError::Invalid(what)) }
}

/// Fails unless the list is within `limit`, and every speed is finite.
pub fn require_motions(motions: &[ActiveMotion], limit: Limit) -> Result<(), RestoreError> {
    require(motions.len() <= limit.max(), "list of motions")?;
    require(motions.iter().all(|it| it.speed.is_finite()), "speed")
}

/// A [`Sequencer`] between two frames.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedSequencer {
    table: Option<MotionTableId>,
    /// In the format of [`Sequence::snapshot`].
    sequence: Vec<u8>,
    state: MotionState,
    queue: Queue,
}

impl From<&Sequencer> for SavedSequencer {
    fn from(sequencer: &Sequencer) -> Self {
        Self {
            table: sequencer.table().map(|table| table.id()),
            sequence: sequencer.sequence().snapshot(),
            state: sequencer.state.clone(),
            queue: sequencer.queue.clone(),
        }
    }
}

impl SavedSequencer {
    /// Rebuilds the sequencer. If it had a still pose, that is looked up with `placement`.
    pub fn restore(
        self,
        assets: &Assets,
        placement: impl FnOnce(PlacementId) -> Option<Arc<Clip>>,
    ) -> Result<Sequencer, RestoreError> {
        let Self { table, sequence, state, queue } = self;
        require(queue.pending.len() <= limits::PENDING_MOTIONS.max(), "list of pending motions")?;
        let sequence = Sequence::restore(&sequence, assets, placement)?;
        require(state.cycle.speed.is_finite(), "speed")?;
        require_motions(&state.modifiers, limits::MODIFIERS)?;
        require_motions(&state.actions, limits::PENDING_MOTIONS)?;
        let table = table.map(|id| assets.load(id)).transpose()?.map(Shared);
        Ok(Sequencer { hooks: Vec::new(), queue, sequence, state, table })
    }
}

/// The version of the saved format that this release writes.
pub const VERSION: u32 = 2;

/// A field that version 2 added, in a file of version `V`. In version 1 it has its default value.
#[derive(Debug, Serialize)]
pub struct Since2<T, const V: u32>(pub T);

impl<'de, T: Default + Deserialize<'de>, const V: u32> Deserialize<'de> for Since2<T, V> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if V < 2 { Ok(Self(T::default())) } else { T::deserialize(deserializer).map(Self) }
    }
}

/// A field that only version 1 has, in a file of version `V`. It is never written.
#[derive(Debug)]
pub struct OnlyIn1<T, const V: u32>(pub Option<T>);

impl<T, const V: u32> Serialize for OnlyIn1<T, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<'de, T: Deserialize<'de>, const V: u32> Deserialize<'de> for OnlyIn1<T, V> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (V < 2).then(|| T::deserialize(deserializer)).transpose().map(Self)
    }
}
