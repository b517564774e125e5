//! The frame rate changes neither how many particles there are nor where.

use acanim_particles::{Pace, limits};
use rstest::rstest;

use super::*;

/// Runs until `end`, with frames of these lengths in turn.
fn run(particles: &mut Particles<u32>, start: f64, end: f64, frames: &[f64]) {
    let mut now = start;
    for frame in frames.iter().cycle() {
        now = (now + frame).min(end);
        particles.update(now, &mut running(now)).unwrap();
        if now == end {
            break;
        }
    }
}

#[rstest]
fn any_frame_rate_gives_the_particles_of_30_steps_a_second(
    #[values(
        &[1.0 / 15.0], &[1.0 / 20.0], &[1.0 / 30.0], &[1.0 / 60.0], &[1.0 / 144.0], &[1.0 / 240.0],
        &[0.004, 0.051, 0.017, 0.09, 0.001],
    )]
    frames: &[f64],
    #[values((1, 0.0, 64), (1, 0.1, 64), (1, 0.0, 5), (2, 0.4, 64))] births: (u32, f64, i32),
) {
    let (births, interval, slots) = births;
    let record = ParticleEmitterInfo { births, interval, slots, ..record(4) };
    let mut client = Particles::new(assets(record)).with_pace(Pace::EveryUpdate);
    client.hook(OBJECT, &create(1), 0.0, &mut still()).unwrap();
    for step in 1..=90 {
        // The client's steps are a little longer than a thirtieth of a second.
        let now = f64::from(step) * (1.0 / 30.0 + 1e-8);
        client.update(now, &mut running(now)).unwrap();
    }
    let mut particles = started(record);
    run(&mut particles, 0.0, 3.0, frames);

    let (actual, expected) = (drawn(&particles), drawn(&client));
    assert!(born(&client) > 10);
    assert_eq!((born(&particles), actual.len()), (born(&client), expected.len()));
    for (actual, expected) in actual.iter().zip(&expected) {
        assert!(actual.position.abs_diff_eq(expected.position, 1e-3), "{actual:?} {expected:?}");
    }
}

#[rstest]
fn a_stop_ends_the_births_at_its_own_time(#[values(5.0, 15.0, 60.0, 240.0)] rate: f64) {
    let mut particles = started(record(1));
    run(&mut particles, 0.0, 0.4 - 1.0 / rate, &[1.0 / rate]);
    particles.hook(OBJECT, &HookKind::StopParticle { emitter_id: 1 }, 0.4, &mut still()).unwrap();
    run(&mut particles, 0.4 - 1.0 / rate, 0.6, &[1.0 / rate]);
    assert_eq!(born(&particles), 11);
}

#[test]
fn particles_move_in_frames_that_have_no_step() {
    let mut particles = started(ParticleEmitterInfo { initial: 1, ..record(12) });
    let [first, second, third] = [1.0, 2.0, 3.0].map(|frame| {
        particles.update(frame / 240.0, &mut still()).unwrap();
        drawn(&particles)[0].position
    });
    assert!(first.distance(second) > 0.005);
    assert!((second - first).abs_diff_eq(third - second, 1e-5));
}

#[test]
fn a_long_pause_is_made_up_for_only_within_the_limit() {
    let mut particles = started(record(1));
    particles.update(3600.0, &mut still()).unwrap();
    assert_eq!(born(&particles), limits::STEPS_PER_UPDATE.max() as u64);
}

#[rstest]
#[case::a_dash(6.0, [2.0, 4.0, 6.0])]
#[case::a_teleport(600.0, [600.0; 3])]
fn births_between_frames_are_along_the_way(#[case] end: f32, #[case] expected: [f32; 3]) {
    let record = ParticleEmitterInfo { offset: VectorRange::default(), ..record(1) };
    let mut particles = started(record);
    particles.update(0.1, &mut at(Frame::at(Vec3::X * end))).unwrap();
    let places: Vec<_> = drawn(&particles).iter().map(|it| it.position.x.round()).collect();
    assert_eq!(places, expected);
}

#[test]
fn a_life_of_0_shows_for_one_step() {
    let record = ParticleEmitterInfo { life: 0.0, life_spread: 0.0, ..record(1) };
    let mut particles = started(record);
    for frame in 5..100 {
        particles.update(f64::from(frame) / 144.0, &mut still()).unwrap();
        assert_eq!(drawn(&particles).len(), 1);
    }
}

#[test]
fn a_clock_that_goes_back_passes_no_time_and_then_goes_on() {
    let mut particles = started(record(2));
    run(&mut particles, 0.0, 1.0, &[0.02]);
    let before = drawn(&particles);
    particles.update(-50.0, &mut running(1.0)).unwrap();
    assert_eq!(drawn(&particles), before);
    run(&mut particles, -50.0, -49.0, &[0.02]);
    assert_eq!(born(&particles), 60);
}
