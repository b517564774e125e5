//! Poses eight parts at a time.
//!
//! Every function here has to be inlined into the dispatch, or it silently loses its vector
//! instructions. None uses `mul_add`, which is fused on some machines only and would change the
//! results.

use acanim_dat_schema::{Frame, PartBlock};
use acanim_runtime::{prefetch, prefetch_line};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, mask32x4};
use glam::{Affine3A, Quat, Vec3A, Vec4};

const LANES: usize = PartBlock::LANES;
type Lanes = [f32; LANES];

const UNSCALED: [Lanes; 3] = [[1.0; LANES]; 3];

/// A least-squares fit of `acos(1 − x)² / x` on `0..1`, lowest power first.
const ANGLE_SQUARED: [f32; 5] =
    [2.000_029_6, 0.331_937_58, 0.099_239_886, 0.002_909_991_2, 0.033_245_76];
/// The same of `sin(x) / x`, in powers of `x²`, on `0..π/2`.
const SINC: [f32; 4] = [0.999_999_2, -0.166_656_8, 0.008_313_219, -0.000_185_232_87];

/// Up to this value of `1 − cos θ`, a turn of 40° between keyframes, [`series`] is as exact as an
/// `f32`.
const SMALL_GAP: f32 = 0.06;

/// A little more than a human has.
const GUESSED_PARTS_AHEAD: usize = 40;

/// A part whose origins in two keyframes are further apart than this, squared, leaps. So does one
/// whose rotations have a dot product under [`LEAP_COS`]. Animations put parts away like that.
const LEAP_DISTANCE_SQUARED: f32 = 4.0 * 4.0;
const LEAP_COS: f32 = 0.5;

/// Both transforms of one part, before the object's scale, in one cache line.
///
/// They are four rows of four numbers. The first three of each row are the visual matrix's columns: the rotation times the
/// part's own scale, and then the origin. The last numbers are the rotation's x, y, z and w.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Transforms([[f32; 4]; 4]);

impl Transforms {
    #[inline]
    pub(crate) fn rigid(&self, scale: f32) -> Frame {
        let [x, y, z, origin] = self.0;
        Frame::new(
            Vec4::from(origin).truncate() * scale,
            Quat::from_xyzw(x[3], y[3], z[3], origin[3]),
        )
    }

    #[inline]
    pub(crate) fn visual(&self, scale: f32) -> Affine3A {
        let column = |row: usize| Vec3A::from_vec4(self.0[row].into()) * scale;
        Affine3A::from_cols(column(0), column(1), column(2), column(3))
    }
}

/// The memory of the pose that will be worked on after this one. The kernel asks for it a block at
/// a time, which hides the wait for it behind the arithmetic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Next<'a> {
    pub(crate) parts: &'a [Transforms],
    pub(crate) sources: [&'a [PartBlock]; 2],
}

impl Next<'_> {
    #[inline(always)]
    fn prefetch_block(&self, index: usize, own: &[Transforms]) {
        // Without a next pose, the guess is that poses lie one after the other.
        let guess = own.as_ptr().wrapping_add(GUESSED_PARTS_AHEAD);
        let start = if self.parts.is_empty() {
            guess
        } else {
            self.parts.as_ptr().wrapping_add(index * LANES)
        };
        (0..LANES).for_each(|part| prefetch_line(start.wrapping_add(part)));
        if let [Some(older), Some(newer)] = self.sources.map(|blocks| blocks.get(index)) {
            prefetch(older);
            prefetch(newer);
        }
    }
}

/// What to pose from.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) from: &'a [PartBlock],
    /// The keyframe to blend towards, and its weight.
    pub(super) to: Option<(&'a [PartBlock], f32)>,
    pub(super) scales: &'a [[Lanes; 3]],
    pub(super) next: Next<'a>,
}

/// Fills `out`, or as much of it as `from` has blocks for, and returns whether that changed it.
#[inline]
pub(super) fn pose(level: Level, job: Job<'_>, out: &mut [Transforms]) -> bool {
    dispatch!(level, simd => pose_blocks(simd, job, out))
}

/// Like [`pose`], but keeps the parts as blocks, from which they can be blended again.
#[inline]
pub(super) fn sample_blocks(level: Level, job: Job<'_>, out: &mut [PartBlock]) {
    dispatch!(level, simd => fill_blocks(simd, job, out));
}

#[inline(always)]
fn fill_blocks<S: Simd>(simd: S, job: Job<'_>, out: &mut [PartBlock]) {
    let (to, t) = job.to.unwrap_or_default();
    let series = [series(1.0 - t), series(t)];
    for (index, (out, from)) in out.iter_mut().zip(job.from).enumerate() {
        *out = block_of(frames_of(simd, from, to.get(index), t, &series));
    }
}

#[derive(Clone, Copy)]
struct Frames<S: Simd> {
    origin: [f32x8<S>; 3],
    rotation: [f32x8<S>; 4],
}

#[inline(always)]
fn pose_blocks<S: Simd>(simd: S, job: Job<'_>, out: &mut [Transforms]) -> bool {
    let (to, t) = job.to.unwrap_or_default();
    let series = [series(1.0 - t), series(t)];
    let Some(first) = job.from.first() else { return false };
    let (mut ahead, mut changed) = (frames_of(simd, first, to.first(), t, &series), false);
    for (index, out) in out.chunks_mut(LANES).take(job.from.len()).enumerate() {
        job.next.prefetch_block(index, out);
        // A blend is one long chain of dependent steps. Begun a block early, it overlaps this
        // block's stores.
        let frames = ahead;
        if let Some(from) = job.from.get(index + 1) {
            ahead = frames_of(simd, from, to.get(index + 1), t, &series);
        }
        let rows = rows(simd, frames, job.scales.get(index).unwrap_or(&UNSCALED));
        // Once anything has changed, the old values needn't even be read.
        changed = changed || differs(simd, &rows, out);
        store(&rows, out);
    }
    changed
}

