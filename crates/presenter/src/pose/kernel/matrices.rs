//! Turning eight parts into matrices, with the root and the scale folded in.

use std::mem::MaybeUninit;

use acanim_dat_schema::Frame;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u8x32};

use super::{Frames, LANES, Lanes, vector};

/// Room for one matrix: its x, y and z axes and then its translation, as four numbers each.
pub trait MatrixSlot {
    /// Stores a matrix.
    fn put(&mut self, matrix: [f32; 16]);
}

impl MatrixSlot for [f32; 16] {
    #[inline(always)]
    fn put(&mut self, matrix: [f32; 16]) {
        *self = matrix;
    }
}

impl MatrixSlot for MaybeUninit<[f32; 16]> {
    #[inline(always)]
    fn put(&mut self, matrix: [f32; 16]) {
        self.write(matrix);
    }
}

impl MatrixSlot for glam::Mat4 {
    #[inline(always)]
    fn put(&mut self, matrix: [f32; 16]) {
        *self = Self::from_cols_array(&matrix);
    }
}

/// The three axes and the translation of eight parts.
type Columns<S> = [[f32x8<S>; 3]; 4];

/// Where an object's parts go.
#[derive(Clone, Copy)]
pub(super) struct Placing<'a> {
    /// `None` for the object's own space.
    pub(super) root: Option<&'a Frame>,
    pub(super) scale: f32,
}

impl Placing<'_> {
    #[inline(always)]
    pub(super) fn columns<S: Simd>(
        &self,
        simd: S,
        Frames { origin: o, rotation }: Frames<S>,
        part_scales: &[Lanes; 3],
    ) -> Columns<S> {
        let scaled =
            Frames { origin: [o[0] * self.scale, o[1] * self.scale, o[2] * self.scale], rotation };
        let Frames { origin, rotation: [x, y, z, w] } = match self.root {
            Some(root) => carry(root, scaled),
            None => scaled,
        };
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        let one = f32x8::splat(simd, 1.0);
        let sx = vector(simd, &part_scales[0]) * self.scale;
        let sy = vector(simd, &part_scales[1]) * self.scale;
        let sz = vector(simd, &part_scales[2]) * self.scale;
        [
            [(one - (yy + zz)) * sx, (xy + wz) * sx, (xz - wy) * sx],
            [(xy - wz) * sy, (one - (xx + zz)) * sy, (yz + wx) * sy],
            [(xz + wy) * sz, (yz - wx) * sz, (one - (xx + yy)) * sz],
            origin,
        ]
    }
}

/// From the object's space to the world.
#[inline(always)]
fn carry<S: Simd>(root: &Frame, parts: Frames<S>) -> Frames<S> {
    let Frames { origin: [ox, oy, oz], rotation: [x, y, z, w] } = parts;
    let ([rx, ry, rz, rw], at) = (root.rotation.to_array(), root.origin);
    let yawed = [x * rw - y * rz, y * rw + x * rz, z * rw + w * rz, w * rw - z * rz];
    // Nearly every object stands upright, and so needs less than half of the arithmetic.
    if rx == 0.0 && ry == 0.0 {
        let (cos, sin) = (1.0 - rz * (rz + rz), rw * (rz + rz));
        let origin = [(ox * cos - oy * sin) + at.x, (ox * sin + oy * cos) + at.y, oz + at.z];
        return Frames { origin, rotation: yawed };
    }
    // A vector v turns into v + w t + r × t, where t is 2 r × v.
    let [tx, ty, tz] = [oz * ry - oy * rz, ox * rz - oz * rx, oy * rx - ox * ry];
    let [tx, ty, tz] = [tx + tx, ty + ty, tz + tz];
    Frames {
        origin: [
            ((ox + tx * rw) + (tz * ry - ty * rz)) + at.x,
            ((oy + ty * rw) + (tx * rz - tz * rx)) + at.y,
            ((oz + tz * rw) + (ty * rx - tx * ry)) + at.z,
        ],
        rotation: [
            yawed[0] + (w * rx + z * ry),
            yawed[1] + (w * ry - z * rx),
            yawed[2] + (y * rx - x * ry),
            yawed[3] - (x * rx + y * ry),
        ],
    }
}

