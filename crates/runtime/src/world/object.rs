//! One object in a world, as a host reads it.

use acanim_dat_schema::prefetch::{prefetch, prefetch_all_but};
use acanim_movement::Actor;
use educe::Educe;
use smallvec::SmallVec;

use super::{Attachment, ObjectKey};
use crate::body::{Body, Ticker};

/// A [`Body`] in a [`World`](crate::World), with what holds it and what it holds. It can be read as a
/// body, and the world's calls change it. A child's own root isn't where it is drawn: ask the
/// presenter for that.
#[derive(Debug, Educe)]
#[educe(Clone)]
// The body comes last, so that what most steps read lies in one piece.
#[repr(C)]
pub struct Object {
    pub(super) family: Family,
    /// How many completions and errands' ends it has waiting for a frame.
    pub(super) undelivered: u32,
    /// Whether [`World::step_early`](crate::World::step_early) has already stepped it for the next
    /// tick.
    pub(super) stepped_early: bool,
    pub(super) is_listed_as_timed: bool,
    pub(super) body: Body,
}

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct Family {
    pub(super) attachment: Option<Box<Attachment>>,
    /// In the order of their attachment.
    pub(super) children: SmallVec<[ObjectKey; 2]>,
    /// The ancestor that has no parent, for a child in the world.
    pub(super) topmost: Option<ObjectKey>,
}

impl std::ops::Deref for Object {
    type Target = Body;

    #[inline]
    fn deref(&self) -> &Body {
        &self.body
    }
}

impl Object {
    pub(super) fn new(mut body: Body, ticker: Ticker) -> Self {
        body.least_gap = ticker.least_gap();
        let family = Family::default();
        Self { body, family, stepped_early: false, is_listed_as_timed: false, undelivered: 0 }
    }

    /// Starts loading what most steps read.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_step(&self) {
        prefetch_all_but(self, Actor::SELDOM_READ);
    }

    /// Starts loading what the sinks ask of an object whose hook has fired.
    #[inline]
    pub(super) fn prefetch_name(&self) {
        prefetch(&self.family.attachment, 1);
        prefetch(&self.family.topmost, 1);
        self.body.prefetch_name();
    }

    /// Starts loading what its ramps and scripts read of it.
    #[inline]
    pub(super) fn prefetch_effects(&self) {
        prefetch(&self.is_listed_as_timed, 1);
        prefetch(&self.family.topmost, 1);
        self.body.prefetch_effects();
    }

    /// Its body, which has everything but its attachments, including its errand, stick, size and
    /// velocity.
    #[inline]
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// What holds it, if anything.
    #[inline]
    pub fn attachment(&self) -> Option<&Attachment> {
        self.family.attachment.as_deref()
    }

    /// What it holds, in the order of their attachment.
    #[inline]
    pub fn children(&self) -> &[ObjectKey] {
        &self.family.children
    }

    /// For a child in the world, the ancestor that nothing holds.
    #[inline]
    pub fn topmost_parent(&self) -> Option<ObjectKey> {
        self.family.topmost
    }
}
