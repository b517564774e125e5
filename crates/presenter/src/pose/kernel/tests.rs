//! Each vector path against the scalar slerp.

use acanim_dat_schema::Clip;
use glam::{Mat4, Quat, Vec3};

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

/// The parts of two still clips, blended by `t`.
fn recipe(clips: &[Clip; 2], t: f32) -> Recipe<'_> {
    let [from, to] = clips.each_ref().map(|clip| Sample { clip: Some(clip), ..Sample::default() });
    let towards = Some((to, t));
    Recipe { sample: from, towards, part_count: LANES, scale: 1.0, ..Recipe::default() }
}

fn clips_of(pairs: &[(Frame, Frame); LANES]) -> [Clip; 2] {
    [pairs.map(|pair| pair.0), pairs.map(|pair| pair.1)].map(|parts| Clip::of_pose(&parts))
}

#[test]
fn every_level_gives_the_same_bits_within_1e_5_of_the_scalar_slerp() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..5000 {
        let t = [0.0, 1.0, 1e-7].get(round % 20).copied().unwrap_or(random.f32());
        // The first of these is just within the series, and the last just short of a leap.
        let widest = [0.696, 1.0, 2.09][round % 3];
        let pairs = [(); LANES].map(|()| random_pair(&mut random, widest));
        let upright = Frame::new(Vec3::ONE, Quat::from_rotation_z(t * 6.0));
        let root = [None, Some(upright), Some(random_pair(&mut random, 0.0).0)][round / 3 % 3];
        let clips = clips_of(&pairs);
        let posed = |level| {
            let mut out = [Mat4::ZERO; LANES];
            matrices(level, &recipe(&clips, t), root.as_ref(), 0, &mut out);
            (block(level, &recipe(&clips, t), 0), out)
        };
        let (frames, out) = posed(Level::baseline());
        levels().into_iter().for_each(|level| assert_eq!(posed(level), (frames, out), "{level:?}"));
        for (lane, (a, b)) in pairs.into_iter().enumerate() {
            let rotation = crate::slerp(a.rotation, b.rotation, t).normalize();
            let (actual, expected) =
                (frames.get(lane), Frame::new(a.origin + (b.origin - a.origin) * t, rotation));
            assert!(
                actual.origin == expected.origin && actual.rotation.abs_diff_eq(rotation, 1e-5),
                "{actual:?} isn't {expected:?}"
            );
            let alone = blend_near(a, b, t).filter(|_| a.rotation != b.rotation);
            assert!(alone.is_none_or(|alone| alone == actual), "{alone:?} isn't {actual:?}");
            assert!((actual.rotation.length() - 1.0).abs() < 5e-7);
            let matrix = root.unwrap_or_default().to_affine() * expected.to_affine();
            assert!(out[lane].abs_diff_eq(matrix.into(), 1e-5), "{} isn't {matrix}", out[lane]);
        }
    }
}

/// Otherwise parts that an object doesn't have, and a save doesn't keep, would change its bits.
#[test]
fn a_part_is_posed_the_same_whatever_its_neighbours_do() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let calm = [(); LANES].map(|()| random_pair(&mut random, 0.5));
        let mut wild = [(); LANES].map(|()| random_pair(&mut random, 3.0));
        wild[0] = calm[0];
        let first = |pairs| block(Level::new(), &recipe(&clips_of(pairs), 0.3), 0).get(0);
        assert_eq!(first(&calm), first(&wild));
    }
}
