//! The edits of hooks that the page asks for, and what they do to the overlay's files.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use super::editing::{FILE, attack_frame, attacking_on, with_empty_overlay};
use super::server::Workbench;
use crate::run;

const SLASH: &str = "0x0300002D";

/// An edit of the slash as the page shows it now.
fn edit_of(workbench: &Workbench, mut edit: Value) -> Value {
    edit["version"] = workbench.show("animation=0300002D").json()["versions"][SLASH].take();
    (edit["action"], edit["animation"]) = ("edit".into(), SLASH.into());
    edit
}

fn moving_attack(workbench: &Workbench, from: usize, to: usize) -> Value {
    edit_of(workbench, json!({"from": {"keyframe": from, "index": 0}, "to": to}))
}

fn undo() -> Value {
    json!({"action": "undo"})
}

fn files_of(workbench: &Workbench) -> Vec<String> {
    let entries = fs::read_dir(workbench.folder.path("mod")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// The slash as a modder keeps it, with the Attack hook on a keyframe.
fn commented(keyframe: usize) -> String {
    let text = run(&["show", SLASH]).ok().out;
    let start = text.find("[\n        {\"name\": \"attack\"").unwrap();
    let list = &text[start..start + text[start..].find("\n      ]").unwrap() + "\n      ]".len()];
    let empty = format!("\"frame {keyframe}\",\n      \"hooks\": []");
    let text = text.replace(list, "[]").replace(&empty, &empty.replace("[]", list));
    format!("// caf\u{E9}\n{}", text.replace("\"radius\":", "/* reach */ \"radius\" :"))
}

#[rstest]
#[case::as_printed(|text: String| text.into_bytes())]
#[case::tabs_and_windows_line_ends(|text: String| text.replace("  ", "\t").replace('\n', "\r\n").into_bytes())]
#[case::marked_utf8(|text: String| format!("\u{FEFF}{text}").into_bytes())]
#[case::utf16(|text: String| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::utf16_big_end(|text: String| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect())]
#[case::a_code_page(|text: String| text.chars().map(|letter| letter as u8).collect())]
fn a_move_keeps_the_rest_of_the_file(#[case] saved: fn(String) -> Vec<u8>) {
    let workbench = with_empty_overlay();
    workbench.folder.write(FILE, saved(commented(15)));
    workbench.edit(&moving_attack(&workbench, 15, 12)).json();
    assert!(workbench.folder.read(FILE) == saved(commented(12)));
    assert_eq!(files_of(&workbench), ["0300002D.json"]);
    assert_eq!(attack_frame(&workbench), 12);
}

#[test]
fn a_change_rewrites_only_its_value() {
    let workbench = with_empty_overlay();
    workbench.folder.write(FILE, commented(15));
    let mut edit = moving_attack(&workbench, 15, 15);
    edit["fields"] = json!({"radius": 2.25});
    workbench.edit(&edit).json();
    let expected = commented(15).replace("\"radius\" : 1.5", "\"radius\" : 2.25");
    assert!(workbench.folder.read(FILE) == expected.as_bytes());
}

#[test]
fn undo_takes_back_even_the_making_of_the_file_and_redo_makes_it_again() {
    let workbench = with_empty_overlay();
    for (from, to) in [(15, 12), (12, 13)] {
        workbench.edit(&moving_attack(&workbench, from, to)).json();
    }
    for (action, frame, files) in [("undo", 12, 1), ("undo", 15, 0), ("redo", 12, 1)] {
        workbench.edit(&json!({"action": action})).json();
        assert_eq!((attack_frame(&workbench), files_of(&workbench).len()), (frame.into(), files));
    }
}

#[rstest]
#[case::in_a_subfolder("mod/anims/0300002d.JSON", "show")]
#[case::as_bytes("mod/anims/0300002D.bin", "extract")]
fn the_file_that_the_record_is_in_is_the_one_written(#[case] file: &str, #[case] command: &str) {
    let workbench = with_empty_overlay();
    fs::create_dir(workbench.folder.path("mod/anims")).unwrap();
    let printed = workbench.folder.command(&[command, SLASH]).output().unwrap().stdout;
    workbench.folder.write(file, printed);
    workbench.edit(&moving_attack(&workbench, 15, 12)).json();
    assert_eq!((attack_frame(&workbench), files_of(&workbench)), (12.into(), vec!["anims".into()]));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let workbench = with_empty_overlay();
    workbench.folder.write("kept.json", commented(15));
    std::os::unix::fs::symlink("../kept.json", workbench.folder.path(FILE)).unwrap();
    workbench.edit(&moving_attack(&workbench, 15, 12)).json();
    assert!(workbench.folder.read("kept.json") == commented(12).as_bytes());
    assert!(workbench.folder.path(FILE).is_symlink());
}

#[rstest]
#[case::another_hook(attacking_on(13), "changed elsewhere")]
#[case::half_typed("{ ]".to_owned(), "while a file has a mistake")]
fn a_change_made_elsewhere_is_never_overwritten(
    #[case] theirs: String,
    #[case] message: &str,
    #[values(false, true)] is_undo: bool,
) {
    let workbench = with_empty_overlay();
    workbench.edit(&moving_attack(&workbench, 15, 12)).json();
    let request = if is_undo { undo() } else { moving_attack(&workbench, 12, 11) };
    workbench.folder.write(FILE, &theirs);
    workbench.edit(&request).fails_with(422, message);
    assert!(workbench.folder.read(FILE) == theirs.as_bytes());
}

#[test]
fn a_comment_added_since_the_page_was_shown_stays() {
    let workbench = with_empty_overlay();
    let edit = moving_attack(&workbench, 15, 12);
    workbench.folder.write(FILE, commented(15));
    workbench.edit(&edit).json();
    assert!(workbench.folder.read(FILE) == commented(12).as_bytes());
}

#[test]
fn a_read_only_file_stays() {
    let workbench = with_empty_overlay();
    workbench.folder.write(FILE, commented(15));
    let mut permissions = fs::metadata(workbench.folder.path(FILE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(workbench.folder.path(FILE), permissions).unwrap();
    workbench.edit(&moving_attack(&workbench, 15, 12)).fails_with(422, "read-only");
    assert_eq!((attack_frame(&workbench), files_of(&workbench).len()), (15.into(), 1));
}

#[rstest]
#[case(json!({"from": {"keyframe": 15, "index": 0}, "to": 30}), "there is no frame 30")]
#[case(json!({"from": {"keyframe": 15, "index": 7}}), "no such hook")]
#[case(json!({"from": {"keyframe": 15, "index": 0}, "to": 15, "fields": {"radius": "1,5"}}), "radius is \"1,5\", and has to be a number")]
#[case(json!({"to": 3, "fields": {"name": "sound", "direction": 0}}), "sound_id is missing")]
#[case(json!({"to": 3, "fields": {"name": "no_op\"}, {\"name\": \"no_op", "direction": 0}}), "isn't one of the hooks")]
fn a_wrong_edit_is_explained_and_writes_nothing(#[case] edit: Value, #[case] message: &str) {
    let workbench = with_empty_overlay();
    workbench.edit(&edit_of(&workbench, edit)).fails_with(422, message);
    assert!(files_of(&workbench).is_empty());
}

#[rstest]
fn only_the_pages_own_origin_can_write(
    #[values(None, Some("null"), Some("http://other.test"), Some("http://127.0.0.1"))]
    origin: Option<&str>,
) {
    let workbench = with_empty_overlay();
    workbench.edit_from(origin, &moving_attack(&workbench, 15, 12)).fails_with(403, "own page");
    assert!(files_of(&workbench).is_empty());
}

#[test]
fn without_an_overlay_nothing_can_be_edited() {
    let workbench = Workbench::new();
    assert_eq!(workbench.show("animation=0300002D").json()["versions"], json!({}));
    workbench.edit(&undo()).fails_with(403, "--overlay DIR");
}
