//! The rules that the corpus of looks has no cases for, on a few records that are made here.

mod clothing;
mod gallery;
mod levels;
mod materials;
mod meshes;
mod pixels;

use std::sync::Arc;

use acanim_appearance::dat_schema::records::*;
use acanim_appearance::dat_schema::{Assets, DataId, GfxObjId, Record, RecordSet};
use acanim_appearance::glam::{Vec2, Vec3};
use acanim_appearance::wire::SubPalette;
use acanim_appearance::{Gallery, Look, Material, Outfit, Paint};

const BASE: DataId = DataId(0x0400_0001);
const RED: DataId = DataId(0x0400_0002);
/// Its first surface shows colour 8 of its palette, and its second colour 80.
const BODY: GfxObjId = GfxObjId(0x0100_0001);
const SKIN: u32 = 1;
const SHIRT: u32 = 2;

fn surface_id(number: u32) -> DataId {
    DataId(0x0800_0000 + number)
}

fn shown_id(number: u32) -> DataId {
    DataId(0x0500_0000 + number)
}

fn texture_id(number: u32) -> DataId {
    DataId(0x0600_0000 + number)
}

fn palette(id: DataId, argb: u32) -> Palette {
    Palette { id, colours: vec![Argb(argb); 2048] }
}

/// One row of pixels.
fn indexed(number: u32, indices: &[u16]) -> Texture {
    Texture {
        id: texture_id(number),
        width: indices.len() as u32,
        height: 1,
        format: Texture::INDEX16,
        palette: Some(BASE),
        data: indices.iter().flat_map(|index| index.to_le_bytes()).collect(),
        ..Texture::default()
    }
}

fn surface(number: u32, flags: u32) -> Surface {
    let (texture, palette) = (Some(shown_id(number)), Some(DataId(0)));
    Surface { id: surface_id(number), flags, texture, palette, ..Surface::default() }
}

/// A square in the plane z = 0 for each surface.
fn squares(id: GfxObjId, surfaces: &[u32]) -> GfxObj {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let vertex = |(id, at): (u16, Vec2)| Vertex {
        id,
        origin: at.extend(0.0),
        normal: Vec3::Z,
        uvs: vec![at],
    };
    let polygon = |place: usize| Polygon {
        pos_surface: place as i16,
        vertex_ids: vec![0, 1, 2, 3],
        ..Polygon::default()
    };
    GfxObj {
        id,
        surfaces: surfaces.iter().copied().map(surface_id).collect(),
        vertices: (0..).zip(corners).map(vertex).collect(),
        polygons: Some((0..surfaces.len()).map(polygon).collect()),
        ..GfxObj::default()
    }
}

/// [`BODY`] with all that it needs, and then `more`, which may replace some of that.
fn assets(more: impl IntoIterator<Item = Record>) -> Assets {
    let mut records = RecordSet::from_iter([palette(BASE, 0xFF80_8080), palette(RED, 0xFFFF_0000)]);
    records.insert(squares(BODY, &[SKIN, SHIRT]));
    for (number, index) in [(SKIN, 8), (SHIRT, 80)] {
        records.insert(indexed(number, &[index]));
        records.insert(SurfaceTexture::new(shown_id(number), vec![texture_id(number)]));
        records.insert(surface(number, Surface::IMAGE));
    }
    records.extend(more);
    Assets::new(records)
}

fn plain() -> Look {
    Look { meshes: vec![BODY], paint: Paint::default() }
}

fn in_a_red_shirt() -> Look {
    let sub_palettes = vec![SubPalette { palette: RED, offset: 10, length: 1 }];
    Look { paint: Paint { palette: BASE, sub_palettes, textures: Vec::new() }, ..plain() }
}

/// Those of its first part.
fn materials_of(outfit: &Arc<Outfit>) -> Vec<Material> {
    let shape = outfit.parts()[0].nearest().shape.iter();
    shape.flat_map(|shape| shape.pieces()).map(|piece| *piece.material()).collect()
}

fn problems(gallery: &mut Gallery) -> Vec<String> {
    std::iter::from_fn(|| gallery.next_problem()).map(|problem| problem.to_string()).collect()
}
