//! The workbench while its overlay is edited.

use std::fs;

use acanim_dat_schema::{AnimationId, MotionCommand};
use rstest::rstest;
use serde_json::{Value, json};

use super::server::Workbench;
use super::{items, mark};
use crate::check::{clip, human_with};
use crate::{Folder, run};

pub(super) const FILE: &str = "mod/0300002D.json";
const SLASH: &str = "stance=SwordCombat&motion=SlashHigh";

pub(super) fn with_empty_overlay() -> Workbench {
    let folder = Folder::new();
    fs::create_dir(folder.path("mod")).unwrap();
    Workbench::in_folder(folder, &["--overlay", "mod"])
}

/// The slash's file, with its Attack hook moved from frame 15.
pub(super) fn attacking_on(frame: usize) -> String {
    let mut slash: Value = serde_json::from_str(&run(&["show", "0300002D"]).ok().out).unwrap();
    let hooks = std::mem::replace(&mut slash["frames"][15]["hooks"], json!([]));
    slash["frames"][frame]["hooks"] = hooks;
    slash.to_string()
}

pub(super) fn attack_frame(workbench: &Workbench) -> Value {
    mark(&workbench.show(SLASH).json()["recording"], "Attack")["origin"]["keyframe"].clone()
}

/// The answer once the files have been read.
fn status(workbench: &Workbench) -> Value {
    std::iter::repeat_with(|| workbench.get("/api/status").json()).find(Value::is_object).unwrap()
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
    let findings = findings();
    assert_eq!(items(&findings).iter().map(|it| &it["text"]).collect::<Vec<_>>(), warnings);
    assert_eq!(findings[0]["records"], json!(["0x09000001", "0x0300002D"]));
}

#[test]
fn a_file_in_a_subfolder_is_watched() {
    let workbench = with_empty_overlay();
    fs::create_dir(workbench.folder.path("mod/anims")).unwrap();
    for frame in [12, 13] {
        workbench.folder.write("mod/anims/0300002D.json", attacking_on(frame));
        assert_eq!(attack_frame(&workbench), frame);
    }
}

#[rstest]
fn an_archive_that_changes_is_opened_again(#[values(true, false)] is_in_place: bool) {
    let folder = Folder::new();
    fs::create_dir(folder.path("mod")).unwrap();
    folder.write(FILE, attacking_on(12));
    folder.run(&["sample", "-o", "game.dat"]).ok();
    let workbench = Workbench::in_folder(folder, &["--dat", "game.dat"]);
    assert_eq!(attack_frame(&workbench), 15);
    let (folder, output) = (&workbench.folder, if is_in_place { "new.dat" } else { "game.dat" });
    folder.run(&["pack", "mod", "-o", output, "--force"]).ok();
    if is_in_place {
        folder.write("game.dat", folder.read("new.dat"));
    }
    assert_eq!(attack_frame(&workbench), 12);
}

#[rstest]
#[case("Ready", "SlashHigh", json!({"stance": "SwordCombat", "motion": "SlashHigh"}))]
#[case("WalkForward", "Ready", json!({"stance": "SwordCombat", "motion": "WalkForward"}))]
#[case("Ready", "NonCombat", json!({"script": "do SwordCombat; wait 1\ndo NonCombat"}))]
#[case("WalkForward", "Dead", json!({"script": "do SwordCombat; wait 1\ndo WalkForward; wait 2\ndo Dead"}))]
fn a_finding_in_a_link_says_how_to_play_it(
    #[case] from: &str,
    #[case] to: &str,
    #[case] mut way: Value,
) {
    let (from, to): (MotionCommand, MotionCommand) = (from.parse().unwrap(), to.parse().unwrap());
    let folder = human_with(|table| {
        table.links.clear();
        table.add_link(
            MotionCommand::SWORD_COMBAT,
            from,
            to,
            clip(AnimationId(0x0300_0999), -1, 30.0),
        );
    });
    let shown = Workbench::in_folder(folder, &["--dat", "mine.dat"]).show("script=").json();
    way["table"] = "0x09000001".into();
    assert_eq!(shown["recording"]["findings"][0]["motion"], way);
}
