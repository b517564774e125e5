//! Placing what held objects hold, and finding where a step left a child.

use acanim_dat_schema::Frame;
use acanim_runtime::ObjectKey;
use smallvec::SmallVec;

use super::Scene;
use super::entry::Hold;
use crate::Drawn;

impl Scene {
    /// Gives each nested object its root, and forgets the families that no longer have one.
    pub(super) fn place_nested(&mut self) {
        let mut nests = std::mem::take(&mut self.nests);
        nests.sort_unstable();
        nests.dedup();
        nests.retain(|&topmost| self.place_below(topmost));
        self.nests = nests;
    }

    /// Places a family, parents first, and returns whether any of it is nested. A list takes the
    /// place of recursion, since a chain of children may be of any length.
    fn place_below(&mut self, topmost: ObjectKey) -> bool {
        let object = self.world.get(topmost).filter(|it| it.attachment().is_none());
        self.below.extend(object.iter().flat_map(|it| it.children()));
        let mut has_nested = false;
        while let Some(key) = self.below.pop() {
            let Some(object) = self.world.get(key) else { continue };
            self.below.extend(object.children());
            let hold = self.entry(key).map(|entry| entry.hold);
            if let (Some(Hold::Nested(grip)), Some(held)) = (hold, object.attachment()) {
                let root = self.posed(held.parent).ok().map(|holder| holder.root_in(&grip));
                self.entries
                    .get_mut(key.slot())
                    .into_iter()
                    .for_each(|it| it.place(root, self.stamp));
                has_nested = true;
            }
        }
        has_nested
    }

    /// Where the last step put a child, which isn't where it is drawn between steps.
    pub(super) fn stepped_root(&self, child: ObjectKey) -> Option<Frame> {
        let mut chain = SmallVec::<[_; 4]>::new();
        let (mut key, mut object) = (child, self.shown(child).ok()?.object);
        while let Some(held) = object.attachment() {
            let (Hold::By(_, grip) | Hold::Nested(grip)) = &self.entry(key)?.hold else {
                return None;
            };
            (key, object) = (held.parent, self.world.get(held.parent)?);
            chain.push((&self.entry(key)?.figure, object.body(), grip));
        }
        Some(chain.iter().rfold(object.root(), |root, &(figure, body, grip)| {
            Drawn::new(figure, body, root, 1.0).root_in(grip)
        }))
    }
}
