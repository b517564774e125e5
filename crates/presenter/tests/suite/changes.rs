//! What a change tracker reports.

use std::collections::BTreeMap;

use acanim_dat_schema::{Frame, GfxObjId, LocationId, MotionCommand as M, PlacementId, sample};
use acanim_hooks::PartEffects;
use acanim_presenter::{Aspects, Change, ChangeTracker, DrawOptions, LookupError, Posed, Scene};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, Part, World, WorldError};
use fastrand::Rng;
use glam::{Quat, Vec3};
use rstest::rstest;

use crate::{FAST, RACK, Rig, SLIDER, TICK, assert_near, human, stepped};

const MESH: GfxObjId = GfxObjId(0x0100_0009);

type Call = fn(&mut World, ObjectKey) -> Result<(), WorldError>;

#[rstest]
#[case::moved(|it: &mut World, key| it.set_root(key, Frame::at(Vec3::X)), Aspects::ROOT)]
#[case::shifted(|it: &mut World, _| it.shift(Vec3::X), Aspects::ROOT)]
#[case::scaled(|it: &mut World, key| Ok(it.effects_mut(key)?.set_scale(2.0)?), Aspects::PARTS)]
#[case::placed(|it: &mut World, key| it.set_placement(key, PlacementId::DEFAULT), Aspects::PARTS)]
#[case::unavailable(|it: &mut World, key| it.set_part_available(key, 1, false), Aspects::PARTS)]
#[case::a_mesh(|it: &mut World, key| it.set_part_mesh(key, 1, MESH), Aspects::LOOK)]
#[case::faded(|it: &mut World, key| Ok(it.effects_mut(key)?.set_base_translucency(0.5)?), Aspects::LOOK)]
#[case::not_drawn(|it: &mut World, key| Ok(it.effects_mut(key)?.set_part_no_draw(1, true)?), Aspects::LOOK)]
#[case::other_parts(|it: &mut World, key| it.set_parts(key, &[Part::new(MESH)]), Aspects::PARTS | Aspects::LOOK)]
#[case::the_same_root(|it: &mut World, key| it.set_root(key, Frame::IDENTITY), Aspects::empty())]
#[case::the_same_scale(|it: &mut World, key| Ok(it.effects_mut(key)?.set_scale(1.0)?), Aspects::empty())]
#[case::the_same_mesh(|it: &mut World, key| it.set_part_mesh(key, 0, GfxObjId(0x0100_0001)), Aspects::empty())]
#[case::still_drawn(|it: &mut World, key| it.effects_mut(key).map(|mut effects| effects.set_no_draw(false)), Aspects::empty())]
fn a_change_raises_the_version_and_is_named(
    #[case] change: Call,
    #[case] aspects: Aspects,
    #[values(stepped(), DrawOptions::SMOOTH)] options: DrawOptions,
) {
    let (mut rig, mut tracker) = (Rig::with_options(Vec::new(), options), ChangeTracker::new());
    let key = rig.enter(ObjectSpec::new(RACK));
    rig.ticks(2);
    tracker.poll(&rig.scene);
    assert_eq!(tracker.aspects(key), Aspects::all());
    let version = rig.posed(key).version();
    change(rig.world(), key).unwrap();
    rig.ticks(3);
    let expected = (!aspects.is_empty()).then_some(Change::Updated(key));
    assert_eq!(tracker.poll(&rig.scene), expected.as_slice());
    assert_eq!(tracker.aspects(key), aspects);
    assert_eq!(rig.posed(key).version() > version, !aspects.is_empty());
    assert!(tracker.poll(&rig.scene).is_empty() && tracker.aspects(key).is_empty());
}

#[test]
fn idle_scenery_is_listed_in_each_frame_of_a_fade_and_then_no_more() {
    let (mut rig, mut tracker) = (Rig::new(), ChangeTracker::new());
    let key = rig.enter(ObjectSpec::new(RACK).with_flags(ObjectFlags::STATIC));
    rig.world().play_script(key, sample::FADE_OUT).unwrap();
    let aspects = [0.0, 0.25, 0.25, 0.25, 0.25].map(|dt| {
        rig.after(dt);
        tracker.poll(&rig.scene);
        tracker.aspects(key)
    });
    let fading = Aspects::LOOK;
    assert_eq!(aspects, [Aspects::all(), fading, fading, fading, Aspects::empty()]);
}

