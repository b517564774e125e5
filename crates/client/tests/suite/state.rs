//! Rewinding and saving.

use acanim_client::dat_schema::MotionCommand as M;
use acanim_client::runtime::save::{SaveError, SaveFile, Saver};
use acanim_client::sample::{self, ARROW, BANDIT, PLAYER};
use acanim_client::wire::{ServerMessage, Stamp};
use acanim_client::{Client, Draws, Event, Input, Source, View};
use rstest::rstest;

use super::{logged_in, new_client, play_square};

/// A client part of the way through the town square, whose player runs in circles.
fn client_at(time: f64) -> Client {
    let mut client = logged_in();
    for motion in [M::WALK_FORWARD, M::TURN_LEFT] {
        client.input(Input::KeyDown(motion, 1.0)).unwrap();
    }
    play_square(&mut client, time);
    client
}

/// The events up to the end of the square, and the parts' matrices that are drawn then. Sounds and
/// particles are left out, since they are neither saved nor rewound.
fn the_rest(client: &mut Client) -> (String, Vec<[f32; 16]>) {
    let (mut events, mut draws) = (play_square(client, 13.0), Draws::new());
    events.retain(|event| !matches!(event, Event::Sound { .. }));
    client.draw(&View::EVERYTHING, &mut draws);
    let drawn = draws.matrices().iter().zip(draws.sources());
    let parts = drawn.filter(|(_, source)| source.part != Source::PARTICLE);
    (format!("{events:?}"), parts.map(|(&matrix, _)| matrix).collect())
}

#[rstest]
fn a_rewound_client_plays_the_same_again(#[values(2.3, 3.4, 7.0)] time: f64) {
    let mut client = client_at(time);
    let mut checkpoint = new_client().checkpoint();
    client.checkpoint_into(&mut checkpoint);
    let first = the_rest(&mut client);
    client.rewind(&checkpoint);
    client.events().for_each(drop);
    assert!(the_rest(&mut client) == first);
}

#[rstest]
fn a_loaded_client_plays_on_as_the_saved_one_does(#[values(2.3, 3.4, 7.0)] time: f64) {
    let mut client = client_at(time);
    let mut loaded = Client::load(&client.save(), &sample::assets().unwrap()).unwrap();
    assert!(the_rest(&mut loaded) == the_rest(&mut client));
}

#[test]
fn a_rewind_tells_which_objects_came_and_went() {
    let mut client = client_at(1.5);
    let checkpoint = client.checkpoint();
    play_square(&mut client, 2.5);
    client.rewind(&checkpoint);
    assert!(matches!(Vec::from_iter(client.events())[..], [Event::Gone(ARROW)]));
    play_square(&mut client, 13.0);
    client.rewind(&checkpoint);
    let events = Vec::from_iter(client.events());
    use Event::{Appeared, LookChanged};
    assert!(
        matches!(events[..], [LookChanged(PLAYER), Appeared(BANDIT), LookChanged(BANDIT)]),
        "{events:?}"
    );
}

#[test]
fn a_rewind_to_before_a_teleport_ends_it() {
    let mut client = logged_in();
    let checkpoint = client.checkpoint();
    client.receive_decoded(ServerMessage::Teleport { stamp: Stamp(1) }).unwrap();
    client.rewind(&checkpoint);
    let events = Vec::from_iter(client.events());
    assert!(matches!(events[..], [Event::TeleportBegan, Event::TeleportEnded]), "{events:?}");
}

#[test]
fn a_file_may_hold_several_clients_or_none() {
    let assets = sample::assets().unwrap();
    let bytes = Saver::new().with(&new_client()).with(&logged_in()).finish();
    let clients: Vec<Client> = SaveFile::open(&bytes, &assets).unwrap().load_all().unwrap();
    assert_eq!(Vec::from_iter(clients.iter().map(|client| client.objects().count())), [0, 13]);
    let without = Saver::new().with(logged_in().scene()).finish();
    assert!(matches!(Client::load(&without, &assets), Err(SaveError::NoSection("client"))));
}
