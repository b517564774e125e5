//! Sliding to a server's position.

use acanim_dat_schema::{Frame, MotionCommand as M};
use acanim_runtime::{CorrectionLimit, Errand, facing};
use glam::{Quat, Vec3};
use rstest::rstest;

use super::rig::*;

impl Rig {
    fn correct(&mut self, origin: Vec3, heading: f32) {
        let to = Frame::new(origin, facing(heading));
        self.world.correct_to(self.key, to, CorrectionLimit::INDOORS).unwrap();
    }

    fn queued(&self) -> usize {
        self.body().queued_corrections()
    }

    /// The number of the quantum after which nothing is queued.
    fn quanta_to_settle(&mut self) -> usize {
        let has_settled = |_: &usize| {
            self.tick(0.05, 1);
            self.queued() == 0
        };
        (1..200).find(has_settled).unwrap()
    }
}

fn against_a_wall() -> Rig {
    let mut rig = Rig::new();
    rig.ground.is_blocked = true;
    rig
}

#[rstest]
#[case::plain(|_: &mut Rig| {})]
#[case::giant(|rig: &mut Rig| rig.world.effects_mut(rig.key).unwrap().set_scale(3.0).unwrap())]
#[case::hidden(|rig: &mut Rig| rig.world.set_hidden(rig.key, true).unwrap())]
fn a_metre_takes_three_steps_and_is_finished_in_the_fourth(#[case] prepare: fn(&mut Rig)) {
    let mut rig = Rig::new();
    prepare(&mut rig);
    rig.put(Vec3::X, 30.0);
    rig.correct(Vec3::X + north(1.0), 100.0);
    for (y, queued) in [(0.4, 1), (0.8, 1), (1.0, 1), (1.0, 0)] {
        rig.tick(0.05, 1);
        assert_at(rig.origin(), [1.0, y, 0.0]);
        assert_near(rig.heading(), 100.0, 0.01);
        assert_eq!(rig.queued(), queued);
    }
}

#[rstest]
#[case::standing(2.0, M::READY, 0.8)]
#[case::walking(2.0, M::WALK_FORWARD, 0.8)]
#[case::running(2.0, M::RUN_FORWARD, 1.2)]
#[case::no_rate(0.000_02, M::READY, 0.375)]
#[case::crawling(0.0002 / 8.0, M::READY, 0.0)]
fn the_speed_follows_the_run(#[case] rate: f32, #[case] forward: M, #[case] step: f32) {
    let mut rig = Rig::of(assets(), human().with_run_rate(rate));
    rig.world.controls(rig.key).unwrap().start(forward, 3.0).unwrap();
    rig.correct(Vec3::X * 10.0, 0.0);
    rig.tick(0.05, 1);
    assert_at(rig.origin(), Vec3::X * step);
}

#[rstest]
#[case::far(1.0, 10, true)]
#[case::not_near_enough(0.2, 10, true)]
#[case::near_enough(0.199, 10, false)]
#[case::at_the_limit(20.0, 10, true)]
#[case::over_the_limit(20.01, 1, true)]
fn against_a_wall_it_gives_up(#[case] y: f32, #[case] quanta: usize, #[case] snaps: bool) {
    let mut rig = against_a_wall();
    rig.correct(north(y), 0.0);
    assert_eq!(rig.quanta_to_settle(), quanta);
    assert_eq!(rig.origin(), north(if snaps { y } else { 0.0 }));
}

#[test]
fn the_host_may_refuse_a_snap() {
    let mut rig = against_a_wall();
    rig.ground.refuses_snaps = true;
    rig.correct(north(1.0), 0.0);
    assert_eq!((rig.quanta_to_settle(), rig.origin()), (10, Vec3::ZERO));
}

/// At 8 m/s, five quanta could cover 2 m.
#[rstest]
#[case(0.59, 5)]
#[case(0.61, 10)]
fn a_window_has_to_gain_three_tenths_of_the_full_speed(#[case] gain: f32, #[case] quanta: usize) {
    let mut rig = against_a_wall();
    rig.correct(north(5.0), 0.0);
    rig.tick(0.05, 5);
    rig.put(north(gain), 0.0);
    assert_eq!(rig.quanta_to_settle(), quanta);
}

#[test]
fn a_stick_excuses_a_lack_of_progress_and_has_the_last_word() {
    let mut rig = Rig::new();
    rig.place(north(1.5));
    rig.world.stick_to(rig.key, OTHER).unwrap();
    rig.correct(Vec3::X * 5.0, 0.0);
    rig.tick(0.05, 18);
    assert_eq!(rig.queued(), 1);
    assert_at(rig.origin(), Vec3::ZERO);
}

#[rstest]
#[case(3, 20)]
#[case(4, 25)]
#[case(9, 25)]
fn four_failures_put_it_at_the_last_position(#[case] positions: u8, #[case] quanta: usize) {
    let mut rig = against_a_wall();
    (1..=positions).for_each(|y| rig.correct(north(y.into()), 0.0));
    assert_eq!((rig.quanta_to_settle(), rig.origin()), (quanta, north(positions.into())));
}