/// Within each half, takes two numbers from each vector in turn, starting at the number `first`.
/// Either way below compiles to one instruction for each register.
#[inline(always)]
fn zip_halves<S: Simd>(a: f32x8<S>, b: f32x8<S>, first: u8) -> f32x8<S> {
    if S::f32s::LEN < LANES {
        let (a, b) = (a.split(), b.split());
        return match first {
            0 => a.0.zip_low(b.0).combine(a.1.zip_low(b.1)),
            _ => a.0.zip_high(b.0).combine(a.1.zip_high(b.1)),
        };
    }
    // In one wide register, `interleave` would take two instructions for crossing the halves.
    const DOUBLED: [u8; 32] = [
        0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 6, 7, 4, 5, 6, 7, 0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 6, 7, 4, 5,
        6, 7,
    ];
    let bytes = u8x32::load_array_ref(a.simd, &DOUBLED) + 4 * first;
    let is_even = mask32x8::simd_from(a.simd, [-1, 0, -1, 0, -1, 0, -1, 0]);
    is_even.select(a.swizzle_dyn_within_blocks(bytes), b.swizzle_dyn_within_blocks(bytes))
}

/// Transposes the four low halves as one 4 × 4 matrix, and the four high halves as another.
#[inline(always)]
fn transpose_halves<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let (ac_low, ac_high) = (zip_halves(a, c, 0), zip_halves(a, c, 2));
    let (bd_low, bd_high) = (zip_halves(b, d, 0), zip_halves(b, d, 2));
    [
        zip_halves(ac_low, bd_low, 0),
        zip_halves(ac_low, bd_low, 2),
        zip_halves(ac_high, bd_high, 0),
        zip_halves(ac_high, bd_high, 2),
    ]
}

/// One half of `a`, and then the same half of `b`.
#[inline(always)]
fn halves<S: Simd>(a: f32x8<S>, b: f32x8<S>, half: usize) -> f32x8<S> {
    let (a, b) = (a.split(), b.split());
    if half == 0 { a.0.combine(b.0) } else { a.1.combine(b.1) }
}

/// Two columns of each of four parts: the first four if `half` is 0, and the others if it is 1.
/// `ends` has the two columns' fourth numbers.
#[inline(always)]
fn column_pairs<S: Simd>(
    (left, right): ([f32x8<S>; 3], [f32x8<S>; 3]),
    ends: &Lanes,
    half: usize,
) -> [f32x8<S>; 4] {
    transpose_halves([
        halves(left[0], right[0], half),
        halves(left[1], right[1], half),
        halves(left[2], right[2], half),
        vector(left[0].simd, ends),
    ])
}

#[inline(always)]
fn store_half<S: Simd>([x, y, z, origin]: Columns<S>, half: usize, out: &mut [impl MatrixSlot]) {
    let first = column_pairs((x, y), &[0.0; LANES], half);
    let second = column_pairs((z, origin), &[0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0], half);
    // Written out, since a loop would go through memory.
    let Some(slot) = out.get_mut(4 * half) else { return };
    slot.put(first[0].combine(second[0]).into());
    let Some(slot) = out.get_mut(4 * half + 1) else { return };
    slot.put(first[1].combine(second[1]).into());
    let Some(slot) = out.get_mut(4 * half + 2) else { return };
    slot.put(first[2].combine(second[2]).into());
    let Some(slot) = out.get_mut(4 * half + 3) else { return };
    slot.put(first[3].combine(second[3]).into());
}

#[inline(always)]
pub(super) fn store<S: Simd>(columns: Columns<S>, out: &mut [impl MatrixSlot]) {
    store_half(columns, 0, out);
    if out.len() > LANES / 2 {
        store_half(columns, 1, out);
    }
}
