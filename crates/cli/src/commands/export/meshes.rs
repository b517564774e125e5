//! Writes an outfit's meshes, at full detail.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use acanim_appearance::{Gallery, Outfit, Shape};
use anyhow::Result;
use gltf::json::buffer::Target;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Mesh};

use super::document::Document;
use super::materials::Materials;
use crate::axes;

/// Each part's mesh. A designer's marker has none, and parts that look the same share one.
pub(super) fn add_all(
    file: &mut Document,
    outfit: &Outfit,
    gallery: &Gallery,
) -> Result<Vec<Option<Index<Mesh>>>> {
    let (mut materials, mut meshes) = (Materials::new(gallery), BTreeMap::new());
    let shapes = || outfit.parts().iter().map(|part| part.nearest().shape.as_deref());
    for shape in shapes().flatten() {
        if let Entry::Vacant(entry) = meshes.entry(shape.number()) {
            entry.insert(add(file, shape, &mut materials)?);
        }
    }
    Ok(shapes().map(|shape| meshes.get(&shape?.number()).copied()).collect())
}

/// It is named by its record, which lets `import` tell whether its vertices have been moved.
fn add(file: &mut Document, shape: &Shape, materials: &mut Materials<'_>) -> Result<Index<Mesh>> {
    let (mesh, target) = (shape.mesh(), Some(Target::ArrayBuffer));
    let turned = |vector: [f32; 3]| axes::vector(vector.into()).to_array();
    let positions: Vec<_> = mesh.vertices.iter().map(|vertex| turned(vertex.position)).collect();
    let normals: Vec<_> = mesh.vertices.iter().map(|vertex| turned(vertex.normal)).collect();
    let uvs: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.uv).collect();
    let attributes = BTreeMap::from([
        (Valid(Semantic::Positions), file.add_floats(&positions, target)?),
        (Valid(Semantic::Normals), file.add_floats(&normals, target)?),
        (Valid(Semantic::TexCoords(0)), file.add_floats(&uvs, target)?),
    ]);
    let mut primitives = Vec::new();
    for piece in shape.pieces() {
        let range = piece.indices().start as usize..piece.indices().end as usize;
        primitives.push(Primitive {
            attributes: attributes.clone(),
            indices: Some(file.add_indices(&mesh.indices[range])),
            material: Some(materials.add(file, piece.material())?),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        });
    }
    let (name, (weights, extensions, extras)) = (Some(mesh.id.to_string()), Default::default());
    Ok(file.root.push(Mesh { name, primitives, weights, extensions, extras }))
}
