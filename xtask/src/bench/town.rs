//! A town: an aged world with scenery, weapons, errands, effects, messages and comings and goings.

use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{Assets, HookKind, MotionCommand as M, ScriptId, sample};
use acanim_runtime::wire::{
    Anchor, ErrandParams, ServerMovement, TargetId, WireAction, WireErrand, WireState,
};
use acanim_runtime::{Errand, ObjectKey};
use anyhow::{Result, ensure};
use glam::Vec3;

use super::stage::{Sight, Stage, human, strip, time_frames};
use super::worlds::age;
use super::{Figures, PARTS};

const TICKS: usize = 8;
/// At 60 frames a second.
const FRAMES_A_TICK: usize = 2;
const STATICS_EACH: usize = 5;
const ANCHOR: Anchor = Anchor(0xA9B4);
/// A script that starts a ramp and then calls itself, so that both are always running.
const GLOW: ScriptId = ScriptId(0x3300_0100);
/// No errand gets this far before the benchmark is over.
const FAR_AWAY: Vec3 = Vec3::new(300.0, 400.0, 0.0);
/// Something that the host has placed there.
const LANDMARK: TargetId = TargetId(1);

pub(super) struct Town {
    stage: Stage,
    keys: Vec<ObjectKey>,
    /// The bodies that those on errands are sent, and those that the rest are.
    errands: Vec<Vec<u8>>,
    states: Vec<Vec<u8>>,
    messages_sent: usize,
    random: fastrand::Rng,
}

fn is_on_errand(index: usize) -> bool {
    index.is_multiple_of(5)
}

fn make_citizen(stage: &mut Stage, index: usize) -> Result<ObjectKey> {
    let key = stage.enter_mover(human(), index)?;
    if (index / 4).is_multiple_of(2) {
        stage.arm(key)?;
    }
    if is_on_errand(index) {
        stage.world().start_errand(key, Errand::move_to(FAR_AWAY))?;
    }
    if index % 20 == 1 {
        stage.world().play_script(key, GLOW)?;
    }
    Ok(key)
}

fn assets() -> Assets {
    let entries = [
        (0.0, HookKind::Luminous { start: 0.0, end: 1.0, time: 1.0 }),
        (1.0, HookKind::CallPes { script_id: GLOW, pause: 0.0 }),
    ];
    let entries = entries.map(|(start_time, kind)| ScriptEntry { start_time, hook: kind.into() });
    let mut records = sample::records();
    records.insert(PhysicsScript { id: GLOW, entries: entries.into() });
    Assets::new(records)
}

fn errand_messages() -> [ServerMovement; 2] {
    let (point, params, run_rate) = (ANCHOR.outdoors(FAR_AWAY), ErrandParams::default(), 1.25);
    [
        WireErrand::MoveToPosition { point, params, run_rate },
        WireErrand::MoveToObject { target: LANDMARK, point, params, run_rate },
    ]
    .map(|errand| ServerMovement::of_errand(M::NON_COMBAT, errand))
}

fn state_messages() -> [ServerMovement; 4] {
    let moving = |motion, speed| WireState {
        forward: Some(motion),
        forward_speed: Some(speed),
        ..WireState::default()
    };
    let wave = WireAction { motion: M::WAVE, stamp: 1, autonomous: false, speed: 1.0 };
    [
        WireState { actions: vec![wave].into(), ..WireState::default() },
        moving(M::WALK_FORWARD, 1.2),
        moving(M::RUN_FORWARD, 1.4),
        WireState { turn: Some(M::TURN_RIGHT), ..moving(M::RUN_FORWARD, 1.5) },
    ]
    .map(ServerMovement::from)
}

impl Town {
    pub(super) fn new(count: usize) -> Result<Self> {
        let mut stage = Stage::new(&assets())?;
        let landmark = acanim_runtime::Target::new(FAR_AWAY, Default::default());
        stage.world().set_target(LANDMARK, Some(landmark))?;
        let mut keys = Vec::new();
        for index in 0..count {
            keys.push(make_citizen(&mut stage, index)?);
            (0..STATICS_EACH).try_for_each(|_| stage.enter_static(index).map(drop))?;
        }
        age(&mut stage, &mut keys, make_citizen)?;
        let encode =
            |all: &[ServerMovement]| all.iter().map(|it| it.encode()).collect::<Result<_, _>>();
        let (errands, states) = (encode(&errand_messages())?, encode(&state_messages())?);
        let random = fastrand::Rng::with_seed(3);
        let mut town = Self { stage, keys, errands, states, messages_sent: 0, random };
        (0..100).try_for_each(|_| town.steady_tick())?;
        // With the objects' own size, this takes in a quarter of the town.
        town.stage.sight = Sight::In(strip(21.0));
        town.stage.draws = town.stage.draw_everything();
        Ok(town)
    }

    pub(super) fn measure(&mut self, figures: &mut Figures) -> Result<()> {
        let meter = time_frames(TICKS, || self.replace_some().and_then(|()| self.steady_tick()))?;
        figures.add(
            "town_ns",
            meter.nanoseconds_each(TICKS * FRAMES_A_TICK * self.keys.len() * PARTS),
        );
        // Making an object allocates, so allocations are counted in frames that make none.
        let steady = time_frames(TICKS / 2, || self.steady_tick())?;
        figures.add_to_total("allocations", steady.allocations as f64);
        let world = self.stage.scene.world();
        let busy = world.objects().filter(|(_, it)| it.body().journey().is_some()).count();
        ensure!(busy == self.keys.len() / 5, "{busy} of the town's humans are on errands");
        Ok(())
    }

    fn replace_some(&mut self) -> Result<()> {
        for _ in 0..self.keys.len() / 1000 {
            let index = self.random.usize(..self.keys.len());
            self.stage.remove(self.keys[index])?;
            self.keys[index] = make_citizen(&mut self.stage, index)?;
        }
        Ok(())
    }

    fn steady_tick(&mut self) -> Result<()> {
        let count = self.keys.len();
        for _ in 0..count / 100 {
            // A prime stride scatters the messages, and still reaches every human in turn.
            let (index, lap) = (self.messages_sent * 7919 % count, self.messages_sent / count);
            let bodies = if is_on_errand(index) { &self.errands } else { &self.states };
            let body = &bodies[(index + lap) % bodies.len()];
            let (movement, _) = ServerMovement::decode(body)?;
            self.stage.world().apply_movement(self.keys[index], &movement, false, ANCHOR)?;
            self.messages_sent += 1;
        }
        self.stage.frames(FRAMES_A_TICK)
    }
}
