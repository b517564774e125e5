//! What was last published of one object.

use std::sync::Arc;

use acanim_dat_schema::{Clip, Frame};
use acanim_runtime::{Object, Revision};
use prefetch_index::prefetch_index;

use crate::{Pose, PoseMode};

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) root: Frame,
    pub(super) pose: Pose,
    /// The object's revision when it was published.
    pub(super) seen: Revision,
    /// How many publications changed something.
    pub(super) changes: u64,
    is_shown: bool,
}

pub(super) fn rest_of(object: &Object) -> Option<&Arc<Clip>> {
    object.actor().sequencer().sequence().placement()
}

impl Entry {
    /// At rest, and not published yet.
    pub(super) fn new(object: &Object) -> Self {
        let mut seen = object.revision();
        seen.sample = 0;
        let pose = Pose::at_rest(object.parts().len(), object.model().clone(), rest_of(object));
        Self { root: Frame::IDENTITY, pose, seen, changes: 0, is_shown: false }
    }

    #[inline]
    pub(super) fn is_current(&self, object: &Object) -> bool {
        self.is_shown && self.seen.residence == object.revision().residence
    }

    /// Brings everything up to date at once. Without a root the object is posed, but not shown.
    #[inline]
    pub(super) fn publish(&mut self, object: &Object, root: Option<Frame>, mode: PoseMode) {
        object.prefetch_following();
        self.prefetch_following();
        let (revision, scale) = (object.revision(), object.effects().scale());
        let mut has_changed = !self.is_current(object) || root != Some(self.root);
        if revision.parts != self.seen.parts {
            self.pose.set_part_count(object.parts_kept_since(self.seen.parts), None);
            self.pose.set_part_count(object.parts().len(), rest_of(object));
        }
        if revision.sample != self.seen.sample
            && let Some(cursor) = object.sample()
        {
            has_changed = self.pose.sample_after(has_changed, cursor, mode);
        }
        has_changed |= scale != self.pose.scale() && self.pose.set_scale(scale).is_ok();
        (self.root, self.is_shown, self.seen) =
            (root.unwrap_or_default(), root.is_some(), revision);
        self.changes += u64::from(has_changed);
    }

    /// Entries are kept in one array too, and each spans two cache lines.
    #[inline]
    fn prefetch_following(&self) {
        let (start, ahead) = (std::slice::from_ref(&self.is_shown), 4 * size_of::<Self>());
        [ahead, ahead + 64].into_iter().for_each(|byte| prefetch_index(start, byte));
    }

    /// Follows the root of a published object that has no parent, and leaves its parts.
    pub(super) fn refresh_root(&mut self, object: &Object) {
        if object.attachment().is_none() && self.is_current(object) && self.root != object.root() {
            (self.root, self.changes) = (object.root(), self.changes + 1);
        }
    }
}
