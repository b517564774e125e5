//! Telling ordinary requests from those that might overflow an `f32`.
//!
//! A selection changes the state and the sequence step by step, and can't take a step back. So one
//! that might overflow half-way is first tried on a copy. Copying is too slow for every request,
//! and needless when all the numbers involved are of an ordinary size.

use acanim_csequence::{Node, Sequence};
use glam::Vec3A;

use crate::{MotionState, Table};

/// Far above any real speed, rate or velocity. At worst a selection multiplies three such numbers
/// and divides by [`EPSILON`](acanim_csequence::EPSILON), which gives 5e30, and an `f32` holds
/// 3e38.
const LARGEST_ORDINARY: f32 = 1e9;

/// Whether any number that a selection at `speed` could work with is unusually large.
#[inline]
pub(crate) fn is_possible(
    speed: f32,
    table: &Table,
    state: &MotionState,
    sequence: &Sequence,
) -> bool {
    let is_ordinary = |number: f32| number.abs() <= LARGEST_ORDINARY;
    let has_ordinary_rate = |node: &Node| is_ordinary(node.framerate());
    let physics = Vec3A::from(sequence.velocity()).abs() + Vec3A::from(sequence.omega()).abs();
    let all_ordinary = is_ordinary(speed)
        && table.largest_number <= LARGEST_ORDINARY
        && physics.cmple(Vec3A::splat(LARGEST_ORDINARY)).all()
        && is_ordinary(state.cycle.speed)
        && match state.modifiers.as_slice() {
            // Only the cycle's rate is ever multiplied.
            [] => sequence.nodes().last().is_none_or(has_ordinary_rate),
            // Replaying modifiers changes the cycle, and an empty one leaves a link in its place.
            modifiers => {
                modifiers.iter().all(|modifier| is_ordinary(modifier.speed))
                    && sequence.nodes().iter().all(has_ordinary_rate)
            }
        };
    !all_ordinary
}
