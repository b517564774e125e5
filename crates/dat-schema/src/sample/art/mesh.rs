//! Building meshes from sheets, boxes and round shapes.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::materials::Material;
use crate::portable::{about, rotate};
use crate::records::{BspNode, BspTag, BspTree, Degrade, DegradeLevel, GfxObj, Polygon, Vertex};
use crate::{DataId, GfxObjId, RecordSet};

/// In `Polygon::stippling`: the texture repeats.
const REPEATS: u8 = 1;

/// A level cut through a round shape: its height, its half width and half depth, and how far forward its
/// centre is. A ring that is given twice makes a sharp edge.
pub(super) type Ring = [f32; 4];

/// A mesh in its part's space.
#[derive(Clone, Default)]
pub(in crate::sample) struct Mesh {
    materials: Vec<Material>,
    vertices: Vec<Vertex>,
    polygons: Vec<Polygon>,
}

/// The level direction that is a share of the way round from the back. Half way is forward.
pub(super) fn round(share: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(share * TAU);
    Vec2::new(sin, -cos)
}

impl Mesh {
    /// A curved sheet of `columns` by `rows` faces, from the top left as it is seen from its front.
    /// `corner` is given a share of the way across and a row, and returns a position and its v.
    pub(super) fn sheet(
        material: Material,
        [columns, rows]: [usize; 2],
        corner: impl Fn(f32, usize) -> (Vec3, f32),
    ) -> Self {
        let (mut mesh, width) =
            (Self { materials: vec![material], ..Self::default() }, columns + 1);
        for index in 0..width * (rows + 1) {
            let u = (index % width) as f32 / columns as f32;
            let (origin, v) = corner(u, index / width);
            let uvs = vec![Vec2::new(u, v)];
            mesh.vertices.push(Vertex { id: index as u16, origin, normal: Vec3::ZERO, uvs });
        }
        for first in (0..width * rows).filter(|index| index % width < columns) {
            mesh.add_face([first, first + width, first + width + 1, first + 1]);
        }
        // A sheet that goes all the way round is smooth across its seam.
        for row in mesh.vertices.chunks_mut(width) {
            if row[0].origin.distance(row[columns].origin) < 1e-4 {
                let normal = row[0].normal + row[columns].normal;
                (row[0].normal, row[columns].normal) = (normal, normal);
            }
        }
        mesh.with_unit_normals()
    }

    /// Leaves out a face with no area, and a corner that is where the one before it is.
    fn add_face(&mut self, corners: [usize; 4]) {
        let at = corners.map(|corner| self.vertices[corner].origin);
        let Some(normal) = (at[2] - at[0]).cross(at[3] - at[1]).try_normalize() else { return };
        let mut vertex_ids = Vec::with_capacity(4);
        for index in 0..4 {
            self.vertices[corners[index]].normal += normal;
            if at[index] != at[(index + 3) % 4] {
                vertex_ids.push(corners[index] as u16);
            }
        }
        let (id, stippling) = (self.polygons.len() as u16, Polygon::NO_FRONT_UVS);
        self.polygons.push(Polygon {
            id,
            stippling,
            neg_surface: -1,
            vertex_ids,
            ..Polygon::default()
        });
    }

    /// A round shape through rings, from the top down. Its texture goes once around it.
    pub(super) fn turned(material: Material, sides: usize, rings: &[Ring]) -> Self {
        let (top, bottom) = (rings[0][0], rings[rings.len() - 1][0]);
        Self::sheet(material, [sides, rings.len() - 1], |u, row| {
            let ([z, half_width, half_depth, forward], out) = (rings[row], round(u));
            let v = if top == bottom {
                row as f32 / (rings.len() - 1) as f32
            } else {
                (top - z) / (top - bottom)
            };
            (Vec3::new(out.x * half_width, forward + out.y * half_depth, z), v)
        })
    }

    /// The same for a shape whose rings are circles around the z axis, each a height and a radius.
    pub(super) fn lathed(material: Material, sides: usize, rings: &[[f32; 2]]) -> Self {
        let rings: Vec<Ring> = rings.iter().map(|&[z, radius]| [z, radius, radius, 0.0]).collect();
        Self::turned(material, sides, &rings)
    }

    /// An egg with these three radii.
    pub(super) fn ball(
        material: Material,
        sides: usize,
        centre: [f32; 3],
        [x, y, z]: [f32; 3],
    ) -> Self {
        let rings = [(1.0, 0.0), (0.8, 0.6), (0.3, 0.96), (-0.3, 0.96), (-0.8, 0.6), (-1.0, 0.0)];
        Self::turned(material, sides, &rings.map(|(up, out)| [z * up, x * out, y * out, 0.0]))
            .moved(centre)
    }

    /// A flat face that reaches `right` and `up` each way from its centre.
    pub(super) fn flat(material: Material, centre: Vec3, right: Vec3, up: Vec3) -> Self {
        Self::sheet(material, [1, 1], |u, row| {
            (centre + right * (2.0 * u - 1.0) + up * (1.0 - 2.0 * row as f32), row as f32)
        })
    }

