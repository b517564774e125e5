//! Triangles, materials and pixels, in the forms that `lib/gallery.js` reads.

use acanim_client::appearance::{
    Blending, Facing, Factor, Gallery, Image, ImageId, MaterialId, Mesh,
};
use acanim_client::dat_schema::GfxObjId;
use serde_json::json;
use wasm_bindgen::JsError;

use crate::slate;

/// Gives the vertices, the indices and the sections in one list. The slate has the number of words
/// in the first two, and then the bounds.
pub(crate) fn triangles(mesh: &Mesh) -> Vec<u32> {
    let vertices: &[u32] = bytemuck::cast_slice(&mesh.vertices);
    let sections = mesh.sections.iter().flat_map(|it| {
        let (start, count) = (it.indices.start, it.indices.len() as u32);
        [start, count, it.surface.0, it.repeats.into(), it.is_two_sided.into()]
    });
    slate::write(0, [vertices.len() as u32, mesh.indices.len() as u32]);
    slate::write(2, mesh.bounds.iter().flat_map(|corner| corner.to_array()));
    vertices.iter().chain(&mesh.indices).copied().chain(sections).collect()
}

/// The slate has the width and the height.
pub(crate) fn pixels(image: Image) -> Vec<u8> {
    slate::write(0, [image.width, image.height]);
    image.rgba
}

/// A byte each for the two factors, the least alpha, and whether it writes depth.
pub(crate) fn packed(blending: Blending) -> u32 {
    let [source, destination] =
        [blending.source, blending.destination].map(|factor| match factor {
            Factor::Zero => 0,
            Factor::One => 1,
            Factor::Alpha => 2,
            Factor::InverseAlpha => 3,
        });
    u32::from_le_bytes([source, destination, blending.least_alpha, blending.writes_depth.into()])
}

pub(crate) fn number_of(facing: Facing) -> u32 {
    match facing {
        Facing::Posed => 0,
        Facing::Eye => 1,
        Facing::AboutX => 2,
        Facing::AboutY => 3,
        Facing::AboutZ => 4,
    }
}

fn not_shown(what: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("{what} has been released, or hasn't been drawn"))
}

pub(crate) fn mesh(gallery: &Gallery, id: u32) -> Result<Vec<u32>, JsError> {
    let id = GfxObjId(id);
    gallery.mesh(id).map(triangles).ok_or_else(|| not_shown(format_args!("mesh {id}")))
}

pub(crate) fn material(gallery: &Gallery, id: u32) -> Result<String, JsError> {
    let material = gallery.material(MaterialId(id));
    let material = material.ok_or_else(|| not_shown(format_args!("material {id}")))?;
    let described = json!({
        "surface": material.surface.0,
        "image": material.image.map(|image| image.0),
        "color": material.color,
        "translucency": material.translucency,
        "luminosity": material.luminosity,
        "blending": packed(material.blending),
        "repeats": material.repeats,
        "isTwoSided": material.is_two_sided,
    });
    Ok(described.to_string())
}

pub(crate) fn image(gallery: &Gallery, id: u32) -> Result<Vec<u8>, JsError> {
    let image = gallery.image(ImageId(id));
    image.map(pixels).map_err(|error| JsError::new(&format!("image {id}: {error}")))
}
