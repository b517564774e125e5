use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{
    Frame, GfxObjId, HookKind, LocationId, MotionCommand as M, PlacementId, sample,
};
use acanim_presenter::{Change, ChangeTracker, LookupError};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, Part, World};
use rstest::rstest;

use crate::{RACK, Rig, SLIDER, TICK, assert_near, human, part, slide};

const MESH: Part = Part::new(GfxObjId(0x0100_0009));

#[rstest]
fn a_part_that_is_not_drawn_keeps_its_index(
    #[values(ObjectFlags::empty(), ObjectFlags::STATIC)] flags: ObjectFlags,
) {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(SLIDER).with_flags(flags));
    rig.world().set_part_available(key, 0, false).unwrap();
    rig.world().effects_mut(key).unwrap().set_part_no_draw(1, true).unwrap();
    rig.after(0.05);
    let posed = rig.posed(key);
    assert!(posed.draw_list().map(|part| (part.index, part.mesh)).eq([(2, GfxObjId(0x0100_0003))]));
    assert_eq!(
        [0, 1, 3].map(|part| posed.rigid(part).err()),
        [Some(LookupError::Unavailable(0)), None, Some(LookupError::NoSuchPart(3))]
    );
    rig.world().set_part_available(key, 0, true).unwrap();
    assert_near(rig.parts(key)[0].origin, [1.5, 0.0, 0.0]);
}

#[test]
fn a_hook_shows_in_the_frame_that_drained_it_but_a_scale_in_the_next() {
    let mut animation = slide(1);
    let hooks = [
        HookKind::Luminous { start: 0.0, end: 0.5, time: 0.0 },
        HookKind::Scale { end: 2.0, time: 0.0 },
    ];
    animation.frames[0].hooks = hooks.map(Into::into).into();
    let mut rig = Rig::with(vec![animation.into()]);
    let key = rig.enter(ObjectSpec::new(SLIDER));
    rig.after(TICK);
    assert!(
        rig.posed(key).draw_list().all(|part| part.effects.luminosity == 0.5)
            && rig.posed(key).scale() == 1.0
    );
    rig.after(0.0);
    assert_near(rig.parts(key)[1].origin, part().origin * 2.0);
}

#[test]
fn parts_that_are_gone_leave_at_once_and_new_ones_are_at_rest() {
    let mut rig = Rig::with(vec![slide(3).into()]);
    let key = rig.enter(ObjectSpec::new(SLIDER));
    rig.after(0.05);
    rig.world().set_parts(key, &[MESH]).unwrap();
    assert_eq!(
        (rig.drawn(key), rig.posed(key).rigid(1)),
        (vec![0], Err(LookupError::NoSuchPart(1)))
    );
    rig.world().set_parts(key, &[MESH; 4]).unwrap();
    let xs = |rig: &Rig| {
        rig.posed(key).draw_list().map(|part| part.visual.translation.x).collect::<Vec<_>>()
    };
    assert_eq!(xs(&rig), [1.5, 1.0, 1.0, 0.0]);
    rig.after(0.0);
    assert_eq!(xs(&rig), [1.5, 1.5, 1.5, 0.0], "the change took a new sample");
}

#[test]
fn a_part_that_comes_back_has_lost_its_old_pose() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::SITTING);
    rig.after(1.5);
    let sitting = rig.parts(key);
    // The door's animation is too short to reach the parts in question.
    rig.world().set_table(key, sample::DOOR_TABLE).unwrap();
    [16, 34].into_iter().for_each(|count| rig.world().set_parts(key, &vec![MESH; count]).unwrap());
    rig.after(0.0);
    assert_eq!(rig.parts(key)[15], sitting[15]);
    assert!(rig.parts(key)[16].origin.z > sitting[16].origin.z + 0.5);
}

#[test]
fn a_pose_changes_only_with_a_sample() {
    let mut rig = Rig::new();
    let (key, rack) = (rig.enter(human()), rig.enter(ObjectSpec::new(RACK)));
    rig.after(0.5);
    let before = (rig.parts(key), rig.posed(key).version());
    rig.start(key, M::DEAD);
    rig.world().remove_links(key).unwrap();
    rig.world().set_placement(rack, PlacementId::DEFAULT).unwrap();
    rig.after(0.01);
    rig.world().set_viewer(Some(Vec3::X * 500.0)).unwrap();
    rig.after(0.5);
    assert_eq!((rig.parts(key), rig.posed(key).version()), before);
    assert_near(rig.parts(rack)[0].origin, [0.0, 0.0, 0.25]);
}

