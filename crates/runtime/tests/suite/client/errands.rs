//! How an errand is planned, how it turns, and how it ends.

use acanim_dat_schema::{Frame, MotionCommand as M, MotionTableId, sample};
use acanim_runtime::wire::{
    CellId, ErrandFlags, ErrandParams, Point, ServerId, ServerMovement, WireErrand,
};
use acanim_runtime::{Errand, ErrandEnd, Goal, Jump, Leg, ObjectSpec, facing, heading_of};
use glam::{Quat, Vec3};
use rstest::rstest;

use super::rig::*;

#[rstest]
#[case(0.0, Vec3::Y)]
#[case(90.0, Vec3::X)]
#[case(180.0, Vec3::NEG_Y)]
#[case(270.0, Vec3::NEG_X)]
#[case(36.8699, Vec3::new(0.6, 0.8, 0.0))]
fn a_heading_is_clockwise_from_north(#[case] heading: f32, #[case] ahead: Vec3) {
    assert_at(facing(heading) * Vec3::Y, ahead);
    assert_near(heading_of(facing(heading)), heading, 1e-3);
}

#[rstest]
#[case::walks(Vec3::new(3.0, 4.0, 0.0), (M::WALK_FORWARD, 1.0))]
#[case::runs(Vec3::new(12.0, 16.0, 0.0), (M::RUN_FORWARD, 1.5))]
fn it_turns_then_goes_until_it_is_within_reach(#[case] point: Vec3, #[case] gait: (M, f32)) {
    let mut rig = Rig::of(assets(), human().with_run_rate(1.5));
    rig.send(Errand::move_to(point));
    assert_legs(&rig, &[Leg::Turn(36.87), Leg::Walk]);
    assert_eq!((rig.turn(), rig.body().target()), (Some(1.0), None));
    rig.wait(1.0);
    assert_eq!((rig.forward(), rig.turn()), (gait, None));
    assert_near(rig.heading(), 36.87, 0.01);
    let mut before = rig.origin();
    while rig.legs().is_some() {
        assert!(rig.world.now() < 10.0);
        before = rig.origin();
        rig.tick(FRAME, 1);
    }
    assert!(rig.origin().distance(point) <= 1.1 && before.distance(point) > 1.1);
    assert_eq!((rig.ends(), rig.forward()), (vec![ErrandEnd::Arrived], (M::READY, 1.0)));
}

#[track_caller]
fn assert_legs(rig: &Rig, expected: &[Leg]) {
    let rounded = |leg: &Leg| match leg {
        Leg::Turn(heading) => Leg::Turn((heading * 100.0).round() / 100.0),
        Leg::Walk => Leg::Walk,
    };
    assert_eq!(rig.legs().unwrap_or_default().iter().map(rounded).collect::<Vec<_>>(), expected);
}

#[rstest]
#[case::point(Errand::move_to(Vec3::X * 5.0), 0x41, &[Leg::Turn(90.0), Leg::Walk, Leg::Turn(300.0)])]
#[case::near_point(Errand::move_to(Vec3::X * 0.5), 0x41, &[Leg::Turn(300.0)])]
#[case::point_by_plain_distance(Errand::move_to(Vec3::X), 0x401, &[Leg::Turn(90.0), Leg::Walk])]
#[case::object(Errand::follow(OTHER), 0x41, &[Leg::Turn(90.0), Leg::Walk, Leg::Turn(30.0)])]
#[case::object_by_clearance(Errand::follow(OTHER), 0x441, &[Leg::Turn(30.0)])]
#[case::facing_an_object(Errand::turn_to_object(OTHER), 0x41, &[Leg::Turn(90.0)])]
#[case::heading(Errand::turn_to_heading(-450.0), 0x41, &[Leg::Turn(270.0)])]
fn each_errand_has_its_legs(#[case] errand: Errand, #[case] bits: u32, #[case] legs: &[Leg]) {
    let mut rig = Rig::new();
    rig.place(Vec3::X * 1.5);
    let errand = errand.with_params(ErrandParams { heading: -60.0, ..flags(bits) });
    rig.send(errand);
    assert_legs(&rig, legs);
    assert_eq!(rig.body().journey().unwrap().errand(), &errand);
    assert_eq!(rig.body().target(), errand.target());
}

