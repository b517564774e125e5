//! Which objects have work, so that a frame's cost depends only on those.

use educe::Educe;

use super::far::FarObjects;
use super::slot_set::SlotSet;
use super::{Object, ObjectKey};

/// Idle scenery is in none of these.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct Work {
    /// The next tick looks at these. Any call on an object puts it here, and a tick that finds
    /// nothing to do with it takes it out again.
    pub(super) awake: SlotSet,
    pub(super) far: FarObjects,
    /// Slots whose objects have been made, removed, stepped or changed since they were last recorded.
    pub(super) changed: SlotSet,
    /// The same without those that only a hook or a ramp has changed.
    pub(super) touched: SlotSet,
    /// The objects with ramps or scripts, in the order in which they got them.
    pub(super) timed: Vec<ObjectKey>,
    /// The objects that are awake, while a tick goes through them.
    pub(super) due: Vec<ObjectKey>,
    /// The static objects of this tick.
    pub(super) statics: Vec<ObjectKey>,
}

impl Work {
    /// Marks an object for the presenter.
    #[inline]
    pub(super) fn touch(&mut self, slot: usize) {
        self.changed.insert(slot);
        self.touched.insert(slot);
    }

    /// Marks an object for the next tick and for the presenter. Returns whether it was asleep.
    #[inline]
    pub(super) fn wake(&mut self, slot: usize) -> bool {
        self.touch(slot);
        let was_asleep = self.awake.insert(slot);
        if was_asleep {
            self.far.remove(slot);
        }
        was_asleep
    }

    /// Makes ticks skip an object that wasn't stepped, until a call touches it or the viewer comes
    /// near.
    pub(super) fn put_to_sleep(&mut self, slot: usize, object: &Object) {
        self.awake.remove(slot);
        if object.body.is_animated() {
            self.far.insert(slot, object.root().origin);
        }
    }

    /// Lists an object that has just got its first ramp or script.
    #[inline]
    pub(super) fn note_timed(&mut self, key: ObjectKey, object: &mut Object) {
        if !object.is_listed_as_timed && object.body.is_timed() {
            object.is_listed_as_timed = true;
            self.timed.push(key);
        }
    }

    pub(super) fn forget(&mut self, slot: usize) {
        self.awake.remove(slot);
        self.far.remove(slot);
        self.touch(slot);
    }
}