#[rstest]
#[case::removed(|world: &mut World, key, _| world.remove(key).unwrap(), LookupError::NoSuchObject)]
#[case::replaced(|world: &mut World, key, _| _ = world.replace(key, ObjectSpec::new(SLIDER)).unwrap(), LookupError::NoSuchObject)]
#[case::left(|world: &mut World, key, _| _ = world.leave_world(key).unwrap(), LookupError::OutOfWorld)]
#[case::came_back(|world: &mut World, key, _| { world.leave_world(key).unwrap(); world.enter_world(key, Frame::IDENTITY, true).unwrap(); }, LookupError::NotPosed)]
#[case::attached(|world: &mut World, key, other| world.attach(key, other, LocationId::RIGHT_HAND, PlacementId::DEFAULT).unwrap(), LookupError::NotPosed)]
fn a_stale_pose_cannot_be_read(
    #[case] change: fn(&mut World, ObjectKey, ObjectKey),
    #[case] error: LookupError,
) {
    let mut rig = Rig::new();
    let (key, other) = (rig.enter(ObjectSpec::new(SLIDER)), rig.enter(ObjectSpec::new(SLIDER)));
    rig.after(TICK);
    change(rig.world(), key, other);
    assert_eq!(rig.scene.posed(key).err(), Some(error));
    assert!(rig.scene.iter().map(|(key, _)| key).eq([other]));
}

#[test]
fn a_new_table_replaces_the_waiting_sample_of_its_object_alone() {
    let mut rig = Rig::new();
    let keys = [(); 2].map(|()| rig.enter(ObjectSpec::new(SLIDER)));
    rig.after(0.0);
    keys.iter().for_each(|&key| rig.world().step_early(key, 0.05, &mut ()).unwrap());
    rig.world().set_table(keys[0], sample::DOOR_TABLE).unwrap();
    rig.after(0.05);
    assert_eq!(keys.map(|key| rig.parts(key)[0].origin.x), [-0.5, 1.5]);
}

#[test]
fn the_list_of_changes_leaves_out_what_holds_still() {
    let (mut rig, mut tracker) = (Rig::new(), ChangeTracker::new());
    let [door, slider] = [sample::DOOR, SLIDER].map(|setup| rig.enter(ObjectSpec::new(setup)));
    rig.after(TICK);
    assert_eq!(tracker.poll(&rig.scene), [Change::Updated(door), Change::Updated(slider)]);
    assert_eq!(tracker.poll(&rig.scene), []);
    rig.after(TICK);
    assert_eq!(
        tracker.poll(&rig.scene),
        [Change::Updated(slider)],
        "the door was stepped, but didn't move"
    );
    rig.world().set_part_available(door, 0, false).unwrap();
    assert_eq!(tracker.poll(&rig.scene), [Change::Updated(door)]);
    let new = rig.world().replace(slider, ObjectSpec::new(RACK)).unwrap();
    rig.world().enter_world(new, Frame::IDENTITY, true).unwrap();
    rig.after(TICK);
    assert_eq!(tracker.poll(&rig.scene), [Change::Gone(slider), Change::Updated(new)]);
    rig.world().leave_world(door).unwrap();
    assert_eq!(tracker.poll(&rig.scene), [Change::Gone(door)]);
}

#[test]
fn reconciling_moves_roots_and_children_and_advances_nothing() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(SLIDER));
    let child = rig.hold(key, ObjectSpec::new(RACK));
    rig.after(TICK);
    rig.world().step_early(key, 0.1, &mut ()).unwrap();
    rig.world().play_script(key, sample::FADE_OUT).unwrap();
    rig.world().set_root(key, Frame::at(Vec3::Z * 9.0)).unwrap();
    let progress = |rig: &Rig| {
        let (world, object) = (rig.scene.world(), rig.posed(key).object());
        let position = object.actor().sequencer().sequence().frame();
        let timed = (object.scripts().is_empty(), object.effects().has_ramps());
        (world.now(), world.frame_count(), position, timed, rig.parts(key))
    };
    let (before, version) = (progress(&rig), rig.posed(key).version());
    assert_eq!(
        rig.posed(key).root(),
        Frame::IDENTITY,
        "a root and its parts are published together"
    );
    rig.scene.reconcile();
    assert_eq!([key, child].map(|key| rig.posed(key).root().origin.z), [9.0; 2]);
    assert_eq!(progress(&rig), before);
    assert!(rig.posed(key).version() > version);
}

#[test]
fn a_frame_that_bypasses_the_scene_leaves_nothing_posed() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(SLIDER));
    rig.after(0.0);
    rig.world().frame(0.05, &mut (), &mut []).unwrap();
    assert_eq!(rig.scene.posed(key).err(), Some(LookupError::NotPosed));
    rig.after(0.0);
    assert_near(rig.parts(key)[0].origin, [1.5, 0.0, 0.0]);
}

#[test]
fn another_world_inherits_nothing_though_its_keys_are_the_same() {
    let (mut rig, mut other, mut tracker) = (Rig::new(), Rig::new(), ChangeTracker::new());
    let key = rig.enter(ObjectSpec::new(RACK));
    assert_eq!(other.enter(human()), key);
    [&mut rig, &mut other].into_iter().for_each(|rig| rig.after(0.0));
    let expected = other.parts(key);
    tracker.poll(&rig.scene);
    std::mem::swap(rig.world(), other.world());
    assert_eq!(rig.scene.posed(key).err(), Some(LookupError::NotPosed));
    rig.after(0.0);
    assert_eq!(
        (rig.parts(key), tracker.poll(&rig.scene)),
        (expected, &[Change::Gone(key), Change::Updated(key)][..])
    );
}
