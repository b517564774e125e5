//! `acanim pack`.

use acanim_dat_schema::{Archive, DataId, sample};
use rstest::rstest;

use crate::overlay::with_edit;
use crate::{Folder, REFERENCE};

#[rstest]
fn the_packed_archive_reads_as_the_overlay_does(
    #[values(&["list"][..], &["show", "33000001"], &["motions", "09000001"])] args: &[&str],
) {
    let folder = with_edit("33000001", "0.75", "2");
    folder.write("mod/06000001.bin", "a texture");
    let packed = folder.run(&["pack", "mod", "-o", "new.dat"]).ok();
    assert!(packed.err.contains("1 record replaced, 1 added"), "{}", packed.err);
    let out = |source: [&str; 2]| folder.run(&[args, &source].concat()).ok().out;
    assert_eq!(out(["--dat", "new.dat"]), out(["--overlay", "mod"]));
}

#[test]
fn the_packed_folder_lies_over_the_overlay() {
    let folder = with_edit("33000001", "0.75", "2");
    std::fs::create_dir(folder.path("base")).unwrap();
    folder.run(&["extract", "33000001", "-o", "base/33000001.bin"]).ok();
    folder.write("base/06000001.bin", "a texture");
    folder.run(&["pack", "mod", "--overlay", "base", "-o", "new.dat"]).ok();
    assert!(folder.run(&["show", "33000001", "--dat", "new.dat"]).ok().out.contains("2.0"));
    assert_eq!(folder.run(&["extract", "06000001", "--dat", "new.dat"]).ok().out, "a texture");
}

#[test]
fn an_earlier_archive_is_replaced_only_by_force() {
    let folder = with_edit("33000001", "0.75", "2");
    let pack = ["pack", "mod", "-o", "new.dat"];
    folder.run(&pack).ok();
    let first = folder.read("new.dat");
    folder.run(&pack).ok();
    let text = String::from_utf8(folder.read("mod/33000001.json")).unwrap();
    folder.write("mod/33000001.json", text.replace("\"time\": 2", "\"time\": 3"));
    folder.run(&pack).fails_with("pass --force");
    folder.run(&[&pack[..], &["--force", "--dat", "new.dat"]].concat()).fails_with("the input");
    assert!(folder.read("new.dat") == first);
    let forced = folder.run(&[&pack[..], &["--force"]].concat()).ok();
    assert!(forced.err.contains("Players who have that get no patch"), "{}", forced.err);
    assert!(folder.read("new.dat") != first);
}

#[rstest]
#[case::a_mistake("0,75", "33000001.json: line 5")]
#[case::a_damaged_original("2", "damaged.dat: record 0x")]
fn a_failure_writes_nothing(#[case] time: &str, #[case] message: &str) {
    let folder = with_edit("33000001", "0.75", time);
    let mut damaged = sample::bytes().unwrap();
    damaged[0x403] = 0x80;
    folder.write("damaged.dat", damaged);
    folder.run(&["pack", "mod", "--dat", "damaged.dat", "-o", "new.dat"]).fails_with(message);
    assert_eq!(std::fs::read_dir(folder.path(".")).unwrap().count(), 2);
}

#[test]
fn standard_output_gets_the_same_bytes() {
    let folder = with_edit("33000001", "0.75", "2");
    folder.run(&["pack", "mod", "--dat", REFERENCE, "-o", "new.dat"]).ok();
    let piped = folder.command(&["pack", "mod", "--dat", REFERENCE, "-o", "-"]).output().unwrap();
    assert!(piped.stdout == folder.read("new.dat"));
}

#[rstest]
#[case::another_archive(std::fs::read(REFERENCE).unwrap(), &[], "wasn't made from the built-in sample")]
#[case::one_that_is_cut_short(std::fs::read(REFERENCE).unwrap()[..9000].into(), &[], "Name the original with --dat")]
#[case::by_a_file_of_the_sample(std::fs::read(REFERENCE).unwrap(), &["--dat", "sample.dat"], "and sample.dat was")]
#[case::the_world_map(with_byte(0x14C, 2), &["--dat", REFERENCE], "it is a cell archive")]
fn force_replaces_nothing_that_cannot_be_an_earlier_packing(
    #[case] game: Vec<u8>,
    #[case] args: &[&str],
    #[case] message: &str,
) {
    let folder = with_edit("33000001", "0.75", "2");
    folder.write("game.dat", &game);
    folder.write("sample.dat", sample::bytes().unwrap());
    folder.run(&[&["pack", "mod", "-o", "game.dat", "--force"], args].concat()).fails_with(message);
    assert!(folder.read("game.dat") == game);
}

/// The sample, with one byte changed.
fn with_byte(offset: usize, value: u8) -> Vec<u8> {
    let mut file = sample::bytes().unwrap();
    file[offset] = value;
    file
}