#[rstest]
#[case(0.0001, 0.0)]
#[case(0.0002, 90.0)]
fn a_point_straight_above_is_due_north(#[case] east: f32, #[case] bearing: f32) {
    let mut rig = Rig::new();
    rig.put(Vec3::ZERO, 200.0);
    rig.send(Errand::move_to(Vec3::new(east, 0.0, 5.0)));
    assert_legs(&rig, &[Leg::Turn(bearing), Leg::Walk]);
}

/// `reach` is 4, `min` 2 and `threshold` 8.
#[rstest]
#[case::at_reach(0x3, 4.0, (M::READY, 1.0))]
#[case::past_reach(0x3, 4.01, (M::WALK_FORWARD, 1.0))]
#[case::too_near_but_not_shy(0x203, 1.0, (M::READY, 1.0))]
#[case::at_the_threshold(0x3, 12.0, (M::WALK_FORWARD, 1.0))]
#[case::past_the_threshold(0x3, 12.01, (M::RUN_FORWARD, 1.0))]
#[case::may_not_run(0x1, 50.0, (M::WALK_FORWARD, 1.0))]
#[case::may_not_walk(0x2, 5.0, (M::RUN_FORWARD, 1.0))]
#[case::may_do_neither(0x0, 50.0, (M::WALK_FORWARD, 1.0))]
#[case::charges(0x11, 5.0, (M::RUN_FORWARD, 1.0))]
#[case::flees(0x101, 1.99, (M::WALK_FORWARD, 1.0))]
#[case::has_fled(0x101, 2.0, (M::READY, 1.0))]
#[case::only_flees(0x101, 50.0, (M::READY, 1.0))]
#[case::keeps_its_distance_closing(0x301, 4.01, (M::WALK_FORWARD, 1.0))]
#[case::keeps_its_distance_content(0x301, 2.001, (M::READY, 1.0))]
#[case::keeps_its_distance_backing(0x301, 2.0001, (M::WALK_FORWARD, -0.65))]
fn the_gait_follows_the_flags_and_the_distance(
    #[case] bits: u32,
    #[case] distance: f32,
    #[case] gait: (M, f32),
) {
    let mut rig = Rig::new();
    let params = ErrandParams { reach: 4.0, min: 2.0, threshold: 8.0, ..flags(bits) };
    rig.send(Errand::move_to(north(distance)).with_params(params));
    assert_eq!(rig.forward(), gait);
    assert_eq!(rig.ends().is_empty(), gait.0 != M::READY);
}

#[rstest]
#[case(0.000_19, true)]
#[case(0.0002, false)]
fn it_backs_off_from_a_hair_past_its_minimum(#[case] distance: f32, #[case] backs_off: bool) {
    let mut rig = Rig::new();
    rig.send(Errand::move_to(north(distance)).with_params(flags(0x301)));
    assert_eq!(rig.legs().is_some(), backs_off);
}

/// The radii add up to 1.2. The mover is 2 m tall, and the target 1 m.
#[rstest]
#[case::beside(Vec3::new(0.0, 4.0, 0.0), 2.8)]
#[case::beside_and_above(Vec3::new(0.0, 12.0, 5.0), 12.175_385)]
#[case::beside_and_below(Vec3::new(0.0, 12.0, -5.0), 12.459_534)]
#[case::just_below(Vec3::new(0.0, 0.0, -1.1), 0.1)]
#[case::touching_sides(Vec3::new(0.0, 0.5 + 0.7, 0.0), -2.0)]
#[case::touching_ends(Vec3::new(0.0, 0.0, -1.0), -0.2)]
#[case::level_overlap(Vec3::new(0.0, 0.7, 0.0), -2.061_553)]
#[case::overlap_from_above(Vec3::new(0.0, 0.0, -0.6), -0.721_11)]
fn clearance_is_between_two_cylinders(#[case] apart: Vec3, #[case] clearance: f32) {
    let has_to_walk = |reach| {
        let (mut rig, own) = (Rig::new(), Vec3::new(1.0, 0.0, 3.0));
        rig.put(own, 0.0);
        rig.place(own + apart);
        rig.send(Errand::follow(OTHER).with_params(ErrandParams { reach, ..flags(0x401) }));
        rig.legs().is_some()
    };
    assert_eq!([has_to_walk(clearance - 0.002), has_to_walk(clearance + 0.002)], [true, false]);
}

