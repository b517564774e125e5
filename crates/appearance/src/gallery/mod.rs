//! Making outfits, and sharing whatever is equal among them.
//!
//! An outfit holds shapes, a shape holds a mesh and materials, and a material holds an image's recipe.
//! The gallery holds one of each too, so whatever has no other holder can be released.

mod materials;
mod parts;
mod problems;

use std::hash::Hash;
use std::sync::Arc;

use acanim_dat_schema::{Assets, GfxObjId};
use acanim_wire::{ObjDesc, PartSwap};
pub(crate) use materials::HeldMaterial;
use materials::Materials;
use parts::{Parts, Tint};
use problems::Problems;
use rustc_hash::FxHashMap;

use crate::{Image, ImageId, Look, LookError, Material, MaterialId, Mesh, Outfit};

/// How much detail a [`Gallery`] gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GalleryOptions {
    /// Whether to take the sharper of two textures, if the archives have it. By default it does.
    pub sharp_textures: bool,
    /// From −1 to 1: how far out meshes keep their detail. The game's usual 0 is the default.
    pub quality: f32,
}

impl Default for GalleryOptions {
    fn default() -> Self {
        Self { sharp_textures: true, quality: 0.0 }
    }
}

/// Something that nobody shows any more. Free whatever you have made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Released {
    /// A mesh. Its id comes back if it is shown again.
    Mesh(GfxObjId),
    /// A material.
    Material(MaterialId),
    /// An image.
    Image(ImageId),
}

/// Turns looks into outfits. Equal meshes, materials and images are made once, and have one id.
///
/// A missing or damaged record costs only the surface or the part that needs it, and is reported once
/// by [`Self::next_problem`]. It is tried again after the assets [forget](Assets::forget) a record.
#[derive(Debug)]
pub struct Gallery {
    outfits: FxHashMap<Look, Arc<Outfit>>,
    /// The outfits that lack a record, as of `assets_revision`.
    incomplete: FxHashMap<Look, Arc<Outfit>>,
    assets_revision: usize,
    parts: Parts,
    materials: Materials,
    problems: Problems,
}

impl Gallery {
    /// An empty gallery.
    pub fn new(assets: Assets) -> Self {
        Self::with_options(assets, GalleryOptions::default())
    }

    /// The same with more or less detail.
    pub fn with_options(assets: Assets, options: GalleryOptions) -> Self {
        Self {
            outfits: FxHashMap::default(),
            incomplete: FxHashMap::default(),
            assets_revision: assets.revision(),
            parts: Parts::new(assets.clone(), options.quality),
            materials: Materials::new(assets, options.sharp_textures),
            problems: Problems::default(),
        }
    }

    /// Where its records come from.
    pub fn assets(&self) -> &Assets {
        self.parts.assets()
    }

    /// Applies an ObjDesc, as the game does. The colours are replaced. A part that isn't named keeps
    /// its mesh and its textures, and one whose mesh is swapped loses its earlier textures.
    pub fn apply(&mut self, look: &mut Look, mut newer: ObjDesc) {
        self.drop_missing_meshes(&mut newer.swaps);
        for swap in &newer.swaps {
            match look.meshes.get_mut(swap.index) {
                Some(mesh) => *mesh = swap.mesh,
                None => self.problems.report(LookError::NoSuchPart(swap.index)),
            }
        }
        look.paint.take_on(newer);
    }

    /// Takes out and reports each swap whose mesh can't be drawn, so that its part stays as it is.
    pub fn drop_missing_meshes(&mut self, swaps: &mut Vec<PartSwap>) {
        swaps.retain(|swap| self.problems.check(self.parts.check(swap.mesh)).is_some());
    }

    /// The outfit of a look. Asking for one that the gallery has already allocates nothing.
    ///
    /// An outfit never changes. When [`Assets::revision`] does, ask again: one that lacked a record
    /// is then made anew.
    pub fn outfit(&mut self, look: &Look) -> Arc<Outfit> {
        let revision = self.assets().revision();
        if std::mem::replace(&mut self.assets_revision, revision) != revision {
            self.incomplete.clear();
        }
        if let Some(outfit) = self.outfits.get(look).or_else(|| self.incomplete.get(look)) {
            return outfit.clone();
        }
        self.problems.lacked_a_record = false;
        let outfit = Arc::new(self.make_outfit(look));
        let kept =
            if self.problems.lacked_a_record { &mut self.incomplete } else { &mut self.outfits };
        kept.insert(look.clone(), outfit.clone());
        outfit
    }

    fn make_outfit(&mut self, look: &Look) -> Outfit {
        let Self { parts, materials, problems, .. } = self;
        let tint = Tint::of(&look.paint, parts.assets(), problems);
        let mut swaps = look.paint.textures.iter().map(|swap| usize::from(swap.part));
        if let Some(part) = swaps.find(|&part| part >= look.meshes.len()) {
            problems.report(LookError::NoSuchPart(part));
        }
        let dressed = look.meshes.iter().enumerate().map(|(index, &mesh)| {
            let swaps = look.paint.textures.iter().filter(|swap| usize::from(swap.part) == index);
            let swaps: Vec<_> = swaps.copied().collect();
            parts.dress(mesh, &swaps, tint.as_ref(), materials, problems)
        });
        Outfit::new(dressed.collect())
    }

    /// A mesh that an outfit shows.
    pub fn mesh(&self, id: GfxObjId) -> Option<&Mesh> {
        self.parts.mesh(id)
    }

    /// A material that an outfit shows.
    pub fn material(&self, id: MaterialId) -> Option<&Material> {
        self.materials.get(id)
    }

    /// Makes an image's pixels. They aren't kept, so keep them yourself until they are [`Released`].
    ///
    /// # Errors
    /// The image has been released, or its records can no longer be read.
    pub fn image(&self, id: ImageId) -> Result<Image, LookError> {
        self.materials.image(id)
    }

    /// Takes the oldest problem that hasn't been taken.
    pub fn next_problem(&mut self) -> Option<LookError> {
        self.problems.pop()
    }

    /// Forgets the outfits that you no longer hold, and tells you of each mesh, material and image
    /// that only they showed. This goes through the whole gallery, so call it now and then.
    pub fn release_unused(&mut self, mut released: impl FnMut(Released)) {
        drop_unheld(&mut self.outfits, |_| {});
        drop_unheld(&mut self.incomplete, |_| {});
        self.parts.release_unused(&mut released);
        self.materials.release_unused(&mut released);
    }
}

/// Drops the values that only the map holds.
fn drop_unheld<K: Eq + Hash, V>(map: &mut FxHashMap<K, Arc<V>>, mut dropped: impl FnMut(&V)) {
    map.extract_if(|_, value| Arc::strong_count(value) == 1).for_each(|(_, value)| dropped(&value));
}
