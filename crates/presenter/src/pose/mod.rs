//! One object's part transforms.

mod kernel;
mod slerp;

use std::sync::Arc;

use acanim_csequence::NotFinite;
use acanim_dat_schema::{Clip, Frame, Model, PartBlock, PlacementId};

use acanim_runtime::Cursor;
use fearless_simd::Level;
use glam::{Affine3A, Vec3A};
use kernel::{Block, Job};
pub use slerp::slerp;

const LANES: usize = PartBlock::LANES;

/// How a cursor becomes a pose. The choice changes no hook, completion or root motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PoseMode {
    /// Between two keyframes.
    #[default]
    Blended,
    /// The current keyframe, as the client draws it.
    Keyframe,
}

/// Two transforms for each part of an object, in the object's space.
///
/// The rigid one places emitters, lights and children, and is never stretched. The visual one draws
/// the mesh, and includes the part's own scale and the object's.
#[derive(Clone, Debug)]
pub struct Pose {
    blocks: Box<[Block]>,
    model: Arc<Model>,
    part_count: usize,
    scale: f32,
}

impl Pose {
    /// A model's parts in its resting placement.
    pub fn new(model: Arc<Model>) -> Self {
        let rest = model.placement_or_default(PlacementId::RESTING).map(|(_, clip)| clip.clone());
        Self::at_rest(model.meshes().len(), model, rest.as_ref())
    }

    /// Parts that `rest` lacks are at the identity.
    pub(crate) fn at_rest(part_count: usize, model: Arc<Model>, rest: Option<&Arc<Clip>>) -> Self {
        let identities = vec![PartBlock::IDENTITY; part_count.div_ceil(LANES)];
        let blocks =
            identities.iter().map(|&frames| Block { frames, basis: Default::default() }).collect();
        let mut pose = Self { blocks, model, part_count, scale: 1.0 };
        pose.run(&identities, None, part_count);
        if let Some(rest) = rest {
            pose.sample(Cursor::new(rest, 0, 0, 0.0), PoseMode::Keyframe);
        }
        pose
    }

    /// The number of parts.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.part_count
    }

    /// Changes the number of parts. Those that remain keep their pose; new ones take theirs from `rest`.
    pub fn set_part_count(&mut self, part_count: usize, rest: Option<&Arc<Clip>>) {
        let kept: Vec<PartBlock> = self.blocks.iter().map(|block| block.frames).collect();
        let kept_count = self.part_count;
        *self = Self { scale: self.scale, ..Self::at_rest(part_count, self.model.clone(), rest) };
        self.run(&kept, None, kept_count);
    }

    /// The object's scale.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Scales every part, also those that the latest sample didn't reach.
    #[inline]
    pub fn set_scale(&mut self, scale: f32) -> Result<(), NotFinite> {
        NotFinite::unless(scale.is_finite(), "scale").map(|()| self.scale = scale)
    }

    /// Poses the parts, and returns whether any moved.
    ///
    /// Parts beyond the clip's keep what they had, and the clip's extra parts are ignored. If `from` is
    /// out of range nothing moves, and if `to` is there is no blend.
    #[inline]
    pub fn sample(&mut self, cursor: Cursor<'_>, mode: PoseMode) -> bool {
        let blends = mode == PoseMode::Blended && cursor.from != cursor.to && cursor.weight > 0.0;
        let to = blends.then(|| (cursor.clip.blocks(cursor.to), cursor.weight.min(1.0)));
        self.run(cursor.clip.blocks(cursor.from), to, cursor.clip.part_count())
    }

    #[inline]
    fn run(&mut self, from: &[PartBlock], to: Option<(&[PartBlock], f32)>, count: usize) -> bool {
        let job =
            Job { from, to, scales: self.model.scale_blocks(), count: count.min(self.part_count) };
        kernel::pose(Level::new(), job, &mut self.blocks)
    }

    /// A part's rigid transform: its rotation, and its origin times the object's scale.
    #[inline]
    pub fn rigid(&self, part: usize) -> Option<Frame> {
        let frame = self.block_of(part)?.frames.get(part);
        Some(Frame::new(frame.origin * self.scale, frame.rotation))
    }

    /// A part's visual transform.
    #[inline]
    pub fn visual(&self, part: usize) -> Option<Affine3A> {
        self.block_of(part).map(|block| visual(block, part % LANES, self.scale))
    }

    /// Every part's visual transform, in order.
    #[inline]
    pub fn visuals(&self) -> impl ExactSizeIterator<Item = Affine3A> {
        (0..self.part_count)
            .map(|part| visual(&self.blocks[part / LANES], part % LANES, self.scale))
    }

    #[inline]
    fn block_of(&self, part: usize) -> Option<&Block> {
        self.blocks.get(part / LANES).filter(|_| part < self.part_count)
    }
}

#[inline(always)]
fn visual(block: &Block, lane: usize, scale: f32) -> Affine3A {
    let column = |[x, y, z]: &[[f32; LANES]; 3]| Vec3A::new(x[lane], y[lane], z[lane]) * scale;
    let [x, y, z] = &block.basis;
    Affine3A::from_cols(column(x), column(y), column(z), column(&block.frames.origin))
}
