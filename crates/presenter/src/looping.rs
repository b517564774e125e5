//! A clip that loops by itself, outside any world.

use std::sync::Arc;

use acanim_csequence::{Node, NotFinite};
use acanim_dat_schema::Clip;
use acanim_runtime::Cursor;

/// A bare looping clip, as a viewer may want. It fires no hooks and moves no root.
#[derive(Clone, Debug)]
pub struct LoopingClip {
    node: Node,
    position: f32,
}

impl LoopingClip {
    /// Frames `low..=high` of `clip`, or `None` if it has no frames or the rate isn't finite.
    ///
    /// A negative `low` is 0. Otherwise the range is clamped as [`Node::new`] does.
    pub fn new(clip: Arc<Clip>, low: i32, high: i32, framerate: f32) -> Option<Self> {
        let node =
            Node::new(clip, low.max(0), high, framerate).filter(|_| framerate.is_finite())?;
        Some(Self { position: node.low() as f32, node })
    }

    /// Where it is, in frames.
    pub fn position(&self) -> f32 {
        self.position
    }

    /// Plays for `dt` seconds. Forwards it wraps; backwards it stops at the first frame.
    ///
    /// # Errors
    /// A step that isn't finite changes nothing.
    pub fn advance(&mut self, dt: f32) -> Result<(), NotFinite> {
        let (low, high) = (self.node.low() as f32, self.node.high() as f32);
        self.position = match self.position + dt * self.node.framerate() {
            position if !position.is_finite() => return Err(NotFinite("time step")),
            position if position < low || low == high => low,
            position if position > high => low + (position - low) % (high - low + 1.0),
            position => position,
        };
        Ok(())
    }

    /// What to give [`Pose::sample`](crate::Pose::sample).
    pub fn cursor(&self) -> Cursor<'_> {
        let from = self.node.keyframe_at(self.position.into());
        let to = if from < self.node.high() { from + 1 } else { self.node.low() };
        Cursor::new(self.node.clip(), from as usize, to as usize, self.position - from as f32)
    }
}
