//! What a recording draws and sounds like, and replays as recordings.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use super::server::Workbench;
use super::{drawn, items, recording, recording_in};
use crate::replay::{disguise, square};
use crate::{Folder, run};

const PARTICLE: f32 = -2.0;

fn findings(recording: &Value) -> Vec<&str> {
    items(&recording["findings"]).iter().map(|note| note["text"].as_str().unwrap()).collect()
}

/// A folder whose overlay has one of the sample's records, changed.
fn with_changed(id: &str, change: impl FnOnce(&mut Value)) -> Folder {
    let (folder, mut record) = (Folder::new(), run(&["show", id, "--json"]).ok().json().remove(0));
    change(&mut record);
    fs::create_dir(folder.path("mod")).unwrap();
    folder.write(&format!("mod/{id}.json"), record.to_string());
    folder
}

#[test]
fn a_slash_leaves_particles_and_the_same_ones_each_time() {
    let slash = || recording(&["-e", "do SwordCombat; wait 1; do SlashHigh"]);
    let (first, has_particles) =
        (slash(), |it: &Value, frame| drawn(it, frame).iter().any(|it| it.part == PARTICLE));
    assert_eq!((has_particles(&first, 30), has_particles(&first, 47)), (false, true));
    assert!(first == slash());
}

#[test]
fn an_object_that_stands_still_is_stored_once() {
    let instances =
        |script| recording(&["--setup", "02000004", "-e", script])["film"]["instances"].take();
    assert_eq!(instances("wait 0.1"), instances("wait 60"));
}

#[test]
fn footsteps_are_heard_where_their_hooks_fire() {
    let recording = recording(&["-e", "do WalkForward; wait 2"]);
    let frames =
        |list: &Value| Vec::from_iter(items(list).iter().map(|it| it["frame"].as_u64().unwrap()));
    let mut steps = recording["marks"].clone();
    steps
        .as_array_mut()
        .unwrap()
        .retain(|mark| mark["label"].as_str().unwrap().starts_with("Sound"));
    // A hook is marked on its keyframe, and fires as playback leaves that.
    let fired = Vec::from_iter(frames(&steps).iter().map(|frame| frame + 1));
    assert!(fired.len() > 1);
    assert_eq!(frames(&recording["sounds"]["cues"]), fired);
}

#[test]
fn a_mesh_without_surfaces_is_shown_with_a_warning() {
    let folder = with_changed("01000201", |mesh| {
        mesh["surfaces"] = json!([]);
        for polygon in mesh["polygons"].as_array_mut().unwrap() {
            polygon["pos_surface"] = (-1).into();
        }
    });
    let recording = recording_in(&folder, &["--overlay", "mod", "--setup", "01000201"]);
    assert_eq!(drawn(&recording, 0).len(), 1);
    assert!(findings(&recording).iter().any(|text| text.contains("plain clay")));
}

#[test]
fn a_replay_marks_each_line_that_replay_prints() {
    let mut printed = run(&["replay", "--json"]).ok().json();
    printed.retain(|line| line["event"] != "end");
    let times = |lines: &[Value]| Vec::from_iter(lines.iter().map(|line| line["time"].as_f64()));
    let recording = recording(&["--replay"]);
    assert_eq!(times(items(&recording["marks"])), times(&printed));
    assert_eq!(findings(&recording), [""; 0]);
}

#[test]
fn a_replay_from_a_later_time_draws_what_the_whole_one_does_then() {
    let matrices =
        |args, frame| Vec::from_iter(drawn(&recording(args), frame).iter().map(|it| it.matrix));
    assert_eq!(matrices(&["--replay", "--from", "5"], 0), matrices(&["--replay"], 150));
}

#[rstest]
fn stand_ins_are_drawn_for_what_the_archive_lacks(#[values(false, true)] stands_in: bool) {
    let folder = Folder::new();
    folder.write("game.jsonl", square(disguise));
    let args = ["--replay", "game.jsonl", "--for", "0", "--stand-in"];
    let recording = recording_in(&folder, &args[..if stands_in { 5 } else { 4 }]);
    assert_eq!(drawn(&recording, 30).is_empty(), !stands_in);
    assert_eq!(recording["subject"]["replay"], "game.jsonl");
}

#[test]
fn a_long_replay_is_shown_in_stretches() {
    let folder = Folder::new();
    folder.write("game.jsonl", json!({"time": 0, "hex": "46f7000001000050"}).to_string());
    let workbench = Workbench::in_folder(folder, &["--replay", "game.jsonl", "--for", "700"]);
    let first = workbench.show("replay=0").json()["recording"].take();
    assert_eq!(first["findings"][0]["motion"], json!({"replay": "599.9"}));
    let rest = workbench.show("replay=599.9").json()["recording"].take();
    assert_eq!((items(&rest["keyframes"]).len() / 30, findings(&rest).len()), (100, 0));
}

#[rstest]
#[case(&["--replay", "--from", "9999"], "can't be shown from 9999 s on")]
#[case(&["--replay", "nothing.jsonl"], "nothing.jsonl")]
#[case(&["--wear", "1000FFFF"], "0x1000FFFF")]
fn a_mistake_in_the_arguments_is_named(
    #[case] args: &[&str],
    #[case] message: &str,
    #[values(["-o", "page.html"], ["--no-open", "--port=0"])] output: [&str; 2],
) {
    run(&[&["view"], &output[..], args].concat()).fails_with(message);
}

#[test]
fn a_page_is_never_written_over_its_replay() {
    let folder = Folder::new();
    folder.write("game.jsonl", square(|_| {}));
    folder
        .run(&["view", "--replay", "game.jsonl", "-o", "game.jsonl"])
        .fails_with("won't write over");
}