#[rstest]
#[case::right(10.0, 100.0, Some(2.0))]
#[case::left(100.0, 10.0, Some(-2.0))]
#[case::right_past_north(350.0, 20.0, Some(2.0))]
#[case::left_past_north(20.0, 350.0, Some(-2.0))]
#[case::right_to_north(300.0, 0.0, Some(2.0))]
#[case::left_to_north(60.0, 0.0, Some(-2.0))]
#[case::about(0.0, 180.0, Some(2.0))]
#[case::just_past_about(0.0, 180.1, Some(-2.0))]
#[case::a_hair(0.0, 0.001, Some(2.0))]
#[case::a_hair_left(0.0, 359.999, Some(-2.0))]
#[case::less_than_a_hair(0.0, 0.0002, None)]
#[case::less_than_a_hair_left(0.0, 360.0 - 0.0002, None)]
fn it_turns_the_shorter_way_and_ends_on_the_heading(
    #[case] from: f32,
    #[case] to: f32,
    #[case] turn: Option<f32>,
) {
    let mut rig = Rig::new();
    rig.put(Vec3::ZERO, from);
    let params = ErrandParams { speed: 2.0, ..ErrandParams::default() };
    rig.send(Errand::turn_to_heading(to).with_params(params));
    assert_eq!(rig.turn(), turn);
    rig.tick(0.001, 1);
    assert!(rig.legs().is_some() || from == 0.0, "the turn was skipped");
    rig.wait(1.5);
    assert_eq!((rig.ends(), rig.turn()), (vec![ErrandEnd::Arrived], None));
    assert_at(rig.body().root().rotation * Vec3::Y, facing(to) * Vec3::Y);
}

#[test]
fn facing_keeps_the_height_of_the_y_axis_and_drops_any_roll() {
    let mut rig = Rig::new();
    let tilted = Quat::from_rotation_x(0.75_f32.asin()) * Quat::from_rotation_y(0.3);
    rig.world.set_root(rig.key, Frame::new(Vec3::ZERO, tilted)).unwrap();
    let here = Frame::new(Vec3::ZERO, facing(90.0));
    rig.world.correct_to(rig.key, here, acanim_runtime::CorrectionLimit::OUTDOORS).unwrap();
    assert_at(rig.body().root().rotation * Vec3::Y, [0.8, 0.0, 0.6]);
    assert_at(rig.body().root().rotation * Vec3::X, Vec3::NEG_Y);
}

#[rstest]
#[case::turn_that_halts(Errand::turn_to_heading(90.0), M::READY)]
#[case::turn_that_does_not(Errand::turn_to_heading(90.0).with_params(flags(0)), M::WALK_FORWARD)]
#[case::any_move(Errand::move_to(Vec3::X * 5.0).with_params(flags(0)), M::READY)]
fn an_errand_halts_first_unless_it_is_a_turn_without_the_flag(
    #[case] errand: Errand,
    #[case] forward: M,
) {
    let mut rig = Rig::new();
    rig.press(M::WALK_FORWARD);
    rig.wait(1.0);
    rig.send(errand);
    assert_eq!((rig.forward().0, rig.interpreter().is_autonomous()), (forward, false));
}

#[rstest]
#[case(false, 1.0)]
#[case(true, 1.5)]
fn a_turn_waits_for_the_links_and_obeys_the_run_key(#[case] runs: bool, #[case] speed: f32) {
    let mut rig = Rig::new();
    rig.world.controls(rig.key).unwrap().hold_run(runs).unwrap();
    rig.press(M::WAVE);
    rig.send(Errand::turn_to_heading(170.0));
    rig.wait(1.3);
    assert_eq!(rig.turn(), None);
    rig.wait(0.5);
    assert_eq!((rig.turn(), rig.interpreter().raw().turn()), (Some(speed), None));
}

