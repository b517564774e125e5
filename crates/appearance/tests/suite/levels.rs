//! Levels of detail and billboards.

use acanim_appearance::glam::{Mat4, Quat};
use acanim_appearance::{Facing, GalleryOptions};
use rstest::rstest;

use super::*;

const FINE: GfxObjId = GfxObjId(0x0100_0002);

/// [`BODY`] is drawn as [`FINE`] out to `ideal`, then as itself out to 40, and then not at all.
fn outfit(ideal: f32, quality: f32) -> Arc<Outfit> {
    let id = DataId(0x1100_0001);
    let level = |mesh, ideal: f32| DegradeLevel {
        mesh,
        mode: 1,
        min: ideal / 2.0,
        ideal,
        max: ideal * 2.0,
    };
    let levels =
        vec![level(FINE, ideal), level(BODY, ideal * 4.0), level(GfxObjId::NONE, f32::MAX)];
    let assets = assets([
        Degrade { id, levels }.into(),
        GfxObj { degrade_id: Some(id), ..squares(BODY, &[SKIN]) }.into(),
        GfxObj { sort_center: Vec3::X, ..squares(FINE, &[SKIN]) }.into(),
    ]);
    Gallery::with_options(assets, GalleryOptions { quality, ..Default::default() }).outfit(&plain())
}

#[rstest]
#[case(0.0, 1.0, 0.0, Some(FINE))]
#[case(58.9, 1.0, 0.0, Some(FINE))]
#[case(59.0, 1.0, 0.0, Some(BODY))]
#[case(89.0, 1.0, 0.0, None)]
#[case::larger(117.0, 2.0, 0.0, Some(FINE))]
#[case::better(68.0, 1.0, 1.0, Some(FINE))]
#[case::worse(57.0, 1.0, -0.5, Some(BODY))]
fn the_distance_to_the_sort_centre_picks_the_level(
    #[case] distance: f32,
    #[case] scale: f32,
    #[case] quality: f32,
    #[case] drawn: Option<GfxObjId>,
) {
    let (outfit, matrix) = (outfit(10.0, quality), Mat4::from_scale(Vec3::splat(scale)));
    let part = &outfit.parts()[0];
    let level = part.level(&matrix, part.sight(&matrix, Vec3::NEG_X * distance));
    assert_eq!(level.shape.as_ref().map(|shape| shape.mesh().id), drawn);
}

#[test]
fn a_marker_is_never_drawn_and_need_not_be_posed() {
    let outfit = outfit(0.0, 0.0);
    assert!(outfit.parts()[0].nearest().shape.is_none() && outfit.drawn_parts().is_empty());
}

#[test]
fn a_mesh_whose_degrade_record_is_missing_is_drawn_itself() {
    let mesh = GfxObj { degrade_id: Some(DataId(0x1100_0009)), ..squares(BODY, &[SKIN]) };
    let mut gallery = Gallery::new(assets([mesh.into()]));
    assert_eq!(materials_of(&gallery.outfit(&plain())).len(), 1);
    assert!(problems(&mut gallery)[0].contains("0x11000009"));
}

#[rstest]
#[case(Facing::Eye, None, 1)]
#[case(Facing::AboutX, Some(0), 2)]
#[case(Facing::AboutY, Some(1), 0)]
#[case(Facing::AboutZ, Some(2), 1)]
fn a_billboard_points_an_axis_along_the_sight_and_keeps_its_size_and_place(
    #[case] facing: Facing,
    #[case] kept: Option<usize>,
    #[case] pointing: usize,
) {
    let (scale, place, sight) =
        (Vec3::new(1.0, 2.0, 3.0), Vec3::splat(7.0), Vec3::new(3.0, -4.0, 2.0));
    let rotation = Quat::from_scaled_axis(Vec3::new(0.3, 0.9, -0.4));
    let posed = Mat4::from_scale_rotation_translation(scale, rotation, place);
    let turned = facing.turn(posed, sight);
    let axis = |matrix: Mat4, at| matrix.col(at).truncate().normalize();

    let (size, _, origin) = turned.to_scale_rotation_translation();
    assert!(size.abs_diff_eq(scale, 1e-5) && origin == place);
    assert!((turned.determinant() - 6.0).abs() < 1e-4);
    let nearest = kept.map_or(sight, |kept| sight.reject_from(axis(posed, kept))).normalize();
    assert!(axis(turned, pointing).abs_diff_eq(nearest, 1e-5));
    match kept {
        Some(kept) => assert!(axis(turned, kept).abs_diff_eq(axis(posed, kept), 1e-5)),
        None => assert!(turned.x_axis.z == 0.0 && turned.z_axis.z > 0.0),
    }
}

#[rstest]
fn a_billboard_stays_finite_with_the_eye_on_it_or_straight_above(
    #[values(Facing::Eye, Facing::AboutZ)] facing: Facing,
    #[values(Vec3::ZERO, Vec3::NEG_Z)] sight: Vec3,
) {
    assert!((facing.turn(Mat4::IDENTITY, sight).determinant() - 1.0).abs() < 1e-6);
}
