//! Tests of the public API.

mod drawing;
mod games;
mod looks;
mod messages;
mod particles;
mod props;
mod server;
mod showcase;
mod sounds;
mod state;
mod viewer;

use acanim_client::sample::{self, Recorded};
use acanim_client::{Client, Event};

const FRAMES_A_SECOND: f64 = 60.0;

fn new_client() -> Client {
    Client::new(sample::assets().unwrap(), 0.0).unwrap()
}

/// Plays the town square from the client's present time up to `end`, and returns the events.
fn play_square(client: &mut Client, end: f64) -> Vec<Event> {
    let square = sample::town_square().unwrap();
    let first = (client.world().now() * FRAMES_A_SECOND).round() as u32;
    for frame in first..(end * FRAMES_A_SECOND).round() as u32 {
        let [before, now] = [frame, frame + 1].map(|frame| f64::from(frame) / FRAMES_A_SECOND);
        for Recorded { bytes, .. } in square.iter().filter(|it| (before..now).contains(&it.time)) {
            client.receive(bytes).unwrap();
        }
        client.frame_without_ground(now).unwrap();
    }
    client.events().collect()
}

/// A client whose player has logged in to the town square, at 1 s.
fn logged_in() -> Client {
    let mut client = new_client();
    play_square(&mut client, 1.0);
    client
}

/// Runs frames in which no message comes.
fn run_for(client: &mut Client, seconds: f64) {
    let start = client.world().now();
    for frame in 1..=(seconds * FRAMES_A_SECOND) as u32 {
        client.frame_without_ground(start + f64::from(frame) / FRAMES_A_SECOND).unwrap();
    }
}
