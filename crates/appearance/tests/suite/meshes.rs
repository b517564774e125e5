//! From polygons to triangles.

use acanim_appearance::{MAX_TRIANGLES, Mesh};
use rstest::rstest;

use super::*;

fn square(change: impl FnOnce(&mut Polygon, &mut Vec<Vertex>)) -> Result<Mesh, String> {
    let mut record = squares(BODY, &[SKIN]);
    change(&mut record.polygons.as_mut().unwrap()[0], &mut record.vertices);
    Mesh::try_from(&record).map_err(|error| error.to_string())
}

#[test]
fn a_square_is_two_triangles_that_share_two_corners() {
    let mesh = square(|_, _| {}).unwrap();
    assert_eq!((mesh.vertices.len(), &mesh.indices[..]), (4, &[0, 1, 2, 0, 2, 3][..]));
    assert_eq!(mesh.bounds, [Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0)]);
}

#[rstest]
fn each_side_has_unit_normals_that_point_out_of_its_front(#[values(0.0, 3.0, f32::NAN)] z: f32) {
    let mesh = square(|polygon, vertices| {
        polygon.sides_type = 2;
        vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::Z * z);
    })
    .unwrap();
    assert_eq!(mesh.indices.len(), 12);
    for triangle in mesh.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|at| mesh.vertices[triangle[at] as usize]);
        let from_a = |to: [f32; 3]| Vec3::from(to) - Vec3::from(a.position);
        assert_eq!(from_a(b.position).cross(from_a(c.position)), Vec3::from(a.normal));
    }
}

#[rstest]
#[case(-1, 4)]
#[case(1, 4)]
#[case(0, 2)]
fn a_side_without_a_surface_or_an_area_is_left_out(#[case] surface: i16, #[case] corners: usize) {
    let mesh = square(|polygon, _| {
        polygon.pos_surface = surface;
        polygon.vertex_ids.truncate(corners);
    });
    assert!(mesh.is_ok_and(|mesh| mesh.sections.is_empty() && mesh.vertices.is_empty()));
}

#[test]
fn a_damaged_or_huge_mesh_is_refused_by_its_cause() {
    assert!(square(|polygon, _| polygon.vertex_ids[1] = 9).unwrap_err().contains("vertex 9"));
    assert!(square(|_, all| all[2].origin.x = f32::NAN).unwrap_err().contains("vertex 2"));
    let huge = square(|polygon, _| polygon.vertex_ids = vec![0; MAX_TRIANGLES + 3]);
    assert!(huge.unwrap_err().contains("the limit is 262144"));
}
