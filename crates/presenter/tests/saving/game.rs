//! A client that uses every feature, driven by random calls, with a log of all that can be seen.
//! `xtask/digest` plays it too, so a change to the calls changes the digest that is held there.

use std::hash::{DefaultHasher, Hash, Hasher};

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{
    Assets, Frame, GfxObjId, HookKind, LocationId, MotionCommand as M, PlacementId, RecordSet,
    ScriptId, ScriptType, sample,
};
use acanim_hooks::Delivered;
use acanim_presenter::{DrawOptions, Scene};
use acanim_runtime::save::{SaveError, SaveFile, Saver};
use acanim_runtime::wire::*;
use acanim_runtime::*;
use fastrand::Rng;

/// Ramps, and a call to itself after a random delay.
pub(crate) const FLICKER: ScriptId = ScriptId(0x3300_0100);
pub(crate) const CELL: CellId = CellId(0xA9B4_0001);
pub(crate) const PLAYER: ServerId = ServerId(1);

const MOTIONS: [M; 10] = [
    M::WALK_FORWARD,
    M::WALK_BACKWARDS,
    M::RUN_FORWARD,
    M::TURN_LEFT,
    M::SIDE_STEP_RIGHT,
    M::WAVE,
    M::SWORD_COMBAT,
    M::SLASH_HIGH,
    M::SITTING,
    M::ON,
];

pub(crate) fn records() -> RecordSet {
    let entries = [
        (0.0, HookKind::Luminous { start: 0.0, end: 1.0, time: 0.4 }),
        (0.1, HookKind::TransparentPart { part_index: 1, start: 0.0, end: 0.8, time: 0.6 }),
        (0.1, HookKind::DiffusePart { part_index: 0, start: 0.2, end: 0.7, time: 0.3 }),
        (0.2, HookKind::Scale { end: 1.5, time: 0.5 }),
        (0.2, HookKind::TextureVelocity { u_speed: 0.1, v_speed: 0.2 }),
        (0.2, HookKind::Ethereal { ethereal: 0 }),
        (0.3, HookKind::CallPes { script_id: FLICKER, pause: 1.0 }),
    ];
    let entries = entries.map(|(start_time, kind)| ScriptEntry { start_time, hook: kind.into() });
    let mut records = sample::records();
    records.insert(PhysicsScript { id: FLICKER, entries: entries.into() });
    records
}

pub(crate) fn assets() -> Assets {
    static ASSETS: std::sync::LazyLock<Assets> =
        std::sync::LazyLock::new(|| Assets::new(records()));
    ASSETS.clone()
}

pub(crate) fn position(x: f32, y: f32) -> Position {
    Position { cell: CELL, frame: Frame::new(Vec3::new(x, y, 0.0), facing(x * 40.0)) }
}

pub(crate) fn human(role: Role, position: Position) -> Description {
    Description {
        role,
        setup: sample::HUMAN.into(),
        table: sample::HUMAN_TABLE,
        script_table: sample::HUMAN_SCRIPTS,
        state: StateWord::GRAVITY | StateWord::LIGHTING_ON,
        position,
        ..Description::default()
    }
}

/// Level ground with a wall at x = 9, in which something is always inside whatever is ethereal.
struct Ground;

impl Host for Ground {
    fn is_occupied(&mut self, key: ObjectKey) -> bool {
        key.slot().is_multiple_of(2)
    }

    fn collide(&mut self, step: &Move) -> Contact {
        let mut contact = step.over_ground(0.0);
        contact.root.origin.x = contact.root.origin.x.min(9.0);
        contact
    }
}

pub(crate) struct Game {
    pub(crate) scene: Scene,
    pub(crate) roster: Roster,
    /// All that has been seen since it was last taken. Objects go by their slots, as those that are
    /// made again after a rewind have new keys.
    pub(crate) log: Vec<String>,
}

impl Game {
    pub(crate) fn new(options: DrawOptions) -> Self {
        Self::with_world_options(options, WorldOptions::default())
    }

