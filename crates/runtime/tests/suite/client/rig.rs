//! A world with level ground, with one human in it or with a roster.

use std::sync::LazyLock;

use acanim_dat_schema::{Assets, Frame, MotionCommand as M, sample};
use acanim_hooks::Delivered;
use acanim_runtime::wire::{
    Anchor, CellId, ErrandFlags, ErrandParams, Position, ServerId, ServerMovement, WireState,
};
use acanim_runtime::wire::{MovementUpdate, PositionUpdate, Stamp};
use acanim_runtime::{
    Body, Contact, Description, Errand, ErrandEnd, Host, Interpreter, Known, Leg, Message, Move,
    Notice, Object, ObjectFlags, ObjectKey, ObjectSpec, Problem, ProblemKind, Role, Roster, Size,
    StateWord, Target, World, WorldError, WorldOptions, facing, heading_of,
};
use glam::Vec3;

pub(super) const ANCHOR: Anchor = Anchor(0xA9B4);
/// The first outdoor cell of the anchor's block.
pub(super) const CELL: CellId = CellId(0xA9B4_0001);
/// The id of the rig's own human,
pub(super) const ME: ServerId = ServerId(1);
/// and of what it goes to.
pub(super) const OTHER: ServerId = ServerId(2);
/// A hair over one keyframe, so that rounding never decides whether a frame crosses one.
pub(super) const FRAME: f64 = 1.0 / 30.0 + 1e-7;
/// A frame whose multiples are exact.
pub(super) const EIGHTH: f64 = 0.125;

pub(super) fn assets() -> Assets {
    static SAMPLE: LazyLock<Assets> = LazyLock::new(|| Assets::new(sample::records()));
    SAMPLE.clone()
}

pub(super) fn world_of(assets: Assets) -> World {
    World::new(assets, 0.0, WorldOptions::default().with_tick_gate(0.0)).unwrap()
}

pub(super) fn human() -> ObjectSpec {
    ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::CREATURE)
}

pub(super) fn north(metres: f32) -> Vec3 {
    Vec3::Y * metres
}

/// The default parameters, with just these flags.
pub(super) fn flags(bits: u32) -> ErrandParams {
    ErrandParams { flags: ErrandFlags::from_bits_retain(bits), ..ErrandParams::default() }
}

/// A server's state with only a stance and a forward motion.
pub(super) fn state(stance: M, forward: M) -> ServerMovement {
    WireState { stance: Some(stance), forward: Some(forward), ..WireState::default() }.into()
}

pub(super) fn bytes(hex: &str) -> Vec<u8> {
    let hex = hex.replace(' ', "");
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

#[track_caller]
pub(super) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} isn't {expected}");
}

#[track_caller]
pub(super) fn assert_at(actual: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 1e-3), "{actual} isn't {expected}");
}

#[derive(Default)]
pub(super) struct Ground {
    /// Nothing on the ground can leave its spot.
    pub(super) is_blocked: bool,
    pub(super) refuses_snaps: bool,
    /// Everything is put on the floor, whether or not it moves.
    pub(super) pulls_down: bool,
    pub(super) launches: Vec<Vec3>,
}

impl Host for Ground {
    fn collide(&mut self, step: &Move) -> Contact {
        if self.is_blocked && step.on_ground {
            return Contact::new(Frame::new(step.root.origin, step.wanted.rotation), true);
        }
        if self.pulls_down {
            return Contact::new(
                Frame::new(step.end().origin.with_z(0.0), step.wanted.rotation),
                true,
            );
        }
        step.over_ground(0.0)
    }

    fn launch(&mut self, _: ObjectKey, velocity: Vec3) {
        self.launches.push(velocity);
    }

    fn accepts_snap(&mut self, _: ObjectKey, _: &Frame) -> bool {
        !self.refuses_snaps
    }
}

/// A human of radius 0.5 and height 2, standing at the origin and facing north.
pub(super) struct Rig {
    pub(super) world: World,
    pub(super) key: ObjectKey,
    pub(super) ground: Ground,
    pub(super) delivered: Vec<Delivered<ObjectKey>>,
}

impl Rig {
    pub(super) fn new() -> Self {
        Self::of(assets(), human())
    }

