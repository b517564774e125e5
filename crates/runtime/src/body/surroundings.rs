//! What the engine decides during a lone body's step.

use acanim_dat_schema::Frame;
use acanim_movement::Target;
use acanim_wire::ServerId;
use glam::Vec3;

use super::{Contact, Step};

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

    /// Adds the step's flight to its wanted move, and collides.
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

/// The ground for a client that has no collision. An object that is on the ground goes wherever its
/// animation and the server take it. One in the air lands at the height at which the server last
/// had it on the ground. It is both a [`Host`](crate::Host) and [`Surroundings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ServerFloor;

impl Surroundings for ServerFloor {
    #[inline]
    fn collide(&mut self, step: &Step) -> Contact {
        if step.on_ground && !step.lifting {
            Contact::new(step.end(), true)
        } else {
            step.over_ground(step.floor)
        }
    }
}
