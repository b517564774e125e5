use acanim_dat_schema::MotionCommand as M;
use acanim_dat_schema::glam::Vec3;
use acanim_motiontable::{ActiveMotion, Event, MotionDone};
use acanim_runtime::{Actor, ObjectFlags};
use proptest::prelude::*;
use proptest::sample::select;
use rstest::rstest;

use crate::observed::ActorState;
use crate::rig::{Rig, human, lone};
use crate::seeded;

fn player() -> Actor {
    lone(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER | ObjectFlags::GRAVITY)
}

fn press(actor: &mut Actor, keys: &[M]) {
    keys.iter().for_each(|&key| actor.controls(()).press(key, 1.0).unwrap());
}

fn cycle(actor: &Actor) -> ActiveMotion {
    actor.sequencer().state().cycle()
}

fn physics(actor: &Actor) -> (Vec3, Vec3) {
    (actor.sequencer().sequence().velocity(), actor.sequencer().sequence().omega())
}

#[rstest]
#[case(M::WALK_FORWARD, None, M::WALK_FORWARD, 1.0)]
#[case(M::WALK_FORWARD, Some(2.0), M::RUN_FORWARD, 2.0)]
#[case(M::WALK_BACKWARDS, None, M::WALK_FORWARD, -0.65)]
#[case(M::WALK_BACKWARDS, Some(2.0), M::WALK_FORWARD, -1.3)]
#[case(M::RUN_FORWARD, Some(2.0), M::RUN_FORWARD, 1.0)]
#[case(M::TURN_LEFT, None, M::TURN_RIGHT, -1.0)]
#[case(M::TURN_RIGHT, Some(2.0), M::TURN_RIGHT, 1.5)]
#[case(M::SIDE_STEP_RIGHT, None, M::SIDE_STEP_RIGHT, 1.248)]
#[case(M::SIDE_STEP_LEFT, Some(2.0), M::SIDE_STEP_RIGHT, -2.496)]
#[case(M::SIDE_STEP_LEFT, Some(3.0), M::SIDE_STEP_RIGHT, -3.0)]
fn a_creatures_key_is_adjusted(
    #[case] key: M,
    #[case] run_rate: Option<f32>,
    #[case] motion: M,
    #[case] speed: f32,
) {
    let mut player = player();
    player.set_run_rate(run_rate).unwrap();
    player.controls(()).hold_run(run_rate.is_some()).unwrap();
    press(&mut player, &[key]);
    assert!(
        cycle(&player).motion == motion && (cycle(&player).speed - speed).abs() < 1e-6,
        "{:?}",
        cycle(&player)
    );
    player.controls(()).release(key).unwrap();
    assert_eq!(
        (cycle(&player), player.interpreter().raw()),
        (M::READY.into(), &Default::default())
    );
}

#[test]
fn anything_else_takes_its_keys_as_they_are() {
    let mut thing = lone(ObjectFlags::GRAVITY);
    assert_eq!(thing.controls(()).press(M::TURN_LEFT, 1.0).unwrap_err().code(), 0x43);
    assert!(
        !thing.has_cycle(M::NON_COMBAT, M::TURN_LEFT)
            && player().has_cycle(M::NON_COMBAT, M::TURN_LEFT)
    );
    assert!(
        player().has_cycle(M::SWORD_COMBAT, M::SITTING)
            && !player().has_cycle(M::NON_COMBAT, M::SLEEPING)
    );
}

#[test]
fn raw_keeps_the_keys_and_interpreted_what_plays() {
    let mut player = player();
    press(&mut player, &[M::WALK_BACKWARDS, M::TURN_LEFT, M::RUN_FORWARD, M::WAVE]);
    let (raw, played) = (player.interpreter().raw(), player.interpreter().interpreted());
    assert_eq!(
        (raw.forward(), raw.turn(), raw.actions()),
        (M::WALK_BACKWARDS.into(), Some(M::TURN_LEFT.into()), &[M::WAVE.into()][..])
    );
    assert_eq!(
        (played.forward(), played.turn()),
        (M::RUN_FORWARD.into(), Some(ActiveMotion::new(M::TURN_RIGHT, -1.0)))
    );
}

#[rstest]
#[case::the_same(M::NON_COMBAT, M::WALK_FORWARD)]
#[case::another(M::SWORD_COMBAT, M::READY)]
fn a_stance_resets_forward_though_raw_only_on_a_change(#[case] stance: M, #[case] raw_forward: M) {
    let mut player = player();
    press(&mut player, &[M::WALK_FORWARD, stance]);
    let (raw, played) = (player.interpreter().raw(), player.interpreter().interpreted());
    assert_eq!(
        (raw.forward().motion, played.forward().motion, played.stance()),
        (raw_forward, M::READY, stance)
    );
}

#[test]
fn in_the_air_a_stop_only_erases() {
    let mut player = player();
    press(&mut player, &[M::SWORD_COMBAT, M::WALK_FORWARD]);
    player.set_on_ground(false, &mut ());
    [M::SWORD_COMBAT, M::WALK_FORWARD]
        .into_iter()
        .for_each(|motion| player.controls(()).stop(motion).unwrap());
    assert_eq!(
        (player.interpreter().interpreted(), cycle(&player).motion),
        (&Default::default(), M::FALLING)
    );
}

