//! Objects that hold other objects.

use acanim_dat_schema::{Holding, LocationId, PlacementId};

use super::{Object, ObjectKey, World, WorldError};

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
    pub fn attach(
        &mut self,
        child: ObjectKey,
        parent: ObjectKey,
        location: LocationId,
        placement: PlacementId,
    ) -> Result<(), WorldError> {
        let holder = self.object(parent)?;
        let holding = holder.model.holding(location).ok_or(WorldError::NoSuchLocation(location))?;
        let (is_hidden, topmost) = (holder.hidden, holder.topmost_for_children(parent));
        if self.is_at_or_above(child, parent)? {
            return Err(WorldError::OwnAncestor);
        }
        self.unlink(child)?;
        self.object_mut(parent)?.children.push(child);

        let (object, outbox) = self.split(child)?;
        let was_in_world = object.is_in_world();
        object.leave(child, outbox);
        object.attachment = Some(Box::new(Attachment { parent, location, holding }));
        object.set_placement(placement);
        if is_hidden {
            object.effects.set_no_draw(true);
        }
        if topmost.is_some() {
            object.enter(child, false, outbox);
            object.topmost = topmost;
        }
        self.structure_revision += 1;
        if was_in_world || topmost.is_some() { self.settle_children(child) } else { Ok(()) }
    }

    /// Lets go of a child, which is out of the world until it is entered. Its own children stay on
    /// it.
    pub fn detach(&mut self, child: ObjectKey) -> Result<(), WorldError> {
        self.object(child)?.attachment().ok_or(WorldError::NotAttached)?;
        self.unlink(child)?;
        self.leave_world(child).map(drop)
    }

    /// Ends an object's attachment, if it has one.
    pub(super) fn unlink(&mut self, child: ObjectKey) -> Result<(), WorldError> {
        let Some(attachment) = self.object_mut(child)?.attachment.take() else {
            return Ok(());
        };
        let parent = self.object_mut(attachment.parent)?;
        if let Some(index) = parent.children.iter().rposition(|&held| held == child) {
            parent.children.remove(index);
        }
        if parent.hidden {
            self.set_no_draw(child, false)?;
        }
        Ok(())
    }

    /// Each of an object's children, with the index of the part that holds it.
    pub(super) fn held_by<'a>(
        &'a self,
        parent: &'a Object,
    ) -> impl Iterator<Item = (ObjectKey, usize)> + 'a {
        parent
            .children
            .iter()
            .filter_map(|&child| Some((child, self.objects.get(child)?.attachment()?.holding.part)))
    }

    fn is_at_or_above(&self, ancestor: ObjectKey, key: ObjectKey) -> Result<bool, WorldError> {
        // What holds nothing is above nothing, which saves the walk as a chain is built.
        if self.object(ancestor)?.children.is_empty() {
            return Ok(ancestor == key);
        }
        let parent = |&key: &ObjectKey| Some(self.objects.get(key)?.attachment()?.parent);
        Ok(std::iter::successors(Some(key), parent).any(|key| key == ancestor))
    }

    /// Takes everything below `key` into or out of the world with it, and makes their poses stale.
    pub(super) fn settle_children(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        self.structure_revision += 1;
        let holder = self.object(key)?;
        let (topmost, mut below) = (holder.topmost_for_children(key), holder.children.clone());
        while let Some(key) = below.pop() {
            let (object, outbox) = self.split(key)?;
            match (object.is_in_world(), topmost) {
                (false, Some(_)) => _ = object.enter(key, false, outbox),
                (true, Some(_)) => object.withdraw(),
                (_, None) => _ = object.leave(key, outbox),
            }
            object.topmost = topmost;
            below.extend_from_slice(&object.children);
        }
        Ok(())
    }
}

impl Object {
    /// The topmost ancestor of the children of this object, `key`, if they are in the world.
    fn topmost_for_children(&self, key: ObjectKey) -> Option<ObjectKey> {
        self.is_in_world().then(|| self.topmost.unwrap_or(key))
    }
}
