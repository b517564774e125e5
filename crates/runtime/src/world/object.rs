//! One object in a world, as a host reads it.

use std::sync::Arc;

use acanim_dat_schema::{DataId, Frame, Model};
use acanim_hooks::{Effects, Scripts};
use educe::Educe;
use smallvec::SmallVec;

use super::{Attachment, ObjectKey};
use crate::body::{Body, Part, Revision, prefetch};
use crate::interpreter::{Actor, Cursor, ObjectFlags};

/// A [`Body`] in a [`World`](crate::World), with what holds it and what it holds. The world's calls
/// change it.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub struct Object {
    pub(super) body: Body,
    pub(super) family: Family,
    /// Whether [`World::step_early`](crate::World::step_early) has run its share of the next tick.
    pub(super) stepped_early: bool,
    pub(super) is_listed_as_timed: bool,
    /// How many completions and errands' ends it has waiting for a frame.
    pub(super) undelivered: u32,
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

impl Object {
    pub(super) fn new(body: Body) -> Self {
        let family = Family::default();
        Self { body, family, stepped_early: false, is_listed_as_timed: false, undelivered: 0 }
    }

    /// All of it but its attachments: also its errand, its stick, its size and its velocity.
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

    /// Where it is. A child's root is worked out by the presenter, and isn't kept here.
    #[inline]
    pub fn root(&self) -> Frame {
        self.body.root()
    }

    /// Whether it is in the world. A child is when its parent is.
    #[inline]
    pub fn is_in_world(&self) -> bool {
        self.body.is_in_world()
    }

    /// Whether it was being stepped as of the last tick.
    pub fn is_active(&self) -> bool {
        self.body.is_active()
    }

    /// Whether it is hidden, and so stands still.
    pub fn is_hidden(&self) -> bool {
        self.body.is_hidden()
    }

    /// Its flags.
    #[inline]
    pub fn flags(&self) -> ObjectFlags {
        self.body.flags()
    }

    /// Its playback and interpreter.
    #[inline]
    pub fn actor(&self) -> &Actor {
        self.body.actor()
    }

    /// What hooks have changed on it.
    #[inline]
    pub fn effects(&self) -> &Effects {
        self.body.effects()
    }

    /// Its scripts.
    pub fn scripts(&self) -> &Scripts {
        self.body.scripts()
    }

    /// The Setup that it was made from.
    #[inline]
    pub fn model(&self) -> &Arc<Model> {
        self.body.model()
    }

    /// The id of its sound table, or 0.
    pub fn sound_table(&self) -> DataId {
        self.body.sound_table()
    }

    /// Its parts, in the Setup's order.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part> + Clone {
        self.body.parts().iter().copied()
    }

    /// One of its parts.
    #[inline]
    pub fn part(&self, index: usize) -> Option<Part> {
        self.body.parts().get(index).copied()
    }

    /// Where playback was when it was last sampled, unless it has left the world since.
    #[inline]
    pub fn sample(&self) -> Option<Cursor<'_>> {
        self.body.sample()
    }

    /// What a presenter compares with the one that it last saw.
    #[inline]
    pub fn revision(&self) -> Revision {
        self.body.revision()
    }

    #[doc(hidden)]
    pub fn parts_kept_since(&self, revision: u32) -> usize {
        self.body.parts_kept_since(revision)
    }

    /// Starts loading what a presenter reads of it. That has no effect but on speed.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_for_posing(&self) {
        self.body.prefetch_for_posing();
        prefetch(&self.family);
    }

    /// Does nothing. It is kept for the programs that call it.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_following(&self) {}
}
