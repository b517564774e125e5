//! One channel of an animation, as a value at any time.

use acanim_dat_schema::glam::{DQuat, DVec4, Vec3, Vec4};
use anyhow::{Result, bail, ensure};
use gltf::json::animation::{Interpolation, Property, Sampler};
use gltf::json::validation::Checked::Valid;

use super::File;
use super::tree::Transform;

/// A time this close to a key is on it. Keys are stored in 32 bits, and a stepped channel would
/// otherwise change a keyframe late.
const ON_KEY_SECONDS: f64 = 1e-4;

pub(super) struct Curve {
    property: Property,
    interpolation: Interpolation,
    /// In order, and never empty.
    times: Vec<f64>,
    /// One for each key, or for a spline three: the tangent before, the value, the tangent after.
    values: Vec<DVec4>,
}

impl Curve {
    pub(super) fn read(file: &File, sampler: &Sampler, property: Property) -> Result<Self> {
        let Valid(interpolation) = sampler.interpolation else {
            bail!("its interpolation is unknown");
        };
        let times: Vec<f64> = file.rows(sampler.input)?.iter().map(|&[time]| time.into()).collect();
        ensure!(times.is_sorted(), "its keys aren't in order of time");
        let values: Vec<DVec4> = if property == Property::Rotation {
            file.rows(sampler.output)?.into_iter().map(|row| Vec4::from_array(row).into()).collect()
        } else {
            let widened = |row| Vec3::from_array(row).extend(0.0).into();
            file.rows(sampler.output)?.into_iter().map(widened).collect()
        };
        let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let (keys, count) = (times.len(), values.len());
        ensure!(count == keys * per_key, "it has {count} values for {keys} keys");
        Ok(Self { property, interpolation, times, values })
    }

    pub(super) fn times(&self) -> &[f64] {
        &self.times
    }

    pub(super) fn apply(&self, time: f64, transform: &mut Transform) {
        let value = self.at(time);
        match self.property {
            Property::Translation => transform.translation = value.truncate(),
            Property::Rotation => transform.rotation = DQuat::from_vec4(value),
            Property::Scale => transform.scale = value.truncate(),
            Property::MorphTargetWeights => {}
        }
    }

    /// Before the first key and after the last, their values hold.
    fn at(&self, time: f64) -> DVec4 {
        let next = self.times.partition_point(|&key| key <= time + ON_KEY_SECONDS);
        let key = next.saturating_sub(1);
        let passed = time - self.times[key];
        if next == self.times.len() || passed <= ON_KEY_SECONDS {
            return self.value(key);
        }
        let (from, to) = (self.value(key), self.value(next));
        let seconds = self.times[next] - self.times[key];
        let share = passed / seconds;
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] = [from, to].map(|value| DQuat::from_vec4(value).normalize());
                from.slerp(to, share).into()
            }
            Interpolation::Linear => from.lerp(to, share),
            Interpolation::CubicSpline => {
                let tangents = [self.values[3 * key + 2], self.values[3 * next]];
                hermite([from, to], tangents.map(|per_second| per_second * seconds), share)
            }
        }
    }

    fn value(&self, key: usize) -> DVec4 {
        match self.interpolation {
            Interpolation::CubicSpline => self.values[3 * key + 1],
            _ => self.values[key],
        }
    }
}

fn hermite([from, to]: [DVec4; 2], [leaving, arriving]: [DVec4; 2], share: f64) -> DVec4 {
    let rest = 1.0 - share;
    from.lerp(to, share * share * (3.0 - 2.0 * share))
        + (leaving * rest - arriving * share) * share * rest
}
