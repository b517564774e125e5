//! Placing what objects hold.

use acanim_dat_schema::Frame;
use acanim_runtime::ObjectKey;
use smallvec::SmallVec;

use super::Scene;

impl Scene {
    /// Places everything that the frame's tasks have moved, or moved the holder of.
    pub(super) fn place_children(&mut self) {
        self.round += 1;
        for index in 0..self.tasks.len() {
            if let Some(holder) = self.tasks[index].holder {
                self.place_below(holder);
            }
        }
    }

    /// Places everything below `holder`, parents first, unless this round has done so already. A
    /// list takes the place of recursion, since a chain of children may be of any length.
    pub(super) fn place_below(&mut self, holder: ObjectKey) {
        let round = self.round;
        let Some(entry) = self.entry_mut(holder) else { return };
        if std::mem::replace(&mut entry.children_placed_in, round) == round {
            return;
        }
        self.holders.push(holder);
        while let Some(parent) = self.holders.pop() {
            self.place_children_of(parent);
        }
    }

    fn place_children_of(&mut self, parent: ObjectKey) {
        let Some(object) = self.world.get(parent) else { return };
        for &key in object.children() {
            let Some(child) = self.world.get(key) else { continue };
            let holder = self.posed(parent).ok().zip(child.attachment());
            let root = holder.and_then(|(holder, held)| holder.drawn().held_root(&held.holding));
            if let Some(Some(entry)) = self.entries.get_mut(key.slot()) {
                entry.hold(root);
            }
            if !child.children().is_empty() {
                self.holders.push(key);
            }
        }
    }

    /// Where the last step put a child, which isn't where it is drawn between steps.
    pub(super) fn stepped_root(&self, child: ObjectKey) -> Option<Frame> {
        let mut chain = SmallVec::<[_; 4]>::new();
        let mut posed = self.posed(child).ok()?;
        while let Some(held) = posed.object().attachment() {
            posed = self.posed(held.parent).ok()?;
            chain.push((posed, &held.holding));
        }
        chain.iter().try_rfold(posed.object().root(), |root, (holder, holding)| {
            holder.drawn().stepped_held_root(root, holding)
        })
    }
}
