//! Which emitters each object has.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use acanim_csequence::Limit;
use rustc_hash::FxHashMap;

use crate::{EmitterId, limits};

/// An object's emitters, each with the number that its hook gave it.
type Owned = Vec<(EmitterId, u32)>;

#[derive(Clone, Debug)]
pub(crate) struct Register<K> {
    by_owner: FxHashMap<K, Owned>,
    /// Empty lists, kept for their memory.
    spare: Vec<Owned>,
    count: usize,
    next_id: u64,
}

impl<K: Copy + Eq + Hash> Register<K> {
    pub(crate) fn new() -> Self {
        Self { by_owner: FxHashMap::default(), spare: Vec::new(), count: 0, next_id: 0 }
    }

    /// How many emitters there are in all.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn of(&self, owner: K) -> &[(EmitterId, u32)] {
        self.by_owner.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// The emitter that a hook names. The number 0 names none.
    pub(crate) fn find(&self, owner: K, number: u32) -> Option<EmitterId> {
        self.of(owner).iter().find(|it| it.1 == number && number != 0).map(|&(id, _)| id)
    }

    /// Fails with the limit that another emitter on this object would pass.
    pub(crate) fn check_room(&self, owner: K) -> Result<(), Limit> {
        [(self.count, limits::EMITTERS), (self.of(owner).len(), limits::EMITTERS_ON_AN_OBJECT)]
            .into_iter()
            .try_for_each(|(count, limit)| if count < limit.max() { Ok(()) } else { Err(limit) })
    }

    pub(crate) fn add(&mut self, owner: K, number: u32) -> EmitterId {
        let id = EmitterId(self.next_id);
        self.next_id += 1;
        self.count += 1;
        let owned = self.by_owner.entry(owner);
        owned.or_insert_with(|| self.spare.pop().unwrap_or_default()).push((id, number));
        id
    }

    /// The object has to have this emitter.
    pub(crate) fn remove(&mut self, owner: K, id: EmitterId) {
        let Entry::Occupied(mut owned) = self.by_owner.entry(owner) else { return };
        self.count -= 1;
        owned.get_mut().retain(|&(other, _)| other != id);
        if owned.get().is_empty() {
            self.spare.push(owned.remove());
        }
    }
}
