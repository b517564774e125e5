//! `--overlay`.

use rstest::rstest;

use crate::Folder;

const SLASH: [&str; 2] = ["-e", "do SwordCombat; wait 1; do SlashHigh; wait 1"];

/// A folder `mod` with one record of the sample, in which `from` has become `to`.
pub(crate) fn with_edit(id: &str, from: &str, to: &str) -> Folder {
    let folder = Folder::new();
    let text = folder.run(&["show", id]).ok().out;
    assert!(text.contains(from));
    std::fs::create_dir(folder.path("mod")).unwrap();
    folder.write(&format!("mod/{id}.json"), text.replace(from, to));
    folder
}

#[rstest]
#[case(&["show", "09000001"])]
#[case(&["extract", "09000001"])]
#[case(&["motions", "09000001"])]
#[case(&["play", SLASH[0], SLASH[1]])]
#[case(&["export", SLASH[0], SLASH[1], "-o", "-"])]
#[case(&["view", SLASH[0], SLASH[1], "-o", "-"])]
#[case(&["sample", "-o", "-"])]
fn a_command_reads_the_overlays_record(#[case] args: &[&str]) {
    let folder = with_edit("09000001", "30.0", "60.0");
    let overlaid = folder.run(&[args, &["--overlay", "mod"]].concat()).ok();
    assert!(overlaid.out != folder.run(args).ok().out);
}

#[test]
fn an_added_record_is_listed_and_checked() {
    let folder = with_edit("02000004", "0x02000004", "0x02000099");
    let text = String::from_utf8(folder.read("mod/02000004.json")).unwrap();
    std::fs::remove_file(folder.path("mod/02000004.json")).unwrap();
    folder.write("mod/02000099.json", text.replace("0x01000", "0x0100F"));
    folder.write("mod/0E000001.bin", "any bytes");
    let listed = folder.run(&["list", "--overlay", "mod", "--json"]).ok().json();
    let size = |id: &str| &listed.iter().find(|line| line["id"] == id).unwrap()["size"];
    assert_eq!((size("0x02000099"), size("0x0E000001")), (size("0x02000004"), &9.into()));
    assert!(folder.run(&["check", "--overlay", "mod"]).out.contains("setup 0x02000099, part 0"));
    folder.run(&["show", "0E000001", "--overlay", "mod"]).fails_with("doesn't decode");
}

#[rstest]
fn a_mistake_stops_every_command(
    #[values(&["list"][..], &["play"], &["check"], &["tables", "02000001"], &["sample", "-o", "x"])]
    args: &[&str],
) {
    let folder = with_edit("33000001", "\"time\"", "\"tme\"");
    let failed = folder.run(&[args, &["--overlay", "mod"]].concat());
    failed.fails_with(
        "33000001.json: line 5, column 83: entries[0].hook.tme isn't one of the fields",
    );
    assert!(!folder.path("x").exists());
}

#[test]
fn a_record_that_cant_be_played_is_blamed_on_its_file() {
    let folder = with_edit("0300002D", "[0.0, 0.0, ", "[\"NaN\", 0.0, ");
    let failed = folder.run(&["motions", "09000001", "--overlay", "mod"]);
    failed.fails_with("0300002D.json: record 0x0300002D");
}

#[test]
fn a_human_table_of_the_other_numbering_is_warned_of() {
    let folder = with_edit("09000001", "0x13000087", "0x1000011B");
    let warned = folder.run(&["list", "--overlay", "mod"]).ok().err;
    assert!(warned.contains("09000001.json has the old numbering"), "{warned}");
}

#[test]
fn a_folder_that_is_missing_or_has_no_records_is_named() {
    let folder = Folder::new();
    folder.run(&["list", "--overlay", "no-such"]).fails_with("no-such: ");
    assert!(folder.run(&["list", "--overlay", "."]).ok().err.contains("has no records"));
}

#[test]
fn another_kind_of_record_in_a_tables_place_is_warned_of() {
    let folder = with_edit("02000002", "0x09000002", "0x03000003");
    let warned = folder.run(&["play", "--setup", "02000002", "--overlay", "mod"]).ok().err;
    assert!(warned.contains("0x03000003 is no motion table id"), "{warned}");
}
