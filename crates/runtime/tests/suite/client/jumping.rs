//! Charging and jumping.

use acanim_dat_schema::records::{MotionData, MotionTable};
use acanim_dat_schema::{Assets, MotionCommand as M, sample};
use acanim_runtime::{Jump, ObjectFlags, WorldError};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

fn code<T>(outcome: Result<T, WorldError>) -> u32 {
    outcome.map_or_else(|error| error.code().unwrap(), |_| 0)
}

impl Rig {
    fn try_jump(&mut self, load: f32) -> u32 {
        code(self.world.jump(self.key, Jump::new(1.0, 300).with_load(load)))
    }

    fn try_charge(&mut self, load: f32) -> u32 {
        code(self.world.controls(self.key).unwrap().charge_jump(load).map_err(Into::into))
    }
}

#[rstest]
#[case::full(Jump::new(1.0, 300), 9.08653)]
#[case::tap(Jump::new(0.001, 300), 2.61916)]
#[case::half(Jump::new(0.5, 300), 6.42515)]
#[case::overcharged(Jump::new(3.0, 300), 9.08653)]
#[case::barely_charged(Jump::new(0.0002, 300), 2.61916)]
#[case::uncharged(Jump::new(0.0001, 300), 0.0)]
#[case::at_capacity(Jump::new(1.0, 300).with_load(1.0), 9.08653)]
#[case::burdened(Jump::new(1.0, 300).with_load(1.75), 4.54326)]
#[case::crushed(Jump::new(1.0, 300).with_load(5.0), 2.61916)]
#[case::the_hosts_own(Jump::new(1.0, 300).with_upward_speed(3.0), 3.0)]
fn the_upward_speed_follows_skill_charge_and_load(#[case] jump: Jump, #[case] speed: f32) {
    assert_near(jump.upward_speed(), speed, 1e-4);
}

#[rstest]
#[case(0.0, false, 0.001)]
#[case(0.4, false, 0.4)]
#[case(0.4, true, 0.5)]
#[case(1.5, false, 1.0)]
fn the_extent_is_the_time_charged(#[case] seconds: f32, #[case] dual: bool, #[case] extent: f32) {
    assert_eq!(Jump::extent_after(seconds, dual), extent);
}

#[test]
fn a_running_jump_is_heard_once_and_lands_where_gravity_says() {
    let mut rig = Rig::new();
    rig.world.controls(rig.key).unwrap().start(M::RUN_FORWARD, 1.0).unwrap();
    rig.put(Vec3::ZERO, 90.0);
    let launch = rig.world.jump(rig.key, Jump::new(1.0, 0).with_upward_speed(4.9)).unwrap();
    assert_at(launch, [0.0, 4.0, 4.9]);
    assert_eq!(rig.body().actor().sequencer().state().cycle().motion, M::FALLING);
    rig.tick(EIGHTH, 4);
    assert_at(rig.origin(), [2.0, 0.0, 1.225]);
    assert_eq!(rig.try_jump(5.0), 0x24);
    rig.tick(EIGHTH, 5);
    assert!(rig.body().actor().is_on_ground());
    assert_eq!(rig.ground.launches, [launch]);
}

#[rstest]
#[case(0.0001, 0)]
#[case(0.0002, 1)]
fn a_jump_without_a_velocity_is_no_launch(#[case] speed: f32, #[case] launches: usize) {
    let mut rig = Rig::new();
    rig.world.jump(rig.key, Jump::new(1.0, 0).with_upward_speed(speed)).unwrap();
    rig.tick(EIGHTH, 1);
    assert_eq!(rig.ground.launches.len(), launches);
}

#[test]
fn a_creature_without_gravity_may_jump_in_the_air() {
    let mut rig = Rig::of(assets(), human().without_flags(ObjectFlags::GRAVITY));
    assert_eq!([rig.try_jump(0.0), rig.try_jump(0.0)], [0, 0]);
}

#[rstest]
#[case(1.99, 0)]
#[case(2.0, 0x49)]
fn twice_its_capacity_is_too_much(#[case] load: f32, #[case] expected: u32) {
    let mut rig = Rig::new();
    assert_eq!(
        (rig.try_charge(load), rig.interpreter().is_long_jumping()),
        (expected, expected == 0)
    );
    rig.try_charge(0.0);
    assert_eq!((rig.try_jump(load), rig.interpreter().is_long_jumping()), (expected, false));
}

