//! Turning eight parts into matrices, with the root and the scale folded in.

use std::mem::MaybeUninit;

use acanim_dat_schema::Frame;
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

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
pub(super) struct Placing {
    root: Option<Root>,
    scale: f32,
}

struct Root {
    rotation: [f32; 4],
    /// The root's axes times the object's scale.
    axes: [[f32; 3]; 3],
    origin: [f32; 3],
}

impl Placing {
    #[inline(always)]
    pub(super) fn new(root: Option<&Frame>, scale: f32) -> Self {
        let root = root.map(|root| Root {
            rotation: root.rotation.to_array(),
            axes: (glam::Mat3::from_quat(root.rotation) * scale).to_cols_array_2d(),
            origin: root.origin.to_array(),
        });
        Self { root, scale }
    }

    #[inline(always)]
    pub(super) fn columns<S: Simd>(
        &self,
        simd: S,
        Frames { origin: o, rotation }: Frames<S>,
        part_scales: &[Lanes; 3],
    ) -> Columns<S> {
        let Frames { origin, rotation: [x, y, z, w] } = match &self.root {
            Some(root) => root.carry(Frames { origin: o, rotation }),
            None => Frames {
                origin: [o[0] * self.scale, o[1] * self.scale, o[2] * self.scale],
                rotation,
            },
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

impl Root {
    /// From the object's space to the world.
    #[inline(always)]
    fn carry<S: Simd>(&self, Frames { origin: o, rotation: [x, y, z, w] }: Frames<S>) -> Frames<S> {
        let ([rx, ry, rz, rw], [a, b, c], at) = (self.rotation, self.axes, self.origin);
        // Nearly every object stands upright, and so needs half of the arithmetic.
        if rx == 0.0 && ry == 0.0 {
            return Frames {
                origin: [
                    (o[0] * a[0] + o[1] * b[0]) + at[0],
                    (o[0] * a[1] + o[1] * b[1]) + at[1],
                    o[2] * c[2] + at[2],
                ],
                rotation: [x * rw - y * rz, y * rw + x * rz, z * rw + w * rz, w * rw - z * rz],
            };
        }
        Frames {
            origin: [
                (o[0] * a[0] + o[1] * b[0] + o[2] * c[0]) + at[0],
                (o[0] * a[1] + o[1] * b[1] + o[2] * c[1]) + at[1],
                (o[0] * a[2] + o[1] * b[2] + o[2] * c[2]) + at[2],
            ],
            rotation: [
                (x * rw - y * rz) + (w * rx + z * ry),
                (y * rw + x * rz) + (w * ry - z * rx),
                (z * rw + w * rz) + (y * rx - x * ry),
                (w * rw - z * rz) - (x * rx + y * ry),
            ],
        }
    }
}

/// From one vector for each of four numbers to one for each of four parts.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let (low, high) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [low.0, low.1, high.0, high.1]
}

/// One column of each of eight parts, with `last` as its fourth number.
#[inline(always)]
fn by_part<S: Simd>([x, y, z]: [f32x8<S>; 3], last: f32) -> [f32x4<S>; LANES] {
    let (x, y, z, last) = (x.split(), y.split(), z.split(), f32x4::splat(x.simd, last));
    let [a, b, c, d] = transpose([x.0, y.0, z.0, last]);
    let [e, f, g, h] = transpose([x.1, y.1, z.1, last]);
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
pub(super) fn store<S: Simd>([x, y, z, origin]: Columns<S>, out: &mut [impl MatrixSlot]) {
    let (x, y, z, origin) =
        (by_part(x, 0.0), by_part(y, 0.0), by_part(z, 0.0), by_part(origin, 1.0));
    for part in 0..LANES {
        let Some(slot) = out.get_mut(part) else { break };
        slot.put(x[part].combine(y[part]).combine(z[part].combine(origin[part])).into());
    }
}
