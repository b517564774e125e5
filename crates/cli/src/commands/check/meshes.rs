//! The numbers by which one part of a mesh names another.

use std::collections::{HashMap, HashSet};

use acanim_appearance::Mesh;
use acanim_dat_schema::records::{BspTree, GfxObj, Polygon, Vertex};

use super::Finding;
use super::records::unloadable;

const NOT_DRAWN: &str = "the mesh isn't drawn";

type Vertices<'a> = HashMap<u16, &'a Vertex>;

pub(super) fn check(mesh: &GfxObj) -> Vec<Finding> {
    let (mut findings, mut vertices) = (Vec::new(), Vertices::new());
    let mut add = |place: String, (fault, effect): (String, _)| {
        findings.push(Finding::warning(mesh.id, fault, effect).at(place));
    };
    for vertex in &mesh.vertices {
        let place = || format!("vertex {}", vertex.id);
        if vertices.insert(vertex.id, vertex).is_some() {
            add(place(), ("its id is repeated".to_owned(), "polygons get only one of the two"));
        }
        if !vertex.origin.is_finite() {
            add(place(), ("its origin isn't finite".to_owned(), NOT_DRAWN));
        }
    }
    let lists = [
        ("polygon", &mesh.polygons, &mesh.drawing_bsp, true),
        ("physics polygon", &mesh.physics_polygons, &mesh.physics_bsp, false),
    ];
    for (noun, polygons, tree, is_drawn) in lists {
        let polygons = polygons.as_deref().unwrap_or_default();
        for polygon in polygons {
            let look = || look_fault(polygon, mesh, &vertices).filter(|_| is_drawn);
            if let Some(fault) = shape_fault(polygon, &vertices, is_drawn).or_else(look) {
                add(format!("{noun} {}", polygon.id), fault);
            }
        }
        if let Some(id) = tree.as_ref().and_then(|tree| missing_polygon(tree, polygons)) {
            let fault = format!("{noun} {id} is missing");
            add("its BSP tree".to_owned(), (fault, "the game may fail on this mesh"));
        }
    }
    if findings.iter().all(|finding| finding.effect != NOT_DRAWN)
        && let Err(error) = Mesh::try_from(mesh)
    {
        findings.push(Finding::warning(
            mesh.id,
            unloadable(mesh.id.into(), &error).fault,
            NOT_DRAWN,
        ));
    }
    findings
}

fn shape_fault(
    polygon: &Polygon,
    vertices: &Vertices<'_>,
    is_drawn: bool,
) -> Option<(String, &'static str)> {
    let fault = match polygon.vertex_ids.iter().find(|id| !vertices.contains_key(id)) {
        Some(id) if is_drawn => return Some((format!("vertex {id} is missing"), NOT_DRAWN)),
        Some(id) => format!("vertex {id} is missing"),
        None if polygon.vertex_ids.len() < 3 => "it has fewer than 3 corners".to_owned(),
        None => return None,
    };
    Some((fault, "the mesh has a hole there"))
}

/// The polygon's vertices are all there.
fn look_fault(
    polygon: &Polygon,
    mesh: &GfxObj,
    vertices: &Vertices<'_>,
) -> Option<(String, &'static str)> {
    let has_own_back = polygon.sides_type == 2;
    let surfaces = [Some(polygon.pos_surface), has_own_back.then_some(polygon.neg_surface)];
    let is_missing = |&index: &i16| index >= 0 && index as usize >= mesh.surfaces.len();
    if let Some(index) = surfaces.into_iter().flatten().find(is_missing) {
        return Some((format!("surface {index} is missing"), "the polygon isn't drawn"));
    }
    let sides = [&polygon.pos_uv_indices, &polygon.neg_uv_indices].into_iter().flatten();
    let mut corners = sides.flat_map(|indices| indices.iter().zip(&polygon.vertex_ids));
    // A vertex without any UVs, as on a face of one colour, still gets the index 0.
    let (index, vertex) =
        corners.find(|&(&index, id)| usize::from(index) >= vertices[id].uvs.len().max(1))?;
    Some((format!("vertex {vertex} has no UV {index}"), "the texture is out of place there"))
}

fn missing_polygon(tree: &BspTree, polygons: &[Polygon]) -> Option<u16> {
    let ids: HashSet<u16> = polygons.iter().map(|polygon| polygon.id).collect();
    let named = tree.nodes.iter().flat_map(|node| node.polygons.iter().flatten());
    named.copied().find(|id| !ids.contains(id))
}