    pub(crate) fn with_world_options(options: DrawOptions, world: WorldOptions) -> Self {
        let world = World::new(assets(), 0.0, world.with_seed(7)).unwrap();
        let scene = Scene::with_options(world, options);
        let mut game = Self { scene, roster: Roster::new(), log: Vec::new() };
        game.receive(PLAYER, human(Role::LocalPlayer, position(1.0, 1.0)).into());
        game
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        Saver::new().with(&self.scene).with(&self.roster).finish()
    }

    pub(crate) fn load(bytes: &[u8], assets: &Assets) -> Result<Self, SaveError> {
        let file = SaveFile::open(bytes, assets)?;
        Ok(Self { scene: file.load()?, roster: file.load()?, log: Vec::new() })
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.scene.world_mut()
    }

    pub(crate) fn key(&self, id: u32) -> ObjectKey {
        self.roster.get(ServerId(id)).unwrap().key
    }

    pub(crate) fn receive(&mut self, id: ServerId, message: Message) {
        let notices = self.roster.receive(self.scene.world_mut(), id, message);
        let seen = notices.map(|all| all.iter().map(describe_notice).collect::<Vec<_>>());
        self.log.push(format!("{seen:?}"));
    }

    pub(crate) fn input(&mut self, input: Input) {
        let notices = self.roster.input(self.scene.world_mut(), input);
        self.log.push(format!("{notices:?}"));
    }

    /// Runs a frame, and returns what it delivers.
    pub(crate) fn frame(&mut self, dt: f64) -> Vec<Delivered<ObjectKey>> {
        let (now, mut delivered) = (self.scene.world().now() + dt, Vec::new());
        let Ok(report) = self.scene.frame(now, &mut Ground, &mut [&mut delivered]) else {
            return delivered;
        };
        self.log.extend(report.problems.iter().map(ToString::to_string));
        self.log.extend(delivered.iter().map(|item| match item {
            Delivered::Hook(it) => format!("{} {:?} {:?}", it.key.slot(), it.root, it.hook),
            Delivered::MotionDone(key, done) => format!("{} {done:?}", key.slot()),
            Delivered::ErrandEnded(key, end) => format!("{} {end:?}", key.slot()),
        }));
        self.look();
        delivered
    }

    /// Logs every object as it is, and as it is drawn.
    pub(crate) fn look(&mut self) {
        for (key, object) in self.scene.world().objects() {
            let drawn =
                self.scene.posed(key).map(|it| (it.root(), digest_of_parts(it.draw_list())));
            self.log.push(format!("{} {} {drawn:?}", key.slot(), describe_body(object.body())));
        }
    }

    pub(crate) fn play(&mut self, seed: u64, calls: usize) {
        let mut random = Rng::with_seed(seed);
        for _ in 0..calls {
            match random.u8(..10) {
                0..3 => {
                    _ = self.frame(
                        [0.007, 0.007, 0.034, 0.034, 0.1, 0.45, -0.2][below(&mut random, 7)],
                    );
                }
                3 => self.input(random_input(&mut random)),
                4..7 => self.receive(random_id(&mut random), random_message(&mut random)),
                _ => {
                    let outcome = self.call(&mut random);
                    self.log.push(format!("{outcome:?}"));
                }
            }
        }
    }

