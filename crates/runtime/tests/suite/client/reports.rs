//! When the local player's position is reported, and what the host hears of a teleport.

use acanim_dat_schema::MotionCommand as M;
use acanim_runtime::wire::{ServerMessage, Stamp};
use acanim_runtime::{
    Contact, Host, Input, Jump, LevelFloor, Message, Move, PositionUpdate, Role, ServerId,
    StateWord,
};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

/// The frames, from 1, after which a report is due.
fn reports(client: &mut Client, frames: usize, host: &mut impl Host) -> Vec<usize> {
    let is_due = |_: &usize| {
        client.play(FRAME, host);
        client.roster.report_position(&client.world);
        client.roster.take_notices().any(|notice| in_words(&notice) == "send F753")
    };
    (1..=frames).filter(is_due).collect()
}

fn player() -> Client {
    let mut client = Client::with(person(Role::LocalPlayer));
    assert_eq!(reports(&mut client, 60, &mut LevelFloor(0.0)), [1], "once, while it stands still");
    client
}

#[rstest]
#[case::walking(Input::KeyDown(M::WALK_FORWARD, 1.0), &[30, 60])]
#[case::turning(Input::KeyDown(M::TURN_LEFT, 1.0), &[30, 60])]
#[case::into_the_next_block(Input::KeyDown(M::WALK_BACKWARDS, 1.0), &[2, 32, 62])]
#[case::a_jump_on_the_spot(Input::Jump(Jump::new(1.0, 300)), &[])]
fn a_report_is_due_each_second_and_in_a_new_cell(#[case] input: Input, #[case] expected: &[usize]) {
    let mut client = player();
    client.press(input);
    assert_eq!(reports(&mut client, 70, &mut LevelFloor(0.0)), expected);
}

#[test]
fn a_report_is_due_on_another_plane() {
    struct Ramp;
    impl Host for Ramp {
        fn collide(&mut self, step: &Move) -> Contact {
            let up = (step.end().origin.y - 0.5).max(0.0);
            step.over_slope(
                up,
                if up > 0.0 { Vec3::new(0.0, -1.0, 1.0).normalize() } else { Vec3::Z },
            )
        }
    }
    let mut client = player();
    client.press(Input::KeyDown(M::WALK_FORWARD, 1.0));
    assert_eq!(reports(&mut client, 29, &mut Ramp).len(), 2, "for the level, and for the ramp");
}

#[test]
fn a_forced_position_is_answered_as_soon_as_the_player_is_on_the_ground() {
    let forced = |stamp, on_ground| {
        Message::Position(PositionUpdate {
            forced: Stamp(stamp),
            on_ground,
            ..stands_at(5, position(CELL, Vec3::X))
        })
    };
    let mut client = player();
    assert_eq!(client.hear(1, forced(6, true)), "send F753");
    client.press(Input::Jump(Jump::new(0.1, 0)));
    assert_eq!(client.hear(1, forced(7, false)), "");
    assert_eq!(client.play(3.0, &mut LevelFloor(0.0)), ["send F753"]);
}

#[test]
fn a_teleport_begins_with_its_warning_and_ends_with_a_state_that_shows_the_player() {
    let (mut client, id) = (Client::with(person(Role::Player)), ServerId(1));
    let state =
        |state, stamp| ServerMessage::State { id, state, instance: INSTANCE, stamp: Stamp(stamp) };
    for (message, expected) in [
        (ServerMessage::Teleport { stamp: Stamp(6) }, ""),
        (ServerMessage::Player { id }, ""),
        (ServerMessage::Player { id: ServerId(2) }, "stale 2"),
        (ServerMessage::Teleport { stamp: Stamp(4) }, ""),
        (ServerMessage::Teleport { stamp: Stamp(6) }, "TeleportBegan"),
        (state(StateWord::HIDDEN, 6), ""),
        (state(StateWord::GRAVITY, 7), "TeleportEnded"),
        (state(StateWord::GRAVITY, 8), ""),
    ] {
        let notices = client.roster.receive_whole(&mut client.world, message).unwrap();
        assert_eq!(notices.iter().map(in_words).collect::<String>(), expected);
    }
    assert_eq!(
        (client.known(1).stamps.teleport, client.world.player()),
        (Stamp(5), Some(client.known(1).key))
    );
}
