//! An invented server that does random things, and a network that loses, doubles and delays them.

use acanim_client::ServerId;
use acanim_client::dat_schema::{
    Frame, LocationId, MotionCommand as M, PlacementId, ScriptType, sample,
};
use acanim_client::glam::Vec3;
use acanim_client::runtime::facing;
use acanim_client::wire::{
    Anchor, ErrandFlags, ErrandParams, Link, MovementUpdate, ObjDesc, PhysicsDesc, Point, Position,
    PositionUpdate, ServerMessage, ServerMovement, Stamp, Stamps, StateWord, Weenie, WireAction,
    WireDescription, WireErrand, WireRole, WireState,
};
use fastrand::Rng;

pub(crate) const PLAYER: ServerId = ServerId(0x5000_0001);
const WALKS: StateWord = StateWord::GRAVITY.union(StateWord::EDGE_SLIDE);
const LONGEST_DELAY: f64 = 3.0;
const MOST_OBJECTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Person,
    Door,
    Sword,
    Arrow,
}

struct Thing {
    id: ServerId,
    kind: Kind,
    stamps: Stamps,
    has_been_the_players: bool,
}

fn next(stamp: &mut Stamp) -> Stamp {
    stamp.0 = stamp.0.wrapping_add(1);
    *stamp
}

pub(crate) struct Server {
    random: Rng,
    block: Anchor,
    /// The player, and then the objects around it.
    things: Vec<Thing>,
    last_id: u32,
    /// Messages on their way, each with the time at which it arrives.
    network: Vec<(f64, Vec<u8>)>,
    now: f64,
    pub(crate) is_reliable: bool,
}

impl Server {
    /// A server that has sent the player's login.
    pub(crate) fn new(seed: u64) -> Self {
        let mut server = Self {
            random: Rng::with_seed(seed),
            block: Anchor(0x8080),
            things: vec![Thing {
                id: PLAYER,
                kind: Kind::Person,
                stamps: Stamps::default(),
                has_been_the_players: false,
            }],
            last_id: 0x8000_0000,
            network: Vec::new(),
            now: 0.0,
            is_reliable: true,
        };
        server.send(ServerMessage::Player { id: PLAYER });
        server.describe(0);
        server.is_reliable = false;
        server
    }

    /// Moves the clock on, and returns the messages that have arrived.
    pub(crate) fn arrivals(&mut self, now: f64) -> Vec<Vec<u8>> {
        self.now = now;
        self.network.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let count = self.network.partition_point(|(time, _)| *time <= now);
        self.network.drain(..count).map(|(_, bytes)| bytes).collect()
    }

    fn send(&mut self, message: ServerMessage) {
        let copies =
            if self.is_reliable { 1 } else { [0, 1, 1, 1, 1, 1, 1, 2][self.random.usize(..8)] };
        for _ in 0..copies {
            let is_late = !self.is_reliable && self.random.u8(..6) == 0;
            let delay = if is_late { self.random.f64() * LONGEST_DELAY } else { 0.0 };
            self.network.push((self.now + delay, message.encode().unwrap()));
        }
    }

    /// Does one random thing.
    pub(crate) fn act(&mut self) {
        let at = self.random.usize(..self.things.len());
        let Thing { id, kind, .. } = self.things[at];
        let instance = self.things[at].stamps.instance;
        match (self.random.u8(..24), kind) {
            (0..=3, _) if self.things.len() < MOST_OBJECTS => self.spawn(),
            (4, _) if id != PLAYER => {
                self.drop_thing(at);
                self.send(ServerMessage::Delete { id, instance });
            }
            (5, _) if id != PLAYER => {
                if kind != Kind::Sword && self.random.bool() {
                    next(&mut self.things[at].stamps.instance);
                }
                self.describe(at);
            }
            (6, _) => self.send(ServerMessage::ScriptType {
                id,
                script_type: ScriptType(4),
                intensity: 1.0,
            }),
            (7, _) => self.send(ServerMessage::Sound { id, sound_type: 1, volume: 1.0 }),
            (8, _) => {
                let stamp = next(&mut self.things[at].stamps.look);
                self.send(ServerMessage::Look { id, look: ObjDesc::default(), instance, stamp });
            }
            (9, _) if id == PLAYER && self.random.u8(..3) == 0 => self.teleport_player(),
            (_, Kind::Person) => self.direct(at),
            (_, Kind::Door) => {
                let motion = if self.random.bool() { M::ON } else { M::OFF };
                self.movement(at, WireState { forward: Some(motion), ..Default::default() }.into());
            }
            (_, Kind::Sword) => self.hand_over(at),
            (_, Kind::Arrow) => {}
        }
    }

