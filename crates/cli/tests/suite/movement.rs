//! The steps that move the object as a client would, and frames at other rates.

use acanim_dat_schema::{Frame, MotionCommand};
use acanim_runtime::heading_of;
use acanim_runtime::wire::{CellId, HoldKey, JumpReport, MoveToState};
use glam::Vec3;
use rstest::rstest;
use serde_json::Value;

use crate::{Folder, run};

const READY: &str = "message 00003d00 00000000";
const RUN: &str = "message 00003d00 02000000 0700 0000";
const SWORD_READY: &str = "message 00003e00 01000000 3e00 0000";
const DEAD: &str = "message 00003d00 02000000 1100 0000";
/// The default flags and distances, speed 1, heading 0 and run rate 1.
const PLAINLY: &str = "0fee0100 9a99193f 00000000 ffff7f7f 0000803f 00007041 00000000 0000803f";
/// (3, 4, 0) in cell `0x12340001`.
const POINT: &str = "01003412 00004040 00008040 00000000";

struct Timeline(Vec<Value>);

impl Timeline {
    fn of(script: &str) -> Self {
        Self::with(&[], script)
    }

    fn with(options: &[&str], script: &str) -> Self {
        Self(run(&[&["play", "--json", "-e", script], options].concat()).ok().json())
    }

    /// One key of each event of a kind.
    fn all(&self, event: &str, key: &str) -> Vec<Value> {
        self.0.iter().filter(|line| line["event"] == event).map(|line| line[key].clone()).collect()
    }

    fn numbers(&self, event: &str, key: &str) -> Vec<f64> {
        self.all(event, key).iter().map(|number| number.as_f64().unwrap()).collect()
    }

    fn roots(&self, event: &str) -> Vec<Frame> {
        let roots = self.all(event, "root").into_iter();
        roots.map(|root| serde_json::from_value::<[f32; 7]>(root).unwrap().into()).collect()
    }

    fn end(&self) -> Frame {
        self.roots("end")[0]
    }

    fn sent(&self) -> Vec<Vec<u8>> {
        let bodies = self.all("sent", "hex");
        bodies.iter().map(|digits| hex::decode(digits.as_str().unwrap()).unwrap()).collect()
    }
}

/// How far north `then` takes an object that has played `first`.
fn northwards(first: &str, then: &str) -> f32 {
    let y = |script: &str| Timeline::of(script).end().origin.y;
    y(&format!("{first}; {then}")) - y(first)
}

#[test]
fn a_message_plays_as_the_same_motion_would() {
    let told = Timeline::of(&format!("{RUN}; wait 2; {READY}; wait 1")).end();
    assert_eq!(told, Timeline::of("do RunForward; wait 2; stop-all; wait 1").end());
}

#[rstest]
#[case::cut_short("00003d00 0200", "the message is cut short")]
#[case::left_over("00003d00 00000000 00", "the movement ends after 8 of the 9 bytes")]
#[case::unknown_type("05003d00", "the movement has type 5")]
#[case::unknown_command("00003d00 02000000 ffff0000", "the movement has command index 65535")]
#[case::not_finite(
    "00003d00 04000000 0000c07f",
    "the message has a number that isn't finite in its speeds"
)]
#[case::not_hex("00003d00 0000000g", "'g' isn't a hex digit")]
fn a_bad_body_names_its_line_and_nothing_plays(#[case] body: &str, #[case] cause: &str) {
    let script = format!("{RUN}\nwait 1\nmessage {body}");
    run(&["play", "-e", &script]).fails_with(&format!("line 3: {cause}"));
}

#[rstest]
#[case::move_to("move-to 3 4".into(), [3.0, 4.0, 0.0], 1.2)]
#[case::on_a_raised_floor("place 1 1 50; move-to 3 4".into(), [3.0, 4.0, 50.0], 1.2)]
#[case::follow("target 7 -3 4 0; follow 7".into(), [-3.0, 4.0, 0.0], 1.7)]
#[case::a_target_that_moves("target 7 0 9 0; follow 7; wait 1; target 7 3 5 0".into(), [3.0, 5.0, 0.0], 1.7)]
#[case::type_7(format!("message 07003d00 {POINT} {PLAINLY}"), [3.0, 4.0, 0.0], 1.2)]
#[case::type_6(format!("target 7 -3 4 0; message 06003d00 07000000 {POINT} {PLAINLY}"), [-3.0, 4.0, 0.0], 1.7)]
#[case::type_6_without_its_target(format!("message 06003d00 07000000 {POINT} {PLAINLY}"), [3.0, 4.0, 0.0], 1.2)]
fn an_errand_arrives(#[case] script: String, #[case] goal: [f32; 3], #[case] within: f32) {
    let played = Timeline::of(&format!("{script}; wait 10"));
    assert_eq!(played.all("errand_ended", "code"), [0]);
    assert!(played.end().origin.distance(goal.into()) < within, "{:?}", played.end());
}