    pub(super) fn local_player() -> Self {
        let mut rig = Self::of(assets(), human().with_flags(ObjectFlags::LOCAL_PLAYER));
        rig.world.set_player(rig.key).unwrap();
        rig
    }

    pub(super) fn of(assets: Assets, spec: ObjectSpec) -> Self {
        let mut world = world_of(assets);
        let key = world.create(spec.with_id(ME)).unwrap();
        world.set_size(key, Some(Size::new(0.5, 2.0))).unwrap();
        world.enter_world(key, Frame::IDENTITY, true).unwrap();
        world.frame(0.0, &mut (), &mut []).unwrap();
        Self { world, key, ground: Ground::default(), delivered: Vec::new() }
    }

    pub(super) fn tick(&mut self, dt: f64, count: usize) {
        for _ in 0..count {
            let now = self.world.now() + dt;
            let report = self.world.frame(now, &mut self.ground, &mut [&mut self.delivered]);
            let is_refusal =
                |it: &Problem| matches!(it.kind, ProblemKind::Refused(WorldError::Refusal(_)));
            assert!(report.unwrap().problems.iter().all(is_refusal));
        }
    }

    pub(super) fn wait(&mut self, seconds: f64) {
        self.tick(FRAME, (seconds / FRAME).round() as usize);
    }

    pub(super) fn body(&self) -> &Body {
        self.world.object(self.key).unwrap().body()
    }

    pub(super) fn interpreter(&self) -> &Interpreter {
        self.body().actor().interpreter()
    }

    pub(super) fn origin(&self) -> Vec3 {
        self.body().root().origin
    }

    pub(super) fn heading(&self) -> f32 {
        heading_of(self.body().root().rotation)
    }

    pub(super) fn forward(&self) -> (M, f32) {
        let forward = self.interpreter().interpreted().forward();
        (forward.motion, forward.speed)
    }

    /// The speed of its turn, which is negative to the left.
    pub(super) fn turn(&self) -> Option<f32> {
        self.interpreter().interpreted().turn().map(|turn| turn.speed)
    }

    pub(super) fn legs(&self) -> Option<&[Leg]> {
        self.body().journey().map(|journey| journey.legs())
    }

    pub(super) fn put(&mut self, origin: Vec3, heading: f32) {
        self.world.set_root(self.key, Frame::new(origin, facing(heading))).unwrap();
    }

    /// Puts [`OTHER`] there, with radius 0.7 and height 1.
    pub(super) fn place(&mut self, origin: Vec3) {
        self.world.set_target(OTHER, Some(Target::new(origin, Size::new(0.7, 1.0)))).unwrap();
    }

    pub(super) fn send(&mut self, errand: Errand) {
        self.world.start_errand(self.key, errand).unwrap();
    }

    pub(super) fn press(&mut self, motion: M) {
        self.world.controls(self.key).unwrap().press(motion, 1.0).unwrap();
    }

    pub(super) fn apply(&mut self, movement: &ServerMovement) {
        self.world.apply_movement(self.key, movement, false, ANCHOR).unwrap();
    }

    /// Takes everything that has happened, and returns the errands' ends.
    pub(super) fn ends(&mut self) -> Vec<ErrandEnd> {
        self.tick(0.0, 1);
        let end = |it| if let Delivered::ErrandEnded(_, end) = it { Some(end) } else { None };
        self.delivered.drain(..).filter_map(end).collect()
    }
}

pub(super) fn position(cell: CellId, origin: Vec3) -> Position {
    Position { cell, frame: Frame::at(origin) }
}

/// A human with gravity at the anchor's corner, whose stamps are all 5.
pub(super) fn person(role: Role) -> Description {
    Description {
        role,
        setup: sample::HUMAN.into(),
        table: sample::HUMAN_TABLE,
        state: StateWord::GRAVITY,
        position: position(CELL, Vec3::ZERO),
        stamps: [5; 9].into(),
        ..Description::default()
    }
}

/// A sword that is nowhere, whose stamps are all 5.
pub(super) fn sword() -> Description {
    Description { setup: sample::SWORD.into(), stamps: [5; 9].into(), ..Description::default() }
}

