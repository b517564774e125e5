//! `acanim replay`.

use acanim_client::sample::{ARROW, BAKER, BANDIT, DOOR, RUNNER, town_square};
use acanim_dat_schema::{DataId, MotionCommand, MotionTableId, SetupId};
use acanim_wire::{
    DescribedMovement, ServerId, ServerMessage, ServerMovement, StateWord, WireState,
};
use rstest::rstest;
use serde_json::{Value, json};

use super::{Folder, Run, run};

/// Names the player, which needs no description.
const LOGIN: &str = "46f7000001000050";
/// A sound for an object that hasn't been described, so that it waits.
const SOUND: &str = "50f70000 07000000 01000000 0000803f";

fn line(time: f64, hex: &str) -> String {
    format!("{}\n", json!({"time": time, "hex": hex}))
}

/// The town square as a file, after `change` has had each message.
pub(super) fn square(mut change: impl FnMut(&mut ServerMessage)) -> String {
    let lines = town_square().unwrap().into_iter().map(|recorded| {
        let mut message = ServerMessage::decode(&recorded.bytes).unwrap().unwrap();
        change(&mut message);
        line(recorded.time, &hex::encode(message.encode().unwrap()))
    });
    lines.collect()
}

/// Gives an object a Setup and a table that the sample lacks.
pub(super) fn disguise(message: &mut ServerMessage) {
    if let ServerMessage::Describe { description, .. } = message {
        let physics = &mut description.physics;
        physics.setup = Some(SetupId(0x0200_1234));
        physics.motion_table = physics.motion_table.map(|_| MotionTableId(0x0900_1234));
    }
}

fn replay(file: impl AsRef<[u8]>, args: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("game.jsonl", file);
    folder.run(&[&["replay", "game.jsonl"], args].concat())
}

/// One object in each frame that has it.
fn track(lines: &[Value], id: ServerId) -> Vec<&Value> {
    let frames = lines.iter().filter(|line| line["event"] == "frame");
    let objects = frames.flat_map(|frame| frame["objects"].as_array().unwrap());
    objects.filter(|object| object["id"] == id.to_string()).collect()
}

fn along(track: &[&Value], axis: usize) -> Vec<f64> {
    track.iter().map(|object| object["origin"][axis].as_f64().unwrap()).collect()
}

#[test]
fn without_a_file_it_tells_the_story_of_a_town_square() {
    insta::assert_snapshot!(run(&["replay"]).ok().out);
}

#[rstest]
#[case::as_it_is(square(|_| {}), &[])]
#[case::with_stand_ins(square(disguise), &["--stand-in"])]
fn frames_show_people_jump_and_an_arrow_fly(#[case] file: String, #[case] args: &[&str]) {
    let lines = replay(file, &[&["--json", "--frames"], args].concat()).ok().json();
    assert!(lines.iter().all(|line| line["event"] != "refused" && line["event"] != "warning"));
    assert_eq!(track(&lines, BAKER).len(), 14 * 30 + 1);

    let runner = track(&lines, RUNNER);
    let heights = along(&runner, 2);
    assert!(heights.iter().any(|&z| z > 1.0) && heights.last() == Some(&0.0));
    assert!(runner.iter().any(|object| object["motion"] == "Falling"));
    let arrow = along(&track(&lines, ARROW), 0);
    assert!(arrow[0] - arrow[arrow.len() - 1] > 8.0, "{arrow:?}");
    assert!(track(&lines, DOOR).iter().any(|object| object["motion"] == "On"));
    assert_eq!(track(&lines, BANDIT).last().unwrap()["motion"], "Dead");
}

#[test]
fn a_stand_in_that_is_no_missile_stays_whatever_its_velocity() {
    let file = square(|message| {
        disguise(message);
        if let ServerMessage::Describe { id: ARROW, description } = message {
            description.physics.state = StateWord::GRAVITY;
        }
    });
    let lines = replay(file, &["--json", "--frames", "--stand-in"]).ok().json();
    let sign = track(&lines, ARROW);
    assert!(sign.len() > 20 && sign.iter().all(|object| *object == sign[0]));
}

