//! Blending eight parts between two poses.

use acanim_dat_schema::Frame;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Quat;

use super::Frames;

/// A least-squares fit of `acos(1 − x)² / x` on `0..1`, lowest power first.
const ANGLE_SQUARED: [f32; 5] =
    [2.000_029_6, 0.331_937_58, 0.099_239_886, 0.002_909_991_2, 0.033_245_76];
/// A least-squares fit of `sin(x) / x`, in powers of `x²`, on `0..π/2`.
const SINC: [f32; 4] = [0.999_999_2, -0.166_656_8, 0.008_313_219, -0.000_185_232_87];

/// Up to this value of `1 − cos θ`, a turn of 40° between keyframes, [`series`] is as exact as an
/// `f32`.
const SMALL_GAP: f32 = 0.06;

/// A part whose origins in two keyframes are further apart than this, squared, leaps. So does one
/// whose rotations have a dot product under [`LEAP_COS`]. Animations do that to hide a part.
const LEAP_DISTANCE_SQUARED: f32 = 4.0 * 4.0;
const LEAP_COS: f32 = 0.5;

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(coefficients: [f32; N], x: f32x8<S>) -> f32x8<S> {
    let mut sum = f32x8::splat(x.simd, coefficients[N - 1]);
    for power in (0..N - 1).rev() {
        sum = sum * x + coefficients[power];
    }
    sum
}

/// A polynomial of four terms, in two halves that don't wait for each other.
#[inline(always)]
fn cubic<S: Simd>([a, b, c, d]: [f32; 4], x: f32x8<S>) -> f32x8<S> {
    (x * b + a) + (x * d + c) * (x * x)
}

#[inline(always)]
fn dot<S: Simd>(a: [f32x8<S>; 4], b: [f32x8<S>; 4]) -> f32x8<S> {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

/// Slerp's weight `sin(tθ) / sin θ`, as a power series in `1 − cos θ`.
#[inline(always)]
fn series(t: f32) -> [f32; 4] {
    let first = t * (1.0 - t * t) * (1.0 / 3.0);
    let second = first * (4.0 - t * t) * (1.0 / 10.0);
    [t, first, second, second * (9.0 - t * t) * (1.0 / 21.0)]
}

/// The weights for any angle. Slerp's are `t · sinc(tθ)` over a common factor, which is whatever
/// makes the sum a unit quaternion. That needs only θ², which is smooth in `gap`, and so no branch.
#[inline(always)]
fn wide_weights<S: Simd>(gap: f32x8<S>, t: f32) -> (f32x8<S>, f32x8<S>) {
    let (angle_squared, s) = (gap * polynomial(ANGLE_SQUARED, gap), 1.0 - t);
    let (a, b) = (
        polynomial(SINC, angle_squared * (s * s)) * s,
        polynomial(SINC, angle_squared * (t * t)) * t,
    );
    let length = ((a + b) * (a + b) - a * b * (gap + gap)).sqrt();
    (a / length, b / length)
}

/// How far to blend, with what can be worked out once for all of an object's parts.
#[derive(Clone, Copy)]
pub(super) struct Share {
    t: f32,
    series: [[f32; 4]; 2],
}

impl Share {
    #[inline(always)]
    pub(super) fn new(t: f32) -> Self {
        Self { t, series: [series(1.0 - t), series(t)] }
    }
}

/// Each part's result depends on that part alone, and never on the other seven.
#[inline(always)]
pub(super) fn blend<S: Simd>(a: Frames<S>, b: Frames<S>, Share { t, series }: &Share) -> Frames<S> {
    let cos = dot(a.rotation, b.rotation);
    let gap = -cos.abs() + 1.0;
    let way = [b.origin[0] - a.origin[0], b.origin[1] - a.origin[1], b.origin[2] - a.origin[2]];
    let is_near =
        (way[0] * way[0] + way[1] * way[1] + way[2] * way[2]).simd_le(LEAP_DISTANCE_SQUARED);
    let is_small = gap.simd_lt(SMALL_GAP);
    let mut share = f32x8::splat(cos.simd, *t);
    let (mut weight_a, mut weight_b) = (cubic(series[0], gap), cubic(series[1], gap));
    if !(is_small & is_near).all_true() {
        std::hint::cold_path();
        // A part that leaps stays where it is, or it would be seen half-way.
        let blends = is_near & cos.abs().simd_ge(LEAP_COS);
        let (zero, one) = (f32x8::splat(cos.simd, 0.0), f32x8::splat(cos.simd, 1.0));
        let (wide_a, wide_b) = wide_weights(gap, *t);
        weight_a = blends.select(is_small.select(weight_a, wide_a), one);
        weight_b = blends.select(is_small.select(weight_b, wide_b), zero);
        share = blends.select(share, zero);
    }
    // Turn the short way round.
    let weight_b = weight_b.copysign(cos);
    let mut blended = a;
    for (origin, way) in blended.origin.iter_mut().zip(way) {
        *origin += way * share;
    }
    for axis in 0..4 {
        blended.rotation[axis] = a.rotation[axis] * weight_a + b.rotation[axis] * weight_b;
    }
    blended
}

/// What [`blend`] gives for one part, to the bit, unless the part leaps or turns far.
#[inline(always)]
pub(crate) fn blend_near(a: Frame, b: Frame, t: f32) -> Option<Frame> {
    let way = b.origin - a.origin;
    let is_near = way.x * way.x + way.y * way.y + way.z * way.z <= LEAP_DISTANCE_SQUARED;
    let rotation = turn_slightly(a.rotation, b.rotation, t).filter(|_| is_near)?;
    Some(Frame::new(a.origin + way * t, rotation))
}

/// Slerp without trigonometry, or `None` if the turn is too far for that.
#[inline(always)]
pub(crate) fn turn_slightly(a: Quat, b: Quat, t: f32) -> Option<Quat> {
    let cos = (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
    let gap = 1.0 - cos.abs();
    let weight = |[a, b, c, d]: [f32; 4]| (gap * b + a) + (gap * d + c) * (gap * gap);
    // A closure for this wouldn't be inlined.
    match gap < SMALL_GAP {
        true => Some(a * weight(series(1.0 - t)) + b * weight(series(t)).copysign(cos)),
        false => None,
    }
}

/// Like [`blend`], but a part that is the same in both poses stays exactly as it is.
#[inline(always)]
pub(super) fn blend_changed<S: Simd>(a: Frames<S>, b: Frames<S>, share: &Share) -> Frames<S> {
    let (p, q) = (a.rotation, b.rotation);
    let is_unturned =
        p[0].simd_eq(q[0]) & p[1].simd_eq(q[1]) & p[2].simd_eq(q[2]) & p[3].simd_eq(q[3]);
    let blended = blend(a, b, share);
    Frames::select(is_unturned, Frames { rotation: a.rotation, ..blended }, blended)
}
