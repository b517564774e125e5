//! Where the objects are kept.

use acanim_dat_schema::prefetch::prefetch_value;
use educe::Educe;

use super::slot_set::SlotSet;
use super::{Object, ObjectKey};

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// The version of the key that names its object, or 0 if it has none.
    version: u32,
    /// The highest version that a key to it has had. After a rewind that may not be its object's.
    issued: u32,
    /// Where its object is in `objects`.
    place: u32,
}

/// The objects lie in one array without gaps, in which they can move without changing their keys.
#[derive(Debug, Educe)]
#[educe(Clone, Default)]
pub(super) struct Store {
    /// Slot 0 is never used, as in `slotmap`, whose secondary maps a host may be using.
    #[educe(Default = vec![Slot::default()])]
    slots: Vec<Slot>,
    objects: Vec<Object>,
    /// The slot of each of `objects`.
    owners: Vec<u32>,
    /// The slots that have an object.
    live: SlotSet,
    /// The others. The one that was emptied last is filled first.
    pub(super) free: Vec<u32>,
    /// How far [`Self::gather`] has got.
    gathered: usize,
}

/// [`Store::gather`] takes this many ticks to go round, so that no single tick is slowed much.
const GATHERING_TICKS: usize = 32;

impl Store {
    pub(super) fn len(&self) -> usize {
        self.objects.len()
    }

    #[inline]
    pub(super) fn prefetch_slot(&self, slot: usize) {
        prefetch_value(self.slots.as_ptr().wrapping_add(slot));
    }

    #[inline]
    fn place_of(&self, key: ObjectKey) -> Option<usize> {
        let slot = self.slots.get(key.slot())?;
        (slot.version == key.version()).then_some(slot.place as usize)
    }

    #[inline]
    pub(super) fn get(&self, key: ObjectKey) -> Option<&Object> {
        self.objects.get(self.place_of(key)?)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, key: ObjectKey) -> Option<&mut Object> {
        let place = self.place_of(key)?;
        self.objects.get_mut(place)
    }

    pub(super) fn contains(&self, key: ObjectKey) -> bool {
        self.place_of(key).is_some()
    }

    /// The key of the object in a slot, if there is one.
    #[inline]
    pub(super) fn key_at(&self, slot: usize) -> Option<ObjectKey> {
        let version = self.slots.get(slot)?.version;
        (version != 0).then(|| ObjectKey::new(slot, version))
    }

    #[inline]
    pub(super) fn at(&self, slot: usize) -> Option<(ObjectKey, &Object)> {
        let key = self.key_at(slot)?;
        Some((key, self.get(key)?))
    }

    /// Every object, in the order of the slots.
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = (ObjectKey, &Object)> {
        self.live.iter().filter_map(|slot| self.at(slot))
    }

    /// Every object, in no particular order.
    pub(super) fn objects_mut(&mut self) -> impl Iterator<Item = &mut Object> {
        self.objects.iter_mut()
    }

    pub(super) fn insert(&mut self, object: Object) -> ObjectKey {
        let index = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        if index == self.slots.len() {
            self.slots.push(Slot::default());
        }
        let version = self.slots[index].issued.wrapping_add(1) | 1;
        self.slots[index] = Slot { version, issued: version, place: self.objects.len() as u32 };
        // Objects are large, so doubling the array would waste much memory.
        if self.objects.len() == self.objects.capacity() {
            self.objects.reserve_exact(self.objects.len() / 8 + 4);
        }
        self.objects.push(object);
        self.owners.push(index as u32);
        self.live.insert(index);
        ObjectKey::new(index, version)
    }

    /// The last object of the array takes its place.
    pub(super) fn remove(&mut self, key: ObjectKey) -> Option<Object> {
        let place = self.place_of(key)?;
        self.slots[*self.owners.last()? as usize].place = place as u32;
        self.slots[key.slot()].version = 0;
        self.owners.swap_remove(place);
        self.live.remove(key.slot());
        self.free.push(key.slot() as u32);
        Some(self.objects.swap_remove(place))
    }

    /// Moves the next few of a tick's objects to the front of the array, in the tick's order.
    /// Scattered among scenery, each would be on its own memory page, and looking that page up
    /// costs as much as the step.
    pub(super) fn gather(&mut self, due: &[ObjectKey]) {
        let start = if self.gathered < due.len() { self.gathered } else { 0 };
        self.gathered = due.len().min(start + due.len().div_ceil(GATHERING_TICKS));
        for (place, &key) in (start..).zip(&due[start..self.gathered]) {
            let Some(old) = self.place_of(key).filter(|&old| old != place) else { continue };
            self.slots[self.owners[place] as usize].place = old as u32;
            self.slots[key.slot()].place = place as u32;
            self.owners.swap(place, old);
            self.objects.swap(place, old);
        }
    }

    /// Becomes a copy of `earlier`, but remembers the key versions issued since, so that none is
    /// reused.
    pub(super) fn rewind(&mut self, earlier: &Self) {
        self.slots.resize(self.slots.len().max(earlier.slots.len()), Slot::default());
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let then = earlier.slots.get(index).copied().unwrap_or_default();
            *slot = Slot { issued: slot.issued.max(then.issued), ..then };
        }
        // The slots that were added since are filled last, and in the order in which they were added.
        self.free.clear();
        self.free.extend((earlier.slots.len() as u32..self.slots.len() as u32).rev());
        self.free.extend(&earlier.free);
        self.objects.clone_from(&earlier.objects);
        self.owners.clone_from(&earlier.owners);
        self.live.clone_from(&earlier.live);
    }

    /// The slots stay, so that no key is used again.
    pub(super) fn shrink_to_fit(&mut self) {
        self.objects.shrink_to_fit();
        self.owners.shrink_to_fit();
        self.slots.shrink_to_fit();
        self.free.shrink_to_fit();
    }
}

/// A slot's object with its version. It is boxed, so that an empty slot takes next to nothing.
#[cfg(feature = "save")]
type Filling = Option<(u32, Box<Object>)>;

#[cfg(feature = "save")]
impl Store {
    /// For each slot, the highest version that a key to it has had.
    pub(super) fn issued(&self) -> impl Iterator<Item = u32> {
        self.slots.iter().map(|slot| slot.issued)
    }

    /// `slots` starts at slot 1, and has what was issued and any object with its version. `None`
    /// unless the versions are sound, and `free` lists each empty slot once.
    pub(super) fn restore(slots: Vec<(u32, Filling)>, free: Vec<u32>) -> Option<Self> {
        let (mut store, mut empty) = (Self::default(), Vec::new());
        for (index, (issued, filling)) in (1..).zip(slots) {
            let mut slot = Slot { version: 0, issued, place: store.objects.len() as u32 };
            if let Some((version, object)) = filling {
                slot.version = Some(version).filter(|&it| it % 2 == 1 && it <= issued)?;
                store.objects.push(*object);
                store.owners.push(index);
                store.live.insert(index as usize);
            } else {
                empty.push(index);
            }
            store.slots.push(slot);
        }
        let mut listed = free.clone();
        listed.sort_unstable();
        (listed == empty).then_some(Self { free, ..store })
    }
}
