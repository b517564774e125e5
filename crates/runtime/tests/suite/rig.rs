//! A world on the sample, with a host and a sink that note what happens.

use std::sync::LazyLock;

use acanim_csequence::Reading;
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::{
    Animation, Keyframe, Location, PhysicsScript, ScriptEntry, Setup,
};
use acanim_dat_schema::{
    AnimationId, Assets, Frame, GfxObjId, HookKind, LocationId, MotionCommand, PlacementId, Record,
    RecordSet, ScriptId, SetupId, sample,
};
use acanim_hooks::Delivered;
use acanim_runtime::movement::{ActorSink, MotionError, Situation};
use acanim_runtime::wire::{Anchor, ServerMovement};
use acanim_runtime::{
    Actor, Contact, Controls, Host, Move, Object, ObjectFlags, ObjectKey, ObjectSpec, Problem,
    World, WorldOptions,
};

/// One part that can hold things, and a default animation of 300 frames that each step 1 m north.
pub(crate) const PROP: SetupId = SetupId(0x0200_0100);
pub(crate) const SCRIPT: ScriptId = ScriptId(0x3300_0100);
/// Just over one frame of an animation.
pub(crate) const TICK: f64 = 0.034;

/// Built once, as that takes longer than most tests do.
static SAMPLE: LazyLock<RecordSet> = LazyLock::new(sample::records);

pub(crate) fn tagged(sound_type: u32) -> HookKind {
    HookKind::SoundTable { sound_type }
}

/// The records of [`PROP`], with these hooks on its first frame.
pub(crate) fn prop(hooks: &[HookKind]) -> Vec<Record> {
    let (id, mut frames) = (AnimationId(0x0300_0200), vec![Keyframe::default(); 300]);
    frames[0].hooks = hooks.iter().map(|&kind| kind.into()).collect();
    let setup = Setup {
        id: PROP,
        parts: vec![GfxObjId(0x0100_0001)],
        holding_locations: vec![Location { key: LocationId::RIGHT_HAND, ..Location::default() }],
        default_animation: id,
        default_script_table: sample::HUMAN_SCRIPTS,
        ..Setup::default()
    };
    vec![
        Animation {
            id,
            frames,
            pos_frames: Some(vec![Frame::at(Vec3::Y); 300]),
            ..Animation::default()
        }
        .into(),
        setup.into(),
    ]
}

pub(crate) fn script(id: ScriptId, entries: &[(f64, HookKind)]) -> Record {
    PhysicsScript {
        id,
        entries: entries
            .iter()
            .map(|&(start_time, kind)| ScriptEntry { start_time, hook: kind.into() })
            .collect(),
    }
    .into()
}

pub(crate) fn human() -> ObjectSpec {
    ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::CREATURE)
}

pub(crate) fn lone(flags: ObjectFlags) -> Actor {
    static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::new(SAMPLE.clone()));
    Actor::new(ASSETS.load(sample::HUMAN_TABLE).unwrap(), Reading::Whole, flags).unwrap()
}

/// Gives a lone actor a server's movement that needs no target.
pub(crate) fn apply(
    actor: &mut Actor,
    movement: &ServerMovement,
    autonomous: bool,
    events: &mut impl ActorSink,
) -> Result<(), MotionError> {
    let (root, size, velocity) = (&mut Frame::default(), Default::default(), Vec3::ZERO);
    let mut at = Situation { root, id: None, size, velocity, now: 0.0, target: None };
    actor.apply_movement(movement, autonomous, Anchor(0), &mut at, events)
}

/// Makes one of the five motion calls: press, start, release, stop and stop all, from 1.
pub(crate) fn call_by_number(
    mut controls: Controls<'_, impl ActorSink>,
    number: u32,
    motion: MotionCommand,
    speed: f32,
) -> Result<(), MotionError> {
    match number {
        1 => controls.press(motion, speed),
        2 => controls.start(motion, speed),
        3 => controls.release(motion),
        4 => controls.stop(motion),
        _ => controls.stop_all(),
    }
}

#[derive(Default)]
pub(crate) struct Spy {
    pub(crate) calls: Vec<&'static str>,
    pub(crate) moves: Vec<Move>,
    pub(crate) launches: Vec<Vec3>,
    pub(crate) occupied: bool,
    pub(crate) step: Option<Frame>,
    pub(crate) contact: Option<Contact>,
}

