//! Arithmetic on eight particles at once, with the same bits on every platform.
//!
//! Every function that takes vectors has to be inlined into a dispatch, or it silently loses its vector
//! instructions. None uses `mul_add`, which is fused on some machines only.

use std::f32::consts::TAU;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// The particles in a block.
pub(crate) const LANES: usize = 8;
/// One number for each particle of a block.
pub(crate) type Lanes = [f32; LANES];

/// What to add to an angle, in turns, to get its cosine.
pub(crate) const TO_COSINE: f32 = 0.25;

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

/// The sines of angles that are in whole turns. Any finite angle gives a finite result.
#[inline(always)]
pub(crate) fn sines<S: Simd>(turns: f32x8<S>) -> f32x8<S> {
    let within_half = turns - turns.round_ties_even();
    // The sine is the same on both sides of a quarter turn.
    let x = within_half.min(0.5 - within_half).max(-0.5 - within_half) * TAU;
    let x2 = x * x;
    let x4 = x2 * x2;
    // The Taylor series, in pairs of terms that don't wait for each other.
    let low = 1.0 - x2 * (1.0 / 6.0);
    let middle = 1.0 / 120.0 - x2 * (1.0 / 5040.0);
    let high = 1.0 / 362_880.0 - x2 * (1.0 / 39_916_800.0);
    x * (low + x4 * (middle + x4 * high))
}

/// The rotations `b`, in the axes that the rotations `a` have turned.
#[inline(always)]
pub(crate) fn product<S: Simd>(
    [ax, ay, az, aw]: [f32x8<S>; 4],
    [bx, by, bz, bw]: [f32x8<S>; 4],
) -> [f32x8<S>; 4] {
    [
        (aw * bx + ax * bw) + (ay * bz - az * by),
        (aw * by + ay * bw) + (az * bx - ax * bz),
        (aw * bz + az * bw) + (ax * by - ay * bx),
        (aw * bw - ax * bx) - (ay * by + az * bz),
    ]
}

/// Where rotations take the x axis. With their x, y and z given in another turn, such as y, z and x,
/// it is the first one's axis, with its numbers in that same order.
#[inline(always)]
pub(crate) fn first_axis<S: Simd>([x, y, z, w]: [f32x8<S>; 4]) -> [f32x8<S>; 3] {
    [1.0 - (y * y + z * z) * 2.0, (x * y + w * z) * 2.0, (x * z - w * y) * 2.0]
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rstest::rstest;

    use super::*;

    fn sine(level: Level, turns: f32) -> f32 {
        dispatch!(level, simd => sines(load(simd, &[turns; LANES]))[0])
    }

    #[test]
    fn it_is_within_a_millionth_of_the_true_sine_with_any_instructions() {
        for turns in (-5000..5000).map(|step| step as f32 * 0.00125) {
            let (best, plain) = (sine(Level::new(), turns), sine(Level::baseline(), turns));
            let exact = (f64::from(turns) * std::f64::consts::TAU).sin();
            assert!((f64::from(best) - exact).abs() < 1e-6, "{turns}");
            assert_eq!(best.to_bits(), plain.to_bits(), "{turns}");
        }
    }

    #[rstest]
    fn a_huge_angle_still_gives_a_sine(#[values(4.2e6, 1.7e7, -3.4e7, 1e20, f32::MAX)] turns: f32) {
        assert!(sine(Level::new(), turns).abs() <= 1.0);
    }
}
