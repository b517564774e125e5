//! Where playback is, as much as posing needs to know.

use std::sync::Arc;

use acanim_csequence::Sequence;
use acanim_dat_schema::Clip;

/// Two keyframes of a clip, and how far playback is from one to the other.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    /// The animation, or the placement.
    pub clip: &'a Arc<Clip>,
    /// The keyframe that the client would draw.
    pub from: usize,
    /// The keyframe that comes next. A link holds its last one, so that its first doesn't flash.
    pub to: usize,
    /// From 0, at `from`, to 1, at `to`.
    pub weight: f32,
}

impl<'a> Cursor<'a> {
    /// A cursor between any two keyframes. The weight is clamped, and NaN counts as 0.
    #[inline]
    pub fn new(clip: &'a Arc<Clip>, from: usize, to: usize, weight: f32) -> Self {
        Self { clip, from, to, weight: if weight > 0.0 { weight.min(1.0) } else { 0.0 } }
    }

    /// Where a sequence is: in its current node, else on its placement, else nowhere. Nothing
    /// advances or fires.
    #[inline]
    pub fn of(sequence: &'a Sequence) -> Option<Self> {
        let Some(node) = sequence.current() else {
            return sequence.placement().map(|clip| Self::new(clip, 0, 0, 0.0));
        };
        let (low, high) = (node.low().min(node.high()), node.low().max(node.high()));
        let from = node.keyframe_at(sequence.frame());
        let past = (sequence.frame() - f64::from(from)) as f32;
        let loops = sequence.current_index() == sequence.cycle_index();
        let (to, weight) = match node.framerate() < 0.0 {
            false if from < high => (from + 1, past),
            false => (if loops { low } else { from }, past),
            true if from > low => (from - 1, 1.0 - past),
            true => (if loops { high } else { from }, 1.0 - past),
        };
        Some(Self::new(node.clip(), from as usize, to as usize, weight))
    }
}
