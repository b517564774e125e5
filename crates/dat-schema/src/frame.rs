//! A position with a rotation.

use glam::{Affine3A, Quat, Vec3, Vec4};

/// A rigid transform. The axes are right-handed, in metres: x right, y forward, z up.
///
/// In a record the rotation is as stored, and may not be of unit length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "[f32; 7]", into = "[f32; 7]")
)]
pub struct Frame {
    /// The position.
    pub origin: Vec3,
    /// The orientation.
    pub rotation: Quat,
}

impl Frame {
    /// No movement and no rotation.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// A frame from its two halves.
    #[inline]
    pub const fn new(origin: Vec3, rotation: Quat) -> Self {
        Self { origin, rotation }
    }

    /// An unrotated frame at `origin`.
    #[inline]
    pub const fn at(origin: Vec3) -> Self {
        Self::new(origin, Quat::IDENTITY)
    }

    /// Whether all seven numbers are finite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        // A finite number times 0 is 0, and any other gives NaN. This tests all seven at once.
        self.origin.extend(0.0) * 0.0 == Vec4::from(self.rotation) * 0.0
    }

    /// This frame with a unit rotation, or `None` if the rotation is zero or a number isn't finite.
    #[inline]
    pub fn try_normalize(&self) -> Option<Self> {
        let rotation = crate::portable::normalize(self.rotation)?;
        self.origin.is_finite().then(|| Self::new(self.origin, rotation))
    }

    /// The same transform as a matrix. The rotation must be of unit length.
    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.origin)
    }
}

/// From the order of the files: `[x, y, z, qw, qx, qy, qz]`.
impl From<[f32; 7]> for Frame {
    fn from([x, y, z, qw, qx, qy, qz]: [f32; 7]) -> Self {
        Self::new(Vec3::new(x, y, z), Quat::from_xyzw(qx, qy, qz, qw))
    }
}

/// To the order of the files: `[x, y, z, qw, qx, qy, qz]`.
impl From<Frame> for [f32; 7] {
    fn from(Frame { origin: o, rotation: q }: Frame) -> Self {
        [o.x, o.y, o.z, q.w, q.x, q.y, q.z]
    }
}
