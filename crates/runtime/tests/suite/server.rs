use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::ActiveMotion;
use acanim_runtime::wire::{Anchor, ServerId, ServerMovement, WireAction, WireError, WireState};
use acanim_runtime::{Actor, ObjectFlags};
use proptest::prelude::*;
use rstest::rstest;

use crate::observed::ActorState;
use crate::rig::{Rig, human, lone};
use crate::seeded;

const EXAMPLE: [u8; 32] = [
    0, 0, 0x3D, 0, // header
    0xE7, 0, 0, 0, 0x3D, 0, 7, 0, 0x0D, 0, // mask and commands
    0, 0, 0x20, 0x40, 0, 0, 0xC0, 0xBF, // speeds
    0x87, 0, 5, 0x80, 0, 0, 0x80, 0x3F, 0, 0, // action and padding
];

fn wave(stamp: u16, autonomous: bool) -> WireAction {
    WireAction { motion: M::WAVE, stamp, autonomous, speed: 1.0 }
}

fn acting(actions: Vec<WireAction>) -> ServerMovement {
    ServerMovement::from(WireState { actions: actions.into(), ..WireState::default() })
}

fn going(forward: M, speed: f32) -> WireState {
    WireState { forward: Some(forward), forward_speed: Some(speed), ..WireState::default() }
}

fn remote() -> Actor {
    lone(ObjectFlags::CREATURE | ObjectFlags::GRAVITY)
}

fn waves(actor: &Actor) -> usize {
    actor.sequencer().state().actions().len()
}

#[test]
fn the_documented_example_decodes_and_encodes() {
    let (stance, turn, turn_speed) = (Some(M::NON_COMBAT), Some(M::TURN_RIGHT), Some(-1.5));
    let movement = ServerMovement::from(WireState {
        stance,
        turn,
        turn_speed,
        actions: vec![wave(5, true)].into(),
        ..going(M::RUN_FORWARD, 2.5)
    });
    assert_eq!(ServerMovement::decode(&EXAMPLE), Ok((movement.clone(), &[][..])));
    assert_eq!(movement.encode().unwrap(), EXAMPLE);
}

#[test]
fn a_body_cut_at_any_byte_is_an_error() {
    let mut sticking = [&EXAMPLE[..], &[1, 2, 3, 4]].concat();
    sticking[1] = 1;
    assert!(ServerMovement::decode(&sticking).unwrap().0.target() == Some(ServerId(0x0403_0201)));
    assert!((0..sticking.len()).all(|length| matches!(
        ServerMovement::decode(&sticking[..length]),
        Err(WireError::CutShort(_))
    )));
}

#[rstest]
#[case::stance(2, [0x9C, 1], WireError::UnknownIndex(412))]
#[case::forward(10, [0xFF, 0xFF], WireError::UnknownIndex(0xFFFF))]
#[case::action(22, [0x9C, 1], WireError::UnknownIndex(412))]
#[case::speed(16, [0x80, 0x7F], WireError::NotFinite("speeds"))]
#[case::action_speed(28, [0xC0, 0xFF], WireError::NotFinite("actions"))]
fn a_bad_field_is_an_error(
    #[case] offset: usize,
    #[case] bytes: [u8; 2],
    #[case] error: WireError,
) {
    let mut body = EXAMPLE;
    body[offset..offset + 2].copy_from_slice(&bytes);
    assert_eq!(ServerMovement::decode(&body), Err(error));
}

#[rstest]
#[case(ServerMovement::from(going(M(0x4000_0003), 1.0)), WireError::UnknownCommand(M(0x4000_0003)))]
#[case(ServerMovement::from(going(M::READY, f32::NAN)), WireError::NotFinite("speeds"))]
#[case(acting(vec![wave(1, false); 32]), WireError::TooLarge)]
#[case(acting(vec![wave(0x8000, false)]), WireError::TooLarge)]
fn what_the_format_cannot_hold_is_not_encoded(
    #[case] movement: ServerMovement,
    #[case] error: WireError,
) {
    assert_eq!(movement.encode(), Err(error));
}

#[test]
fn a_remote_player_walks_runs_turns_and_stops_by_messages_alone() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let turning =
        WireState { turn: Some(M::TURN_RIGHT), turn_speed: Some(-1.0), ..WireState::default() };
    let [walk, run, turn, stop] =
        [going(M::WALK_FORWARD, 1.0), going(M::RUN_FORWARD, 2.0), turning, WireState::default()]
            .map(|state| {
                let bytes = ServerMovement::from(state).encode().unwrap();
                rig.world
                    .apply_movement(
                        key,
                        &ServerMovement::decode(&bytes).unwrap().0,
                        true,
                        Anchor(0),
                    )
                    .unwrap();
                rig.after(0.51);
                let before = rig.object(key).root();
                rig.after(1.0);
                let after = rig.object(key).root();
                (
                    (after.origin - before.origin).length(),
                    (after.rotation * before.rotation.inverse()).to_scaled_axis().z,
                )
            });
    for ((distance, angle), expected) in
        [(walk, (1.167, 0.0)), (run, (8.0, 0.0)), (turn, (0.0, 1.5)), (stop, (0.0, 0.0))]
    {
        assert!(
            (distance - expected.0).abs() < 0.01 && (angle - expected.1).abs() < 0.06,
            "{distance} m, {angle} rad"
        );
    }
    assert!(rig.object(key).actor().interpreter().pending().len() == 0);
    assert_eq!(rig.object(key).actor().run_rate(), 2.0, "the last run's speed is remembered");
}

