//! Staying beside a target.

use acanim_dat_schema::{Frame, MotionCommand as M, sample};
use acanim_runtime::wire::{ErrandFlags, WireState};
use acanim_runtime::{Errand, ErrandEnd};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

fn stuck_to(origin: Vec3) -> Rig {
    let mut rig = Rig::new();
    rig.place(origin);
    rig.world.stick_to(rig.key, OTHER).unwrap();
    rig
}

#[rstest]
#[case::usual(4.0, 1.0, [1.0, 2.0, 2.5, 2.5])]
#[case::slow(4.0, 0.5, [0.5, 1.0, 1.5, 2.0])]
#[case::crawling(4.0, 0.000_02, [0.0; 4])]
#[case::no_rate(4.0, 0.000_009, [0.75, 1.5, 2.25, 2.5])]
#[case::overlapping(0.25, 1.0, [-1.0, -1.25, -1.25, -1.25])]
#[case::off_its_middle(0.0002, 1.0, [-1.0, -1.4998, -1.4998, -1.4998])]
#[case::in_its_middle(0.0001, 1.0, [0.0; 4])]
fn it_is_pulled_to_a_gap_from_its_target(
    #[case] distance: f32,
    #[case] rate: f32,
    #[case] path: [f32; 4],
) {
    let mut rig = stuck_to(north(distance));
    rig.world.set_run_rate(rig.key, Some(rate)).unwrap();
    for y in path {
        rig.tick(0.05, 1);
        assert_at(rig.origin(), north(y));
    }
}

#[rstest]
#[case::plain(|_: &mut Rig| {})]
#[case::giant(|rig: &mut Rig| rig.world.effects_mut(rig.key).unwrap().set_scale(3.0).unwrap())]
#[case::hidden(|rig: &mut Rig| rig.world.set_hidden(rig.key, true).unwrap())]
#[case::walking(|rig: &mut Rig| rig.press(M::WALK_FORWARD))]
#[case::in_the_air(|rig: &mut Rig| _ = rig.world.set_on_ground(rig.key, false).unwrap())]
fn the_pull_is_level_and_faces_the_target(#[case] prepare: fn(&mut Rig)) {
    let mut rig = stuck_to(Vec3::new(5.0, 6.0, 9.0));
    rig.put(Vec3::new(2.0, 2.0, 1.0), 250.0);
    prepare(&mut rig);
    rig.tick(0.05, 1);
    assert_at(rig.origin().with_z(0.0), [2.6, 2.8, 0.0]);
    assert_near(rig.heading(), 36.87, 0.01);
}

#[rstest]
fn a_stick_lasts_one_second(#[values(0.0, -50.0)] clock_change: f64) {
    let mut rig = Rig::new();
    rig.tick(EIGHTH, 20);
    rig.place(north(4.0));
    rig.world.stick_to(rig.key, OTHER).unwrap();
    rig.tick(clock_change, 1);
    rig.tick(EIGHTH, 8);
    assert_eq!((rig.body().stuck_to(), rig.body().target()), (Some(OTHER), Some(OTHER)));
    rig.tick(0.001, 1);
    assert_eq!((rig.body().stuck_to(), rig.body().target()), (None, None));
}

#[test]
fn it_still_pulls_in_the_quantum_that_ends_its_action_and_can_stick_again() {
    let mut rig = stuck_to(north(50.0));
    rig.world.controls(rig.key).unwrap().press(M::WAVE, 10.0).unwrap();
    rig.tick(0.2, 1);
    assert_eq!(rig.body().stuck_to(), None);
    rig.tick(0.2, 1);
    assert_at(rig.origin(), north(4.0));
    rig.world.stick_to(rig.key, OTHER).unwrap();
    rig.tick(0.2, 1);
    assert_at(rig.origin(), north(8.0));
}

#[rstest]
#[case::unstick(|rig: &mut Rig| rig.world.controls(rig.key).unwrap().unstick())]
#[case::sticking_to_nobody(|rig: &mut Rig| rig.world.stick_to(rig.key, acanim_runtime::wire::ServerId(9)).unwrap())]
#[case::errand(|rig: &mut Rig| rig.send(Errand::turn_to_heading(0.0)))]
#[case::message(|rig: &mut Rig| rig.apply(&state(M::NON_COMBAT, M::READY)))]
#[case::teleport(|rig: &mut Rig| rig.world.teleport(rig.key, Frame::IDENTITY, true).unwrap())]
#[case::leaving(|rig: &mut Rig| _ = rig.world.leave_world(rig.key).unwrap())]
#[case::new_table(|rig: &mut Rig| rig.world.set_table(rig.key, sample::HUMAN_TABLE).unwrap())]
#[case::target_goes(|rig: &mut Rig| rig.world.set_target(OTHER, None).unwrap())]
fn these_unstick(#[case] interrupt: fn(&mut Rig)) {
    let mut rig = stuck_to(north(4.0));
    interrupt(&mut rig);
    rig.tick(0.05, 1);
    assert_eq!((rig.body().stuck_to(), rig.origin()), (None, Vec3::ZERO));
}

#[rstest]
#[case::chase(Errand::follow(OTHER).with_flags(ErrandFlags::STICKY), Some(1.5))]
#[case::turn(Errand::turn_to_object(OTHER).with_flags(ErrandFlags::STICKY), Some(0.8))]
#[case::without_the_flag(Errand::follow(OTHER), None)]
#[case::point(Errand::move_to(north(0.5)).with_flags(ErrandFlags::STICKY), None)]
fn an_errand_may_stick_on_arrival(#[case] errand: Errand, #[case] distance: Option<f32>) {
    let mut rig = Rig::new();
    rig.place(north(1.7));
    rig.send(errand);
    rig.tick(0.1, 2);
    assert_eq!(
        (rig.ends(), rig.body().stuck_to()),
        (vec![ErrandEnd::Arrived], distance.map(|_| OTHER))
    );
    assert_near(1.7 - rig.origin().y, distance.unwrap_or(1.7), 1e-3);
}

#[test]
fn an_errand_that_fails_does_not_stick() {
    let mut rig = Rig::new();
    rig.place(north(10.0));
    let params = acanim_runtime::wire::ErrandParams { fail: 0.1, ..flags(0x81) };
    rig.send(Errand::follow(OTHER).with_params(params));
    rig.wait(0.5);
    assert_eq!((rig.ends(), rig.body().stuck_to()), (vec![ErrandEnd::TooFar], None));
}

#[rstest]
#[case(2, Some(OTHER))]
#[case(0, None)]
fn a_servers_state_sticks_to_an_id_other_than_zero(
    #[case] id: u32,
    #[case] stuck: Option<acanim_runtime::wire::ServerId>,
) {
    let mut rig = Rig::new();
    rig.place(north(4.0));
    rig.world.set_target(acanim_runtime::wire::ServerId(0), rig.world.target(OTHER)).unwrap();
    rig.apply(
        &WireState { stick_to: Some(acanim_runtime::ServerId(id)), ..WireState::default() }.into(),
    );
    assert_eq!(rig.body().stuck_to(), stuck);
}