#[inline(always)]
fn block_of<S: Simd>(Frames { origin: o, rotation: q }: Frames<S>) -> PartBlock {
    PartBlock {
        origin: [o[0].into(), o[1].into(), o[2].into()],
        rotation: [q[0].into(), q[1].into(), q[2].into(), q[3].into()],
    }
}

#[inline(always)]
fn frames_of<S: Simd>(
    simd: S,
    from: &PartBlock,
    to: Option<&PartBlock>,
    t: f32,
    series: &[[f32; 4]; 2],
) -> Frames<S> {
    match to {
        Some(to) => blend(load(simd, from), load(simd, to), t, series),
        None => load(simd, from),
    }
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

/// Slerp's weight `sin(tθ) / sin θ`, as a power series in `1 − cos θ`.
#[inline(always)]
fn series(t: f32) -> [f32; 4] {
    let first = t * (1.0 - t * t) * (1.0 / 3.0);
    let second = first * (4.0 - t * t) * (1.0 / 10.0);
    [t, first, second, second * (9.0 - t * t) * (1.0 / 21.0)]
}

/// The weights for any angle. Slerp's are `t · sinc(tθ)` over a common factor, which is whatever
/// makes the sum a unit. That needs only θ², which is smooth in `gap`, and so no branch.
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

#[inline(always)]
fn blend<S: Simd>(mut a: Frames<S>, b: Frames<S>, t: f32, series: &[[f32; 4]; 2]) -> Frames<S> {
    let cos = dot(a.rotation, b.rotation);
    let gap = -cos.abs() + 1.0;
    let way = [b.origin[0] - a.origin[0], b.origin[1] - a.origin[1], b.origin[2] - a.origin[2]];
    let is_near =
        (way[0] * way[0] + way[1] * way[1] + way[2] * way[2]).simd_le(LEAP_DISTANCE_SQUARED);
    let share = f32x8::splat(cos.simd, t);
    let (weight_a, weight_b, share) = if (gap.simd_lt(SMALL_GAP) & is_near).all_true() {
        (polynomial(series[0], gap), polynomial(series[1], gap), share)
    } else {
        // A part that leaps stays where it is, or it would be seen half-way.
        let blends = is_near & cos.abs().simd_ge(LEAP_COS);
        let (zero, one) = (f32x8::splat(cos.simd, 0.0), f32x8::splat(cos.simd, 1.0));
        let (weight_a, weight_b) = wide_weights(gap, t);
        (blends.select(weight_a, one), blends.select(weight_b, zero), blends.select(share, zero))
    };
    // Turn the short way round.
    let weight_b = cos.simd_lt(0.0).select(-weight_b, weight_b);
    let [x, y, z] = a.origin;
    a.origin = [x + way[0] * share, y + way[1] * share, z + way[2] * share];
    for axis in 0..4 {
        a.rotation[axis] = a.rotation[axis] * weight_a + b.rotation[axis] * weight_b;
    }
    a
}

/// The four rows of eight parts' [`Transforms`]. Each vector holds one row of two parts.
type Rows<S> = [[f32x8<S>; 4]; 4];

#[inline(always)]
fn rows<S: Simd>(
    simd: S,
    Frames { origin, rotation: [x, y, z, w] }: Frames<S>,
    scales: &[Lanes; 3],
) -> Rows<S> {
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let (one, sx, sy, sz) = (
        f32x8::splat(simd, 1.0),
        vector(simd, &scales[0]),
        vector(simd, &scales[1]),
        vector(simd, &scales[2]),
    );
    [
        by_part([(one - (yy + zz)) * sx, (xy + wz) * sx, (xz - wy) * sx, x]),
        by_part([(xy - wz) * sy, (one - (xx + zz)) * sy, (yz + wx) * sy, y]),
        by_part([(xz + wy) * sz, (yz - wx) * sz, (one - (xx + yy)) * sz, z]),
        by_part([origin[0], origin[1], origin[2], w]),
    ]
}

/// From one vector for each of four numbers to one for each two parts.
#[inline(always)]
fn by_part<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let (low, high) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [low.0, low.1, high.0, high.1]
}

#[inline(always)]
fn row<S: Simd>(rows: &Rows<S>, row: usize, part: usize) -> f32x4<S> {
    let (even, odd) = rows[row][part / 2].split();
    if part.is_multiple_of(2) { even } else { odd }
}

#[inline(always)]
fn differs<S: Simd>(simd: S, rows: &Rows<S>, old: &[Transforms]) -> bool {
    for part in 0..LANES {
        let Some(old) = old.get(part) else { break };
        let mut differs = mask32x4::splat(simd, false);
        for index in 0..4 {
            differs |= row(rows, index, part).simd_ne(f32x4::load_array_ref(simd, &old.0[index]));
        }
        if differs.any_true() {
            return true;
        }
    }
    false
}

#[inline(always)]
fn store<S: Simd>(rows: &Rows<S>, out: &mut [Transforms]) {
    for part in 0..LANES {
        let Some(out) = out.get_mut(part) else { break };
        for index in 0..4 {
            row(rows, index, part).store_array(&mut out.0[index]);
        }
    }
}

#[cfg(test)]
mod tests;
