//! An object's parts, and changes to them that leave playback alone.

use acanim_dat_schema::GfxObjId;

use super::{Object, ObjectKey, World, WorldError};

/// One part of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// What it is drawn with.
    pub mesh: GfxObjId,
    /// False if the host has no mesh for it. It keeps its index, but isn't drawn and can hold
    /// nothing.
    pub available: bool,
}

impl Part {
    /// An available part.
    pub const fn new(mesh: GfxObjId) -> Self {
        Self { mesh, available: true }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) part: Part,
    /// The revision of the parts that added it.
    pub(super) since: u32,
}

impl Object {
    /// Its parts, in the Setup's order.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part> + Clone {
        self.slots.iter().map(|slot| slot.part)
    }

    /// One of its parts.
    #[inline]
    pub fn part(&self, index: usize) -> Option<Part> {
        self.slots.get(index).map(|slot| slot.part)
    }

    /// How many of its first parts it has had all the time since
    /// [`Revision::parts`](super::Revision::parts) was `revision`.
    pub fn parts_kept_since(&self, revision: u32) -> usize {
        self.slots.partition_point(|slot| slot.since <= revision)
    }
}

impl World {
    /// Changes an object's meshes, their availability, or their number. Playback, ramps and scripts
    /// go on untouched. Parts that remain keep their pose and their effects. An available part
    /// can't be given mesh 0.
    pub fn set_parts(&mut self, key: ObjectKey, parts: &[Part]) -> Result<(), WorldError> {
        let object = self.object(key)?;
        let is_new =
            |index, part: &Part| object.part(index).is_none_or(|old| old.mesh != part.mesh);
        if parts.iter().enumerate().any(|(index, part)| {
            part.mesh == GfxObjId::NONE && part.available && is_new(index, part)
        }) {
            return Err(WorldError::NoMesh);
        }
        let availability = |part: Option<Part>| part.map(|part| part.available);
        let changes =
            |index| availability(object.part(index)) != availability(parts.get(index).copied());
        let has_changed = (0..parts.len().max(object.slots.len())).any(changes);
        let moved: Vec<ObjectKey> = self
            .held_by(object)
            .filter_map(|(child, part)| changes(part).then_some(child))
            .collect();

        let object = self.object_mut(key)?;
        let since = object.revision.parts.saturating_add(has_changed.into());
        object.revision.parts = since;
        object.slots.resize(parts.len(), Slot { part: Part::new(GfxObjId::NONE), since });
        object.slots.iter_mut().zip(parts).for_each(|(slot, &part)| slot.part = part);
        object.effects.set_part_count(parts.len());
        object.take_sample();
        moved.into_iter().try_for_each(|child| {
            self.object_mut(child)?.withdraw();
            self.settle_children(child)
        })
    }

    /// Swaps one part's mesh, as a host may on a ReplaceObject hook.
    pub fn set_part_mesh(
        &mut self,
        key: ObjectKey,
        index: usize,
        mesh: GfxObjId,
    ) -> Result<(), WorldError> {
        if mesh == GfxObjId::NONE {
            return Err(WorldError::NoMesh);
        }
        self.change_part(key, index, |part| part.mesh = mesh)
    }

    /// Says whether the host has a mesh for one part.
    pub fn set_part_available(
        &mut self,
        key: ObjectKey,
        index: usize,
        available: bool,
    ) -> Result<(), WorldError> {
        self.change_part(key, index, |part| part.available = available)
    }

    fn change_part(
        &mut self,
        key: ObjectKey,
        index: usize,
        change: impl FnOnce(&mut Part),
    ) -> Result<(), WorldError> {
        let mut parts: Vec<Part> = self.object(key)?.parts().collect();
        change(parts.get_mut(index).ok_or(WorldError::NoSuchPart(index))?);
        self.set_parts(key, &parts)
    }
}
