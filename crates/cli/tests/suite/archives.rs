use acanim_dat_schema::{Record, sample};
use rstest::rstest;

use crate::{Folder, REFERENCE, Run, run};

#[test]
fn list_show_and_extract_agree() {
    let folder = Folder::new();
    let listed = folder.run(&["list", "--kind", "Motion-Table", "--json"]).ok().json();
    assert_eq!(
        listed.iter().map(|line| line["id"].as_str().unwrap()).collect::<Vec<_>>(),
        ["0x09000001", "0x09000002"]
    );
    folder.run(&["extract", "9000001", "-o", "table.bin"]).ok();
    let bytes = folder.read("table.bin");
    assert_eq!(
        (&listed[0]["kind"], &listed[0]["size"]),
        (&"motion_table".into(), &bytes.len().into())
    );
    assert_eq!(folder.command(&["extract", "9000001"]).output().unwrap().stdout, bytes);
    let shown: Record = serde_json::from_str(&folder.run(&["show", "9000001"]).ok().out).unwrap();
    assert_eq!(shown.encode().unwrap(), bytes);
}

#[test]
fn the_archive_is_the_flag_else_the_variable_else_the_sample() {
    let folder = Folder::new();
    folder.run(&["sample", "-o", "Client_Portal.DAT"]).ok();
    let list = |args: &[&str]| {
        Run::from(folder.command(args).env("ACANIM_DAT", REFERENCE).output().unwrap()).ok().out
    };
    let sample = run(&["list"]).ok().out;
    assert!(
        list(&["list"]) != sample
            && list(&["--dat", ".", "list"]) == sample
            && list(&["list", "--dat", "."]) == sample
    );
}

#[rstest]
#[case::missing(None, "mine.dat: ")]
#[case::empty(Some(0), "mine.dat: the file is empty")]
#[case::cut_short(Some(100_000), "mine.dat: the file is cut short")]
fn a_bad_file_is_named_with_the_cause(
    #[case] length: Option<usize>,
    #[case] message: &str,
    #[values("list", "play", "check")] command: &str,
) {
    let folder = Folder::new();
    length
        .into_iter()
        .for_each(|length| folder.write("mine.dat", &sample::bytes().unwrap()[..length]));
    folder.run(&[command, "--dat", "mine.dat"]).fails_with(message);
}

#[rstest]
#[case(&["sample", "--dat", "mine.dat", "-o", "mine.dat"], "won't write over the input")]
#[case(&["extract", "9000001", "--dat", "mine.dat", "-o", "./mine.dat"], "won't write over the input")]
#[case(&["view", "--dat", "mine.dat", "-o", "link.dat"], "won't write over the input")]
#[case(&["export", "wave.txt", "-o", "wave.txt"], "won't write over the input")]
#[case(&["sample", "-o", "mine.dat"], "won't write over the DAT archive")]
#[case(&["view", "-e", "do Wav", "-o", "wave.txt"], "unknown motion")]
#[case(&["view", "-e", "wait 3600", "-o", "wave.txt"], "over the limit of 700000 poses")]
#[case(&["export", "-o", "no-such/x.glb"], "can't write")]
fn a_failure_leaves_every_file_as_it_was(#[case] args: &[&str], #[case] message: &str) {
    let folder = Folder::new();
    folder.write_archive(|_, writer| writer.insert_bytes(acanim_dat_schema::DataId(7), [7]));
    folder.write("wave.txt", "do Wave; wait 1");
    std::fs::hard_link(folder.path("mine.dat"), folder.path("link.dat")).unwrap();
    let before = ["mine.dat", "wave.txt"].map(|name| folder.read(name));
    folder.run(args).fails_with(message);
    assert!(["mine.dat", "wave.txt"].map(|name| folder.read(name)) == before);
    assert_eq!(std::fs::read_dir(folder.path(".")).unwrap().count(), 3);
}

#[rstest]
#[case(&["play"], 0)]
#[case(&["list", "--json"], 0)]
#[case(&["show", "3000001"], 0)]
#[case(&["extract", "3000001"], 0)]
#[case::the_verdict_stands(&["check", "--dat", REFERENCE], 1)]
fn a_closed_pipe_ends_the_program_quietly(#[case] args: &[&str], #[case] code: i32) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended: Run = Folder::new().command(args).stdout(writer).output().unwrap().into();
    assert_eq!((ended.code, ended.err.as_str()), (code, ""));
}
