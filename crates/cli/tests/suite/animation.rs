//! `--animation`.

use rstest::rstest;
use serde_json::Value;

use crate::{Folder, run};

const SLASH: [&str; 4] = ["play", "--json", "--animation", "0300002D"];

/// The frames, at 30 a second, in which the Attack hook fires.
fn attacks(timeline: &[Value]) -> Vec<f64> {
    let attacks = timeline.iter().filter(|line| line["hook"]["name"] == "attack");
    attacks.map(|line| (line["time"].as_f64().unwrap() * 30.0).round()).collect()
}

#[rstest]
#[case::once_through(&[], &[16.0])]
#[case::looping(&["-e", "wait 3"], &[16.0, 46.0, 76.0])]
fn it_plays_without_a_table(#[case] script: &[&str], #[case] frames: &[f64]) {
    assert_eq!(attacks(&run(&[&SLASH, script].concat()).ok().json()), frames);
}

#[test]
fn it_is_saved_and_resumed() {
    let folder = Folder::new();
    folder.run(&[&SLASH[..], &["-e", "wait 1.2", "--save", "half"]].concat()).ok();
    let rest = folder.run(&["play", "--json", "-e", "wait 1.8", "--resume", "half"]).ok().json();
    assert_eq!(rest.last(), run(&[&SLASH[..], &["-e", "wait 3"]].concat()).json().last());
    assert_eq!(attacks(&rest), [46.0, 76.0]);
}

#[test]
fn an_object_with_other_parts_is_warned_of() {
    let warned = run(&[&SLASH[..], &["--setup", "02000002"]].concat()).ok().err;
    assert!(warned.contains("animation 0x0300002D has 34 parts, and the object has"), "{warned}");
}

#[rstest]
#[case(&["--animation", "0300FFFF"], "there is no animation 0x0300FFFF")]
#[case(&["--animation", "0300002D", "-e", "do Wave"], "a script can only wait")]
#[case(&["--animation", "0300002D", "--setup", "01000100"], "is a bare mesh")]
fn what_cant_play_is_refused(#[case] args: &[&str], #[case] message: &str) {
    run(&[&["play"], args].concat()).fails_with(message);
}
