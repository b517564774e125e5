//! Null pointers, stale keys and bad numbers.

use std::collections::BTreeSet;

use acanim_capi::values::{ErrandParams, Jump, Vec3};
use rstest::rstest;

use crate::exports::{FREEING, OF_A_SCENE, OF_AN_OBJECT, OTHERS};
use crate::*;

#[test]
fn these_tests_know_every_export_of_the_header() {
    let header = include_str!("../../include/acanim.h").lines();
    let declared = header.filter_map(|line| line.strip_prefix("AcanimStatus ")?.split('(').next());
    let known = [OF_AN_OBJECT, OF_A_SCENE, FREEING, OTHERS].concat().into_iter().map(|it| it.0);
    assert_eq!(declared.collect::<BTreeSet<_>>(), known.collect());
}

#[test]
fn a_null_pointer_is_an_error_that_names_it() {
    for (name, call) in [OF_AN_OBJECT, OF_A_SCENE, OTHERS].concat() {
        // No bytes at all are a message that is cut short.
        let expected =
            if name.ends_with("_decode") { Status::BadData } else { Status::NullPointer };
        assert_eq!(call(None, 0), expected, "{name}");
    }
    assert_eq!(acanim_scene_shrink(None), Status::NullPointer);
    assert_eq!(last_error(), "`scene` is null");
}

#[test]
fn freeing_null_does_nothing() {
    FREEING.iter().for_each(|(_, free)| ok(free(None, 0)));
}

#[rstest]
fn nothing_but_zeros_and_nulls_never_panics(stage: Stage) {
    for (name, call) in [OF_A_SCENE, OF_AN_OBJECT].concat() {
        assert_ne!(call(stage.scene(), stage.add_runner()), Status::Panic, "{name}");
        stage.tick(None);
    }
}

#[rstest]
fn a_null_output_or_array_changes_nothing(stage: Stage) {
    let before = stage.save();
    let spec = get(|out| acanim_default_object_spec(sample::DOOR.0, out));
    assert_eq!(acanim_object_create(stage.scene(), Some(&spec), None), Status::NullPointer);
    // SAFETY: the array is null.
    let status = unsafe { acanim_object_set_parts(stage.scene(), stage.runner, null_mut(), 3) };
    assert_eq!((status, last_error().as_str()), (Status::NullPointer, "an array of 3 is null"));
    assert_eq!(stage.save(), before);
}

#[rstest]
fn another_scenes_key_names_nothing(stage: Stage, #[from(stage)] other: Stage) {
    assert_eq!(stage.runner as u32, other.runner as u32, "the slots should be the same");
    assert_eq!(acanim_object_remove(stage.scene(), other.runner), Status::NoSuchObject);
}

#[rstest]
#[case::removed(|removed, _| removed)]
#[case::zero(|_, _| 0)]
#[case::never_made(|_, _| Key::MAX)]
#[case::a_bit_off_a_live_one(|_, live| live ^ 1 << 32)]
fn a_stale_key_is_an_error_and_reaches_no_other_object(
    stage: Stage,
    #[case] pick: fn(Key, Key) -> Key,
) {
    ok(acanim_object_remove(stage.scene(), stage.runner));
    let live = stage.add_runner();
    assert_eq!(live as u32, stage.runner as u32, "the slot should be used again");
    let (key, before) = (pick(stage.runner, live), stage.save());
    for (name, call) in OF_AN_OBJECT {
        let status = call(stage.scene(), key);
        let lacks_an_argument = status == Status::NullPointer || name.ends_with("_movement");
        assert!(status == Status::NoSuchObject || lacks_an_argument, "{name}: {status:?}");
    }
    let root = Frame::IDENTITY.into();
    assert_eq!(acanim_object_set_root(stage.scene(), key, Some(&root)), Status::NoSuchObject);
    assert_eq!(acanim_object_attach(stage.scene(), live, key, 1, 1), Status::NoSuchObject);
    assert_eq!(stage.save(), before);
}

fn errand_to(point: Vec3, kind: u32) -> Errand {
    let params: ErrandParams = get(|out| acanim_default_errand_params(out));
    Errand { kind, target: 0, point, heading: 0.0, params }
}

const NOWHERE: Vec3 = Vec3 { x: f32::NAN, y: 0.0, z: 0.0 };

#[rstest]
#[case(|scene: Option<&Scene>, key| acanim_object_toggle(scene, key, 99, true), "99 is no Toggle")]
#[case(|scene: Option<&Scene>, key| acanim_object_set_flags(scene, key, 0x8000), "unknown object flag")]
#[case(|scene: Option<&Scene>, key| acanim_object_set_scale(scene, key, f32::NAN), "scale")]
#[case(|scene: Option<&Scene>, _| acanim_scene_frame(scene, f64::NAN, None, None), "finite")]
#[case(
    |scene: Option<&Scene>, key| acanim_object_start_errand(scene, key, Some(&errand_to(NOWHERE, 7))),
    "finite"
)]
#[case(
    |scene: Option<&Scene>, key| acanim_object_start_errand(scene, key, Some(&errand_to(Vec3::default(), 0))),
    "a state is no errand"
)]
#[case(
    |scene: Option<&Scene>, _| acanim_scene_frame(scene, 1.0, Some(&Host { reserved: [1; 8], ..Host::default() }), None),
    "`reserved` isn't all 0"
)]
fn a_bad_number_is_named_and_changes_nothing(
    stage: Stage,
    #[case] call: fn(Option<&Scene>, Key) -> Status,
    #[case] cause: &str,
) {
    let before = stage.save();
    assert_eq!(call(stage.scene(), stage.runner), Status::InvalidArgument);
    assert!(last_error().contains(cause), "{}", last_error());
    assert_eq!(stage.save(), before);
}

#[rstest]
#[case::missing(c"no such.dat", Status::Io, "no such.dat")]
#[case::not_utf8(c"\xFF.dat", Status::InvalidArgument, "`path` isn't UTF-8")]
#[case::no_archive(c"Cargo.toml", Status::BadData, "Cargo.toml")]
fn a_bad_path_is_named(#[case] path: &CStr, #[case] expected: Status, #[case] cause: &str) {
    // SAFETY: the path ends in a NUL.
    let status = unsafe { acanim_assets_open(path.as_ptr(), Some(&mut MaybeUninit::uninit())) };
    assert_eq!(status, expected);
    assert!(last_error().contains(cause), "{}", last_error());
}

#[rstest]
fn each_thread_has_its_own_error_with_the_games_code(stage: Stage) {
    let jump = Jump { extent: 1.0, skill: 300, load: 2.0, upward_speed: 0.0 };
    assert_eq!(acanim_object_jump(stage.scene(), stage.runner, Some(&jump), None), Status::Refused);
    let elsewhere = std::thread::spawn(|| (last_error(), acanim_scene_shrink(None)));
    assert_eq!(elsewhere.join().unwrap(), (String::new(), Status::NullPointer));
    assert_eq!(acanim_last_error_code(), 0x49);
}
