//! A sequencer as a saved file has it. The runtime's `save` module is the way to use this.
//!
//! The types here, and in the other crates' `saved` modules, are the file format: their fields are
//! written in order, so none may be added, removed or moved without a new version.

use std::sync::Arc;

use acanim_csequence::{Limit, Sequence, SnapshotError};
use acanim_dat_schema::{
    Assets, Clip, DataId, LoadError, MotionCommand, MotionTableId, PlacementId,
};
use serde::{Deserialize, Serialize};

use crate::queue::Queue;
use crate::{ActiveMotion, MotionState, Pending, Sequencer, limits};

/// Saved state can't be made live again.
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

/// Fails unless `count` is within `limit`.
pub fn require_within(count: u64, limit: Limit) -> Result<(), RestoreError> {
    if count <= limit.max() as u64 { Ok(()) } else { Err(RestoreError::Limit(limit)) }
}

/// Returns an error that names `what` if `holds` is false.
pub fn require(holds: bool, what: &'static str) -> Result<(), RestoreError> {
    if holds { Ok(()) } else { Err(RestoreError::Invalid(what)) }
}

/// A command and its speed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedMotion(u32, f32);

impl From<ActiveMotion> for SavedMotion {
    fn from(active: ActiveMotion) -> Self {
        Self(active.motion.0, active.speed)
    }
}

impl SavedMotion {
    /// Each of a list.
    pub fn all(motions: &[ActiveMotion]) -> Vec<Self> {
        motions.iter().copied().map(Self::from).collect()
    }

    /// The motion, if its speed is finite.
    pub fn restore(self) -> Result<ActiveMotion, RestoreError> {
        require(self.1.is_finite(), "speed")?;
        Ok(ActiveMotion::new(MotionCommand(self.0), self.1))
    }

    /// Each of a list that is within `limit`.
    pub fn restore_all<C: FromIterator<ActiveMotion>>(
        motions: Vec<Self>,
        limit: Limit,
    ) -> Result<C, RestoreError> {
        require(motions.len() <= limit.max(), "list of motions")?;
        motions.into_iter().map(Self::restore).collect()
    }
}

/// A [`Sequencer`] between two frames.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedSequencer {
    table: Option<u32>,
    /// In the format of [`Sequence::snapshot`].
    sequence: Vec<u8>,
    stance: u32,
    cycle: SavedMotion,
    modifiers: Vec<SavedMotion>,
    actions: Vec<SavedMotion>,
    pending: Vec<(u32, u32)>,
    finished_animations: u32,
}

impl From<&Sequencer> for SavedSequencer {
    fn from(sequencer: &Sequencer) -> Self {
        let state = sequencer.state();
        Self {
            table: sequencer.table().map(|table| table.id().0),
            sequence: sequencer.sequence().snapshot(),
            stance: state.stance.0,
            cycle: state.cycle.into(),
            modifiers: SavedMotion::all(&state.modifiers),
            actions: SavedMotion::all(&state.actions),
            pending: sequencer.pending().iter().map(|it| (it.motion.0, it.animations)).collect(),
            finished_animations: sequencer.finished_animations(),
        }
    }
}

impl SavedSequencer {
    /// The sequencer. `placement` is asked for its still pose, if it had one.
    pub fn restore(
        self,
        assets: &Assets,
        placement: impl FnOnce(PlacementId) -> Option<Arc<Clip>>,
    ) -> Result<Sequencer, RestoreError> {
        require(self.pending.len() <= limits::PENDING_MOTIONS.max(), "list of pending motions")?;
        let pending = |(motion, animations)| Pending { motion: MotionCommand(motion), animations };
        let pending = self.pending.into_iter().map(pending).collect();
        Ok(Sequencer {
            hooks: Vec::new(),
            queue: Queue { pending, finished: self.finished_animations },
            sequence: Sequence::restore(&self.sequence, assets, placement)?,
            state: MotionState {
                stance: MotionCommand(self.stance),
                cycle: self.cycle.restore()?,
                modifiers: SavedMotion::restore_all(self.modifiers, limits::MODIFIERS)?,
                actions: SavedMotion::restore_all(self.actions, limits::PENDING_MOTIONS)?,
            },
            table: self.table.map(|id| assets.load(MotionTableId(id))).transpose()?,
        })
    }
}
