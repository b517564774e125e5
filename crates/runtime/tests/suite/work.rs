//! A frame visits only what has work, and misses nothing that has.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, HookKind, MotionCommand as M, sample};
use acanim_runtime::stage::{Stage, run_frame};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, World};
use allocation_counter::measure;
use fastrand::Rng;
use rstest::rstest;

use crate::observed::WorldState;
use crate::rig::{PROP, Rig, SCRIPT, TICK, human, script, tagged};

fn scenery() -> ObjectSpec {
    ObjectSpec::new(sample::SWORD).with_flags(ObjectFlags::STATIC)
}

fn point(random: &mut Rng, size: f32) -> Vec3 {
    Vec3::new(random.f32() - 0.5, random.f32() - 0.5, random.f32() - 0.5) * size
}

#[rstest]
fn an_object_is_stepped_exactly_while_it_is_within_96_m(
    #[values(0.05, 3.0, 40.0)] stride: f32,
    #[values(Vec3::ZERO, Vec3::splat(3e5))] middle: Vec3,
) {
    let (mut rig, mut random, mut viewer) = (Rig::new(), Rng::with_seed(3), middle);
    let keys: Vec<_> = (0..12).map(|_| rig.enter(ObjectSpec::new(sample::DOOR))).collect();
    let (mut heading, mut wakings) = (Vec3::X, 0);
    for tick in 0..1500 {
        let (key, nearby) = (random.choice(&keys).unwrap(), point(&mut random, 1.0).normalize());
        match if tick < 50 { 0 } else { random.u8(..100) } {
            0..4 => {
                let origin = viewer + nearby * (96.0 + stride * 10.0 * (random.f32() - 0.2));
                rig.world.set_root(*key, Frame::at(origin)).unwrap();
            }
            4..8 => heading = nearby,
            8 => {
                rig.world.shift(nearby * 50.0).unwrap();
                viewer += nearby * 50.0;
            }
            _ => viewer += heading * stride,
        }
        let viewer = (tick % 200 != 199).then_some(viewer);
        rig.world.set_viewer(viewer).unwrap();
        let were_active: Vec<_> = keys.iter().map(|&key| rig.object(key).is_active()).collect();
        rig.after(TICK);
        for (&key, was_active) in keys.iter().zip(were_active) {
            let (object, moves) = (rig.object(key), &rig.host.moves);
            let is_near =
                viewer.is_none_or(|it| it.distance_squared(object.root().origin) <= 9216.0);
            assert_eq!(object.is_active(), is_near, "at tick {tick}");
            assert_eq!(moves.iter().any(|step| step.key == key), is_near && was_active);
            wakings += usize::from(viewer.is_some() && is_near && !was_active);
        }
        assert!(rig.quanta().iter().all(|&quantum| quantum == 34));
    }
    assert!(wakings > 5, "only {wakings} woke");
}

#[rstest]
fn a_creeping_viewer_wakes_it_at_96_m(#[values(97.0, 200.0, 5000.0)] start: f32) {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(sample::DOOR));
    let path = [(start, false), (start, false), (96.01, false), (96.001, false), (96.0, true)];
    for (x, is_active) in path {
        rig.world.set_viewer(Some(Vec3::X * x)).unwrap();
        rig.after(TICK);
        assert_eq!(rig.object(key).is_active(), is_active, "at {x}");
    }
}

#[test]
fn what_walks_out_of_range_stops_there() {
    let mut rig = Rig::new();
    let key = rig.enter_prop();
    rig.world.set_viewer(Some(Vec3::ZERO)).unwrap();
    (0..200).for_each(|_| _ = rig.after(TICK));
    assert_eq!((rig.object(key).root().origin.y, rig.object(key).is_active()), (97.0, false));
}

/// Notes the slots that each frame says have changed.
struct Lister(World, Vec<usize>);

impl Stage for Lister {
    fn world(&self) -> &World {
        &self.0
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.0
    }

    fn finish_recording(&mut self) {
        self.1 = self.0.changed_slots().collect();
    }
}

impl Lister {
    #[track_caller]
    fn assert_lists(&mut self, dt: f64, keys: &[ObjectKey]) {
        run_frame(self, self.0.now() + dt, &mut (), &mut []).unwrap();
        assert_eq!(self.1, keys.iter().map(|key| key.slot()).collect::<Vec<_>>());
    }
}

