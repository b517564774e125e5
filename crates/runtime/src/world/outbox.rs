//! What waits for the end of the frame.

use std::cmp::Ordering;

use acanim_csequence::Limit;
use acanim_dat_schema::Hook;
use acanim_hooks::{Batch, ErrandEnd, HookQueue};
use acanim_motiontable::{EventSink, MotionDone};
use acanim_movement::{ActorSink, Refusal};

use super::{ObjectKey, Problem, ProblemKind};
use crate::body::BodySink;
use crate::error::WorldError;
use crate::limits;

#[derive(Debug, Default)]
pub(super) struct Outbox {
    /// Hooks and completions.
    pub(super) queue: HookQueue<ObjectKey>,
    pub(super) notices: Notices,
    /// How much was left by the last [`Self::tidy`].
    tidy_size: usize,
}

/// What is delivered separately from the queue of hooks.
#[derive(Debug, Default)]
pub(super) struct Notices {
    pub(super) errand_ends: Vec<(ObjectKey, ErrandEnd)>,
    pub(super) problems: Vec<Problem>,
}

impl Notices {
    pub(super) fn report(&mut self, key: Option<ObjectKey>, kind: ProblemKind) {
        let too_many = Problem { key: None, kind: ProblemKind::Limit(limits::PROBLEMS) };
        match self.problems.len().cmp(&limits::PROBLEMS.max()) {
            Ordering::Less => self.problems.push(Problem { key, kind }),
            Ordering::Equal => self.problems.push(too_many),
            Ordering::Greater => {}
        }
    }
}

impl Outbox {
    /// Starts a batch of one object's events. `undelivered` is that object's count.
    #[inline]
    pub(super) fn events<'a>(
        &'a mut self,
        key: ObjectKey,
        undelivered: &'a mut u32,
    ) -> ObjectEvents<'a> {
        ObjectEvents { key, batch: self.queue.batch(key), notices: &mut self.notices, undelivered }
    }

    pub(super) fn take_problems(&mut self, is_alive: impl Fn(ObjectKey) -> bool) -> Vec<Problem> {
        self.tidy_size = 0;
        self.notices.problems.retain(|problem| problem.key.is_none_or(&is_alive));
        std::mem::take(&mut self.notices.problems)
    }

    /// Frees the events of removed objects, but only once they have doubled, so that removal stays
    /// cheap. Delivery skips them either way.
    pub(super) fn tidy(&mut self, is_alive: impl Fn(ObjectKey) -> bool) {
        if self.len() > 2 * self.tidy_size {
            self.queue.retain(&is_alive);
            self.notices.errand_ends.retain(|&(key, _)| is_alive(key));
            self.tidy_size = self.len();
        }
    }

    /// Copies the events of `source`. Problems can't be copied, so this outbox keeps its own.
    pub(super) fn copy_events(&mut self, source: &Self) {
        self.queue.clone_from(&source.queue);
        self.notices.errand_ends.clone_from(&source.notices.errand_ends);
        self.tidy_size = source.tidy_size;
    }

    fn len(&self) -> usize {
        self.queue.len() + self.notices.errand_ends.len()
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.queue.shrink_to_fit();
        self.notices.errand_ends.shrink_to_fit();
    }
}

/// Takes one object's events to the next frame's sinks. What waits is bounded, however long the
/// host goes without a frame.
#[derive(Debug)]
pub struct ObjectEvents<'a> {
    key: ObjectKey,
    batch: Batch<'a, ObjectKey>,
    notices: &'a mut Notices,
    undelivered: &'a mut u32,
}

impl ObjectEvents<'_> {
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

impl EventSink for ObjectEvents<'_> {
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

impl ActorSink for ObjectEvents<'_> {
    fn motion_refused(&mut self, refusal: Refusal) {
        self.refused(refusal.into());
    }

    fn errand_ended(&mut self, end: ErrandEnd) {
        if self.has_room() {
            self.notices.errand_ends.push((self.key, end));
        }
    }
}

impl BodySink for ObjectEvents<'_> {
    #[cold]
    fn refused(&mut self, error: WorldError) {
        let (key, kind) = (self.key, ProblemKind::from(error));
        match &kind {
            ProblemKind::Limit(limit) => tracing::warn!(?key, %limit, "limit met"),
            problem => tracing::warn!(?key, %problem, "refused during a frame"),
        }
        self.notices.report(Some(key), kind);
    }
}
