//! A mesh as indexed triangles.

use std::collections::BTreeMap;
use std::ops::Range;

use acanim_dat_schema::records::{self, GfxObj, Polygon};
use acanim_dat_schema::{DataId, GfxObjId, LoadError, MAX_COORDINATE};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::error::undrawable;

/// The most triangles that a mesh may have.
pub const MAX_TRIANGLES: usize = 1 << 18;

/// A corner, laid out for a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the mesh's space.
    pub position: [f32; 3],
    /// Of unit length.
    pub normal: [f32; 3],
    /// (0, 0) is the top left corner of the texture, and v runs down, as in glTF.
    pub uv: [f32; 2],
}

/// The triangles of a mesh that are drawn in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Where they are in [`Mesh::indices`].
    pub indices: Range<u32>,
    /// Their Surface.
    pub surface: DataId,
    /// Whether the texture repeats. If not, it is clamped.
    pub repeats: bool,
    /// Whether their backs are drawn too.
    pub is_two_sided: bool,
}

/// A mesh's drawing polygons, as triangles whose front is counter-clockwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Its record.
    pub id: GfxObjId,
    /// Those that the triangles use.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// In the order of the record's surfaces.
    pub sections: Vec<Section>,
    /// The lowest and the highest corner of the box around it. Both are 0 if it is empty.
    pub bounds: [Vec3; 2],
}

/// Fails if a polygon names a vertex that isn't there, a number isn't usable, or there are more than
/// [`MAX_TRIANGLES`].
impl TryFrom<&GfxObj> for Mesh {
    type Error = LoadError;

    fn try_from(record: &GfxObj) -> Result<Self, LoadError> {
        let sides = || record.polygons.iter().flatten().flat_map(Side::all_of);
        let count: usize = sides().map(|side| side.triangles().count()).sum();
        if count > MAX_TRIANGLES {
            let reason = format!("it has {count} triangles, and the limit is {MAX_TRIANGLES}");
            return Err(undrawable(record.id, reason));
        }
        let mut builder = Builder::new(record);
        for side in sides() {
            builder.add(&side).map_err(|reason| undrawable(record.id, reason))?;
        }
        Ok(builder.finish())
    }
}

/// The front of a polygon, or a back that has a look of its own.
struct Side<'a> {
    polygon: &'a Polygon,
    is_back: bool,
}

impl<'a> Side<'a> {
    fn all_of(polygon: &'a Polygon) -> impl Iterator<Item = Self> {
        let count = if polygon.sides_type == 2 { 2 } else { 1 };
        [false, true].into_iter().take(count).map(move |is_back| Self { polygon, is_back })
    }

    /// The corners of each triangle, as places in the polygon's list.
    fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        (2..self.polygon.vertex_ids.len()).map(|last| match self.is_back {
            false => [0, last - 1, last],
            true => [0, last, last - 1],
        })
    }

    /// `None` if the side has no surface, and so isn't drawn.
    fn way(&self, surface_count: usize) -> Option<Way> {
        let Polygon { pos_surface, neg_surface, stippling, sides_type, .. } = *self.polygon;
        let (surface, wraps) = if self.is_back { (neg_surface, 2) } else { (pos_surface, 1) };
        let surface = usize::try_from(surface).ok().filter(|&place| place < surface_count)?;
        Some(Way { surface, repeats: stippling & wraps != 0, is_two_sided: sides_type == 1 })
    }

    fn uv_number(&self, corner: usize) -> u8 {
        let Polygon { pos_uv_indices, neg_uv_indices, .. } = self.polygon;
        let numbers = if self.is_back { neg_uv_indices } else { pos_uv_indices };
        numbers.as_ref().and_then(|numbers| numbers.get(corner).copied()).unwrap_or(0)
    }
}

/// How a side is drawn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    /// A place in the record's list.
    surface: usize,
    repeats: bool,
    is_two_sided: bool,
}

struct Builder<'a> {
    record: &'a GfxObj,
    stored: FxHashMap<u16, &'a records::Vertex>,
    vertices: Vec<Vertex>,
    /// Where each vertex is in `vertices`, by the bits of its numbers.
    places: FxHashMap<[u32; 8], u32>,
    indices: BTreeMap<Way, Vec<u32>>,
}

impl<'a> Builder<'a> {
    fn new(record: &'a GfxObj) -> Self {
        let stored = record.vertices.iter().map(|vertex| (vertex.id, vertex)).collect();
        let (vertices, places, indices) = Default::default();
        Self { record, stored, vertices, places, indices }
    }

    fn add(&mut self, side: &Side<'_>) -> Result<(), String> {
        let Some(way) = side.way(self.record.surfaces.len()) else { return Ok(()) };
        let mut added = Vec::new();
        for corners in side.triangles() {
            let [a, b, c] = corners.map(|corner| self.vertex(side, corner));
            added.extend(with_unit_normals([a?, b?, c?]).map(|vertex| self.place_of(vertex)));
        }
        if !added.is_empty() {
            self.indices.entry(way).or_default().extend(added);
        }
        Ok(())
    }

    fn vertex(&self, side: &Side<'_>, corner: usize) -> Result<Vertex, String> {
        let (polygon, id) = (side.polygon.id, side.polygon.vertex_ids[corner]);
        let missing = || format!("polygon {polygon} names vertex {id}, which isn't there");
        let stored = self.stored.get(&id).ok_or_else(missing)?;
        if !stored.origin.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
            return Err(format!("vertex {id} is at {}, which is out of range", stored.origin));
        }
        // The game reads the number as a signed byte.
        let number = usize::try_from(side.uv_number(corner).cast_signed()).ok();
        let uv = number.and_then(|number| stored.uvs.get(number)).filter(|uv| uv.is_finite());
        Ok(Vertex {
            position: stored.origin.into(),
            normal: if side.is_back { -stored.normal } else { stored.normal }.into(),
            uv: uv.copied().unwrap_or_default().into(),
        })
    }

    fn place_of(&mut self, vertex: Vertex) -> u32 {
        *self.places.entry(bytemuck::cast(vertex)).or_insert_with(|| {
            self.vertices.push(vertex);
            self.vertices.len() as u32 - 1
        })
    }

    fn finish(self) -> Mesh {
        let (mut indices, mut sections) = (Vec::new(), Vec::new());
        for (Way { surface, repeats, is_two_sided }, own) in self.indices {
            let (start, surface) = (indices.len() as u32, self.record.surfaces[surface]);
            indices.extend(own);
            let range = start..indices.len() as u32;
            sections.push(Section { indices: range, surface, repeats, is_two_sided });
        }
        let positions = || self.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let bounds = [Vec3::min, Vec3::max].map(|end| positions().reduce(end).unwrap_or_default());
        Mesh { id: self.record.id, vertices: self.vertices, indices, sections, bounds }
    }
}

/// A stored normal may be zero. That corner takes the triangle's own.
fn with_unit_normals(corners: [Vertex; 3]) -> [Vertex; 3] {
    let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
    let flat = (b - a).cross(c - a).normalize_or(Vec3::Z);
    corners.map(|it| Vertex { normal: Vec3::from(it.normal).normalize_or(flat).into(), ..it })
}
