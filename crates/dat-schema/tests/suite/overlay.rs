//! A folder of records over another source.

use acanim_dat_schema::json::{self, Style};
use acanim_dat_schema::records::{MotionData, MotionTable};
use acanim_dat_schema::*;
use rstest::rstest;
use tempfile::TempDir;

const FADE: DataId = DataId(sample::FADE_OUT.0);

pub(crate) fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn open(files: &[(&str, &[u8])]) -> Result<Overlay, OverlayError> {
    Overlay::open(folder_of(files).path(), sample::records())
}

fn fade() -> Vec<u8> {
    sample::records().record(FADE).unwrap().unwrap().encode().unwrap()
}

fn fade_text() -> String {
    json::print(FADE, &fade(), Numbering::Final, Style::ForPeople).unwrap()
}

#[test]
fn the_folders_records_replace_and_add_to_the_others() {
    let (slower, added) = (fade_text().replace("0.75", "9"), fade_text().replace("0001", "0099"));
    let overlay =
        open(&[("33000001.json", slower.as_bytes()), ("33000099.json", added.as_bytes())]);
    let assets = Assets::new(overlay.unwrap());
    assert!(format!("{:?}", assets.record(FADE).unwrap()).contains("time: 9.0"));
    let has = |id| assets.contains(DataId(id)).unwrap();
    assert_eq!([0x3300_0099, 0x3300_0002, 0x3300_0098].map(has), [true, true, false]);
    assert_eq!(assets.load::<Clip>(sample::WALK).unwrap().frame_count(), 36);
}

#[rstest]
#[case::bytes("33000001.bin", fade())]
#[case::in_a_subfolder("scripts/fades/33000001.bin", fade())]
#[case::capitals("33000001.JSON", fade_text().into())]
#[case::notepad("33000001.json", format!("\u{FEFF}{}", fade_text().replace('\n', "\r\n")).into())]
#[case::powershell("33000001.json", format!("\u{FEFF}{}", fade_text()).encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::a_comment_in_latin_1("33000001.json", [b"// caf\xE9\n", fade_text().as_bytes()].concat())]
fn a_file_reads_however_it_was_saved(#[case] name: &str, #[case] content: Vec<u8>) {
    let overlay = open(&[(name, &content)]).unwrap();
    assert_eq!(overlay.file(FADE).unwrap().bytes().unwrap(), fade());
}

#[rstest]
fn a_name_that_is_nearly_right_is_a_mistake(
    #[values(
        "3300001.json",
        "0x33000001.json",
        "330000O1.bin",
        "33000001.json.txt",
        "33000001.jsno",
        "33000001 (1).json",
        "33000001.bin.json"
    )]
    name: &str,
) {
    let error = open(&[(name, b"")]).unwrap_err();
    assert!(matches!(error.fault, OverlayFault::Misnamed) && error.path.ends_with(name), "{error}");
}

#[rstest]
#[case("fade.json", fade_text().into())]
#[case("fade.jsonc", fade_text().into())]
#[case("fade.json", format!("// Slower\n{}", fade_text()).into())]
#[case("33000001.txt", fade_text().into())]
#[case("33000001", fade())]
fn a_record_under_another_name_is_a_mistake(#[case] name: &str, #[case] content: Vec<u8>) {
    assert!(matches!(open(&[(name, &content)]).unwrap_err().fault, OverlayFault::Misnamed));
}

#[rstest]
#[case("README.txt", "My mod".into())]
#[case("package.json", r#"{"name": "my-mod"}"#.into())]
#[case("33000001.png", String::new())]
#[case("33000001.json.bak", fade_text())]
#[case("33000001.json~", fade_text())]
#[case(".33000001.json.swp", fade_text())]
#[case(".git/33000001.json", fade_text())]
#[case("._33000001.json", fade_text())]
fn other_files_are_passed_over(#[case] name: &str, #[case] content: String) {
    assert_eq!(open(&[(name, content.as_bytes())]).unwrap().files().len(), 0);
}

#[rstest]
#[case(&[("33000001.bin", &fade()[..]), ("33000001.json", b"")], "33000001.bin is the same record")]
#[case(&[("33000002.bin", &fade()[..])], "33000002.bin: script 0x33000002, byte 0: id is 0x33000001")]
#[case(&[("33000001.bin", &fade()[..30])], "33000001.bin: script 0x33000001, byte 28: Transparent.end is cut short")]
#[case(&[("33000001.json", &b"\n[]"[..])], "33000001.json: line 2, column 1: the record is a list")]
#[case(&[("0E000001.json", &b"{}"[..])], "0E000001.json: records of this kind have no JSON form")]
#[case(&[("00000000.bin", &b""[..])], "no record can have the id 0")]
#[case(&[("0E000001.bin", &b""[..])], "0E000001.bin: it is empty")]
#[case(&[("33000001.json", &b""[..])], "33000001.json: it is empty")]
#[case(&[("0E000001.bin", &b"\xFF\xFE\x01\0"[..])], "it holds text, as PowerShell's >")]
#[case(&[("0E000001.bin", &b"\x89PNG\r\n"[..])], "it holds a PNG image")]
#[case(&[("06000001.bin", &b"\xFF\xD8\xFF\xE0"[..])], "it holds a JPEG image")]
#[case(&[("06000001.bin", &b"DDS |\0\0\0"[..])], "it holds a DDS image")]
#[case(&[("06000001.bin", &b"{\n  \"kind\""[..])], "it holds JSON")]
#[case(&[("06000001.bin", &b"error: no such record"[..])], "it holds an error message")]
#[case(&[("06000002.bin", &b"\x01\0\0\x06 pixels"[..])], "its first four bytes are the id 0x06000001")]
#[case(&[("a/33000001.bin", &fade()[..]), ("b/33000001.bin", &fade())], "is the same record")]
fn a_bad_file_is_named_with_the_cause(#[case] files: &[(&str, &[u8])], #[case] message: &str) {
    let error = open(files).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let folder = folder_of(&[]);
    let file = std::fs::File::create(folder.path().join("33000001.json")).unwrap();
    file.set_len(MAX_OVERLAY_FILE_SIZE as u64 + 1).unwrap();
    let error = Overlay::open(folder.path(), RecordSet::new()).unwrap_err();
    assert!(matches!(error.fault, OverlayFault::TooLarge));
}

