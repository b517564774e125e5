//! A pose that is kept in the form of a keyframe, so that it can be blended with another.

use acanim_dat_schema::{Frame, PartBlock};
use acanim_runtime::Cursor;
use educe::Educe;
use fearless_simd::Level;

use super::{Pose, PoseMode, job, kernel};

const LANES: usize = PartBlock::LANES;

/// Each part's origin and rotation, before any scale.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Blocks(pub(crate) Vec<PartBlock>);

impl Blocks {
    pub(crate) fn of(pose: &Pose) -> Self {
        let mut blocks = Self(Vec::with_capacity(pose.part_count().div_ceil(LANES)));
        blocks.copy_from(pose);
        blocks
    }

    pub(crate) fn copy_from(&mut self, pose: &Pose) {
        self.fill(pose.parts().iter().map(|part| part.rigid(1.0)));
    }

    pub(crate) fn fill(&mut self, parts: impl ExactSizeIterator<Item = Frame>) {
        self.0.clear();
        self.0.resize(parts.len().div_ceil(LANES), PartBlock::IDENTITY);
        parts.enumerate().for_each(|(index, part)| self.0[index / LANES].set(index, part));
    }

    /// Whether any of the first `part_count` parts differs. The rest of a block is only padding.
    #[inline]
    pub(crate) fn differs_from(&self, other: &Self, part_count: usize) -> bool {
        (0..part_count).any(|index| self.part(index) != other.part(index))
    }

    pub(crate) fn part(&self, index: usize) -> Option<Frame> {
        self.0.get(index / LANES).map(|block| block.get(index))
    }

    /// Poses the first `part_count` parts as [`Pose::sample`] would. Those that the cursor's clip
    /// doesn't reach are left alone; returns how many it does.
    #[inline]
    pub(crate) fn sample(
        &mut self,
        cursor: Cursor<'_>,
        mode: PoseMode,
        part_count: usize,
    ) -> usize {
        let reached = cursor.clip.part_count();
        // The kernel writes whole blocks, so a short clip's last one is put right afterwards.
        let shared = self.0.get(reached / LANES).copied().filter(|_| reached < part_count);
        kernel::sample_blocks(Level::new(), job(cursor, mode, &[]), &mut self.0);
        if let Some(old) = shared {
            (reached % LANES..LANES)
                .for_each(|lane| self.0[reached / LANES].set(lane, old.get(lane)));
        }
        reached
    }

    /// Takes these parts from `other`.
    #[inline]
    pub(crate) fn copy_parts(&mut self, other: &Self, parts: std::ops::Range<usize>) {
        for index in parts {
            if let Some((block, part)) = self.0.get_mut(index / LANES).zip(other.part(index)) {
                block.set(index, part);
            }
        }
    }
}
