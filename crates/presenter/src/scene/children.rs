//! Placing what objects hold.

use acanim_dat_schema::Frame;
use acanim_runtime::{ObjectKey, prefetch};
use smallvec::SmallVec;

use super::Scene;
use super::entry::Entry;

/// How many holders ahead each of the three things that placing a child needs is asked for.
const LOOK_AHEAD: usize = 3;

impl Scene {
    /// Places everything below each of `holders`, and empties that list.
    pub(super) fn place_children(&mut self) {
        self.round += 1;
        for index in 0..self.holders.len() {
            self.look_ahead(index);
            self.place_below(self.holders[index]);
        }
        self.holders.clear();
    }

    /// A holder's entry leads to its child's, and that to the part which holds it.
    #[inline]
    fn look_ahead(&self, index: usize) -> Option<()> {
        let holder = |steps| self.entry_at(*self.holders.get(index + steps * LOOK_AHEAD)?);
        let first_child = |holder: &Entry| self.entry_at(*holder.children.first()?);
        prefetch(holder(3)?);
        holder(2).and_then(first_child).inspect(|&child| prefetch(child));
        let part = first_child(holder(1)?)?.grip?.part?;
        holder(1)?.figure.memory().parts.get(part).map(prefetch)
    }

    /// Whatever entry is in a key's slot.
    #[inline]
    fn entry_at(&self, key: ObjectKey) -> Option<&Entry> {
        self.entries.get(key.slot())?.as_deref()
    }

    /// Places everything below `holder`, parents first, unless this round has done so already. A
    /// list takes the place of recursion, since a chain of children may be of any length.
    fn place_below(&mut self, holder: ObjectKey) {
        let Some(Some(entry)) = self.entries.get_mut(holder.slot()) else { return };
        if std::mem::replace(&mut entry.children_placed_in, self.round) == self.round {
            return;
        }
        let mut next = Some(holder);
        while let Some(parent) = next {
            self.place_children_of(parent);
            next = self.below.pop();
        }
    }

    fn place_children_of(&mut self, parent: ObjectKey) {
        for index in 0..self.entry_at(parent).map_or(0, |entry| entry.children.len()) {
            let Some(key) = self.entry_at(parent).map(|entry| entry.children[index]) else {
                return;
            };
            let Ok([Some(holder), Some(child)]) =
                self.entries.get_disjoint_mut([parent.slot(), key.slot()])
            else {
                continue;
            };
            let grip = child.grip.filter(|_| holder.is_shown);
            child.hold(grip.and_then(|grip| holder.figure.held_root(&grip)));
            if !child.children.is_empty() {
                self.below.push(key);
            }
        }
    }

    /// Where the last step put a child, which isn't where it is drawn between steps.
    pub(super) fn stepped_root(&self, child: ObjectKey) -> Option<Frame> {
        let mut chain = SmallVec::<[_; 4]>::new();
        let (mut key, mut object) = (child, self.posed(child).ok()?.object());
        while let Some(held) = object.attachment() {
            chain.push((self.entry(held.parent)?, self.entry(key)?.grip?));
            (key, object) = (held.parent, self.world.get(held.parent)?);
        }
        let hold = |root, (holder, grip): &(&Entry, _)| holder.figure.stepped_held_root(root, grip);
        chain.iter().try_rfold(object.root(), hold)
    }
}
