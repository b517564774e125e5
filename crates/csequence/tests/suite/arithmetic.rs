use std::f32::consts::FRAC_PI_2;

use acanim_csequence::FrameExt;
use acanim_dat_schema::Frame;
use acanim_dat_schema::glam::{Quat, Vec3};
use rstest::rstest;

fn tilted() -> Frame {
    Frame::new(Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_x(FRAC_PI_2))
}

#[track_caller]
fn assert_near(actual: Frame, expected: Frame) {
    let near = actual.origin.abs_diff_eq(expected.origin, 1e-5)
        && actual.rotation.abs_diff_eq(expected.rotation, 1e-6);
    assert!(near, "{actual:?} isn't {expected:?}");
}

#[rstest]
#[case::a_move(Frame::at(Vec3::Y))]
#[case::a_turn(Frame::new(Vec3::ZERO, Quat::from_rotation_z(0.7)))]
#[case::both(Frame::new(Vec3::new(3.0, -1.0, 0.5), Quat::from_rotation_y(-2.0)))]
fn subtract_undoes_combine(#[case] step: Frame) {
    let mut frame = tilted();
    frame.combine(&step);
    assert_near(
        frame,
        Frame::new(
            tilted().to_affine().transform_point3(step.origin),
            tilted().rotation * step.rotation,
        ),
    );
    frame.subtract(&step);
    assert_near(frame, tilted());
}

#[rstest]
#[case(0.5, 1.0, 0.5)]
#[case(-0.5, 1.0, 0.5)]
#[case(0.5, -1.0, -0.5)]
#[case(-0.5, -1.0, -0.5)]
fn physics_takes_its_length_from_the_quantum_and_its_direction_from_the_sign(
    #[case] quantum: f64,
    #[case] sign: f64,
    #[case] time: f32,
) {
    let mut frame = tilted();
    frame.apply_physics(Vec3::Y, Vec3::Z, quantum, sign);
    assert_near(
        frame,
        Frame::new(
            tilted().origin + Vec3::Y * time,
            tilted().rotation * Quat::from_rotation_z(time),
        ),
    );
}

#[rstest]
fn a_turn_is_exact_on_both_sides_of_the_series_threshold(
    #[values(0.001, 0.199, 0.201, 3.0)] angle: f32,
) {
    let (mut own, mut world) = (tilted(), tilted());
    own.rotate(Vec3::Z * angle);
    world.rotate_in_world(Vec3::Z * angle);
    assert_near(own, Frame::new(tilted().origin, tilted().rotation * Quat::from_rotation_z(angle)));
    assert_near(
        world,
        Frame::new(tilted().origin, Quat::from_rotation_z(angle) * tilted().rotation),
    );
}

#[rstest]
fn a_tiny_or_impossible_turn_leaves_the_rotation(
    #[values(0.000_19, f32::MAX, f32::NAN)] angle: f32,
) {
    let mut frame = tilted();
    frame.rotate(Vec3::Z * angle);
    assert_eq!(frame, tilted());
}
