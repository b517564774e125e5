//! A walk that is under way. The walker is mostly held still, and put where each test needs it.

use acanim_dat_schema::MotionCommand as M;
use acanim_runtime::wire::{ErrandFlags, ErrandParams};
use acanim_runtime::{Errand, ErrandEnd, Goal, Leg, Size, Target};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

/// Starts an errand to the north, blocked, and runs half a second so that the links are over.
fn held_up(errand: Errand, params: ErrandParams) -> Rig {
    let mut rig = Rig::new();
    rig.ground.is_blocked = true;
    rig.place(north(10.0));
    rig.send(errand.with_params(params));
    rig.tick(EIGHTH, 4);
    rig
}

fn to_point() -> Errand {
    Errand::move_to(north(10.0))
}

/// Flees from a point 10 m north, until it is 20 m off.
fn fleeing(bits: u32) -> ErrandParams {
    ErrandParams { min: 20.0, reach: 30.0, ..flags(bits) }
}

fn has_progress(rig: &Rig) -> bool {
    rig.body().journey().unwrap().has_progress()
}

#[rstest]
#[case(flags(1), 340.1, None)]
#[case(flags(1), 339.9, Some(1.0))]
#[case(flags(1), 19.9, None)]
#[case(flags(1), 20.1, Some(-1.0))]
#[case(flags(1), 180.1, Some(1.0))]
#[case(flags(1), 179.9, Some(-1.0))]
#[case::running(flags(2), 300.0, Some(1.5))]
#[case::fleeing(fleeing(0x101), 170.0, None)]
#[case::fleeing(fleeing(0x101), 150.0, Some(1.0))]
#[case::fleeing(fleeing(0x101), 210.0, Some(-1.0))]
#[case::backing_off(fleeing(0x301), 10.0, None)]
fn it_steers_when_over_twenty_degrees_off_course(
    #[case] params: ErrandParams,
    #[case] heading: f32,
    #[case] turn: Option<f32>,
) {
    let mut rig = Rig::new();
    rig.ground.is_blocked = true;
    rig.send(to_point().with_params(params));
    rig.world.remove_links(rig.key).unwrap();
    rig.put(Vec3::ZERO, heading);
    rig.tick(0.001, 1);
    assert_eq!(rig.turn(), turn);
}

#[test]
fn steering_changes_side_and_stops_on_course_and_while_busy() {
    let mut rig = held_up(to_point(), flags(1));
    let turns = [90.0, 90.0, 280.0, 0.0, 270.0].map(|heading| {
        rig.put(Vec3::ZERO, heading);
        rig.tick(0.001, 1);
        rig.turn()
    });
    assert_eq!(turns, [Some(-1.0), Some(-1.0), Some(1.0), None, Some(1.0)]);
    rig.world.controls(rig.key).unwrap().start(M::WAVE, 1.0).unwrap();
    rig.tick(0.001, 1);
    assert_eq!(rig.turn(), None);
}

#[rstest]
#[case::too_slow(flags(1), 0.49, false)]
#[case::on_pace(flags(1), 0.5, true)]
#[case::wrong_way(flags(1), -1.0, false)]
#[case::fleeing_too_slowly(fleeing(0x301), -0.49, false)]
#[case::fleeing_on_pace(fleeing(0x301), -0.5, true)]
fn after_a_second_progress_takes_a_quarter_metre_a_second(
    #[case] params: ErrandParams,
    #[case] moved: f32,
    #[case] keeps_pace: bool,
) {
    let mut rig = held_up(to_point(), params);
    rig.tick(EIGHTH, 4);
    assert!(has_progress(&rig));
    rig.tick(EIGHTH, 1);
    assert!(!has_progress(&rig));
    rig.tick(EIGHTH, 6);
    rig.put(north(moved), 0.0);
    rig.tick(EIGHTH, 1);
    assert_eq!(has_progress(&rig), keeps_pace);
    // Progress earns another second.
    rig.tick(EIGHTH, 8);
    assert_eq!(has_progress(&rig), keeps_pace);
    rig.tick(EIGHTH, 80);
    assert_eq!((has_progress(&rig), rig.ends()), (false, vec![]));
}

