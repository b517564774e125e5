//! `play --save` and `play --resume`.

use std::process::Stdio;

use acanim_dat_schema::records::Setup;
use acanim_dat_schema::sample;
use acanim_runtime::save::Saver;
use rstest::rstest;

use crate::{Folder, Run};

/// What `play --fps 60 -e 'place 1 2 3; run on; key-down WalkForward; wait 1' --save` wrote in format
/// version 1. Every release has to resume it, so it is never written again.
const VERSION_1: &[u8] = include_bytes!("play-version-1.bin");

fn play(folder: &Folder, args: &[&str], script: &str) -> Run {
    folder.run(&[&["play", "--json", "-e", script], args].concat())
}

/// A folder with the file `half`.
fn saved(args: &[&str], script: &str) -> Folder {
    let folder = Folder::new();
    play(&folder, &[args, &["--save", "half"]].concat(), script).ok();
    folder
}

#[rstest]
#[case::mid_run(&[], "do RunForward 1.5; wait 1.1", "wait 0.7; stop RunForward; wait 1")]
#[case::mid_swing(&[], "do SwordCombat; do SlashHigh; wait 1.2", "wait 2")]
#[case::mid_errand(&[], "target 7 9 9 0; follow 7; wait 1.5", "target 7 2 9 0; wait 6")]
#[case::in_the_air(&[], "place 1 2 3; key-down WalkForward; wait 1; jump; wait 0.3", "wait 2")]
#[case::a_later_key_up(&[], "run on; press WalkForward; wait 2", "key-up TurnLeft; wait 1")]
#[case::a_later_key_down(&[], "run on; press WalkForward; wait 2", "key-down TurnLeft; wait 1")]
#[case::no_time_passes(&[], "do Wave", "wait 0.5")]
#[case::between_steps(&["--fps", "144", "--frames"], "move-to 3 4; wait 1.01", "wait 1")]
#[case::a_door(&["--setup", "02000002", "--reading", "whole"], "do On; wait 0.4", "wait 1")]
#[case::no_table(&["--setup", "02000003"], "wait 0.4", "wait 1")]
#[case::no_parts(&["--table", "09000001"], "do TurnLeft; wait 0.4", "wait 1")]
fn a_script_in_two_halves_ends_as_in_one(
    #[case] args: &[&str],
    #[case] first: &str,
    #[case] second: &str,
    #[values(true, false)] repeats_args: bool,
) {
    let folder = saved(args, first);
    let whole = play(&folder, args, &format!("{first}; {second}")).ok().out;
    let listed = args.iter().filter(|&&arg| repeats_args || arg == "--frames");
    let again: Vec<_> = listed.copied().chain(["--resume", "half"]).collect();
    let rest = play(&folder, &again, second).ok().out;
    assert!(rest.contains(r#""end""#) && whole.ends_with(&rest), "{whole}\n{rest}");
}

#[rstest]
#[case::a_key_up("run on; press WalkForward; wait 2", "key-up TurnLeft")]
#[case::a_key_down("run on; press WalkForward; wait 2", "key-down TurnLeft")]
fn a_later_step_changes_no_earlier_line(#[case] first: &str, #[case] later: &str) {
    let [mut alone, mut longer] = [first.to_owned(), format!("{first}; {later}")]
        .map(|script| play(&Folder::new(), &[], &script).ok().json());
    assert_eq!(alone.pop().unwrap()["distance"], longer.pop().unwrap()["distance"]);
    assert_eq!(alone, longer[..alone.len()]);
}

#[test]
fn a_run_from_before_the_first_key_is_still_held() {
    let (first, second) = ("run on; wait 1", "key-down WalkForward; wait 2");
    let folder = saved(&[], first);
    let whole = play(&folder, &[], &format!("{first}; {second}")).ok().json().pop();
    assert_eq!(play(&folder, &["--resume", "half"], second).ok().json().pop(), whole);
}

#[test]
fn a_session_can_be_carried_on_in_one_file() {
    let folder = saved(&[], "do WalkForward; wait 1");
    let go_on = || play(&folder, &["--resume", "half", "--save", "half"], "wait 1").ok().json();
    let ends = [(); 2].map(|()| go_on().pop().unwrap());
    assert_eq!(ends.map(|end| end["time"].as_f64()), [Some(2.0), Some(3.0)]);
}

#[test]
fn the_file_of_version_1_resumes() {
    let folder = Folder::new();
    folder.write("old", VERSION_1);
    let whole = "place 1 2 3; run on; key-down WalkForward; wait 1; wait 1";
    let [old, new] = [(["--resume", "old"], "wait 1"), (["--fps", "60"], whole)]
        .map(|(args, script)| play(&folder, &args, script).ok().json().pop().unwrap());
    assert_eq!(old["time"], 2.0);
    assert!((old["distance"].as_f64().unwrap() - new["distance"].as_f64().unwrap()).abs() < 1e-3);
}

#[rstest]
#[case("--setup", "02000002")]
#[case("--table", "09000002")]
#[case("--reading", "whole")]
#[case("--fps", "60")]
fn an_option_that_contradicts_the_file_is_named(#[case] flag: &str, #[case] value: &str) {
    play(&saved(&[], "wait 1"), &["--resume", "half", flag, value], "wait 1")
        .fails_with(&format!("half: it was saved with another {flag}"));
}

#[rstest]
#[case::a_script(b"wait 1; wait 2; wait 3; wait 4".into(), "this isn't a saved state")]
#[case::cut_short(VERSION_1[..200].into(), "is cut short")]
#[case::damaged([&VERSION_1[..99], &[0xAA], &VERSION_1[100..]].concat(), "is damaged")]
#[case::another_programs(Saver::new().with(&vec![1]).finish(), "wasn't written by `acanim play`")]
#[case::too_large(vec![0; 17 << 20], "is over the limit")]
fn a_bad_file_plays_and_saves_nothing(#[case] bytes: Vec<u8>, #[case] cause: &str) {
    let folder = Folder::new();
    folder.write("bad", &bytes);
    play(&folder, &["--resume", "bad", "--save", "bad"], "wait 1").fails_with(cause);
    assert!(folder.read("bad") == bytes);
}

#[test]
fn an_archive_whose_human_has_changed_is_named() {
    let folder = saved(&[], "wait 1");
    folder.write_archive(|records, _| {
        records.insert(Setup { id: sample::HUMAN, ..Setup::default() });
    });
    play(&folder, &["--resume", "half", "--dat", "mine.dat"], "wait 1")
        .fails_with("needs record 0x02000001 as it was");
}

#[test]
fn the_script_is_not_saved_over() {
    let folder = Folder::new();
    folder.write("steps", "wait 1");
    let run = folder.run(&["play", "steps", "--save", "steps"]);
    assert_eq!((run.code, folder.read("steps")), (1, b"wait 1".into()));
}

#[test]
fn a_reader_that_stops_listening_does_not_pass_for_a_save() {
    let folder = Folder::new();
    let mut command = folder.command(&["play", "--frames", "-e", "wait 600", "--save", "half"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    Run::from(child.wait_with_output().unwrap()).fails_with("so half wasn't written");
}
