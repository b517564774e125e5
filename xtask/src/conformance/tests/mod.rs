mod wrong_values;

use std::fs;

use rstest::rstest;

use super::*;
use crate::corpus_folder;

const R1: &str = "r1-named-whole.jsonl";
const R2: &str = "r2-named-whole.jsonl";
const R3: &str = "r3-ties-inset.jsonl";
const R4: &str = "r4-named-inset.jsonl";
const EFFECTS: &str = "effects-ties.jsonl";

fn passed(report: &Report) -> usize {
    report.groups.values().map(|(passed, _)| passed).sum()
}

fn first_lines(file: &str, count: usize) -> String {
    let text = fs::read_to_string(corpus_folder().join(file)).unwrap();
    text.split_inclusive('\n').take(count).collect()
}

/// Replays a corpus of one file, beside the project's archives.
fn replay_text(text: &str, suite: Option<&str>) -> Result<Report> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("edited.jsonl"), text)?;
    for archive in ["reference.dat", "effects.dat"] {
        fs::copy(corpus_folder().join(archive), folder.path().join(archive))?;
    }
    replay_corpus(folder.path(), suite)
}

/// Replays a file's header and first two steps, with one piece of text replaced.
fn replay_edited(file: &str, from: &str, to: &str) -> Result<Report> {
    let text = first_lines(file, 3);
    assert!(text.contains(from), "{from} isn't in {text}");
    replay_text(&text.replacen(from, to, 1), None)
}

#[rstest]
#[case("r1", 60)]
#[case("r2", 108)]
#[case("r3", 67)]
#[case("r4", 57)]
#[case("effects", 39)]
#[case("ace", 34)]
#[case("flight", 27)]
#[case("messages", 120)]
#[case("looks", 276)]
fn every_case_passes(#[case] suite: &str, #[case] cases: usize) {
    let report = replay_corpus(&corpus_folder(), Some(suite)).unwrap();
    assert_eq!(report.failures, [""; 0]);
    assert_eq!(passed(&report), cases);
}

#[rstest]
#[case(None, 5)]
#[case(Some("r3"), 2)]
fn one_file_may_mix_suites(#[case] suite: Option<&str>, #[case] cases: usize) {
    let text = [R3, R1, EFFECTS, R2, R3].map(|file| first_lines(file, 3)).concat();
    assert_eq!(passed(&replay_text(&text, suite).unwrap()), cases);
}

#[test]
fn a_file_saved_on_windows_passes() {
    let text = format!("\u{FEFF}{}\r\n", first_lines(R3, 3).replace('\n', "\r\n"));
    assert_eq!(passed(&replay_text(&text, None).unwrap()), 1);
}

#[rstest]
#[case(R2, "11.399", "11.398", "case idle, step 2 (line 3): after.frame: expected 11.3989")]
#[case(R2, r#""root":[0.0,"#, r#""root":[0.0011,"#, "after.root[0]: expected 0.0011, actual 0.0")]
#[case(R2, ",30.0]", ",30.00004]", "step 1 (line 2): after.nodes[0][3]")]
#[case(R3, r#""frame":0.0"#, r#""frame":0.00006"#, "after.frame")]
#[case(R4, "[75.0]", "[75.06]", "after.errand[0]")]
#[case(EFFECTS, r#""scale":1.0"#, r#""scale":1.000003"#, "after.scale")]
#[case(R2, r#""counter":0"#, r#""counter":0,"mood":1"#, "after.mood: expected 1, but the results")]
#[case(R2, r#","counter":0"#, "", "after.counter: missing from the corpus, actual 0")]
fn a_failure_names_its_place(
    #[case] file: &str,
    #[case] from: &str,
    #[case] to: &str,
    #[case] expected: &str,
) {
    let failures = replay_edited(file, from, to).unwrap().failures;
    assert!(
        matches!(&failures[..], [only] if only.contains("edited.jsonl") && only.contains(expected)),
        "{failures:?}"
    );
}

#[rstest]
#[case::quaternions_sign(R2, "0.0,1.0,0.0,0.0,0.0]", "0.0,-1.0,0.0,0.0,0.0]")]
#[case::root(R2, r#""root":[0.0,"#, r#""root":[0.0009,"#)]
#[case::frame(R3, r#""frame":0.0"#, r#""frame":0.00004"#)]
#[case::real(EFFECTS, r#""scale":1.0"#, r#""scale":1.000001"#)]
#[case::heading(R4, "[75.0]", "[435.04]")]
#[case::case_of_hex(R2, "0x8000003D", "0x8000003d")]
fn a_difference_within_the_rules_passes(#[case] file: &str, #[case] from: &str, #[case] to: &str) {
    assert_eq!(passed(&replay_edited(file, from, to).unwrap()), 1);
}

#[rstest]
#[case::suite(R2, r#""r2""#, r#""r9""#, "line 1: unknown suite `r9`, expected one of r1, r2")]
#[case::header_key(R2, r#""dat""#, r#""mood":1,"dat""#, "unknown field `mood`")]
#[case::table(R1, r#""dat""#, r#""table":"0x09000001","dat""#, "r1: unknown field `table`")]
#[case::flags(R2, r#""dat""#, r#""flags":[],"dat""#, "r2: unknown field `flags`")]
#[case::setup(R3, r#""dat""#, r#""setup":"0x02000001","dat""#, "r3: unknown field `setup`")]
#[case::flags(EFFECTS, r#""dat""#, r#""flags":[],"dat""#, "effects: unknown field `flags`")]
#[case::step_key(R2, r#""op""#, r#""mood":1,"op""#, "unknown field `mood`")]
#[case::op(R1, r#""update""#, r#""tick""#, "line 3: not a step of suite r1: unknown variant")]
#[case::op(R2, r#""tick""#, r#""update""#, "r2: unknown variant `update`")]
#[case::op(R3, r#""press""#, r#""play""#, "r3: unknown variant `play`")]
#[case::op(EFFECTS, r#""play""#, r#""press""#, "effects: unknown variant `press`")]
#[case::argument(R3, r#""press""#, r#""stop""#, "r3: unknown field `speed`")]
#[case::result(R3, r#""code":0"#, r#""added":true"#, "r3: unknown field `added`")]
#[case::result(EFFECTS, r#""added":true"#, r#""code":0"#, "effects: unknown field `code`")]
fn what_does_not_belong_to_the_suite_is_an_error(
    #[case] file: &str,
    #[case] from: &str,
    #[case] to: &str,
    #[case] expected: &str,
) {
    let error = format!("{:#}", replay_edited(file, from, to).err().unwrap());
    assert!(error.contains(expected), "{error}");
}

#[rstest]
#[case(String::new(), "has no cases")]
#[case(first_lines(R2, 1), "case idle has no steps")]
#[case(r#"{"op":"stop_all"}"#.to_owned(), "a step comes before any case")]
fn a_corpus_with_nothing_to_replay_is_an_error(#[case] text: String, #[case] expected: &str) {
    let error = format!("{:#}", replay_text(&text, None).err().unwrap());
    assert!(error.contains(expected), "{error}");
}