#[rstest]
#[case::short(ErrandParams { reach: 2.0, ..flags(1) }, 7.99, None)]
#[case::at_reach(ErrandParams { reach: 2.0, ..flags(1) }, 8.0, Some(ErrandEnd::Arrived))]
#[case::still_near(fleeing(0x301), -9.99, None)]
#[case::fled(fleeing(0x301), -10.0, Some(ErrandEnd::Arrived))]
#[case::at_the_limit(ErrandParams { fail: 3.0, ..flags(1) }, 3.0, None)]
#[case::past_the_limit(ErrandParams { fail: 3.0, ..flags(1) }, 3.01, Some(ErrandEnd::TooFar))]
#[case::arriving_wins(ErrandParams { fail: 3.0, ..flags(1) }, 10.0, Some(ErrandEnd::Arrived))]
fn a_walk_ends_by_distance_but_only_with_progress(
    #[case] params: ErrandParams,
    #[case] y: f32,
    #[case] end: Option<ErrandEnd>,
) {
    for (blocked_for, end) in [(0, end), (400, None)] {
        let mut rig = held_up(to_point(), params);
        rig.tick(EIGHTH, blocked_for);
        rig.put(north(y), 0.0);
        rig.tick(EIGHTH, 1);
        assert_eq!(rig.ends(), end.as_slice());
    }
}

/// The walker is put 0.3 m short of where the target has gone, and arrives once it has noticed.
#[rstest]
#[case::barely_moved(-0.5, None)]
#[case::moved(-0.51, Some(4))]
fn a_target_is_looked_at_twice_a_second(#[case] moved: f32, #[case] ticks: Option<usize>) {
    let mut rig = held_up(Errand::follow(OTHER), flags(1));
    rig.place(north(10.0 + moved));
    rig.put(north(9.7 + moved), 0.0);
    let arrival = (1..=12).find(|_| {
        rig.tick(EIGHTH, 1);
        rig.legs().is_none()
    });
    assert_eq!(arrival, ticks);
}

/// The target is 10 m off and has moved 0.3 m east, which isn't enough by itself. If the walker
/// takes that for a move, its mark is renewed, and it has progress in the ninth tick.
#[rstest]
#[case::no_estimate_when_still(&[0.0], 1.0, false)]
#[case::no_estimate_when_crawling(&[0.1], 1.0, false)]
#[case::slow_walker(&[0.11], 1.0, true)]
#[case::five_seconds_ahead(&[2.0], 0.042, true)]
#[case::five_seconds_ahead(&[2.0], 0.038, false)]
#[case::heading_back(&[2.0], -0.1, false)]
#[case::over_a_second_ahead(&[9.9], 1.0, true)]
#[case::a_second_ahead(&[10.0], 1.0, false)]
#[case::estimate_kept(&[2.0, 1.7], 0.038, false)]
#[case::estimate_changed(&[2.0, 1.6], 0.038, true)]
fn a_target_is_expected_where_it_will_be_on_arrival(
    #[case] own_speeds: &[f32],
    #[case] target_speed: f32,
    #[case] counts_as_moved: bool,
) {
    let mut rig = held_up(Errand::follow(OTHER), flags(1));
    rig.world.effects_mut(rig.key).unwrap().set_scale(0.0).unwrap();
    (rig.ground.is_blocked, rig.ground.pulls_down) = (false, true);
    for speed in own_speeds {
        // The ground gives it one step at this speed, by taking it down from a height.
        rig.put(Vec3::Z * speed * EIGHTH as f32, 0.0);
        rig.tick(EIGHTH, 1);
    }
    let target = Target::new(Vec3::new(0.3, 10.0, 0.0), Size::default());
    rig.world.set_target(OTHER, Some(target.with_velocity(Vec3::X * target_speed))).unwrap();
    rig.tick(EIGHTH, 5 - own_speeds.len());
    assert_eq!(has_progress(&rig), counts_as_moved);
}

#[test]
fn a_turn_to_an_object_keeps_its_first_heading() {
    let mut rig = Rig::new();
    rig.place(Vec3::NEG_Y);
    rig.send(Errand::turn_to_object(OTHER));
    rig.place(Vec3::X);
    rig.wait(3.0);
    assert_near(rig.heading(), 180.0, 0.01);
}

