//! Matrices, bounds and shifts.

use acanim_particles::glam::{Mat3A, Mat4};
use rstest::rstest;

use super::*;

#[rstest]
fn the_bounds_hold_every_particle_and_keep_up_with_a_runner(
    #[values(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)] particle_type: u32,
    #[values(0, 1)] follows: u32,
) {
    let mut particles = started(ParticleEmitterInfo { follows, ..record(particle_type) });
    for now in (2..1000).map(|frame| f64::from(frame) / 50.0) {
        particles.update(now, &mut running(now)).unwrap();
        let bounds = particles.emitters().next().unwrap().bounds().unwrap();
        for particle in drawn(&particles) {
            let reach = particle.position.distance(bounds.center) + particle.scale * MESH_REACH;
            assert!(reach <= bounds.radius, "{now}: {particle:?} is outside {bounds:?}");
        }
        assert!(bounds.radius < 35.0, "{now}: {bounds:?}");
    }
}

#[rstest]
fn a_shift_moves_everything_and_changes_nothing_else(#[values(0, 1)] follows: u32) {
    let by = Vec3::new(-8.0, 4.0, 0.0);
    let mut plain = started(ParticleEmitterInfo { follows, births: 2, interval: 0.4, ..record(5) });
    plain.update(0.3, &mut at(Frame::at(Vec3::X * 3.0))).unwrap();
    let mut shifted = plain.clone();
    shifted.shift(by).unwrap();
    plain.update(0.5, &mut at(Frame::at(Vec3::X * 4.0))).unwrap();
    shifted.update(0.5, &mut at(Frame::at(Vec3::X * 4.0 + by))).unwrap();

    assert_eq!((born(&plain), born(&shifted)), (6, 6));
    for (plain, shifted) in drawn(&plain).iter().zip(drawn(&shifted)) {
        assert!(shifted.position.abs_diff_eq(plain.position + by, 1e-4));
    }
    let [plain, shifted] = [plain, shifted].map(|it| it.emitters().next().unwrap().bounds());
    assert!(shifted.unwrap().center.abs_diff_eq(plain.unwrap().center + by, 1e-4));
}

#[test]
fn a_matrix_scales_then_turns_then_moves() {
    let mut particles = started(record(9));
    particles.update(0.5, &mut running(0.5)).unwrap();
    let (particle, turn) = (drawn(&particles)[0], Quat::from_rotation_x(1.0));
    let turned = particle.matrix_with_axes(Mat3A::from_quat(turn));
    for (matrix, rotation) in [(particle.matrix(), particle.rotation().unwrap()), (turned, turn)] {
        let scale = Vec3::splat(particle.scale);
        let expected = Mat4::from_scale_rotation_translation(scale, rotation, particle.position);
        assert!(Mat4::from_cols_array(&matrix).abs_diff_eq(expected, 1e-5));
    }
}

#[rstest]
fn a_loop_and_for_each_give_the_same_particles(#[values(0, 3, 16, 17)] taken_first: usize) {
    let mut particles = started(ParticleEmitterInfo { initial: 50, ..record(9) });
    particles.update(0.8, &mut still()).unwrap();
    let mut all = Vec::new();
    for particle in particles.emitters().next().unwrap().drawn() {
        all.push(particle);
    }
    let mut rest = particles.emitters().next().unwrap().drawn();
    let mut mixed = Vec::from_iter((0..taken_first).map_while(|_| rest.next()));
    rest.for_each(|particle| mixed.push(particle));
    assert_eq!((all.len(), &mixed), (particles.emitters().next().unwrap().living(), &all));
}

#[test]
fn a_fully_translucent_particle_lives_but_is_not_drawn() {
    let translucency = Ramp { start: 1.0, end: 1.0, spread: 0.0 };
    let particles = started(ParticleEmitterInfo { initial: 3, translucency, ..record(1) });
    let living = particles.emitters().next().unwrap().particles().count();
    assert_eq!((living, drawn(&particles).len()), (3, 0));
}
