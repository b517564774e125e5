//! Reads a corpus's files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::suite::LineSuite;
use super::suites::{LINE_SUITES, SUITES};
use super::trace::{Fields, Trace};
use super::{Archives, looks};

#[derive(Deserialize)]
struct Header {
    case: String,
    suite: String,
    dat: PathBuf,
    source: String,
    #[serde(flatten)]
    suites_own: Fields,
}

pub(super) struct Case {
    pub(super) file: PathBuf,
    pub(super) name: String,
    pub(super) suite: &'static str,
    /// The suite, the reading if it has one, and the source.
    pub(super) group: String,
    content: Content,
}

enum Content {
    Trace { archive: PathBuf, trace: Box<dyn Trace> },
    Line { suite: &'static LineSuite, number: usize, fields: Value },
    Look(looks::Entry),
}

impl Case {
    /// Fails with the first value that differs. The outer error is an archive that can't be opened.
    pub(super) fn run(&self, archives: &mut Archives) -> Result<Result<()>> {
        Ok(match &self.content {
            Content::Trace { archive, trace } => trace.replay(archives.open(archive)?),
            Content::Line { suite, number, fields } => {
                (suite.check)(fields).with_context(|| format!("line {number}"))
            }
            Content::Look(entry) => entry.run(),
        })
    }

    fn lacks_steps(&self) -> bool {
        matches!(&self.content, Content::Trace { trace, .. } if trace.is_empty())
    }
}

/// Every case in and below `folder`.
pub(super) fn read(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in files(folder)? {
        cases.extend(read_file(&file).with_context(|| file.display().to_string())?);
    }
    Ok(cases)
}

/// The `.jsonl` files, and the one file that stands for each folder of looks.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.join(looks::INDEX).is_file() {
        return Ok(vec![folder.join(looks::INDEX)]);
    }
    let listing = fs::read_dir(folder)
        .with_context(|| format!("can't read the corpus {}", folder.display()))?;
    let mut found = Vec::new();
    for entry in listing {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "jsonl") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

fn read_file(file: &Path) -> Result<Vec<Case>> {
    if !file.ends_with(looks::INDEX) {
        return parse(file, &fs::read_to_string(file)?);
    }
    let cases = looks::read(&file.with_file_name(""))?.into_iter().map(|entry| Case {
        file: entry.file.clone(),
        name: entry.name.clone(),
        suite: looks::SUITE,
        group: format!("{} {}", looks::SUITE, entry.section),
        content: Content::Look(entry),
    });
    Ok(cases.collect())
}

/// The cases in `text`, which is what `file` holds.
pub(super) fn parse(file: &Path, text: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines());
    for (line, text) in lines.filter(|(_, text)| !text.trim().is_empty()) {
        parse_line(file, line, text, &mut cases).with_context(|| format!("line {line}"))?;
    }
    if let Some(case) = cases.iter().find(|case| case.lacks_steps()) {
        bail!("case {} has no steps", case.name);
    }
    Ok(cases)
}

fn parse_line(file: &Path, line: usize, text: &str, cases: &mut Vec<Case>) -> Result<()> {
    let fields: Fields = serde_json::from_str(text)?;
    if fields.contains_key("case") {
        cases.push(begin_case(file, serde_json::from_value(fields.into())?)?);
        return Ok(());
    }
    if let Some(Case { content: Content::Trace { trace, .. }, .. }) = cases.last_mut() {
        return trace.add_step(line, fields);
    }
    let suite = LINE_SUITES.iter().find(|suite| fields.contains_key(suite.key));
    cases.push(line_case(
        file,
        suite.context("a step comes before any case")?,
        line,
        fields.into(),
    ));
    Ok(())
}

fn line_case(file: &Path, suite: &'static LineSuite, number: usize, fields: Value) -> Case {
    let name = fields["name"].as_str().or(fields[suite.key].as_str()).unwrap_or_default();
    Case {
        file: file.to_owned(),
        name: name.to_owned(),
        suite: suite.name,
        group: suite.name.to_owned(),
        content: Content::Line { suite, number, fields },
    }
}

fn begin_case(file: &Path, header: Header) -> Result<Case> {
    let Some(suite) = SUITES.iter().find(|suite| suite.name == header.suite) else {
        let known: Vec<_> = SUITES.iter().map(|suite| suite.name).collect();
        bail!("unknown suite `{}`, expected one of {}", header.suite, known.join(", "));
    };
    let group = match header.suites_own.get("reading").and_then(Value::as_str) {
        Some(reading) => format!("{} {reading} {}", suite.name, header.source),
        None => format!("{} {}", suite.name, header.source),
    };
    let trace = (suite.begin)(header.suites_own)
        .with_context(|| format!("not a header of suite {}", suite.name))?;
    Ok(Case {
        file: file.to_owned(),
        name: header.case,
        suite: suite.name,
        group,
        content: Content::Trace { archive: file.with_file_name("").join(header.dat), trace },
    })
}
