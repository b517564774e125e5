//! The faults of a Setup, besides its references.

use std::collections::BTreeSet;

use acanim_dat_schema::records::{AnimData, MotionData, MotionTable, Setup};
use acanim_dat_schema::{Assets, Clip, LoadError, Model, MotionCommand, MotionTableId};
use acanim_motiontable::{Fault, Table, lint};

use super::Finding;
use crate::output::counted;

/// The part index that stands for the object itself.
const ROOT: u32 = u32::MAX;

pub(super) fn check(setup: &Setup, assets: &Assets) -> Result<Vec<Finding>, LoadError> {
    Model::try_from(setup)?;
    let mut findings =
        [missing_parts(setup), repeated_keys(setup), check_default_animation(setup, assets)]
            .concat();
    findings.extend(misfit_of_table(setup, assets));
    Ok(findings)
}

fn missing_parts(setup: &Setup) -> Vec<Finding> {
    let parents = setup.parent_index.iter().flatten().enumerate().map(|(part, &parent)| {
        (format!("the parent of part {part}"), parent, "a tool can't put the part under a bone")
    });
    let holders = setup.holding_locations.iter().map(|location| {
        let place = format!("holding location {}", location.key.0);
        (place, location.part_index, "what is held there doesn't follow any part")
    });
    let named = parents.chain(holders);
    let missing = named.filter(|&(_, part, _)| part != ROOT && part as usize >= setup.parts.len());
    let finding = |(place, part, effect)| {
        Finding::warning(setup.id, format!("part {part} is missing"), effect).at(place)
    };
    missing.map(finding).collect()
}

fn repeated_keys(setup: &Setup) -> Vec<Finding> {
    let holdings = setup.holding_locations.iter().map(|it| ("holding location", it.key.0));
    let placements = setup.placement_frames.iter().map(|it| ("placement", it.key.0));
    let mut seen = BTreeSet::new();
    let finding = |(noun, key)| {
        Finding::warning(setup.id, "its key is repeated", "the earlier one is never used")
            .at(format_args!("{noun} {key}"))
    };
    holdings.chain(placements).filter(|&key| !seen.insert(key)).map(finding).collect()
}

/// It loops as a table's cycle would, and so can have the same faults.
fn check_default_animation(setup: &Setup, assets: &Assets) -> Vec<Finding> {
    // One that doesn't load is a finding already.
    let Ok(clip) = assets.load::<Clip>(setup.default_animation) else { return Vec::new() };
    let finding = |fault, effect| Finding::warning(setup.id, fault, effect).at("default animation");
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
    let is_empty = clip.frame_count() == 0;
    let empty = is_empty.then(|| {
        finding(format!("animation {} has no frames", clip.id()), "the object stands still")
    });
    lost_hooks.chain(too_few).chain(empty).collect()
}

/// A table that doesn't load is a finding already. Its lint compares the other animations with this one.
fn misfit_of_table(setup: &Setup, assets: &Assets) -> Option<Finding> {
    let table = assets.load::<Table>(setup.default_motion_table).ok()?;
    let stance = table.default_stance();
    let idle = table.cycle(stance, table.idle(stance)?)?.nodes().last()?;
    let (moved, parts) = (idle.clip().part_count(), setup.parts.len());
    let fault = format!("its idle cycle has {}, and the Setup has {parts}", counted(moved, "part"));
    let finding = Finding::warning(setup.id, fault, "the other parts never move");
    (moved < parts).then(|| finding.at("default motion table"))
}
