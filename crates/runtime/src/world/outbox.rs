//! What waits for the end of the frame.

use acanim_csequence::Limit;
use acanim_dat_schema::Hook;
use acanim_hooks::{Batch, HookQueue};
use acanim_motiontable::{EventSink, MotionDone};

use super::{ObjectKey, Problem, ProblemKind, WorldError};
use crate::limits;

#[derive(Debug, Default)]
pub(super) struct Outbox {
    pub(super) queue: HookQueue<ObjectKey>,
    pub(super) problems: Vec<Problem>,
}

impl Outbox {
    /// Reports a refusal that has no caller to be returned to.
    #[cold]
    pub(super) fn refused(&mut self, key: ObjectKey, error: impl Into<WorldError>) {
        let kind = ProblemKind::from(error.into());
        match &kind {
            ProblemKind::Limit(limit) => tracing::warn!(?key, %limit, "limit met"),
            problem => tracing::warn!(?key, %problem, "refused during a frame"),
        }
        self.problems.push(Problem { key: Some(key), kind });
    }
}

/// One object's batch, which stays bounded however long the host goes without a frame.
#[derive(Debug)]
pub(super) struct Events<'a> {
    pub(super) batch: Batch<'a, ObjectKey>,
    pub(super) undelivered: &'a mut u32,
}

impl Events<'_> {
    fn has_room(&mut self) -> bool {
        let (count, limit) = (*self.undelivered as usize, limits::UNDELIVERED_COMPLETIONS);
        *self.undelivered = self.undelivered.saturating_add(1);
        if count == limit.max() {
            tracing::warn!(%limit, "limit met");
            self.batch.limit_met(limit);
        }
        count < limit.max()
    }
}

impl EventSink for Events<'_> {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        self.batch.hook(hook);
    }

    fn motion_done(&mut self, done: MotionDone) {
        if self.has_room() {
            self.batch.motion_done(done);
        }
    }

    fn limit_met(&mut self, limit: Limit) {
        if self.has_room() {
            self.batch.limit_met(limit);
        }
    }
}
