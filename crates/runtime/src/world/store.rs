//! Where the objects are kept, and the keys that name them.

use slotmap::{Key, KeyData};

use super::Object;
use super::slot_set::SlotSet;

slotmap::new_key_type! {
    /// Names one incarnation of an object. Once that is removed, the key never names anything
    /// again.
    pub struct ObjectKey;
}

impl ObjectKey {
    /// `version` is odd, as in any key of `slotmap`.
    fn new(slot: usize, version: u32) -> Self {
        KeyData::from_ffi(u64::from(version) << 32 | slot as u64).into()
    }

    /// A small number that no other live object has, for a host's own arrays. Objects are stepped
    /// in its order. It is used again after this one is removed.
    #[inline]
    pub fn slot(self) -> usize {
        self.data().as_ffi() as u32 as usize
    }

    #[inline]
    fn version(self) -> u32 {
        (self.data().as_ffi() >> 32) as u32
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The version of the key that names its object. An even one means that it has none.
    version: u32,
    /// Where its object is in `places`. It keeps the place while it is empty, so that objects stay
    /// in the order of their slots however often they are replaced.
    place: u32,
}

impl Slot {
    /// Its place is beyond any that there is.
    const UNUSED: Self = Self { version: 0, place: u32::MAX };
}

/// The objects lie in one array, which can be packed without changing their keys.
#[derive(Clone, Debug)]
pub(super) struct Store {
    slots: Vec<Slot>,
    places: Vec<Option<Object>>,
    /// The slots that have an object.
    live: SlotSet,
    /// The others. The one that was emptied last is filled first.
    free: Vec<u32>,
}

impl Default for Store {
    /// Slot 0 is never used, as in `slotmap`, whose secondary maps a host may be using.
    fn default() -> Self {
        let slots = vec![Slot::UNUSED];
        Self { slots, places: Vec::new(), live: SlotSet::default(), free: Vec::new() }
    }
}

impl Store {
    pub(super) fn len(&self) -> usize {
        self.slots.len() - 1 - self.free.len()
    }

    #[inline]
    fn place_of(&self, key: ObjectKey) -> Option<usize> {
        let slot = self.slots.get(key.slot())?;
        (slot.version == key.version()).then_some(slot.place as usize)
    }

    #[inline]
    pub(super) fn get(&self, key: ObjectKey) -> Option<&Object> {
        self.places.get(self.place_of(key)?)?.as_ref()
    }

    #[inline]
    pub(super) fn get_mut(&mut self, key: ObjectKey) -> Option<&mut Object> {
        let place = self.place_of(key)?;
        self.places.get_mut(place)?.as_mut()
    }

    pub(super) fn contains(&self, key: ObjectKey) -> bool {
        self.place_of(key).is_some()
    }

    /// The key of the object in a slot, if there is one.
    #[inline]
    pub(super) fn key_at(&self, slot: usize) -> Option<ObjectKey> {
        let version = self.slots.get(slot)?.version;
        (version % 2 == 1).then(|| ObjectKey::new(slot, version))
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
        self.places.iter_mut().flatten()
    }

    pub(super) fn insert(&mut self, object: Object) -> ObjectKey {
        let index = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        if index == self.slots.len() {
            self.slots.push(Slot::UNUSED);
        }
        let slot = &mut self.slots[index];
        slot.version = slot.version.wrapping_add(1);
        match self.places.get_mut(slot.place as usize) {
            Some(place) => *place = Some(object),
            None => {
                slot.place = self.places.len() as u32;
                // Objects are large, so doubling the array would waste much memory.
                if self.places.len() == self.places.capacity() {
                    self.places.reserve_exact(self.places.len() / 4 + 4);
                }
                self.places.push(Some(object));
            }
        }
        self.live.insert(index);
        ObjectKey::new(index, slot.version)
    }

    pub(super) fn remove(&mut self, key: ObjectKey) -> Option<Object> {
        let place = self.place_of(key)?;
        let slot = &mut self.slots[key.slot()];
        slot.version = slot.version.wrapping_add(1);
        self.live.remove(key.slot());
        self.free.push(key.slot() as u32);
        self.places[place].take()
    }

    /// Gives back the places of removed objects. Their slots stay, so that no key is used again.
    pub(super) fn shrink_to_fit(&mut self) {
        let mut packed = Vec::with_capacity(self.len());
        for slot in &mut self.slots {
            let object = self.places.get_mut(slot.place as usize).and_then(Option::take);
            slot.place = if object.is_some() { packed.len() as u32 } else { Slot::UNUSED.place };
            packed.extend(object.map(Some));
        }
        self.places = packed;
        self.slots.shrink_to_fit();
        self.free.shrink_to_fit();
    }
}