#[rstest]
#[case::place("place 0 0 0 270", 270.0)]
#[case::place_keeps_the_heading("place 0 0 0 30; place 1 1 1", 30.0)]
#[case::turn_to("turn-to 135", 135.0)]
#[case::type_8(
    "target 7 -2 0 0; message 08003d00 07000000 0000b442 0fee0100 0000803f 00000000",
    270.0
)]
#[case::type_9("message 09003d00 0fee0100 0000803f 0000b442", 90.0)]
fn it_ends_on_the_heading(#[case] script: &str, #[case] heading: f32) {
    let end = Timeline::of(&format!("{script}; wait 4")).end();
    assert!((heading_of(end.rotation) - heading).abs() < 0.1, "{end:?}");
}

#[rstest]
#[case("follow 7", 0x38)]
#[case("move-to 0 30; wait 1; key-down TurnLeft", 0x36)]
#[case("move-to 0 30; wait 1; press Wave", 0x36)]
#[case("move-to 0 30; wait 1; place 0 0 0", 0x3C)]
fn an_errand_that_fails_says_why(#[case] script: &str, #[case] code: u32) {
    assert_eq!(Timeline::of(script).all("errand_ended", "code"), [code]);
}

#[rstest]
#[case::the_older_key_resumes("key-down WalkForward; wait 1; key-down WalkBackwards; wait 2; key-up WalkBackwards; wait 2".into(), 1.167)]
#[case::auto_run("auto-run; wait 2".into(), 4.0)]
#[case::auto_run_toggles("auto-run; wait 2; auto-run; wait 2".into(), 0.0)]
#[case::a_message_ends_auto_run(format!("auto-run; wait 2; {SWORD_READY}; wait 2"), 0.0)]
#[case::a_held_key_takes_over_again(format!("run on; key-down WalkForward; wait 1; {SWORD_READY}; wait 2"), 4.0)]
#[case::the_dead_stay_put(format!("{DEAD}; wait 2; key-down WalkForward; wait 1"), 0.0)]
fn held_keys_decide_the_next_second(#[case] script: String, #[case] metres: f32) {
    let moved = northwards(&script, "wait 1");
    assert!((moved - metres).abs() < 0.05, "{moved}");
}

#[test]
fn what_is_sent_has_the_keys_and_the_place_by_the_first_positions_block() {
    let played = Timeline::of(&format!(
        "place 200 10 5; key-down TurnLeft; run on; message 07003d00 {POINT} {PLAINLY}"
    ));
    let sent = played.sent();
    let (last, rest) = MoveToState::decode(&sent[1]).unwrap();
    assert_eq!((sent.len(), rest.len(), last.on_ground), (2, 0, true));
    assert_eq!(
        (last.state.hold_key, last.state.turn.motion),
        (HoldKey::Run, MotionCommand::TURN_LEFT)
    );
    let position = last.place.position;
    assert_eq!(
        (position.cell, position.frame.origin),
        (CellId(0x1334_0001), Vec3::new(8.0, 10.0, 5.0))
    );
}

#[test]
fn without_held_keys_no_state_is_sent() {
    assert!(Timeline::of("run on; press WalkForward; place 1 2 3; wait 1").sent().is_empty());
}

#[rstest]
#[case("jump", 0.0, 9.08653)]
#[case("place 0 0 -7; jump 0.001", -7.0, 2.61916)]
fn a_jump_is_launched_and_sent_and_lands(#[case] jump: &str, #[case] floor: f32, #[case] up: f32) {
    let played = Timeline::of(&format!("{jump}; wait 0.1; jump; wait 3"));
    let velocity = JumpReport::decode(&played.sent()[0]).unwrap().0.velocity;
    let launched: [f32; 3] =
        serde_json::from_value(played.all("launched", "velocity").remove(0)).unwrap();
    assert!(velocity.abs_diff_eq(Vec3::Z * up, 1e-4) && velocity == launched.into());
    assert_eq!(played.all("refused", "code"), [0x24]);
    let in_air = (2.0 * f64::from(up) / 9.8 * 30.0).ceil() / 30.0;
    // A hard landing hops, and so lands again.
    assert_eq!((played.numbers("landed", "time")[0], played.end().origin.z), (in_air, floor));
}

