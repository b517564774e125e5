//! What the interpreter keeps, and forgets, through hops, messages and the run key.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{HookKind, MotionCommand as M, sample};
use acanim_motiontable::{ActiveMotion, Event, MotionDone};
use acanim_runtime::wire::{ServerMovement, WireState};
use acanim_runtime::{Actor, ObjectFlags, ObjectSpec};
use rstest::rstest;

use crate::observed::ActorState;
use crate::rig::{Rig, human, lone};

fn creature(flags: ObjectFlags) -> Actor {
    lone(ObjectFlags::CREATURE | ObjectFlags::GRAVITY | flags)
}

fn cycle(actor: &Actor) -> ActiveMotion {
    actor.sequencer().state().cycle()
}

fn hop(actor: &mut Actor) {
    [false, true].into_iter().for_each(|on_ground| _ = actor.set_on_ground(on_ground, &mut ()));
}

fn send(actor: &mut Actor, state: WireState, long_jump: bool) {
    let stance = state.stance.unwrap_or(M::NON_COMBAT);
    let movement = ServerMovement { stance, long_jump, ..ServerMovement::from(state) };
    crate::rig::apply(actor, &movement, false, &mut ()).unwrap();
}

fn going(forward: M) -> WireState {
    WireState { forward: Some(forward), ..WireState::default() }
}

#[test]
fn hopping_does_not_speed_a_runner_up() {
    let mut player = creature(ObjectFlags::LOCAL_PLAYER);
    player.controls(()).hold_run(true).unwrap();
    player.controls(()).press(M::WALK_FORWARD, 1.5).unwrap();
    for _ in 0..3 {
        hop(&mut player);
        assert_eq!(
            (cycle(&player), player.run_rate()),
            (ActiveMotion::new(M::RUN_FORWARD, 1.5), 1.0)
        );
    }
}

#[rstest]
fn a_key_that_is_released_after_the_server_stopped_it_stays_released(
    #[values(M::WALK_FORWARD, M::WALK_BACKWARDS, M::TURN_LEFT, M::SIDE_STEP_RIGHT)] key: M,
    #[values(hop, |it: &mut Actor| it.controls(()).hold_run(true).unwrap())] replay: fn(&mut Actor),
) {
    let mut player = creature(ObjectFlags::LOCAL_PLAYER);
    player.controls(()).press(key, 1.0).unwrap();
    send(&mut player, going(M::READY), false);
    assert!(!player.interpreter().is_autonomous());
    assert_eq!(player.controls(()).release(key).unwrap_err().code(), 0x43);
    assert!(player.interpreter().is_autonomous(), "even a refused release takes over");
    replay(&mut player);
    assert_eq!(
        (cycle(&player), player.interpreter().raw()),
        (M::READY.into(), &Default::default())
    );
}

#[rstest]
fn a_release_stops_the_gait_whatever_the_run_key_has_done_since(
    #[values(ObjectFlags::empty(), ObjectFlags::LOCAL_PLAYER)] flags: ObjectFlags,
    #[values(false, true)] ran_at_first: bool,
) {
    let mut actor = creature(flags);
    actor.controls(()).hold_run(ran_at_first).unwrap();
    actor.controls(()).press(M::WALK_FORWARD, 1.0).unwrap();
    actor.controls(()).hold_run(!ran_at_first).unwrap();
    assert_eq!(actor.interpreter().holds_run(), !ran_at_first);
    actor.controls(()).release(M::WALK_FORWARD).unwrap();
    assert_eq!(cycle(&actor), M::READY.into());
}

#[rstest]
fn an_action_that_came_as_the_forward_motion_plays_once(
    #[values(hop, |it: &mut Actor| it.controls(()).hold_run(true).unwrap())] replay: fn(&mut Actor),
) {
    let (mut actor, mut events) = (creature(ObjectFlags::empty()), Vec::new());
    send(&mut actor, WireState { stance: Some(M::SWORD_COMBAT), ..going(M::SLASH_HIGH) }, false);
    actor.advance(3.0, &mut events).unwrap();
    replay(&mut actor);
    actor.advance(3.0, &mut events).unwrap();
    let is_blow = |event: &&Event| matches!(event, Event::Hook(it) if matches!(it.kind, HookKind::Attack { .. }));
    assert_eq!((events.iter().filter(is_blow).count(), cycle(&actor).motion), (1, M::READY));
}

