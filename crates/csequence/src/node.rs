//! One entry in a sequence.

use std::sync::Arc;

use acanim_dat_schema::records::AnimData;
use acanim_dat_schema::{AnimationId, Clip};

use crate::EPSILON;

/// Which public recovery of the client to follow, on the two points where they differ. It prints
/// as `whole` or `inset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reading {
    /// As OpenAC does. A node's upper end is `high + 1`, and a lone link is reversed on any change
    /// of direction.
    Whole,
    /// As ACE and dereth do. A node's upper end is just below `high + 1`, and a lone link is
    /// reversed only when going from backwards to forwards.
    #[default]
    Inset,
}

/// A range of a clip's keyframes, and the rate to play it at.
#[doc(alias = "AnimSequenceNode")]
#[derive(Clone, Debug)]
pub struct Node {
    clip: Arc<Clip>,
    low: u32,
    high: u32,
    framerate: f32,
    /// The seconds that one keyframe lasts, or 0 if the rate is too small to count. It is kept so
    /// that a step needs no division.
    pub(crate) frame_time: f32,
}

impl Node {
    /// Keyframes `low..=high` of `clip`, clamped as the client does, or `None` if the clip has no
    /// keyframes.
    ///
    /// A negative `high` means the last keyframe. A `low` or `high` that is out of range means the
    /// last keyframe too.
    pub fn new(clip: Arc<Clip>, low: i32, high: i32, framerate: f32) -> Option<Self> {
        let last = clip.frame_count().checked_sub(1)? as u32;
        let clamp = |frame: i32| u32::try_from(frame).map_or(last, |frame| frame.min(last));
        Some(Self::unclamped(clip, clamp(low), clamp(high).max(clamp(low)), framerate))
    }

    /// The range and rate of `data`, in `clip`.
    pub fn from_anim_data(clip: Arc<Clip>, data: &AnimData) -> Option<Self> {
        Self::new(clip, data.low_frame, data.high_frame, data.framerate)
    }

    #[inline]
    pub(crate) fn unclamped(clip: Arc<Clip>, low: u32, high: u32, framerate: f32) -> Self {
        Self { clip, low, high, framerate, frame_time: frame_time(framerate) }
    }

    /// Makes this node a copy of `source` with another rate. If the clip is already the same, its
    /// reference count is left alone.
    #[inline]
    pub(crate) fn overwrite(&mut self, source: &Self, framerate: f32) {
        if !Arc::ptr_eq(&self.clip, &source.clip) {
            self.clip = source.clip.clone();
        }
        (self.low, self.high) = (source.low, source.high);
        (self.framerate, self.frame_time) = (framerate, frame_time(framerate));
    }

    /// The animation.
    #[inline]
    pub fn clip(&self) -> &Arc<Clip> {
        &self.clip
    }

    /// The animation's id.
    pub fn id(&self) -> AnimationId {
        self.clip.id()
    }

    /// The first keyframe. It is above [`Self::high`] only after a multiplication by a negative
    /// factor.
    #[inline]
    pub fn low(&self) -> u32 {
        self.low
    }

    /// The last keyframe.
    #[inline]
    pub fn high(&self) -> u32 {
        self.high
    }

    /// The rate in keyframes per second. A negative rate plays backwards, and zero holds the
    /// keyframe.
    #[inline]
    pub fn framerate(&self) -> f32 {
        self.framerate
    }

    /// Where playback enters the node: the upper end if the rate is negative, else `low`.
    #[inline]
    pub fn starting_frame(&self, reading: Reading) -> f64 {
        if self.framerate < 0.0 { self.top(reading) } else { self.low.into() }
    }

    /// The end opposite to [`Self::starting_frame`].
    #[inline]
    pub fn ending_frame(&self, reading: Reading) -> f64 {
        if self.framerate < 0.0 { self.low.into() } else { self.top(reading) }
    }

    /// The keyframe that is shown at the position `frame`, which may lie just outside the range.
    #[doc(alias = "get_curr_animframe")]
    #[inline]
    pub fn keyframe_at(&self, frame: f64) -> u32 {
        (frame as u32).clamp(self.low.min(self.high), self.low.max(self.high))
    }

    #[inline]
    fn top(&self, reading: Reading) -> f64 {
        match reading {
            Reading::Whole => f64::from(self.high + 1),
            Reading::Inset => f64::from((self.high + 1) as f32 - EPSILON),
        }
    }

    pub(crate) fn multiply_framerate(&mut self, factor: f32) {
        if factor < 0.0 {
            std::mem::swap(&mut self.low, &mut self.high);
        }
        self.framerate *= factor;
        self.frame_time = frame_time(self.framerate);
    }
}

#[inline]
fn frame_time(framerate: f32) -> f32 {
    if framerate.abs() > EPSILON { 1.0 / framerate.abs() } else { 0.0 }
}

/// Nodes are equal when they share a clip, and have the same range and rate.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.clip, &other.clip)
            && (self.low, self.high, self.framerate) == (other.low, other.high, other.framerate)
    }
}
