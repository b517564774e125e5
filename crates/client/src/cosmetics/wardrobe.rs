//! The outfit of each object and each particle's mesh, for as long as it is shown.

use std::sync::Arc;

use acanim_appearance::{Gallery, Look, Outfit, Paint, Released};
use acanim_dat_schema::GfxObjId;
use acanim_dat_schema::prefetch::prefetch;
use acanim_presenter::Sighting;
use acanim_runtime::{Body, ObjectKey, World};
use rustc_hash::FxHashMap;

use super::scenery::Kept;
use crate::draws::{Pattern, Shapes};

/// The wardrobe is tidied once in this many seconds.
const ROUND: f64 = 10.0;
/// An outfit is let go when it hasn't been drawn for this many whole rounds.
const ROUNDS_KEPT: u32 = 3;

/// An outfit, with all that is the same for the objects that wear it.
#[derive(Debug)]
pub(super) struct Costume {
    pub(super) pattern: Pattern,
    /// The least and the most that the wearers' Setup scales any part by, along any axis.
    pub(super) part_scales: [f32; 2],
    /// It keeps the pattern's shapes from being released.
    _outfit: Arc<Outfit>,
    /// The round in which it was last drawn.
    round: u32,
}

/// An outfit's address and the bits of its wearers' scales. A costume keeps its outfit where it is.
type CostumeName = (usize, [u32; 2]);

#[derive(Clone, Copy, Debug, Default)]
struct Hanger {
    /// The object and the [`Sighting::dress_revision`] that the costume is right for.
    key: ObjectKey,
    dress_revision: u32,
    /// A place in [`Wardrobe::costumes`].
    costume: u32,
    kept: Kept,
}

#[derive(Debug)]
pub(super) struct Wardrobe {
    pub(super) gallery: Gallery,
    pub(super) shapes: Shapes,
    /// One for each of the world's slots.
    hangers: Vec<Hanger>,
    costumes: Vec<Costume>,
    places: FxHashMap<CostumeName, u32>,
    /// The place of each particle's mesh in `costumes`.
    particles: FxHashMap<GfxObjId, u32>,
    /// The look that is being asked for. It is kept for its memory.
    look: Look,
    round: u32,
    round_began: Option<f64>,
}

impl Wardrobe {
    pub(super) fn new(gallery: Gallery) -> Self {
        let (hangers, costumes, places, particles, look, round, round_began) = Default::default();
        let shapes = Shapes::default();
        Self { gallery, shapes, hangers, costumes, places, particles, look, round, round_began }
    }

    /// An object is dressed when it is first drawn, so what is never seen costs nothing. Returns its
    /// costume's place too.
    #[inline(always)]
    pub(super) fn of_object(
        &mut self,
        sighting: &Sighting,
        world: &World,
    ) -> Option<(u32, &mut Costume, &mut Kept)> {
        let Sighting { key, dress_revision, .. } = *sighting;
        let fits = |it: &Hanger| it.key == key && it.dress_revision == dress_revision;
        if !self.hangers.get(key.slot()).is_some_and(fits) {
            self.dress(key, dress_revision, world.get(key)?);
        }
        let hanger = self.hangers.get_mut(key.slot())?;
        let costume = self.costumes.get_mut(hanger.costume as usize)?;
        costume.round = self.round;
        Some((hanger.costume, costume, &mut hanger.kept))
    }

    /// Something that prefetches what [`Self::of_object`] will read for a slot. It borrows nothing.
    #[inline]
    pub(super) fn prefetcher(&self) -> impl Fn(usize) + use<> {
        let hangers = self.hangers.as_ptr();
        move |slot| prefetch(hangers.wrapping_add(slot), 1)
    }

    #[inline]
    pub(super) fn pattern_at(&self, place: u32) -> &Pattern {
        &self.costumes[place as usize].pattern
    }

    /// The pattern that [`Self::of_object`] has just given for an object.
    #[inline]
    pub(super) fn worn_by(&self, key: ObjectKey) -> Option<&Pattern> {
        Some(&self.costumes.get(self.hangers.get(key.slot())?.costume as usize)?.pattern)
    }