#[rstest]
#[case(Jump::new(f32::NAN, 1).with_upward_speed(1.0))]
#[case(Jump::new(1.0, 1).with_load(f32::NEG_INFINITY))]
#[case(Jump::new(1.0, 1).with_upward_speed(f32::INFINITY))]
fn a_jump_that_is_not_finite_changes_nothing(#[case] jump: Jump) {
    let mut rig = Rig::new();
    assert_eq!([rig.try_charge(f32::NAN), rig.try_charge(0.0)], [0x43, 0]);
    assert_eq!(code(rig.world.jump(rig.key, jump)), 0x43);
    assert!(rig.interpreter().is_long_jumping() && rig.body().actor().is_on_ground());
}

#[rstest]
#[case::walking(|rig: &mut Rig| rig.press(M::WALK_FORWARD))]
#[case::turning(|rig: &mut Rig| rig.press(M::TURN_LEFT))]
#[case::sidestepping(|rig: &mut Rig| rig.press(M::SIDE_STEP_LEFT))]
#[case::in_the_air(|rig: &mut Rig| _ = rig.try_jump(0.0))]
fn only_a_standing_charge_is_a_long_jump(#[case] prepare: fn(&mut Rig)) {
    let mut rig = Rig::new();
    prepare(&mut rig);
    assert_eq!((rig.try_charge(0.0), rig.interpreter().is_long_jumping()), (0, false));
}

#[test]
fn in_a_long_jump_the_keys_aim_without_walking() {
    let mut rig = Rig::new();
    rig.try_charge(0.0);
    rig.press(M::WALK_FORWARD);
    rig.wait(1.0);
    assert_eq!(rig.origin(), Vec3::ZERO);
    assert_at(rig.world.jump(rig.key, Jump::new(1.0, 300)).unwrap(), [0.0, 3.12, 9.08653]);
}

#[rstest]
#[case(0x4000_0008, 0x4000_0008, 0x48)]
#[case(0x1000_0057, 0x1000_0057, 0x48)]
#[case(0x4100_0012, 0x4100_0014, 0x48)]
#[case(0x4000_0016, 0x4000_0018, 0)]
#[case(0x4000_001E, 0x4000_0039, 0)]
#[case(0x1000_006F, 0x1000_0078, 0)]
#[case(0x1000_012B, 0x1000_0134, 0)]
#[case(0x1000_019B, 0x1000_019B, 0)]
fn a_range_of_commands_bars_a_jump(#[case] first: u32, #[case] last: u32, #[case] charge: u32) {
    for forward in first - 1..=last + 1 {
        let mut rig = Rig::new();
        // The table lacks most of these, so a whole movement would leave it standing.
        rig.world.controls(rig.key).unwrap().interpret(&state(M::NON_COMBAT, M(forward)), false);
        rig.world.remove_links(rig.key).unwrap();
        let expected = if (first..=last).contains(&forward) { [charge, 0x48] } else { [0, 0] };
        assert_eq!([rig.try_charge(0.0), rig.try_jump(0.0)], expected, "{forward:#X}");
    }
}

#[rstest]
#[case::key(|rig: &mut Rig| rig.press(M::READY))]
#[case::stop_all(|rig: &mut Rig| rig.world.controls(rig.key).unwrap().stop_all().unwrap())]
#[case::server(|rig: &mut Rig| rig.apply(&state(M::NON_COMBAT, M::READY)))]
fn getting_up_bars_a_jump_until_it_is_done(#[case] get_up: fn(&mut Rig)) {
    let mut rig = Rig::new();
    rig.press(M::SITTING);
    assert_eq!(rig.try_jump(2.0), 0x48, "a barred motion comes before the load");
    rig.wait(1.2);
    assert_eq!([rig.try_jump(2.0), rig.try_charge(2.0), rig.try_jump(0.0)], [0x49, 0x49, 0x48]);
    get_up(&mut rig);
    rig.wait(0.5);
    assert_eq!(rig.try_jump(0.0), 0x48);
    rig.wait(0.7);
    rig.press(M::WAVE);
    assert_eq!(rig.try_jump(0.0), 0);
}

#[test]
fn an_action_that_is_pressed_while_sitting_is_not_barred() {
    let mut table = MotionTable::new(sample::HUMAN_TABLE, M::NON_COMBAT, M::READY);
    let clip =
        || MotionData::new([acanim_dat_schema::records::AnimData::whole(sample::WALK, 30.0)]);
    table.add_cycle(M::NON_COMBAT, M::READY, clip());
    table.add_cycle(M::NON_COMBAT, M::SITTING, clip());
    table.add_link(M::NON_COMBAT, M::SITTING, M::WAVE, clip());
    let mut records = sample::records();
    records.insert(table);
    let mut rig = Rig::of(Assets::new(records), human());
    rig.press(M::SITTING);
    rig.press(M::WAVE);
    assert_eq!((rig.interpreter().pending().collect::<Vec<_>>(),), (vec![M::WAVE],));
    assert_eq!(rig.try_jump(2.0), 0x49, "the load comes before the forward motion");
}
