//! Seeded random games, with uneven frames, stalls, teleports, and a bad network.

use std::collections::HashSet;

use acanim_client::dat_schema::MotionCommand as M;
use acanim_client::runtime::{LevelFloor, Object, ObjectFlags};
use acanim_client::{Client, Event, Input, Jump, ServerId};
use fastrand::Rng;
use rstest::rstest;

use super::new_client;
use super::server::{PLAYER, Server};

/// Longer than anything is kept for a message or an object that doesn't come.
const FORGETTING: f64 = 30.0;

struct Game {
    client: Client,
    server: Server,
    random: Rng,
    has_ground: bool,
    /// The objects that the events have told of.
    told: HashSet<ServerId>,
    last_action: u32,
}

impl Game {
    fn new(seed: u64, has_ground: bool) -> Self {
        let (server, random) = (Server::new(seed), Rng::with_seed(!seed));
        Self {
            client: new_client(),
            server,
            random,
            has_ground,
            told: HashSet::new(),
            last_action: 0,
        }
    }

    fn now(&self) -> f64 {
        self.client.world().now()
    }

    fn frame(&mut self, length: f64) {
        let now = self.now() + length;
        for bytes in self.server.arrivals(now) {
            self.client.receive(&bytes).unwrap();
        }
        if self.has_ground {
            self.client.frame(now, &mut LevelFloor(0.0)).unwrap();
        } else {
            self.client.frame_without_ground(now).unwrap();
        }
        for event in self.client.events() {
            match event {
                Event::Appeared(id) => assert!(self.told.insert(id), "{id} appeared twice"),
                Event::Gone(id) => assert!(self.told.remove(&id), "{id} went twice"),
                Event::Send(bytes) => {
                    self.last_action += 1;
                    assert_eq!(bytes[4..8], self.last_action.to_le_bytes());
                }
                Event::Problem { id, problem } => panic!("{id:?}: {problem}"),
                _ => {}
            }
        }
        assert_eq!(self.told.len(), self.client.world().len());
    }

    fn press_something(&mut self) {
        let keys = [M::WALK_FORWARD, M::WALK_BACKWARDS, M::TURN_LEFT, M::SIDE_STEP_RIGHT];
        let key = self.random.choice(keys).unwrap();
        let input = match self.random.u8(..10) {
            0..=2 => Input::KeyDown(key, 1.0),
            3..=5 => Input::KeyUp(key),
            6 => Input::RunKey(self.random.bool()),
            7 => Input::Charge(0.0),
            8 => Input::Jump(Jump::new(self.random.f32(), 300)),
            _ => Input::FocusLost,
        };
        self.client.input(input).unwrap();
    }

    /// Plays with frames of up to `longest` seconds, and a stall now and then.
    fn play(&mut self, seconds: f64, longest: f64) {
        let end = self.now() + seconds;
        while self.now() < end {
            if self.random.u8(..3) == 0 {
                self.server.act();
            }
            if self.random.u8(..12) == 0 {
                self.press_something();
            }
            let longest = if self.random.u16(..500) == 0 { 40.0 } else { longest };
            let length = self.random.f64() * longest;
            self.frame(length);
        }
    }

    /// Runs frames in which the server does nothing new.
    fn wait(&mut self, seconds: f64) {
        let end = self.now() + seconds;
        while self.now() < end {
            let length = self.random.f64() * 0.1;
            self.frame(length);
        }
    }

    /// Lets what is late arrive, and then stops whoever would run on for ever because it was told to.
    fn settle(&mut self) {
        self.wait(4.0);
        self.client.input(Input::AbandonCharge).unwrap();
        self.client.input(Input::Stop).unwrap();
        self.server.is_reliable = true;
        let client = &self.client;
        self.server.calm_down(|id| client.object(id).is_some_and(|it| it.journey().is_some()));
        self.wait(4.0 * FORGETTING);
    }

    /// What is wrong with an object that should have come to rest.
    fn trouble_of(&self, object: &Object) -> Option<&'static str> {
        let (body, world) = (object.body(), self.client.world());
        let player = self.client.object(PLAYER).unwrap().root().origin;
        // Far and hidden objects stand still by design, until the player comes or they are shown.
        let is_stepped = object.is_in_world()
            && object.attachment().is_none()
            && !body.is_hidden()
            && object.root().origin.distance(player) < 90.0;
        // One whose Delete or stop was lost may run on, and be chased for ever.
        let is_chasing =
            body.journey().and_then(|journey| journey.errand().target()).is_some_and(|id| {
                let target = world.key_of(id).and_then(|key| world.get(key));
                target.is_some_and(|it| it.actor().sequencer().state().cycle().motion != M::READY)
            });
        // Without collision, a teleport into the air may leave the client no better guess at the floor.
        let highest = if self.has_ground && body.flags().contains(ObjectFlags::CREATURE) {
            0.01
        } else {
            2.01
        };
        let troubles = [
            (!body.actor().is_on_ground(), "is in the air"),
            (body.root().origin.z.abs() > highest, "is far from the ground"),
            (body.journey().is_some() && !is_chasing, "is still on an errand"),
            (body.queued_corrections() > 0, "is still being corrected"),
            (
                !is_chasing && !body.actor().sequencer().pending().is_empty(),
                "has motions that never complete",
            ),
        ];
        troubles.into_iter().find(|&(holds, _)| holds && is_stepped).map(|(_, trouble)| trouble)
    }
}

#[rstest]
fn nothing_stays_stuck_in_the_air_or_remembered(#[values(false, true)] has_ground: bool) {
    let mut troubles = Vec::new();
    for seed in 200..350 {
        let mut game = Game::new(seed, has_ground);
        game.play(40.0, 0.1);
        game.settle();
        for (id, object) in game.client.objects() {
            troubles.extend(game.trouble_of(object).map(|it| format!("seed {seed}: {id} {it}")));
        }
        if game.client.roster().waiting_messages() > 0 {
            troubles.push(format!("seed {seed}: messages still wait"));
        }

        game.server.teleport_player();
        game.wait(FORGETTING);
        let remembered = game.client.objects().filter(|&(id, _)| id != PLAYER);
        troubles.extend(remembered.map(|(id, _)| format!("seed {seed}: {id} is remembered")));
    }
    assert_eq!(troubles, [""; 0]);
}

#[test]
fn memory_is_flat_over_a_day() {
    const HOUR: f64 = 3600.0;
    let mut game = Game::new(1, false);
    let mut growth_in =
        |hours: f64| allocation_counter::measure(|| game.play(hours * HOUR, 1.0)).bytes_current;
    // The assets load, and every list grows to the size of the busiest moment.
    let at_first = growth_in(4.0);
    let later = growth_in(20.0);
    assert!(later < at_first / 10, "{at_first} bytes in 4 hours, and {later} more in the next 20");
}
