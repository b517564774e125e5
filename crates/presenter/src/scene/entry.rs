//! What was last published of one object.

use acanim_dat_schema::Frame;
use acanim_runtime::{Object, ObjectKey, World};
use educe::Educe;
use smallvec::SmallVec;

use crate::figure::Grip;
use crate::pose::Next;
use crate::{DrawOptions, Figure};

/// It has copies of the object's grip and children, so that placing those needs no object.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Entry {
    pub(super) key: ObjectKey,
    pub(super) figure: Figure,
    /// False until it has a root, and for a child whose holder has no pose.
    pub(super) is_shown: bool,
    /// How its parent holds it, unless it has none or the holding part is unavailable.
    pub(super) grip: Option<Grip>,
    pub(super) children: SmallVec<[ObjectKey; 2]>,
    /// The number of the last round in which its children were placed.
    pub(super) children_placed_in: u64,
    /// Added to the figure's versions, which go back in a rewind, so that the published ones don't.
    version_offsets: [u64; 3],
}

/// The entry of one of the world's slots. It is boxed, so that an empty slot takes next to nothing.
pub(super) type EntrySlot = Option<Box<Entry>>;

impl Entry {
    /// The entry of the object in a slot, which is made when that is first in the world.
    #[inline]
    pub(super) fn of<'a>(
        slot: &'a mut EntrySlot,
        key: ObjectKey,
        object: &Object,
        first_version: u64,
    ) -> &'a mut Self {
        slot.take_if(|entry| entry.key != key);
        slot.get_or_insert_with(|| Self::new(key, Figure::new(object.body()), first_version))
    }

    #[cold]
    pub(super) fn new(key: ObjectKey, figure: Figure, first_version: u64) -> Box<Self> {
        let children = SmallVec::new();
        Box::new(Self {
            key,
            figure,
            is_shown: false,
            grip: None,
            children,
            children_placed_in: 0,
            version_offsets: [first_version; 3],
        })
    }

    /// One version each for the object's root, its parts and its look.
    pub(super) fn versions(&self, object: &Object) -> [u64; 3] {
        let own = self.figure.versions(object.body());
        std::array::from_fn(|index| own[index].wrapping_add(self.version_offsets[index]))
    }

    pub(super) fn set_versions(&mut self, object: &Object, versions: [u64; 3]) {
        let own = self.figure.versions(object.body());
        self.version_offsets =
            std::array::from_fn(|index| versions[index].wrapping_sub(own[index]));
    }

    #[inline]
    pub(super) fn is_current(&self, object: &Object) -> bool {
        self.is_shown && self.figure.shares_residence(object.body())
    }

    /// Brings an object that is in the world up to date. A child's root is left for [`Self::hold`].
    #[inline]
    pub(super) fn publish(
        &mut self,
        object: &Object,
        world: &World,
        options: DrawOptions,
        next: Next<'_>,
    ) {
        self.is_shown = self.is_current(object);
        self.follow_children(object);
        if let Some(held) = object.attachment() {
            self.grip = world.get(held.parent).and_then(|it| Grip::of(it.body(), &held.holding));
            self.figure.follow_parts(object.body(), options.mode, next);
        } else {
            self.figure.follow(object.body(), world.now(), options, next);
            self.show();
        }
    }

    #[inline]
    pub(super) fn follow_children(&mut self, object: &Object) {
        if *self.children != *object.children() {
            self.children = object.children().into();
        }
    }

    /// Gives a child its root. Without one it has no pose.
    #[inline]
    pub(super) fn hold(&mut self, root: Option<Frame>) {
        match root {
            Some(root) => {
                self.figure.move_to(root);
                self.show();
            }
            None => self.is_shown = false,
        }
    }

    #[inline]
    fn show(&mut self) {
        if !std::mem::replace(&mut self.is_shown, true) {
            self.figure.note_appearance();
        }
    }
}
