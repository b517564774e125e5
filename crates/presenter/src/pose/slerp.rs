//! The client's slerp, one rotation at a time.

use acanim_dat_schema::portable::normalize;
use glam::Quat;

use super::kernel::turn_slightly;

/// Returns `a` at 0 and `b` at 1, turning the short way round. The result isn't normalised.
///
/// Nearly equal rotations are blended linearly, and so is a `t` whose weights would leave `0..=1`.
/// These thresholds differ from glam's. [`Pose`](crate::Pose) agrees with it to within 1e-5.
#[must_use]
pub fn slerp(a: Quat, b: Quat, t: f32) -> Quat {
    let dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    let (b, dot) = if dot < 0.0 { (-b, -dot) } else { (b, dot) };
    let mut weights = [1.0 - t, t];
    if 1.0 - dot > 1e-4 {
        let angle = libm::acosf(dot);
        let spherical = weights.map(|weight| libm::sinf(weight * angle) / libm::sinf(angle));
        if spherical.iter().all(|weight| (0.0..=1.0).contains(weight)) {
            weights = spherical;
        }
    }
    a * weights[0] + b * weights[1]
}

/// Like [`slerp`], but normalised, for a `t` within `0..=1`. A small turn takes no trigonometry.
#[inline]
pub(crate) fn unit_slerp(a: Quat, b: Quat, t: f32) -> Quat {
    if a == b {
        return a;
    }
    turn_slightly(a, b, t).or_else(|| normalize(slerp(a, b, t))).unwrap_or(b)
}
