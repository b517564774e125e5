//! Events that wait in a saved world, and how much work they may be.

use acanim_dat_schema::records::{Animation, Keyframe, Setup};
use acanim_dat_schema::{
    AnimationId, Assets, Frame, GfxObjId, Hook, HookKind, MotionCommand as M, SetupId, sample,
};
use acanim_hooks::Delivered;
use acanim_runtime::save::{SaveError, SaveFile, Saver};
use acanim_runtime::{ObjectKey, ObjectSpec, Part, World, WorldOptions, limits};
use rstest::rstest;

const SPINNER: SetupId = SetupId(0x0200_0100);
const DIM: HookKind = HookKind::Diffuse { start: 0.0, end: 0.5, time: 0.0 };

/// A world whose one object has `parts` parts, and has been stepped past `hooks`.
fn with_waiting(hooks: Vec<Hook>, parts: usize) -> World {
    let (id, mut records) = (AnimationId(0x0300_0900), sample::records());
    let frames =
        vec![Keyframe { parts: Vec::new(), hooks }, Keyframe::default(), Keyframe::default()];
    records.insert(Animation { id, frames, ..Animation::default() });
    records.insert(Setup { id: SPINNER, default_animation: id, ..Setup::default() });
    let mut world = World::new(Assets::new(records), 0.0, WorldOptions::default()).unwrap();
    let key = world.create(ObjectSpec::new(SPINNER)).unwrap();
    world.set_parts(key, &vec![Part::new(GfxObjId(0x0100_0001)); parts]).unwrap();
    world.enter_world(key, Frame::IDENTITY, true).unwrap();
    world.step_early(key, 0.05, &mut ()).unwrap();
    world
}

fn reloaded(world: &World) -> Result<World, SaveError> {
    SaveFile::open(&Saver::new().with(world).finish(), world.assets())?.load()
}

fn delivered_by(mut world: World) -> Vec<Delivered<ObjectKey>> {
    let mut delivered = Vec::new();
    world.frame(world.now() + 0.05, &mut (), &mut [&mut delivered]).unwrap();
    delivered
}

#[rstest]
#[case::at_both_limits(4096, 4096, None)]
#[case::too_many_parts(0, 4097, Some("parts beyond a saved object's own"))]
#[case::too_much_work(4097, 4096, Some("waiting hooks times parts"))]
fn a_save_that_would_stall_its_first_frame_is_refused(
    #[case] hooks: usize,
    #[case] parts: usize,
    #[case] cause: Option<&str>,
) {
    let error = reloaded(&with_waiting(vec![DIM.into(); hooks], parts)).err();
    let error = error.map(|error| error.to_string());
    assert_eq!(error.is_some(), cause.is_some(), "{error:?}");
    assert!(error.unwrap_or_default().contains(cause.unwrap_or_default()));
}

#[test]
fn a_hook_that_no_record_could_hold_is_saved_too() {
    let odd = HookKind::ReplaceObject { part_index: 3, part_id: GfxObjId(7) };
    let world = with_waiting(vec![odd.into(), DIM.into()], 4);
    let loaded = delivered_by(reloaded(&world).unwrap());
    assert!(matches!(loaded[0], Delivered::Hook(it) if it.hook.kind == odd));
    assert_eq!(loaded, delivered_by(world));
}

#[rstest]
fn completions_are_dropped_after_a_load_just_as_without_it(
    #[values(10, 4090, 5000)] before: usize,
) {
    let mut world = World::new(sample::assets().unwrap(), 0.0, WorldOptions::default()).unwrap();
    let key = world.create(ObjectSpec::new(sample::DOOR)).unwrap();
    let complete = |world: &mut World, count| {
        (0..count).for_each(|_| world.controls(key).unwrap().start(M::OFF, 1.0).unwrap());
    };
    complete(&mut world, before);
    let [loaded, kept] = [reloaded(&world).unwrap(), world].map(|mut world| {
        complete(&mut world, 20);
        delivered_by(world).len()
    });
    assert_eq!(loaded, kept);
    assert!(kept >= (before + 20).min(limits::UNDELIVERED_COMPLETIONS.max()));
}