/// A roster and its world. Objects go by their bare numbers.
pub(super) struct Client {
    pub(super) world: World,
    pub(super) roster: Roster,
}

impl Client {
    pub(super) fn new() -> Self {
        Self { world: world_of(assets()), roster: Roster::new() }
    }

    /// A client that knows this as object 1.
    pub(super) fn with(description: Description) -> Self {
        let mut client = Self::new();
        client.hear(1, description);
        client
    }

    /// Passes a message on, and returns the notices in a few words, or the error.
    pub(super) fn hear(&mut self, id: u32, message: impl Into<Message>) -> String {
        match self.roster.receive(&mut self.world, ServerId(id), message.into()) {
            Ok(notices) => notices.iter().map(in_words).collect::<Vec<_>>().join(", "),
            Err(error) => format!("error: {error}"),
        }
    }

    pub(super) fn known(&self, id: u32) -> Known {
        *self.roster.get(ServerId(id)).unwrap()
    }

    pub(super) fn object(&self, id: u32) -> &Object {
        self.world.object(self.known(id).key).unwrap()
    }

    pub(super) fn parent_of(&self, id: u32) -> Option<u32> {
        let parent = self.object(id).attachment()?.parent;
        self.world.object(parent).unwrap().body().id().map(|id| id.0)
    }

    pub(super) fn set_time(&mut self, now: f64) {
        self.world.frame(now, &mut (), &mut []).unwrap();
    }
}

pub(super) fn in_words(notice: &Notice) -> String {
    match notice {
        Notice::Send(message) => format!("send {:X}", message.number()),
        Notice::Made(id, _) => format!("made {}", id.0),
        Notice::Removed(id, _) => format!("removed {}", id.0),
        Notice::Look(id, _) => format!("look {}", id.0),
        Notice::Velocity(id, _, velocity) => format!("velocity {} {velocity}", id.0),
        Notice::Sound { sound_type, volume, .. } => format!("sound {sound_type} at {volume}"),
        Notice::Waits(id) => format!("waits for {}", id.0),
        Notice::Stale(id) => format!("stale {}", id.0),
        Notice::Refused(id, error) => format!("refused {}: {error}", id.0),
        other => format!("{other:?}"),
    }
}

impl Client {
    /// Runs frames of 1/30 s as a client does, and returns the notices of its own calls.
    pub(super) fn play(&mut self, seconds: f64, host: &mut impl Host) -> Vec<String> {
        let mut notices = Vec::new();
        for _ in 0..(seconds / FRAME).round() as usize {
            _ = self.roster.follow_player(&mut self.world);
            notices.extend(self.roster.take_notices().map(|it| in_words(&it)));
            let report = self.world.frame(self.world.now() + FRAME, host, &mut []).unwrap();
            assert!(report.problems.is_empty(), "{:?}", report.problems);
        }
        notices
    }

    /// Passes an input on, and returns the notices in a few words.
    pub(super) fn press(&mut self, input: acanim_runtime::Input) -> String {
        let notices = self.roster.input(&mut self.world, input).unwrap();
        notices.iter().map(in_words).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn origin(&self, id: u32) -> Vec3 {
        self.object(id).root().origin
    }

    pub(super) fn cycle(&self, id: u32) -> M {
        self.object(id).actor().sequencer().state().cycle().motion
    }
}

/// The instance of every object that [`person`] and [`sword`] describe.
pub(super) const INSTANCE: Stamp = Stamp(5);

pub(super) fn moves(stamp: u16, movement: impl Into<ServerMovement>, autonomous: bool) -> Message {
    let (movement, instance, stamp) = (movement.into(), INSTANCE, Stamp(stamp));
    Message::Movement(MovementUpdate { movement, autonomous, instance, stamp, control: INSTANCE })
}

/// A position on the ground that is neither a teleport nor forced.
pub(super) fn stands_at(stamp: u16, position: Position) -> PositionUpdate {
    let (instance, teleport, forced) = (INSTANCE, INSTANCE, INSTANCE);
    PositionUpdate {
        position,
        on_ground: true,
        instance,
        stamp: Stamp(stamp),
        teleport,
        forced,
        ..Default::default()
    }
}
