//! Replays a corpus of traces. The format is in `docs/conformance.md`.

mod compare;
mod corpus;
mod replay;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use acanim_dat_schema::{Archive, Assets};
use anyhow::{Context, Result, ensure};
pub(crate) use corpus::Suite;
use corpus::{Case, Header};
use replay::Player;

#[derive(Default)]
struct Report {
    /// Cases passed and cases run, by suite, reading and source.
    groups: BTreeMap<String, (usize, usize)>,
    failures: Vec<String>,
}

pub(crate) fn run(folder: &Path, suite: Option<Suite>) -> Result<()> {
    let Report { groups, failures } = replay_corpus(folder, suite)?;
    failures.iter().for_each(|failure| println!("FAILED {failure}"));
    groups
        .iter()
        .for_each(|(group, (passed, total))| println!("{group:<20} {passed}/{total} passed"));
    let passed: usize = groups.values().map(|(passed, _)| passed).sum();
    println!("{passed} passed, {} failed", failures.len());
    ensure!(failures.is_empty(), "the corpus doesn't pass");
    Ok(())
}

fn replay_corpus(folder: &Path, suite: Option<Suite>) -> Result<Report> {
    let mut cases = corpus::read(folder)?;
    cases.retain(|case| suite.is_none_or(|suite| suite == case.header.suite));
    ensure!(!cases.is_empty(), "{} has no cases to run", folder.display());
    let (mut report, mut archives) = (Report::default(), HashMap::<PathBuf, Assets>::new());
    for case in &cases {
        let dat = case.file.with_file_name("").join(&case.header.dat);
        if !archives.contains_key(&dat) {
            archives.insert(dat.clone(), Assets::new(Archive::open(&dat)?));
        }
        let Header { suite, reading, source, case: name, .. } = &case.header;
        let (passed, total) = report
            .groups
            .entry(format!("{suite:?} {reading:?} ").to_lowercase() + source)
            .or_default();
        *total += 1;
        match replay_case(case, &archives[&dat]) {
            Ok(()) => *passed += 1,
            Err(error) => {
                report.failures.push(format!("{}, case {name}, {error:#}", case.file.display()));
            }
        }
    }
    Ok(report)
}

/// Stops at the first difference, after which the rest would differ too.
fn replay_case(case: &Case, assets: &Assets) -> Result<()> {
    let mut player = Player::new(&case.header, assets).context("header")?;
    for (index, step) in case.steps.iter().enumerate() {
        let checked = player
            .play(&step.operation)
            .and_then(|actual| compare::compare("", &step.expected, &actual));
        checked.with_context(|| format!("step {} (line {})", index + 1, step.line))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rstest::rstest;

    use super::*;
    use crate::corpus_folder;

    #[test]
    fn the_whole_corpus_passes() {
        let report = replay_corpus(&corpus_folder(), None).unwrap();
        assert_eq!(report.failures, [""; 0]);
        assert_eq!(report.groups.values().map(|(passed, _)| passed).sum::<usize>(), 168);
    }

    /// Replays the first lines of a corpus file, with one piece of text replaced.
    fn replay_edited(lines: usize, from: &str, to: &str) -> Result<Report> {
        let folder = tempfile::tempdir()?;
        let text = fs::read_to_string(corpus_folder().join("r2-named-whole.jsonl"))?;
        let text = text.lines().take(lines).collect::<Vec<_>>().join("\n").replacen(from, to, 1);
        fs::write(folder.path().join("edited.jsonl"), text)?;
        fs::copy(corpus_folder().join("reference.dat"), folder.path().join("reference.dat"))?;
        replay_corpus(folder.path(), None)
    }

    #[rstest]
    #[case(
        "\"frame\":11.399",
        "\"frame\":11.398",
        "case idle, step 2 (line 3): after.frame: expected 11.3989"
    )]
    #[case(
        "\"root\":[0.0,",
        "\"root\":[0.002,",
        "step 1 (line 2): after.root[0]: expected 0.002, actual 0.0"
    )]
    #[case(",30.0]", ",30.0001]", "after.nodes[0][3]")]
    #[case("\"counter\":0", "\"counter\":1", "after.counter: expected 1, actual 0")]
    #[case("\"code\":0", "\"code\":67", "code: expected 67, actual 0")]
    #[case("[9,\"hook\",10090],", "", "events: expected")]
    #[case("\"0x8000003D\"", "\"0x8000003E\"", "after.style")]
    #[case("\"counter\":0", "\"counter\":0,\"mood\":1", "after.mood is an unknown key")]
    #[case(",\"counter\":0", "", "after.counter is missing")]
    fn a_wrong_value_fails_its_case(#[case] from: &str, #[case] to: &str, #[case] expected: &str) {
        let failures = replay_edited(6, from, to).unwrap().failures;
        assert!(
            matches!(&failures[..], [only] if only.contains("edited.jsonl") && only.contains(expected)),
            "{failures:?}"
        );
    }

    #[test]
    fn a_quaternions_sign_does_not_matter() {
        assert_eq!(
            replay_edited(3, "0.0,1.0,0.0,0.0,0.0]", "0.0,-1.0,0.0,0.0,0.0]").unwrap().failures,
            [""; 0]
        );
    }

    #[rstest]
    #[case::no_cases(0, "", "", "has no cases")]
    #[case::no_steps(4, "", "", "has no steps")]
    #[case::unknown_header_key(3, "\"suite\"", "\"mood\":1,\"suite\"", "unknown field `mood`")]
    #[case::unknown_step_key(3, "\"op\"", "\"mood\":1,\"op\"", "unknown field `mood`")]
    fn a_malformed_corpus_is_an_error(
        #[case] lines: usize,
        #[case] from: &str,
        #[case] to: &str,
        #[case] expected: &str,
    ) {
        let error = format!("{:#}", replay_edited(lines, from, to).err().unwrap());
        assert!(error.contains(expected), "{error}");
    }
}