#[rstest]
#[case(&[], 31)]
#[case(&["--fps", "144"], 147)]
#[case(&["--fps", "1"], 1)]
fn a_wait_is_that_many_frames(#[case] rate: &[&str], #[case] count: usize) {
    let played = Timeline::with(&[&["--frames"], rate].concat(), "wait 1.02");
    let times = played.numbers("frame", "time");
    assert_eq!((times.len(), times.last()), (count, played.numbers("end", "time").last()));
}

#[rstest]
#[case::drawn_between_steps(&["--fps", "144"], true)]
#[case::as_stepped(&[], false)]
fn only_fps_draws_a_slow_walk_evenly(#[case] rate: &[&str], #[case] is_even: bool) {
    let roots = Timeline::with(&[&["--frames"], rate].concat(), "do WalkForward 0.4; wait 4")
        .roots("frame");
    let steady = &roots[roots.len() / 2..];
    let moves: Vec<f32> = steady.windows(2).map(|it| it[1].origin.y - it[0].origin.y).collect();
    let mean = moves.iter().sum::<f32>() / moves.len() as f32;
    assert_eq!(moves.iter().all(|step| (step / mean - 1.0).abs() < 0.05), is_even, "{moves:?}");
}

#[test]
fn drawing_between_steps_changes_no_line_but_the_frames() {
    let script = "run on; key-down WalkForward; wait 1; key-down TurnLeft; jump 0.2; wait 1.5";
    assert_eq!(Timeline::with(&["--fps", "30"], script).0, Timeline::of(script).0);
}

#[rstest]
fn a_rate_outside_the_range_is_wrong_usage(#[values("0", "10001", "59.94", "NaN")] rate: &str) {
    let refused = run(&["play", "--fps", rate]);
    assert!(refused.code == 2 && refused.err.contains("a whole number from 1 to 10000"));
}

#[test]
fn too_many_frames_are_refused_before_any_is_played() {
    run(&["play", "--fps", "1000", "-e", "do Wave\nwait 3600"])
        .fails_with("line 2: at 1000 frames a second, the waits add up");
}

#[rstest]
#[case::a_speed("do WalkForward 1.4e5")]
#[case::a_message("message 00003d00 06000000 0500 0050c347 0000")]
fn an_hour_just_under_a_librarys_limit_is_given_up(#[case] step: &str) {
    let played = run(&["play", "-e", &format!("{step}; wait 3600")]);
    assert!(played.code == 1 && played.err.contains("over the limit on work"), "{}", played.err);
}

#[test]
fn view_and_export_take_the_same_steps_and_rate() {
    let (folder, script) = (Folder::new(), "turn-to 10; wait 1; jump 0; wait 1");
    folder.run(&["view", "--fps", "60", "-e", script, "-o", "out.html"]).ok();
    let page = String::from_utf8(folder.read("out.html")).unwrap();
    for expected in [r#""framerate":60.0"#, "errand: arrived", r#""landed""#, "sent Jump"] {
        assert!(page.contains(expected), "{expected}");
    }
    folder.run(&["export", "--fps", "60", "-e", script, "-o", "out.glb"]).ok();
    let file = gltf::Gltf::from_slice(&folder.read("out.glb")).unwrap();
    let times = file.animations().next().unwrap().samplers().next().unwrap().input();
    assert_eq!((times.count(), times.max()), (121, Some([2.0].into())));
}

#[rstest]
#[case::a_motion_that_the_table_lacks("00003d00030000003d000b00", 1)]
#[case::a_run("00003d00030000003d000700", 0)]
fn a_servers_motion_that_cannot_play_is_refused(#[case] body: &str, #[case] count: usize) {
    let step = format!("message {body}");
    let lines = run(&["play", "--json", "-e", &format!("{step}; wait 1")]).ok().json();
    let troubles = lines.iter().filter(|it| it["event"] == "refused" || it["event"] == "warning");
    let troubles: Vec<_> =
        troubles.map(|line| (line["step"].as_str(), line["time"].as_f64())).collect();
    assert_eq!(troubles, vec![(Some(&*step), Some(0.0)); count]);
}
