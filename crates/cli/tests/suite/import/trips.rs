//! Out with `export` and straight back in.

use acanim_dat_schema::records::Animation;
use rstest::rstest;

use super::{EXACT, assert_near, from_blender, imported, original};
use crate::Folder;

#[track_caller]
fn assert_same(actual: &Animation, expected: &Animation) {
    assert_eq!(actual.frames.len(), expected.frames.len());
    assert_eq!((&actual.pos_frames, actual.flags), (&expected.pos_frames, expected.flags));
    for (index, (actual, expected)) in actual.frames.iter().zip(&expected.frames).enumerate() {
        assert_eq!((&actual.hooks, actual.parts.len()), (&expected.hooks, expected.parts.len()));
        for (part, (&actual, &expected)) in actual.parts.iter().zip(&expected.parts).enumerate() {
            assert_near(actual, expected, EXACT, &format!("keyframe {index}, part {part}"));
        }
    }
}

#[rstest]
#[case::a_cycle("03000003", &["--animation", "03000003"], &[])]
#[case::an_action("0300002D", &["--animation", "0300002D"], &[])]
#[case::a_link_that_speeds_up("03000007", &["--animation", "03000007"], &[])]
#[case::a_cycle_of_a_stance("03000004", &["--all"], &["--take", "RunForward"])]
#[case::a_still_pose("03000006", &["--all"], &["--take", "Dead"])]
#[case::an_action_of_a_stance("0300002C", &["--all"], &["--take", "Wave", "--motion", "Wave"])]
#[case::a_link_of_a_stance("03000007", &["--all"], &["--take", "Ready to WalkForward"])]
#[case::with_the_tables_omega("03000012", &["--all"], &["--take", "TurnRight"])]
#[case::with_the_tables_velocity("03000013", &["--all"], &["--take", "SideStepRight"])]
fn an_unedited_trip_gives_the_record_back(
    #[case] id: &str,
    #[case] out: &[&str],
    #[case] back: &[&str],
    #[values(&[], &["--rig", "--wear", "1000F002"])] rig: &[&str],
) {
    let folder = Folder::new();
    folder.run(&[&["export", "-o", "out.glb"], out, rig].concat()).ok();
    let run = folder.run(&[&["import", "out.glb", "--id", id, "-o", "mod"], back].concat()).ok();
    assert!(!run.err.contains("warning"), "{}", run.err);
    assert_same(&imported(&folder, id), &original(id));
}

#[rstest]
#[case("1b_unedited_30fps.glb", "0300002C")]
#[case("1c_walk_30fps.glb", "03000003")]
fn so_does_one_through_blender(#[case] file: &str, #[case] id: &str) {
    let folder = Folder::new();
    folder.run(&["import", &from_blender(file), "--id", id, "-o", "mod"]).ok();
    assert_same(&imported(&folder, id), &original(id));
}

#[test]
fn loose_parts_of_another_object_need_its_setup() {
    let folder = Folder::new();
    folder.run(&["export", "--setup", "02000002", "--all", "-o", "door.glb"]).ok();
    let door = |args| super::import(&folder, "door.glb", args);
    door(&["--take", "Off to On"]).fails_with("name the object with --setup");
    door(&["--take", "Off to On", "--setup", "02000002"]).ok();
}

#[test]
fn a_rig_names_its_own_setup() {
    let folder = Folder::new();
    folder.run(&["export", "--setup", "02000002", "--all", "--rig", "-o", "door.glb"]).ok();
    let run = super::import(&folder, "door.glb", &["--take", "Off to On"]).ok();
    assert!(run.err.contains("of Setup 0x02000002"), "{}", run.err);
}
