//! What `import` does to the files that are already in the folder.

use std::fs;

use rstest::rstest;

use super::{NEW, from_blender, import, imported, text_of};
use crate::Folder;

const TABLE: &str = "09000001";

/// A folder in which Salute plays the bow.
fn with_a_bow() -> Folder {
    let folder = Folder::new();
    import(&folder, &from_blender("5_armature.glb"), &["--motion", "Salute"]).ok();
    folder
}

fn import_walk(folder: &Folder, args: &[&str]) -> crate::Run {
    import(folder, &from_blender("1c_walk_30fps.glb"), args)
}

fn edit(folder: &Folder, id: &str, from: &str, to: &str) {
    let text = text_of(folder, id);
    assert!(text.contains(from));
    folder.write(&format!("mod/{id}.json"), text.replacen(from, to, 1));
}

#[rstest]
fn its_own_file_is_replaced(#[values("\n", "\r\n")] line_end: &str) {
    let folder = with_a_bow();
    folder.write("mod/03000F00.json", text_of(&folder, NEW).replace('\n', line_end));
    import_walk(&folder, &["--overlay", "mod"]).ok();
    assert_eq!(imported(&folder, NEW).frames.len(), 36);
}

#[test]
fn so_is_a_plain_copy_of_the_archives_record_in_a_subfolder() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("mod/emotes")).unwrap();
    folder.write("mod/emotes/0300002C.json", folder.run(&["show", "0300002C"]).ok().out);
    let walk = from_blender("1c_walk_30fps.glb");
    folder.run(&["import", &walk, "--id", "0300002C", "-o", "mod"]).ok();
    fs::rename(folder.path("mod/emotes/0300002C.json"), folder.path("mod/0300002C.json")).unwrap();
    assert_eq!(imported(&folder, "0300002C").frames.len(), 36);
}

#[rstest]
#[case::a_hook(
    "\"hooks\": []",
    r#""hooks": [{"name": "sound_table", "sound_type": 55, "direction": 0}]"#,
    1
)]
#[case::a_comment("\"frames\"", "// Mine.\n\"frames\"", 0)]
#[case::a_number("0.960783", "0.95", 0)]
fn an_edited_file_is_replaced_only_by_force(
    #[case] from: &str,
    #[case] to: &str,
    #[case] hooks: usize,
) {
    let folder = with_a_bow();
    edit(&folder, NEW, from, to);
    let before = [NEW, TABLE].map(|id| text_of(&folder, id));
    import_walk(&folder, &["--motion", "Cheer"]).fails_with("which has been edited");
    assert_eq!([NEW, TABLE].map(|id| text_of(&folder, id)), before);

    import_walk(&folder, &["--motion", "Cheer", "--force"]).ok();
    let walk = imported(&folder, NEW);
    assert_eq!((walk.frames.len(), walk.frames[0].hooks.len()), (36, hooks));
}

/// The sample's walk has two footsteps, which are SoundTable hooks.
#[rstest]
#[case::beside_the_motions(r#"{"name": "ethereal", "ethereal": 1, "direction": 0}"#, 3)]
#[case::in_place_of_the_same_type(r#"{"name": "sound_table", "sound_type": 1, "direction": 0}"#, 1)]
fn the_files_hooks_stay_when_it_takes_over_a_motion_that_has_hooks(
    #[case] hook: &str,
    #[case] total: usize,
) {
    let folder = Folder::new();
    import_walk(&folder, &[]).ok();
    edit(&folder, NEW, "\"hooks\": []", &format!("\"hooks\": [{hook}]"));
    let mine = imported(&folder, NEW).frames[0].hooks.clone();
    import_walk(&folder, &["--motion", "WalkForward", "--force"]).ok();
    let frames = imported(&folder, NEW).frames;
    assert_eq!(frames[0].hooks, mine);
    assert_eq!(frames.iter().flat_map(|frame| &frame.hooks).count(), total);
}

