//! What the engine decides during an object's step.

use acanim_dat_schema::Frame;
use glam::Vec3;

use crate::{Controls, ObjectKey};

/// A move that an object's animation wants to make.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The object.
    pub key: ObjectKey,
    /// Where it is.
    pub root: Frame,
    /// Where its animation and its spin would take it.
    pub wanted: Frame,
    /// The length of this step, in seconds.
    pub quantum: f64,
    /// Whether it has been on the ground.
    pub on_ground: bool,
}

/// Where a move really ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The new root.
    pub root: Frame,
    /// Whether that is on walkable ground.
    pub on_ground: bool,
}

impl Contact {
    /// A root, on or off the ground.
    #[inline]
    pub fn new(root: Frame, on_ground: bool) -> Self {
        Self { root, on_ground }
    }
}

/// The engine's physics. Each quantum of each object calls these in the order they are listed.
///
/// Every method has a default, and `()` is the host that takes them all: an open world without
/// gravity. A frame that isn't finite is refused, and reported as a [`Problem`](crate::Problem).
pub trait Host {
    /// Whether something is inside an object that wants to stop being ethereal.
    fn is_occupied(&mut self, _key: ObjectKey) -> bool {
        false
    }

    /// May change the root's step, which is in the object's own axes: to correct towards a server,
    /// say.
    fn adjust_step(&mut self, _key: ObjectKey, _step: &mut Frame, _quantum: f64) {}

    /// Adds velocity and gravity, and collides.
    #[inline]
    fn collide(&mut self, wanted: &Move) -> Contact {
        Contact::new(wanted.wanted, wanted.on_ground)
    }

    /// A creature has left the ground, at this velocity in its own axes. One that was standing
    /// keeps the velocity it has, and isn't reported.
    fn launch(&mut self, _key: ObjectKey, _velocity: Vec3) {}

    /// The place for MoveTo: it may start and stop motions.
    fn steer(&mut self, _key: ObjectKey, _root: &Frame, _controls: Controls<'_>) {}

    /// The place for sticking to a target: it may return another root.
    #[inline]
    fn stick(&mut self, _key: ObjectKey, _root: &Frame) -> Option<Frame> {
        None
    }
}

impl Host for () {}