#[rstest]
#[case::walking(false, &[M::WALK_FORWARD], Vec3::new(0.0, 3.12, 0.0))]
#[case::sitting(false, &[M::SITTING], Vec3::ZERO)]
#[case::shortened(true, &[M::WALK_FORWARD, M::SIDE_STEP_RIGHT], Vec3::new(3.51123, 9.36329, 0.0))]
fn the_state_velocity_is_for_the_host_alone(
    #[case] runs: bool,
    #[case] keys: &[M],
    #[case] expected: Vec3,
) {
    let mut player = player();
    player.set_run_rate(Some(2.5)).unwrap();
    player.controls(()).hold_run(runs).unwrap();
    press(&mut player, keys);
    assert!(player.state_velocity().abs_diff_eq(expected, 1e-5));
    assert_eq!(physics(&player).0.y, 0.0);
}

#[rstest]
#[case(ObjectFlags::CREATURE | ObjectFlags::GRAVITY, false)]
#[case(ObjectFlags::CREATURE, true)]
#[case(ObjectFlags::GRAVITY, true)]
fn only_a_creature_with_gravity_needs_the_ground(
    #[case] flags: ObjectFlags,
    #[case] may_walk: bool,
) {
    let mut actor = lone(flags);
    actor.set_on_ground(false, &mut ());
    assert_eq!(
        (actor.contact_allows_move(M::WALK_FORWARD), cycle(&actor).motion == M::READY),
        (may_walk, may_walk)
    );
    assert!(
        [M::DEAD, M::FALLING, M::TURN_RIGHT, M::TURN_LEFT]
            .into_iter()
            .all(|motion| actor.contact_allows_move(motion))
    );
}

#[rstest]
#[case::absent(&[], M::CHEER, 0x43)]
#[case::crouching(&[M::SWORD_COMBAT], M::CROUCH, 0x3F)]
#[case::sitting(&[M::SWORD_COMBAT], M::SITTING, 0x40)]
#[case::sleeping(&[M::SWORD_COMBAT], M::SLEEPING, 0x41)]
#[case::an_emote(&[M::SWORD_COMBAT], M::WAVE, 0x42)]
#[case::a_seventh_action(&[M::WAVE; 6], M::WAVE, 0x45)]
fn a_press_can_be_refused(#[case] before: &[M], #[case] key: M, #[case] code: u32) {
    let mut player = player();
    press(&mut player, before);
    let states = [player.interpreter().raw().clone(), player.interpreter().interpreted().clone()];
    assert_eq!(player.controls(()).press(key, 1.0).unwrap_err().code(), code);
    assert_eq!([player.interpreter().raw(), player.interpreter().interpreted()], states.each_ref());
}

#[test]
fn the_other_codes() {
    let mut player = player();
    player.set_on_ground(false, &mut ());
    assert_eq!(
        crate::rig::call_by_number(player.controls(()), 1, M::WAVE, 1.0).unwrap_err().code(),
        0x24
    );
    player.set_table(None, &mut ()).unwrap();
    assert!((1..=5).all(|number| {
        crate::rig::call_by_number(player.controls(()), number, M::WAVE, 1.0).unwrap_err().code()
            == 7
    }));
    assert_eq!(player.controls(()).hold_run(true).unwrap_err().code(), 7);
}

#[test]
fn a_speed_that_is_not_finite_changes_nothing() {
    let mut player = player();
    player.set_on_ground(false, &mut ());
    let before = ActorState::of(&player);
    assert!(
        player.controls(()).press(M::WALK_FORWARD, f32::NAN).is_err()
            && player.advance(f64::NAN, &mut ()).is_err()
    );
    assert_eq!(ActorState::of(&player), before);
}

#[test]
fn three_axes_keep_their_speeds_through_a_change_of_gait_and_end_at_zero() {
    let keys = [M::WALK_FORWARD, M::TURN_RIGHT, M::SIDE_STEP_RIGHT];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
        .map(|order| order.map(|index| keys[index]))
    {
        let mut player = player();
        press(&mut player, &order);
        for (runs, gait, turn) in [(true, M::RUN_FORWARD, -2.25), (false, M::WALK_FORWARD, -1.5)] {
            player.controls(()).hold_run(runs).unwrap();
            let (velocity, omega) = physics(&player);
            assert!(
                cycle(&player).motion == gait
                    && velocity.abs_diff_eq(Vec3::X * 1.56, 1e-6)
                    && omega == Vec3::Z * turn,
                "{order:?}"
            );
        }
        order.into_iter().for_each(|key| player.controls(()).release(key).unwrap());
        assert_eq!(
            (physics(&player), cycle(&player).motion),
            ((Vec3::ZERO, Vec3::ZERO), M::READY),
            "{order:?}"
        );
    }
}

