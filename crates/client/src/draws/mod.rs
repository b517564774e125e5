//! What a renderer is given for one view.
//!
//! | file | has |
//! | --- | --- |
//! | `pattern` | an outfit as flat tables |
//! | `sorter`, `rooms` | putting instances in order; where each shape's go |
//! | `teams` | the fast way, for objects that look the same |
//! | `lists` | the sorted result |

mod lists;
mod pattern;
mod rooms;
mod sorter;
mod teams;

use std::ops::Range;

use acanim_appearance::{Blending, Facing, MaterialId};
use acanim_dat_schema::GfxObjId;
use acanim_presenter::{MatrixSlot, Scene};
use acanim_runtime::ObjectKey;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use lists::Lists;
pub(crate) use pattern::{Band, Pattern, Shapes};
pub(crate) use sorter::{Detail, Sorter};
pub(crate) use teams::{Member, Teams};

use crate::Light;

/// One instanced call: some of a mesh's triangles in one material, at several places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// The mesh. [`Gallery::mesh`](acanim_appearance::Gallery::mesh) has its triangles.
    pub mesh: GfxObjId,
    /// Which of the mesh's indices to draw.
    pub indices: Range<u32>,
    /// The material. [`Gallery::material`](acanim_appearance::Gallery::material) has its image.
    pub material: MaterialId,
    /// How to blend it. That is the material's own way, unless the instances are fading.
    pub blending: Blending,
    /// How the instances are turned to the eye. If the view has one, the matrices are turned already.
    pub facing: Facing,
    /// Where its instances are in [`Draws::matrices`], [`Draws::instances`] and [`Draws::sources`].
    pub instances: Range<u32>,
}

/// All that is drawn of one part or particle, but for its matrix. [`Material`] says how the first
/// three numbers are used.
///
/// [`Material`]: acanim_appearance::Material
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// From 0, solid, towards 1, invisible.
    pub translucency: f32,
    /// The light that it gives itself.
    pub luminosity: f32,
    /// A factor on the light that falls on it.
    pub diffuse: f32,
    /// What to add to its UVs.
    pub scroll: [f32; 2],
}

impl Instance {
    /// A part that no hook has changed.
    pub(crate) const PLAIN: Self =
        Self { translucency: 0.0, luminosity: 0.0, diffuse: 1.0, scroll: [0.0; 2] };
}

/// Which part of which object an instance is. Drawing it needs neither; picking it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Source {
    /// Its object's place in [`Draws::objects`].
    pub object: u32,
    /// The part's index in the Setup, or [`Self::PARTICLE`].
    pub part: u32,
}

impl Source {
    /// The `part` of a particle.
    pub const PARTICLE: u32 = u32::MAX;
}

/// A matrix that fills one cache line, and so can be written without touching a second.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Matrix(pub(crate) [f32; 16]);

impl MatrixSlot for Matrix {
    #[inline(always)]
    fn put(&mut self, matrix: [f32; 16]) {
        self.0 = matrix;
    }
}

/// What is in view, ready for instancing. Keep one and pass it to each draw: it allocates only when it
/// has to grow.
///
/// The matrices and the instances are plain data, which `bytemuck::cast_slice` turns into the bytes of
/// a GPU buffer.
#[derive(Clone, Debug, Default)]
pub struct Draws {
    lists: Lists,
    lights: Vec<Light>,
    sorter: Sorter,
}

#[inline]
fn grow<T: Clone + Default>(list: &mut Vec<T>, len: usize) {
    if list.len() < len {
        list.resize(len, T::default());
    }
}

impl Draws {
    /// Empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// The calls to make, in order. Opaque surfaces come first, with all that look the same in one
    /// batch. Clipped ones follow in the same way, and then the blended ones from far to near,
    /// if the view has an eye.
    pub fn batches(&self) -> &[Batch] {
        &self.lists.batches
    }

    /// Each instance's matrix from its mesh to the scene's space: the x, y and z axes and then the
    /// translation, as four numbers each.
    pub fn matrices(&self) -> &[[f32; 16]] {
        bytemuck::cast_slice(&self.lists.matrices[..self.lists.len])
    }

    /// The rest of what is drawn of each instance.
    pub fn instances(&self) -> &[Instance] {
        self.lists.instances.first(self.lists.len)
    }

    /// Each instance's object and part.
    pub fn sources(&self) -> &[Source] {
        &self.lists.sources[..self.lists.len]
    }

    /// The objects that the instances belong to. An object is listed once more for each of its emitters.
    pub fn objects(&self) -> &[ObjectKey] {
        self.sorter.objects()
    }

    /// The lights that are on, and that reach into the view.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    pub(crate) fn begin(&mut self, eye: Option<Vec3>) -> &mut Sorter {
        self.sorter.clear(eye);
        &mut self.sorter
    }

    pub(crate) fn finish(
        &mut self,
        shapes: &Shapes,
        source: Option<(&Scene, &[Matrix])>,
        lights: impl Iterator<Item = Light>,
    ) {
        self.sorter.sort_into(shapes, source, &mut self.lists);
        self.lights.clear();
        self.lights.extend(lights);
    }
}