    fn point(&mut self) -> Point {
        // Near a corner, so that people cross into other blocks.
        let mut coordinate = || self.random.f32() * 30.0 - 10.0;
        self.block.outdoors(Vec3::new(coordinate(), coordinate(), 0.0))
    }

    fn position(&mut self) -> Position {
        let Point { cell, origin } = self.point();
        Position { cell, frame: Frame::new(origin, facing(self.random.f32() * 360.0)) }
    }

    fn anyone(&mut self) -> usize {
        let people = (0..self.things.len()).filter(|&at| self.things[at].kind == Kind::Person);
        self.random.choice(Vec::from_iter(people)).unwrap()
    }

    fn holder_for(&mut self, sword: usize) -> usize {
        let holder = self.anyone();
        self.things[sword].has_been_the_players |= holder == 0;
        holder
    }

    /// What the player holds is never out of range, so only a Delete can end it. That one isn't lost.
    fn drop_thing(&mut self, at: usize) {
        let Thing { id, stamps, has_been_the_players, .. } = self.things.remove(at);
        if has_been_the_players {
            let delete = ServerMessage::Delete { id, instance: stamps.instance };
            self.network.push((self.now + LONGEST_DELAY, delete.encode().unwrap()));
        }
    }

    fn spawn(&mut self) {
        use Kind::*;
        let kind = self.random.choice([Person, Person, Person, Door, Sword, Arrow]).unwrap();
        self.last_id += 1;
        // Some stamps soon wrap round.
        let stamps = [self.random.choice([0, 0xFFFD]).unwrap(); 9].into();
        self.things.push(Thing {
            id: ServerId(self.last_id),
            kind,
            stamps,
            has_been_the_players: false,
        });
        self.describe(self.things.len() - 1);
    }

    fn describe(&mut self, at: usize) {
        let Thing { id, kind, stamps, .. } = self.things[at];
        let mut physics =
            PhysicsDesc { position: Some(self.position()), stamps, ..Default::default() };
        let mut role = WireRole::Thing;
        match kind {
            Kind::Person => {
                (physics.setup, physics.motion_table) =
                    (Some(sample::HUMAN), Some(sample::HUMAN_TABLE));
                (physics.state, physics.script_table) = (WALKS, Some(sample::HUMAN_SCRIPTS));
                role = if id.0 % 2 == 1 { WireRole::Player } else { WireRole::Creature };
            }
            Kind::Door => {
                (physics.setup, physics.motion_table) =
                    (Some(sample::DOOR), Some(sample::DOOR_TABLE));
            }
            Kind::Sword => {
                let holder = self.holder_for(at);
                physics.setup = Some(sample::SWORD);
                physics.parent =
                    Some(Link { id: self.things[holder].id, location: LocationId::RIGHT_HAND });
            }
            Kind::Arrow => {
                physics.setup = Some(sample::ARROW);
                physics.state = StateWord::MISSILE | StateWord::ALIGN_PATH | StateWord::GRAVITY;
                physics.velocity = Some(Vec3::new(15.0, 5.0, self.random.f32() * 8.0));
                physics.position.iter_mut().for_each(|position| position.frame.origin.z = 1.5);
            }
        }
        let description = WireDescription::new(physics, Weenie::new("x", role)).into();
        self.send(ServerMessage::Describe { id, description });
    }

    /// Gives a sword to someone, or drops it.
    fn hand_over(&mut self, at: usize) {
        if self.random.bool() {
            return self.place(at, true);
        }
        let holder = self.holder_for(at);
        let (id, instance) = (self.things[holder].id, self.things[holder].stamps.instance);
        let (child, stamp) = (self.things[at].id, next(&mut self.things[at].stamps.position));
        let (location, placement) = (LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT);
        self.send(ServerMessage::Parent { id, child, location, placement, instance, stamp });
    }

    fn place(&mut self, at: usize, on_ground: bool) {
        let mut position = self.position();
        position.frame.origin.z = if on_ground { 0.0 } else { 2.0 };
        let Thing { id, stamps, .. } = &mut self.things[at];
        let (id, stamp) = (*id, next(&mut stamps.position));
        let Stamps { instance, teleport, forced, .. } = *stamps;
        let placement = PlacementId::RESTING;
        let update =
            PositionUpdate { position, on_ground, placement, instance, stamp, teleport, forced };
        self.send(ServerMessage::Position { id, pack: update.into() });
    }

    fn movement(&mut self, at: usize, movement: ServerMovement) {
        let Thing { id, stamps, .. } = &mut self.things[at];
        let (stamp, control) = (next(&mut stamps.movement), next(&mut stamps.control));
        let update = MovementUpdate {
            movement,
            autonomous: false,
            instance: stamps.instance,
            stamp,
            control,
        };
        let id = *id;
        self.send(ServerMessage::Movement { id, update });
    }

