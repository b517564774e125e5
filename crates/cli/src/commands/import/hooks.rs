//! Carries hooks over from the animations that are replaced, since a glTF file can't hold them.

use std::collections::HashSet;
use std::mem::discriminant;

use acanim_dat_schema::records::{AnimData, Animation, Keyframe};
use acanim_dat_schema::{Direction, Hook};

use super::remarks::Remarks;
use crate::output::counted;

/// A hook of the motion that is replaced.
struct Timed {
    hook: Hook,
    /// When its keyframe starts.
    seconds: f64,
    /// Whether it is on the keyframe that its clip finishes on, where it doesn't fire.
    is_at_finish: bool,
}

/// Puts each hook of `clips` at the same share of the length of `frames`, and returns their number.
/// Types that `frames` already has are left out, so that no blow or footstep is doubled.
pub(super) fn carry_over(
    clips: &[(AnimData, Animation)],
    frames: &mut [Keyframe],
    remarks: &mut Remarks,
) -> usize {
    let (mut hooks, length) = timeline(clips);
    let present = frames.iter().flat_map(|frame| &frame.hooks);
    let present: HashSet<_> = HashSet::from_iter(present.map(|hook| discriminant(&hook.kind)));
    hooks.retain(|it| !present.contains(&discriminant(&it.hook.kind)));
    let count = frames.len();
    for &Timed { hook, seconds, is_at_finish } in &hooks {
        let nearest = (seconds / length * count as f64).round() as usize;
        // A hook on the last keyframe wouldn't fire, so only one that didn't before may go there.
        let last = if is_at_finish { count - 1 } else { count.saturating_sub(2) };
        frames[nearest.min(last)].hooks.push(hook);
    }
    if !hooks.is_empty() {
        let ids: Vec<String> = clips.iter().map(|(data, _)| data.anim_id.to_string()).collect();
        remarks.say(format_args!(
            "kept {} of {}, at the same share of the length",
            counted(hooks.len(), "hook"),
            ids.join(" and ")
        ));
    }
    hooks.len()
}

/// The hooks in the order of play, and the seconds that the clips take.
fn timeline(clips: &[(AnimData, Animation)]) -> (Vec<Timed>, f64) {
    let (mut hooks, mut seconds) = (Vec::new(), 0.0);
    for (data, animation) in clips.iter().filter(|(data, _)| data.framerate.is_normal()) {
        let mut played: Vec<&Keyframe> = range(data, &animation.frames).iter().collect();
        let is_backwards = data.framerate < 0.0;
        if is_backwards {
            played.reverse();
        }
        for (index, keyframe) in played.iter().enumerate() {
            hooks.extend(keyframe.hooks.iter().map(|&hook| Timed {
                hook: if is_backwards { reversed(hook) } else { hook },
                seconds,
                is_at_finish: index + 1 == played.len(),
            }));
            seconds += 1.0 / f64::from(data.framerate.abs());
        }
    }
    (hooks, seconds)
}

/// The part of `items`, one for each keyframe, that `data` plays. Playback clamps it in this way.
pub(super) fn range<'a, T>(data: &AnimData, items: &'a [T]) -> &'a [T] {
    let last = items.len().saturating_sub(1);
    let clamp = |frame: i32| usize::try_from(frame).map_or(last, |frame| frame.min(last));
    let low = clamp(data.low_frame);
    items.get(low..=clamp(data.high_frame).max(low)).unwrap_or_default()
}

/// What was played backwards is now played forwards.
fn reversed(hook: Hook) -> Hook {
    Hook { direction: Direction(hook.direction.0.wrapping_neg()), ..hook }
}
