//! What the engine decides during a lone body's step.

use acanim_dat_schema::Frame;
use glam::Vec3;

use acanim_movement::Target;
use acanim_wire::ServerId;

/// A move that an object wants to make, and that the engine's collision has the last word on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where it is.
    pub root: Frame,
    /// Where its animation, its spin and any correction or stick would take it.
    pub wanted: Frame,
    /// The length of this step, in seconds.
    pub quantum: f64,
    /// Whether it has been on the ground.
    pub on_ground: bool,
    /// How much further its last launch and the game's gravity would carry it, or zero on the
    /// ground. It isn't part of `wanted`: add it, unless the engine keeps velocities of its own.
    pub flight: Vec3,
}

impl Step {
    /// Where the move ends, flight included, over ground that is at `height` there.
    ///
    /// An object on the ground follows it up and down. One in the air lands when it reaches it.
    pub fn over_ground(&self, height: f32) -> Contact {
        let mut root = Frame::new(self.wanted.origin + self.flight, self.wanted.rotation);
        let on_ground = self.on_ground || root.origin.z <= height;
        if on_ground {
            root.origin.z = height;
        }
        Contact::new(root, on_ground)
    }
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

/// Everything that a lone [`Body`](crate::Body) needs to know of the world around it. In a
/// [`World`](crate::World), a [`Host`](crate::Host) takes its place.
///
/// Every method has a default, and `()` takes them all: an open world without gravity. Each quantum
/// calls them in the order in which they are listed, from `is_occupied` on.
pub trait Surroundings {
    /// Where the viewer is. An object over 96 m from it isn't stepped; with `None`, every one is.
    #[inline]
    fn viewer(&self) -> Option<Vec3> {
        None
    }

    /// What the body is following or sticking to, or `None` if that is gone. For another body, see
    /// [`Body::as_target`](crate::Body::as_target).
    fn target(&self, _id: ServerId) -> Option<Target> {
        None
    }

    /// Whether something is inside a body that wants to stop being ethereal.
    fn is_occupied(&mut self) -> bool {
        false
    }

    /// May change the root's step, which is in the body's own axes.
    #[inline]
    fn adjust_step(&mut self, _step: &mut Frame, _quantum: f64) {}

    /// Adds velocity and gravity, and collides.
    #[inline]
    fn collide(&mut self, step: &Step) -> Contact {
        Contact::new(step.wanted, step.on_ground)
    }

    /// The body has left the ground, at this velocity in its own axes. For a jump, this comes at
    /// the start of the next quantum.
    fn launch(&mut self, _velocity: Vec3) {}

    /// Whether the body may be put at a server's position that it has failed to slide to.
    fn accepts_snap(&mut self, _root: &Frame) -> bool {
        true
    }
}

impl Surroundings for () {}

/// Endless level ground at this height, with the game's gravity. It is both a
/// [`Host`](crate::Host) and [`Surroundings`], for tools, tests and first steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LevelFloor(pub f32);

impl Surroundings for LevelFloor {
    fn collide(&mut self, step: &Step) -> Contact {
        step.over_ground(self.0)
    }
}
