//! Messages and keys in; events and draws out.

use acanim_client::dat_schema::{HookKind, MotionCommand as M};
use acanim_client::glam::Vec3;
use acanim_client::runtime::{ErrandEnd, ProblemKind};
use acanim_client::sample::{self, BAKER, BANDIT, GUARD, PLAYER, SWORD};
use acanim_client::wire::{
    CellId, ClientAction, ClientMessage, PositionUpdate, ServerMessage, Stamp, WireError,
};
use acanim_client::{Client, Draws, Event, Input, Received, View, WAITING_EVENTS, WorldError};
use rstest::rstest;

use super::{logged_in, new_client, play_square, run_for};

const FORWARD: Input = Input::KeyDown(M::WALK_FORWARD, 1.0);

fn sent(client: &mut Client) -> Vec<Vec<u8>> {
    let bytes = |event| if let Event::Send(bytes) = event { Some(bytes.to_vec()) } else { None };
    client.events().filter_map(bytes).collect()
}

#[test]
fn the_town_square_plays_without_trouble() {
    let events = play_square(&mut new_client(), 13.0);
    let count = |is_it: fn(&Event) -> bool| events.iter().filter(|event| is_it(event)).count();
    assert_eq!(
        count(|it| matches!(it, Event::Refused { .. } | Event::Problem { .. } | Event::Stale(_))),
        0
    );
    assert_eq!(count(|it| matches!(it, Event::TeleportBegan)), 1);
    assert_eq!(count(|it| matches!(it, Event::TeleportEnded)), 1);
    assert_eq!(
        count(|it| matches!(it, Event::ErrandEnded { id: BAKER, end: ErrandEnd::Arrived })),
        2
    );
    assert_eq!(
        count(|it| matches!(it, Event::Hook { id: GUARD, hook: HookKind::Attack { .. }, .. })),
        2
    );
    assert_eq!(
        count(|it| matches!(it, Event::MotionDone { motion: M::WAVE, success: true, .. })),
        2
    );
    assert_eq!(count(|it| matches!(it, Event::SoundType { id: BANDIT, .. })), 1);
    assert_eq!(count(|it| matches!(it, Event::Gone(_))), 2);
    assert!(count(|it| matches!(it, Event::Sound { .. })) > 20);
}

#[test]
fn what_is_the_hosts_is_passed_back() {
    let (mut client, square) = (new_client(), sample::town_square().unwrap());
    assert_eq!(client.receive(&[0xB0, 0xF7, 0, 0, 9]).unwrap(), Received::Other { opcode: 0xF7B0 });
    assert_eq!(client.receive(&square[0].bytes).unwrap(), Received::Taken);
    let Received::Described { id, weenie } = client.receive(&square[1].bytes).unwrap() else {
        panic!()
    };
    assert_eq!((id, &weenie[6..14], client.player()), (PLAYER, &b"Newcomer"[..], Some(PLAYER)));
}

#[test]
fn wrong_input_changes_nothing() {
    let mut client = logged_in();
    let before = client.save();
    let square = sample::town_square().unwrap();
    let cut = client.receive(&square[1].bytes[..14]);
    assert!(matches!(cut, Err(WorldError::Wire(WireError::CutShort("sub-palettes")))));
    assert!(client.frame_without_ground(f64::NAN).is_err());
    assert!(client.input(Input::KeyDown(M::WALK_FORWARD, f32::NAN)).is_err());
    assert!(client.save() == before && client.next_event().is_none());
}

#[rstest]
#[case::runs(false, M::RUN_FORWARD)]
#[case::walks(true, M::WALK_FORWARD)]
fn the_player_runs_unless_the_walk_key_is_held(#[case] is_held: bool, #[case] motion: M) {
    let mut client = new_client();
    client.input(Input::RunKey(is_held)).unwrap();
    play_square(&mut client, 1.0);
    client.input(FORWARD).unwrap();
    run_for(&mut client, 0.5);
    let actor = client.object(PLAYER).unwrap().actor();
    assert_eq!(actor.sequencer().state().cycle().motion, motion);
}

#[test]
fn one_counter_numbers_keys_reports_and_the_hosts_actions() {
    let mut client = new_client();
    client.send_action(0xA1, &[]);
    let is_sent = |event: &Event| matches!(event, Event::Send(_));
    let before = play_square(&mut client, 1.0).iter().filter(|event| is_sent(event)).count() as u32;
    client.input(FORWARD).unwrap();
    client.send_action(0x36, &[1, 2, 3, 4]);
    run_for(&mut client, 1.2);
    let sent = sent(&mut client);
    let [keys, own, report] = &sent[..] else { panic!("{sent:?}") };
    let [keys, report] = [keys, report].map(|bytes| ClientAction::decode(bytes).unwrap().unwrap());
    assert!(matches!(keys.message, ClientMessage::MoveToState(_)));
    assert!(matches!(report.message, ClientMessage::Position(_)));
    assert_eq!((keys.sequence, report.sequence), (before + 1, before + 3));
    assert_eq!(*own, ClientAction::wrap(before + 2, 0x36, &[1, 2, 3, 4]));
}

#[test]
fn a_far_teleport_shifts_the_scene_and_the_town_is_forgotten() {
    let mut client = logged_in();
    let mut position = client.position(PLAYER).unwrap();
    position.cell = CellId(position.cell.0 + 0x0A00_0000);
    let (stamp, teleport) = (Stamp(1), Stamp(1));
    let update =
        PositionUpdate { position, on_ground: true, stamp, teleport, ..Default::default() };
    client.receive_decoded(ServerMessage::Position { id: PLAYER, pack: update.into() }).unwrap();
    run_for(&mut client, 30.0);
    let shift = |event| if let Event::Shifted(shift) = event { Some(shift) } else { None };
    assert_eq!(Vec::from_iter(client.events().filter_map(shift)), [Vec3::X * -1920.0]);
    assert_eq!(Vec::from_iter(client.objects().map(|(id, _)| id)), [PLAYER]);
    assert_eq!(client.position(PLAYER), Some(position));
}

#[test]
fn a_held_item_is_where_its_holder_is() {
    let client = logged_in();
    assert!(client.position(SWORD).is_some() && client.posed(SWORD).is_some());
    assert_eq!(client.position(SWORD), client.position(GUARD));
}

#[test]
fn events_that_are_never_taken_are_bounded() {
    let mut client = new_client();
    (0..WAITING_EVENTS.max() + 100).for_each(|_| client.send_action(0xA1, &[]));
    let events: Vec<_> = client.events().collect();
    assert_eq!(events.len(), WAITING_EVENTS.max() + 1);
    assert!(matches!(events.last(), Some(Event::Problem { problem: ProblemKind::Limit(_), .. })));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut client, mut draws) = (logged_in(), Draws::new());
    client.input(FORWARD).unwrap();
    client.input(Input::KeyDown(M::TURN_LEFT, 1.0)).unwrap();
    let mut play = |frames: u32| {
        let mut reports = 0;
        for _ in 0..frames {
            client.frame_without_ground(client.world().now() + 1.0 / 60.0).unwrap();
            reports += client.events().filter(|event| matches!(event, Event::Send(_))).count();
            client.draw(&View::EVERYTHING, &mut draws);
        }
        assert!(reports >= 5 && draws.objects().len() >= 13);
    };
    play(600);
    assert_eq!(allocation_counter::measure(|| play(600)).count_total, 0);
}