#[rstest]
#[case::in_order(&[1, 2, 3], 3)]
#[case::repeated(&[5, 5], 1)]
#[case::stale(&[5, 4], 1)]
#[case::the_first_stamp_is_above_0(&[0], 0)]
#[case::wrapping(&[0x3FFF, 0x7FFE, 1], 3)]
#[case::half_the_range_ahead(&[0x4000], 0)]
#[case::just_under_half_behind(&[0x3FFF, 0x4000, 1], 2)]
#[case::half_the_range_behind(&[0x3FFF, 0x4001, 1], 3)]
#[case::from_before_the_wrap(&[1, 0x7FFE], 1)]
#[case::without_a_limit(&[1, 2, 3, 4, 5, 6, 7, 8], 8)]
fn only_an_action_with_a_new_stamp_plays(#[case] stamps: &[u16], #[case] played: usize) {
    let mut actor = remote();
    stamps.iter().for_each(|&stamp| {
        crate::rig::apply(&mut actor, &acting(vec![wave(stamp, false)]), false, &mut ()).unwrap();
    });
    assert_eq!(waves(&actor), played);
}

#[rstest]
#[case::the_whole_message(true, false, 0)]
#[case::one_action(false, true, 0)]
#[case::the_servers_own(false, false, 1)]
fn the_local_player_skips_its_own_echoes(
    #[case] message: bool,
    #[case] action: bool,
    #[case] played: usize,
) {
    let (mut local, mut other) =
        (lone(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER), remote());
    for actor in [&mut local, &mut other] {
        crate::rig::apply(actor, &acting(vec![wave(1, action)]), message, &mut ()).unwrap();
    }
    assert_eq!((waves(&local), waves(&other)), (played, 1));
}

#[test]
fn a_server_overrules_the_keys_until_the_next_press() {
    let mut local = lone(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER);
    local.controls(()).press(M::WALK_FORWARD, 1.0).unwrap();
    crate::rig::apply(
        &mut local,
        &ServerMovement::from(going(M::WALK_FORWARD, 0.5)),
        false,
        &mut (),
    )
    .unwrap();
    local.controls(()).hold_run(true).unwrap();
    assert!(!local.interpreter().is_autonomous());
    assert_eq!(local.sequencer().state().cycle(), ActiveMotion::new(M::WALK_FORWARD, 0.5));
}

#[test]
fn forward_may_be_an_action_and_instant_motions_wait_for_the_next_step() {
    let (mut actor, mut events) = (remote(), Vec::new());
    let movement = ServerMovement { long_jump: true, ..ServerMovement::from(going(M::WAVE, 1.0)) };
    crate::rig::apply(&mut actor, &movement, false, &mut events).unwrap();
    assert_eq!(
        (actor.interpreter().pending().collect::<Vec<_>>(), events.len()),
        (vec![M::NON_COMBAT, M::WAVE], 0)
    );
    assert!(
        actor.interpreter().is_long_jumping()
            && actor.interpreter().interpreted().actions().is_empty()
    );
}

#[test]
fn a_speed_that_is_not_finite_changes_nothing() {
    let mut actor = remote();
    let before = ActorState::of(&actor);
    let movement = ServerMovement::from(WireState {
        stance: Some(M::SWORD_COMBAT),
        ..going(M::RUN_FORWARD, f32::INFINITY)
    });
    assert!(crate::rig::apply(&mut actor, &movement, true, &mut ()).is_err());
    assert_eq!(ActorState::of(&actor), before);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_changed_body_is_refused_or_plays_and_survives_a_round_trip(changes in prop::collection::vec((0..32usize, any::<u8>()), 1..4)) {
        let mut body = [EXAMPLE, [0; 32]].concat();
        changes.into_iter().for_each(|(index, value)| body[index] = value);
        if let Ok((movement, _)) = ServerMovement::decode(&body) {
            let bytes = movement.encode().unwrap();
            prop_assert_eq!(ServerMovement::decode(&bytes), Ok((movement.clone(), &[][..])));
            let mut actor = remote();
            crate::rig::apply(&mut actor, &movement, false, &mut ()).unwrap();
            prop_assert!(actor.advance(0.1, &mut ()).unwrap().is_finite() && actor.state_velocity().is_finite());
        }
    }
}
