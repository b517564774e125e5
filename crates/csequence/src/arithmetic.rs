//! The client's operations on a frame.

use acanim_dat_schema::Frame;
use glam::{Quat, Vec3, Vec4};

use crate::EPSILON;

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Frame {}
}

/// Moves and turns a [`Frame`] whose rotation is of unit length.
///
/// Each new rotation is normalised. One that can't be leaves the old rotation.
pub trait FrameExt: sealed::Sealed {
    /// Moves by `step`, which is given in this frame's own axes.
    fn combine(&mut self, step: &Frame);

    /// Undoes [`Self::combine`].
    fn subtract(&mut self, step: &Frame);

    /// Turns about an axis in this frame's own space, by the vector's length. Less than [`EPSILON`]
    /// does nothing.
    fn rotate(&mut self, turn: Vec3);

    /// Like [`Self::rotate`], about an axis in the world's space.
    #[doc(alias = "grotate")]
    fn rotate_in_world(&mut self, turn: Vec3);

    /// Moves and turns for `|quantum|` seconds, backwards if `sign` is negative. The velocity isn't
    /// rotated.
    fn apply_physics(&mut self, velocity: Vec3, omega: Vec3, quantum: f64, sign: f64);
}

// Most steps don't turn, and most roots start at the identity, so both cases skip the arithmetic.
impl FrameExt for Frame {
    #[inline]
    fn combine(&mut self, step: &Frame) {
        self.origin += rotated(self.rotation, step.origin);
        if step.rotation != Quat::IDENTITY {
            set_rotation(self, self.rotation * step.rotation);
        }
    }

    #[inline]
    fn subtract(&mut self, step: &Frame) {
        if step.rotation != Quat::IDENTITY {
            set_rotation(self, self.rotation * step.rotation.conjugate());
        }
        self.origin -= rotated(self.rotation, step.origin);
    }

    #[inline]
    fn rotate(&mut self, turn: Vec3) {
        if let Some(turn) = rotation_by(turn) {
            set_rotation(self, self.rotation * turn);
        }
    }

    #[inline]
    fn rotate_in_world(&mut self, turn: Vec3) {
        if let Some(turn) = rotation_by(turn) {
            set_rotation(self, turn * self.rotation);
        }
    }

    #[inline]
    fn apply_physics(&mut self, velocity: Vec3, omega: Vec3, quantum: f64, sign: f64) {
        // Kept finite, so that a zero velocity stays zero.
        let length = (quantum.abs() as f32).min(f32::MAX);
        let time = if sign < 0.0 { -length } else { length };
        self.origin += velocity * time;
        self.rotate(omega * time);
    }
}

#[inline]
fn rotated(rotation: Quat, vector: Vec3) -> Vec3 {
    if rotation == Quat::IDENTITY { vector } else { rotation * vector }
}

#[inline]
fn set_rotation(frame: &mut Frame, rotation: Quat) {
    if let Some(unit) = Vec4::from(rotation).try_normalize() {
        frame.rotation = Quat::from_vec4(unit);
    }
}

/// The rotation about `turn` by its length, unless that is too small to count.
#[inline]
fn rotation_by(turn: Vec3) -> Option<Quat> {
    let angle_squared = turn.length_squared();
    if angle_squared < EPSILON * EPSILON {
        return None;
    }
    // Up to 0.2 rad, three terms of each series are as exact as an f32 can be.
    let (sin_over_angle, cos) = if angle_squared < 0.04 {
        let x = angle_squared;
        (0.5 - x * (1.0 / 48.0 - x * (1.0 / 3840.0)), 1.0 - x * (1.0 / 8.0 - x * (1.0 / 384.0)))
    } else {
        let angle = angle_squared.sqrt();
        let (sin, cos) = (angle / 2.0).sin_cos();
        (sin / angle, cos)
    };
    Some(Quat::from_vec4((turn * sin_over_angle).extend(cos)))
}
