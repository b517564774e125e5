//! The whole messages that a server sends to the town's client.

use acanim_appearance::{Garment, Wearer};
use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{
    Assets, Frame, HookKind, LocationId, MotionCommand as M, PlacementId, ScriptId, sample,
};
use acanim_motiontable::Request;
use acanim_wire::*;
use anyhow::Result;
use glam::Vec3;

use super::playback::first_requests;
use super::stage::spot;

const BLOCK: Anchor = Anchor(0xA9B4);
/// The middle of the town, from its block's corner.
pub(super) const MIDDLE: Vec3 = Vec3::new(96.0, 96.0, 0.0);
/// No errand gets this far before the benchmark is over.
const FAR_AWAY: Vec3 = Vec3::new(96.0, 900.0, 0.0);
const STATICS_EACH: usize = 5;
/// A script that starts a ramp and then calls itself, so that both are always running.
const GLOW: ScriptId = ScriptId(0x3300_0100);

pub(super) type Messages = Vec<Vec<u8>>;

pub(super) fn assets() -> Assets {
    let entries = [
        (0.0, HookKind::Luminous { start: 0.0, end: 1.0, time: 1.0 }),
        (1.0, HookKind::CallPes { script_id: GLOW, pause: 0.0 }),
    ];
    let entries = entries.map(|(start_time, kind)| ScriptEntry { start_time, hook: kind.into() });
    let mut records = sample::records();
    records.insert(PhysicsScript { id: GLOW, entries: entries.into() });
    Assets::new(records)
}

pub(super) struct Server {
    /// Each human, and the sword that it may hold.
    citizens: Vec<(ServerId, Option<ServerId>)>,
    looks: Vec<ObjDesc>,
    last_id: u32,
    ticks: u16,
    movements_sent: usize,
    random: fastrand::Rng,
    sent: Vec<ServerMessage>,
}

impl Server {
    /// A town of `count` humans, and the messages of logging in to it.
    pub(super) fn new(count: usize) -> Result<(Self, Messages)> {
        let looks = every_look()?;
        let (citizens, random, sent) = (Vec::new(), fastrand::Rng::with_seed(3), Vec::new());
        let mut server =
            Self { citizens, looks, last_id: 0, ticks: 0, movements_sent: 0, random, sent };
        let id = server.describe(WireRole::Player, human_at(Vec3::ZERO), None);
        server.sent.insert(0, ServerMessage::Player { id });
        for index in 0..count {
            let citizen = server.make_citizen(index);
            server.citizens.push(citizen);
            for _ in 0..STATICS_EACH {
                let (state, position) = (StateWord::STATIC, place(spot(index)));
                server.describe(WireRole::Thing, PhysicsDesc { state, position, ..sword() }, None);
            }
        }
        let login = server.take_sent()?;
        Ok((server, login))
    }

    pub(super) fn count(&self) -> usize {
        self.citizens.len()
    }

    /// One tick's messages: this many humans are replaced, and 1% get a movement.
    pub(super) fn tick(&mut self, replaced: usize) -> Result<Messages> {
        self.ticks += 1;
        let count = self.count();
        for _ in 0..count / 100 {
            // A prime stride scatters the messages, and still reaches every human in turn.
            let (index, lap) = (self.movements_sent * 7919 % count, self.movements_sent / count);
            self.send_movement(self.citizens[index].0, movement(index, index + lap));
            self.movements_sent += 1;
        }
        for _ in 0..replaced {
            let index = self.random.usize(..count);
            let (human, sword) = self.citizens[index];
            let gone = sword.into_iter().chain([human]);
            self.sent.extend(gone.map(|id| ServerMessage::Delete { id, instance: Stamp(0) }));
            self.citizens[index] = self.make_citizen(index);
        }
        self.take_sent()
    }

    fn make_citizen(&mut self, index: usize) -> (ServerId, Option<ServerId>) {
        let look = self.random.choice(&self.looks).cloned();
        let id = self.describe(WireRole::Creature, human_at(spot(index)), look);
        let is_on_errand = index.is_multiple_of(5);
        self.send_movement(id, if is_on_errand { errand() } else { gait(index).into() });
        if index % 20 == 1 {
            self.sent.push(ServerMessage::Script { id, script: GLOW });
        }
        let parent = Some(Link { id, location: LocationId::RIGHT_HAND });
        let held =
            PhysicsDesc { parent, placement: Some(PlacementId::RIGHT_HAND_COMBAT), ..sword() };
        (id, (index / 4).is_multiple_of(2).then(|| self.describe(WireRole::Thing, held, None)))
    }

