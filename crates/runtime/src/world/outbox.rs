//! What waits for the end of the frame.

use std::cmp::Ordering;

use acanim_csequence::Limit;
use acanim_dat_schema::Hook;
use acanim_hooks::{Batch, HookQueue};
use acanim_motiontable::{EventSink, MotionDone};

use super::{ObjectKey, Problem, ProblemKind, WorldError};
use crate::limits;

#[derive(Debug, Default)]
pub(super) struct Outbox {
    pub(super) queue: HookQueue<ObjectKey>,
    problems: Vec<Problem>,
    /// How much was left by the last [`Self::tidy`].
    tidy_size: usize,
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
        self.report(Some(key), kind);
    }

    pub(super) fn report(&mut self, key: Option<ObjectKey>, kind: ProblemKind) {
        match self.problems.len().cmp(&limits::PROBLEMS.max()) {
            Ordering::Less => self.problems.push(Problem { key, kind }),
            Ordering::Equal => self
                .problems
                .push(Problem { key: None, kind: ProblemKind::Limit(limits::PROBLEMS) }),
            Ordering::Greater => {}
        }
    }

    pub(super) fn take_problems(&mut self, is_alive: impl Fn(ObjectKey) -> bool) -> Vec<Problem> {
        self.tidy_size = 0;
        self.problems.retain(|problem| problem.key.is_none_or(&is_alive));
        std::mem::take(&mut self.problems)
    }

    /// Frees the events of removed objects, but only once the queue has doubled, so that removal
    /// stays cheap. Delivery skips them either way.
    pub(super) fn tidy(&mut self, is_alive: impl Fn(ObjectKey) -> bool) {
        if self.queue.len() > 2 * self.tidy_size {
            self.queue.retain(is_alive);
            self.tidy_size = self.queue.len();
        }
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
