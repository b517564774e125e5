//! Replays a corpus of traces. The format is in `CONTRIBUTING.md`.

mod compare;
mod corpus;
mod describe;
mod looks;
mod solo;
mod suite;
mod suites;
#[cfg(test)]
mod tests;
mod trace;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use acanim_dat_schema::{Archive, Assets};
use anyhow::{Result, ensure};

#[derive(Default)]
struct Report {
    /// Cases passed and cases run, by suite, reading and source.
    groups: BTreeMap<String, (usize, usize)>,
    failures: Vec<String>,
}

/// Opens each archive once.
#[derive(Default)]
struct Archives(HashMap<PathBuf, Assets>);

impl Archives {
    fn open(&mut self, path: &Path) -> Result<&Assets> {
        Ok(match self.0.entry(path.to_owned()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Assets::new(Archive::open(path)?)),
        })
    }
}

pub(crate) fn suite_names() -> impl Iterator<Item = &'static str> {
    let of_lines = suites::LINE_SUITES.iter().map(|suite| suite.name);
    suites::SUITES.iter().map(|suite| suite.name).chain(of_lines).chain([looks::SUITE])
}

pub(crate) fn run(folder: &Path, suite: Option<&str>) -> Result<()> {
    let Report { groups, failures } = replay_corpus(folder, suite)?;
    failures.iter().for_each(|failure| println!("FAILED {failure}"));
    groups
        .iter()
        .for_each(|(group, (passed, total))| println!("{group:<30} {passed}/{total} passed"));
    let passed: usize = groups.values().map(|(passed, _)| passed).sum();
    println!("{passed} passed, {} failed", failures.len());
    ensure!(failures.is_empty(), "the corpus doesn't pass");
    Ok(())
}

fn replay_corpus(folder: &Path, suite: Option<&str>) -> Result<Report> {
    let mut cases = corpus::read(folder)?;
    cases.retain(|case| suite.is_none_or(|suite| suite == case.suite));
    ensure!(!cases.is_empty(), "{} has no cases to run", folder.display());
    let (mut report, mut archives) = (Report::default(), Archives::default());
    for case in cases {
        let (passed, total) = report.groups.entry(case.group.clone()).or_default();
        *total += 1;
        match case.run(&mut archives)? {
            Ok(()) => *passed += 1,
            Err(error) => {
                let file = case.file.display();
                report.failures.push(format!("{file}, case {}, {error:#}", case.name));
            }
        }
    }
    Ok(report)
}
