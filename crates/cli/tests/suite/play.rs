use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{MotionTableId, SetupId};
use rstest::rstest;
use serde_json::Value;

use crate::{Folder, REFERENCE, Run, run};

fn timeline(script: &str) -> Vec<Value> {
    run(&["play", "--json", "-e", script]).ok().json()
}

fn root(script: &str) -> Vec<f64> {
    serde_json::from_value(timeline(script).pop().unwrap()["root"].take()).unwrap()
}

#[test]
fn a_table_from_another_writer_plays() {
    let script = "do RunForward 1.5; wait 2; do Wave; wait 2";
    insta::assert_snapshot!(
        run(&["play", "--dat", REFERENCE, "--table", "0x09000001", "-e", script]).ok().out
    );
}

#[rstest]
#[case::the_human(&[], 34, "SlashHigh")]
#[case::the_door(&["--setup", "2000002"], 5, "ethereal")]
#[case::the_windmill(&["--setup", "0x02000003"], 7, "call_pes")]
#[case::a_table_alone(&["--table", "09000001", "--reading", "inset"], 0, "RunForward")]
#[case::a_table_with_faults(&["--table", "09000003", "--dat", REFERENCE], 0, "Sleeping")]
fn without_a_script_it_tours_what_there_is(
    #[case] args: &[&str],
    #[case] parts: usize,
    #[case] seen: &str,
) {
    let played = run(&[&["--json", "play"], args].concat()).ok();
    let lines = played.json();
    assert!(lines.iter().all(|line| line["time"].is_number()
        && line["event"].is_string()
        && line["event"] != "refused"));
    let end = lines.last().unwrap();
    assert_eq!(
        (
            &end["event"],
            end["root"].as_array().unwrap().len(),
            end["parts"].as_array().unwrap().len()
        ),
        (&"end".into(), 7, parts)
    );
    assert!(played.out.contains(seen));
}

#[test]
fn a_wait_is_a_whole_number_of_frames_and_none_is_lost() {
    let lines = timeline("do Wave; wait 1.51; wait 0.016");
    let done = lines.iter().find(|line| line["event"] == "motion_done").unwrap();
    assert_eq!(
        (&done["time"], &done["motion"], &lines.last().unwrap()["time"]),
        (&1.5.into(), &"Wave".into(), &1.5.into())
    );
}

#[test]
fn keys_go_through_the_interpreter() {
    assert_eq!(
        root("run on; press WalkForward; wait 2; release WalkForward; wait 1"),
        root("do RunForward; wait 2; stop-all; wait 1")
    );
    assert!(
        root("press WalkBackwards; wait 2")[1] < -1.0 && root("press TurnLeft; wait 1")[6] > 0.5
    );
}

#[test]
fn a_refused_motion_is_reported_and_the_script_goes_on() {
    let lines = timeline("press SwordCombat; press Wave; press SlashLow; wait 2");
    assert_eq!((&lines[1]["event"], &lines[1]["code"]), (&"refused".into(), &0x42.into()));
    assert!(lines.iter().any(|line| line["hook"]["name"] == "attack"));
}

#[rstest]
#[case(&["-e", "do Wave\nwait soon"], "line 2: \"soon\" isn't a finite number")]
#[case(&["no-such.txt"], "no-such.txt: there is no such script file")]
#[case(&["--setup", "02000004", "-e", "wait 1; do Wave"], "--table")]
#[case(&["--table", "09000099"], "the sample archive: there is no motion table 0x09000099")]
#[case(&["--table", "02000001"], "0x02000001 is no motion table id")]
#[case(&["--dat", REFERENCE], "pass --setup or --table")]
fn a_mistake_plays_nothing(#[case] args: &[&str], #[case] message: &str) {
    run(&[&["play"], args].concat()).fails_with(message);
}

#[rstest]
fn wrong_usage_exits_with_2(
    #[values(&[][..], &["dance"], &["show", "xyz"], &["list", "--kind", "sound"], &["pack"])] args: &[&str],
) {
    assert_eq!(run(args).code, 2);
}

#[test]
fn what_is_missing_is_named() {
    let folder = Folder::new();
    let setup = Setup {
        id: SetupId(0x0200_0009),
        default_motion_table: MotionTableId(0x0900_0099),
        ..Setup::default()
    };
    folder.write_archive(|records, _| records.insert(setup));
    assert!(
        folder
            .run(&["play", "--dat", "mine.dat", "--setup", "2000009"])
            .ok()
            .err
            .contains("there is no motion table 0x09000099")
    );
    assert!(
        run(&["play", "--dat", REFERENCE, "--table", "9000003"])
            .ok()
            .err
            .contains("there is no animation 0x0300FFF0")
    );
}

#[rstest]
fn an_absurd_speed_is_reported_in_a_short_timeline(#[values("1e20", "-1e20")] speed: &str) {
    let played = run(&["play", "-e", &format!("do RunForward {speed}; wait 1")]).ok();
    assert!(
        played.out.contains("the limit of 4096 nodes in one update is met")
            && played.out.lines().count() < 3000
    );
    let long = run(&["play", "-e", &format!("do RunForward {speed}; wait 3600")]);
    assert!(long.code == 1 && long.err.contains("gave up after 100 frames"));
}

#[test]
fn a_script_comes_from_a_file_or_from_standard_input() {
    let (folder, script) = (Folder::new(), "do Wave\r\nwait 2\r\n");
    folder.write(
        "wave.txt",
        format!("\u{FEFF}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let piped: Run = folder
        .command(&["play", "-"])
        .stdin(std::fs::File::open(folder.path("wave.txt")).unwrap())
        .output()
        .unwrap()
        .into();
    let expected = run(&["play", "-e", script]).ok().out;
    assert_eq!(
        [folder.run(&["play", "wave.txt"]).ok().out, piped.ok().out],
        [expected.clone(), expected]
    );
}

#[test]
fn rust_log_shows_the_tracing_on_standard_error() {
    let traced: Run = Folder::new()
        .command(&["play", "-e", "do Wave; wait 0.1"])
        .env("RUST_LOG", "debug")
        .output()
        .unwrap()
        .into();
    assert!(traced.err.contains("motion chosen") && !traced.out.contains("motion chosen"));
}

#[test]
fn live_ramps_count_as_work() {
    use acanim_dat_schema::records::Animation;
    use acanim_dat_schema::{HookKind, sample};

    let folder = crate::Folder::new();
    folder.write_archive(|records, _| {
        crate::check::edit(records, sample::WALK, |walk: &mut Animation| {
            // With 1.2 s to a pass, a thousand of these are alive at a time.
            let ramp = HookKind::Luminous { start: 0.0, end: 1.0, time: 1200.0 };
            walk.frames[1].hooks.push(ramp.into());
        });
    });
    let args = ["play", "--dat", "mine.dat", "--animation", "03000003", "--fps", "240"];
    let played = folder.run(&[&args[..], &["-e", "wait 3600"]].concat());
    assert!(played.code == 1 && played.err.contains("over the limit on work"), "{}", played.err);
}
