//! One object, as a host reads it.

use std::sync::Arc;

use acanim_dat_schema::{DataId, Frame, Model, PlacementId};
use acanim_hooks::{Effects, Scripts};
use prefetch_index::prefetch_index;

use super::appearance::Slot;
use super::outbox::{Events, Outbox};
use super::{Attachment, ObjectKey, Part};
use crate::cursor::Sample;
use crate::{Actor, Cursor, ObjectFlags};

const CACHE_LINE: usize = 64;

/// Counters by which a presenter knows whether what it holds of an object is still good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revision {
    /// Changes with each new sample.
    pub sample: u64,
    /// Changes when a published pose stops being true: on entering or leaving the world, on being
    /// attached or detached, and when the same happens to an ancestor or to the part that holds it.
    pub residence: u32,
    /// Rises when the number of parts, or their availability, changes.
    pub parts: u32,
}

/// An object in a [`World`](crate::World), which changes it.
// In this order, so that what every frame reads shares a few cache lines.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Object {
    pub(super) root: Frame,
    pub(super) clock: f64,
    pub(super) active: bool,
    pub(super) hidden: bool,
    pub(super) stepped_early: bool,
    /// Whether it is on the world's list of objects with ramps or scripts.
    pub(super) is_timed: bool,
    pub(super) undelivered: u32,
    pub(super) sample: Sample,
    pub(super) revision: Revision,
    pub(super) attachment: Option<Box<Attachment>>,
    pub(super) effects: Effects,
    pub(super) actor: Actor,
    pub(super) scripts: Scripts,
    pub(super) model: Arc<Model>,
    pub(super) slots: Vec<Slot>,
    /// In the order of their attachment.
    pub(super) children: Vec<ObjectKey>,
    /// The ancestor that has no parent, for a child in the world.
    pub(super) topmost: Option<ObjectKey>,
    pub(super) sound_table: DataId,
}

impl Object {
    pub(super) fn new(model: Arc<Model>, actor: Actor) -> Self {
        Self {
            root: Frame::IDENTITY,
            clock: 0.0,
            active: false,
            hidden: false,
            stepped_early: false,
            is_timed: false,
            undelivered: 0,
            sample: Sample::default(),
            revision: Revision::default(),
            attachment: None,
            actor,
            effects: Effects::new(model.meshes().len()),
            scripts: Scripts::new(),
            slots: model
                .meshes()
                .iter()
                .map(|&mesh| Slot { part: Part::new(mesh), since: 0 })
                .collect(),
            children: Vec::new(),
            topmost: None,
            sound_table: model.default_sound_table(),
            model,
        }
    }

    /// Where it is. A child's root is worked out by the presenter, and isn't kept here.
    #[inline]
    pub fn root(&self) -> Frame {
        self.root
    }

    /// Whether it is in the world. A child is when its parent is.
    #[inline]
    pub fn is_in_world(&self) -> bool {
        self.actor.is_in_world()
    }

    /// Whether it was being stepped as of the last tick.
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Whether it is hidden, and so stands still.
    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    /// Its flags.
    #[inline]
    pub fn flags(&self) -> ObjectFlags {
        self.actor.flags()
    }

    /// Its playback and interpreter.
    #[inline]
    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    /// What hooks have changed on it.
    #[inline]
    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    /// Its scripts.
    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    /// The Setup that it was made from.
    #[inline]
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The id of its sound table, or 0.
    pub fn sound_table(&self) -> DataId {
        self.sound_table
    }

    /// What holds it, if anything.
    #[inline]
    pub fn attachment(&self) -> Option<&Attachment> {
        self.attachment.as_deref()
    }

    /// What it holds, in the order of their attachment.
    pub fn children(&self) -> &[ObjectKey] {
        &self.children
    }

    /// Where playback was when it was last sampled, unless it has left the world since.
    #[inline]
    pub fn sample(&self) -> Option<Cursor<'_>> {
        self.sample.cursor()
    }

    /// What a presenter compares with the one that it last saw.
    #[inline]
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// A hint for a pass that reads the roots and samples of many objects in the world's order: it
    /// starts fetching those that come a few places after this one. It has no other effect.
    #[inline]
    pub fn prefetch_following(&self) {
        self.prefetch_following_bytes(std::mem::offset_of!(Self, actor) + CACHE_LINE);
    }

    /// A world keeps its objects in one array. A prefetch does no harm beyond the end of it.
    #[inline]
    pub(super) fn prefetch_following_bytes(&self, length: usize) {
        let (start, ahead) = (std::slice::from_ref(&self.active), 4 * size_of::<Self>());
        (ahead..ahead + length).step_by(CACHE_LINE).for_each(|byte| prefetch_index(start, byte));
    }

    #[inline]
    pub(super) fn take_sample(&mut self) {
        self.sample.take(self.actor.sequencer().sequence());
        self.revision.sample += 1;
    }

    /// Makes any published pose stale.
    pub(super) fn withdraw(&mut self) {
        self.revision.residence = self.revision.residence.wrapping_add(1);
    }

    pub(super) fn set_placement(&mut self, id: PlacementId) {
        let (id, pose) =
            self.model.placement_or_default(id).map(|(id, pose)| (id, pose.clone())).unzip();
        self.actor.sequence_mut().set_placement(id.unwrap_or_default(), pose);
        self.take_sample();
    }

    /// The actor, and a new batch for its events.
    #[inline]
    pub(super) fn actor_with_events<'a>(
        &'a mut self,
        key: ObjectKey,
        outbox: &'a mut Outbox,
    ) -> (&'a mut Actor, Events<'a>) {
        (
            &mut self.actor,
            Events { batch: outbox.queue.batch(key), undelivered: &mut self.undelivered },
        )
    }
}
