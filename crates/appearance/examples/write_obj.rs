//! Prints the sample's human, standing and at full detail, as a Wavefront OBJ file.

use acanim_appearance::dat_schema::{Model, PlacementId, sample};
use acanim_appearance::glam::Vec3;
use acanim_appearance::{Gallery, Look};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let assets = sample::assets()?;
    let model = assets.load::<Model>(sample::HUMAN)?;
    let (_, standing) = model.placement_or_default(PlacementId::DEFAULT).ok_or("it has no pose")?;
    let mut gallery = Gallery::new(assets);
    let outfit = gallery.outfit(&Look::of(&model));

    // An OBJ file counts its vertices from 1.
    let mut first = 1;
    for (index, part) in outfit.parts().iter().enumerate() {
        let Some(shape) = &part.nearest().shape else { continue };
        let (mesh, place) = (shape.mesh(), standing.part(0, index).unwrap_or_default().to_affine());
        for vertex in &mesh.vertices {
            let at = place.transform_point3(Vec3::from(vertex.position) * model.part_scale(index));
            println!("v {} {} {}\nvt {} {}", at.x, at.z, -at.y, vertex.uv[0], 1.0 - vertex.uv[1]);
        }
        for piece in shape.pieces() {
            println!("g part_{index}_surface_{}", piece.material().surface);
            for start in piece.indices().step_by(3) {
                let [a, b, c] = [0, 1, 2].map(|at| first + mesh.indices[start as usize + at]);
                println!("f {a}/{a} {b}/{b} {c}/{c}");
            }
        }
        first += mesh.vertices.len() as u32;
    }
    while let Some(problem) = gallery.next_problem() {
        eprintln!("{problem}");
    }
    Ok(())
}