#[test]
fn coming_back_to_the_same_place_is_a_change() {
    let (mut rig, mut tracker) = (Rig::new(), ChangeTracker::new());
    let key = rig.enter(ObjectSpec::new(RACK));
    rig.after(0.0);
    tracker.poll(&rig.scene);
    rig.world().leave_world(key).unwrap();
    rig.world().enter_world(key, Frame::IDENTITY, true).unwrap();
    rig.after(0.0);
    assert_eq!(tracker.poll(&rig.scene), [Change::Updated(key)]);
}

#[test]
fn a_new_part_has_the_objects_scale_and_its_own() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(RACK).with_scale(2.0));
    rig.world().set_parts(key, &[Part::new(MESH)]).unwrap();
    rig.after(0.0);
    rig.world().set_parts(key, &[Part::new(MESH); 3]).unwrap();
    for _ in ["before the next frame", "and after it"] {
        let visual = rig.posed(key).draw_list().last().unwrap().visual;
        assert_near(visual.translation.into(), [2.0, 4.0, 6.0]);
        assert_near(visual.z_axis.into(), [0.0, 0.0, 8.0]);
        rig.after(0.0);
    }
}

/// All that can be read of one object's pose.
struct Picture {
    version: u64,
    root: Frame,
    parts: Vec<Result<Frame, LookupError>>,
    look: Vec<(GfxObjId, PartEffects)>,
}

impl Picture {
    fn of(posed: Posed<'_>) -> Self {
        let (object, version, root) = (posed.object(), posed.version(), posed.root());
        let parts = (0..posed.part_count()).map(|part| posed.rigid(part)).collect();
        let look =
            object.parts().iter().map(|part| part.mesh).zip(object.effects().parts().to_vec());
        Self { version, root, parts, look: look.collect() }
    }

    fn differences(&self, old: &Self) -> Aspects {
        let mut aspects = Aspects::empty();
        aspects.set(Aspects::ROOT, self.root != old.root);
        aspects.set(Aspects::PARTS, self.parts != old.parts);
        let has_as_many = self.look.len() == old.look.len();
        aspects.set(Aspects::LOOK, has_as_many && self.look != old.look);
        aspects
    }
}

/// A tracker, beside a copy of everything that it should have seen.
#[derive(Default)]
struct Watcher {
    tracker: ChangeTracker,
    pictures: BTreeMap<(usize, ObjectKey), Picture>,
}

impl Watcher {
    fn check(&mut self, scene: &Scene) {
        let pictures = scene.iter().map(|(key, posed)| ((key.slot(), key), Picture::of(posed)));
        let old = std::mem::replace(&mut self.pictures, pictures.collect());
        let gone = old.keys().filter(|id| !self.pictures.contains_key(id));
        let updated = (self.pictures.iter())
            .filter(|(id, new)| old.get(id).is_none_or(|old| old.version != new.version));
        let expected: Vec<_> = (gone.map(|id| Change::Gone(id.1)))
            .chain(updated.map(|(id, _)| Change::Updated(id.1)))
            .collect();
        assert_eq!(self.tracker.poll(scene), expected);
        // More may be named: something can change, and change back, between two polls.
        for (id, new) in &self.pictures {
            let real = old.get(id).map_or(Aspects::all(), |old| new.differences(old));
            assert!(self.tracker.aspects(id.1).contains(real), "{real:?} isn't named");
        }
    }
}

