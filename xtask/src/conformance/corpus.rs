//! Reads a corpus's files.

use std::fs;
use std::path::{Path, PathBuf};

use acanim_dat_schema::{AnimationId, MotionCommand, MotionTableId};
use anyhow::{Context, Result, ensure};
use glam::Vec3;
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Suite {
    /// A bare sequence
    R1,
    /// A sequence, a motion state and a manager
    R2,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ReadingName {
    Whole,
    Inset,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub(super) case: String,
    pub(super) suite: Suite,
    pub(super) dat: PathBuf,
    pub(super) table: Option<MotionTableId>,
    pub(super) reading: ReadingName,
    pub(super) source: String,
}

// The variants without arguments have braces, since serde lets unknown keys through on unit
// variants.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Operation {
    Append {
        anim: AnimationId,
        low: i32,
        high: i32,
        framerate: f32,
    },
    ClearAnimations {},
    ClearPhysics {},
    RemoveCyclic {},
    RemoveAllLinks {},
    RemoveLinks {
        count: usize,
    },
    SetVelocity {
        value: Vec3,
    },
    SetOmega {
        value: Vec3,
    },
    CombinePhysics {
        velocity: Vec3,
        omega: Vec3,
    },
    SubtractPhysics {
        velocity: Vec3,
        omega: Vec3,
    },
    MultiplyCyclic {
        factor: f32,
    },
    Update {
        dt: f64,
        repeat: u32,
    },
    Initialize {},
    EnterWorld {},
    ExitWorld {},
    Do {
        motion: MotionCommand,
        speed: f32,
    },
    Stop {
        motion: MotionCommand,
        /// The client takes a speed, and doesn't use it.
        #[serde(rename = "speed")]
        _speed: Option<f32>,
    },
    StopAll {},
    Tick {
        dt: f64,
        repeat: u32,
    },
}

pub(super) struct Step {
    pub(super) line: usize,
    pub(super) operation: Operation,
    /// `code`, `events` and `after`.
    pub(super) expected: Value,
}

pub(super) struct Case {
    pub(super) file: PathBuf,
    pub(super) header: Header,
    pub(super) steps: Vec<Step>,
}

/// Every case in the `.jsonl` files in and below `folder`.
pub(super) fn read(folder: &Path) -> Result<Vec<Case>> {
    let listing = fs::read_dir(folder)
        .with_context(|| format!("can't read the corpus {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut cases = Vec::new();
    for path in paths {
        if path.is_dir() {
            cases.extend(read(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "jsonl") {
            cases.extend(read_file(&path).with_context(|| path.display().to_string())?);
        }
    }
    Ok(cases)
}

fn read_file(file: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (line, text) in
        (1..).zip(fs::read_to_string(file)?.lines()).filter(|(_, text)| !text.trim().is_empty())
    {
        read_line(file, line, text, &mut cases).with_context(|| format!("line {line}"))?;
    }
    cases.iter().try_for_each(|case| {
        ensure!(!case.steps.is_empty(), "case {} has no steps", case.header.case);
        Ok(())
    })?;
    Ok(cases)
}

fn read_line(file: &Path, line: usize, text: &str, cases: &mut Vec<Case>) -> Result<()> {
    let mut fields: Map<String, Value> = serde_json::from_str(text)?;
    if fields.contains_key("case") {
        cases.push(Case {
            file: file.to_owned(),
            header: serde_json::from_value(fields.into())?,
            steps: Vec::new(),
        });
        return Ok(());
    }
    let mut expected: Map<_, _> = ["code", "events", "after"]
        .into_iter()
        .filter_map(|key| fields.remove_entry(key))
        .collect();
    expected.entry("events").or_insert(json!([]));
    let step =
        Step { line, operation: serde_json::from_value(fields.into())?, expected: expected.into() };
    cases.last_mut().context("a step comes before any case")?.steps.push(step);
    Ok(())
}