#[test]
fn a_stage_is_told_only_of_what_may_have_changed() {
    let mut rig = Rig::new();
    let [idle, walker, far, frozen, mill] = [
        scenery(),
        human(),
        human(),
        human().with_flags(ObjectFlags::FROZEN),
        ObjectSpec::new(PROP).with_flags(ObjectFlags::STATIC),
    ]
    .map(|spec| rig.enter(spec));
    let held = rig.hold(walker);
    rig.world.set_root(far, Frame::at(Vec3::X * 500.0)).unwrap();
    rig.world.set_viewer(Some(Vec3::ZERO)).unwrap();
    let mut stage = Lister(rig.world, Vec::new());
    stage.assert_lists(TICK, &[idle, walker, far, frozen, mill, held]);
    stage.assert_lists(TICK, &[walker, mill]);
    stage.assert_lists(0.001, &[]);
    stage.0.effects_mut(idle).unwrap().set_lights(false);
    stage.0.remove(far).unwrap();
    stage.assert_lists(0.001, &[idle, far]);
    stage.0.set_viewer(None).unwrap();
    stage.assert_lists(TICK, &[idle, walker, mill]);
    stage.assert_lists(TICK, &[walker, mill]);
    assert!(
        stage.0.in_slot(far.slot()).is_none() && stage.0.in_slot(mill.slot()).unwrap().0 == mill
    );
}

#[rstest]
#[case::a_sound(tagged(1), false)]
#[case::a_glow(HookKind::Luminous { start: 0.0, end: 1.0, time: 0.0 }, true)]
#[case::a_scale(HookKind::Scale { end: 2.0, time: 0.0 }, true)]
fn a_hook_lists_its_object_only_if_that_looks_different(
    #[case] hook: HookKind,
    #[case] lists: bool,
) {
    let mut rig = Rig::with(vec![script(SCRIPT, &[(1.0, hook)])]);
    let key = rig.enter(scenery());
    rig.world.play_script(key, SCRIPT).unwrap();
    [0.6, 0.6].into_iter().for_each(|dt| _ = rig.after(dt));
    assert_eq!(rig.hooks(), [hook]);
    assert!(rig.world.changed_slots().eq(lists.then_some(key.slot())));
}

#[test]
fn an_object_whose_scripts_have_ended_can_play_more() {
    let mut rig = Rig::with(vec![script(SCRIPT, &[(0.0, tagged(1))])]);
    let key = rig.enter(scenery());
    for _ in 0..3 {
        rig.world.play_script(key, SCRIPT).unwrap();
        (0..3).for_each(|_| _ = rig.after(TICK));
        assert_eq!(rig.hooks(), [tagged(1)]);
    }
}

#[test]
fn shrinking_changes_no_key_order_or_result() {
    let [plain, shrunk] = [false, true].map(|shrinks| {
        let (mut rig, mut random, mut keys) = (Rig::new(), Rng::with_seed(4), Vec::new());
        for round in 0..400 {
            if random.u8(..5) < 3 {
                keys.push(rig.world.create(human()).unwrap());
                let key = keys[keys.len() - 1];
                rig.world.enter_world(key, Frame::at(point(&mut random, 10.0)), true).unwrap();
                rig.world.play_script(key, sample::FADE_IN).unwrap();
                rig.start(key, M::RUN_FORWARD);
            } else {
                _ = rig.world.remove(random.choice(&keys).copied().unwrap_or_default());
            }
            if shrinks && round % 7 == 0 {
                let before = WorldState::of(&rig.world);
                rig.world.shrink_to_fit();
                assert_eq!(WorldState::of(&rig.world), before);
            }
            rig.after(0.02);
        }
        assert!(rig.world.objects().map(|(key, _)| key.slot()).is_sorted_by(|a, b| a < b));
        let roots: Vec<_> =
            keys.iter().map(|&key| rig.world.get(key).map(|it| it.root())).collect();
        assert!(roots.contains(&None) && roots.iter().flatten().count() == rig.world.len());
        (keys, roots, rig.host.moves, rig.delivered)
    });
    assert!(plain == shrunk);
}

#[test]
fn shrinking_leaves_a_few_bytes_for_each_removed_object() {
    let mut rig = Rig::new();
    rig.enter(human());
    let memory = measure(|| {
        let keys: Vec<_> = (0..4000).map(|_| rig.world.create(human()).unwrap()).collect();
        for &key in &keys {
            rig.world.enter_world(key, Frame::IDENTITY, true).unwrap();
            rig.world.play_script(key, sample::FADE_IN).unwrap();
        }
        rig.world.frame(TICK, &mut (), &mut []).unwrap();
        keys.into_iter().for_each(|key| rig.world.remove(key).unwrap());
        rig.world.shrink_to_fit();
    });
    assert!(memory.bytes_max > 4000 * 500 && memory.bytes_current < 4000 * 30, "{memory:?}");
}

#[test]
fn objects_that_fall_asleep_and_wake_allocate_nothing() {
    let mut rig = Rig::new();
    (0..200).for_each(|_| _ = rig.enter(ObjectSpec::new(sample::DOOR)));
    rig.after(TICK);
    let memory = measure(|| {
        for (tick, x) in [(2.0, 500.0), (3.0, 0.0), (4.0, 0.0)] {
            rig.world.set_viewer(Some(Vec3::X * x)).unwrap();
            rig.world.frame(tick * TICK, &mut (), &mut []).unwrap();
        }
    });
    assert_eq!(memory.count_total, 0);
}