#[test]
fn reaching_the_last_position_forgives_a_failure() {
    let mut rig = against_a_wall();
    rig.correct(north(1.0), 0.0);
    rig.correct(north(-1.0), 0.0);
    rig.tick(0.05, 10);
    rig.ground.is_blocked = false;
    rig.quanta_to_settle();
    assert_at(rig.origin(), north(-1.0));
}

#[rstest]
#[case::apart(&[1.0, 2.0, 2.051], 3)]
#[case::close(&[1.0, 2.0, 2.049], 2)]
#[case::close_to_two(&[1.0, 1.96, 2.04, 2.0], 2)]
#[case::close_to_an_earlier_one(&[1.0, 2.0, 1.0], 3)]
#[case::where_it_is(&[1.0, 0.05], 0)]
#[case::nearly_where_it_is(&[1.0, 0.051], 2)]
fn a_position_replaces_those_that_it_repeats(#[case] positions: &[f32], #[case] queued: usize) {
    let mut rig = Rig::new();
    positions.iter().for_each(|&y| rig.correct(north(y), 0.0));
    assert_eq!(rig.queued(), queued);
}

#[rstest]
#[case(0.049, 0)]
#[case(0.05, 1)]
fn a_position_within_five_centimetres_is_reached(#[case] left: f32, #[case] queued: usize) {
    let mut rig = against_a_wall();
    rig.correct(north(1.0), 0.0);
    rig.put(north(1.0).with_x(left), 0.0);
    rig.tick(0.05, 1);
    assert_eq!(rig.queued(), queued);
}

#[rstest]
#[case(20, -0.4)]
#[case(21, 0.4)]
fn the_oldest_of_twenty_is_dropped(#[case] count: u8, #[case] first_step: f32) {
    let mut rig = Rig::new();
    rig.correct(north(-1.0), 0.0);
    // The last ones are over the limit from the object, but not from the one before.
    (1..count).for_each(|y| rig.correct(north(2.0 * f32::from(y)), 0.0));
    rig.tick(0.05, 1);
    assert_eq!(rig.queued(), 20);
    assert_at(rig.origin(), north(first_step));
}

#[rstest]
fn an_object_on_an_errand_keeps_its_own_heading(
    #[values(&[0.01][..], &[1.0], &[1.0, 50.0])] positions: &[f32],
    #[values(false, true)] has_errand: bool,
) {
    let mut rig = Rig::new();
    if has_errand {
        rig.send(Errand::move_to(north(90.0)));
    }
    positions.iter().for_each(|&y| rig.correct(north(y), 10.0));
    rig.tick(0.05, 1);
    assert_near(rig.heading(), if has_errand { 0.0 } else { 10.0 }, 0.01);
}

#[test]
fn it_waits_for_the_ground() {
    let mut rig = Rig::new();
    rig.put(Vec3::Z * 50.0, 0.0);
    rig.world.set_on_ground(rig.key, false).unwrap();
    rig.correct(Vec3::new(1.0, 0.0, 50.0), 0.0);
    rig.tick(0.05, 20);
    assert_eq!((rig.origin().x, rig.queued()), (0.0, 1));
}

#[rstest]
#[case::clear(|rig: &mut Rig| rig.world.controls(rig.key).unwrap().clear_corrections())]
#[case::teleport(|rig: &mut Rig| rig.world.teleport(rig.key, Frame::IDENTITY, true).unwrap())]
#[case::leaving(|rig: &mut Rig| _ = rig.world.leave_world(rig.key).unwrap())]
fn these_forget_even_a_far_position(#[case] interrupt: fn(&mut Rig)) {
    let mut rig = Rig::new();
    rig.correct(north(50.0), 0.0);
    interrupt(&mut rig);
    rig.tick(0.05, 1);
    assert_eq!((rig.queued(), rig.origin()), (0, Vec3::ZERO));
}

#[test]
fn a_shift_moves_the_queued_positions() {
    let mut rig = Rig::new();
    rig.correct(north(1.0), 0.0);
    rig.tick(0.05, 1);
    rig.world.shift(Vec3::X * 192.0).unwrap();
    assert_eq!(rig.quanta_to_settle(), 3);
    assert_at(rig.origin(), [192.0, 1.0, 0.0]);
}

#[rstest]
#[case(Frame::at(Vec3::NAN), 20.0)]
#[case(Frame::new(Vec3::Y, Quat::from_array([0.0; 4])), 20.0)]
#[case(Frame::at(Vec3::Y), f32::NAN)]
fn a_bad_position_or_limit_is_refused(#[case] to: Frame, #[case] limit: f32) {
    let mut rig = Rig::new();
    rig.world.correct_to(rig.key, to, CorrectionLimit(limit)).unwrap_err();
    assert_eq!(rig.queued(), 0);
}

#[test]
fn a_position_just_five_centimetres_from_the_last_is_another() {
    let mut rig = Rig::new();
    rig.correct(north(1.0), 0.0);
    rig.correct(north(1.0).with_x(0.05), 0.0);
    assert_eq!(rig.queued(), 2);
}