#[test]
fn a_fall_and_a_landing_resume_what_is_held() {
    let mut player = player();
    press(&mut player, &[M::WALK_FORWARD, M::TURN_LEFT]);
    assert_eq!(player.set_on_ground(false, &mut ()), Some(Vec3::Y * 3.12));
    press(&mut player, &[M::SIDE_STEP_LEFT]);
    assert_eq!(
        (cycle(&player).motion, physics(&player)),
        (M::FALLING, (Vec3::ZERO, Vec3::Z * 1.5))
    );
    assert_eq!(player.advance(0.5, &mut ()).unwrap().origin, Vec3::ZERO);
    assert_eq!(player.set_on_ground(true, &mut ()), None);
    assert!(
        cycle(&player) == M::WALK_FORWARD.into()
            && physics(&player).0.x < -1.5
            && physics(&player).1 == Vec3::Z * 1.5
    );
}

#[test]
fn a_long_jump_holds_the_feet_until_the_launch() {
    let mut player = player();
    assert_eq!(player.clone().set_on_ground(false, &mut ()), None);
    player.controls(()).set_long_jump(true).unwrap();
    press(&mut player, &[M::WALK_FORWARD, M::SIDE_STEP_RIGHT]);
    player.controls(()).hold_run(true).unwrap();
    assert_eq!((cycle(&player).motion, physics(&player).0), (M::READY, Vec3::ZERO));
    assert!(
        player.set_on_ground(false, &mut ()).is_some_and(|launch| launch.y > 3.0)
            && !player.interpreter().is_long_jumping()
    );
}

#[test]
fn dying_cuts_the_links_short() {
    let (mut player, mut events) = (player(), Vec::new());
    press(&mut player, &[M::WAVE]);
    player.controls(&mut events).start(M::DEAD, 1.0).unwrap();
    assert_eq!(
        (events, player.interpreter().pending().collect::<Vec<_>>()),
        (vec![Event::MotionDone(MotionDone::new(M::WAVE, false))], vec![M::DEAD])
    );
}

#[test]
fn stop_all_lets_go_of_every_axis_in_both_states() {
    let mut player = player();
    press(&mut player, &[M::WALK_FORWARD, M::TURN_LEFT, M::SIDE_STEP_LEFT]);
    player.controls(()).stop_all().unwrap();
    assert_eq!(
        [player.interpreter().raw(), player.interpreter().interpreted()],
        [&Default::default(); 2]
    );
    assert_eq!((cycle(&player).motion, physics(&player)), (M::READY, (Vec3::ZERO, Vec3::ZERO)));
}

#[test]
fn a_lone_actor_gives_its_step_hooks_and_completions() {
    let (mut player, mut events) = (player(), Vec::new());
    player.controls(&mut events).press(M::READY, 1.0).unwrap();
    assert_eq!(events.len(), 1, "what takes no time completes in the call");
    press(&mut player, &[M::WALK_FORWARD, M::WAVE]);
    player.remove_links(&mut events);
    assert!(
        player.interpreter().raw().actions().is_empty()
            && player.interpreter().interpreted().actions().is_empty()
    );
    let step = player.advance(0.61, &mut events).unwrap();
    assert!(
        (step.origin.y - 0.7).abs() < 1e-5
            && matches!(events[..], [_, _, Event::MotionDone(_), Event::Hook(_)])
    );
}

#[test]
fn out_of_the_world_nothing_stays_pending() {
    let mut rig = Rig::new();
    let key = rig.world.create(human().without_flags(ObjectFlags::GRAVITY)).unwrap();
    rig.world.controls(key).unwrap().press(M::WAVE, 1.0).unwrap();
    let actor = rig.object(key).actor();
    assert!(
        actor.sequencer().pending().is_empty() && actor.interpreter().raw().actions().is_empty()
    );
}

const KEYS: &[M] = &[
    M::WALK_FORWARD,
    M::WALK_BACKWARDS,
    M::RUN_FORWARD,
    M::TURN_LEFT,
    M::TURN_RIGHT,
    M::SIDE_STEP_LEFT,
    M::SIDE_STEP_RIGHT,
    M::SITTING,
    M::WAVE,
    M::SLASH_LOW,
    M::DEAD,
    M::SWORD_COMBAT,
    M::NON_COMBAT,
    M::READY,
    M::CHEER,
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_interpreters_queue_follows_the_managers(calls in prop::collection::vec((1..12u32, select(KEYS), -2.0f32..2.0), 1..80)) {
        let mut player = player();
        for (call, key, number) in calls {
            match call {
                1..=5 => _ = crate::rig::call_by_number(player.controls(()), call, key, number),
                6 => player.controls(()).hold_run(number > 0.0).unwrap(),
                7 => _ = player.set_on_ground(number > -1.0, &mut ()),
                8 => player.remove_links(&mut ()),
                _ => _ = player.advance(number.abs().into(), &mut ()).unwrap(),
            }
            let managers: Vec<M> = player.sequencer().pending().iter().map(|pending| pending.motion).collect();
            prop_assert_eq!(player.interpreter().pending().collect::<Vec<_>>(), &managers[..]);
            prop_assert_eq!(player.interpreter().interpreted().actions().len(), managers.iter().filter(|it| it.is_action()).count());
        }
    }
}
