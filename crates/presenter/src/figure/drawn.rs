//! Reading one body's root and parts.

use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, GfxObjId, Holding};
use acanim_hooks::PartEffects;
use acanim_runtime::{Body, Part};
use glam::Affine3A;

use super::{Figure, Grip, rest_of};
use crate::pose::Transforms;

/// Why an object or a part has no pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// The key's object has been removed.
    #[error("there is no such object")]
    NoSuchObject,
    /// The object is out of the world.
    #[error("the object is out of the world")]
    OutOfWorld,
    /// No frame has run since it entered or was attached, or the part that holds it is unavailable.
    #[error("the object hasn't been posed where it is now")]
    NotPosed,
    /// The object has no part of this index.
    #[error("there is no part {0}")]
    NoSuchPart(usize),
    /// The host has no mesh for this part.
    #[error("part {0} is unavailable")]
    Unavailable(usize),
}

/// One part to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawPart {
    /// Its index in the Setup, which never shifts. A host keeps its surface overrides by it.
    pub index: usize,
    /// Its mesh.
    pub mesh: GfxObjId,
    /// From the mesh to the object's space. In the world it is `posed.root().to_affine() * visual`.
    pub visual: Affine3A,
    /// What hooks have done to it.
    pub effects: PartEffects,
}

/// A body's root and parts, as its [`Figure`] was last updated. Meshes and effects are the body's
/// present ones.
#[derive(Clone, Copy, Debug)]
pub struct Drawn<'a> {
    figure: &'a Figure,
    body: &'a Body,
    /// Parts beyond these were added since the update, and so are at rest.
    posed: &'a [Transforms],
}

impl<'a> Drawn<'a> {
    #[inline]
    pub(super) fn new(figure: &'a Figure, body: &'a Body) -> Self {
        let mut posed = figure.pose.parts();
        if figure.seen.parts != body.revision().parts {
            posed = &posed[..posed.len().min(body.parts_kept_since(figure.seen.parts))];
        }
        Self { figure, body, posed }
    }

    /// Its root in the world, which has no scale.
    #[inline]
    pub fn root(&self) -> Frame {
        self.figure.root
    }

    /// The scale that the parts were posed with.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.figure.pose.scale()
    }

    /// A part's rigid transform in the body's space. A part that isn't drawn has one too.
    ///
    /// # Errors
    /// There is no such part, or it is unavailable.
    #[inline]
    pub fn rigid(&self, part: usize) -> Result<Frame, LookupError> {
        if !self.body.parts().get(part).ok_or(LookupError::NoSuchPart(part))?.available {
            return Err(LookupError::Unavailable(part));
        }
        Ok(self.transforms(part).rigid(self.scale()))
    }

    /// Where a part is in the world, for an emitter, a light or a sound. Part `0xFFFFFFFF`, as
    /// hooks give it, is the root.
    ///
    /// # Errors
    /// There is no such part, or it is unavailable.
    pub fn part_in_world(&self, part: usize) -> Result<Frame, LookupError> {
        if part == u32::MAX as usize {
            return Ok(self.root());
        }
        let mut frame = self.root();
        frame.combine(&self.rigid(part)?);
        Ok(frame)
    }

    /// The root of something that it holds, or `None` if the holding part is unavailable.
    /// [`Model::holding`](acanim_dat_schema::Model::holding) finds a location.
    #[inline]
    pub fn held_root(&self, holding: &Holding) -> Option<Frame> {
        Grip::of(self.body, holding)?.root(self.root(), |part| self.rigid(part).ok())
    }

    /// The parts that are available and not no-draw, in order. A body that is out of the world has
    /// none.
    #[inline]
    pub fn draw_list(&self) -> impl Iterator<Item = DrawPart> + use<'a> {
        let this = *self;
        let parts = if self.body.is_in_world() { self.body.parts() } else { &[] };
        let parts = parts.iter().zip(self.body.effects().parts()).enumerate();
        parts.filter(|(_, (part, effects))| part.available && !effects.no_draw).map(
            move |(index, (part, &effects))| {
                let visual = this.transforms(index).visual(this.scale());
                DrawPart { index, mesh: part.mesh, visual, effects }
            },
        )
    }

    /// Whether its root, its parts and its look each differ from another's. Comparing effects is
    /// slow, so it is left out if they are known to be the same.
    pub(crate) fn differences(&self, other: &Drawn<'_>, same_effects: bool) -> [bool; 3] {
        let (own, others) = (self.body.parts(), other.body.parts());
        let any = |differ: fn(&Part, &Part) -> bool| {
            // A body and its checkpoint usually share the list.
            !std::ptr::eq(own, others) && own.iter().zip(others).any(|(a, b)| differ(a, b))
        };
        let parts = own.len() != others.len()
            || self.scale() != other.scale()
            || self.posed != other.posed
            || any(|a, b| a.available != b.available);
        let look = any(|a, b| a.mesh != b.mesh)
            || (!same_effects && self.body.effects().parts() != other.body.effects().parts());
        [self.root() != other.root(), parts, look]
    }

    #[inline]
    fn transforms(&self, part: usize) -> Transforms {
        let at_rest = || self.figure.pose.part_at_rest(part, rest_of(self.body));
        self.posed.get(part).copied().unwrap_or_else(at_rest)
    }
}
