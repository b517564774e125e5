//! An outfit as flat tables. Following its parts to their levels, shapes and materials in each draw
//! would mostly be waiting for memory.

use acanim_appearance::{DressedPart, Facing, Outfit, Shape};
use glam::{Mat4, Vec3};
use smallvec::SmallVec;

use super::Batch;

/// What one part is drawn as at some distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    /// Its [`Shape::number`].
    pub(super) shape: u32,
    pub(super) facing: Facing,
    /// Whether any piece writes depth, and whether any doesn't.
    pub(super) has_solid: bool,
    pub(super) has_blended: bool,
}

impl Cut {
    fn of(shape: &Shape) -> Self {
        let has =
            |solid| shape.pieces().iter().any(|it| it.material().blending.writes_depth == solid);
        let (has_solid, has_blended) = (has(true), has(false));
        Self { shape: shape.number(), facing: shape.facing(), has_solid, has_blended }
    }
}

/// A range of distances in which no part changes its level.
#[derive(Debug)]
pub(crate) struct Band {
    end: f32,
    /// Its place among its pattern's.
    pub(super) number: u32,
    /// One for each part, up to the last that is drawn.
    pub(super) cuts: Box<[Option<Cut>]>,
    /// Whether no part needs turning or sorting by itself.
    is_uniform: bool,
    /// Its team of moving objects and its team of still ones, in the latest draws that had those.
    pub(super) teams: [u32; 2],
}

impl Band {
    /// An object with more parts joins no team, so that posing a member needs no allocation.
    pub(super) const MOST_PARTS: usize = 64;

    fn new(parts: &[DressedPart], end: f32, number: u32) -> Self {
        let cut = |part: &DressedPart| {
            part.levels().iter().find(|level| level.within >= end)?.shape.as_deref().map(Cut::of)
        };
        let mut cuts: Vec<_> = parts.iter().map(cut).collect();
        while cuts.pop_if(|last| last.is_none()).is_some() {}
        let is_uniform = cuts.len() <= Self::MOST_PARTS
            && cuts.iter().flatten().all(|cut| !cut.has_blended && cut.facing == Facing::Posed);
        Self { end, number, cuts: cuts.into(), is_uniform, teams: [0; 2] }
    }

    /// How many parts have to be posed.
    #[inline]
    pub(crate) fn part_count(&self) -> usize {
        self.cuts.len()
    }
}

#[derive(Debug)]
pub(crate) struct Pattern {
    /// Nearest first. The last has no end.
    bands: Box<[Band]>,
    /// One for each part that may be drawn.
    sort_centers: Box<[Vec3]>,
    /// How far any of those is from its part's origin.
    sort_reach: f32,
}

impl Pattern {
    /// How many parts may be drawn.
    #[inline]
    pub(crate) fn part_count(&self) -> usize {
        self.sort_centers.len()
    }

    /// Whether any part changes with the distance.
    #[inline]
    pub(crate) fn has_levels(&self) -> bool {
        self.bands.len() > 1
    }

    /// The band that all parts are in, if there is one and it suits a team. Every part's origin is
    /// from `near` to `far` metres from the eye, and its scale from `least` to `most`.
    #[inline(always)]
    pub(crate) fn uniform(
        &mut self,
        [near, far]: [f32; 2],
        [least, most]: [f32; 2],
    ) -> Option<&mut Band> {
        let slack = self.sort_reach * most;
        let band = self.bands.iter_mut().find(|band| near - slack < band.end * most)?;
        let holds_all = band.end == f32::INFINITY || far + slack < band.end * least;
        (holds_all && band.is_uniform).then_some(band)
    }

    pub(super) fn band(&self, number: u32) -> &Band {
        &self.bands[number as usize]
    }

    /// The band with the most detail, if it suits a team.
    #[inline(always)]
    pub(crate) fn nearest_uniform(&mut self) -> Option<&mut Band> {
        self.bands.first_mut().filter(|band| band.is_uniform)
    }

    /// Does [`DressedPart::sight`].
    #[inline(always)]
    pub(super) fn sight(&self, part: usize, matrix: &Mat4, eye: Vec3) -> Vec3 {
        matrix.transform_point3(self.sort_centers[part]) - eye
    }

    /// What [`DressedPart::level`] picks for a sight, or without one [`DressedPart::nearest`].
    #[inline(always)]
    pub(super) fn cut(&self, part: usize, matrix: &Mat4, sight: Option<Vec3>) -> Option<Cut> {
        let band = sight.map_or(self.bands.first(), |sight| {
            let (far, size) = (sight.length_squared(), matrix.z_axis.truncate().length_squared());
            self.bands.iter().find(|band| far < band.end * band.end * size).or(self.bands.last())
        });
        *band?.cuts.get(part)?
    }
}

/// The batches of each shape that a pattern names, as yet without instances.
#[derive(Debug, Default)]
pub(crate) struct Shapes(Vec<SmallVec<[Batch; 1]>>);

impl Shapes {
    /// The pattern of an outfit. Hold the outfit for as long as the pattern is drawn, or another shape
    /// may take the number of one of its own.
    pub(crate) fn pattern(&mut self, outfit: &Outfit) -> Pattern {
        let parts = outfit.drawn_parts();
        let levels = || parts.iter().flat_map(DressedPart::levels);
        levels().filter_map(|level| level.shape.as_deref()).for_each(|shape| self.note(shape));
        let mut ends: Vec<_> = levels().map(|level| level.within).chain([f32::INFINITY]).collect();
        ends.sort_by(f32::total_cmp);
        ends.dedup();
        let sort_centers: Box<_> = parts.iter().map(|part| part.sort_center).collect();
        Pattern {
            bands: ends
                .into_iter()
                .zip(0..)
                .map(|(end, number)| Band::new(parts, end, number))
                .collect(),
            sort_reach: sort_centers.iter().map(|center| center.length()).fold(0.0, f32::max),
            sort_centers,
        }
    }

    fn note(&mut self, shape: &Shape) {
        let number = shape.number() as usize;
        let batches = shape.pieces().iter().map(|piece| Batch {
            mesh: shape.mesh().id,
            indices: piece.indices(),
            material: piece.material().id,
            blending: piece.material().blending,
            facing: shape.facing(),
            instances: 0..0,
        });
        self.0.resize(self.0.len().max(number + 1), SmallVec::new());
        self.0[number] = batches.collect();
    }

    #[inline]
    pub(super) fn batches(&self, shape: u32) -> impl Iterator<Item = Batch> {
        self.0[shape as usize].iter().cloned()
    }
}