    fn call(&mut self, random: &mut Rng) -> Result<(), WorldError> {
        let world = self.scene.world_mut();
        let keys: Vec<_> = world.objects().map(|(key, _)| key).collect();
        let [key, other] = [(); 2]
            .map(|()| keys.get(below(random, keys.len().max(1))).copied().unwrap_or_default());
        let (target, point) = (random_id(random), random_position(random).frame.origin);
        let mill = ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC);
        match random.u8(..22) {
            0 => world
                .create(mill)
                .and_then(|key| world.enter_world(key, Frame::at(point), true))
                .map(drop),
            1 if keys.len() > 6 => world.remove(key),
            2 => world.attach(key, other, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT),
            3 => world.set_hidden(key, random.bool()),
            4 => world.play_script(key, FLICKER),
            // The door's animations have five parts, so a human keeps the rest of its pose.
            5 => world.set_table(key, [sample::DOOR_TABLE, sample::HUMAN_TABLE][below(random, 2)]),
            6 => {
                world.set_parts(key, &vec![Part::new(GfxObjId(0x0100_0001)); 3 + below(random, 37)])
            }
            7 => world.start_errand(key, Errand::move_to(point)),
            8 => world.start_errand(key, Errand::follow(target).with_flags(ErrandFlags::STICKY)),
            9 => world.start_errand(key, Errand::turn_to_object(target)),
            10 => world.stick_to(key, target),
            11 => world.jump(key, Jump::new(random.f32(), 300)).map(drop),
            12 => world.step_early(key, world.now() + 0.034, &mut Ground),
            13 => world.set_viewer(random.bool().then_some(point * 12.0)),
            14 => world.set_target(
                target,
                Some(Target::new(point, Size::new(0.5, 1.8)).with_velocity(Vec3::X)),
            ),
            15 => world.set_part_available(key, sample::RIGHT_HAND, random.bool()),
            16 => self.roster.set_anchor(world, Anchor(0xA9B4 + random.u16(..2))).map(drop),
            17 => world.set_size(key, Some(Size::new(random.f32(), 2.0))),
            18 => world.start_errand(key, Errand::turn_to_heading(point.x * 40.0)),
            _ => Ok(world
                .controls(key)?
                .press(MOTIONS[below(random, MOTIONS.len())], 0.5 + random.f32())?),
        }
    }
}

fn describe_notice(notice: &Notice) -> String {
    match notice {
        Notice::Made(id, key) | Notice::Removed(id, key) | Notice::Look(id, key) => {
            format!("{:?} {id} {}", std::mem::discriminant(notice), key.slot())
        }
        Notice::Velocity(id, _, velocity) => format!("{id} {velocity}"),
        Notice::Sound { sound_type, volume, .. } => format!("{sound_type} {volume}"),
        other => format!("{other:?}"),
    }
}

pub(crate) fn describe_body(body: &Body) -> String {
    let (effects, actor) = (body.effects(), body.actor());
    let flags = [
        body.is_hidden(),
        body.is_active(),
        effects.is_ethereal(),
        effects.lights_on(),
        effects.no_draw(),
    ];
    let moving = (body.journey().map(Journey::legs), body.stuck_to(), body.queued_corrections());
    let playing =
        (actor.interpreter().pending().collect::<Vec<_>>(), actor.sequencer().sequence().frame());
    format!(
        "{:?} {:?} {:?} {flags:?} {moving:?} {playing:?}",
        body.root(),
        body.velocity(),
        body.size()
    )
}

pub(crate) fn digest_of_parts(parts: impl Iterator<Item = acanim_presenter::DrawPart>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for part in parts {
        let look = part.effects;
        let values = [look.translucency, look.luminosity, look.diffuse, look.texture_velocity.y];
        (part.index, part.mesh, part.visual.to_cols_array().map(f32::to_bits)).hash(&mut hasher);
        values.map(f32::to_bits).hash(&mut hasher);
    }
    hasher.finish()
}

/// `Rng::usize` would give other numbers on a 32-bit platform.
fn below(random: &mut Rng, count: usize) -> usize {
    random.u32(..count as u32) as usize
}

fn random_id(random: &mut Rng) -> ServerId {
    ServerId(random.u32(1..7))
}

fn random_position(random: &mut Rng) -> Position {
    position(random.f32() * 10.0, random.f32() * 10.0)
}

fn random_input(random: &mut Rng) -> Input {
    let motion = MOTIONS[below(random, MOTIONS.len())];
    match random.u8(..9) {
        0..3 => Input::KeyDown(motion, 1.0),
        3 => Input::KeyUp(motion),
        4 => Input::RunKey(random.bool()),
        5 => Input::RunByDefault(random.bool()),
        6 => Input::ToggleAutoRun(1.25),
        7 => Input::Charge(0.0),
        _ => Input::Jump(Jump::new(0.5, 100)),
    }
}

