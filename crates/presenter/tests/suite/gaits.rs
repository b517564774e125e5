//! How the drawn root moves on a fast display.

use acanim_csequence::Reading;
use acanim_dat_schema::{Frame, MotionCommand as M, sample};
use acanim_runtime::{Jump, ObjectFlags, ObjectSpec};
use glam::{Quat, Vec3};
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
    let roots = twins.watch(keyframes(40, speed));
    assert_even(&roots, turn, "turning");
    assert_even(&roots, distance, "walking");
}

/// The drawn speed in each of some frames, whose lengths are within `milliseconds` at random.
/// `before_frame` is told each one's length.
fn speeds(
    twins: &mut Twins,
    milliseconds: (f64, f64),
    measure: fn(Frame, Frame) -> f32,
    mut before_frame: impl FnMut(&mut Twins, f64),
) -> Vec<f32> {
    let (mut random, mut last) = (fastrand::Rng::with_seed(7), twins.after(0.0));
    let frame = |_| {
        let dt = (milliseconds.0 + random.f64() * (milliseconds.1 - milliseconds.0)) / 1000.0;
        before_frame(twins, dt);
        let root = twins.after(dt);
        measure(std::mem::replace(&mut last, root), root).abs() / dt as f32
    };
    (0..1500).map(frame).collect()
}

#[track_caller]
fn assert_within_5_percent(speeds: &[f32], steady: f32) {
    let shares = speeds.iter().map(|speed| speed / steady);
    let (least, most) = (shares.clone().fold(f32::MAX, f32::min), shares.fold(0.0, f32::max));
    assert!(least >= 0.95 && most <= 1.05, "from {least} to {most} of {steady}");
}

fn steady_mover(motions: &[(M, f32)]) -> Twins {
    let mut twins = Twins::new(walker());
    for &(motion, speed) in motions {
        twins.start(motion, speed);
        twins.watch(keyframes(16, speed));
    }
    twins.watch(keyframes(4, motions[0].1));
    twins
}

/// The sample's human runs 4 m, walks 7/6 m and turns 1.5 rad in a second.
#[rstest]
#[case::a_run(&[(M::RUN_FORWARD, 1.0)], distance, 4.0)]
#[case::a_sprint(&[(M::RUN_FORWARD, 2.7)], distance, 4.0 * 2.7)]
#[case::a_slow_walk(&[(M::WALK_FORWARD, 0.3)], distance, 7.0 / 6.0 * 0.3)]
#[case::backwards(&[(M::WALK_FORWARD, -0.65)], distance, 7.0 / 6.0 * 0.65)]
#[case::a_turn(&[(M::TURN_RIGHT, 1.0)], turn, 1.5)]
#[case::a_run_with_a_turn(&[(M::RUN_FORWARD, 1.0), (M::TURN_RIGHT, 1.0)], distance, 4.0)]
#[case::a_crawl_with_a_turn(&[(M::WALK_FORWARD, 0.05), (M::TURN_RIGHT, 1.0)], distance, 7.0 / 6.0 * 0.05)]
fn any_mix_of_frames_is_drawn_at_the_true_speed(
    #[case] motions: &[(M, f32)],
    #[case] measure: fn(Frame, Frame) -> f32,
    #[case] steady: f32,
    #[values((9.0, 12.0), (6.05, 6.45), (3.0, 40.0), (30.0, 40.0))] milliseconds: (f64, f64),
) {
    let speeds = speeds(&mut steady_mover(motions), milliseconds, measure, |_, _| {});
    assert_within_5_percent(&speeds, steady);
}

#[rstest]
fn an_arrow_flies_evenly(
    #[values((6.9, 7.0), (16.6, 16.8), (3.0, 40.0))] milliseconds: (f64, f64),
) {
    let mut twins = Twins::new(ObjectSpec::new(sample::ARROW).without_flags(ObjectFlags::GRAVITY));
    both!(twins, teleport(Frame::at(Vec3::Z * 5.0), false), events).unwrap();
    both!(twins, set_velocity(Vec3::Y * 20.0)).unwrap();
    twins.watch(0.3);
    assert_within_5_percent(&speeds(&mut twins, milliseconds, north, |_, _| {}), 20.0);
}

#[rstest]
fn something_that_spins_fast_flies_evenly(#[values(30.0, 60.0)] radians_a_second: f32) {
    let mut twins = Twins::new(ObjectSpec::new(sample::ARROW).without_flags(ObjectFlags::GRAVITY));
    both!(twins, teleport(Frame::at(Vec3::Z * 5.0), false), events).unwrap();
    both!(twins, set_velocity(Vec3::Y * 20.0)).unwrap();
    both!(twins, effects.set_omega(Vec3::X * radians_a_second)).unwrap();
    twins.watch(0.3);
    assert_within_5_percent(&speeds(&mut twins, (6.9, 7.0), north, |_, _| {}), 20.0);
}

/// The run-up decides how far the stepped root is ahead of the drawn one at the moment of the jump.
#[rstest]
fn a_running_jump_keeps_its_pace(#[values(0.05, 0.2, 0.4, 0.6, 0.8)] run_up: f64) {
    let mut twins = steady_mover(&[(M::RUN_FORWARD, 1.0)]);
    twins.place.has_floor = true;
    let mut roots = twins.watch(run_up);
    both!(twins, jump(Jump::new(1.0, 100)), events).unwrap();
    roots.extend(twins.watch(1.0));
    assert!(!twins.body.actor().is_on_ground());
    assert_even(&roots, north, "taking off");
    twins.stop_all();
    roots.extend(twins.watch(6.0));
    assert_never_back(&roots, north);
    assert_eq!(roots.last(), Some(&twins.body.root()), "it comes to rest where it really is");
}

#[rstest]
fn mouse_look_turns_it_at_once_and_keeps_the_glide(
    #[values((6.9, 7.0), (3.0, 40.0))] milliseconds: (f64, f64),
) {
    let mut angle = 0.0;
    let look = |twins: &mut Twins, dt: f64| {
        angle += 2.0 * dt as f32;
        let origin = twins.posed().root().origin;
        twins.turn(Quat::from_rotation_z(angle));
        assert_eq!(twins.posed().root(), Frame::new(origin, twins.body.root().rotation));
        assert!(twins.body.root().rotation.abs_diff_eq(Quat::from_rotation_z(angle), 1e-6));
    };
    let speeds = speeds(&mut steady_mover(&[(M::RUN_FORWARD, 1.0)]), milliseconds, distance, look);
    assert_within_5_percent(&speeds, 4.0);
}

#[test]
fn mouse_look_adds_to_a_turn_that_is_playing() {
    let look = |twins: &mut Twins, dt: f64| {
        twins.turn(Quat::from_rotation_z(-0.5 * dt as f32) * twins.body.root().rotation);
    };
    let speeds = speeds(&mut steady_mover(&[(M::TURN_RIGHT, 1.0)]), (3.0, 40.0), turn, look);
    assert_within_5_percent(&speeds, 2.0);
}

#[test]
fn a_turn_does_not_hide_a_jump_that_came_before_it() {
    let mut twins = steady_mover(&[(M::RUN_FORWARD, 1.0)]);
    both!(twins, set_root(Frame::at(glam::Vec3::X))).unwrap();
    twins.turn(Quat::from_rotation_z(1.0));
    assert_eq!(twins.after(0.001), twins.body.root());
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