    fn set_state(&mut self, at: usize, state: StateWord) {
        let Thing { id, stamps, .. } = &mut self.things[at];
        let (id, instance, stamp) = (*id, stamps.instance, next(&mut stamps.state));
        self.send(ServerMessage::State { id, state, instance, stamp });
    }

    /// Has a person do something.
    fn direct(&mut self, at: usize) {
        match self.random.u8(..12) {
            0..=2 => {
                let state = self.motions(at);
                self.movement(at, state.into());
            }
            3..=5 => {
                let errand = self.errand();
                self.movement(at, ServerMovement::of_errand(M::NON_COMBAT, errand));
            }
            6 | 7 => self.jump(at),
            8 => self.place(at, false),
            9 => self.place(at, true),
            10 => {
                let stamps = &mut self.things[at].stamps;
                next(if at == 0 { &mut stamps.forced } else { &mut stamps.teleport });
                let on_ground = self.random.bool();
                self.place(at, on_ground);
            }
            _ => {
                let hidden =
                    if self.random.u8(..3) == 0 { StateWord::HIDDEN } else { StateWord::empty() };
                self.set_state(at, WALKS | hidden);
            }
        }
    }

    fn motions(&mut self, at: usize) -> WireState {
        // The sample has no Sleeping.
        let cycles = [M::READY, M::WALK_FORWARD, M::RUN_FORWARD, M::SITTING, M::DEAD, M::SLEEPING];
        let stamp = self.things[at].stamps.movement.0 & 0x7FFF;
        let motion = self.random.choice([M::WAVE, M::SLASH_HIGH]).unwrap();
        let action = WireAction { motion, stamp, autonomous: false, speed: 1.0 };
        WireState {
            stance: self.random.choice([M::NON_COMBAT, M::SWORD_COMBAT]),
            forward: self.random.choice(cycles),
            turn: self.random.bool().then_some(M::TURN_RIGHT),
            actions: self.random.bool().then_some(action).into_iter().collect(),
            ..WireState::default()
        }
    }

    fn errand(&mut self) -> WireErrand {
        let flags = [
            ErrandFlags::empty(),
            ErrandFlags::CHARGE,
            ErrandFlags::STICKY,
            ErrandFlags::FINAL_HEADING,
        ];
        let params = ErrandParams { heading: self.random.f32() * 360.0, ..ErrandParams::default() };
        let params = params.with_flags(self.random.choice(flags).unwrap());
        let (point, run_rate, other) = (self.point(), 1.0 + self.random.f32(), self.anyone());
        let target = self.things[other].id;
        match self.random.u8(..4) {
            0 => WireErrand::MoveToPosition { point, params, run_rate },
            1 => WireErrand::MoveToObject { target, point, params, run_rate },
            2 => WireErrand::TurnToObject { target, heading: params.heading, params },
            _ => WireErrand::TurnToHeading { params },
        }
    }

    fn jump(&mut self, at: usize) {
        self.movement(at, WireState::default().into());
        let velocity = Vec3::new(self.random.f32() * 4.0, 0.0, 2.0 + self.random.f32() * 7.0);
        let Thing { id, stamps, .. } = &mut self.things[at];
        let (id, instance, stamp) = (*id, stamps.instance, next(&mut stamps.vector));
        self.send(ServerMessage::Vector { id, velocity, omega: Vec3::ZERO, instance, stamp });
    }

    /// Takes the player to a far block. As a real server does, it deletes nothing that is left behind.
    pub(crate) fn teleport_player(&mut self) {
        let [x, y] = self.block.0.to_be_bytes();
        let far = |axis: u8, step: u8| 20 + (axis - 20 + step) % 150;
        self.block = Anchor(u16::from_be_bytes([
            far(x, self.random.u8(20..60)),
            far(y, self.random.u8(..60)),
        ]));
        (1..self.things.len()).rev().for_each(|at| self.drop_thing(at));
        let stamp = next(&mut self.things[0].stamps.teleport);
        self.send(ServerMessage::Teleport { stamp });
        self.place(0, true);
        self.set_state(0, WALKS | StateWord::HIDDEN);
        self.set_state(0, WALKS);
    }

    /// Shows every person, and stops those for whom `is_kept` is false.
    pub(crate) fn calm_down(&mut self, is_kept: impl Fn(ServerId) -> bool) {
        for at in 0..self.things.len() {
            if self.things[at].kind == Kind::Person {
                self.set_state(at, WALKS);
                if !is_kept(self.things[at].id) {
                    self.movement(at, WireState::default().into());
                }
            }
        }
    }
}
