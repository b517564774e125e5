//! What a camera can see.

use acanim_csequence::NotFinite;
use acanim_dat_schema::prefetch::prefetch;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, mask32x8};
use glam::{Mat4, Vec3, Vec4};

use super::{Bounds, FourBounds};

/// Culling prefetches this many groups of four spheres ahead.
const SPHERES_AHEAD: usize = 32;

/// An eye and a frustum in the scene's space, or everything.
///
/// ```
/// use acanim_presenter::glam::{Mat4, Vec3};
/// use acanim_presenter::{Bounds, View};
///
/// // A camera at the origin that looks down its −Z, and sees 45° to each side.
/// let projection = Mat4::from_cols_array(&[
///     1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, -1.0, -1.0, 0.0, 0.0, -0.1, 0.0,
/// ]);
/// let view = View::new(Vec3::ZERO, projection)?;
/// assert!(view.sees(Bounds::new(Vec3::new(0.0, 0.0, -5.0), 1.0)));
/// assert!(!view.sees(Bounds::new(Vec3::new(9.0, 0.0, -5.0), 1.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    eye: Option<Vec3>,
    /// Two groups of four planes that face inwards: the x, y and z of their normals, and then their
    /// offsets.
    planes: Option<[[Vec4; 4]; 2]>,
}

impl View {
    /// The view in which every object is seen. It has no eye.
    pub const EVERYTHING: Self = Self { eye: None, planes: None };

    /// What a camera at `eye` sees. `view_projection` takes the scene's space to clip space.
    ///
    /// Any projection will do: perspective or orthographic, with a depth from 0 or from −1, reversed
    /// or without a far plane.
    ///
    /// # Errors
    /// The eye or the matrix isn't finite.
    pub fn new(eye: Vec3, view_projection: Mat4) -> Result<Self, NotFinite> {
        NotFinite::unless(eye.is_finite(), "eye")?;
        NotFinite::unless(view_projection.is_finite(), "view-projection matrix")?;
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_projection.row(row).as_dvec4());
        // A depth from −1 to 1 takes in every other convention's.
        let groups = [[w + x, w - x, w + y, w - y], [w + z, w - z, w + z, w - z]];
        let planes = groups.map(|group| {
            // A far plane at infinity has no normal, and cuts nothing off.
            let [a, b, c, d] = group.map(|plane| {
                let unit = (plane / plane.truncate().length()).as_vec4();
                if unit.is_finite() { unit } else { Vec4::ZERO }
            });
            [0, 1, 2, 3].map(|row| Mat4::from_cols(a, b, c, d).row(row))
        });
        Ok(Self { eye: Some(eye), planes: Some(planes) })
    }

    /// Where the camera is.
    #[inline]
    pub fn eye(&self) -> Option<Vec3> {
        self.eye
    }

    /// False only if all of the sphere is outside the frustum.
    #[inline]
    pub fn sees(&self, Bounds { center, radius }: Bounds) -> bool {
        let is_outside = |&[x, y, z, offset]: &[Vec4; 4]| {
            let distances = x * center.x + y * center.y + z * center.z + offset;
            distances.cmplt(Vec4::splat(-radius)).any()
        };
        !self.planes.as_ref().is_some_and(|groups| groups.iter().any(is_outside))
    }

    #[inline]
    pub(crate) fn sees_everything(&self) -> bool {
        self.planes.is_none()
    }

    /// One bit for each of up to 64 spheres, which is what [`Self::sees`] says of it.
    #[inline]
    pub(crate) fn seen_of(&self, spheres: &[FourBounds]) -> u64 {
        let Some(planes) = &self.planes else { return u64::MAX };
        dispatch!(Level::new(), simd => cull(simd, planes, spheres))
    }
}

/// Tests eight spheres at a time.
#[inline(always)]
fn cull<S: Simd>(simd: S, planes: &[[Vec4; 4]; 2], spheres: &[FourBounds]) -> u64 {
    let mut seen = 0;
    for (pair, first) in spheres.chunks(2).zip((0..).step_by(8)) {
        prefetch(pair.as_ptr().wrapping_add(SPHERES_AHEAD), size_of::<[FourBounds; 2]>());
        let (low, high) = (&pair[0], pair.get(1).unwrap_or(&FourBounds::NOWHERE));
        let (x, y) = (eight(simd, low.0[0], high.0[0]), eight(simd, low.0[1], high.0[1]));
        let (z, limit) = (eight(simd, low.0[2], high.0[2]), -eight(simd, low.0[3], high.0[3]));
        let mut is_outside = mask32x8::splat(simd, false);
        for plane in 0..6 {
            let ([a, b, c, offset], lane) = (&planes[plane / 4], plane % 4);
            is_outside |= (x * a[lane] + y * b[lane] + z * c[lane] + offset[lane]).simd_lt(limit);
        }
        seen |= (!is_outside).to_bitmask() << first;
    }
    seen
}

#[inline(always)]
fn eight<S: Simd>(simd: S, low: Vec4, high: Vec4) -> f32x8<S> {
    f32x4::simd_from(simd, low.to_array()).combine(f32x4::simd_from(simd, high.to_array()))
}
