//! The poses between which a body's parts glide, kept as places in clips.

use std::sync::Arc;

use acanim_dat_schema::shared::{Shared, SharedList};
use acanim_dat_schema::{Clip, PartBlock};
use acanim_runtime::{Body, Cursor};
use educe::Educe;

use crate::PoseMode;
use crate::pose::{Recipe, Sample, put_at_rest};

/// A [`Sample`] that keeps its clip alive.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct KeptSample {
    pub(super) clip: Option<Shared<Clip>>,
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) weight: f32,
}

impl KeptSample {
    #[inline]
    pub(super) fn get(&self) -> Sample<'_> {
        let Self { from, to, weight, .. } = *self;
        Sample { clip: self.clip.as_ref().map(|clip| &*clip.0), from, to, weight }
    }
}

/// The keyframes that were playing at the newer step. Saved files have its fields in this order.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Run {
    pub(super) low: u32,
    pub(super) high: u32,
    pub(super) loops: bool,
    /// How many keyframes play, at their rate, between the two steps. It is negative if they play
    /// backwards, and 0 if the parts aren't to follow them.
    pub(super) played: f32,
}

/// The parts that the playing clip is too short to reach. They stay as an earlier clip left them.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Leftover {
    pub(super) blocks: SharedList<PartBlock>,
    reach: f32,
}

impl Leftover {
    pub(super) fn new(blocks: impl IntoIterator<Item = PartBlock>) -> Self {
        let blocks = SharedList::from_iter(blocks);
        Self { reach: reach_of(&blocks), blocks }
    }
}

fn reach_of(blocks: &[PartBlock]) -> f32 {
    blocks.iter().map(PartBlock::reach).fold(0.0, f32::max)
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Poses {
    pub(super) older: KeptSample,
    pub(super) newer: KeptSample,
    pub(super) run: Run,
    /// Most bodies never play a short clip, and have none.
    pub(super) leftover: Option<Leftover>,
    pub(super) part_count: usize,
}

/// The placement that shows when nothing plays.
pub(super) fn rest_of(body: &Body) -> Option<&Arc<Clip>> {
    body.actor().sequencer().sequence().placement()
}

impl Poses {
    pub(super) fn at_rest(body: &Body) -> Self {
        let newer = KeptSample { clip: rest_of(body).cloned().map(Shared), ..Default::default() };
        let part_count = body.parts().len();
        Self { older: newer.clone(), newer, run: Run::default(), leftover: None, part_count }
    }

    /// Makes the newer pose the older, for a step that came `interval` seconds after the last.
    #[inline(always)]
    pub(super) fn step(&mut self, body: &Body, interval: f32, mode: PoseMode) {
        self.end_glide();
        let sequence = body.actor().sequencer().sequence();
        if let Some(node) = sequence.current().filter(|_| mode == PoseMode::Blended) {
            self.run = Run {
                low: node.low().min(node.high()),
                high: node.low().max(node.high()),
                loops: sequence.current_index() == sequence.cycle_index(),
                played: node.framerate() * interval,
            };
        }
    }

    #[inline]
    pub(super) fn end_glide(&mut self) {
        self.older.clone_from(&self.newer);
        self.run.played = 0.0;
    }

    /// Replaces the newer pose, and returns whether the parts may have moved.
    #[inline]
    pub(super) fn take(&mut self, cursor: Cursor<'_>, mode: PoseMode) -> bool {
        let Some(sample) = Sample::at(cursor, mode) else { return false };
        let moved = !sample.poses_as(&self.newer.get());
        if !self.newer.clip.as_ref().is_some_and(|clip| Arc::ptr_eq(clip, cursor.clip)) {
            self.leave_parts_from(sample.part_count());
            self.newer.clip = Some(Shared(cursor.clip.clone()));
        }
        (self.newer.from, self.newer.to, self.newer.weight) =
            (sample.from, sample.to, sample.weight);
        moved
    }

    /// Keeps the newer pose of the parts from `first` on, as the next clip doesn't reach them.
    #[cold]
    fn leave_parts_from(&mut self, first: usize) {
        let count = self.part_count;
        let end = self.newer.get().part_count().min(count);
        if first >= end {
            return;
        }
        if self.older.get().part_count() < end {
            self.freeze_older();
        }
        edit(&mut self.leftover, count, |blocks| _ = self.newer.get().write(first..end, blocks));
    }

    /// Stores the whole of the older pose, because leftover parts that it shows are about to change.
    /// That only happens if the body is sampled again between two steps.
    fn freeze_older(&mut self) {
        let (sample, kept, part_count) = (self.older.get(), self.kept(), self.part_count);
        let recipe = Recipe { sample, kept, part_count, scale: 1.0, ..Recipe::default() };
        let parts: Vec<_> = (0..part_count).map(|part| recipe.rigid(part)).collect();
        let clip = Some(Shared(Arc::new(Clip::of_pose(&parts))));
        self.older = KeptSample { clip, ..KeptSample::default() };
    }

    /// Follows any change in the body's parts since `revision`, and returns whether some came or
    /// went. Those that remain keep their pose, and new ones are at rest.
    #[cold]
    pub(super) fn recount(&mut self, body: &Body, revision: u32) -> bool {
        let (kept, count) = (body.parts_kept_since(revision), body.parts().len());
        if kept == count && count == self.part_count {
            return false;
        }
        self.leave_parts_from(0);
        edit(&mut self.leftover, count, |blocks| put_at_rest(blocks, kept..count, rest_of(body)));
        (self.older, self.newer, self.part_count) = (Default::default(), Default::default(), count);
        true
    }

    #[inline]
    pub(super) fn kept(&self) -> &[PartBlock] {
        self.leftover.as_ref().map_or(&[], |leftover| &leftover.blocks)
    }

    #[inline]
    pub(super) fn differ(&self) -> bool {
        !self.older.get().poses_as(&self.newer.get())
    }

    /// Whether its newer pose is sure to equal that of `other`.
    pub(super) fn ends_as(&self, other: &Self) -> bool {
        self.part_count == other.part_count
            && self.newer.get().poses_as(&other.newer.get())
            && (std::ptr::eq(self.kept(), other.kept()) || self.kept() == other.kept())
    }

    /// The furthest that a part's origin can be from the root during the glide, before any scale.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        let of = |sample: &KeptSample| sample.clip.as_ref().map_or(0.0, |clip| clip.reach());
        let leftover = self.leftover.as_ref().map_or(0.0, |leftover| leftover.reach);
        of(&self.older).max(of(&self.newer)).max(leftover)
    }

    /// The pose at `progress`, as a sample and perhaps a second one to blend towards.
    #[inline(always)]
    pub(super) fn between(&self, progress: f32) -> (Sample<'_>, Option<(Sample<'_>, f32)>) {
        let (older, newer) = (self.older.get(), self.newer.get());
        if progress >= 1.0 {
            return (newer, None);
        }
        match self.run.between(older, newer, progress) {
            Some(sample) => (sample, None),
            None => (older, (progress > 0.0 && self.differ()).then_some((newer, progress))),
        }
    }
}