#[cfg(unix)]
#[test]
fn links_to_folders_are_followed_but_not_in_circles() {
    let (folder, elsewhere) = (folder_of(&[]), folder_of(&[("33000001.bin", &fade())]));
    let targets = [("shared", elsewhere.path()), ("again", folder.path()), ("lost", "no".as_ref())];
    for (name, target) in targets {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    let overlay = Overlay::open(folder.path(), RecordSet::new()).unwrap();
    assert_eq!(overlay.files().len(), 1);
    assert_eq!(overlay.passed_over(), [folder.path().join("lost")]);
}

#[test]
fn reopening_reads_only_the_files_that_have_changed() {
    let other = fade_text().replace("0001", "0099");
    let folder = folder_of(&[("33000001.bin", &fade()), ("33000099.json", other.as_bytes())]);
    let before = Overlay::open(folder.path(), RecordSet::new()).unwrap();
    std::fs::write(folder.path().join("33000099.json"), other.replace("0.75", "9")).unwrap();
    let after = before.reopen(RecordSet::new()).unwrap();
    let kept = before.files().zip(after.files()).map(|(old, new)| std::ptr::eq(old, new));
    assert_eq!(kept.collect::<Vec<_>>(), [true, false]);
    assert!(format!("{:?}", after.record(DataId(0x3300_0099))).contains("time: 9.0"));
}

#[test]
fn a_swap_of_two_files_of_one_size_and_time_is_noticed() {
    let folder = folder_of(&[("a", b"1"), ("b", b"2")]);
    let path = |name| folder.path().join(name);
    for name in ["a", "b"] {
        let file = std::fs::File::options().write(true).open(path(name)).unwrap();
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    }
    let before = FileStamps::of(&folder);
    assert_eq!(FileStamps::of(&folder), before);
    for (from, to) in [("a", "c"), ("b", "a"), ("c", "b")] {
        std::fs::rename(path(from), path(to)).unwrap();
    }
    assert_ne!(FileStamps::of(&folder), before);
}

const OLD_LOG_OUT: MotionCommand = MotionCommand(0x1000_011B);

fn human_with(motion: MotionCommand) -> Record {
    let (stance, idle) = (MotionCommand::NON_COMBAT, MotionCommand::READY);
    let mut table = MotionTable::new(sample::HUMAN_TABLE, stance, idle);
    table.add_link(stance, idle, motion, MotionData::default());
    table.into()
}

#[rstest]
#[case::in_an_old_archive(OLD_LOG_OUT, None, Numbering::Old)]
#[case::in_a_final_archive(MotionCommand::LOG_OUT, None, Numbering::Final)]
#[case::under_an_old_human(MotionCommand::LOG_OUT, Some(OLD_LOG_OUT), Numbering::Old)]
#[case::under_a_final_human(OLD_LOG_OUT, Some(MotionCommand::LOG_OUT), Numbering::Final)]
fn a_name_stands_for_the_motion_that_will_play(
    #[case] archived: MotionCommand,
    #[case] overlaid: Option<MotionCommand>,
    #[case] numbering: Numbering,
) {
    let named = br#"{"kind": "motion_table", "id": "09000007", "default_style": "AtlatlCombat",
        "style_defaults": [], "cycles": [], "modifiers": [], "links": []}"#;
    let human = overlaid.map(|motion| human_with(motion).encode().unwrap());
    let mut files = vec![("09000007.json", &named[..])];
    files.extend(human.as_deref().map(|bytes| ("09000001.bin", bytes)));
    let base = RecordSet::from_iter([human_with(archived)]);
    let assets = Assets::new(Overlay::open(folder_of(&files).path(), base).unwrap());
    let table = MotionTable::try_from(assets.record(DataId(0x0900_0007)).unwrap()).unwrap();
    assert_eq!(assets.numbering(), numbering);
    assert_eq!(numbering.to_final(table.default_style), Some(MotionCommand::ATLATL_COMBAT));
}

#[rstest]
#[case::grown(&[1, 0, 0, 0x0E, 7, 7])]
#[case::shrunk(&[1, 0, 0, 0x0E])]
fn a_file_that_is_read_late_must_still_have_its_size(#[case] later: &[u8]) {
    let folder = folder_of(&[("0E000001.bin", &[1, 0, 0, 0x0E, 7])]);
    let overlay = Overlay::open(folder.path(), RecordSet::new()).unwrap();
    std::fs::write(folder.path().join("0E000001.bin"), later).unwrap();
    let error = overlay.files().next().unwrap().bytes().unwrap_err();
    assert!(matches!(error.fault, OverlayFault::Changed), "{error}");
}

#[rstest]
fn a_picture_with_more_than_an_id_in_its_name_is_passed_over_by_name(
    #[values("06000010.png.png", "06000010 (1).png", "0x06000010.PNG")] name: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), b"").unwrap();
    let overlay = Overlay::open(folder.path(), RecordSet::new()).unwrap();
    assert_eq!(Vec::from_iter(overlay.passed_over().iter().cloned()), [folder.path().join(name)]);
}
