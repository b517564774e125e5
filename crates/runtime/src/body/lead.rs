//! How far a root is ahead of where an even motion would have it.
//!
//! A sequence moves the root in whole keyframes, each at the moment when playback leaves it. One
//! tick may cross none and the next two, so drawing the stepped roots would stutter. A presenter
//! holds the drawn root back by the lead, which falls to nothing as the next keyframe comes due.

use acanim_csequence::{EPSILON, FrameExt, Node, Reading, Sequence};
use acanim_dat_schema::Frame;
use glam::Vec3;

use super::Body;

/// Up a steep slope a body really covers more ground than its animation does, but not this much.
const MAX_ALLOWED: f32 = 2.0;

/// How much of a body's last move hasn't been earned by the time that has passed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lead {
    /// In metres.
    pub distance: f32,
    /// In radians.
    pub angle: f32,
}

impl Body {
    /// How far to hold the drawn root back from [`Self::root`] for it to move evenly. Against a wall,
    /// or in the air, there is no distance to hold back.
    pub fn lead(&self) -> Lead {
        let sequence = self.actor.sequencer().sequence();
        let node = sequence.current().filter(|node| node.framerate().abs() > EPSILON);
        let Some((node, cursor)) = node.zip(self.actor.cursor()) else { return Lead::default() };
        if self.hidden || !self.is_active() {
            return Lead::default();
        }
        let (low, high) = (node.low().min(node.high()), node.low().max(node.high()));
        let (shown, is_backwards) = (cursor.from as u32, node.framerate() < 0.0);
        let last_left =
            if is_backwards { high.min(shown + 1) } else { low.max(shown.saturating_sub(1)) };
        let (mut origin, mut angle) = share_of_move(sequence, node, last_left, 1.0 - cursor.weight);

        // In this reading a backward loop leaves one keyframe more as it wraps. That extra move is
        // spread over the whole pass. At the very top it hasn't been made yet.
        let is_looping = sequence.nodes().len() == 1 && sequence.frame() < f64::from(high + 1);
        if is_backwards && sequence.reading() == Reading::Whole && is_looping {
            let pass_left = (sequence.frame() as f32 - low as f32) / (high + 1 - low) as f32;
            let (extra_origin, extra_angle) = share_of_move(sequence, node, high + 1, pass_left);
            origin += extra_origin;
            angle += extra_angle;
        }
        let allowed = self.travel.allowed_squared.sqrt().min(MAX_ALLOWED);
        let distance = origin.length() * self.effects.scale().abs() * allowed;
        let counts = self.actor.is_on_ground() && distance.is_finite();
        Lead { distance: if counts { distance } else { 0.0 }, angle }
    }
}

/// A share of the move and of the turn that leaving one keyframe makes.
fn share_of_move(sequence: &Sequence, node: &Node, keyframe: u32, share: f32) -> (Vec3, f32) {
    let mut step = Frame::IDENTITY;
    match node.clip().root_step(keyframe as usize) {
        Some(own) if node.framerate() < 0.0 => step.subtract(own),
        Some(own) => step.combine(own),
        None => {}
    }
    let seconds = 1.0 / f64::from(node.framerate());
    step.apply_physics(sequence.velocity(), sequence.omega(), seconds, 1.0);
    let angle = 2.0 * libm::atan2f(step.rotation.xyz().length(), step.rotation.w.abs());
    (step.origin * share, angle * share)
}