/// Changes the leftover parts of a body that has `part_count` parts.
fn edit(leftover: &mut Option<Leftover>, part_count: usize, change: impl FnOnce(&mut [PartBlock])) {
    let Leftover { blocks, reach } = leftover.get_or_insert_with(|| Leftover::new([]));
    if blocks.len() != part_count.div_ceil(PartBlock::LANES) {
        blocks.resize(part_count.div_ceil(PartBlock::LANES), PartBlock::IDENTITY);
    }
    change(blocks.edit());
    *reach = reach_of(blocks);
}

impl Run {
    /// If playback simply ran on from one sample to the other, the place that it passed on the way.
    /// Posing that takes one blend, where blending the two poses would take three.
    #[inline(always)]
    fn between<'a>(&self, older: Sample<'a>, newer: Sample<'a>, share: f32) -> Option<Sample<'a>> {
        let (last, backwards) = (self.high - self.low, self.played < 0.0);
        // Keyframes are counted in the order in which they play.
        let place = |keyframe: u32| match backwards {
            true => self.high.wrapping_sub(keyframe),
            false => keyframe.wrapping_sub(self.low),
        };
        let keyframe = |place: u32| if backwards { self.high - place } else { self.low + place };
        let next = |place: u32| match place < last {
            true => place + 1,
            false if self.loops => 0,
            false => last,
        };
        let (start, end) = (place(older.from), place(newer.from));
        let wraps = self.loops && (end, newer.weight) < (start, older.weight);
        let crossed =
            i64::from(end) - i64::from(start) + if wraps { i64::from(last) + 1 } else { 0 };
        let played = crossed as f32 + (newer.weight - older.weight);
        let ran_on = std::ptr::eq(older.clip?, newer.clip?)
            && start.max(end) <= last
            && place(older.to) == next(start)
            && played > 0.0
            && self.played != 0.0
            && (played - self.played.abs()).abs() <= 0.5;
        if !ran_on {
            return None;
        }
        let past_start = older.weight + played * share;
        let whole = (past_start as i32).min(crossed as i32);
        let from = start + whole as u32;
        let from = if from > last { from - (last + 1) } else { from };
        let weight = (past_start - whole as f32).min(1.0);
        Some(Sample { clip: newer.clip, from: keyframe(from), to: keyframe(next(from)), weight })
    }
}