#[test]
fn force_replaces_a_packing_whose_added_record_has_left_the_folder() {
    let folder = with_edit("33000001", "0.75", "2");
    folder.write("mod/0E000001.bin", "added");
    folder.run(&["pack", "mod", "-o", "new.dat"]).ok();
    std::fs::remove_file(folder.path("mod/0E000001.bin")).unwrap();
    let packed = folder.run(&["pack", "mod", "-o", "new.dat", "--force"]).ok();
    assert!(packed.err.contains("packed mod over the sample archive"), "{}", packed.err);
}

#[test]
fn an_archive_that_is_open_is_replaced() {
    let folder = with_edit("33000001", "0.75", "2");
    folder.run(&["sample", "-o", "new.dat"]).ok();
    let open = Archive::open(folder.path("new.dat")).unwrap();
    folder.run(&["pack", "mod", "-o", "new.dat", "--force"]).ok();
    let fade = |archive: &Archive| archive.read(sample::FADE_OUT).unwrap().unwrap();
    assert_ne!(fade(&open), fade(&Archive::open(folder.path("new.dat")).unwrap()));
}

#[test]
fn a_record_in_a_subfolder_becomes_the_next_patch() {
    let folder = with_edit("33000001", "0.75", "2");
    std::fs::create_dir(folder.path("mod/sub")).unwrap();
    std::fs::rename(folder.path("mod/33000001.json"), folder.path("mod/sub/33000001.json"))
        .unwrap();
    let last = [2072, -2072, 1].map(i32::to_le_bytes).concat();
    folder.write_archive(|_, writer| writer.insert_bytes(DataId(0xFFFF_0001), last));
    let packed = folder.run(&["pack", "mod", "--dat", "mine.dat", "-o", "new.dat"]).ok();
    assert!(packed.err.contains("over mine.dat, as iteration 2073"), "{}", packed.err);
    let archive = Archive::open(folder.path("new.dat")).unwrap();
    assert_eq!(archive.entry(sample::FADE_OUT).unwrap().unwrap().iteration, 2073);
}

#[rstest]
#[case::an_unfinished_write("game.dat", with_byte(0x104, 2), "has an unfinished write")]
#[case::a_picture("mod/05000001.png", b"picture".into(), "05000001.png is left out")]
#[case::another_tools_export("mod/0x06000001.dat", b"picture".into(), "0x06000001.dat is left out")]
#[case::an_old_iteration("mod/FFFF0001.bin", [1, -1, 1].map(i32::to_le_bytes).concat(), "sends no patch")]
#[case::a_fault("mod/02000003.json", crate::run(&["show", "02000003"]).out.replace("0x03000101", "0x03000999").into(), "0x03000999 is missing")]
fn what_will_not_reach_the_players_is_said(
    #[case] file: &str,
    #[case] content: Vec<u8>,
    #[case] warning: &str,
    #[values(&["mod"][..], &["top", "--overlay", "mod"])] folders: &[&str],
) {
    let folder = with_edit("33000001", "0.75", "2");
    folder.run(&["sample", "-o", "game.dat"]).ok();
    std::fs::create_dir(folder.path("top")).unwrap();
    folder.write("top/0E000001.bin", "added");
    let args = [&["pack", "--dat", "game.dat", "-o", "new.dat", "--force"], folders].concat();
    let pack = || folder.run(&args).ok();
    assert!(!pack().err.contains("warning"));
    folder.write(file, content);
    let warned = pack().err;
    assert!(warned.contains(warning), "{warned}");
}

#[test]
fn a_file_that_the_shell_has_emptied_is_not_packed() {
    let folder = with_edit("33000001", "0.75", "2");
    folder.write("mod/0E000001.bin", "");
    folder.run(&["pack", "mod", "-o", "new.dat"]).fails_with("0E000001.bin: it is empty");
}

fn hidden_files(folder: &Folder) -> usize {
    let names = std::fs::read_dir(folder.path(".")).unwrap().map(|it| it.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with('.')).count()
}

#[test]
fn what_a_killed_run_left_is_cleared_up_but_not_what_another_is_writing() {
    let folder = with_edit("33000001", "0.75", "2");
    folder.write(".acanim-killed", "half");
    folder.write(".acanim-active", "half");
    let active = std::fs::File::open(folder.path(".acanim-active")).unwrap();
    active.lock().unwrap();
    folder.run(&["pack", "mod", "-o", "new.dat"]).ok();
    assert!(hidden_files(&folder) == 1 && folder.path(".acanim-active").exists());
}

#[cfg(unix)]
#[rstest]
fn an_interrupted_packing_leaves_nothing(#[values("INT", "TERM", "HUP")] signal: &str) {
    let folder = with_edit("33000001", "0.75", "2");
    // Sparse files make the packing long, and cost nothing to write.
    for index in 1..=24 {
        let file = std::fs::File::create(folder.path(&format!("mod/0E0000{index:02}.bin")));
        file.unwrap().set_len(60 << 20).unwrap();
    }
    let mut packing = folder.command(&["pack", "mod", "-o", "new.dat"]).spawn().unwrap();
    while hidden_files(&folder) == 0 {
        assert_eq!(packing.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    let kill = format!("kill -{signal} {}", packing.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(!packing.wait().unwrap().success());
    assert!(hidden_files(&folder) == 0 && !folder.path("new.dat").exists());
}
