//! `acanim view`: here the page that `-o` writes, and in the modules the workbench.

mod editing;
mod guards;
mod hooks;
mod looks;
mod server;
mod showing;

use base64::prelude::{BASE64_STANDARD, Engine};
use rstest::rstest;
use serde_json::Value;

use crate::Folder;

/// The recording in the page that `view -o` writes.
fn recording(args: &[&str]) -> Value {
    recording_in(&Folder::new(), args)
}

fn recording_in(folder: &Folder, args: &[&str]) -> Value {
    let page = folder.run(&[&["view", "-o", "-"], args].concat()).ok().out;
    let (_, data) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    let (data, _) = data.split_once("</script>").unwrap();
    serde_json::from_str::<Value>(data).unwrap()["recording"].take()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// A part or a particle in one frame.
struct Drawn {
    /// It is -1 for a part of another object than the subject and its item, and -2 for a particle.
    part: f32,
    matrix: [f32; 12],
}

/// What a frame draws, read as the page reads it.
fn drawn(recording: &Value, frame: usize) -> Vec<Drawn> {
    let words = |list: &str| -> Vec<u32> {
        let bytes = BASE64_STANDARD.decode(recording["film"][list].as_str().unwrap()).unwrap();
        bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
    };
    let [frames, groups, instances, styles] =
        ["frames", "groups", "instances", "styles"].map(words);
    let span =
        |list: &[u32], at: usize| list[4 * at] as usize..(list[4 * at] + list[4 * at + 1]) as usize;
    let read = |at: usize| {
        let number = |index| f32::from_bits(instances[14 * at + index]);
        let part = f32::from_bits(styles[6 * number(13) as usize + 1]);
        Drawn { part, matrix: std::array::from_fn(number) }
    };
    span(&frames, frame).flat_map(|group| span(&groups, group)).map(read).collect()
}

#[track_caller]
fn mark<'a>(recording: &'a Value, label: &str) -> &'a Value {
    items(&recording["marks"]).iter().find(|mark| mark["label"] == label).unwrap()
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_break_out_of_the_page() {
    let (folder, name) = (Folder::new(), "<!--<script>.txt");
    folder.write(name, "wait 0.1");
    folder.run(&["view", name, "-o", "page.html"]).ok();
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(
        page.contains(r"\u003c!--\u003cscript>.txt")
            && !page.contains(name)
            && !page.contains("http")
    );
}

#[rstest]
#[case::as_it_is(&["-e", "do SwordCombat; wait 1; do SlashHigh"])]
#[case::inset(&["-e", "do SwordCombat; wait 1; do SlashHigh", "--reading", "inset"])]
#[case::slowly(&["-e", "do SwordCombat; wait 1; do SlashHigh 0.3"])]
#[case::between_steps(&["-e", "do SwordCombat; wait 1; do SlashHigh", "--fps", "144"])]
#[case::bare(&["--animation", "0300002D"])]
fn a_hook_is_marked_where_its_own_frame_is_shown(#[case] args: &[&str]) {
    let recording = recording(args);
    let attack = mark(&recording, "Attack");
    assert_eq!(attack["origin"]["animation"], "0x0300002D");
    assert_eq!(attack["origin"]["keyframe"], 15);
    assert_eq!(recording["keyframes"][attack["frame"].as_u64().unwrap() as usize], 15);
}

#[test]
fn each_repeat_has_a_bar_of_its_own() {
    let recording = recording(&["-e", &"do Wave;".repeat(12)]);
    let waves = items(&recording["clips"]).iter().filter(|bar| bar["value"]["name"] == "Wave");
    assert_eq!(waves.count(), 12);
}

#[rstest]
#[case::played_out("do Wave", 61)]
#[case::nothing("", 61)]
#[case::as_long_as_it_waits("do Wave; wait 0.5", 16)]
fn a_script_without_a_last_wait_plays_on(#[case] script: &str, #[case] frames: usize) {
    assert_eq!(items(&recording(&["-e", script])["keyframes"]).len(), frames);
}

#[rstest]
#[case::the_sword(&[], Some("0x02000004"))]
#[case::nothing(&["--hold", "0"], None)]
#[case::a_mesh(&["--hold", "01000100"], Some("0x01000100"))]
#[case::no_hand(&["--setup", "02000002"], None)]
fn the_hand_holds(#[case] args: &[&str], #[case] item: Option<&str>) {
    let recording = recording(&[&["-e", "wait 0.1"], args].concat());
    assert_eq!(recording["subject"]["item"].as_str(), item);
    let own_parts = recording["own_parts"].as_f64().unwrap() as f32;
    let has_more_parts = drawn(&recording, 0).iter().any(|instance| instance.part >= own_parts);
    assert_eq!(has_more_parts, item.is_some());
}

#[rstest]
#[case(
    "do WalkForward; wait 1; do Wave; wait 3",
    "to WalkForward, WalkForward, to Ready, Wave, to WalkForward, WalkForward"
)]
#[case(
    "do Sitting; wait 2; do SwordCombat; wait 3",
    "to Sitting, Sitting, to Ready, to SwordCombat, Ready"
)]
#[case("do WalkForward -1; wait 1", "to WalkForward, WalkForward")]
fn each_link_is_named_for_where_it_leads(#[case] script: &str, #[case] expected: &str) {
    let recording = recording(&["-e", script]);
    let names = items(&recording["clips"]).iter().map(|bar| bar["value"]["name"].as_str().unwrap());
    assert_eq!(names.collect::<Vec<_>>().join(", "), expected);
}

#[test]
fn a_hooks_still_is_the_pose_that_playback_gives_that_keyframe() {
    let recording = recording(&["--animation", "0300002D"]);
    let still = items(&recording["stills"]).iter().find(|still| still["keyframe"] == 15).unwrap();
    let (parts, mut played) = (items(&still["parts"]), drawn(&recording, 15));
    played.retain(|instance| instance.part >= 0.0);
    // The last of them is the sword's.
    assert_eq!(played.last().unwrap().part as usize, parts.len() - 1);
    for Drawn { part, matrix } in played {
        let part = items(&parts[part as usize]);
        let gaps = part.iter().zip(matrix).map(|(a, b)| a.as_f64().unwrap() - f64::from(b));
        assert!(gaps.map(f64::abs).all(|gap| gap < 1e-4), "{part:?}, {matrix:?}");
    }
}
