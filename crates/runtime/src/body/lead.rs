//! How far a root is ahead of steady motion.
//!
//! A sequence moves the root in whole keyframes, each at the moment when playback leaves it. One
//! tick may cross none and the next two, so drawing the stepped roots would stutter. A presenter
//! lets the drawn root arrive just as the next keyframe comes due.

use acanim_csequence::{EPSILON, Node, Reading, Sequence};
use glam::{Quat, Vec3};

use super::Body;

/// Up a steep slope a body really covers more ground than its animation does, but not this much.
const MAX_ALLOWED: f32 = 2.0;

/// How far a body's root is ahead of steady motion, since it moves a whole keyframe at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lead {
    /// Steady motion reaches the root's origin this many seconds after the last step,
    pub origin_seconds: f32,
    /// and its rotation this many.
    pub rotation_seconds: f32,
    /// The square of the furthest that steady motion can be from the origin. Anything beyond that
    /// was the host's doing. It is 0 against a wall, and in the air.
    pub max_distance_squared: f32,
}

impl Body {
    /// How far [`Self::root`] is ahead of steady motion.
    #[inline]
    pub fn lead(&self) -> Lead {
        let sequence = self.actor.sequencer().sequence();
        let node = sequence.current().filter(|node| node.framerate().abs() > EPSILON);
        let Some(node) = node.filter(|_| !self.hidden && self.is_active()) else {
            return Lead::default();
        };
        let (low, high) = (node.low().min(node.high()), node.low().max(node.high()));
        let (shown, is_backwards) = (self.sample.from, node.framerate() < 0.0);
        let last_left = match is_backwards {
            true => high.min(shown.saturating_add(1)),
            false => low.max(shown.saturating_sub(1)),
        };
        let period = 1.0 / node.framerate().abs();
        let own = KeyframeMove::of(sequence, node, last_left, period);
        let mut keyframes = [1.0 - self.sample.weight; 2];
        let mut longest = own.distance_squared;
        if is_backwards && sequence.reading() == Reading::Whole && sequence.nodes().len() == 1 {
            let extra = KeyframeMove::of(sequence, node, high + 1, period);
            keyframes = spread_over_loop(keyframes[0], own, extra, sequence.frame(), (low, high));
            longest = 4.0 * longest.max(extra.distance_squared);
        }
        let scale = self.effects.scale();
        let allowed = self.travel.allowed_squared.min(MAX_ALLOWED * MAX_ALLOWED);
        let max_distance_squared = longest * (scale * scale) * allowed;
        let moves = self.actor.is_on_ground() && max_distance_squared > 0.0;
        let seconds = |counts: bool, keyframes: f32| if counts { keyframes * period } else { 0.0 };
        Lead {
            origin_seconds: seconds(moves, keyframes[0]),
            rotation_seconds: seconds(own.angle_squared > 0.0, keyframes[1]),
            max_distance_squared: if moves { max_distance_squared } else { 0.0 },
        }
    }
}

/// Roughly how far leaving one keyframe moves the root, and how far it turns it.
#[derive(Clone, Copy)]
struct KeyframeMove {
    distance_squared: f32,
    angle_squared: f32,
}

impl KeyframeMove {
    #[inline]
    fn of(sequence: &Sequence, node: &Node, keyframe: u32, period: f32) -> Self {
        let (mut way, mut turn) = (sequence.velocity() * period, sequence.omega() * period);
        if let Some(step) = node.clip().root_step(keyframe as usize) {
            let sign = 1.0f32.copysign(node.framerate());
            way += step.origin * sign;
            turn += small_turn(step.rotation) * sign;
        }
        Self { distance_squared: way.length_squared(), angle_squared: turn.length_squared() }
    }
}

/// A small rotation as its axis times its angle.
#[inline]
fn small_turn(rotation: Quat) -> Vec3 {
    rotation.xyz() * 2.0f32.copysign(rotation.w)
}

/// In the whole reading, a backward loop makes one `extra` move as it wraps. This spreads that over
/// the loop, and returns the lead of the origin and of the rotation, in keyframes.
fn spread_over_loop(
    unplayed: f32,
    own: KeyframeMove,
    extra: KeyframeMove,
    position: f64,
    (low, high): (u32, u32),
) -> [f32; 2] {
    let length = (high + 1 - low) as f32;
    // At the very top the extra move hasn't been made yet.
    let loop_left =
        if position < f64::from(high + 1) { (position as f32 - low as f32) / length } else { 0.0 };
    [extra.distance_squared / own.distance_squared, extra.angle_squared / own.angle_squared].map(
        |ratio_squared| {
            let ratio = if ratio_squared.is_finite() { ratio_squared.sqrt() } else { 0.0 };
            (unplayed + ratio * loop_left.max(0.0)) / (1.0 + ratio / length)
        },
    )
}
