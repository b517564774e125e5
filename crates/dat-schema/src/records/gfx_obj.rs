//! GfxObj, `0x0100xxxx`.

use glam::{Vec2, Vec3};

use super::BspTree;
use super::bsp::Purpose;
use crate::codec::{Codec, Decoded, Encoded, Field, Reader, Writer};
use crate::{DataId, DecodeFault, GfxObjId};

/// The only vertex layout that the game has.
const VERTEX_TYPE: u32 = 1;

/// A mesh, with polygons for drawing and for collision.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GfxObj {
    /// Its own id.
    pub id: GfxObjId,
    /// [`Self::HAS_PHYSICS`], [`Self::HAS_DRAWING`], [`Self::HAS_DEGRADE`], and any unknown bits.
    pub flags: u32,
    /// Its materials.
    pub surfaces: Vec<DataId>,
    /// Shared by both kinds of polygon.
    pub vertices: Vec<Vertex>,
    /// For collision.
    pub physics_polygons: Option<Vec<Polygon>>,
    /// The tree over `physics_polygons`.
    pub physics_bsp: Option<BspTree>,
    /// For ordering its drawing.
    pub sort_center: Vec3,
    /// For drawing.
    pub polygons: Option<Vec<Polygon>>,
    /// The tree over `polygons`.
    pub drawing_bsp: Option<BspTree>,
    /// A level-of-detail record.
    pub degrade_id: Option<DataId>,
}

impl GfxObj {
    /// The flag for `physics_polygons` and `physics_bsp`.
    pub const HAS_PHYSICS: u32 = 1;
    /// The flag for `polygons` and `drawing_bsp`.
    pub const HAS_DRAWING: u32 = 2;
    /// The flag for `degrade_id`.
    pub const HAS_DEGRADE: u32 = 8;
}

/// A corner that polygons share.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vertex {
    /// The number by which polygons name it.
    pub id: u16,
    /// Its position.
    pub origin: Vec3,
    /// Its normal, which may be zero.
    pub normal: Vec3,
    /// The texture coordinates that a polygon chooses from.
    pub uvs: Vec<Vec2>,
}

/// A face, drawn as a fan. Its front is counter-clockwise.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Polygon {
    /// The number by which trees name it.
    pub id: u16,
    /// 1 and 2: the front or back texture wraps. Also [`Self::NO_FRONT_UVS`] and
    /// [`Self::NO_BACK_UVS`].
    pub stippling: u8,
    /// 0: front only. 1: the back looks like the front. 2: the back has its own surface and UVs.
    pub sides_type: u32,
    /// The front's place in `surfaces`, or −1.
    pub pos_surface: i16,
    /// The back's place in `surfaces`, or −1.
    pub neg_surface: i16,
    /// Its corners.
    pub vertex_ids: Vec<u16>,
    /// For each corner, which of its vertex's UVs the front uses.
    pub pos_uv_indices: Option<Vec<u8>>,
    /// The same for a back of its own.
    pub neg_uv_indices: Option<Vec<u8>>,
}

impl Polygon {
    /// In `stippling`: there is no `pos_uv_indices`.
    pub const NO_FRONT_UVS: u8 = 4;
    /// In `stippling`: there is no `neg_uv_indices`.
    pub const NO_BACK_UVS: u8 = 8;
}

fn has_back_uvs(stippling: u8, sides_type: u32) -> bool {
    sides_type == 2 && stippling & Polygon::NO_BACK_UVS == 0
}

impl Codec for Vertex {
    const MIN_SIZE: usize = 28;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("Vertex.id")?;
        let count: u16 = reader.read("Vertex.uvs")?;
        Ok(Self {
            id,
            origin: reader.read("Vertex.origin")?,
            normal: reader.read("Vertex.normal")?,
            uvs: reader.items(count.into(), "Vertex.uvs")?,
        })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        writer.write(&self.id, field)?;
        writer.length::<u16>(self.uvs.len(), "Vertex.uvs")?;
        writer.items(&[self.origin, self.normal], field)?;
        writer.items(&self.uvs, field)
    }
}

