//! How the drawn root moves on a fast display.

use acanim_csequence::Reading;
use acanim_dat_schema::{Frame, MotionCommand as M, sample};
use acanim_runtime::{ObjectFlags, ObjectSpec};
use glam::Quat;
use rstest::rstest;

use crate::twins::{Twins, both};

/// A human's motions without its parts, which these long runs have no need of.
fn walker() -> ObjectSpec {
    ObjectSpec::without_parts().with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::CREATURE)
}

/// The seconds that this many keyframes take, and a few ticks more.
fn keyframes(count: u32, speed: f32) -> f64 {
    f64::from(count) / 30.0 / f64::from(speed.abs()) + 0.3
}

fn distance(from: Frame, to: Frame) -> f32 {
    from.origin.distance(to.origin)
}

/// Anticlockwise from above.
fn turn(from: Frame, to: Frame) -> f32 {
    let turn = from.rotation.conjugate() * to.rotation;
    2.0 * (turn.z / turn.w).atan()
}

fn moves(roots: &[Frame], measure: fn(Frame, Frame) -> f32) -> impl Iterator<Item = f32> + Clone {
    roots.windows(2).map(move |pair| measure(pair[0], pair[1]))
}

#[track_caller]
fn assert_even(roots: &[Frame], measure: fn(Frame, Frame) -> f32, case: &str) {
    let moves = moves(roots, measure).map(f32::abs);
    let (least, most) = (moves.clone().fold(f32::MAX, f32::min), moves.fold(0.0, f32::max));
    assert!(least > 0.0 && most <= least * 1.05, "from {least} to {most} a frame, {case}");
}

#[track_caller]
fn assert_never_back(roots: &[Frame], measure: fn(Frame, Frame) -> f32) {
    assert_eq!(moves(roots, measure).enumerate().find(|&(_, step)| step < -1e-6), None);
}

fn north(from: Frame, to: Frame) -> f32 {
    to.origin.y - from.origin.y
}

fn east(from: Frame, to: Frame) -> f32 {
    to.origin.x - from.origin.x
}

#[rstest]
#[case::walk(&[(M::WALK_FORWARD, 1.0)])]
#[case::walk_backwards(&[(M::WALK_FORWARD, -1.0)])]
#[case::run(&[(M::RUN_FORWARD, 1.0)])]
#[case::step_right(&[(M::SIDE_STEP_RIGHT, 1.0)])]
#[case::step_left(&[(M::SIDE_STEP_RIGHT, -1.0)])]
#[case::turn_right(&[(M::TURN_RIGHT, 1.0)])]
#[case::turn_left(&[(M::TURN_RIGHT, -1.0)])]
#[case::run_and_turn(&[(M::RUN_FORWARD, 1.0), (M::TURN_RIGHT, 1.0)])]
#[case::run_and_step(&[(M::RUN_FORWARD, 1.0), (M::SIDE_STEP_RIGHT, -1.0)])]
#[case::back_and_turn(&[(M::WALK_FORWARD, -1.0), (M::TURN_RIGHT, -1.0)])]
#[case::step_left_and_turn(&[(M::SIDE_STEP_RIGHT, -1.0), (M::TURN_RIGHT, 1.0)])]
fn a_steady_motion_is_drawn_evenly(
    #[case] motions: &[(M, f32)],
    #[values((Reading::Whole, 1.0), (Reading::Inset, 1.0), (Reading::Whole, 2.0))] kind: (
        Reading,
        f32,
    ),
) {
    for speed in [0.05, 0.3, 0.65, 1.0, 1.5, 2.4, 5.0] {
        let mut twins = Twins::new(walker().with_reading(kind.0).with_scale(kind.1));
        motions.iter().for_each(|&(motion, sign)| twins.start(motion, sign * speed));
        twins.watch(keyframes(16, speed));
        let roots = twins.watch(keyframes(if speed < 0.9 { 75 } else { 220 }, speed));
        let case = format!("at speed {speed}");
        if motions[0].0 != M::TURN_RIGHT {
            assert_even(&roots, distance, &case);
        }
        if motions.iter().any(|&(motion, _)| motion == M::TURN_RIGHT) {
            assert_even(&roots, turn, &case);
        }
    }
}

