//! The hooks that can never take effect, whichever table or object plays them.

use std::fmt;

use acanim_dat_schema::{Direction, Hook, HookKind, Record};
use serde_json::Value;

use super::Finding;
use crate::output::counted;

/// Where a hook is in its record.
#[derive(Clone, Copy)]
pub(super) struct HookPlace(&'static str, usize);

impl fmt::Display for HookPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

pub(super) fn hooks_of(record: &Record) -> Vec<(HookPlace, &Hook)> {
    let mut found = Vec::new();
    let mut add = |noun, number, hooks| {
        found.extend(<[Hook]>::iter(hooks).map(|hook| (HookPlace(noun, number), hook)));
    };
    match record {
        Record::Animation(animation) => {
            for (index, frame) in animation.frames.iter().enumerate() {
                add("frame", index, &frame.hooks);
            }
        }
        Record::Setup(setup) => {
            for placement in &setup.placement_frames {
                add("placement", placement.key.0 as usize, &placement.keyframe.hooks);
            }
        }
        Record::PhysicsScript(script) => {
            for (index, entry) in script.entries.iter().enumerate() {
                add("entry", index, std::slice::from_ref(&entry.hook));
            }
        }
        _ => {}
    }
    found
}

pub(super) fn check(record: &Record) -> Vec<Finding> {
    let finding = |(place, hook): (HookPlace, &Hook)| {
        let (fault, effect) = fault_of(record, hook)?;
        let fault = format!("its {} hook {fault}", hook.kind.name());
        Some(Finding::warning(record.id(), fault, effect).at(place))
    };
    hooks_of(record).into_iter().filter_map(finding).collect()
}

fn fault_of(record: &Record, hook: &Hook) -> Option<(String, &'static str)> {
    const NEVER: &str = "the hook never fires";
    if hook.kind == HookKind::AnimationDone {
        return Some(("is of a type that only playback raises".to_owned(), NEVER));
    }
    if serde_json::to_value(hook.kind).is_ok_and(|fields| has_null(&fields)) {
        return Some(("has a number that isn't finite".to_owned(), "its effect is lost or wrong"));
    }
    // A script ignores the direction, and may play on any object.
    let Record::Animation(animation) = record else { return None };
    if ![Direction::BOTH, Direction::FORWARD, Direction::BACKWARD].contains(&hook.direction) {
        return Some((
            format!("has the direction {}, and not 0, 1 or -1", hook.direction.0),
            NEVER,
        ));
    }
    let part = hook.kind.part().filter(|&part| part >= animation.num_parts)?;
    let has = counted(animation.num_parts as usize, "part");
    let effect = "the effect is missing, or on a part that doesn't move";
    Some((format!("names part {part}, and the animation has {has}"), effect))
}

/// JSON has null for a number that isn't finite.
fn has_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_null),
        Value::Object(fields) => fields.values().any(has_null),
        other => other.is_null(),
    }
}
