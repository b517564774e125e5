//! What the engine decides during an object's step.

use acanim_dat_schema::Frame;
use acanim_movement::Target;
use acanim_wire::ServerId;
use glam::Vec3;

use super::ObjectKey;
use crate::body::{Contact, LevelFloor, ServerFloor, Step, Surroundings};

/// A move that an object wants to make: a [`Step`], with the object's key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The object.
    pub key: ObjectKey,
    /// Its step, whose fields and methods can be used on the move too.
    pub step: Step,
}

impl std::ops::Deref for Move {
    type Target = Step;

    #[inline]
    fn deref(&self) -> &Step {
        &self.step
    }
}

/// The engine's physics. In each step of each object, the world calls these methods in the order in
/// which they are listed.
///
/// Every method has a default, and `()` is the host that uses all the defaults: an open world
/// without gravity. [`LevelFloor`] adds ground. A root that isn't finite is refused, and reported
/// as a [`Problem`](crate::Problem).
///
/// ```
/// use acanim_runtime::{Contact, Host, Move};
///
/// struct Hillside;
///
/// impl Host for Hillside {
///     fn collide(&mut self, step: &Move) -> Contact {
///         step.over_ground(0.1 * step.wanted.origin.y)
///     }
/// }
/// ```
pub trait Host {
    /// Whether something is inside an object that wants to stop being ethereal.
    fn is_occupied(&mut self, _key: ObjectKey) -> bool {
        false
    }

    /// May change the root's step, which is in the object's own axes, after any correction or stick
    /// has been applied.
    fn adjust_step(&mut self, _key: ObjectKey, _step: &mut Frame, _quantum: f64) {}

    /// Adds the step's flight to its wanted move, and collides.
    #[inline]
    fn collide(&mut self, wanted: &Move) -> Contact {
        Contact::new(wanted.wanted, wanted.on_ground)
    }

    /// An object has left the ground, at this velocity in its own axes. One that was standing, and
    /// didn't jump, keeps the velocity it has and isn't reported.
    ///
    /// For a jump, this comes at the start of the next quantum.
    fn launch(&mut self, _key: ObjectKey, _velocity: Vec3) {}

    /// Whether an object may be put at a server's position that it has failed to slide to.
    fn accepts_snap(&mut self, _key: ObjectKey, _root: &Frame) -> bool {
        true
    }
}

impl Host for () {}

impl Host for LevelFloor {
    fn collide(&mut self, step: &Move) -> Contact {
        step.over_ground(self.0)
    }
}

impl Host for ServerFloor {
    #[inline]
    fn collide(&mut self, step: &Move) -> Contact {
        Surroundings::collide(self, step)
    }
}

/// The world and its host, as the surroundings of one body for one tick.
pub(super) struct Around<'a, H> {
    pub(super) key: ObjectKey,
    pub(super) host: &'a mut H,
    /// The body's one target, which is looked up beforehand. It can't move while the body steps.
    pub(super) target: Option<&'a Target>,
}

impl<H: Host> Surroundings for Around<'_, H> {
    fn target(&self, _: ServerId) -> Option<Target> {
        self.target.copied()
    }

    fn is_occupied(&mut self) -> bool {
        self.host.is_occupied(self.key)
    }

    #[inline]
    fn adjust_step(&mut self, step: &mut Frame, quantum: f64) {
        self.host.adjust_step(self.key, step, quantum);
    }

    #[inline]
    fn collide(&mut self, step: &Step) -> Contact {
        self.host.collide(&Move { key: self.key, step: *step })
    }

    fn launch(&mut self, velocity: Vec3) {
        self.host.launch(self.key, velocity);
    }

    fn accepts_snap(&mut self, root: &Frame) -> bool {
        self.host.accepts_snap(self.key, root)
    }
}
