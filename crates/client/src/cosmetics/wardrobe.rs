//! The outfit of each object and each particle's mesh, for as long as it is shown.

use std::sync::Arc;

use acanim_appearance::{Gallery, Look, Outfit, Paint, Released};
use acanim_dat_schema::GfxObjId;
use acanim_presenter::Sighting;
use acanim_runtime::{Body, ObjectKey};
use rustc_hash::FxHashMap;

/// The wardrobe is tidied once in this many seconds.
const ROUND: f64 = 10.0;
/// An outfit is let go when it hasn't been drawn for this many whole rounds.
const ROUNDS_KEPT: u32 = 3;

/// An outfit, with the round in which it was last drawn.
#[derive(Clone, Debug)]
pub(super) struct Worn {
    pub(super) outfit: Arc<Outfit>,
    /// The least and the most that its Setup scales any part by, along any axis.
    pub(super) part_scales: [f32; 2],
    round: u32,
}

#[derive(Clone, Debug, Default)]
struct Hanger {
    /// The object and the [`Sighting::dress_revision`] that the outfit is right for.
    fits: Option<(ObjectKey, u32)>,
    worn: Option<Worn>,
}

#[derive(Debug)]
pub(super) struct Wardrobe {
    pub(super) gallery: Gallery,
    /// One for each of the world's slots.
    hangers: Vec<Hanger>,
    particles: FxHashMap<GfxObjId, Worn>,
    /// The look that is being asked for. It is kept for its memory.
    look: Look,
    round: u32,
    round_began: Option<f64>,
}

impl Wardrobe {
    pub(super) fn new(gallery: Gallery) -> Self {
        let (hangers, particles, look, round, round_began) = Default::default();
        Self { gallery, hangers, particles, look, round, round_began }
    }

    /// An object is dressed when it is first drawn, so what is never seen costs nothing.
    #[inline]
    pub(super) fn of_object(&mut self, sighting: &Sighting<'_>) -> &Worn {
        let (Self { gallery, hangers, look, round, .. }, key) = (self, sighting.key());
        if key.slot() >= hangers.len() {
            hangers.resize(key.slot() + 1, Hanger::default());
        }
        let (hanger, fits) = (&mut hangers[key.slot()], Some((key, sighting.dress_revision())));
        if hanger.fits != fits {
            *hanger = Hanger { fits, worn: None };
        }
        let worn = hanger.worn.get_or_insert_with(|| dress_body(gallery, look, sighting.object()));
        worn.round = *round;
        worn
    }

    pub(super) fn of_particle(&mut self, mesh: GfxObjId) -> &Outfit {
        let Self { gallery, particles, look, round, .. } = self;
        let worn = particles.entry(mesh).or_insert_with(|| dress(gallery, look, [mesh], None));
        worn.round = *round;
        &worn.outfit
    }

    /// Has each object dressed again when it is next drawn.
    pub(super) fn doubt_all(&mut self) {
        self.hangers.iter_mut().for_each(|hanger| hanger.fits = None);
    }

    /// Once in a round, releases whatever hasn't been drawn for a while.
    pub(super) fn tidy(&mut self, now: f64, released: impl FnMut(Released)) {
        let began = self.round_began.get_or_insert(now);
        if (now - *began).abs() < ROUND {
            return;
        }
        (*began, self.round) = (now, self.round.wrapping_add(1));
        let is_old = |worn: &mut Worn| self.round.wrapping_sub(worn.round) > ROUNDS_KEPT;
        self.hangers.iter_mut().for_each(|hanger| _ = hanger.worn.take_if(is_old));
        self.particles.retain(|_, worn| !is_old(worn));
        self.gallery.release_unused(released);
    }
}

#[cold]
fn dress_body(gallery: &mut Gallery, look: &mut Look, body: &Body) -> Worn {
    let scales = || (0..body.parts().len()).map(|part| body.model().part_scale(part).abs());
    let least = scales().map(|scale| scale.min_element()).fold(f32::INFINITY, f32::min);
    let most = scales().map(|scale| scale.max_element()).fold(0.0, f32::max);
    let meshes = body.parts().iter().map(|part| part.mesh);
    let paint = body.look().map(|look| &look.paint);
    Worn { part_scales: [least, most], ..dress(gallery, look, meshes, paint) }
}

#[cold]
fn dress(
    gallery: &mut Gallery,
    look: &mut Look,
    meshes: impl IntoIterator<Item = GfxObjId>,
    paint: Option<&Paint>,
) -> Worn {
    let none = Paint::default();
    let Paint { palette, sub_palettes, textures } = paint.unwrap_or(&none);
    look.meshes.clear();
    look.meshes.extend(meshes);
    look.paint.palette = *palette;
    look.paint.sub_palettes.clone_from(sub_palettes);
    look.paint.textures.clone_from(textures);
    Worn { outfit: gallery.outfit(look), part_scales: [1.0; 2], round: 0 }
}
