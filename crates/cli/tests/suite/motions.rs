//! `acanim motions`.

mod advice;

use acanim_dat_schema::{MotionCommand as M, sample};
use rstest::rstest;

use crate::check::{clip, human_with};
use crate::{REFERENCE, run};

#[test]
fn motions_lists_a_tables_timing() {
    insta::assert_snapshot!(run(&["motions", "--dat", REFERENCE, "09000003"]).ok().out);
    let rows = run(&["motions", "09000001", "--stance", "swordcombat", "--speed", "2", "--json"])
        .ok()
        .json();
    let slash = rows.iter().find(|row| row["motion"] == "SlashHigh").unwrap();
    assert_eq!((&slash["seconds"], &slash["hooks"][1]["time"]), (&0.5.into(), &0.266_667.into()));
}

#[rstest]
#[case::its_own("0x02000002", "0x09000002")]
#[case::the_humans("0x02000001", "0x09000001")]
fn a_setup_stands_for_its_table(#[case] setup: &str, #[case] table: &str) {
    assert_eq!(run(&["motions", setup]).ok().out, run(&["motions", table]).ok().out);
}

#[rstest]
#[case("02000003", "names no motion table: `acanim tables 0x02000003` lists")]
#[case("02000099", "there is no setup 0x02000099")]
#[case("0300002D", "name a motion table that plays it, such as 0x09000001")]
#[case("03000101", "it is in the animation range")]
fn an_id_without_a_table_is_refused_with_help(#[case] id: &str, #[case] message: &str) {
    run(&["motions", id]).fails_with(message);
}

#[test]
fn a_link_from_any_motion_is_timed_where_it_plays() {
    let rows = run(&["motions", "09000001", "--stance", "NonCombat", "--json"]).ok().json();
    let fall = rows.iter().find(|row| row["from"] == "any" && row["motion"] == "Falling").unwrap();
    assert_eq!(fall["seconds"], 0.1);
}

#[test]
fn an_old_archive_is_listed_played_and_checked_by_the_final_names() {
    let folder = human_with(|table| {
        table.add_link(M::NON_COMBAT, M::READY, M(0x1000_011B), clip(sample::WALK, -1, 36.0));
        table.add_link(M::NON_COMBAT, M::READY, M(0x1000_011E), clip(sample::WALK, -1, 18.0));
    });
    let run = |args: &[&str]| folder.run(&[args, &["--dat", "mine.dat", "--json"]].concat()).ok();
    let rows = run(&["motions", "09000001"]).json();
    let seconds = |name| rows.iter().find(|row| row["motion"] == name).unwrap()["seconds"].as_f64();
    assert_eq!([seconds("LogOut"), seconds("DoubleSlashHigh")], [Some(1.0), Some(2.0)]);
    assert_eq!(run(&["play", "-e", "do LogOut"]).json()[0]["clips"][0]["framerate"], 36.0);
    assert_eq!(run(&["check", "--play"]).json()[0]["summary"]["numbering"], "old");
    assert!(run(&["show", "09000001"]).out.contains("0x1000011B"));
}
