//! Results that several suites have, laid out as the corpus has them.

use acanim_csequence::Sequence;
use acanim_dat_schema::{Frame, Hook, HookKind};
use acanim_motiontable::{ActiveMotion, Event};
use serde_json::{Value, json};

/// The keys of `after` that tell of a sequence and its root.
pub(super) fn playback(sequence: &Sequence, root: Frame) -> Value {
    let nodes: Value = sequence
        .nodes()
        .iter()
        .map(|node| json!([node.id(), node.low(), node.high(), node.framerate()]))
        .collect();
    json!({
        "nodes": nodes,
        "current": sequence.current_index(),
        "first_cyclic": sequence.cycle_index(),
        "frame": sequence.frame(),
        "velocity": sequence.velocity(),
        "omega": sequence.omega(),
        "root": root,
    })
}

pub(super) fn motion(active: ActiveMotion) -> Value {
    json!([active.motion, active.speed])
}

/// An entry of `events`. `repeat` counts the step's repeats from 0.
pub(super) fn event(repeat: u32, event: Event) -> Value {
    match event {
        Event::Hook(raised) => hook(repeat, &raised),
        Event::MotionDone(done) => json!([repeat, "motion_done", done.motion, done.success]),
        // No corpus has such an entry, so this shows as a difference.
        other => json!([repeat, format!("{other:?}")]),
    }
}

pub(super) fn hook(repeat: u32, hook: &Hook) -> Value {
    match hook.kind {
        HookKind::AnimationDone => json!([repeat, "anim_done"]),
        HookKind::Sound { sound_id } => json!([repeat, "hook", sound_id.0]),
        other => json!([repeat, "type", other.number()]),
    }
}