fn random_movement(random: &mut Rng) -> ServerMovement {
    let (target, heading, run_rate) = (random_id(random), random.f32() * 360.0, 1.5);
    let point = Point { cell: CELL, origin: random_position(random).frame.origin };
    let params =
        ErrandParams { heading, ..ErrandParams::default() }.with_flags(ErrandFlags::FINAL_HEADING);
    let wave =
        WireAction { motion: M::WAVE, stamp: random.u16(..9), autonomous: false, speed: 2.0 };
    let errand = match random.u8(..7) {
        0 => WireErrand::MoveToObject { target, point, params, run_rate },
        1 => WireErrand::MoveToPosition { point, params, run_rate },
        2 => WireErrand::TurnToObject { target, heading, params },
        3 => WireErrand::TurnToHeading { params },
        4 => {
            return WireState {
                actions: vec![wave].into(),
                stick_to: Some(target),
                ..WireState::default()
            }
            .into();
        }
        _ => {
            let (forward, turn) = (Some(M::RUN_FORWARD), Some(M::TURN_RIGHT));
            return WireState { forward, turn, turn_speed: Some(-0.5), ..WireState::default() }
                .into();
        }
    };
    ServerMovement::of_errand(M::NON_COMBAT, errand)
}

fn random_description(random: &mut Rng) -> Description {
    let link = Link { id: random_id(random), location: LocationId::RIGHT_HAND };
    let mut description = Description {
        movement: random.bool().then(|| random_movement(random)),
        translucency: [0.0, 0.25][below(random, 2)],
        scale: [1.0, 1.2][below(random, 2)],
        velocity: Vec3::Y,
        swaps: random_swaps(random),
        ..human(Role::Creature, random_position(random))
    };
    match random.u8(..5) {
        0 => (description.setup, description.table) = (sample::DOOR.into(), sample::DOOR_TABLE),
        1 => (description.setup, description.parent) = (sample::SWORD.into(), Some(link)),
        2 => description.children.push(link),
        _ => {}
    }
    description
}

fn random_swaps(random: &mut Rng) -> Vec<PartSwap> {
    vec![PartSwap { index: below(random, 3), mesh: GfxObjId(0x0100_0001 + random.u32(..3)) }]
}

fn random_message(random: &mut Rng) -> Message {
    // Now and then it is for the next instance, and has to wait.
    let (instance, stamp) = (Stamp((random.u8(..6) == 0).into()), Stamp(random.u16(..)));
    let (position, placement) = (random_position(random), PlacementId::RESTING);
    match random.u8(..18) {
        0..3 => Description {
            stamps: Stamps { instance, ..Stamps::default() },
            ..random_description(random)
        }
        .into(),
        3 => Message::Replace(Box::new(random_description(random))),
        4..7 => {
            let (teleport, forced) = (Stamp((random.u8(..8) == 0).into()), Stamp(random.u16(..2)));
            Message::Position(PositionUpdate {
                position,
                on_ground: true,
                placement,
                instance,
                stamp,
                teleport,
                forced,
            })
        }
        7..10 => {
            let (movement, control) = (random_movement(random), Stamp(1));
            Message::Movement(MovementUpdate {
                movement,
                autonomous: random.u8(..8) == 0,
                instance,
                stamp,
                control,
            })
        }
        10 => Message::State {
            state: StateWord::from_bits_retain(random.u32(..) & random.u32(..)),
            instance,
            stamp,
        },
        11 => Message::Vector { velocity: position.frame.origin, omega: Vec3::Z, instance, stamp },
        12 => Message::Look { swaps: random_swaps(random), instance, stamp },
        13 => Message::Parent {
            child: random_id(random),
            location: LocationId::LEFT_HAND,
            placement,
            instance,
            stamp,
        },
        14 if random.bool() => Message::Pickup { instance, stamp },
        14 => Message::Delete { instance },
        15 => Message::Script(FLICKER),
        16 => Message::ScriptType(ScriptType::HIDE, 0.5),
        _ => Message::Sound { sound_type: random.u32(..9), volume: 0.5 },
    }
}

/// Panics at the first line in which two logs differ.
#[track_caller]
pub(crate) fn assert_same_logs(expected: &[String], actual: &[String], seed: u64) {
    for (line, (expected, actual)) in expected.iter().zip(actual).enumerate() {
        assert_eq!(expected, actual, "line {line}, with seed {seed}");
    }
    assert_eq!(expected.len(), actual.len(), "with seed {seed}");
}