    /// A box. Its texture repeats every `tile` metres, or else fits each face.
    pub(super) fn cuboid(
        material: Material,
        centre: [f32; 3],
        size: [f32; 3],
        tile: Option<f32>,
    ) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| Vec3::AXES[axis] * size[axis] / 2.0);
        let faces = [(-y, x, z), (y, -x, z), (x, y, z), (-x, -y, z), (z, x, y), (-z, -x, y)];
        faces.into_iter().fold(Self::default(), |mesh, (out, right, up)| {
            let face = Self::flat(material, Vec3::from(centre) + out, right, up);
            mesh.with(match tile {
                Some(tile) => face.tiled(2.0 * right.length() / tile, 2.0 * up.length() / tile),
                None => face,
            })
        })
    }

    /// A box of eight vertices, in which bits 0, 1 and 2 of the index choose the high side in x, y and
    /// z. It shows a strip from the left edge of its texture.
    pub(super) fn of_corners(material: Material, corners: [Vec3; 8]) -> Self {
        const FACES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let vertex = |(id, origin): (u16, Vec3)| {
            let uvs = vec![Vec2::new(0.05, if id < 4 { 0.7 } else { 0.3 })];
            Vertex { id, origin, normal: Vec3::ZERO, uvs }
        };
        let vertices = (0..).zip(corners).map(vertex).collect();
        let mut mesh = Self { materials: vec![material], vertices, polygons: Vec::new() };
        FACES.into_iter().for_each(|face| mesh.add_face(face));
        mesh.with_unit_normals()
    }

    fn with_unit_normals(mut self) -> Self {
        self.vertices.iter_mut().for_each(|it| it.normal = it.normal.normalize_or(Vec3::Z));
        self
    }

    pub(super) fn first_material(&self) -> Material {
        self.materials[0]
    }

    /// The two as one mesh.
    pub(super) fn with(mut self, other: Self) -> Self {
        let first = self.vertices.len() as u16;
        self.vertices
            .extend(other.vertices.into_iter().map(|it| Vertex { id: it.id + first, ..it }));
        for mut polygon in other.polygons {
            let material = other.materials[polygon.pos_surface as usize];
            let known = self.materials.iter().position(|&it| it == material);
            polygon.pos_surface = known.unwrap_or(self.materials.len()) as i16;
            self.materials.extend(known.is_none().then_some(material));
            polygon.id = self.polygons.len() as u16;
            polygon.vertex_ids.iter_mut().for_each(|id| *id += first);
            self.polygons.push(polygon);
        }
        self
    }

    pub(super) fn moved(mut self, by: [f32; 3]) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.origin += Vec3::from(by));
        self
    }

    pub(super) fn rotated(mut self, axis: Vec3, angle: f32) -> Self {
        let rotation = about(axis, angle);
        for Vertex { origin, normal, .. } in &mut self.vertices {
            (*origin, *normal) = (rotate(rotation, *origin), rotate(rotation, *normal));
        }
        self
    }

    /// Gives each vertex new texture coordinates, from its position and its old ones.
    pub(super) fn mapped(mut self, uv: impl Fn(Vec3, Vec2) -> Vec2) -> Self {
        self.vertices
            .iter_mut()
            .for_each(|vertex| vertex.uvs[0] = uv(vertex.origin, vertex.uvs[0]));
        self
    }

    /// Repeats the texture this many times across and down.
    pub(super) fn tiled(mut self, across: f32, down: f32) -> Self {
        self.polygons.iter_mut().for_each(|polygon| polygon.stippling |= REPEATS);
        self.mapped(|_, uv| uv * Vec2::new(across, down))
    }

    /// Shows the backs of its faces too.
    pub(super) fn two_sided(mut self) -> Self {
        self.polygons.iter_mut().for_each(|polygon| polygon.sides_type = 1);
        self
    }

    pub(in crate::sample) fn into_record(self, id: GfxObjId) -> GfxObj {
        let origins = || self.vertices.iter().map(|vertex| vertex.origin);
        let leaf = BspNode { leaf_index: Some(0), ..BspNode::new(BspTag::LEAF) };
        GfxObj {
            id,
            flags: GfxObj::HAS_DRAWING,
            surfaces: self.materials.iter().map(|material| material.surface()).collect(),
            sort_center: origins().sum::<Vec3>() / self.vertices.len() as f32,
            vertices: self.vertices,
            polygons: Some(self.polygons),
            drawing_bsp: Some(BspTree { nodes: vec![leaf] }),
            ..GfxObj::default()
        }
    }

    /// Adds it with a degrade record. Each level is a mesh, a mode and the distance up to which it shows.
    pub(super) fn add_with_levels(
        self,
        records: &mut RecordSet,
        id: GfxObjId,
        levels: &[(GfxObjId, i32, f32)],
    ) {
        let level = |&(mesh, mode, ideal): &(GfxObjId, i32, f32)| DegradeLevel {
            mesh,
            mode,
            min: ideal / 2.0,
            ideal,
            max: ideal * 2.0,
        };
        // As in the game, the last level draws nothing.
        let (min, ideal, max) = (f32::MAX, f32::MAX, f32::MAX);
        let last = DegradeLevel { mesh: GfxObjId::NONE, mode: UNTURNED, min, ideal, max };
        let degrade_id = DataId(0x1100_F000 | id.0 & 0xFFF);
        let levels = levels.iter().map(level).chain([last]).collect();
        records.insert(Degrade { id: degrade_id, levels });
        let flags = GfxObj::HAS_DRAWING | GfxObj::HAS_DEGRADE;
        records.insert(GfxObj { flags, degrade_id: Some(degrade_id), ..self.into_record(id) });
    }
}

/// The degrade mode of a mesh that isn't turned.
pub(super) const UNTURNED: i32 = 1;
/// The degrade mode of a billboard, whose −y faces the viewer.
pub(super) const FACING: i32 = 2;
