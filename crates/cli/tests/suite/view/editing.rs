//! The workbench while its overlay is edited.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use super::server::Workbench;
use super::{items, mark};
use crate::{Folder, run};

const FILE: &str = "mod/0300002D.json";
const SLASH: &str = "stance=SwordCombat&motion=SlashHigh";

fn with_empty_overlay() -> Workbench {
    let folder = Folder::new();
    fs::create_dir(folder.path("mod")).unwrap();
    Workbench::in_folder(folder, &["--overlay", "mod"])
}

/// The slash's file, with its Attack hook moved from frame 15.
fn attacking_on(frame: usize) -> String {
    let mut slash: Value = serde_json::from_str(&run(&["show", "0300002D"]).ok().out).unwrap();
    let hooks = std::mem::replace(&mut slash["frames"][15]["hooks"], json!([]));
    slash["frames"][frame]["hooks"] = hooks;
    slash.to_string()
}

fn attack_frame(workbench: &Workbench) -> Value {
    mark(&workbench.show(SLASH).json()["recording"], "Attack")["origin"]["keyframe"].clone()
}

fn status(workbench: &Workbench) -> Value {
    workbench.get("/api/status").json()
}

fn in_place(folder: &Folder, text: String) {
    folder.write(FILE, text);
}

fn by_renaming(folder: &Folder, text: String) {
    folder.write("mod/.new", text);
    fs::rename(folder.path("mod/.new"), folder.path(FILE)).unwrap();
}

fn with_a_backup(folder: &Folder, text: String) {
    _ = fs::rename(folder.path(FILE), folder.path("mod/0300002D.json~"));
    folder.write(FILE, text);
}

fn in_a_new_folder(folder: &Folder, text: String) {
    fs::remove_dir_all(folder.path("mod")).unwrap();
    fs::create_dir(folder.path("mod")).unwrap();
    folder.write(FILE, text);
}

#[rstest]
fn a_saved_file_is_played_until_it_is_deleted(
    #[values(in_place, by_renaming, with_a_backup, in_a_new_folder)] save: fn(&Folder, String),
) {
    let workbench = with_empty_overlay();
    for frame in [12, 13] {
        let before = status(&workbench);
        save(&workbench.folder, attacking_on(frame));
        assert_ne!(status(&workbench)["revision"], before["revision"]);
        assert_eq!(attack_frame(&workbench), frame);
    }
    assert_eq!(workbench.get("/api/records").json()["edited"], json!(["0x0300002D"]));
    fs::remove_file(workbench.folder.path(FILE)).unwrap();
    assert_eq!(attack_frame(&workbench), 15);
}

#[test]
fn an_editors_swap_file_changes_nothing() {
    let workbench = with_empty_overlay();
    let before = status(&workbench);
    workbench.folder.write("mod/.0300002D.json.swp", "typing");
    assert_eq!(status(&workbench), before);
}

#[rstest]
#[case::a_typo(|it: &Folder| it.write(FILE, "{\n  \"kind\" ]"), "0300002D.json: line 2")]
#[case::an_empty_file(|it: &Folder| it.write(FILE, ""), "0300002D.json")]
#[case::no_folder(|it: &Folder| fs::remove_dir_all(it.path("mod")).unwrap(), "mod")]
fn a_mistake_is_named_and_the_last_good_records_stay(
    #[case] spoil: fn(&Folder),
    #[case] message: &str,
) {
    let workbench = with_empty_overlay();
    workbench.folder.write(FILE, attacking_on(12));
    let good = status(&workbench);
    spoil(&workbench.folder);
    let bad = status(&workbench);
    assert!(bad["error"].as_str().unwrap().contains(message), "{bad}");
    assert_eq!((&bad["revision"], attack_frame(&workbench)), (&good["revision"], 12.into()));

    fs::create_dir_all(workbench.folder.path("mod")).unwrap();
    workbench.folder.write(FILE, attacking_on(13));
    assert_eq!((&status(&workbench)["error"], attack_frame(&workbench)), (&Value::Null, 13.into()));
}

#[rstest]
fn what_check_finds_is_shown(#[values(SLASH, "animation=0300002D")] form: &str) {
    let workbench = with_empty_overlay();
    let findings = || workbench.show(form).json()["recording"]["findings"].take();
    assert_eq!(findings(), json!([]));
    // A clip ends on its last frame without leaving it, so a hook there never fires.
    workbench.folder.write(FILE, attacking_on(29));
    let checked = workbench.folder.run(&["check", "0300002D", "--overlay", "mod"]).out;
    let warnings: Vec<&str> = checked.lines().filter(|it| it.starts_with("warning")).collect();
    assert!(!warnings.is_empty());
    assert_eq!(items(&findings()), warnings);
}
