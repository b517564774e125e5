//! All that is needed to pose an object's parts, and the ways of reading them.

use acanim_dat_schema::{Clip, Frame, Model, PartBlock};
use acanim_runtime::Cursor;
use fearless_simd::Level;
use glam::{Affine3A, Mat4};

use super::PoseMode;
use super::kernel::{self, LANES, MatrixSlot};

/// A place in a clip: two keyframes, and how far it is from one to the other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample<'a> {
    pub(crate) clip: Option<&'a Clip>,
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) weight: f32,
}

impl<'a> Sample<'a> {
    /// `None` if the clip lacks the cursor's first keyframe.
    #[inline]
    pub(crate) fn at(cursor: Cursor<'a>, mode: PoseMode) -> Option<Self> {
        let count = cursor.clip.frame_count();
        let (to, weight) = match mode == PoseMode::Blended && cursor.to < count {
            true => (cursor.to, cursor.weight),
            false => (cursor.from, 0.0),
        };
        let (clip, from, to) = (Some(&**cursor.clip), cursor.from as u32, to as u32);
        (cursor.from < count).then_some(Self { clip, from, to, weight })
    }

    /// Whether it lies between two keyframes, and not on one.
    #[inline]
    pub(crate) fn blends(&self) -> bool {
        self.from != self.to && self.weight > 0.0
    }

    /// How many parts it poses.
    #[inline]
    pub(crate) fn part_count(&self) -> usize {
        self.clip.map_or(0, Clip::part_count)
    }

    /// Whether the two are sure to give the same pose.
    #[inline]
    pub(crate) fn poses_as(&self, other: &Self) -> bool {
        let place = |it: &Self| {
            (it.clip.map(std::ptr::from_ref), it.from, it.blends().then_some((it.to, it.weight)))
        };
        place(self) == place(other)
    }

    /// Writes its pose of `parts` into `blocks`, as far as both go. Returns whether any part moved.
    pub(crate) fn write(self, parts: std::ops::Range<usize>, blocks: &mut [PartBlock]) -> bool {
        let end = parts.end.min(self.part_count());
        let (recipe, mut moved) = (Recipe { sample: self, ..Recipe::default() }, false);
        let reached = blocks.iter_mut().enumerate().take(end.div_ceil(LANES));
        for (index, block) in reached.skip(parts.start / LANES) {
            let (posed, old) = (recipe.block(index), *block);
            match parts.start.max(index * LANES)..end.min((index + 1) * LANES) {
                whole if whole.len() == LANES => *block = posed,
                some => some.for_each(|part| block.set(part, posed.get(part))),
            }
            moved = moved || *block != old;
        }
        moved
    }
}

/// How to work out an object's parts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recipe<'a> {
    pub(crate) sample: Sample<'a>,
    /// A second sample to blend towards, and its share.
    pub(crate) towards: Option<(Sample<'a>, f32)>,
    /// The parts that a sample's clip doesn't reach. Any beyond these are at the identity.
    pub(crate) kept: &'a [PartBlock],
    /// The parts from this index on have only just been added, and are in this resting pose.
    pub(crate) added: Option<(usize, &'a [PartBlock])>,
    pub(crate) part_count: usize,
    pub(crate) part_scales: &'a [[[f32; LANES]; 3]],
    pub(crate) scale: f32,
}

impl<'a> Recipe<'a> {
    /// The recipe of parts that are all in `kept`.
    #[inline]
    pub(crate) fn still(model: &'a Model, kept: &'a [PartBlock], count: usize, scale: f32) -> Self {
        let part_scales = model.scale_blocks();
        Self { kept, part_count: count, part_scales, scale, ..Self::default() }
    }

    #[inline]
    pub(super) fn is_one_sample(&self) -> bool {
        self.towards.is_none() && self.added.is_none()
    }

    /// The keyframe that has all of its parts, if it takes no blending.
    #[inline]
    pub(super) fn keyframe(&self) -> Option<&'a [PartBlock]> {
        let blocks = self.sample.clip?.blocks(self.sample.from as usize);
        let is_whole = !blocks.is_empty() && self.sample.part_count() >= self.part_count;
        (is_whole && self.is_one_sample() && !self.sample.blends()).then_some(blocks)
    }

    /// Poses one part without the other seven of its block, if it can. Usually it can.
    #[inline(always)]
    fn lone_part(&self, part: usize) -> Option<Frame> {
        let Sample { clip, from, to, weight } = self.sample;
        let at = |keyframe: u32| clip?.part(keyframe as usize, part);
        let from = at(from).filter(|_| self.is_one_sample())?;
        if self.sample.blends() { kernel::blend_near(from, at(to)?, weight) } else { Some(from) }
    }

    fn block(&self, index: usize) -> PartBlock {
        kernel::block(Level::new(), self, index)
    }

    /// A part's rotation, and its origin times the object's scale.
    #[inline(always)]
    pub(crate) fn rigid(&self, part: usize) -> Frame {
        let Frame { origin, rotation } =
            self.lone_part(part).unwrap_or_else(|| self.block(part / LANES).get(part));
        Frame::new(origin * self.scale, rotation)
    }

    /// Fills `out` with the world matrices of the first parts.
    #[inline]
    pub(crate) fn write_matrices(&self, root: &Frame, out: &mut [impl MatrixSlot]) {
        kernel::matrices(Level::new(), self, Some(root), 0, out);
    }

    /// Reads parts' matrices one by one: in the world if there is a `root`, and otherwise in the
    /// object's space.
    #[inline]
    pub(crate) fn reader(self, root: Option<Frame>) -> Reader<'a> {
        Reader { recipe: self, root, batch: usize::MAX, matrices: [Mat4::ZERO; BATCH] }
    }
}

/// How many parts a [`Reader`] poses at a time.
const BATCH: usize = 3 * LANES;

/// Keeps the last few matrices, so that reading parts in order poses each once.
#[derive(Debug)]
pub(crate) struct Reader<'a> {
    recipe: Recipe<'a>,
    root: Option<Frame>,
    batch: usize,
    matrices: [Mat4; BATCH],
}

impl Reader<'_> {
    #[inline]
    pub(crate) fn matrix(&mut self, part: usize) -> &Mat4 {
        if part / BATCH != self.batch {
            self.pose_batch(part / BATCH);
        }
        &self.matrices[part % BATCH]
    }

    #[inline]
    pub(crate) fn affine(&mut self, part: usize) -> Affine3A {
        Affine3A::from_mat4(*self.matrix(part))
    }

    fn pose_batch(&mut self, batch: usize) {
        self.batch = batch;
        let count = self.recipe.part_count.saturating_sub(batch * BATCH).min(BATCH);
        let (first, out) = (batch * BATCH / LANES, &mut self.matrices[..count]);
        kernel::matrices(Level::new(), &self.recipe, self.root.as_ref(), first, out);
    }
}
