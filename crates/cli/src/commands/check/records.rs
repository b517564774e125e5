//! The faults that can be seen in a record without playing it.

use acanim_dat_schema::records::{
    AnimData, Animation, MotionData, MotionTable, PhysicsScript, Setup,
};
use acanim_dat_schema::{
    Assets, Clip, DataId, LoadError, Model, MotionCommand, MotionTableId, Record, Script,
};
use acanim_motiontable::{Fault, lint};

use super::finding::{Finding, Severity};
use crate::output::counted;

/// What is wrong with one record.
pub(crate) fn findings(assets: &Assets, id: DataId) -> Vec<Finding> {
    check(assets, id).unwrap_or_else(|error| vec![unloadable(id, &error)])
}

pub(super) fn unloadable(id: DataId, error: &LoadError) -> Finding {
    let (place, fault) = match error {
        LoadError::Decode(error) => {
            (Some(format!("byte {}", error.offset)), format!("{} {}", error.field, error.fault))
        }
        LoadError::Archive(error) => (None, error.fault.to_string()),
        LoadError::Unplayable { reason, .. } => (None, reason.clone()),
        LoadError::NotFound(_) => (None, "it isn't in the archive".to_owned()),
        other => (None, other.to_string()),
    };
    Finding {
        severity: Severity::Error,
        id,
        place,
        fault,
        effect: "whatever uses it fails to load",
    }
}

fn check(assets: &Assets, id: DataId) -> Result<Vec<Finding>, LoadError> {
    match assets.record(id)? {
        Record::Animation(animation) => check_animation(&animation),
        Record::Setup(setup) => check_setup(&setup, assets),
        Record::PhysicsScript(script) => check_script(script),
        Record::MotionTable(table) => {
            Ok(lint(&table, assets).into_iter().map(Finding::from).collect())
        }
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
            severity: Severity::Warning,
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
        (
            "default animation",
            setup.default_animation.into(),
            Severity::Error,
            "the object stands still",
        ),
        (
            "default motion table",
            setup.default_motion_table.into(),
            Severity::Warning,
            "the object ignores every motion",
        ),
        (
            "default script",
            setup.default_script.into(),
            Severity::Warning,
            "its effect never plays",
        ),
        (
            "default script table",
            setup.default_script_table.into(),
            Severity::Warning,
            "its effects never play",
        ),
    ];
    let defaults = defaults.into_iter().filter(|&(_, id, ..)| id != DataId(0));
    let defaults = defaults
        .map(|(place, id, severity, effect)| (place.to_owned(), "record", id, severity, effect));
    let meshes = setup.parts.iter().enumerate().map(|(part, &mesh)| {
        (format!("part {part}"), "mesh", mesh.into(), Severity::Warning, "the part isn't drawn")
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
    findings.extend(check_default_animation(setup, assets));
    Ok(findings)
}

/// It loops as a table's cycle would, and so can have the same faults.
fn check_default_animation(setup: &Setup, assets: &Assets) -> Vec<Finding> {
    // One that doesn't load is a finding already.
    let Ok(clip) = assets.load::<Clip>(setup.default_animation) else { return Vec::new() };
    let finding = |fault, effect| Finding {
        severity: Severity::Warning,
        id: setup.id.into(),
        place: Some("default animation".to_owned()),
        fault,
        effect,
    };
    let (stance, idle) = (MotionCommand::NON_COMBAT, MotionCommand::READY);
    let mut table = MotionTable::new(MotionTableId::NONE, stance, idle);
    table.add_cycle(stance, idle, MotionData::new([AnimData::whole(clip.id(), 1.0)]));
    let lost_hooks = lint(&table, assets)
        .into_iter()
        .filter(|found| matches!(found.fault, Fault::HookOnLastFrame { .. }))
        .map(|found| finding(found.fault.to_string(), "the hook never fires"));
    let has_too_few = clip.frame_count() > 0 && clip.part_count() < setup.parts.len();
    let too_few = has_too_few.then(|| {
        let (id, has) = (clip.id(), counted(clip.part_count(), "part"));
        let fault = format!("animation {id} has {has}, and the Setup has {}", setup.parts.len());
        finding(fault, "the other parts never move")
    });
    lost_hooks.chain(too_few).collect()
}

fn check_script(script: PhysicsScript) -> Result<Vec<Finding>, LoadError> {
    if script.entries.is_empty() {
        let fault = "the script is empty".to_owned();
        return Ok(vec![Finding {
            severity: Severity::Warning,
            id: script.id.into(),
            place: None,
            fault,
            effect: "nothing plays",
        }]);
    }
    Script::try_from(script).map(|_| Vec::new())
}
