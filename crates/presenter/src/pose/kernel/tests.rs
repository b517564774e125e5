//! Each vector path against the scalar slerp.

use glam::Vec3;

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

fn random_pair(random: &mut fastrand::Rng, widest: f32) -> (Frame, Frame) {
    let mut vector = || Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0));
    let a = Frame::new(vector(), Quat::from_scaled_axis(vector() * 4.0));
    let (origin, axis) = (vector(), vector().normalize());
    // Both sides of the scalar slerp's threshold, the widest turn, and everything between.
    let angle = [0.0, 1e-3, 0.028, 0.029, widest]
        .get(random.usize(..15))
        .copied()
        .unwrap_or(random.f32() * widest);
    let sign = if random.bool() { 1.0 } else { -1.0 };
    (a, Frame::new(origin, (a.rotation * Quat::from_axis_angle(axis, angle)).normalize() * sign))
}

#[test]
fn every_level_gives_the_same_bits_within_1e_5_of_the_scalar_slerp() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..5000 {
        let t = [0.0, 1.0, 1e-7].get(round % 20).copied().unwrap_or(random.f32());
        // The first of these is just within the series, and the last just short of a leap.
        let widest = [0.696, 1.0, 2.09][round % 3];
        let pairs = [(); LANES].map(|()| random_pair(&mut random, widest));
        let (mut from, mut to) = ([PartBlock::IDENTITY], [PartBlock::IDENTITY]);
        for (lane, &(a, b)) in pairs.iter().enumerate() {
            from[0].set(lane, a);
            to[0].set(lane, b);
        }
        let posed = |level, to| {
            let mut out = [Transforms::default(); LANES];
            assert!(pose(
                level,
                Job { from: &from, to, scales: &[], next: Next::default() },
                &mut out
            ));
            out
        };
        for level in levels() {
            let blended = posed(level, Some((&to[..], t)));
            assert_eq!(blended, posed(Level::baseline(), Some((&to[..], t))), "{level:?}");
            assert_eq!(
                posed(level, None).map(|part| part.rigid(1.0)),
                pairs.map(|(a, _)| a),
                "{level:?}"
            );
            for (part, (a, b)) in blended.iter().zip(pairs) {
                let rotation = crate::slerp(a.rotation, b.rotation, t).normalize();
                let (actual, expected) =
                    (part.rigid(1.0), Frame::new(a.origin + (b.origin - a.origin) * t, rotation));
                assert!(
                    actual.origin == expected.origin && actual.rotation.abs_diff_eq(rotation, 1e-5),
                    "{actual:?} isn't {expected:?}"
                );
                assert!(
                    (actual.rotation.length() - 1.0).abs() < 5e-7
                        && part.visual(1.0).abs_diff_eq(expected.to_affine(), 1e-5)
                );
            }
        }
    }
}
