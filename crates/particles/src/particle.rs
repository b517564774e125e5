//! A particle as a host sees it.

use glam::{Affine3A, Mat3A, Mat4, Quat, Vec3, Vec3A};

/// A living particle, as of the latest update. It is drawn as its emitter's mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Its place in its emitter, which it keeps for its life.
    pub slot: u32,
    /// Seconds since its birth.
    pub age: f32,
    /// Where it is, in the world.
    pub position: Vec3,
    /// Its size, from 0.1 to 10 times the mesh's.
    pub scale: f32,
    /// From 0, solid, to 1, invisible.
    pub translucency: f32,
    pub(crate) axes: Mat3A,
    pub(crate) spins: bool,
}

impl Particle {
    /// Its own x, y and z axes, at unit length. They are the world's unless it spins.
    #[inline(always)]
    pub fn axes(&self) -> Mat3A {
        self.axes
    }

    /// How it is turned. Only the three types that spin have a rotation.
    #[inline]
    pub fn rotation(&self) -> Option<Quat> {
        self.spins.then(|| Quat::from_mat3a(&self.axes))
    }

    /// The transform from its mesh to the world.
    #[inline]
    pub fn affine(&self) -> Affine3A {
        self.affine_with_axes(self.axes())
    }

    /// The same with other axes in place of its rotation, for a mesh that faces the viewer.
    #[inline]
    pub fn affine_with_axes(&self, axes: Mat3A) -> Affine3A {
        Affine3A { matrix3: axes * self.scale, translation: self.position.into() }
    }

    /// [`Self::affine`] for a GPU: the x, y and z axes and then the translation, as four numbers each.
    #[inline(always)]
    pub fn matrix(&self) -> [f32; 16] {
        self.matrix_with_axes(self.axes())
    }

    /// [`Self::affine_with_axes`] for a GPU.
    #[inline(always)]
    pub fn matrix_with_axes(&self, axes: Mat3A) -> [f32; 16] {
        let column = |axis: Vec3A| axis.extend(0.0) * self.scale;
        let [x, y, z] = [column(axes.x_axis), column(axes.y_axis), column(axes.z_axis)];
        Mat4::from_cols(x, y, z, self.position.extend(1.0)).to_cols_array()
    }
}
