//! Four sines at once, with the same bits on every platform.

use std::f32::consts::TAU;

use glam::Vec4;

/// What to add to an angle, in turns, to get its cosine.
pub(crate) const TO_COSINE: f32 = 0.25;

/// The sines of four angles, which are in whole turns. Any finite angle gives a finite result.
#[inline(always)]
pub(crate) fn sines(turns: Vec4) -> Vec4 {
    // An f32 of this size has no bits left for a fraction, so adding it rounds to a whole number.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let half = Vec4::splat(0.5);
    let within_half = (turns - ((turns + ROUNDER) - ROUNDER)).clamp(-half, half);
    // The sine is the same on both sides of a quarter turn.
    let within_quarter = within_half.min(half - within_half).max(-half - within_half);
    let x = within_quarter * TAU;
    let x2 = x * x;
    let x4 = x2 * x2;
    // The Taylor series, in pairs of terms that don't wait for each other.
    let low = 1.0 - x2 * (1.0 / 6.0);
    let middle = 1.0 / 120.0 - x2 * (1.0 / 5040.0);
    let high = 1.0 / 362_880.0 - x2 * (1.0 / 39_916_800.0);
    x * (low + x4 * (middle + x4 * high))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn it_is_within_a_millionth_of_the_true_sine() {
        for turns in (-5000..5000).map(|step| step as f32 * 0.0013) {
            let exact = (f64::from(turns) * std::f64::consts::TAU).sin();
            assert!((f64::from(sines(Vec4::splat(turns)).x) - exact).abs() < 1e-6, "{turns}");
        }
    }

    #[rstest]
    fn a_huge_angle_still_gives_a_sine(#[values(4.2e6, 1.7e7, -3.4e7, 1e20, f32::MAX)] turns: f32) {
        assert!(sines(Vec4::splat(turns)).x.abs() <= 1.0);
    }
}
