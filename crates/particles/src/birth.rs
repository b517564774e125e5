//! A birth, at which all of a particle's chance is spent.

use std::f32::consts::PI;

use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::rotate;
use acanim_dat_schema::records::{Ramp, VectorRange};
use glam::Vec3;

use crate::Random;
use crate::course::{Course, EPSILON, Flourish, Line};
use crate::info::{EmitterInfo, Path};

/// A new particle.
pub(crate) struct Newborn {
    pub(crate) life: f32,
    pub(crate) course: Course,
    pub(crate) flourish: Option<Flourish>,
    /// How far a wave takes it from its course, along each axis.
    pub(crate) sway: Vec3,
}

impl Newborn {
    /// Draws in the client's order, also where a range is zero. `offset` is the hook's point, and
    /// `clock` the emitter's time.
    pub(crate) fn new(
        info: &EmitterInfo,
        anchor: &Frame,
        offset: Vec3,
        clock: f64,
        random: &mut impl Random,
    ) -> Self {
        let mut dice = Dice(random);
        let life = (info.life + f64::from(dice.signed()) * info.life_spread) as f32;
        // A life of 0 is over as it begins, so the particle has its last scale and translucency.
        let lives = life >= f32::MIN_POSITIVE;
        let translucency = dice.line(info.translucency, [0.0, 1.0], lives);
        let scale = dice.line(info.scale, [0.1, 10.0], lives);
        let mut vectors = [Vec3::ZERO; 3];
        for (index, range) in info.vectors.iter().enumerate().rev() {
            let vector = range.vector * dice.within(range);
            let is_turned = index < info.vectors_turned;
            vectors[index] = if is_turned { rotate(anchor.rotation, vector) } else { vector };
        }
        let [a, b, c] = vectors;
        let offset = rotate(anchor.rotation, offset + dice.scatter(&info.scatter));

        let (start, velocity, curve) = match info.path {
            Path::Still | Path::Straight | Path::Swarm => (offset, a, Vec3::ZERO),
            Path::Parabola | Path::SpinningParabola => (offset, a, b * 0.5),
            // Neither of these halves B, or reads A's y. The game's effects were tuned to that.
            Path::Explode => (offset, dice.direction(c) * a.x + Vec3::Z * a.z, b),
            Path::Implode => (offset * c, Vec3::ZERO, b),
        };
        let (flourish, sway) = match info.path {
            Path::SpinningParabola => (Some(Flourish::spin(c, anchor.rotation)), Vec3::ZERO),
            Path::Swarm => (Some(Flourish::wave(c, b)), c),
            Path::Implode => (Some(Flourish::wave(start, Vec3::splat(a.x))), start),
            _ => (None, Vec3::ZERO),
        };
        let start = if info.follows { start } else { anchor.origin + start };
        let (life, ageing) = if lives { (life, 1.0 / life) } else { (0.0, 0.0) };
        let course = Course { birth: clock, ageing, start, velocity, curve, scale, translucency };
        Self { life, course, flourish, sway: sway.abs() }
    }
}

struct Dice<'a, R>(&'a mut R);

impl<R: Random> Dice<'_, R> {
    /// From 0 to 1, whatever the host's source returns.
    fn unit(&mut self) -> f32 {
        let drawn = self.0.draw();
        if drawn > 0.0 { drawn.min(1.0) } else { 0.0 }
    }

    fn signed(&mut self) -> f32 {
        2.0 * self.unit() - 1.0
    }

    fn within(&mut self, range: &VectorRange) -> f32 {
        range.min + self.unit() * (range.max - range.min)
    }

    fn line(&mut self, ramp: Ramp, [least, most]: [f32; 2], changes: bool) -> Line {
        let end = (ramp.end + self.signed() * ramp.spread).clamp(least, most);
        let start = (ramp.start + self.signed() * ramp.spread).clamp(least, most);
        let start = if changes { start } else { end };
        Line { start, change: end - start }
    }

    /// A unit axis scatters in a flat ring around it, and a zero axis in every direction.
    fn scatter(&mut self, range: &VectorRange) -> Vec3 {
        let [z, y, x] = [(); 3].map(|()| self.signed());
        let (any, axis) = (Vec3::new(x, y, z), range.vector);
        unit(any - axis * any.dot(axis)).map_or(Vec3::ZERO, |across| across * self.within(range))
    }

    /// Any direction, drawn towards the axes along which `stretch` is largest.
    fn direction(&mut self, stretch: Vec3) -> Vec3 {
        let (sin_around, cos_around) = libm::sincosf(PI * self.signed());
        let (sin_up, cos_up) = libm::sincosf(PI * self.signed());
        let direction = Vec3::new(cos_around * cos_up, sin_around * cos_up, sin_up);
        unit(direction * stretch).unwrap_or(Vec3::ZERO)
    }
}

fn unit(vector: Vec3) -> Option<Vec3> {
    let length = vector.length();
    (length >= EPSILON).then(|| vector / length)
}
