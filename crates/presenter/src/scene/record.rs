//! Recording the objects that a frame has changed. No part is posed here.

use acanim_runtime::stage::Recorder;
use acanim_runtime::{Body, Object, ObjectKey, World};

use super::Scene;
use super::entries::Entries;
use super::entry::{Entry, Hold};
use super::outlines::Outlines;
use crate::figure::Moving;
use crate::{DrawOptions, Figure};

/// This many objects are prefetched at once.
const BURST: usize = 8;

/// Records the objects that a tick steps, if they were shown already. Any other is left for
/// [`Scene::record_frame`].
pub(super) struct StepRecorder<'a> {
    pub(super) entries: &'a mut Entries,
    pub(super) outlines: &'a mut Outlines,
    pub(super) recorded_slots: &'a mut Vec<usize>,
    pub(super) options: DrawOptions,
    pub(super) stamp: u64,
}

impl Recorder for StepRecorder<'_> {
    #[inline]
    fn expect_later(&self, key: ObjectKey) {
        self.entries.prefetch_place(key.slot());
    }

    #[inline]
    fn expect(&self, key: ObjectKey) {
        self.entries.prefetch(key.slot());
        self.outlines.prefetch(key.slot());
    }

    #[inline]
    fn record(&mut self, key: ObjectKey, object: &Object) -> bool {
        let is_usual = |entry: &&mut Entry| {
            entry.key == key && entry.is_current(object) && matches!(entry.hold, Hold::Free)
        };
        let Some(entry) = self.entries.get_mut(key.slot()).filter(is_usual) else { return false };
        entry.record_free(object.body(), self.options, self.stamp);
        self.outlines.follow(entry, object.body());
        self.recorded_slots.push(key.slot());
        true
    }
}

impl Scene {
    /// Records every other object that may have changed, and from then on counts the entries as this
    /// frame's.
    pub(super) fn record_frame(&mut self) {
        let (frame, now) = (self.world.frame_count(), self.world.now());
        let follows_on = self.recorded.frame.wrapping_add(1) == frame && self.recorded.now <= now;
        (self.recorded.frame, self.recorded.now) = (frame, now);

        let mut slots = std::mem::take(&mut self.recorded_slots);
        let first = slots.len();
        if std::mem::take(&mut self.needs_every_slot) || !follows_on {
            self.outlines.clear();
            let last = self.world.objects().last().map_or(0, |(key, _)| key.slot());
            slots.extend(0..self.entries.len().max(last + 1));
        } else {
            slots.extend(self.world.changed_slots());
        }
        if let Some(&last) = slots[first..].last() {
            // Making room for the highest slot first means that the array grows only once.
            self.entries.resize(self.entries.len().max(last + 1));
        }
        for burst in slots[first..].chunks(BURST) {
            burst.iter().for_each(|&slot| self.prefetch_for_recording(slot));
            burst.iter().for_each(|&slot| self.record_slot(slot));
        }
        self.recorded_slots = slots;
    }

    #[inline]
    fn prefetch_for_recording(&self, slot: usize) {
        self.world.in_slot(slot).into_iter().for_each(|(_, object)| object.prefetch_step());
        self.entries.prefetch(slot);
        self.outlines.prefetch(slot);
    }

    fn record_slot(&mut self, slot: usize) {
        let first_version = self.first_version();
        self.outlines.empty(slot);
        let Some((key, object)) = self.world.in_slot(slot) else {
            return self.entries.remove(slot);
        };
        if self.entries.get(slot).is_none_or(|entry| entry.key != key) {
            let body = object.body();
            let new = || Entry::new(key, body, Figure::new(body), first_version);
            match object.is_in_world() {
                true => self.entries.insert(new(), body.is_static()),
                false => self.entries.remove(slot),
            }
        }
        let Some(entry) = self.entries.get_mut(slot) else { return };
        if !object.is_in_world() {
            // Its parts keep their pose for when it comes back.
            entry.is_shown = false;
            return;
        }
        let was_posed = entry.is_current(object);
        entry.record(object, &self.world, self.options, self.stamp);
        self.outlines.follow(entry, object.body());
        self.arrivals.extend((!was_posed && entry.is_shown).then_some(key));
        if matches!(entry.hold, Hold::Nested(_)) {
            self.nests.extend(object.topmost_parent());
        }
    }

    /// Refreshes roots and children after the host has moved objects between frames. Nothing
    /// advances.
    pub fn reconcile(&mut self) {
        if !self.holds_this_frame() {
            return;
        }
        self.stamp += 1;
        for slot in self.world.changed_slots().collect::<Vec<_>>() {
            match self.world.in_slot(slot) {
                Some((_, object)) if object.attachment().is_some() => self.record_slot(slot),
                Some((key, _)) => self.follow_root(key),
                None => {}
            }
        }
        self.place_nested();
    }

    fn follow_root(&mut self, key: ObjectKey) {
        if let Some((entry, body)) = current_entry(&mut self.entries, &self.world, key) {
            let root = entry.figure.follow_root(body);
            entry.note(Moving { root, parts: false }, self.stamp);
        }
    }
}

/// An object's entry and its body, if it has been posed where it is now.
pub(super) fn current_entry<'a>(
    entries: &'a mut Entries,
    world: &'a World,
    key: ObjectKey,
) -> Option<(&'a mut Entry, &'a Body)> {
    let (entry, object) = (entries.get_mut(key.slot())?, world.get(key)?);
    (entry.key == key && entry.is_current(object)).then_some((entry, object.body()))
}
