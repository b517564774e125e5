//! Tests of poses and scenes through the public API.

mod between;
mod changes;
mod children;
mod draws;
mod extremes;
mod gaits;
mod lone;
mod looping;
mod memory;
mod order;
mod pose;
mod random;
mod registry;
mod scenes;
mod short;
mod twins;

use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;

use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::records::{Animation, Keyframe, Location, Placement, Setup};
use acanim_dat_schema::{
    AnimationId, Assets, Frame, GfxObjId, LocationId, MotionCommand, PlacementId, Record,
    RecordSet, SetupId, sample,
};
use acanim_hooks::Delivered;
use acanim_presenter::{DrawOptions, PoseMode, Posed, Scene};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, WorldOptions};

/// Three parts at rest in [`PART`], with scales of (2, 3, 4).
const RACK: SetupId = SetupId(0x0200_0100);
/// The same with a default animation of one part, which is at x = the frame's number.
const SLIDER: SetupId = SetupId(0x0200_0101);
/// A holding location whose part is −1.
const ON_THE_ROOT: LocationId = LocationId(9);
/// Just over one frame of an animation.
const TICK: f64 = 0.034;
/// One frame of a fast display. Every fifth is a tick.
const FAST: f64 = 1.0 / 144.0;

/// How much sooner than its gate a tick may come.
const SLACK: f64 = 0.002;
/// The least time between the client's ticks, which is how late a smooth scene is drawn.
const DELAY: f64 = 1.0 / 30.0 - SLACK;

/// Built once, as that takes longer than most tests do.
static SAMPLE: LazyLock<RecordSet> = LazyLock::new(sample::records);

/// Blended, and drawn as each step leaves it.
fn stepped() -> DrawOptions {
    PoseMode::Blended.into()
}

fn part() -> Frame {
    Frame::new(Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_z(FRAC_PI_2))
}

fn slide(parts: usize) -> Animation {
    let keyframe = |frame| Keyframe {
        parts: vec![Frame::at(Vec3::X * frame as f32); parts],
        hooks: Vec::new(),
    };
    Animation {
        id: AnimationId(0x0300_0200),
        num_parts: parts as u32,
        frames: (0..10).map(keyframe).collect(),
        ..Animation::default()
    }
}

fn rack() -> Setup {
    let holding = Frame::new(Vec3::X * 0.2, Quat::from_rotation_x(FRAC_PI_2));
    let placement = |key, frame| Placement {
        key,
        keyframe: Keyframe { parts: vec![frame; 3], hooks: Vec::new() },
    };
    Setup {
        id: RACK,
        parts: (1..=3).map(|index| GfxObjId(0x0100_0000 + index)).collect(),
        default_scale: Some(vec![Vec3::new(2.0, 3.0, 4.0); 3]),
        holding_locations: [(LocationId::RIGHT_HAND, 0), (ON_THE_ROOT, u32::MAX)]
            .map(|(key, part_index)| Location { key, part_index, frame: holding })
            .into(),
        placement_frames: vec![
            placement(PlacementId::RESTING, part()),
            placement(PlacementId::DEFAULT, Frame::at(Vec3::Z * 0.25)),
        ],
        ..Setup::default()
    }
}

fn human() -> ObjectSpec {
    ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::CREATURE)
}

#[track_caller]
fn assert_near(actual: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 1e-5), "{actual} isn't {expected}");
}

/// A scene on the sample, with a sink that collects.
struct Rig {
    scene: Scene,
    delivered: Vec<Delivered<ObjectKey>>,
}

impl Rig {
    fn new() -> Self {
        Self::with(Vec::new())
    }

    fn with(more: Vec<Record>) -> Self {
        Self::with_options(more, stepped())
    }

    fn with_options(more: Vec<Record>, options: DrawOptions) -> Self {
        Self::with_delay(DELAY, more, options)
    }

    /// A scene whose ticks are at least `delay` apart.
    fn with_delay(delay: f64, more: Vec<Record>, options: DrawOptions) -> Self {
        let mut records = SAMPLE.clone();
        records.extend([rack(), Setup { id: SLIDER, default_animation: slide(1).id, ..rack() }]);
        records.insert(slide(1));
        records.extend(more);
        let gate = WorldOptions::default().with_tick_gate(delay + SLACK);
        let world = World::new(Assets::new(records), 0.0, gate).unwrap();
        Self { scene: Scene::with_options(world, options), delivered: Vec::new() }
    }

    fn world(&mut self) -> &mut World {
        self.scene.world_mut()
    }

    fn enter(&mut self, spec: ObjectSpec) -> ObjectKey {
        let key = self.world().create(spec).unwrap();
        self.world().enter_world(key, Frame::IDENTITY, true).unwrap();
        key
    }

    fn hold(&mut self, parent: ObjectKey, spec: ObjectSpec) -> ObjectKey {
        let child = self.world().create(spec).unwrap();
        self.world()
            .attach(child, parent, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT)
            .unwrap();
        child
    }

    fn start(&mut self, key: ObjectKey, motion: MotionCommand) {
        self.world().controls(key).unwrap().start(motion, 1.0).unwrap();
    }

    /// Runs a frame `dt` after the last.
    fn after(&mut self, dt: f64) {
        let report = self
            .scene
            .frame(self.scene.world().now() + dt, &mut (), &mut [&mut self.delivered])
            .unwrap();
        assert!(report.problems.is_empty(), "{report:?}");
    }

    fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| self.after(TICK));
    }

    fn posed(&self, key: ObjectKey) -> Posed<'_> {
        self.scene.posed(key).unwrap()
    }

    fn parts(&self, key: ObjectKey) -> Vec<Frame> {
        let posed = self.posed(key);
        (0..posed.part_count()).map(|part| posed.rigid(part).unwrap()).collect()
    }

    fn drawn(&self, key: ObjectKey) -> Vec<usize> {
        self.posed(key).draw_list().map(|part| part.index).collect()
    }
}
