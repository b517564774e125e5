//! Time that an object misses is never replayed, and time that it is given is never dropped.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{DataId, Frame, HookKind, MotionCommand as M, sample};
use acanim_runtime::wire::{ServerMovement, WireAction, WireState};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, WorldOptions};
use rstest::rstest;

use crate::rig::{Rig, SCRIPT, TICK, human, script, tagged};

const EIGHT_HOURS: f64 = 8.0 * 3600.0;

fn freeze(rig: &mut Rig, key: ObjectKey, frozen: bool) {
    let mut flags = rig.object(key).flags();
    flags.set(ObjectFlags::FROZEN, frozen);
    rig.world.set_flags(key, flags).unwrap();
}

fn send_away(rig: &mut Rig, _: ObjectKey, away: bool) {
    rig.world.set_viewer(Some(if away { Vec3::X * 200.0 } else { Vec3::ZERO })).unwrap();
}

fn take_out(rig: &mut Rig, key: ObjectKey, out: bool) {
    match out {
        true => rig.world.leave_world(key).unwrap(),
        false => rig.world.enter_world(key, Frame::IDENTITY, true).unwrap(),
    };
}

#[rstest]
#[case::frozen(freeze)]
#[case::out_of_the_world(take_out)]
#[case::stalled(|_: &mut Rig, _, _| {})]
fn a_windmill_makes_up_at_most_two_seconds_of_sounds(
    #[case] pause: fn(&mut Rig, ObjectKey, bool),
    #[values(ObjectFlags::empty(), ObjectFlags::STATIC)] flags: ObjectFlags,
) {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(sample::WINDMILL).with_flags(flags));
    pause(&mut rig, key, true);
    rig.after(EIGHT_HOURS);
    pause(&mut rig, key, false);
    rig.after(TICK);
    let grind = HookKind::Sound { sound_id: DataId(0x0A00_0002) };
    let grinds = |rig: &mut Rig| rig.hooks().into_iter().filter(|&hook| hook == grind).count();
    assert_eq!(grinds(&mut rig), 2, "one every two seconds, both ends counted");
    (0..8).for_each(|_| _ = rig.after(0.51));
    assert_eq!((grinds(&mut rig), rig.problems.len()), (2, 0));
}

#[test]
fn scripts_and_ramps_go_on_when_the_clock_is_set_back() {
    let entries = [(0.0, HookKind::Luminous { start: 0.0, end: 1.0, time: 1.0 }), (1.0, tagged(1))];
    let mut rig = Rig::with(vec![script(SCRIPT, &entries)]);
    let key = rig.enter(human());
    rig.world.play_script(key, SCRIPT).unwrap();
    let seen = [0.0, 0.25, -3600.0, 0.5, 0.25].map(|dt| {
        rig.after(dt);
        (rig.object(key).effects().parts()[0].luminosity, rig.hooks().len())
    });
    assert_eq!(seen, [(0.0, 1), (0.25, 0), (0.25, 0), (0.75, 0), (1.0, 1)]);
}

#[rstest]
#[case::far(send_away)]
#[case::frozen(freeze)]
fn a_creature_does_not_save_up_the_actions_that_it_misses(
    #[case] pause: fn(&mut Rig, ObjectKey, bool),
) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let send = |rig: &mut Rig, state| {
        rig.world
            .apply_movement(key, &ServerMovement::from(state), false, Default::default())
            .unwrap();
    };
    pause(&mut rig, key, true);
    for stamp in 1..=200 {
        let actions = vec![WireAction { motion: M::WAVE, stamp, autonomous: false, speed: 1.0 }];
        send(&mut rig, WireState { actions: actions.into(), ..WireState::default() });
        (0..3).for_each(|_| _ = rig.after(1.0));
    }
    assert!(rig.completions().iter().filter(|&&done| done == (M::WAVE, false)).count() >= 199);
    send(&mut rig, WireState { forward: Some(M::RUN_FORWARD), ..WireState::default() });
    pause(&mut rig, key, false);
    [TICK, 0.5].into_iter().for_each(|dt| _ = rig.after(dt));
    assert!(rig.object(key).root().origin.y > 1.0);
}

#[rstest]
#[case::a_far_door(ObjectSpec::new(sample::DOOR), M::ON, send_away)]
#[case::a_frozen_creature_that_gets_no_message(human(), M::WAVE, freeze)]
fn others_keep_their_links(
    #[case] spec: ObjectSpec,
    #[case] motion: M,
    #[case] pause: fn(&mut Rig, ObjectKey, bool),
) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    pause(&mut rig, key, true);
    rig.start(key, motion);
    (0..3).for_each(|_| _ = rig.after(1.0));
    pause(&mut rig, key, false);
    [TICK, 1.6].into_iter().for_each(|dt| _ = rig.after(dt));
    assert_eq!(rig.completions(), [(motion, true)]);
    assert_eq!(rig.object(key).effects().is_ethereal(), motion == M::ON);
}

#[rstest]
fn a_long_sleep_is_not_played_on_waking(
    #[values(freeze, take_out)] pause: fn(&mut Rig, ObjectKey, bool),
    #[values((ObjectFlags::empty(), 3.0), (ObjectFlags::STATIC, 6.0))] kind: (ObjectFlags, f64),
) {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(sample::WINDMILL).with_flags(kind.0));
    pause(&mut rig, key, true);
    (0..15).for_each(|_| _ = rig.after(0.1));
    pause(&mut rig, key, false);
    // An ordinary object that is thawed spends its first tick on starting its clock.
    let played = if rig.object(key).is_active() { 6.0 } else { kind.1 };
    (0..2).for_each(|_| _ = rig.after(0.1));
    assert!((rig.position(key) - played).abs() < 1e-6, "{}", rig.position(key));
}

#[rstest]
fn no_time_is_dropped_however_fast_the_frames_come(#[values(30, 4999, 5001)] rate: u32) {
    let mut rig = Rig::with_options(Vec::new(), WorldOptions::default().with_tick_gate(0.0));
    let key = rig.enter(human());
    rig.start(key, M::WALK_FORWARD);
    for frame in 1..=10 * rate {
        rig.world.frame(f64::from(frame) / f64::from(rate), &mut (), &mut []).unwrap();
    }
    assert!((rig.object(key).root().origin.y - 11.5).abs() < 0.1);
}