impl Host for Spy {
    fn is_occupied(&mut self, _: ObjectKey) -> bool {
        self.calls.push("is_occupied");
        self.occupied
    }

    fn adjust_step(&mut self, _: ObjectKey, step: &mut Frame, _: f64) {
        self.calls.push("adjust_step");
        *step = self.step.unwrap_or(*step);
    }

    fn collide(&mut self, wanted: &Move) -> Contact {
        self.calls.push("collide");
        self.moves.push(*wanted);
        self.contact.unwrap_or_else(|| ().collide(wanted))
    }

    fn launch(&mut self, _: ObjectKey, velocity: Vec3) {
        self.calls.push("launch");
        self.launches.push(velocity);
    }
}

pub(crate) struct Rig {
    pub(crate) world: World,
    pub(crate) host: Spy,
    pub(crate) delivered: Vec<Delivered<ObjectKey>>,
    pub(crate) problems: Vec<Problem>,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::with(prop(&[]))
    }

    pub(crate) fn with(records: Vec<Record>) -> Self {
        Self::with_options(records, WorldOptions::default())
    }

    pub(crate) fn with_options(records: Vec<Record>, options: WorldOptions) -> Self {
        let mut all = SAMPLE.clone();
        all.extend(records);
        let world = World::new(Assets::new(all), 0.0, options).unwrap();
        Self { world, host: Spy::default(), delivered: Vec::new(), problems: Vec::new() }
    }

    /// Makes an object and puts it on the ground, and forgets the completions that this raises.
    pub(crate) fn enter(&mut self, spec: ObjectSpec) -> ObjectKey {
        let key = self.world.create(spec).unwrap();
        self.world.enter_world(key, Frame::IDENTITY, true).unwrap();
        self.after(0.0);
        self.delivered.clear();
        key
    }

    pub(crate) fn enter_prop(&mut self) -> ObjectKey {
        self.enter(ObjectSpec::new(PROP))
    }

    /// A new prop, held by `parent`.
    pub(crate) fn hold(&mut self, parent: ObjectKey) -> ObjectKey {
        let child = self.world.create(ObjectSpec::new(PROP)).unwrap();
        self.world.attach(child, parent, LocationId::RIGHT_HAND, PlacementId::DEFAULT).unwrap();
        child
    }

    pub(crate) fn start(&mut self, key: ObjectKey, motion: MotionCommand) {
        self.world.controls(key).unwrap().start(motion, 1.0).unwrap();
    }

    /// Runs a frame `dt` after the last, and returns whether it was a tick.
    pub(crate) fn after(&mut self, dt: f64) -> bool {
        let report = self
            .world
            .frame(self.world.now() + dt, &mut self.host, &mut [&mut self.delivered])
            .unwrap();
        self.problems.extend(report.problems);
        report.ticked
    }

    pub(crate) fn object(&self, key: ObjectKey) -> &Object {
        self.world.object(key).unwrap()
    }

    pub(crate) fn position(&self, key: ObjectKey) -> f64 {
        self.object(key).actor().sequencer().sequence().frame()
    }

    pub(crate) fn cycle(&self, key: ObjectKey) -> MotionCommand {
        self.object(key).actor().sequencer().state().cycle().motion
    }

    /// The quanta that have run since the last call, in milliseconds.
    pub(crate) fn quanta(&mut self) -> Vec<u32> {
        self.host.moves.drain(..).map(|step| (step.quantum * 1000.0).round() as u32).collect()
    }

    /// Takes everything that has been delivered, and returns its hooks.
    pub(crate) fn hooks(&mut self) -> Vec<HookKind> {
        self.delivered
            .drain(..)
            .filter_map(
                |item| if let Delivered::Hook(it) = item { Some(it.hook.kind) } else { None },
            )
            .collect()
    }

    /// Takes everything that has been delivered, and returns its completions.
    pub(crate) fn completions(&mut self) -> Vec<(MotionCommand, bool)> {
        let completion = |item| {
            if let Delivered::MotionDone(_, done) = item {
                Some((done.motion, done.success))
            } else {
                None
            }
        };
        self.delivered.drain(..).filter_map(completion).collect()
    }

    pub(crate) fn problem_texts(&self) -> Vec<String> {
        self.problems.iter().map(ToString::to_string).collect()
    }
}
