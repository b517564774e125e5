//! One object's part transforms.

mod kernel;
mod slerp;

use std::sync::Arc;

use acanim_csequence::NotFinite;
use acanim_dat_schema::{Clip, Frame, Model, PartBlock, PlacementId};

use acanim_runtime::Cursor;
use fearless_simd::Level;
use glam::Affine3A;
use kernel::{Job, Transforms};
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
#[derive(Clone, Debug)]
pub struct Pose {
    parts: Box<[Transforms]>,
    model: Arc<Model>,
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
        let mut parts: Box<[Transforms]> = vec![Transforms::default(); part_count].into();
        let from = &vec![PartBlock::IDENTITY; part_count.div_ceil(PartBlock::LANES)];
        kernel::pose(
            Level::new(),
            Job { from, to: None, scales: model.scale_blocks(), changed: true },
            &mut parts,
        );
        let mut pose = Self { parts, model, scale: 1.0 };
        if let Some(rest) = rest {
            pose.sample(Cursor::new(rest, 0, 0, 0.0), PoseMode::Keyframe);
        }
        pose
    }

    /// The number of parts.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// Changes the number of parts. Those that remain keep their pose; new ones take theirs from
    /// `rest`.
    pub fn set_part_count(&mut self, part_count: usize, rest: Option<&Arc<Clip>>) {
        let mut parts = Self::at_rest(part_count, self.model.clone(), rest).parts;
        parts.iter_mut().zip(&self.parts).for_each(|(new, kept)| *new = *kept);
        self.parts = parts;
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
    /// Parts beyond the clip's keep what they had, and the clip's extra parts are ignored. If
    /// `from` is out of range nothing moves, and if `to` is there is no blend.
    #[inline]
    pub fn sample(&mut self, cursor: Cursor<'_>, mode: PoseMode) -> bool {
        self.sample_after(false, cursor, mode)
    }

    /// Returns `changed || self.sample(cursor, mode)`, but always samples. Comparing with the old
    /// pose has to wait for memory, where overwriting it doesn't, so a caller that knows better
    /// says so.
    #[inline]
    pub(crate) fn sample_after(
        &mut self,
        changed: bool,
        cursor: Cursor<'_>,
        mode: PoseMode,
    ) -> bool {
        let blends = mode == PoseMode::Blended && cursor.from != cursor.to && cursor.weight > 0.0;
        let to = blends.then(|| (cursor.clip.blocks(cursor.to), cursor.weight.min(1.0)));
        let job = Job {
            from: cursor.clip.blocks(cursor.from),
            to,
            scales: self.model.scale_blocks(),
            changed,
        };
        let count = cursor.clip.part_count().min(self.parts.len());
        kernel::pose(Level::new(), job, &mut self.parts[..count])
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
