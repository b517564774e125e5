//! Forgetting objects that are out of range. A server sends no Delete for them: it expects both
//! sides to forget at the same time.

use std::collections::{BTreeMap, BTreeSet};

use acanim_wire::{Anchor, ServerId};

use super::Roster;
use crate::error::WorldError;
use crate::world::World;

/// An object is forgotten after this many seconds out of range.
const PATIENCE: f64 = 25.0;
/// While the player stays in one block, the objects are looked through this often, in seconds.
const PERIOD: f64 = 1.0;
/// A chain of holders is followed only this far.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Forgetting {
    /// What last held each item. That counts after it has let go too, until the item is placed.
    pub(super) holders: BTreeMap<ServerId, ServerId>,
    /// The objects that the host says can't be seen.
    out_of_sight: BTreeSet<ServerId>,
    /// Since when each object has been out of range.
    since: BTreeMap<ServerId, f64>,
    /// The player's block at the last look, the time of that look, and the time of the next.
    last_look: Option<(Anchor, f64, f64)>,
}

impl Forgetting {
    pub(super) fn retain(&mut self, keep: impl Fn(ServerId) -> bool) {
        self.holders.retain(|&id, _| keep(id));
        self.out_of_sight.retain(|&id| keep(id));
        self.since.retain(|&id, _| keep(id));
    }

    pub(super) fn remove(&mut self, id: ServerId) {
        self.holders.remove(&id);
        self.out_of_sight.remove(&id);
        self.since.remove(&id);
    }

    /// The server has described an object again, so it counts the time afresh.
    pub(super) fn start_again(&mut self, id: ServerId) {
        self.since.remove(&id);
    }
}

impl Roster {
    /// Says whether an object can't be seen from the player's cell, which indoors only the host knows.
    /// Such an object is forgotten after 25 s, as one more than a block away is.
    ///
    /// Say the same of an item in someone else's pack, or in a chest that has been closed: the roster
    /// can't tell those from the player's own.
    pub fn set_out_of_sight(&mut self, id: ServerId, is_out_of_sight: bool) {
        match is_out_of_sight && self.known.contains_key(&id) {
            true => self.forgetting.out_of_sight.insert(id),
            false => self.forgetting.out_of_sight.remove(&id),
        };
    }

    pub(super) fn forget_what_is_out_of_range(
        &mut self,
        world: &mut World,
        block: Anchor,
    ) -> Result<(), WorldError> {
        let now = world.now();
        let is_recent =
            |(then, at, next): (Anchor, f64, f64)| then == block && (at..next).contains(&now);
        if self.forgetting.last_look.is_some_and(is_recent) {
            return Ok(());
        }
        let mut since = std::mem::take(&mut self.forgetting.since);
        since.retain(|&id, _| !self.is_in_range(world, id, block));
        for id in self.doubtful(block).filter(|&id| !self.is_in_range(world, id, block)) {
            // The host's clock may have been set back.
            since.entry(id).and_modify(|since| *since = since.min(now)).or_insert(now);
        }
        let overdue: Vec<_> = since.extract_if(.., |_, since| now >= *since + PATIENCE).collect();
        let next = since.values().fold(now + PERIOD, |next, since| next.min(since + PATIENCE));
        (self.forgetting.since, self.forgetting.last_look) = (since, Some((block, now, next)));
        overdue.into_iter().try_for_each(|(id, _)| self.remove(world, id))
    }

    /// The known objects that may be out of range, some perhaps twice. Passing over the others saves
    /// looking each up, which would take milliseconds in a town.
    fn doubtful(&self, block: Anchor) -> impl Iterator<Item = ServerId> {
        let Forgetting { holders, out_of_sight, .. } = &self.forgetting;
        let far = self.known.iter().filter(move |(_, known)| !block.adjoins(known.cell.block()));
        let is_astray = |id: &ServerId| {
            let is_near = self.known.get(id).is_some_and(|known| block.adjoins(known.cell.block()));
            !is_near || out_of_sight.contains(id)
        };
        // No item is out of range unless some holder is.
        let items = holders.values().any(is_astray).then(|| holders.keys());
        let others = items
            .into_iter()
            .flatten()
            .chain(out_of_sight)
            .filter(|id| self.known.contains_key(id));
        far.map(|(id, _)| id).chain(others).copied()
    }

    /// An item goes by its holder. One that has neither a holder nor a place is in the player's pack,
    /// for all that the roster knows, and stays until it is deleted or the host says otherwise.
    fn is_in_range(&self, world: &World, id: ServerId, block: Anchor) -> bool {
        let holder = |id: &ServerId| self.forgetting.holders.get(id).copied();
        let top = std::iter::successors(Some(id), holder).take(MAX_DEPTH).last().unwrap_or(id);
        let Some(known) = self.known.get(&top) else { return false };
        let is_at_hand = block.adjoins(known.cell.block())
            || world.get(known.key).is_some_and(|it| !it.is_in_world());
        self.player == Some(top) || (is_at_hand && !self.forgetting.out_of_sight.contains(&top))
    }
}
