//! How much room an emitter's particles take, found without visiting them.

use glam::Vec3;

use crate::birth::Newborn;

/// A sphere in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    /// Its centre.
    pub center: Vec3,
    /// Its radius, which may be infinite.
    pub radius: f32,
}

/// A box around the whole flight of some particles.
#[derive(Clone, Copy, Debug)]
struct Generation {
    min: Vec3,
    max: Vec3,
    largest_scale: f32,
    last_death: f64,
}

impl Generation {
    const EMPTY: Self = Self {
        min: Vec3::INFINITY,
        max: Vec3::NEG_INFINITY,
        largest_scale: 0.0,
        last_death: f64::NEG_INFINITY,
    };

    fn joined(&self, other: &Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            largest_scale: self.largest_scale.max(other.largest_scale),
            last_death: self.last_death.max(other.last_death),
        }
    }
}

/// A box can grow by one particle but not shrink by one, so there are two. Newborns join the younger.
/// When all of the older's particles have died it is dropped, and the younger takes its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    older: Generation,
    younger: Generation,
}

impl Extent {
    pub(crate) const EMPTY: Self = Self { older: Generation::EMPTY, younger: Generation::EMPTY };

    /// Takes in a particle that flies for `span` seconds.
    pub(crate) fn add(&mut self, Newborn { course, sway, .. }: &Newborn, span: f64) {
        for _ in 0..2 {
            if self.older.last_death < course.birth {
                *self = Self { older: self.younger, younger: Generation::EMPTY };
            }
        }
        // A parabola stays within the triangle of its ends and the point where their tangents meet.
        let seconds = span as f32;
        let meeting = course.start + course.velocity * (seconds * 0.5);
        let end = course.start + (course.velocity + course.curve * seconds) * seconds;
        self.younger = self.younger.joined(&Generation {
            min: course.start.min(meeting).min(end) - sway,
            max: course.start.max(meeting).max(end) + sway,
            largest_scale: course.scale.start + course.scale.change.max(0.0),
            last_death: course.birth + span,
        });
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        for generation in [&mut self.older, &mut self.younger] {
            generation.min += by;
            generation.max += by;
        }
    }

    /// It has to hold a particle. `base` is what the particles' courses are measured from.
    pub(crate) fn sphere(&self, base: Vec3, mesh_reach: f32) -> Sphere {
        let Generation { min, max, largest_scale, .. } = self.older.joined(&self.younger);
        let reach = (max - min).length() * 0.5 + mesh_reach * largest_scale;
        // It is a little larger, so that rounding can't put a vertex outside it.
        Sphere { center: base + (min + max) * 0.5, radius: reach * 1.001 + 0.01 }
    }
}