fn random_call(scene: &mut Scene, random: &mut Rng) -> Result<(), WorldError> {
    let (still, slider) = (ObjectSpec::new(RACK), ObjectSpec::new(SLIDER));
    let specs = [human(), still, slider, still.with_flags(ObjectFlags::STATIC)];
    let keys: Vec<_> = scene.world().objects().map(|(key, _)| key).collect();
    let [key, other] = [(); 2].map(|()| random.choice(&keys).copied().unwrap_or_default());
    let (root, flag) = (Frame::at(Vec3::X * random.f32() * 150.0), random.bool());
    let world = scene.world_mut();
    match random.u8(..21) {
        0..3 if keys.len() < 10 => {
            let key = world.create(random.choice(specs).unwrap())?;
            world.enter_world(key, root, true)?;
        }
        3 => world.remove(key)?,
        4 | 5 => _ = world.enter_world(key, root, true)?,
        6 => _ = world.leave_world(key)?,
        7 | 8 => world.attach(key, other, LocationId::RIGHT_HAND, PlacementId::DEFAULT)?,
        9 => world.detach(key)?,
        10 => world.set_root(key, root)?,
        11 => world.effects_mut(key)?.set_scale(0.5 + random.f32())?,
        12 => world.set_parts(key, &vec![Part::new(MESH); random.usize(..6)])?,
        13 => world.set_part_available(key, 0, flag)?,
        14 => world.play_script(key, if flag { sample::FADE_OUT } else { sample::FADE_IN })?,
        15 => world.controls(key)?.start(M::RUN_FORWARD, 1.0)?,
        16 => world.set_viewer(flag.then_some(Vec3::ZERO))?,
        17 => world.shift(Vec3::Y)?,
        18 if flag => {
            scene.set_options(if random.bool() { DrawOptions::SMOOTH } else { stepped() });
        }
        18 => scene.shrink_to_fit(),
        19 => scene.turn(key, Quat::from_rotation_z(random.f32()))?,
        _ => scene.reconcile(),
    }
    Ok(())
}

#[rstest]
fn a_tracker_agrees_with_comparing_everything(#[values(1, 2, 3, 4, 5, 6)] seed: u64) {
    let (mut scene, mut random) = (Rig::new().scene, Rng::with_seed(seed));
    let [mut after_calls, mut after_frames, mut seldom] = [(); 3].map(|()| Watcher::default());
    for _ in 0..600 {
        while random.bool() {
            // Many calls are refused, such as moving a child.
            _ = random_call(&mut scene, &mut random);
            after_calls.check(&scene);
        }
        let now = scene.world().now() + random.choice([FAST, FAST, TICK, 0.3, -0.01]).unwrap();
        match random.u8(..40) {
            0 => scene.world_mut().frame(now, &mut (), &mut []).unwrap(),
            _ => scene.frame(now, &mut (), &mut []).unwrap(),
        };
        after_calls.check(&scene);
        after_frames.check(&scene);
        if random.u8(..3) == 0 {
            seldom.check(&scene);
        }
    }
}

#[test]
fn what_changed_during_a_missed_frame_is_drawn_by_the_next() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(RACK).with_flags(ObjectFlags::STATIC));
    rig.ticks(2);
    rig.world().set_root(key, Frame::at(Vec3::X)).unwrap();
    rig.world().frame(0.2, &mut (), &mut []).unwrap();
    rig.scene.reconcile();
    assert_eq!(rig.scene.posed(key).err(), Some(LookupError::NotPosed));
    rig.after(0.0);
    assert_eq!(rig.posed(key).root(), Frame::at(Vec3::X));
}

#[test]
fn a_scene_poses_what_its_world_had_before_it() {
    let (mut rig, mut other) = (Rig::new(), Rig::new());
    let keys = [(); 3].map(|()| other.enter(ObjectSpec::new(RACK).with_flags(ObjectFlags::STATIC)));
    other.ticks(2);
    rig.ticks(2);
    std::mem::swap(rig.world(), other.world());
    rig.after(0.0);
    assert!(rig.scene.iter().map(|(key, _)| key).eq(keys));
}

#[test]
fn each_reconciling_moves_the_children_again() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(RACK));
    let child = rig.hold(key, ObjectSpec::new(RACK));
    let nested = rig.hold(child, ObjectSpec::new(RACK));
    rig.after(0.0);
    for z in [10.0, 20.0, 30.0] {
        rig.world().set_root(key, Frame::at(Vec3::Z * z)).unwrap();
        rig.scene.reconcile();
        assert_eq!(rig.posed(child).root().origin.z, z + 3.0);
        let holding = rig.posed(child).object().model().holding(LocationId::RIGHT_HAND).unwrap();
        assert_eq!(Some(rig.posed(nested).root()), rig.posed(child).held_root(&holding));
    }
}
