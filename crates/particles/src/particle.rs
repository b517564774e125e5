//! Where a particle is at an age. Nothing is integrated: it all follows from what its birth decided.

use std::f32::consts::TAU;

use acanim_dat_schema::portable::product;
use glam::{Affine3A, Mat3A, Mat4, Quat, Vec3, Vec3A, Vec4};

use crate::sine::{TO_COSINE, sines};

/// The client's threshold for a length or an angle that counts as 0.
pub(crate) const EPSILON: f32 = 0.0002;

/// A living particle, as of the latest update. It is drawn as its emitter's mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its place in its emitter, which it keeps for its life.
    pub slot: u32,
    /// Seconds since its birth.
    pub age: f32,
    /// Where it is, in the world.
    pub position: Vec3,
    /// How it is turned. Only the three types that spin have a rotation.
    pub rotation: Option<Quat>,
    /// Its size, from 0.1 to 10 times the mesh's.
    pub scale: f32,
    /// From 0, solid, to 1, invisible.
    pub translucency: f32,
}

impl Particle {
    /// Its own x, y and z axes, at unit length.
    #[inline(always)]
    pub fn axes(&self) -> Mat3A {
        self.rotation.map_or(Mat3A::IDENTITY, Mat3A::from_quat)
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

/// A value that goes in a straight line over a particle's life.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) start: f32,
    pub(crate) change: f32,
}

impl Line {
    #[inline(always)]
    fn at(self, share: f32) -> f32 {
        self.start + self.change * share
    }
}

/// What every type of particle has. It is 64 bytes, so that drawing reads little memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    /// The time of its birth, on its emitter's clock.
    pub(crate) birth: f64,
    /// The share of its life that passes in a second.
    pub(crate) ageing: f32,
    /// In the world, or from the anchor's origin if the emitter follows.
    pub(crate) start: Vec3,
    pub(crate) velocity: Vec3,
    /// It is multiplied by the square of the age.
    pub(crate) curve: Vec3,
    pub(crate) scale: Line,
    pub(crate) translucency: Line,
}

impl Course {
    /// The particle at a time, without its wave or spin. `base` is what `start` is measured from.
    #[inline(always)]
    pub(crate) fn at(&self, slot: usize, clock: f64, base: Vec3) -> Particle {
        let age = (clock - self.birth) as f32;
        let share = age * self.ageing;
        let share = if share < 1.0 { share } else { 1.0 };
        Particle {
            slot: slot as u32,
            age,
            position: base + (self.start + (self.velocity + self.curve * age) * age),
            rotation: None,
            scale: self.scale.at(share),
            translucency: self.translucency.at(share),
        }
    }
}

/// What a particle that waves or spins has besides its [`Course`]. Both take this one form, so that
/// an emitter of any type can reuse another's memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flourish(Vec4, Vec4);

impl Flourish {
    /// A wave along each axis, with its size in metres and its rate in radians a second.
    pub(crate) fn wave(sizes: Vec3, rates: Vec3) -> Self {
        Self(sizes.extend(0.0), rates.extend(0.0) / TAU)
    }

    /// How far a wave has moved its particle. `phases` are in turns.
    #[inline(always)]
    pub(crate) fn wave_at(&self, age: f32, phases: Vec4) -> Vec3 {
        let Self(sizes, rates) = *self;
        (sizes * sines(rates * age + phases)).truncate()
    }

    /// A spin about a vector, by its length in radians a second, from the anchor's rotation at birth.
    pub(crate) fn spin(vector: Vec3, at_birth: Quat) -> Self {
        Self(vector.normalize_or_zero().extend(vector.length()), at_birth.into())
    }

    /// The rotation of a spin. `following` is the anchor's rotation now, if the emitter follows.
    #[inline(always)]
    pub(crate) fn spin_at(&self, age: f32, following: Option<Quat>) -> Quat {
        let Self(axis_and_rate, at_birth) = *self;
        let base = following.unwrap_or(Quat::from_vec4(at_birth));
        let angle = axis_and_rate.w * age;
        if angle < EPSILON {
            return base;
        }
        let halves = Vec4::splat(angle * (0.5 / TAU)) + Vec4::W * TO_COSINE;
        product(base, Quat::from_vec4(axis_and_rate.with_w(1.0) * sines(halves)))
    }
}
