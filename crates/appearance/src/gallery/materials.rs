//! From a Surface, as one part wears it, to a shared material and image.

use std::sync::Arc;

use acanim_dat_schema::records::{Surface, SurfaceTexture, Texture};
use acanim_dat_schema::{Assets, DataId, LoadError};
use acanim_wire::TextureSwap;
use rustc_hash::FxHashMap;

use super::problems::Problems;
use super::{Released, drop_unheld};
use crate::colors::{Mix, Runs};
use crate::error::undrawable;
use crate::image::Drawable;
use crate::material::is_clip_map;
use crate::records::Kept;
use crate::{Colors, Image, ImageId, LookError, Material, MaterialId, Section};

/// All that decides an image's pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Recipe {
    texture: DataId,
    /// Empty unless the texture is indexed.
    runs: Runs,
    /// Only an indexed texture's pixels depend on this.
    is_clip_map: bool,
}

/// A material, which keeps its image from being released.
#[derive(Debug)]
pub(crate) struct HeldMaterial {
    pub(crate) material: Material,
    _image: Option<Arc<ImageId>>,
}

/// A material's Surface, texture and image, and whether it repeats and is two-sided.
type Key = (DataId, Option<DataId>, Option<ImageId>, bool, bool);

#[derive(Debug)]
pub(super) struct Materials {
    assets: Assets,
    sharp_textures: bool,
    materials: FxHashMap<Key, Arc<HeldMaterial>>,
    by_id: FxHashMap<MaterialId, Material>,
    images: FxHashMap<Recipe, Arc<ImageId>>,
    recipes: FxHashMap<ImageId, Recipe>,
    next_material: u32,
    next_image: u32,
}

impl Materials {
    pub(super) fn new(assets: Assets, sharp_textures: bool) -> Self {
        let (materials, by_id, images, recipes, next_material, next_image) = Default::default();
        Self {
            assets,
            sharp_textures,
            materials,
            by_id,
            images,
            recipes,
            next_material,
            next_image,
        }
    }

    pub(super) fn get(&self, id: MaterialId) -> Option<&Material> {
        self.by_id.get(&id)
    }

    pub(super) fn image(&self, id: ImageId) -> Result<Image, LookError> {
        let Recipe { texture, runs, is_clip_map } =
            self.recipes.get(&id).ok_or(LookError::NoSuchImage)?;
        let texture: Texture = self.assets.record_as(*texture)?;
        Ok(Image::decode(&texture, runs.colors(&self.assets)?.as_ref(), *is_clip_map)?)
    }

    /// The material of a section, on a part that has these texture swaps and this mix of palettes.
    pub(super) fn of_section(
        &mut self,
        section: &Section,
        swaps: &[TextureSwap],
        mix: Option<&Mix>,
        problems: &mut Problems,
    ) -> Result<Arc<HeldMaterial>, LoadError> {
        let surface = &self.assets.load::<Kept<Surface>>(section.surface)?.0;
        let shown = surface.texture.map(|own| self.shown_for(own, swaps, mix, surface, problems));
        let (texture, recipe) = shown.transpose()?.unzip();
        let is_indexed = recipe.as_ref().is_some_and(|recipe| recipe.runs != Runs::default());
        let held = recipe.map(|recipe| self.image_of(recipe));
        let (image, &Section { repeats, is_two_sided, .. }) = (held.as_deref().copied(), section);
        let entry = self.materials.entry((surface.id, texture, image, repeats, is_two_sided));
        let material = entry.or_insert_with(|| {
            let plain = Material::of(MaterialId(self.next_material), surface, is_indexed);
            let material = Material { texture, image, repeats, is_two_sided, ..plain };
            self.next_material = self.next_material.wrapping_add(1);
            self.by_id.insert(material.id, material);
            Arc::new(HeldMaterial { material, _image: held })
        });
        Ok(material.clone())
    }

    /// The palette of the first of a mesh's surfaces that has one.
    pub(super) fn own_palette(
        &self,
        surfaces: &[DataId],
        problems: &mut Problems,
    ) -> Option<DataId> {
        // A surface that can't be read is reported when its material is made, if it is shown.
        surfaces.iter().find_map(|&id| {
            let surface = &problems.check_quietly(self.assets.load::<Kept<Surface>>(id))?.0;
            let texture = self.texture_of(surface.texture?, &mut Problems::default());
            let texture = problems.check_quietly(texture);
            let of_texture = texture.and_then(|(_, drawable)| Some(drawable.indexed.as_ref()?.0));
            of_texture.or(surface.palette).filter(|&palette| palette != DataId(0))
        })
    }

    /// The SurfaceTexture that a surface shows in place of its `own`, with its recipe. That is the
    /// latest swap's, but a swap to a texture that can't be drawn is skipped.
    fn shown_for(
        &self,
        own: DataId,
        swaps: &[TextureSwap],
        mix: Option<&Mix>,
        surface: &Surface,
        problems: &mut Problems,
    ) -> Result<(DataId, Recipe), LoadError> {
        for swap in swaps.iter().rev().filter(|swap| swap.old == own) {
            let recipe = self.recipe(swap.new, mix, surface, problems);
            if let Some(recipe) = problems.check(recipe) {
                return Ok((swap.new, recipe));
            }
        }
        Ok((own, self.recipe(own, mix, surface, problems)?))
    }

    /// The Texture that a SurfaceTexture stands for.
    fn texture_of(
        &self,
        id: DataId,
        problems: &mut Problems,
    ) -> Result<(DataId, Arc<Drawable>), LoadError> {
        let load = |texture| self.assets.load::<Drawable>(texture).map(|it| (texture, it));
        match self.assets.load::<Kept<SurfaceTexture>>(id)?.0.textures[..] {
            [sharp, usual] if self.sharp_textures => match load(sharp) {
                // Most sharp textures are only in an archive that not everybody has.
                Err(LoadError::NotFound(_)) => load(usual),
                outcome => problems.check(outcome).map_or_else(|| load(usual), Ok),
            },
            [usual] | [_, usual] => load(usual),
            ref other => {
                Err(undrawable(id, format!("it has {} textures, not 1 or 2", other.len())))
            }
        }
    }

    fn recipe(
        &self,
        shown: DataId,
        mix: Option<&Mix>,
        surface: &Surface,
        problems: &mut Problems,
    ) -> Result<Recipe, LoadError> {
        let (texture, drawable) = self.texture_of(shown, problems)?;
        let runs = match (&drawable.indexed, mix) {
            (None, _) => Runs::default(),
            (Some((_, is_used)), Some(mix)) => Runs::of(mix, is_used),
            (Some((own, _)), None) => {
                self.assets.load::<Colors>(*own).map(|_| Runs::of_one(*own))?
            }
        };
        let is_clip_map = drawable.indexed.is_some() && is_clip_map(surface);
        Ok(Recipe { texture, runs, is_clip_map })
    }

    fn image_of(&mut self, recipe: Recipe) -> Arc<ImageId> {
        let image = self.images.entry(recipe).or_insert_with_key(|recipe| {
            let id = ImageId(self.next_image);
            self.next_image = self.next_image.wrapping_add(1);
            self.recipes.insert(id, recipe.clone());
            Arc::new(id)
        });
        image.clone()
    }

    pub(super) fn release_unused(&mut self, released: &mut impl FnMut(Released)) {
        drop_unheld(&mut self.materials, |held| {
            self.by_id.remove(&held.material.id);
            released(Released::Material(held.material.id));
        });
        drop_unheld(&mut self.images, |&id| {
            self.recipes.remove(&id);
            released(Released::Image(id));
        });
    }
}