    #[cold]
    fn dress(&mut self, key: ObjectKey, dress_revision: u32, body: &Body) {
        let meshes = body.parts().iter().map(|part| part.mesh);
        let outfit = self.outfit(meshes, body.look().map(|look| &look.paint));
        let costume = self.costume(outfit, part_scales(body));
        self.hangers.resize(self.hangers.len().max(key.slot() + 1), Hanger::default());
        let hanger = &mut self.hangers[key.slot()];
        *hanger = Hanger { key, dress_revision, costume, kept: hanger.kept.emptied() };
    }

    pub(super) fn of_particle(&mut self, mesh: GfxObjId) -> &Pattern {
        let place = self.particles.get(&mesh).copied().unwrap_or_else(|| {
            let outfit = self.outfit([mesh], None);
            let place = self.costume(outfit, [1.0; 2]);
            *self.particles.entry(mesh).or_insert(place)
        });
        let costume = &mut self.costumes[place as usize];
        costume.round = self.round;
        &costume.pattern
    }

    /// Returns its place.
    fn costume(&mut self, outfit: Arc<Outfit>, part_scales: [f32; 2]) -> u32 {
        let name = (Arc::as_ptr(&outfit).addr(), part_scales.map(f32::to_bits));
        *self.places.entry(name).or_insert_with(|| {
            let (pattern, round) = (self.shapes.pattern(&outfit), self.round);
            self.costumes.push(Costume { pattern, part_scales, _outfit: outfit, round });
            self.costumes.len() as u32 - 1
        })
    }

    fn outfit(
        &mut self,
        meshes: impl IntoIterator<Item = GfxObjId>,
        paint: Option<&Paint>,
    ) -> Arc<Outfit> {
        let (none, look) = (Paint::default(), &mut self.look);
        let Paint { palette, sub_palettes, textures } = paint.unwrap_or(&none);
        look.meshes.clear();
        look.meshes.extend(meshes);
        look.paint.palette = *palette;
        look.paint.sub_palettes.clone_from(sub_palettes);
        look.paint.textures.clone_from(textures);
        self.gallery.outfit(look)
    }

    /// Has each object and particle dressed again when it is next drawn.
    pub(super) fn doubt_all(&mut self) {
        self.particles.clear();
        self.hangers.iter_mut().for_each(|hanger| hanger.key = ObjectKey::default());
    }

    /// Once in a round, releases whatever hasn't been drawn for a while.
    pub(super) fn tidy(&mut self, now: f64, released: impl FnMut(Released)) {
        let began = self.round_began.get_or_insert(now);
        if (now - *began).abs() < ROUND {
            return;
        }
        (*began, self.round) = (now, self.round.wrapping_add(1));
        let is_old = |round: u32| self.round.wrapping_sub(round) > ROUNDS_KEPT;
        if self.costumes.iter().any(|costume| is_old(costume.round)) {
            let is_kept = self.costumes.iter().map(|costume| !is_old(costume.round)).collect();
            self.keep_costumes(is_kept);
        }
        self.gallery.release_unused(released);
    }

    /// Drops the other costumes, and has the hangers follow those that move up.
    fn keep_costumes(&mut self, is_kept: Vec<bool>) {
        let mut free = 0..;
        let moved: Vec<_> =
            is_kept.iter().map(|kept| kept.then(|| free.next()).flatten()).collect();
        let mut each = is_kept.iter();
        self.costumes.retain(|_| each.next() == Some(&true));
        let follow = |place: &mut u32| moved[*place as usize].map(|new| *place = new).is_some();
        self.places.retain(|_, place| follow(place));
        self.particles.retain(|_, place| follow(place));
        for hanger in &mut self.hangers {
            match moved.get(hanger.costume as usize) {
                Some(&Some(place)) => hanger.costume = place,
                _ => hanger.key = ObjectKey::default(),
            }
        }
    }
}

fn part_scales(body: &Body) -> [f32; 2] {
    let scales = || (0..body.parts().len()).map(|part| body.model().part_scale(part).abs());
    let least = scales().map(|scale| scale.min_element()).fold(f32::INFINITY, f32::min);
    [least, scales().map(|scale| scale.max_element()).fold(0.0, f32::max)]
}