#[test]
fn an_errand_waits_in_the_air_and_chooses_again_on_landing() {
    let mut rig = held_up(Errand::move_to(north(30.0)), flags(3));
    assert_eq!(rig.forward().0, M::RUN_FORWARD);
    rig.put(Vec3::new(0.0, 29.9, 0.3), 0.0);
    rig.world.set_on_ground(rig.key, false).unwrap();
    rig.tick(0.01, 1);
    assert_eq!(rig.legs(), Some(&[Leg::Walk][..]));
    rig.put(north(25.0), 0.0);
    rig.tick(0.01, 1);
    assert_eq!((rig.body().actor().is_on_ground(), rig.forward().0), (true, M::WALK_FORWARD));
}

#[test]
fn a_chaser_that_the_host_lands_beside_its_target_sticks() {
    let mut rig = held_up(Errand::follow(OTHER), flags(0x81));
    rig.world.set_on_ground(rig.key, false).unwrap();
    rig.put(north(9.9), 0.0);
    assert_eq!(rig.world.set_on_ground(rig.key, true).unwrap(), None);
    assert_eq!((rig.ends(), rig.body().stuck_to()), (vec![ErrandEnd::Arrived], Some(OTHER)));
}

#[test]
fn a_giant_walks_further_and_a_hidden_walker_not_at_all() {
    let walked = |scale, hidden| {
        let mut rig = Rig::of(assets(), human().with_scale(scale));
        rig.world.set_hidden(rig.key, hidden).unwrap();
        rig.send(to_point());
        rig.wait(2.0);
        assert!(rig.legs().is_some());
        rig.origin().y
    };
    assert!(walked(1.0, false) > 2.0);
    assert_near(walked(2.0, false), 2.0 * walked(1.0, false), 1e-3);
    assert_eq!(walked(1.0, true), 0.0);
}

#[test]
fn a_frame_of_several_quanta_steps_the_errand_in_each() {
    let mut rig = Rig::new();
    rig.send(Errand::move_to(north(2.0)));
    rig.tick(2.0, 1);
    assert_eq!(rig.ends(), [ErrandEnd::Arrived]);
    assert_near(rig.origin().y, 1.15, 0.15);
}

#[test]
fn a_clock_that_is_set_back_keeps_the_marks_as_old_as_they_were() {
    let mut rig = held_up(Errand::follow(OTHER), flags(1));
    rig.tick(-100.0, 1);
    rig.tick(EIGHTH, 5);
    assert!(!has_progress(&rig));
    rig.place(north(0.5));
    rig.tick(EIGHTH, 3);
    assert_eq!(rig.ends(), [ErrandEnd::Arrived]);
}

#[test]
fn a_shift_is_not_taken_for_a_move_of_the_target() {
    let mut rig = held_up(Errand::follow(OTHER), flags(1));
    rig.world.shift(Vec3::new(-192.0, 192.0, 0.0)).unwrap();
    rig.tick(EIGHTH, 5);
    assert!(!has_progress(&rig));
}

#[rstest]
#[case(Errand::move_to(Vec3::new(3.0, 4.0, 0.0)))]
#[case(Errand::follow(OTHER).with_flags(ErrandFlags::FINAL_HEADING))]
fn a_shift_in_the_middle_changes_only_the_coordinates(#[case] errand: Errand) {
    let end_after = |by: Vec3| {
        let mut rig = Rig::new();
        rig.put(Vec3::X, 0.0);
        rig.place(Vec3::new(3.0, 4.0, 0.0));
        rig.send(errand.with_params(ErrandParams { fail: 6.0, ..errand.params }));
        rig.wait(1.0);
        rig.world.shift(by).unwrap();
        if let Goal::MoveToPosition(point) = rig.body().journey().unwrap().errand().goal {
            assert_at(point - by, [3.0, 4.0, 0.0]);
        }
        rig.wait(5.0);
        assert_eq!(rig.ends(), [ErrandEnd::Arrived]);
        rig.origin() - by
    };
    assert_near(
        end_after(Vec3::new(-192.0, 192.0, 0.0)).distance(end_after(Vec3::ZERO)),
        0.0,
        0.01,
    );
}
