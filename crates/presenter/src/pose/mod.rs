//! One object's part transforms.

mod blocks;
mod kernel;
mod slerp;

use std::sync::Arc;

use acanim_csequence::NotFinite;
use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Clip, Frame, Model, PartBlock, PlacementId};
use educe::Educe;

use acanim_hooks::limits;
use acanim_runtime::Cursor;
pub(crate) use blocks::Blocks;
use fearless_simd::Level;
use glam::Affine3A;
use kernel::Job;
pub(crate) use kernel::{Next, Transforms};
pub use slerp::slerp;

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
///
/// ```
/// use acanim_presenter::dat_schema::sample;
/// use acanim_presenter::runtime::Cursor;
/// use acanim_presenter::{Pose, PoseMode};
///
/// let assets = sample::assets()?;
/// let (mut pose, walk) = (Pose::new(assets.load(sample::HUMAN)?), assets.load(sample::WALK)?);
/// assert!(pose.sample(Cursor::new(&walk, 3, 4, 0.25), PoseMode::Blended));
/// assert_eq!(pose.visuals().len(), 34);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Educe)]
#[educe(Clone)]
pub struct Pose {
    parts: Box<[Transforms]>,
    model: Shared<Model>,
    scale: f32,
}

impl Pose {
    /// A model's parts in its resting placement.
    pub fn new(model: Arc<Model>) -> Self {
        let rest = model.placement_or_default(PlacementId::RESTING).map(|(_, clip)| clip.clone());
        Self::at_rest(model.meshes().len(), model, rest.as_ref())
    }

    pub(crate) fn at_rest(part_count: usize, model: Arc<Model>, rest: Option<&Arc<Clip>>) -> Self {
        let mut parts: Box<[Transforms]> = vec![Transforms::default(); part_count].into();
        for (block, parts) in parts.chunks_mut(PartBlock::LANES).enumerate() {
            parts.copy_from_slice(&block_at_rest(&model, rest, block)[..parts.len()]);
        }
        Self { parts, model: Shared(model), scale: 1.0 }
    }

    /// A part's transforms at rest, for one that has been added since the pose was last updated.
    #[cold]
    pub(crate) fn part_at_rest(&self, part: usize, rest: Option<&Arc<Clip>>) -> Transforms {
        block_at_rest(&self.model, rest, part / PartBlock::LANES)[part % PartBlock::LANES]
    }

    #[inline]
    pub(crate) fn parts(&self) -> &[Transforms] {
        &self.parts
    }

    #[cfg(feature = "save")]
    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    /// The number of parts.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// Changes the number of parts. Those that remain keep their pose; new ones take theirs from
    /// `rest`.
    pub fn set_part_count(&mut self, part_count: usize, rest: Option<&Arc<Clip>>) {
        let mut parts = Self::at_rest(part_count, Arc::clone(&self.model), rest).parts;
        parts.iter_mut().zip(&self.parts).for_each(|(new, kept)| *new = *kept);
        self.parts = parts;
    }

    /// The object's scale.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Scales every part, also those that the latest sample didn't reach.
    ///
    /// # Errors
    /// The scale isn't finite, or is over a million in size, so that a transform might not be.
    #[inline]
    pub fn set_scale(&mut self, scale: f32) -> Result<(), NotFinite> {
        NotFinite::unless(scale.is_finite(), "scale")?;
        NotFinite::unless(scale.abs() <= limits::SCALE.max() as f32, "pose at so large a scale")?;
        self.scale = scale;
        Ok(())
    }

    /// Poses the parts, and returns whether any moved.
    ///
    /// Parts beyond the clip's keep what they had, and the clip's extra parts are ignored. If
    /// `from` is out of range nothing moves, and if `to` is there is no blend. Nor is there for a
    /// part that leaps by over 4 m or 120° between the two keyframes.
    #[inline]
    pub fn sample(&mut self, cursor: Cursor<'_>, mode: PoseMode) -> bool {
        self.sample_before(Next::default(), cursor, mode)
    }

    /// Does [`Self::sample`], and meanwhile asks for the memory of the `next` pose.
    #[inline]
    pub(crate) fn sample_before(
        &mut self,
        next: Next<'_>,
        cursor: Cursor<'_>,
        mode: PoseMode,
    ) -> bool {
        let count = cursor.clip.part_count().min(self.parts.len());
        let job = Job { next, ..job(cursor, mode, self.model.scale_blocks()) };
        kernel::pose(Level::new(), job, &mut self.parts[..count])
    }

    /// Poses every part at `from`, or some of the way from there to `to`. Returns whether any moved.
    #[inline]
    pub(crate) fn blend(
        &mut self,
        from: &Blocks,
        to: Option<(&Blocks, f32)>,
        next: Next<'_>,
    ) -> bool {
        let to = to.map(|(to, weight)| (&*to.0, weight));
        let job = Job { from: &from.0, to, scales: self.model.scale_blocks(), next };
        kernel::pose(Level::new(), job, &mut self.parts)
    }

    /// A part's rigid transform: its rotation, and its origin times the object's scale.
    #[inline]
    pub fn rigid(&self, part: usize) -> Option<Frame> {
        self.parts.get(part).map(|part| part.rigid(self.scale))
    }

    /// A part's visual transform.
    #[inline]
    pub fn visual(&self, part: usize) -> Option<Affine3A> {
        self.parts.get(part).map(|part| part.visual(self.scale))
    }

    /// Every part's visual transform, in order.
    #[inline]
    pub fn visuals(&self) -> impl ExactSizeIterator<Item = Affine3A> {
        let scale = self.scale;
        self.parts.iter().map(move |part| part.visual(scale))
    }
}

#[inline]
fn job<'a>(
    cursor: Cursor<'a>,
    mode: PoseMode,
    scales: &'a [[[f32; PartBlock::LANES]; 3]],
) -> Job<'a> {
    let blends = mode == PoseMode::Blended && cursor.from != cursor.to && cursor.weight > 0.0;
    let to = blends.then(|| (cursor.clip.blocks(cursor.to), cursor.weight.min(1.0)));
    Job { from: cursor.clip.blocks(cursor.from), to, scales, next: Next::default() }
}

/// Eight parts in the placement `rest`. Those that it lacks are at the identity.
fn block_at_rest(
    model: &Model,
    rest: Option<&Arc<Clip>>,
    block: usize,
) -> [Transforms; PartBlock::LANES] {
    let from = rest.and_then(|rest| rest.blocks(0).get(block)).unwrap_or(&PartBlock::IDENTITY);
    let scales = model.scale_blocks().get(block..).unwrap_or_default();
    let mut parts = [Transforms::default(); PartBlock::LANES];
    kernel::pose(
        Level::new(),
        Job { from: std::slice::from_ref(from), to: None, scales, next: Next::default() },
        &mut parts,
    );
    parts
}
