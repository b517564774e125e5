//! Working out parts' transforms from clips.

mod kernel;
mod recipe;
mod slerp;

use std::sync::Arc;

use acanim_csequence::NotFinite;
use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Clip, Frame, Model, PartBlock, PlacementId};
use acanim_hooks::limits;
use acanim_runtime::Cursor;
use educe::Educe;
use glam::Affine3A;
use kernel::LANES;
pub use kernel::MatrixSlot;
pub(crate) use recipe::{Recipe, Sample};
pub use slerp::slerp;
pub(crate) use slerp::unit_slerp;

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
    blocks: Vec<PartBlock>,
    part_count: usize,
    model: Shared<Model>,
    scale: f32,
}

impl Pose {
    /// A model's parts in its resting placement.
    pub fn new(model: Arc<Model>) -> Self {
        let rest = model.placement_or_default(PlacementId::RESTING).map(|(_, clip)| clip);
        let mut pose =
            Self { blocks: Vec::new(), part_count: 0, model: Shared(model.clone()), scale: 1.0 };
        pose.set_part_count(model.meshes().len(), rest);
        pose
    }

    /// The number of parts.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.part_count
    }

    /// Changes the number of parts. Those that remain keep their pose; new ones take theirs from
    /// `rest`.
    pub fn set_part_count(&mut self, part_count: usize, rest: Option<&Arc<Clip>>) {
        self.blocks.resize(part_count.div_ceil(LANES), PartBlock::IDENTITY);
        put_at_rest(&mut self.blocks, self.part_count..part_count, rest);
        self.part_count = part_count;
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
    /// `from` is out of range, nothing moves. If `to` is out of range, nothing is blended. A part
    /// that leaps by over 4 m or 120° between the two keyframes isn't blended either.
    #[inline]
    pub fn sample(&mut self, cursor: Cursor<'_>, mode: PoseMode) -> bool {
        let cursor = Cursor::new(cursor.clip, cursor.from, cursor.to, cursor.weight);
        Sample::at(cursor, mode).is_some_and(|it| it.write(0..self.part_count, &mut self.blocks))
    }

    /// A part's rigid transform: its rotation, and its origin times the object's scale.
    #[inline]
    pub fn rigid(&self, part: usize) -> Option<Frame> {
        (part < self.part_count).then(|| self.recipe().rigid(part))
    }

    /// A part's visual transform.
    #[inline]
    pub fn visual(&self, part: usize) -> Option<Affine3A> {
        (part < self.part_count).then(|| self.recipe().reader(None).affine(part))
    }

    /// Every part's visual transform, in order.
    #[inline]
    pub fn visuals(&self) -> impl ExactSizeIterator<Item = Affine3A> {
        let mut reader = self.recipe().reader(None);
        (0..self.part_count).map(move |part| reader.affine(part))
    }

    #[inline]
    fn recipe(&self) -> Recipe<'_> {
        Recipe::still(&self.model, &self.blocks, self.part_count, self.scale)
    }
}

/// Gives `parts` their place in the placement `rest`, or the identity if that lacks them.
pub(crate) fn put_at_rest(
    blocks: &mut [PartBlock],
    parts: std::ops::Range<usize>,
    rest: Option<&Arc<Clip>>,
) {
    for part in parts {
        blocks[part / LANES]
            .set(part, rest.and_then(|rest| rest.part(0, part)).unwrap_or_default());
    }
}
