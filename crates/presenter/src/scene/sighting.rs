//! Finding the objects that a view may see, without posing any.

use acanim_dat_schema::prefetch::look_ahead;
use acanim_runtime::ObjectKey;

use super::Scene;
use super::candidates::{Candidates, GROUP};
use super::entry::{Hold, mesh_revision};
use super::outlines::Outline;
use super::posed::{Member, Shown};
use crate::{Bounds, Posed, View};

/// Objects between the three prefetches for one: its place, then its entry, then its holder's.
const ENTRIES_AHEAD: usize = 8;
/// Up to this many objects are sighted in one go.
const BATCH: usize = 4 * GROUP;

/// An object that may be seen. Nothing of its pose has been worked out yet, so a renderer can sort its
/// objects first, and then [pose them](Scene::fetch_ahead) straight into their places.
///
/// Compare its numbers only within one [`World::id`](acanim_runtime::World::id), since a rewind takes
/// them back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// Its key.
    pub key: ObjectKey,
    /// Its [`Posed::bounds`].
    pub bounds: Bounds,
    /// Its [`Drawn::scale`](crate::Drawn::scale).
    pub scale: f32,
    /// True only if all its parts are drawn, and no hook has changed any.
    pub is_plain: bool,
    /// Changes when its meshes or its paint do, and not when hooks fade or light its parts.
    pub dress_revision: u32,
    /// For scenery that stands still, a number that stays the same for as long as its matrices do.
    pub still_revision: Option<u32>,
}

impl Sighting {
    #[inline(always)]
    fn new(outline: &Outline, bounds: Bounds) -> Self {
        let Outline { key, scale, is_plain, dress_revision, .. } = *outline;
        let still_revision = outline.is_still.then_some(outline.moved_at);
        Self { key, bounds, scale, is_plain, dress_revision, still_revision }
    }
}

impl Scene {
    /// Those of [`Self::iter`] that may be seen in a view. No other is posed.
    #[inline]
    pub fn in_view(&self, view: &View) -> impl Iterator<Item = (ObjectKey, Posed<'_>)> {
        self.members_in(view).map(|member| (member.key(), member.posed()))
    }

    /// Shows `see` the same objects, as yet without their poses. `expect` is shown each one's
    /// [slot](ObjectKey::slot) a little earlier, so that you can prefetch what you keep for it.
    #[inline(always)]
    pub fn sight_each(&self, view: &View, expect: impl Fn(usize), mut see: impl FnMut(Sighting)) {
        let mut candidates = self.candidates(view);
        while self.sight_batch(&mut candidates, &expect, &mut see) {}
    }

    #[inline]
    fn candidates(&self, view: &View) -> Candidates<'_, impl Iterator<Item = usize> + use<'_>> {
        let spheres = self.has_outlines().then(|| self.outlines.spheres());
        Candidates::new(self.entries.len(), *view, spheres, self.world.touched_slots())
    }

    /// Goes through the next few candidates. Returns false if there are no more.
    #[inline(always)]
    fn sight_batch(
        &self,
        candidates: &mut Candidates<'_, impl Iterator<Item = usize>>,
        expect: &impl Fn(usize),
        see: &mut impl FnMut(Sighting),
    ) -> bool {
        let mut room = [0; BATCH];
        let slots = candidates.find(&mut room, |slot| {
            self.outlines.prefetch_outline(slot);
            expect(slot);
        });
        let outlines = if candidates.spheres.is_some() { self.outlines.all() } else { &[] };
        let spheres = self.outlines.spheres();
        for slot in slots.iter().map(|&slot| slot as usize) {
            let outline = outlines.get(slot).and_then(Option::as_ref);
            match outline.zip(spheres.get(slot / 4)) {
                Some((it, four)) if it.holder == 0 && !self.world.has_changed(slot) => {
                    see(Sighting::new(it, four.get(slot % 4)));
                }
                // The usual case has a call of its own, which the compiler fits to it.
                _ => {
                    if let Some(it) = self.sight_other(slot, outline, &candidates.view) {
                        see(it);
                    }
                }
            }
        }
        !slots.is_empty()
    }

