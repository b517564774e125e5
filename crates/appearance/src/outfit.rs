//! An object's meshes and materials, ready to draw.

use std::ops::Range;
use std::sync::Arc;

use acanim_dat_schema::{DataId, GfxObjId, Model};
use acanim_wire::Paint;
use glam::{Mat4, Vec3};

use crate::gallery::HeldMaterial;
use crate::{Facing, Level, Material, Mesh};

/// All that decides how an object looks. [`Gallery::apply`](crate::Gallery::apply) changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    /// Each part's mesh.
    pub meshes: Vec<GfxObjId>,
    /// The textures and colours that its ObjDescs have given it.
    pub paint: Paint,
}

impl Look {
    /// A Setup's own look.
    pub fn of(model: &Model) -> Self {
        Self { meshes: model.meshes().to_vec(), paint: Paint::default() }
    }
}

/// A [`Look`] that is ready to draw. While you hold it, nothing that it shows is released.
#[derive(Debug)]
pub struct Outfit {
    parts: Vec<DressedPart>,
    drawn_len: usize,
}

impl Outfit {
    pub(crate) fn new(parts: Vec<DressedPart>) -> Self {
        let is_drawn = |part: &DressedPart| part.levels.iter().any(|level| level.shape.is_some());
        let drawn_len = parts.iter().rposition(is_drawn).map_or(0, |last| last + 1);
        Self { parts, drawn_len }
    }

    /// Its parts, in the Setup's order.
    #[inline]
    pub fn parts(&self) -> &[DressedPart] {
        &self.parts
    }

    /// The same without those at the end that never draw anything, and so needn't be posed.
    #[inline]
    pub fn drawn_parts(&self) -> &[DressedPart] {
        &self.parts[..self.drawn_len]
    }
}

/// One part of an [`Outfit`].
#[derive(Debug)]
#[non_exhaustive]
pub struct DressedPart {
    /// The mesh that the Setup or an ObjDesc names. Another may be drawn in its place.
    pub mesh: GfxObjId,
    /// The point of the mesh from which its distance is measured.
    pub sort_center: Vec3,
    /// The palette of its own first surface that has one.
    pub own_palette: Option<DataId>,
    /// Whether it takes the ObjDesc's colours. It does if their base is its own palette.
    pub is_tinted: bool,
    /// Nearest first. There is at least one.
    pub(crate) levels: Box<[Level]>,
}

impl DressedPart {
    /// Its levels of detail, nearest first.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The level with the most detail: for an export, a viewer or the local player. A designer's
    /// marker has no shape even here.
    #[inline]
    pub fn nearest(&self) -> &Level {
        &self.levels[0]
    }

    /// The way from an eye to the part, whose world matrix this is.
    #[inline]
    pub fn sight(&self, matrix: &Mat4, eye: Vec3) -> Vec3 {
        matrix.transform_point3(self.sort_center) - eye
    }

    /// The level to draw for a [`sight`](Self::sight). A larger part keeps its detail further out.
    #[inline]
    pub fn level(&self, matrix: &Mat4, sight: Vec3) -> &Level {
        let (far, size) = (sight.length_squared(), matrix.z_axis.truncate().length_squared());
        let nearer = self.levels.iter().find(|level| far < level.within * level.within * size);
        nearer.unwrap_or(&self.levels[self.levels.len() - 1])
    }
}

/// A mesh with a material for each of its sections. Parts that look the same share one, so that one
/// instanced call for each piece draws them all.
#[derive(Debug)]
pub struct Shape {
    pub(crate) number: u32,
    pub(crate) facing: Facing,
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) pieces: Vec<Piece>,
}

impl Shape {
    /// A small number that no other shape of its gallery has at the same time, to sort or index by.
    #[inline]
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The facing of the levels that have it.
    #[inline]
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Its mesh.
    #[inline]
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// One for each of the mesh's sections, but for those whose surface can't be drawn. There is at
    /// least one.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }
}

/// Some of a mesh's triangles, with their material.
#[derive(Debug)]
pub struct Piece {
    pub(crate) indices: Range<u32>,
    pub(crate) material: Arc<HeldMaterial>,
}

impl Piece {
    /// Where the triangles are in [`Mesh::indices`].
    #[inline]
    pub fn indices(&self) -> Range<u32> {
        self.indices.clone()
    }

    /// What they are drawn with.
    #[inline]
    pub fn material(&self) -> &Material {
        &self.material.material
    }
}
