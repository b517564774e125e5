//! The faults of scripts and their tables, besides their references and hooks.

use std::collections::BTreeSet;

use acanim_dat_schema::records::{PhysicsScript, PhysicsScriptTable};
use acanim_dat_schema::{LoadError, Script};

use super::Finding;

pub(super) fn check_script(script: &PhysicsScript) -> Result<Vec<Finding>, LoadError> {
    if script.entries.is_empty() {
        return Ok(vec![Finding::warning(script.id, "the script is empty", "nothing plays")]);
    }
    Script::try_from(script.clone()).map(|_| Vec::new())
}

/// Of a type's scripts, the first whose threshold reaches the intensity plays.
pub(super) fn check_table(table: &PhysicsScriptTable) -> Vec<Finding> {
    let (mut findings, mut seen) = (Vec::new(), BTreeSet::new());
    for entry in &table.entries {
        let mut add = |fault: String, effect| {
            let place = format_args!("type {}", entry.key.0);
            findings.push(Finding::warning(table.id, fault, effect).at(place));
        };
        if !seen.insert(entry.key) {
            add("its key is repeated".to_owned(), "the later entry never plays");
        }
        let mut highest = f32::NEG_INFINITY;
        for choice in &entry.scripts {
            if choice.threshold > highest {
                highest = choice.threshold;
            } else {
                let (script, own) = (choice.script_id, choice.threshold);
                let fault = format!("no intensity is left for script {script}, whose mod is {own}");
                add(fault, "that script never plays");
            }
        }
    }
    findings
}