#[rstest]
#[case::standing(M::READY)]
#[case::running(M::RUN_FORWARD)]
#[case::told_to_fall(M::FALLING)]
fn a_creature_that_loses_its_gravity_in_the_air_still_lands(#[case] forward: M) {
    let mut actor = creature(ObjectFlags::empty());
    actor.controls(()).start(forward, 1.0).unwrap();
    actor.set_on_ground(false, &mut ());
    actor.set_flags(ObjectFlags::CREATURE);
    assert_eq!(cycle(&actor).motion, M::FALLING);
    actor.set_on_ground(true, &mut ());
    assert_eq!(cycle(&actor).motion, forward);
}

#[rstest]
#[case::leaving(ObjectFlags::empty(), false, true)]
#[case::landing(ObjectFlags::empty(), true, true)]
#[case::leaving_without_gravity(ObjectFlags::GRAVITY, false, false)]
#[case::landing_without_gravity(ObjectFlags::GRAVITY, true, false)]
fn a_change_of_ground_cuts_the_links_of_what_falls(
    #[case] cleared: ObjectFlags,
    #[case] on_ground: bool,
    #[case] cuts: bool,
) {
    let (mut actor, mut events) =
        (lone((ObjectFlags::CREATURE | ObjectFlags::GRAVITY) - cleared), Vec::new());
    actor.set_on_ground(!on_ground, &mut ());
    let motion = if on_ground { M::FALLING } else { M::WAVE };
    actor.controls(()).start(motion, 1.0).unwrap();
    actor.set_on_ground(on_ground, &mut events);
    assert_eq!(events.contains(&Event::MotionDone(MotionDone::new(motion, false))), cuts);
}

#[test]
fn the_stance_in_a_servers_state_outlasts_the_next_key() {
    let mut player = creature(ObjectFlags::LOCAL_PLAYER);
    let state = WireState { stance: Some(M::SWORD_COMBAT), ..WireState::default() };
    let movement = ServerMovement { stance: M::NON_COMBAT, ..ServerMovement::from(state) };
    crate::rig::apply(&mut player, &movement, false, &mut ()).unwrap();
    player.controls(()).press(M::WALK_FORWARD, 1.0).unwrap();
    hop(&mut player);
    let stances = [player.interpreter().raw().stance(), player.sequencer().state().stance()];
    assert_eq!(stances, [M::SWORD_COMBAT; 2]);
}

#[rstest]
fn a_server_begins_and_ends_a_long_jump_during_which_steps_wait(
    #[values(M::WALK_FORWARD, M::RUN_FORWARD, M::SIDE_STEP_RIGHT)] motion: M,
) {
    let mut actor = creature(ObjectFlags::empty());
    for long_jump in [true, false] {
        send(&mut actor, going(M::READY), long_jump);
        assert_eq!(actor.interpreter().is_long_jumping(), long_jump);
        actor.controls(()).start(motion, 1.0).unwrap();
        assert_eq!(cycle(&actor).motion, if long_jump { M::READY } else { motion });
        assert_ne!(actor.state_velocity(), Vec3::ZERO);
    }
}

#[rstest]
#[case::a_press(1, true)]
#[case::a_start(2, false)]
#[case::a_release(3, true)]
#[case::a_stop(4, false)]
fn a_refused_call_changes_nothing_but_who_is_in_charge(
    #[case] call: u32,
    #[case] takes_over: bool,
) {
    let mut actor = creature(ObjectFlags::LOCAL_PLAYER);
    actor.controls(()).start(M::WAVE, 1.0).unwrap();
    let (before, playing) = (ActorState::of(&actor), actor.sequencer().sequence().nodes().to_vec());
    assert!(crate::rig::call_by_number(actor.controls(()), call, M::CHEER, 1.0).is_err());
    assert_eq!(actor.sequencer().sequence().nodes(), playing);
    assert_eq!(actor.interpreter().is_autonomous(), takes_over);
    assert_eq!(ActorState::of(&actor) == before, !takes_over);
}

#[test]
fn a_refused_death_still_skips_the_links_as_the_docs_say() {
    let mut rig = Rig::new();
    let door = rig.enter(ObjectSpec::new(sample::DOOR));
    rig.start(door, M::ON);
    assert_eq!(rig.world.controls(door).unwrap().start(M::DEAD, 1.0).unwrap_err().code(), 0x43);
    rig.after(0.0);
    assert_eq!((rig.cycle(door), rig.completions()), (M::ON, vec![(M::ON, false)]));
}

#[test]
fn the_world_can_be_used_again_while_controls_are_still_in_scope() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let mut controls = rig.world.controls(key).unwrap();
    controls.start(M::RUN_FORWARD, 1.0).unwrap();
    rig.after(0.5);
    assert!(rig.object(key).root().origin.y > 1.0);
}
