//! `acanim check`.

use std::fmt;

use acanim_dat_schema::records::{Animation, PhysicsScript, Setup};
use acanim_dat_schema::{Assets, Clip, DataId, LoadError, Model, Record, Script};
use acanim_motiontable::{Severity, lint};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::args::CheckArgs;
use crate::output::{Printer, QuietFailure, counted, is_closed_pipe, message};
use crate::source::Source;

#[derive(Serialize)]
pub(crate) struct Finding {
    severity: &'static str,
    id: DataId,
    /// Where in the record, unless it is about all of it.
    place: Option<String>,
    fault: String,
    /// What a player would see.
    effect: &'static str,
}

const ERROR: &str = "error";
const WARNING: &str = "warning";

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { severity, id, place, fault, effect } = self;
        let kind = id.kind().map_or("record".to_owned(), |kind| kind.to_string());
        let place = place.as_ref().map_or(String::new(), |place| format!(", {place}"));
        write!(f, "{severity}: {kind} {id}{place}: {fault}; {effect}")
    }
}

pub(crate) fn run(source: &Source, args: CheckArgs, printer: &mut Printer) -> Result<()> {
    let mut ids = args.ids;
    ids.iter().try_for_each(|&id| source.require_decodable(id))?;
    if ids.is_empty() {
        ids = source
            .archive
            .entries()?
            .iter()
            .map(|entry| entry.id)
            .filter(|id| id.kind().is_some())
            .collect();
    }
    // It draws itself only on a terminal.
    let progress = ProgressBar::new(ids.len() as u64)
        .with_style(ProgressStyle::with_template("checking {wide_bar} {pos}/{len}")?);
    let (mut errors, mut warnings, mut is_heard) = (0, 0, true);
    for &id in &ids {
        for finding in findings(&source.assets, id) {
            *(if finding.severity == ERROR { &mut errors } else { &mut warnings }) += 1;
            match progress.suspend(|| printer.item(&finding).and_then(|()| printer.flush())) {
                // The exit code still has to be right, so the check goes on.
                Err(error) if is_closed_pipe(&error) => is_heard = false,
                printed => printed?,
            }
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    if !is_heard {
        return if errors == 0 { Ok(()) } else { Err(QuietFailure.into()) };
    }
    let checked = format!("checked {} of {}", counted(ids.len(), "record"), source.name());
    ensure!(
        errors == 0,
        "{checked}: {}, {}",
        counted(errors, "error"),
        counted(warnings, "warning")
    );
    message(format_args!(
        "{checked}: {}",
        if warnings == 0 { "no faults".to_owned() } else { counted(warnings, "warning") }
    ));
    Ok(())
}

/// What is wrong with one record.
pub(crate) fn findings(assets: &Assets, id: DataId) -> Vec<Finding> {
    check(assets, id).unwrap_or_else(|error| vec![unloadable(id, &error)])
}

fn unloadable(id: DataId, error: &LoadError) -> Finding {
    let (place, fault) = match error {
        LoadError::Decode(error) => {
            (Some(format!("byte {}", error.offset)), format!("{} {}", error.field, error.fault))
        }
        LoadError::Archive(error) => (None, error.fault.to_string()),
        LoadError::Unplayable { reason, .. } => (None, reason.clone()),
        LoadError::NotFound(_) => (None, "it isn't in the archive".to_owned()),
        other => (None, other.to_string()),
    };
    Finding { severity: ERROR, id, place, fault, effect: "whatever uses it fails to load" }
}

fn check(assets: &Assets, id: DataId) -> Result<Vec<Finding>, LoadError> {
    match assets.record(id)? {
        Record::Animation(animation) => check_animation(&animation),
        Record::Setup(setup) => check_setup(&setup, assets),
        Record::PhysicsScript(script) => check_script(script),
        Record::MotionTable(table) => Ok(lint(&table, assets)
            .into_iter()
            .map(|finding| Finding {
                severity: if finding.fault.severity() == Severity::Error { ERROR } else { WARNING },
                id,
                place: Some(finding.place.to_string()),
                fault: finding.fault.to_string(),
                effect: finding.fault.effect(),
            })
            .collect()),
        _ => Ok(Vec::new()),
    }
}

fn check_animation(animation: &Animation) -> Result<Vec<Finding>, LoadError> {
    Clip::try_from(animation)?;
    let hooks = animation
        .frames
        .iter()
        .enumerate()
        .flat_map(|(index, frame)| frame.hooks.iter().map(move |hook| (index, hook.kind)));
    let findings = hooks.filter_map(|(frame, hook)| {
        let part = hook.part().filter(|&part| part >= animation.num_parts)?;
        let has = counted(animation.num_parts as usize, "part");
        Some(Finding {
            severity: WARNING,
            id: animation.id.into(),
            place: Some(format!("frame {frame}")),
            fault: format!(
                "its {} hook names part {part}, and the animation has {has}",
                hook.name()
            ),
            effect: "the effect is missing, or on a part that doesn't move",
        })
    });
    Ok(findings.collect())
}

fn check_setup(setup: &Setup, assets: &Assets) -> Result<Vec<Finding>, LoadError> {
    Model::try_from(setup)?;
    let defaults: [(_, DataId, _, _); 4] = [
        ("default animation", setup.default_animation.into(), ERROR, "the object stands still"),
        (
            "default motion table",
            setup.default_motion_table.into(),
            WARNING,
            "the object ignores every motion",
        ),
        ("default script", setup.default_script.into(), WARNING, "its effect never plays"),
        (
            "default script table",
            setup.default_script_table.into(),
            WARNING,
            "its effects never play",
        ),
    ];
    let defaults = defaults.into_iter().filter(|&(_, id, ..)| id != DataId(0));
    let defaults = defaults
        .map(|(place, id, severity, effect)| (place.to_owned(), "record", id, severity, effect));
    let meshes = setup.parts.iter().enumerate().map(|(part, &mesh)| {
        (format!("part {part}"), "mesh", mesh.into(), WARNING, "the part isn't drawn")
    });
    let mut findings = Vec::new();
    for (place, what, id, severity, effect) in meshes.chain(defaults) {
        if !assets.contains(id)? {
            findings.push(Finding {
                severity,
                id: setup.id.into(),
                place: Some(place),
                fault: format!("{what} {id} is missing"),
                effect,
            });
        }
    }
    Ok(findings)
}

fn check_script(script: PhysicsScript) -> Result<Vec<Finding>, LoadError> {
    if script.entries.is_empty() {
        let fault = "the script is empty".to_owned();
        return Ok(vec![Finding {
            severity: WARNING,
            id: script.id.into(),
            place: None,
            fault,
            effect: "nothing plays",
        }]);
    }
    Script::try_from(script).map(|_| Vec::new())
}
