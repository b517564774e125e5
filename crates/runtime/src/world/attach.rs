//! Objects that hold other objects.

use acanim_dat_schema::{Holding, LocationId, PlacementId};

use super::{Object, ObjectKey, World};
use crate::body::Body;
use crate::error::WorldError;

/// How a child is held.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attachment {
    /// What holds it.
    pub parent: ObjectKey,
    /// Where, in the parent's Setup.
    pub location: LocationId,
    /// That location's part and frame.
    pub holding: Holding,
}

impl World {
    /// Has `parent` hold `child` at `location`, with the child in the still pose `placement`.
    ///
    /// The child first leaves the world, or its earlier parent. From then on it is in the world
    /// when its parent is; its clock doesn't run, but its ramps and scripts do.
    ///
    /// ```
    /// # use acanim_runtime::dat_schema::{LocationId, PlacementId, sample};
    /// # use acanim_runtime::{ObjectSpec, World, WorldOptions};
    /// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// let human = world.create(ObjectSpec::new(sample::HUMAN))?;
    /// let sword = world.create(ObjectSpec::new(sample::SWORD))?;
    /// world.attach(sword, human, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT)?;
    /// assert_eq!(world.object(human)?.children(), [sword]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The parent's Setup lacks the location, or the child would be its own ancestor.
    pub fn attach(
        &mut self,
        child: ObjectKey,
        parent: ObjectKey,
        location: LocationId,
        placement: PlacementId,
    ) -> Result<(), WorldError> {
        let holder = self.object(parent)?;
        let holding =
            holder.model().holding(location).ok_or(WorldError::NoSuchLocation(location))?;
        let (is_hidden, topmost) =
            (holder.hides_what_it_holds(), holder.topmost_for_children(parent));
        if self.is_at_or_above(child, parent)? {
            return Err(WorldError::OwnAncestor);
        }
        let was_in_world = self.object(child)?.is_in_world();
        self.unlink(child)?;
        self.take_out(child)?;

        self.object_mut(parent)?.family.children.push(child);
        self.work.touch(parent.slot());
        let family = &mut self.object_mut(child)?.family;
        family.attachment = Some(Box::new(Attachment { parent, location, holding }));
        family.topmost = topmost;
        self.edit(child, |body, events| {
            body.held = true;
            body.set_placement(placement);
            body.hide_with_holder(is_hidden);
            if topmost.is_some() {
                body.enter(false, events);
            }
        })?;
        self.hide_children(child)?;
        if was_in_world || topmost.is_some() { self.settle_children(child) } else { Ok(()) }
    }

    /// Lets go of a child, which is out of the world until it is entered. Its own children stay on
    /// it.
    ///
    /// # Errors
    /// It isn't attached.
    pub fn detach(&mut self, child: ObjectKey) -> Result<(), WorldError> {
        self.object(child)?.attachment().ok_or(WorldError::NotAttached)?;
        self.unlink(child)?;
        self.leave_world(child).map(drop)
    }

    /// Ends an object's attachment, if it has one.
    pub(super) fn unlink(&mut self, child: ObjectKey) -> Result<(), WorldError> {
        let Some(attachment) = self.object_mut(child)?.family.attachment.take() else {
            return Ok(());
        };
        let parent = self.object_mut(attachment.parent)?;
        if let Some(index) = parent.children().iter().rposition(|&held| held == child) {
            parent.family.children.remove(index);
        }
        self.work.touch(attachment.parent.slot());
        self.edit(child, |body, _| {
            body.held = false;
            body.hide_with_holder(false);
        })?;
        self.hide_children(child)
    }

    /// Hides or shows everything below `key`, to match whether its holder is hidden.
    pub(super) fn hide_children(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        let mut holders = smallvec::SmallVec::<[ObjectKey; 4]>::from_elem(key, 1);
        while let Some(key) = holders.pop() {
            let holder = self.object(key)?;
            let (is_hidden, children) =
                (holder.hides_what_it_holds(), holder.family.children.clone());
            for child in children {
                if self.edit(child, |body, _| body.hide_with_holder(is_hidden))? {
                    holders.push(child);
                }
            }
        }
        Ok(())
    }

    /// Each of an object's children, with the index of the part that holds it.
    pub(super) fn held_by<'a>(
        &'a self,
        parent: &'a Object,
    ) -> impl Iterator<Item = (ObjectKey, usize)> + 'a {
        let holder = |child| Some((child, self.get(child)?.attachment()?.holding.part));
        parent.children().iter().copied().filter_map(holder)
    }

    /// The object that decides where `object` is, and whether it is frozen: itself, unless it is a
    /// child.
    pub(super) fn topmost<'a>(&'a self, object: &'a Object) -> &'a Object {
        object.topmost_parent().and_then(|key| self.get(key)).unwrap_or(object)
    }

    fn is_at_or_above(&self, ancestor: ObjectKey, key: ObjectKey) -> Result<bool, WorldError> {
        // An object without children can't be anyone's ancestor, so the search is skipped.
        if self.object(ancestor)?.children().is_empty() {
            return Ok(ancestor == key);
        }
        let parent = |&key: &ObjectKey| Some(self.get(key)?.attachment()?.parent);
        Ok(std::iter::successors(Some(key), parent).any(|key| key == ancestor))
    }

    /// Takes everything below `key` into or out of the world with it, and makes their poses stale.
    pub(super) fn settle_children(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        let holder = self.object(key)?;
        let (topmost, mut below) =
            (holder.topmost_for_children(key), holder.family.children.clone());
        while let Some(key) = below.pop() {
            self.edit(key, |body, events| match (body.is_in_world(), topmost) {
                (false, Some(_)) => _ = body.enter(false, events),
                (true, Some(_)) => body.withdraw(),
                (_, None) => _ = body.leave_world(events),
            })?;
            let family = &mut self.object_mut(key)?.family;
            family.topmost = topmost;
            below.extend_from_slice(&family.children);
        }
        Ok(())
    }

    /// Changes an object's parts. The poses of children whose part comes or goes become stale.
    pub(super) fn edit_parts(
        &mut self,
        key: ObjectKey,
        change: impl FnOnce(&mut Body) -> Result<(), WorldError>,
    ) -> Result<(), WorldError> {
        let availability =
            |object: &Object, part: usize| object.parts().get(part).map(|part| part.available);
        let object = self.object(key)?;
        let before: Vec<_> = self
            .held_by(object)
            .map(|(child, part)| (child, part, availability(object, part)))
            .collect();
        self.edit(key, |body, _| change(body))??;
        for (child, part, was) in before {
            if availability(self.object(key)?, part) != was {
                self.edit(child, |body, _| body.withdraw())?;
                self.settle_children(child)?;
            }
        }
        Ok(())
    }
}

impl Object {
    /// The topmost ancestor that `key`'s children have, or `None` if they are out of the world.
    fn topmost_for_children(&self, key: ObjectKey) -> Option<ObjectKey> {
        self.is_in_world().then(|| self.topmost_parent().unwrap_or(key))
    }
}
