//! Reading one body's root and parts.

use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, GfxObjId, Holding};
use acanim_hooks::PartEffects;
use acanim_runtime::Body;
use glam::Affine3A;

use super::poses::rest_of;
use super::{Figure, Grip};
use crate::pose::{MatrixSlot, Recipe};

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

/// A body's root and parts at one moment. Meshes and effects are the body's present ones.
///
/// Each call poses the parts that it needs, eight at a time. To draw an object twice in one frame,
/// keep its matrices.
#[derive(Clone, Copy, Debug)]
pub struct Drawn<'a> {
    root: Frame,
    figure: &'a Figure,
    body: &'a Body,
    progress: f32,
    /// The body's meshes, if it is known that all are drawn and none has effects. Then the body
    /// needn't be read at all, which saves waiting for its memory.
    plain: Option<&'a [GfxObjId]>,
}

impl<'a> Drawn<'a> {
    #[inline]
    pub(crate) fn new(figure: &'a Figure, body: &'a Body, root: Frame, progress: f32) -> Self {
        Self { root, figure, body, progress, plain: None }
    }

    #[inline]
    pub(crate) fn with_plain_meshes(self, plain: Option<&'a [GfxObjId]>) -> Self {
        Self { plain, ..self }
    }

    /// Its meshes, if it is known that all are drawn and none has effects. Going through
    /// those is faster than going through [`Self::looks`].
    #[inline]
    pub fn plain_meshes(&self) -> Option<&'a [GfxObjId]> {
        self.plain
    }

    /// Its root in the world, which has no scale.
    #[inline]
    pub fn root(&self) -> Frame {
        self.root
    }

    /// The object's scale, which is already in its parts. A Scale hook shows here a frame later.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.figure.scale
    }

    /// The number of parts, drawn or not.
    #[inline]
    pub fn part_count(&self) -> usize {
        let Some(meshes) = self.plain else {
            // Without this hint the compiler may read the body either way, and wait for its memory.
            std::hint::cold_path();
            return self.body.parts().len();
        };
        meshes.len()
    }

    /// A part's rigid transform in the body's space. A part that isn't drawn has one too.
    ///
    /// # Errors
    /// There is no such part, or it is unavailable.
    #[inline]
    pub fn rigid(&self, part: usize) -> Result<Frame, LookupError> {
        if part >= self.part_count() {
            return Err(LookupError::NoSuchPart(part));
        }
        if self.plain.is_none() && !self.body.parts()[part].available {
            return Err(LookupError::Unavailable(part));
        }
        Ok(self.recipe().rigid(part))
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
        Some(self.root_in(&Grip::of(self.body, holding)?))
    }

    #[inline(always)]
    pub(crate) fn root_in(&self, grip: &Grip) -> Frame {
        grip.root(self.root, &self.recipe())
    }

    /// The parts that are available and not no-draw, in order. A body that is out of the world has
    /// none.
    #[inline]
    pub fn draw_list(&self) -> impl Iterator<Item = DrawPart> + use<'a> {
        let mut visuals = self.recipe().reader(None);
        self.looks().map(move |(index, mesh, &effects)| DrawPart {
            index,
            mesh,
            visual: visuals.affine(index),
            effects,
        })
    }

    /// The index, mesh and effects of each part of [`Self::draw_list`]. This poses nothing.
    #[inline]
    pub fn looks(&self) -> impl Iterator<Item = (usize, GfxObjId, &'a PartEffects)> + use<'a> {
        let (plain, parts, effects) = match self.plain_meshes() {
            Some(meshes) => (meshes, &[][..], &[][..]),
            None if self.body.is_in_world() => {
                (&[][..], self.body.parts(), self.body.effects().parts())
            }
            None => Default::default(),
        };
        (0..plain.len().max(parts.len())).filter_map(move |index| match plain.get(index) {
            Some(&mesh) => Some((index, mesh, &PartEffects::NONE)),
            None => {
                let (part, effects) = parts.get(index).zip(effects.get(index))?;
                (part.available && !effects.no_draw).then_some((index, part.mesh, effects))
            }
        })
    }

    /// Poses the parts of [`Self::draw_list`] straight into `out`, each as its matrix from the mesh
    /// to the world. This is the fastest way to draw one object.
    ///
    /// Returns how many parts are drawn. Those that don't fit are left out; room for
    /// [`Self::part_count`] is always enough.
    #[inline(always)]
    pub fn draw_into(&self, out: &mut [impl MatrixSlot]) -> usize {
        let count = self.plain_meshes().map_or_else(|| self.count_drawn(), <[_]>::len);
        self.write_matrices(count, out);
        count
    }

    #[inline]
    fn count_drawn(&self) -> usize {
        match self.body.shared_effects().filter(|_| self.body.is_in_world()) {
            Some(_) => self.body.parts().len(),
            None => self.looks().count(),
        }
    }

    /// Does [`Self::draw_into`], given how many parts are drawn.
    #[inline]
    pub(crate) fn write_matrices(&self, count: usize, out: &mut [impl MatrixSlot]) {
        let (recipe, room) = (self.recipe(), count.min(out.len()));
        if count == recipe.part_count {
            recipe.write_matrices(&self.root, &mut out[..room]);
        } else {
            let mut matrices = recipe.reader(Some(self.root));
            for (slot, (index, ..)) in out.iter_mut().zip(self.looks()) {
                slot.put(matrices.matrix(index).to_cols_array());
            }
        }
    }

    #[inline(always)]
    fn recipe(&self) -> Recipe<'a> {
        let (mut recipe, seen) = (self.figure.recipe(self.progress), self.figure.seen.parts);
        if self.plain.is_none() && seen != self.body.revision().parts {
            let rest = rest_of(self.body).map(|rest| rest.blocks(0)).unwrap_or_default();
            recipe.added = Some((self.body.parts_kept_since(seen), rest));
        }
        recipe.part_count = self.part_count();
        recipe
    }
}