#[rstest]
#[case::an_earlier_import(NEW, "NonCombat link Ready to Salute")]
#[case::the_archives("0300002D", "SwordCombat link Ready to SlashHigh")]
fn another_motions_animation_is_replaced_only_by_force(#[case] id: &str, #[case] user: &str) {
    let (folder, walk) = (with_a_bow(), from_blender("1c_walk_30fps.glb"));
    let before = [NEW, TABLE].map(|id| text_of(&folder, id));
    let args = ["import", &walk, "--id", id, "--motion", "Cheer", "-o", "mod"];
    folder.run(&args).fails_with(&format!("which is played by {user}: choose another --id"));
    assert_eq!([NEW, TABLE].map(|id| text_of(&folder, id)), before);
    assert_eq!(fs::read_dir(folder.path("mod")).unwrap().count(), 2);

    folder.run(&[&args[..], &["--force"]].concat()).ok();
    assert_eq!(imported(&folder, id).frames.len(), 36);
}

#[test]
fn a_second_motion_may_share_an_animation_that_stays_as_it_is() {
    let folder = with_a_bow();
    import(&folder, &from_blender("5_armature.glb"), &["--motion", "Cheer"]).ok();
    let motions = folder.run(&["--overlay", "mod", "motions", TABLE]).ok().out;
    assert_eq!(motions.matches(NEW).count(), 2, "{motions}");
}

#[test]
fn an_edited_table_keeps_its_text_and_its_other_motions() {
    let folder = with_a_bow();
    edit(
        &folder,
        TABLE,
        "\"default_style\": \"0x8000003D\",",
        "\"default_style\": \"NonCombat\", // Mine.",
    );
    let before = text_of(&folder, TABLE);
    let walk = from_blender("1c_walk_30fps.glb");
    folder.run(&["import", &walk, "--id", "03000F01", "-o", "mod", "--motion", "Cheer"]).ok();
    let after = text_of(&folder, TABLE);
    let mut lines = after.lines();
    assert!(before.lines().all(|old| lines.any(|new| new.starts_with(old))), "{after}");
    let motions = folder.run(&["--overlay", "mod", "motions", TABLE]).ok().out;
    assert!(motions.contains("Salute") && motions.contains("Cheer"), "{motions}");
}

#[test]
fn an_edited_motion_of_the_table_is_replaced_only_by_force() {
    let folder = with_a_bow();
    edit(&folder, TABLE, "\"framerate\": 30.0", "\"framerate\": 45.0");
    let before = [NEW, TABLE].map(|id| text_of(&folder, id));
    import_walk(&folder, &["--motion", "Ready"]).fails_with("anims of NonCombat cycle Ready");
    assert_eq!([NEW, TABLE].map(|id| text_of(&folder, id)), before);
    import_walk(&folder, &["--motion", "Ready", "--force"]).ok();
    assert!(!text_of(&folder, TABLE).contains("45.0"));
}

#[test]
fn a_table_that_cannot_be_written_leaves_the_animation_alone() {
    let folder = with_a_bow();
    let (table, before) = (folder.path("mod/09000001.json"), text_of(&folder, NEW));
    let mut permissions = fs::metadata(&table).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&table, permissions).unwrap();
    import_walk(&folder, &["--motion", "Cheer", "--force"]).fails_with("read-only");
    assert_eq!(text_of(&folder, NEW), before);
}

#[test]
fn a_record_as_bytes_gets_no_second_file() {
    let folder = Folder::new();
    fs::create_dir(folder.path("mod")).unwrap();
    folder.run(&["extract", TABLE, "-o", "mod/09000001.bin"]).ok();
    import_walk(&folder, &["--motion", "Cheer"]).fails_with("replace it with the JSON");
    assert_eq!(fs::read_dir(folder.path("mod")).unwrap().count(), 1);
}

#[test]
fn taking_the_id_of_another_objects_animation_gets_a_warning() {
    let walk = from_blender("1c_walk_30fps.glb");
    let door = crate::run(&["--json", "show", "09000002"]).ok().json();
    let id = door[0]["cycles"][0]["anims"][0]["anim_id"].as_str().unwrap();
    let run = crate::run(&["import", &walk, "--id", id, "-o", "mod"]).ok();
    assert!(run.err.contains("warning: this replaces the archive's"), "{}", run.err);
}

#[rstest]
#[case("01000F00", "mod", "isn't an animation's id")]
#[case(NEW, "walk.json", "-o takes a folder")]
fn a_mistaken_argument_is_named(#[case] id: &str, #[case] output: &str, #[case] said: &str) {
    let walk = from_blender("1c_walk_30fps.glb");
    crate::run(&["import", &walk, "--id", id, "-o", output]).fails_with(said);
}
