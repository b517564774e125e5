//! Poses eight parts at a time.
//!
//! Every function here has to be inlined into the dispatch, or it silently loses its vector
//! instructions. None uses `mul_add`, which is fused on some machines only and would change the results.

use acanim_dat_schema::PartBlock;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8};

const LANES: usize = PartBlock::LANES;
type Lanes = [f32; LANES];

const LANE_NUMBERS: Lanes = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
const UNSCALED: [Lanes; 3] = [[1.0; LANES]; 3];

/// A least-squares fit of `acos(1 − x)² / x` on `0..1`, lowest power first.
const ANGLE_SQUARED: [f32; 5] =
    [2.000_029_6, 0.331_937_58, 0.099_239_886, 0.002_909_991_2, 0.033_245_76];
/// The same of `sin(x) / x`, in powers of `x²`, on `0..π/2`.
const SINC: [f32; 4] = [0.999_999_2, -0.166_656_8, 0.008_313_219, -0.000_185_232_87];

/// Both transforms of eight parts, before the object's scale. They share the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub(super) frames: PartBlock,
    /// The rotation times the part's own scale, column by column.
    pub(super) basis: [[Lanes; 3]; 3],
}

/// What to pose from.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) from: &'a [PartBlock],
    /// The keyframe to blend towards, and its weight.
    pub(super) to: Option<(&'a [PartBlock], f32)>,
    pub(super) scales: &'a [[Lanes; 3]],
    /// Parts from this index on keep what they have.
    pub(super) count: usize,
}

/// Returns whether any part's frame changed.
#[inline]
pub(super) fn pose(level: Level, job: Job<'_>, out: &mut [Block]) -> bool {
    dispatch!(level, simd => pose_blocks(simd, job, out))
}

#[derive(Clone, Copy)]
struct Frames<S: Simd> {
    origin: [f32x8<S>; 3],
    rotation: [f32x8<S>; 4],
}

#[inline(always)]
fn pose_blocks<S: Simd>(simd: S, job: Job<'_>, out: &mut [Block]) -> bool {
    let mut changed = mask32x8::splat(simd, false);
    for (index, (from, out)) in job.from.iter().zip(out).enumerate() {
        let mut frames = load(simd, from);
        if let Some((to, weight)) = job.to
            && let Some(to) = to.get(index)
        {
            frames = blend(frames, load(simd, to), weight);
        }
        let old = load(simd, &out.frames);
        let lanes = job.count.saturating_sub(index * LANES);
        if lanes < LANES {
            frames = first_lanes(vector(simd, &LANE_NUMBERS).simd_lt(lanes as f32), frames, old);
        }
        changed |= differs(frames, old);
        store(simd, frames, job.scales.get(index).unwrap_or(&UNSCALED), out);
    }
    changed.any_true()
}