#[rstest]
#[case::another_errand(|rig: &mut Rig| rig.send(Errand::turn_to_heading(0.0)), &[0x36, 0])]
#[case::cancel(|rig: &mut Rig| rig.world.controls(rig.key).unwrap().cancel_errand(), &[0x36])]
#[case::press(|rig: &mut Rig| rig.press(M::WAVE), &[0x36])]
#[case::refused_release(|rig: &mut Rig| _ = rig.world.controls(rig.key).unwrap().release(M::ON), &[0x36])]
#[case::stop_all(|rig: &mut Rig| rig.world.controls(rig.key).unwrap().stop_all().unwrap(), &[0x36])]
#[case::stick(|rig: &mut Rig| rig.world.stick_to(rig.key, OTHER).unwrap(), &[0x36])]
#[case::jump(|rig: &mut Rig| _ = rig.world.jump(rig.key, Jump::new(1.0, 1)).unwrap(), &[0x36])]
#[case::message(|rig: &mut Rig| rig.apply(&state(M::NON_COMBAT, M::READY)), &[0x36])]
#[case::leaving(|rig: &mut Rig| _ = rig.world.leave_world(rig.key).unwrap(), &[0x36])]
#[case::teleport(|rig: &mut Rig| rig.world.teleport(rig.key, Frame::IDENTITY, true).unwrap(), &[0x3C])]
#[case::entering_anew(|rig: &mut Rig| _ = rig.world.enter_world(rig.key, Frame::IDENTITY, true).unwrap(), &[0x3C])]
#[case::target_goes(|rig: &mut Rig| rig.world.set_target(OTHER, None).unwrap(), &[0x37])]
#[case::new_table(|rig: &mut Rig| rig.world.set_table(rig.key, sample::HUMAN_TABLE).unwrap(), &[0x36])]
fn these_end_an_errand_once(#[case] interrupt: fn(&mut Rig), #[case] codes: &[u32]) {
    let mut rig = Rig::new();
    rig.place(north(10.0));
    rig.send(Errand::follow(OTHER));
    rig.wait(0.5);
    interrupt(&mut rig);
    rig.wait(3.0);
    assert_eq!(rig.ends().iter().map(|end| end.code()).collect::<Vec<_>>(), codes);
    assert_eq!((rig.legs(), rig.forward().0), (None, M::READY));
}

#[test]
fn starting_stopping_and_the_run_key_leave_an_errand_alone() {
    let mut rig = Rig::new();
    rig.send(Errand::move_to(north(10.0)));
    let mut controls = rig.world.controls(rig.key).unwrap();
    controls.start(M::SIDE_STEP_RIGHT, 1.0).unwrap();
    controls.stop(M::SIDE_STEP_RIGHT).unwrap();
    controls.hold_run(true).unwrap();
    assert_eq!((rig.ends(), rig.legs()), (vec![], Some(&[Leg::Walk][..])));
}

#[rstest]
#[case::itself(Errand::follow(ME), ErrandEnd::Arrived)]
#[case::facing_itself(Errand::turn_to_object(ME), ErrandEnd::Arrived)]
#[case::nobody(Errand::follow(OTHER), ErrandEnd::NoTarget)]
#[case::facing_nobody(Errand::turn_to_object(OTHER), ErrandEnd::NoTarget)]
fn an_errand_with_nowhere_to_go_halts_and_ends(#[case] errand: Errand, #[case] end: ErrandEnd) {
    let mut rig = Rig::new();
    rig.press(M::WALK_FORWARD);
    rig.send(errand.with_params(flags(0x81)));
    assert_eq!((rig.ends(), rig.forward().0, rig.body().stuck_to()), (vec![end], M::READY, None));
}

#[test]
fn a_door_cannot_walk() {
    let mut rig = Rig::of(assets(), ObjectSpec::new(sample::DOOR));
    rig.send(Errand::move_to(north(5.0)));
    assert_eq!(rig.ends(), [ErrandEnd::Refused(0x43)]);
}

#[rstest]
#[case(Errand::move_to(Vec3::NAN))]
#[case(Errand::turn_to_heading(f32::INFINITY))]
#[case(Errand::follow(OTHER).with_params(ErrandParams { fail: f32::INFINITY, ..flags(1) }))]
fn an_errand_that_is_not_finite_leaves_the_old_one(#[case] errand: Errand) {
    let mut rig = Rig::new();
    rig.send(Errand::move_to(north(5.0)));
    let error = rig.world.start_errand(rig.key, errand).unwrap_err().to_string();
    assert!(error.contains("errand") && error.contains("finite"), "{error}");
    assert_eq!((rig.ends(), rig.legs()), (vec![], Some(&[Leg::Walk][..])));
}