/// At the slowest, one keyframe turns the stepped root by 57°.
#[rstest]
fn a_turn_is_even_however_slow_the_walk(#[values(0.05, 0.2, 1.0)] speed: f32) {
    let mut twins = Twins::new(walker());
    twins.start(M::WALK_FORWARD, speed);
    twins.watch(keyframes(10, speed));
    twins.start(M::TURN_RIGHT, 1.0);
    twins.watch(keyframes(10, speed));
    assert_even(&twins.watch(keyframes(40, speed)), turn, "turning");
}

#[rstest]
#[case::forwards(&[(M::WALK_FORWARD, 1.0), (M::RUN_FORWARD, 3.0), (M::RUN_FORWARD, 0.2), (M::WALK_FORWARD, 0.1)], north)]
#[case::backwards(&[(M::WALK_FORWARD, -0.65), (M::WALK_FORWARD, -3.0), (M::WALK_FORWARD, -0.2)], |a, b| north(b, a))]
#[case::right(&[(M::SIDE_STEP_RIGHT, 1.0), (M::SIDE_STEP_RIGHT, 0.2), (M::SIDE_STEP_RIGHT, 3.0)], east)]
#[case::left(&[(M::SIDE_STEP_RIGHT, -1.0), (M::SIDE_STEP_RIGHT, -0.2)], |a, b| east(b, a))]
#[case::turning(&[(M::TURN_RIGHT, -1.0), (M::TURN_RIGHT, -0.1), (M::TURN_RIGHT, -2.0)], turn)]
fn starting_stopping_and_changing_speed_never_go_back(
    #[case] changes: &[(M, f32)],
    #[case] progress: fn(Frame, Frame) -> f32,
    #[values(0.9, 0.97, 1.03)] seconds: f64,
) {
    let (mut twins, mut roots) = (Twins::new(walker()), Vec::new());
    for &(motion, speed) in changes {
        twins.start(motion, speed);
        roots.extend(twins.watch(seconds));
    }
    twins.stop_all();
    roots.extend(twins.watch(9.0));
    assert_never_back(&roots, progress);
    assert!(moves(&roots, progress).sum::<f32>() > 1.0);
    assert_eq!(roots.last(), Some(&twins.body.root()), "it comes to rest where it really is");
}

#[rstest]
fn a_wall_stops_it_without_a_shake(#[values(0.2, 1.0, 3.0)] speed: f32) {
    let mut twins = Twins::new(walker());
    twins.place.wall = Some(1.5);
    twins.start(M::RUN_FORWARD, speed);
    let roots = twins.watch(keyframes(20, speed));
    assert_never_back(&roots, north);
    assert!(roots.iter().all(|root| root.origin.y <= 1.5));
    assert!(twins.watch(1.0).iter().all(|root| root.origin.y == 1.5));
    twins.place.wall = None;
    assert_never_back(&twins.watch(keyframes(4, speed)), north);
    assert_even(&twins.watch(1.0), north, "once the wall is gone");
}

#[rstest]
fn it_slides_evenly_along_a_wall(
    #[values(0.2, 1.0, 3.0)] speed: f32,
    #[values(0.2, 1.0)] angle: f32,
) {
    let mut twins = Twins::new(walker());
    twins.place.wall = Some(1.0);
    both!(twins, set_root(Frame::new(glam::Vec3::ZERO, Quat::from_rotation_z(-angle)))).unwrap();
    twins.start(M::RUN_FORWARD, speed);
    let roots = twins.watch(keyframes(30, speed));
    assert_never_back(&roots, north);
    assert_never_back(&roots, east);
    assert_even(&twins.watch(keyframes(45, speed)), east, "sliding");
}
