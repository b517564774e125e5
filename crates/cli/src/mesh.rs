//! A part's mesh as flat triangles.

use std::collections::{BTreeMap, HashMap};

use acanim_dat_schema::records::{GfxObj, Polygon};
use acanim_dat_schema::{GfxObjId, LoadError};
use glam::Vec3;

use crate::output::message;
use crate::source::Source;

/// Its corners are finite and counter-clockwise, and it has an area.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub(crate) corners: [Vec3; 3],
}

/// The meshes that have something to draw. One that can't be loaded is left out, with a warning.
pub(crate) fn load_all(source: &Source, ids: &[GfxObjId]) -> BTreeMap<GfxObjId, Vec<Triangle>> {
    let mut meshes = BTreeMap::new();
    for (part, &id) in ids.iter().enumerate() {
        meshes.entry(id).or_insert_with(|| {
            load(source, id).unwrap_or_else(|error| {
                message(format_args!("warning: part {part} isn't drawn: {error}"));
                Vec::new()
            })
        });
    }
    meshes.retain(|_, triangles| !triangles.is_empty());
    meshes
}

fn load(source: &Source, id: GfxObjId) -> Result<Vec<Triangle>, LoadError> {
    let mesh = GfxObj::try_from(source.assets.record(id)?)
        .map_err(|expected| LoadError::WrongKind { id: id.into(), expected })?;
    let positions: HashMap<u16, Vec3> =
        mesh.vertices.iter().map(|vertex| (vertex.id, vertex.origin)).collect();
    Ok(mesh.polygons.iter().flatten().flat_map(|polygon| fan(polygon, &positions)).collect())
}

fn fan(polygon: &Polygon, positions: &HashMap<u16, Vec3>) -> impl Iterator<Item = Triangle> {
    let corner = |index: usize| positions.get(&polygon.vertex_ids[index]).copied();
    (2..polygon.vertex_ids.len()).filter_map(move |last| {
        let corners @ [a, b, c] = [corner(0)?, corner(last - 1)?, corner(last)?];
        (b - a).as_dvec3().cross((c - a).as_dvec3()).try_normalize()?;
        Some(Triangle { corners })
    })
}