#[rstest]
fn a_door_that_stands_in_for_something_at_rest_is_shut(
    #[values(None, Some(MotionCommand::READY))] forward: Option<MotionCommand>,
) {
    let file = square(|message| {
        disguise(message);
        let movement = ServerMovement::from(WireState { forward, ..WireState::default() });
        match message {
            ServerMessage::Describe { id: DOOR, description } => {
                description.physics.movement =
                    Some(DescribedMovement { movement, autonomous: false });
            }
            ServerMessage::Movement { id: DOOR, update } => update.movement = movement,
            _ => {}
        }
    });
    let lines = replay(file, &["--json", "--frames", "--stand-in"]).ok().json();
    assert!(lines.iter().all(|line| line["event"] != "refused"));
    let door = track(&lines, DOOR);
    assert!(door.len() > 20 && door.iter().all(|object| object["motion"] == "Off"));
}

#[test]
fn stand_ins_come_from_the_sample_if_the_archive_lacks_them_too() {
    let folder = Folder::new();
    let mut writer = acanim_dat_schema::ArchiveWriter::new();
    let records = acanim_dat_schema::sample::records();
    writer.insert(records.iter().find(|it| it.id() == DataId(0x0300_0100)).unwrap()).unwrap();
    folder.write("mine.dat", writer.to_bytes().unwrap());
    folder.write("game.jsonl", square(disguise));
    let with = |dat: &[&str]| {
        folder.run(&[&["replay", "game.jsonl", "--stand-in"], dat].concat()).ok().out
    };
    assert_eq!(with(&["--dat", "mine.dat"]), with(&[]));
}

#[test]
fn without_stand_ins_what_the_archive_lacks_is_named() {
    let run = replay(square(disguise), &[]).ok();
    assert!(run.out.contains("refuses") && run.out.contains("0x02001234"), "{}", run.out);
}

#[rstest]
#[case(&[], 105.0)]
#[case(&["--for", "0"], 103.0)]
#[case(&["--for", "0.5"], 103.5)]
fn time_starts_at_the_first_line_and_never_goes_back(#[case] args: &[&str], #[case] end: f64) {
    let a_clients = "b1f70000 01000000 a1000000";
    let file = [line(100.0, a_clients), line(103.0, SOUND), line(7.0, SOUND)].concat();
    let lines = replay(file, &[&["--json"], args].concat()).ok().json();
    let times: Vec<_> = lines.iter().map(|line| line["time"].as_f64().unwrap()).collect();
    assert_eq!(times, [103.0, 103.0, end]);
}

#[rstest]
#[case::windows(|text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n\r\n")).into_bytes())]
#[case::powershell(|text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::carriage_returns(|text: &str| text.replace('\n', "\r").into_bytes())]
#[case::other_keys(|text: &str| text.trim_end().replace('{', r#" {"note": [1], "#).into_bytes())]
fn a_file_plays_the_same_however_it_was_saved(#[case] save: fn(&str) -> Vec<u8>) {
    assert_eq!(replay(save(&square(|_| {})), &[]).ok().out, run(&["replay"]).out);
}

#[rstest]
#[case(r#"{"time": 1, "hex": "46"#, "not JSON: EOF while parsing a string at column")]
#[case("[\n]", "not JSON: EOF while parsing a list at column 1. A recording has one whole object")]
#[case("[1]", "a line has to be an object")]
#[case(r#"{"time": "1", "hex": "46f7000001000050"}"#, "`time` has to be a number")]
#[case(r#"{"time": 1}"#, "`hex` has to be")]
#[case(r#"{"time": 1, "hex": "46f"}"#, "`hex`: Odd number of digits")]
#[case(r#"{"time": 1, "hex": "4bf7000001000050"}"#, "the message is cut short in its state")]
#[case(r#"{"time": 1e9, "hex": "46f7000001000050"}"#, "its time is more than 6 hours")]
fn a_bad_line_is_named_before_anything_plays(#[case] bad: &str, #[case] cause: &str) {
    let file = format!("{}\n{bad}", line(0.0, LOGIN));
    replay(file, &[]).fails_with(&format!("game.jsonl: line 3: {cause}"));
}

#[test]
fn an_empty_file_is_refused() {
    replay("\n", &[]).fails_with("game.jsonl: the recording has no lines");
}

#[rstest]
fn running_on_is_limited(#[values("-1", "3601", "NaN", "soon")] seconds: &str) {
    let run = run(&["replay", "--for", seconds]);
    assert!(run.code == 2 && run.err.contains("from 0 to 3600"), "{}", run.err);
}

#[test]
fn a_name_is_printed_as_text() {
    let file = square(|message| {
        if let ServerMessage::Describe { id: BAKER, description } = message {
            description.weenie.name = b"Ren\xE9\x1B[2J".to_vec();
        }
    });
    assert!(replay(file, &[]).ok().out.contains("René\u{FFFD}[2J"));
}
