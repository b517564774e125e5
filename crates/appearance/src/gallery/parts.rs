//! From a part's mesh to its levels of detail, each with a shared shape.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use acanim_dat_schema::records::{Degrade, DegradeLevel, GfxObj};
use acanim_dat_schema::{Asset, Assets, DataId, GfxObjId, LoadError, RecordKind};
use acanim_wire::{Paint, TextureSwap};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::materials::Materials;
use super::problems::Problems;
use super::{Released, drop_unheld};
use crate::colors::{Mix, UNITS, units_of};
use crate::levels::usable;
use crate::records::Kept;
use crate::{Colors, DressedPart, Facing, Level, MaterialId, Mesh, Piece, Shape};

/// An ObjDesc's colours.
pub(super) struct Tint {
    base: DataId,
    mix: Mix,
}

impl Tint {
    /// `None` if it has none. A range that is missing or doesn't fit is skipped.
    pub(super) fn of(paint: &Paint, assets: &Assets, problems: &mut Problems) -> Option<Self> {
        paint.sub_palettes.first()?;
        problems.check(assets.load::<Colors>(paint.palette))?;
        let mut mix = [paint.palette; UNITS];
        for &range in &paint.sub_palettes {
            if problems.check(assets.load::<Colors>(range.palette)).is_some()
                && let Some(units) = problems.check(units_of(range))
            {
                mix[units].fill(range.palette);
            }
        }
        Some(Self { base: paint.palette, mix })
    }
}

/// What is remembered of a mesh, whether or not its triangles are needed.
struct Outline {
    surfaces: Vec<DataId>,
    sort_center: Vec3,
    degrade: Option<DataId>,
}

impl Asset for Outline {
    type Id = GfxObjId;
    type Record = GfxObj;
    const KIND: RecordKind = RecordKind::GfxObj;

    fn build(mesh: GfxObj, _: &Assets) -> Result<Self, LoadError> {
        let sort_center = if mesh.sort_center.is_finite() { mesh.sort_center } else { Vec3::ZERO };
        let degrade = mesh.degrade_id.filter(|&id| id != DataId(0));
        Ok(Self { surfaces: mesh.surfaces, sort_center, degrade })
    }
}

/// A shape's mesh and facing, and where each of its pieces starts, with its material.
type Key = (GfxObjId, Facing, Vec<(u32, MaterialId)>);

#[derive(Debug)]
pub(super) struct Parts {
    assets: Assets,
    quality: f32,
    meshes: FxHashMap<GfxObjId, Arc<Mesh>>,
    shapes: FxHashMap<Key, Arc<Shape>>,
    /// The numbers of released shapes.
    free_numbers: Vec<u32>,
}

impl Parts {
    pub(super) fn new(assets: Assets, quality: f32) -> Self {
        let (meshes, shapes, free_numbers) = Default::default();
        let quality = if quality.is_nan() { 0.0 } else { quality };
        Self { assets, quality, meshes, shapes, free_numbers }
    }

    pub(super) fn assets(&self) -> &Assets {
        &self.assets
    }

    pub(super) fn mesh(&self, id: GfxObjId) -> Option<&Mesh> {
        self.meshes.get(&id).map(|mesh| &**mesh)
    }

    /// Fails if a mesh is missing, or the one that is drawn for it at full detail.
    pub(super) fn check(&self, mesh: GfxObjId) -> Result<(), LoadError> {
        let outline = self.assets.load::<Outline>(mesh)?;
        // A damaged degrade record is reported when the part is dressed.
        match self.levels_of(mesh, &outline, &mut Problems::default())[0].mesh {
            GfxObjId::NONE => Ok(()),
            finest => self.assets.load::<Outline>(finest).map(drop),
        }
    }

    /// There is at least one. A mesh without a usable degrade record is drawn as itself.
    fn levels_of(
        &self,
        mesh: GfxObjId,
        of: &Outline,
        problems: &mut Problems,
    ) -> Vec<DegradeLevel> {
        let record =
            of.degrade.and_then(|id| problems.check(self.assets.load::<Kept<Degrade>>(id)));
        match record.filter(|record| !record.0.levels.is_empty()) {
            Some(record) => record.0.levels.clone(),
            None => vec![DegradeLevel { mesh, ..DegradeLevel::default() }],
        }
    }

    pub(super) fn dress(
        &mut self,
        mesh: GfxObjId,
        swaps: &[TextureSwap],
        tint: Option<&Tint>,
        materials: &mut Materials,
        problems: &mut Problems,
    ) -> DressedPart {
        let named = Some(mesh).filter(|&mesh| mesh != GfxObjId::NONE);
        let outline = named.and_then(|mesh| problems.check(self.assets.load::<Outline>(mesh)));
        let levels = match &outline {
            Some(outline) => self.levels_of(mesh, outline, problems),
            None => vec![DegradeLevel::default()],
        };
        let finest = self.assets.load::<Outline>(levels[0].mesh).ok();
        let own_palette =
            finest.as_ref().and_then(|it| materials.own_palette(&it.surfaces, problems));
        let mix = tint.filter(|tint| own_palette == Some(tint.base)).map(|tint| &tint.mix);
        let levels = usable(&levels, self.quality).map(|(level, within)| Level {
            within,
            facing: Facing::of_mode(level.mode),
            shape: self.shape(level, swaps, mix, materials, problems),
        });
        DressedPart {
            mesh,
            sort_center: finest.map(|it| it.sort_center).unwrap_or_default(),
            own_palette,
            is_tinted: mix.is_some(),
            levels: levels.collect(),
        }
    }

    /// `None` if there is nothing to draw.
    fn shape(
        &mut self,
        level: &DegradeLevel,
        swaps: &[TextureSwap],
        mix: Option<&Mix>,
        materials: &mut Materials,
        problems: &mut Problems,
    ) -> Option<Arc<Shape>> {
        let id = Some(level.mesh).filter(|&id| id != GfxObjId::NONE)?;
        let mesh = problems.check(self.load_mesh(id))?;
        let pieces = mesh.sections.iter().filter_map(|section| {
            let material = materials.of_section(section, swaps, mix, problems);
            Some(Piece { indices: section.indices.clone(), material: problems.check(material)? })
        });
        let pieces = Some(pieces.collect::<Vec<_>>()).filter(|pieces| !pieces.is_empty())?;
        let starts = pieces.iter().map(|piece| (piece.indices.start, piece.material().id));
        let facing = Facing::of_mode(level.mode);
        let key = (id, facing, starts.collect());
        let count = self.shapes.len() as u32;
        let shape = self.shapes.entry(key).or_insert_with(|| {
            Arc::new(Shape {
                number: self.free_numbers.pop().unwrap_or(count),
                facing,
                mesh,
                pieces,
            })
        });
        Some(shape.clone())
    }

    fn load_mesh(&mut self, id: GfxObjId) -> Result<Arc<Mesh>, LoadError> {
        Ok(match self.meshes.entry(id) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => entry
                .insert(Arc::new(Mesh::try_from(&self.assets.record_as::<GfxObj>(id)?)?))
                .clone(),
        })
    }

    pub(super) fn release_unused(&mut self, released: &mut impl FnMut(Released)) {
        drop_unheld(&mut self.shapes, |shape| self.free_numbers.push(shape.number));
        drop_unheld(&mut self.meshes, |mesh| released(Released::Mesh(mesh.id)));
    }
}