    fn describe(
        &mut self,
        role: WireRole,
        physics: PhysicsDesc,
        look: Option<ObjDesc>,
    ) -> ServerId {
        self.last_id += 1;
        let mut description = WireDescription::new(physics, Weenie::new("Townsfolk", role));
        description.look = look.unwrap_or_default();
        let id = ServerId(self.last_id);
        self.sent.push(ServerMessage::Describe { id, description: description.into() });
        id
    }

    fn send_movement(&mut self, id: ServerId, movement: ServerMovement) {
        let (instance, stamp) = (Stamp(0), Stamp(self.ticks + 1));
        let update =
            MovementUpdate { movement, autonomous: false, instance, stamp, control: stamp };
        self.sent.push(ServerMessage::Movement { id, update });
    }

    fn take_sent(&mut self) -> Result<Messages> {
        Ok(self.sent.drain(..).map(|message| message.encode()).collect::<Result<_, _>>()?)
    }
}

/// Each of the sample's garments in each dye and shade, with each complexion: 120 in all.
fn every_look() -> Result<Vec<ObjDesc>> {
    use sample::dye::*;
    let (assets, mut looks) = (assets(), Vec::new());
    for palette in sample::COMPLEXIONS {
        let mut wearer = Wearer::new(sample::HUMAN);
        wearer.face.paint.sub_palettes.push(SubPalette { palette, offset: 0, length: 40 });
        for garment in [sample::ROBE, sample::ARMOUR].map(Garment::new) {
            for dye in [BLUE, GREEN, PURPLE, RED, YELLOW] {
                for shade in [0.0, 0.5, 1.0] {
                    looks.push(wearer.wearing(&[garment.dyed(dye, shade)], &assets)?);
                }
            }
        }
    }
    Ok(looks)
}

fn place(from_middle: Vec3) -> Option<Position> {
    let Point { cell, origin } = BLOCK.outdoors(MIDDLE + from_middle);
    Some(Position { cell, frame: Frame::at(origin) })
}

fn sword() -> PhysicsDesc {
    PhysicsDesc { setup: Some(sample::SWORD), ..PhysicsDesc::default() }
}

pub(super) fn human_at(from_middle: Vec3) -> PhysicsDesc {
    PhysicsDesc {
        state: StateWord::GRAVITY,
        setup: Some(sample::HUMAN),
        motion_table: Some(sample::HUMAN_TABLE),
        sound_table: Some(sample::HUMAN_SOUNDS),
        position: place(from_middle),
        ..PhysicsDesc::default()
    }
}

fn errand() -> ServerMovement {
    let (point, params) = (BLOCK.outdoors(FAR_AWAY), ErrandParams::default());
    let errand = WireErrand::MoveToPosition { point, params, run_rate: 1.25 };
    ServerMovement::of_errand(M::NON_COMBAT, errand)
}

/// How object `index` of the tick workload moves.
pub(super) fn gait(index: usize) -> WireState {
    let mut state = WireState::default();
    for request in first_requests(index) {
        match request {
            Request::Do(M::TURN_RIGHT, _) => state.turn = Some(M::TURN_RIGHT),
            Request::Do(motion, speed) => {
                (state.forward, state.forward_speed) = (Some(motion), Some(speed));
            }
            _ => {}
        }
    }
    state
}

/// A fifth of the humans are always on an errand. The rest take each gait in turn, and wave if idle.
fn movement(index: usize, turn: usize) -> ServerMovement {
    let wave = WireAction { motion: M::WAVE, stamp: 1, autonomous: false, speed: 1.0 };
    match turn % 4 {
        _ if index.is_multiple_of(5) => errand(),
        0 => WireState { actions: [wave].into_iter().collect(), ..WireState::default() }.into(),
        _ => gait(turn).into(),
    }
}
