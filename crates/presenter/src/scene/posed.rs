//! Reading one object's published pose.

use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, GfxObjId};
use acanim_hooks::PartEffects;
use acanim_runtime::Object;
use glam::Affine3A;

use super::entry::{Entry, rest_of};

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

/// An object's root and parts, as of one moment.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    object: &'a Object,
    entry: &'a Entry,
    /// Parts from this index on were added since the last frame, and so are at rest.
    published_parts: usize,
}

impl<'a> Posed<'a> {
    #[inline]
    pub(super) fn new(object: &'a Object, entry: Option<&'a Entry>) -> Result<Self, LookupError> {
        if !object.is_in_world() {
            return Err(LookupError::OutOfWorld);
        }
        let entry = entry.filter(|entry| entry.is_current(object)).ok_or(LookupError::NotPosed)?;
        let is_unchanged = entry.seen.parts == object.revision().parts;
        let published_parts = if is_unchanged {
            entry.pose.part_count()
        } else {
            object.parts_kept_since(entry.seen.parts)
        };
        Ok(Self { object, entry, published_parts })
    }

    /// The object itself.
    pub fn object(&self) -> &'a Object {
        self.object
    }

    /// Its root in the world, which has no scale.
    #[inline]
    pub fn root(&self) -> Frame {
        self.entry.root
    }

    /// The object's scale that the parts were published with. A Scale hook shows here a frame
    /// later.
    pub fn scale(&self) -> f32 {
        self.entry.pose.scale()
    }

    /// Rises when the root, a part's transform, or the parts' number or availability really
    /// changes.
    pub fn version(&self) -> u64 {
        self.entry.changes + u64::from(self.object.revision().parts)
    }

    /// The number of parts, drawn or not.
    pub fn part_count(&self) -> usize {
        self.object.parts().len()
    }

    /// A part's rigid transform in the object's space. A part that isn't drawn has one, unless it
    /// is unavailable.
    pub fn rigid(&self, part: usize) -> Result<Frame, LookupError> {
        if !self.object.part(part).ok_or(LookupError::NoSuchPart(part))?.available {
            return Err(LookupError::Unavailable(part));
        }
        Ok(self
            .entry
            .pose
            .rigid(part)
            .filter(|_| part < self.published_parts)
            .unwrap_or_else(|| self.rigid_at_rest(part)))
    }

    /// Where a part is in the world, for an emitter, a light or a sound.
    pub fn part_in_world(&self, part: usize) -> Result<Frame, LookupError> {
        let mut frame = self.root();
        frame.combine(&self.rigid(part)?);
        Ok(frame)
    }

    /// The parts that are available and not no-draw, in order.
    #[inline]
    pub fn draw_list(&self) -> impl Iterator<Item = DrawPart> + use<'a> {
        let this = *self;
        let parts = self.object.parts().zip(self.object.effects().parts()).enumerate();
        parts.filter(|(_, (part, effects))| part.available && !effects.no_draw).map(
            move |(index, (part, &effects))| DrawPart {
                index,
                mesh: part.mesh,
                visual: this.visual(index),
                effects,
            },
        )
    }

    #[inline]
    fn visual(&self, part: usize) -> Affine3A {
        self.entry.pose.visual(part).filter(|_| part < self.published_parts).unwrap_or_else(|| {
            let Frame { origin, rotation } = self.rigid_at_rest(part);
            let scale = self.object.model().part_scale(part) * self.entry.pose.scale();
            Affine3A::from_scale_rotation_translation(scale, rotation, origin)
        })
    }

    #[cold]
    fn rigid_at_rest(&self, part: usize) -> Frame {
        let rest = rest_of(self.object).and_then(|rest| rest.part(0, part)).unwrap_or_default();
        Frame::new(rest.origin * self.entry.pose.scale(), rest.rotation)
    }
}