    #[inline]
    pub(crate) fn members_in(&self, view: &View) -> impl Iterator<Item = Member<'_>> {
        let everything = view.sees_everything().then(|| self.world.objects().map(|(key, _)| key));
        let seen = everything.is_none().then(|| self.keys_in_view(view));
        self.members_of(everything.into_iter().flatten().chain(seen.into_iter().flatten()))
    }

    /// The keys of [`Self::in_view`].
    #[inline]
    pub fn keys_in_view(&self, view: &View) -> impl Iterator<Item = ObjectKey> {
        let mut candidates = self.candidates(view);
        let (mut keys, mut waiting) = ([ObjectKey::default(); BATCH], 0..0);
        std::iter::from_fn(move || {
            while waiting.is_empty() {
                waiting = 0..0;
                let mut add =
                    |it: Sighting| (keys[waiting.end], waiting.end) = (it.key, waiting.end + 1);
                self.sight_batch(&mut candidates, &|_| {}, &mut add).then_some(())?;
            }
            waiting.next().map(|place| keys[place])
        })
    }

    /// Those of `keys` that have a pose and may be seen.
    #[inline]
    pub(crate) fn members_among(
        &self,
        keys: impl Iterator<Item = ObjectKey>,
        view: &View,
    ) -> impl Iterator<Item = Member<'_>> {
        self.members_of(keys).filter(|member| view.sees_everything() || view.sees(member.bounds()))
    }

    #[inline]
    fn members_of(
        &self,
        keys: impl Iterator<Item = ObjectKey>,
    ) -> impl Iterator<Item = Member<'_>> {
        self.fetch_ahead(keys).filter_map(|key| self.member(key).ok())
    }

    /// Gives the same keys, each some time after the memory that [`Self::posed`] reads for it has been
    /// asked for. In a large scene that saves most of the time that a lookup takes.
    #[inline]
    pub fn fetch_ahead(
        &self,
        keys: impl Iterator<Item = ObjectKey>,
    ) -> impl Iterator<Item = ObjectKey> {
        let keys = look_ahead::<ENTRIES_AHEAD, _>(keys, |key| {
            self.entries.prefetch_place(key.slot());
            self.world.prefetch_slot(key.slot());
        });
        let keys = look_ahead::<ENTRIES_AHEAD, _>(keys, |key| self.entries.prefetch(key.slot()));
        look_ahead::<ENTRIES_AHEAD, _>(keys, |key| {
            if let Some(&Hold::By(holder, _)) = self.entries.get(key.slot()).map(|it| &it.hold) {
                self.prefetch(holder.slot());
            }
        })
    }

    #[inline(always)]
    fn prefetch(&self, slot: usize) {
        self.entries.prefetch(slot);
        self.world.prefetch_slot(slot);
    }

    /// Whether the outlines are right for every slot that hasn't changed since the latest frame.
    fn has_outlines(&self) -> bool {
        self.outlines.ask() && !self.needs_every_slot && self.holds_this_frame()
    }

    /// For an object that is held, has changed or has no outline.
    #[inline(always)]
    fn sight_other(&self, slot: usize, outline: Option<&Outline>, view: &View) -> Option<Sighting> {
        let top_of = |it: &Outline| if it.holder == 0 { slot } else { it.holder as usize };
        let is_in_place =
            |it: &&Outline| !self.world.is_touched(slot) && !self.world.is_touched(top_of(it));
        let Some(&outline) = outline.filter(is_in_place) else {
            return self.sight_closely(slot, view).map(|(it, bounds)| Sighting::new(&it, bounds));
        };
        let Bounds { center, radius } = self.outlines.sphere(top_of(&outline));
        let bounds = Bounds::new(center, radius + outline.overhang);
        view.sees(bounds).then(|| match self.world.has_changed(slot) {
            true => Sighting::new(&Outline { is_plain: false, is_still: false, ..outline }, bounds),
            false => Sighting::new(&outline, bounds),
        })
    }

    /// Goes by the object and its entry, which takes much longer than going by an outline.
    #[inline(never)]
    fn sight_closely(&self, slot: usize, view: &View) -> Option<(Outline, Bounds)> {
        let member = self.member(self.world.in_slot(slot)?.0).ok()?;
        let bounds = Some(member.bounds()).filter(|&bounds| view.sees(bounds))?;
        let Shown { object, entry, .. } = member.own;
        let outline = Outline {
            is_plain: member.own.is_plain(),
            dress_revision: mesh_revision(object.body()),
            is_still: false,
            ..Outline::of(entry, object.body())
        };
        Some((outline, bounds))
    }
}