#[test]
fn without_a_table_only_a_correction_is_taken() {
    let Rig { mut world, key, .. } = Rig::of(assets(), human().with_table(MotionTableId::NONE));
    let refusals = [
        world.start_errand(key, Errand::turn_to_heading(90.0)),
        world.stick_to(key, OTHER),
        world.controls(key).unwrap().charge_jump(0.0).map_err(Into::into),
        world.jump(key, Jump::new(1.0, 1)).map(drop),
        world.apply_movement(key, &state(M::NON_COMBAT, M::READY), false, ANCHOR),
        world.input(key, acanim_runtime::Input::Stop).map(drop),
    ];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().code()), [Some(7); 6]);
    world.correct_to(key, Frame::at(north(0.5)), acanim_runtime::CorrectionLimit::INDOORS).unwrap();
    world.frame(0.1, &mut (), &mut []).unwrap();
    assert_at(world.object(key).unwrap().root().origin, north(0.5));
}

const POINT: Point = Point { cell: CellId(0xAAB3_0008), origin: Vec3::new(10.0, 180.0, 5.0) };
const FLAT: Goal = Goal::MoveToPosition(Vec3::new(202.0, -12.0, 5.0));
const NOBODY: ServerId = ServerId(9);

fn params() -> ErrandParams {
    ErrandParams { heading: 45.0, ..flags(0x3) }.with_flags(ErrandFlags::MAY_RUN)
}

#[rstest]
#[case(WireErrand::MoveToObject { target: OTHER, point: POINT, params: params(), run_rate: 2.0 }, Goal::MoveToObject(OTHER), 2.0)]
#[case(WireErrand::MoveToObject { target: NOBODY, point: POINT, params: params(), run_rate: 2.0 }, FLAT, 2.0)]
#[case(WireErrand::MoveToPosition { point: POINT, params: params(), run_rate: 3.0 }, FLAT, 3.0)]
#[case(WireErrand::TurnToObject { target: OTHER, heading: 70.0, params: params() }, Goal::TurnToObject(OTHER), 1.0)]
#[case(WireErrand::TurnToObject { target: NOBODY, heading: 70.0, params: params() }, Goal::TurnToHeading(70.0), 1.0)]
#[case(WireErrand::TurnToHeading { params: params() }, Goal::TurnToHeading(45.0), 1.0)]
fn a_servers_errand_falls_back_on_its_point_or_heading(
    #[case] errand: WireErrand,
    #[case] goal: Goal,
    #[case] rate: f32,
) {
    let mut rig = Rig::new();
    rig.place(Vec3::X * 9.0);
    let movement = ServerMovement::of_errand(M::SWORD_COMBAT, errand);
    rig.apply(&ServerMovement { long_jump: true, ..movement });
    let started = rig.body().journey().unwrap().errand();
    assert_eq!((started.goal, started.params.flags.bits()), (goal, 0x3));
    assert_eq!(rig.body().actor().run_rate(), rate);
    assert_eq!(rig.interpreter().interpreted().stance(), M::SWORD_COMBAT);
    assert!(!rig.interpreter().is_long_jumping());
}

#[rstest]
#[case(WireErrand::MoveToPosition { point: POINT, params: params(), run_rate: f32::NAN })]
#[case(WireErrand::MoveToPosition { point: Point { origin: Vec3::NAN, ..POINT }, params: params(), run_rate: 1.0 })]
#[case(WireErrand::MoveToPosition { point: POINT, params: ErrandParams { min: f32::NAN, ..params() }, run_rate: 1.0 })]
#[case(WireErrand::TurnToObject { target: OTHER, heading: f32::NAN, params: params() })]
#[case(WireErrand::TurnToObject { target: OTHER, heading: 0.0, params: ErrandParams { speed: f32::NAN, ..params() } })]
#[case(WireErrand::TurnToHeading { params: ErrandParams { heading: f32::NAN, ..params() } })]
fn a_servers_errand_that_is_not_finite_changes_nothing(#[case] errand: WireErrand) {
    let (mut rig, movement) = (Rig::new(), ServerMovement::of_errand(M::SWORD_COMBAT, errand));
    let before = rig.interpreter().clone();
    rig.world.apply_movement(rig.key, &movement, false, ANCHOR).unwrap_err();
    assert_eq!((rig.interpreter(), rig.legs()), (&before, None));
    assert!(movement.encode().is_err());
}
