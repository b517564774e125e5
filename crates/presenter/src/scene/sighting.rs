//! Finding the objects that a view may see, without posing any.

use acanim_runtime::{Object, ObjectKey};

use super::Scene;
use super::entry::mesh_revision;
use super::posed::{Member, Shown};
use crate::{Bounds, Drawn, Posed, View};

/// How many objects ahead a search asks for an object's memory.
const LOOK_AHEAD: usize = 8;

/// An object that may be seen. Nothing of its pose has been worked out yet, so a renderer can sort its
/// objects first, and then pose each straight into its place.
#[derive(Clone, Copy, Debug)]
pub struct Sighting<'a> {
    member: Member<'a>,
    bounds: Option<Bounds>,
}

impl<'a> Sighting<'a> {
    /// Its key.
    #[inline]
    pub fn key(&self) -> ObjectKey {
        self.member.own.entry.key
    }

    /// The object itself.
    #[inline]
    pub fn object(&self) -> &'a Object {
        self.member.own.object
    }

    /// Its [`Posed::bounds`], unless the view sees everything and so had no need of them.
    #[inline]
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// Its [`Drawn::scale`].
    #[inline]
    pub fn scale(&self) -> f32 {
        self.member.own.entry.figure.scale()
    }

    /// True only if all its parts are drawn, and no hook has changed any.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.member.own.is_plain()
    }

    /// Changes when its meshes or its paint do, and not when hooks fade or light its parts. Compare it
    /// only within one [`World::id`](acanim_runtime::World::id), since a rewind takes it back.
    #[inline]
    pub fn dress_revision(&self) -> u32 {
        let Shown { object, entry, may_differ } = self.member.own;
        if may_differ { mesh_revision(object.body()) } else { entry.look.meshes }
    }

    /// Its root and its parts.
    #[inline(always)]
    pub fn posed(&self) -> Posed<'a> {
        self.member.posed()
    }

    #[inline(always)]
    pub(crate) fn drawn(&self) -> Drawn<'a> {
        self.member.drawn()
    }
}

impl Scene {
    /// Those of [`Self::iter`] that may be seen in a view. No other is posed.
    #[inline]
    pub fn in_view(&self, view: &View) -> impl Iterator<Item = (ObjectKey, Posed<'_>)> {
        self.sightings(view).map(|sighting| (sighting.key(), sighting.posed()))
    }

    /// The same objects, as yet without their poses.
    #[inline]
    pub fn sightings(&self, view: &View) -> impl Iterator<Item = Sighting<'_>> {
        // What is known to stand still outside the view needs no closer look.
        let candidates = self.entries.all_still_bounds().filter(|&(slot, bounds)| {
            bounds.is_none_or(|bounds| view.sees(bounds) || self.may_differ(slot))
        });
        let keys = candidates.filter_map(|(slot, _)| Some(self.world.in_slot(slot)?.0));
        self.sightings_among(keys, view)
    }

    /// Those of `keys` that have a pose and may be seen, in order. This is faster than looking each up,
    /// since it fetches the memory of the next few meanwhile.
    #[inline]
    pub fn sightings_among(
        &self,
        keys: impl Iterator<Item = ObjectKey>,
        view: &View,
    ) -> impl Iterator<Item = Sighting<'_>> {
        let (mut queue, mut next) = ([None; LOOK_AHEAD], 0);
        let keys = keys.inspect(|key| self.entries.prefetch(key.slot()));
        keys.map(Some).chain([None; LOOK_AHEAD]).filter_map(move |newest| {
            next = (next + 1) % LOOK_AHEAD;
            let member = self.member(std::mem::replace(&mut queue[next], newest)?).ok()?;
            let bounds = (!view.sees_everything()).then(|| self.bounds_of(&member));
            bounds.is_none_or(|bounds| view.sees(bounds)).then_some(Sighting { member, bounds })
        })
    }

    /// The bounds of what stands still are worked out once.
    #[inline(always)]
    fn bounds_of(&self, member: &Member<'_>) -> Bounds {
        let Shown { entry, may_differ, .. } = member.own;
        let is_still = !may_differ && member.holder.is_none() && !entry.figure.is_between_steps();
        match self.entries.still_bounds(entry.key.slot()).filter(|_| is_still) {
            Some(kept) => *kept.get_or_init(|| member.bounds()),
            None => member.bounds(),
        }
    }
}
