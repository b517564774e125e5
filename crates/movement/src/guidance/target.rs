//! What an object needs to know of the one that it goes to.

use glam::Vec3;

/// The upright cylinder that an object takes up, in metres. The default is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// Around its origin.
    pub radius: f32,
    /// Up from its origin.
    pub height: f32,
}

impl Size {
    /// A cylinder.
    pub const fn new(radius: f32, height: f32) -> Self {
        Self { radius, height }
    }

    /// Whether every number is finite.
    pub fn is_finite(&self) -> bool {
        self.radius.is_finite() && self.height.is_finite()
    }
}

/// Something to go to, turn to or stick to, as it is now. One with a number that isn't finite
/// counts as gone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Target {
    /// Where it is.
    pub origin: Vec3,
    /// How fast it is moving, in the world's axes.
    pub velocity: Vec3,
    /// How large it is.
    pub size: Size,
    /// Tells it from an earlier object that had the same id.
    pub incarnation: u64,
    /// How often it has been teleported. When this changes, whatever follows it loses it.
    pub teleports: u32,
    /// If another object holds it, that one's radius.
    pub holder_radius: Option<f32>,
}

impl Target {
    /// A target that is standing still.
    pub const fn new(origin: Vec3, size: Size) -> Self {
        let velocity = Vec3::ZERO;
        Self { origin, velocity, size, teleports: 0, incarnation: 0, holder_radius: None }
    }

    /// The same, moving.
    #[must_use]
    pub const fn with_velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// Whether every number is finite.
    pub fn is_finite(&self) -> bool {
        self.origin.is_finite() && self.velocity.is_finite() && self.size.is_finite()
    }

    pub(crate) fn visit(&self) -> Visit {
        Visit { incarnation: self.incarnation, teleports: self.teleports }
    }
}

/// One stay of one target in the world. A follower that finds another has lost its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Visit {
    pub(crate) incarnation: u64,
    pub(crate) teleports: u32,
}
