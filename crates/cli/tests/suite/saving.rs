//! What `-o` writes over, and what it doesn't.

use std::fs;

use acanim_dat_schema::sample;
use rstest::rstest;

use crate::Folder;
use crate::overlay::with_edit;

const EXTRACT: [&str; 4] = ["extract", "33000001", "-o", "out"];

#[rstest]
#[case::cut_short(|file: &mut Vec<u8>| file.truncate(100_000))]
#[case::cut_in_its_header(|file: &mut Vec<u8>| file.truncate(0x150))]
#[case::without_a_block_size(|file: &mut Vec<u8>| file[0x144..0x148].fill(0))]
#[case::of_the_world_map(|file: &mut Vec<u8>| file[0x14C] = 2)]
#[case::from_before_2005(|file: &mut Vec<u8>| file.copy_within(0x140..0x190, 0x12C))]
fn an_archive_is_spared_in_any_state(#[case] spoil: fn(&mut Vec<u8>)) {
    let (folder, mut file) = (Folder::new(), sample::bytes().unwrap());
    spoil(&mut file);
    folder.write("out", &file);
    folder.run(&EXTRACT).fails_with("won't write over the DAT archive out");
    assert!(folder.read("out") == file);
}

#[test]
fn a_read_only_file_is_spared() {
    let folder = Folder::new();
    folder.write("out", "mine");
    let mut permissions = fs::metadata(folder.path("out")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("out"), permissions).unwrap();
    folder.run(&EXTRACT).fails_with("won't write over the read-only file out");
    assert_eq!(folder.read("out"), b"mine");
}

#[rstest]
fn an_overlays_record_is_spared(
    #[values(
        &["extract", "33000001", "--overlay", "mod", "-o"][..],
        &["export", "--overlay", "mod", "-o"],
        &["play", "-e", "wait 0", "--overlay", "mod", "--save"],
        &["pack", "mod", "--force", "-o"]
    )]
    args: &[&str],
) {
    let folder = with_edit("33000001", "0.75", "2");
    let before = folder.read("mod/33000001.json");
    let refused = folder.run(&[args, &["mod/../mod/33000001.json"]].concat());
    assert!(
        refused.code == 1 && refused.err.contains("won't write over the input"),
        "{}",
        refused.err
    );
    assert_eq!(folder.read("mod/33000001.json"), before);
}

#[cfg(unix)]
#[rstest]
fn links_are_followed_and_stay(#[values(true, false)] target_exists: bool) {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    std::os::unix::fs::symlink("sub/link", folder.path("out")).unwrap();
    std::os::unix::fs::symlink("target", folder.path("sub/link")).unwrap();
    if target_exists {
        folder.write("sub/target", "old");
    }
    folder.run(&EXTRACT).ok();
    assert!(folder.path("out").is_symlink() && folder.path("sub/link").is_symlink());
    assert_eq!(folder.read("sub/target")[..4], [1, 0, 0, 0x33]);
}

#[cfg(unix)]
#[rstest]
fn a_link_that_leads_nowhere_stays(#[values("out", "no-such/target")] target: &str) {
    let folder = Folder::new();
    std::os::unix::fs::symlink(target, folder.path("out")).unwrap();
    folder.run(&EXTRACT).fails_with("can't write out");
    assert!(folder.path("out").is_symlink());
}

#[rstest]
fn a_script_on_standard_input_is_spared(
    #[values(&["play", "-", "--save"][..], &["export", "-", "-o"], &["view", "-", "-o"])]
    args: &[&str],
    #[values("out", "as PowerShell pipes it")] input: &str,
) {
    let (folder, script) = (Folder::new(), "do Wave # café\nwait 1");
    folder.write("out", script);
    folder.write("as PowerShell pipes it", "do Wave # caf?\r\nwait 1\r\n");
    let mut command = folder.command(&[args, &["out"]].concat());
    let output = command.stdin(fs::File::open(folder.path(input)).unwrap()).output().unwrap();
    assert!(crate::Run::from(output).err.contains("won't write over the input out"));
    assert_eq!(folder.read("out"), script.as_bytes());
}

#[test]
fn a_script_that_the_shell_has_put_into_an_argument_is_spared() {
    let folder = Folder::new();
    folder.write("out", "do Wave; wait 1\n");
    folder.run(&["export", "-e", "do Wave; wait 1", "-o", "out"]).fails_with("the input out");
    assert_eq!(folder.read("out"), b"do Wave; wait 1\n");
}
