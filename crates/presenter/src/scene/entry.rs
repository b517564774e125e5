//! What was last published of one object.

use acanim_dat_schema::Frame;
use acanim_runtime::{Object, ObjectKey};

use crate::{DrawOptions, Figure};

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) key: ObjectKey,
    pub(super) figure: Figure,
    /// False until it has a root, and for a child whose holder has no pose.
    is_shown: bool,
    pub(super) has_children: bool,
    /// The number of the last round in which what it holds was placed.
    pub(super) children_placed_in: u64,
}

/// The entry of one of the world's slots. It is boxed, so that an empty slot takes next to nothing.
pub(super) type EntrySlot = Option<Box<Entry>>;

impl Entry {
    /// The entry of the object in a slot, which is made when that is first in the world.
    #[inline]
    pub(super) fn of<'a>(slot: &'a mut EntrySlot, key: ObjectKey, object: &Object) -> &'a mut Self {
        slot.take_if(|entry| entry.key != key);
        slot.get_or_insert_with(|| {
            let figure = Figure::new(object.body());
            Box::new(Self {
                key,
                figure,
                is_shown: false,
                has_children: false,
                children_placed_in: 0,
            })
        })
    }

    #[inline]
    pub(super) fn is_current(&self, object: &Object) -> bool {
        self.is_shown && self.figure.shares_residence(object.body())
    }

    /// Brings an object that is in the world up to date. A child's root is left for [`Self::hold`].
    #[inline]
    pub(super) fn publish(&mut self, object: &Object, now: f64, options: DrawOptions) {
        self.is_shown = self.is_current(object);
        self.has_children = !object.children().is_empty();
        if object.attachment().is_some() {
            self.figure.follow_parts(object.body(), options.mode);
        } else {
            self.figure.follow(object.body(), now, options);
            self.show();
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