#[inline(always)]
fn vector<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
fn load<S: Simd>(simd: S, PartBlock { origin: o, rotation: q }: &PartBlock) -> Frames<S> {
    Frames {
        origin: [vector(simd, &o[0]), vector(simd, &o[1]), vector(simd, &o[2])],
        rotation: [
            vector(simd, &q[0]),
            vector(simd, &q[1]),
            vector(simd, &q[2]),
            vector(simd, &q[3]),
        ],
    }
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(coefficients: [f32; N], x: f32x8<S>) -> f32x8<S> {
    let mut sum = f32x8::splat(x.simd, coefficients[N - 1]);
    for power in (0..N - 1).rev() {
        sum = sum * x + coefficients[power];
    }
    sum
}

#[inline(always)]
fn dot<S: Simd>(a: [f32x8<S>; 4], b: [f32x8<S>; 4]) -> f32x8<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// Slerp's weights are `sin(tθ) / sin θ`. The result is normalised anyway, so `t · sinc(tθ)` serves as
/// well. That needs only θ², which is smooth in the dot product: no branch, root or division.
#[inline(always)]
fn blend<S: Simd>(mut a: Frames<S>, b: Frames<S>, t: f32) -> Frames<S> {
    let cos = dot(a.rotation, b.rotation);
    let gap = -cos.abs() + 1.0;
    let angle_squared = gap * polynomial(ANGLE_SQUARED, gap);
    let s = 1.0 - t;
    let weight_a = polynomial(SINC, angle_squared * (s * s)) * s;
    let weight_b = polynomial(SINC, angle_squared * (t * t)) * t;
    let weight_b = cos.simd_lt(0.0).select(-weight_b, weight_b);
    for axis in 0..3 {
        a.origin[axis] += (b.origin[axis] - a.origin[axis]) * t;
    }
    for axis in 0..4 {
        a.rotation[axis] = a.rotation[axis] * weight_a + b.rotation[axis] * weight_b;
    }
    let unit = f32x8::splat(cos.simd, 1.0) / dot(a.rotation, a.rotation).sqrt();
    for axis in 0..4 {
        a.rotation[axis] *= unit;
    }
    a
}

#[inline(always)]
fn first_lanes<S: Simd>(chosen: mask32x8<S>, mut new: Frames<S>, old: Frames<S>) -> Frames<S> {
    for axis in 0..3 {
        new.origin[axis] = chosen.select(new.origin[axis], old.origin[axis]);
    }
    for axis in 0..4 {
        new.rotation[axis] = chosen.select(new.rotation[axis], old.rotation[axis]);
    }
    new
}

#[inline(always)]
fn differs<S: Simd>(a: Frames<S>, b: Frames<S>) -> mask32x8<S> {
    let mut differs = a.rotation[3].simd_ne(b.rotation[3]);
    for axis in 0..3 {
        differs |=
            a.origin[axis].simd_ne(b.origin[axis]) | a.rotation[axis].simd_ne(b.rotation[axis]);
    }
    differs
}

#[inline(always)]
fn store<S: Simd>(simd: S, frames: Frames<S>, scales: &[Lanes; 3], out: &mut Block) {
    let [x, y, z, w] = frames.rotation;
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let one = f32x8::splat(simd, 1.0);
    let basis = [
        [one - (yy + zz), xy + wz, xz - wy],
        [xy - wz, one - (xx + zz), yz + wx],
        [xz + wy, yz - wx, one - (xx + yy)],
    ];
    for (value, out) in frames.origin.into_iter().zip(&mut out.frames.origin) {
        value.store_array(out);
    }
    for (value, out) in frames.rotation.into_iter().zip(&mut out.frames.rotation) {
        value.store_array(out);
    }
    for axis in 0..3 {
        let scale = vector(simd, &scales[axis]);
        for (value, out) in basis[axis].into_iter().zip(&mut out.basis[axis]) {
            (value * scale).store_array(out);
        }
    }
}

#[cfg(test)]
mod tests {
    use acanim_dat_schema::Frame;
    use glam::{Quat, Vec3};

    use super::*;

    /// Every level that this machine can run, the best first.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let between = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let between = [None];
        [best].into_iter().chain(between.into_iter().flatten()).chain([Level::baseline()]).collect()
    }

    fn random_pair(random: &mut fastrand::Rng) -> (Frame, Frame) {
        let mut vector = || Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0));
        let a = Frame::new(vector(), Quat::from_scaled_axis(vector() * 4.0));
        let (origin, axis) = (vector(), vector().normalize());
        // Both sides of the scalar slerp's threshold, a half turn, and everything between.
        let angle = [0.0, 1e-3, 0.028, 0.029, std::f32::consts::PI]
            .get(random.usize(..15))
            .copied()
            .unwrap_or(random.f32() * 6.3);
        (a, Frame::new(origin, (a.rotation * Quat::from_axis_angle(axis, angle)).normalize()))
    }

    #[test]
    fn every_level_gives_the_same_bits_within_1e_5_of_the_scalar_slerp() {
        let mut random = fastrand::Rng::with_seed(4);
        for round in 0..5000 {
            let t = [0.0, 1.0, 1e-7].get(round % 20).copied().unwrap_or(random.f32());
            let pairs = [(); LANES].map(|()| random_pair(&mut random));
            let (mut from, mut to) = ([PartBlock::IDENTITY], [PartBlock::IDENTITY]);
            for (lane, &(a, b)) in pairs.iter().enumerate() {
                from[0].set(lane, a);
                to[0].set(lane, b);
            }
            let posed = |level, to| {
                let mut out = [Block { frames: PartBlock::IDENTITY, basis: [UNSCALED; 3] }];
                pose(level, Job { from: &from, to, scales: &[], count: LANES }, &mut out);
                out[0]
            };
            for level in levels() {
                let blended = posed(level, Some((&to[..], t)));
                assert_eq!(blended, posed(Level::baseline(), Some((&to[..], t))), "{level:?}");
                assert_eq!(posed(level, None).frames, from[0], "{level:?}");
                for (lane, (a, b)) in pairs.iter().enumerate() {
                    let (actual, expected) = (
                        blended.frames.get(lane),
                        crate::slerp(a.rotation, b.rotation, t).normalize(),
                    );
                    assert!(
                        actual.rotation.abs_diff_eq(expected, 1e-5),
                        "{level:?}: {actual:?} isn't {expected} at {t}"
                    );
                    assert_eq!(actual.origin, a.origin + (b.origin - a.origin) * t);
                    let column = Vec3::from(blended.basis[lane % 3].map(|row| row[lane]));
                    assert!(column.abs_diff_eq(expected * Vec3::AXES[lane % 3], 1e-5));
                }
            }
        }
    }
}
