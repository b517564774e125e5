//! How ACE finds a link, and adds up its length. Each operation is rounded to `f32`, in ACE's order.

use acanim_dat_schema::MotionCommand as M;
use acanim_dat_schema::records::{AnimData, MotionData, MotionKey, MotionTable};
use rustc_hash::FxHashMap;

const STANCE_BIT: u32 = 1 << 31;

/// In most look-ups ACE keeps 20 bits of the motion, where the client keeps 24.
#[inline]
pub(super) fn short_key(stance: M, motion: M) -> MotionKey {
    MotionKey::new(stance, M(motion.0 & 0x000F_FFFF))
}

/// Something for each of a table's links, in the record's groups. An empty group matters to ACE.
#[derive(Debug)]
pub(crate) struct Links<T>(FxHashMap<MotionKey, FxHashMap<M, T>>);

impl<T> Default for Links<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> Links<T> {
    pub(crate) fn new<E>(
        record: &MotionTable,
        mut make: impl FnMut(&MotionData) -> Result<T, E>,
    ) -> Result<Self, E> {
        let groups = record.links.iter().map(|group| {
            let links = group.motions.iter().map(|link| Ok((link.key, make(&link.data)?)));
            Ok((group.key, links.collect::<Result<_, E>>()?))
        });
        groups.collect::<Result<_, E>>().map(Self)
    }

    #[inline]
    pub(super) fn group(&self, key: MotionKey) -> Option<&FxHashMap<M, T>> {
        self.0.get(&key)
    }

    pub(super) fn exact(&self, stance: M, current: M, motion: M) -> Option<&T> {
        self.group(MotionKey::new(stance, current))?.get(&motion)
    }

    /// It falls back on the stance's links from any motion, but only if `current` has a group.
    #[inline]
    pub(crate) fn find(&self, stance: M, current: M, motion: M) -> Option<&T> {
        let exact = self.group(short_key(stance, current))?.get(&motion);
        exact.or_else(|| self.exact(stance, M::NONE, motion))
    }
}

/// The seconds of a motion's clips, each of which comes with its animation's number of keyframes.
pub(crate) fn length<'a>(clips: impl Iterator<Item = (&'a AnimData, usize)>) -> f32 {
    clips.fold(0.0, |sum, (clip, frame_count)| sum + clip_length(clip, frame_count))
}

/// It is a keyframe short if `high` is in range, and `low` isn't clamped.
fn clip_length(clip: &AnimData, frame_count: usize) -> f32 {
    let count = frame_count as i32;
    let high = if clip.high_frame == -1 { count } else { clip.high_frame.min(count) };
    high.wrapping_sub(clip.low_frame) as f32 / clip.framerate.abs()
}

/// The time from `current` to `motion`, given that of the `link` between any two motions.
#[inline]
pub(crate) fn length_from<E>(
    current: M,
    motion: M,
    speed: f32,
    link: impl Fn(M, M) -> Result<f32, E>,
) -> Result<f32, E> {
    // Starting from +0 turns a −0 into +0, as it does in ACE.
    if motion.0 & STANCE_BIT != 0 && current != M::READY {
        Ok(0.0 + link(current, M::READY)? / speed + link(M::READY, motion)? / speed)
    } else {
        Ok(0.0 + link(current, motion)? / speed)
    }
}
