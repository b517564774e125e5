//! Where particles are at an age. Nothing is integrated: it all follows from what a birth decided.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8};
use glam::{Quat, Vec3, Vec4};

use crate::lanes::{LANES, Lanes, TO_COSINE, first_axis, load, product, sines};

/// The client's threshold for a length or an angle that counts as 0.
pub(crate) const EPSILON: f32 = 0.0002;

/// A value that goes in a straight line over a particle's life.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line<T = f32> {
    pub(crate) start: T,
    pub(crate) change: T,
}

/// What a birth decides for every type of particle.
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

/// A block of [`Course`]s. A vector is its x, y and z.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Courses {
    births: [f64; LANES],
    ageing: Lanes,
    start: [Lanes; 3],
    velocity: [Lanes; 3],
    curve: [Lanes; 3],
    scale: Line<Lanes>,
    translucency: Line<Lanes>,
}

/// A block of particles at one time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placed {
    pub(crate) age: Lanes,
    pub(crate) position: [Lanes; 3],
    pub(crate) scale: Lanes,
    pub(crate) translucency: Lanes,
}

impl Courses {
    pub(crate) fn set(&mut self, lane: usize, course: &Course) {
        (self.births[lane], self.ageing[lane]) = (course.birth, course.ageing);
        for axis in 0..3 {
            self.start[axis][lane] = course.start[axis];
            self.velocity[axis][lane] = course.velocity[axis];
            self.curve[axis][lane] = course.curve[axis];
        }
        for (lines, line) in
            [(&mut self.scale, course.scale), (&mut self.translucency, course.translucency)]
        {
            (lines.start[lane], lines.change[lane]) = (line.start, line.change);
        }
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        for (starts, by) in self.start.iter_mut().zip(by.to_array()) {
            starts.iter_mut().for_each(|start| *start += by);
        }
    }

    /// Places the particles, without their waves. `base` is what their starts are measured from.
    #[inline(always)]
    pub(crate) fn place<S: Simd>(&self, simd: S, clock: f64, base: Vec3, out: &mut Placed) {
        let (first, second) = (clock - f64x8::load_array_ref(simd, &self.births)).split();
        let age = first.narrow(second);
        age.store_array(&mut out.age);
        for axis in 0..3 {
            let speed = load(simd, &self.velocity[axis]) + load(simd, &self.curve[axis]) * age;
            (load(simd, &self.start[axis]) + speed * age + base[axis])
                .store_array(&mut out.position[axis]);
        }
        let share = (age * load(simd, &self.ageing)).min(1.0);
        self.scale.at(share).store_array(&mut out.scale);
        self.translucency.at(share).store_array(&mut out.translucency);
    }
}

impl Line<Lanes> {
    #[inline(always)]
    fn at<S: Simd>(&self, share: f32x8<S>) -> f32x8<S> {
        load(share.simd, &self.start) + load(share.simd, &self.change) * share
    }
}

/// What a particle that waves or spins has besides its [`Course`]. Both take this one form, so that
/// an emitter of any type can reuse another's memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flourish([Vec4; 2]);

impl Flourish {
    /// A wave along each axis, with its size in metres and its rate in radians a second.
    pub(crate) fn wave(sizes: Vec3, rates: Vec3) -> Self {
        Self([sizes.extend(0.0), rates.extend(0.0) / TAU])
    }

    /// A spin about a vector, by its length in radians a second, from the anchor's rotation at birth.
    pub(crate) fn spin(vector: Vec3, at_birth: Quat) -> Self {
        Self([vector.normalize_or_zero().extend(vector.length()), at_birth.into()])
    }
}

/// A block of [`Flourish`]es.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Flourishes([[Lanes; 4]; 2]);

impl Flourishes {
    pub(crate) fn set(&mut self, lane: usize, flourish: &Flourish) {
        for (block, numbers) in self.0.iter_mut().zip(flourish.0) {
            (0..4).for_each(|index| block[index][lane] = numbers[index]);
        }
    }

    /// Moves the particles by their waves. `phases` are in turns.
    #[inline(always)]
    pub(crate) fn add_waves<S: Simd>(&self, simd: S, phases: Vec3, placed: &mut Placed) {
        let ([sizes, rates], age) = (&self.0, load(simd, &placed.age));
        for (axis, position) in placed.position.iter_mut().enumerate() {
            let wave =
                load(simd, &sizes[axis]) * sines(load(simd, &rates[axis]) * age + phases[axis]);
            (load(simd, position) + wave).store_array(position);
        }
    }

    /// Finds the x, y and z axes of particles that spin. `following` is the anchor's rotation now, if
    /// the emitter follows.
    #[inline(always)]
    pub(crate) fn spin<S: Simd>(
        &self,
        age: f32x8<S>,
        following: Option<Quat>,
        axes: &mut [[Lanes; 3]; 3],
    ) {
        let (simd, [[x, y, z, rate], at_birth]) = (age.simd, &self.0);
        let angle = load(simd, rate) * age;
        let half_turns =
            angle.simd_lt(EPSILON).select(f32x8::splat(simd, 0.0), angle * (0.5 / TAU));
        let (sin, cos) = (sines(half_turns), sines(half_turns + TO_COSINE));
        let mut base = [sin; 4];
        for (index, base) in base.iter_mut().enumerate() {
            *base = match following {
                Some(rotation) => f32x8::splat(simd, rotation.to_array()[index]),
                None => load(simd, &at_birth[index]),
            };
        }
        let q = product(base, [load(simd, x) * sin, load(simd, y) * sin, load(simd, z) * sin, cos]);
        for (index, axis) in axes.iter_mut().enumerate() {
            let [a, b, c] = [index, (index + 1) % 3, (index + 2) % 3];
            let turned = first_axis([q[a], q[b], q[c], q[3]]);
            turned[0].store_array(&mut axis[a]);
            turned[1].store_array(&mut axis[b]);
            turned[2].store_array(&mut axis[c]);
        }
    }
}
