//! `acanim pack`.

use rstest::rstest;

use crate::REFERENCE;
use crate::overlay::with_edit;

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
    folder.run(&[&pack[..], &["--force"]].concat()).ok();
    assert!(folder.read("new.dat") != first);
}

#[rstest]
#[case::a_mistake("0,75", "33000001.json: line 5")]
#[case::a_damaged_original("2", "damaged.dat: record 0x")]
fn a_failure_writes_nothing(#[case] time: &str, #[case] message: &str) {
    let folder = with_edit("33000001", "0.75", time);
    let mut damaged = acanim_dat_schema::sample::bytes().unwrap();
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
