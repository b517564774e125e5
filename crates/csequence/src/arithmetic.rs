//! The client's operations on a transform, which it calls a frame.

use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::{dot, normalize, product, rotate_aligned};
use glam::{Quat, Vec3, Vec3A};

use crate::EPSILON;

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Frame {}
}

/// Moves and turns a [`Frame`] whose rotation is of unit length.
///
/// Each new rotation is normalised. If that fails, the frame keeps its old rotation.
pub trait FrameExt: sealed::Sealed {
    /// Moves by `step`, which is given in this transform's own axes.
    fn combine(&mut self, step: &Frame);

    /// Undoes [`Self::combine`].
    fn subtract(&mut self, step: &Frame);

    /// Turns about an axis in this transform's own space, by the vector's length in radians. A turn
    /// smaller than [`EPSILON`] does nothing.
    fn rotate(&mut self, turn: Vec3);

    /// Like [`Self::rotate`], about an axis in the world's space.
    #[doc(alias = "grotate")]
    fn rotate_in_world(&mut self, turn: Vec3);

    /// Moves and turns for `|quantum|` seconds, backwards if `sign` is negative. The velocity isn't
    /// rotated.
    fn apply_physics(&mut self, velocity: Vec3, omega: Vec3, quantum: f64, sign: f64);
}

impl FrameExt for Frame {
    #[inline(always)]
    fn combine(&mut self, step: &Frame) {
        let mut root = Root::from(*self);
        root.combine(step);
        *self = root.into();
    }

    #[inline]
    fn subtract(&mut self, step: &Frame) {
        edit(self, |root| root.subtract(step));
    }

    #[inline]
    fn rotate(&mut self, turn: Vec3) {
        edit(self, |root| root.rotate(rotation_by(turn.into())));
    }

    #[inline]
    fn rotate_in_world(&mut self, turn: Vec3) {
        if let Some(turn) = rotation_by(turn.into()) {
            edit(self, |root| root.set_rotation(product(turn, root.rotation)));
        }
    }

    #[inline]
    fn apply_physics(&mut self, velocity: Vec3, omega: Vec3, quantum: f64, sign: f64) {
        edit(self, |root| root.drift(Drift::new(velocity.into(), omega.into(), quantum, sign)));
    }
}

#[inline]
fn edit(transform: &mut Frame, change: impl FnOnce(&mut Root)) {
    let mut root = Root::from(*transform);
    change(&mut root);
    *transform = root.into();
}

/// A working copy of a [`Frame`], whose origin fits a vector register. It does the arithmetic of
/// [`FrameExt`].
#[derive(Clone, Copy)]
pub(crate) struct Root {
    pub(crate) origin: Vec3A,
    rotation: Quat,
}

impl From<Frame> for Root {
    #[inline]
    fn from(transform: Frame) -> Self {
        Self { origin: transform.origin.into(), rotation: transform.rotation }
    }
}

impl From<Root> for Frame {
    #[inline]
    fn from(root: Root) -> Self {
        Self::new(root.origin.into(), root.rotation)
    }
}

// Most steps don't turn, and most roots start at the identity, so both cases skip the arithmetic.
impl Root {
    #[inline(always)]
    pub(crate) fn combine(&mut self, step: &Frame) {
        self.origin += self.rotated(step.origin.into());
        if step.rotation != Quat::IDENTITY {
            self.set_rotation(product(self.rotation, step.rotation));
        }
    }

    #[inline]
    pub(crate) fn subtract(&mut self, step: &Frame) {
        if step.rotation != Quat::IDENTITY {
            self.set_rotation(product(self.rotation, step.rotation.conjugate()));
        }
        self.origin -= self.rotated(step.origin.into());
    }

    #[inline(always)]
    pub(crate) fn drift(&mut self, Drift { way, turn }: Drift) {
        self.origin += way;
        self.rotate(turn);
    }

    #[inline(always)]
    fn rotate(&mut self, turn: Option<Quat>) {
        if let Some(turn) = turn {
            self.set_rotation(product(self.rotation, turn));
        }
    }

    #[inline(always)]
    fn rotated(&self, vector: Vec3A) -> Vec3A {
        if self.rotation == Quat::IDENTITY { vector } else { rotate_aligned(self.rotation, vector) }
    }

    #[inline]
    fn set_rotation(&mut self, rotation: Quat) {
        if let Some(unit) = normalize(rotation) {
            self.rotation = unit;
        }
    }
}

/// What a velocity and an omega do to a root in some time.
#[derive(Clone, Copy)]
pub(crate) struct Drift {
    way: Vec3A,
    turn: Option<Quat>,
}

impl Drift {
    /// In `|quantum|` seconds, backwards if `sign` is negative.
    #[inline(always)]
    pub(crate) fn new(velocity: Vec3A, omega: Vec3A, quantum: f64, sign: f64) -> Self {
        // An infinite time would turn a zero velocity into NaN, so it is capped.
        let length = (quantum.abs() as f32).min(f32::MAX);
        let time = if sign < 0.0 { -length } else { length };
        let turn = if omega == Vec3A::ZERO { None } else { rotation_by(omega * time) };
        Self { way: velocity * time, turn }
    }
}

/// The rotation about `turn` by its length, unless that is too small to count.
#[inline]
fn rotation_by(turn: Vec3A) -> Option<Quat> {
    let angle_squared = dot(turn, turn);
    if angle_squared < EPSILON * EPSILON {
        return None;
    }
    // Up to 0.2 rad, three terms of each series are as exact as an f32 can be.
    let (sin_over_angle, cos) = if angle_squared < 0.04 {
        let x = angle_squared;
        (0.5 - x * (1.0 / 48.0 - x * (1.0 / 3840.0)), 1.0 - x * (1.0 / 8.0 - x * (1.0 / 384.0)))
    } else {
        large_turn(angle_squared)
    };
    Some(Quat::from_vec4((turn * sin_over_angle).extend(cos)))
}

/// Returns `sin(angle / 2) / angle` and `cos(angle / 2)`.
///
/// It isn't inlined, because the compiler would then compute both before a loop even when they
/// aren't needed.
#[cold]
#[inline(never)]
fn large_turn(angle_squared: f32) -> (f32, f32) {
    let angle = angle_squared.sqrt();
    let (sin, cos) = libm::sincosf(angle / 2.0);
    (sin / angle, cos)
}