impl Codec for Polygon {
    const MIN_SIZE: usize = 12;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("Polygon.id")?;
        let corners = usize::from(reader.read::<u8>("Polygon.vertex_ids")?);
        let stippling: u8 = reader.read("Polygon.stippling")?;
        let sides_type = reader.read("Polygon.sides_type")?;
        Ok(Self {
            id,
            stippling,
            sides_type,
            pos_surface: reader.read("Polygon.pos_surface")?,
            neg_surface: reader.read("Polygon.neg_surface")?,
            vertex_ids: reader.items(corners, "Polygon.vertex_ids")?,
            pos_uv_indices: reader.items_if(
                stippling & Self::NO_FRONT_UVS == 0,
                corners,
                "Polygon.pos_uv_indices",
            )?,
            neg_uv_indices: reader.items_if(
                has_back_uvs(stippling, sides_type),
                corners,
                "Polygon.neg_uv_indices",
            )?,
        })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        let corners = self.vertex_ids.len();
        writer.write(&self.id, field)?;
        writer.length::<u8>(corners, "Polygon.vertex_ids")?;
        writer.write(&self.stippling, field)?;
        writer.write(&self.sides_type, field)?;
        writer.items(&[self.pos_surface, self.neg_surface], field)?;
        writer.items(&self.vertex_ids, field)?;
        let (front, back) = (
            self.stippling & Self::NO_FRONT_UVS == 0,
            has_back_uvs(self.stippling, self.sides_type),
        );
        writer.items_if(front, corners, &self.pos_uv_indices, "Polygon.pos_uv_indices")?;
        writer.items_if(back, corners, &self.neg_uv_indices, "Polygon.neg_uv_indices")
    }
}

fn read_vertices(reader: &mut Reader<'_>) -> Decoded<Vec<Vertex>> {
    const FIELD: Field = "GfxObj.vertex_type";
    let start = reader.offset();
    match reader.read(FIELD)? {
        VERTEX_TYPE => reader.read("GfxObj.vertices"),
        other => Err(reader.error_at(start, FIELD, DecodeFault::UnknownType(other))),
    }
}

impl Codec for GfxObj {
    const MIN_SIZE: usize = 29;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("GfxObj.id")?;
        let flags: u32 = reader.read("GfxObj.flags")?;
        let (physics, drawing) = (flags & Self::HAS_PHYSICS != 0, flags & Self::HAS_DRAWING != 0);
        Ok(Self {
            id,
            flags,
            surfaces: reader.compact_list("GfxObj.surfaces")?,
            vertices: read_vertices(reader)?,
            physics_polygons: physics
                .then(|| reader.compact_list("GfxObj.physics_polygons"))
                .transpose()?,
            physics_bsp: physics.then(|| BspTree::read(reader, Purpose::Physics)).transpose()?,
            sort_center: reader.read("GfxObj.sort_center")?,
            polygons: drawing.then(|| reader.compact_list("GfxObj.polygons")).transpose()?,
            drawing_bsp: drawing.then(|| BspTree::read(reader, Purpose::Drawing)).transpose()?,
            degrade_id: reader.read_if(flags & Self::HAS_DEGRADE != 0, "GfxObj.degrade_id")?,
        })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        let (physics, drawing) =
            (self.flags & Self::HAS_PHYSICS != 0, self.flags & Self::HAS_DRAWING != 0);
        let polygons = |writer: &mut Writer, polygons: &Vec<Polygon>, field| {
            writer.compact_list(polygons, field)
        };
        let tree = |purpose| {
            move |writer: &mut Writer, tree: &BspTree, field| tree.write(writer, purpose, field)
        };
        writer.items(&[self.id.0, self.flags], field)?;
        writer.compact_list(&self.surfaces, "GfxObj.surfaces")?;
        writer.write(&VERTEX_TYPE, field)?;
        writer.write(&self.vertices, "GfxObj.vertices")?;
        writer.section(physics, &self.physics_polygons, "GfxObj.physics_polygons", polygons)?;
        writer.section(physics, &self.physics_bsp, "GfxObj.physics_bsp", tree(Purpose::Physics))?;
        writer.write(&self.sort_center, field)?;
        writer.section(drawing, &self.polygons, "GfxObj.polygons", polygons)?;
        writer.section(drawing, &self.drawing_bsp, "GfxObj.drawing_bsp", tree(Purpose::Drawing))?;
        writer.write_if(self.flags & Self::HAS_DEGRADE != 0, &self.degrade_id, "GfxObj.degrade_id")
    }
}
