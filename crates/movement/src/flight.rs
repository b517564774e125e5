//! An object's velocity: gravity, friction and bouncing. Collision is the host's.

use acanim_csequence::EPSILON;
use acanim_wire::StateWord;
use educe::Educe;
use glam::{Quat, Vec3};

use crate::guidance::geometry::pointing_along;

/// Ground can be walked on if its normal's z is at least this. Anything steeper is a wall.
pub const WALKABLE: f32 = 0.66417;
/// The game's gravity, in metres a second squared.
pub(crate) const GRAVITY: f32 = 9.8;
/// Nothing is faster than this, in metres a second.
const MAX_SPEED: f32 = 50.0;
/// Anything slower comes to rest.
const MIN_SPEED: f32 = 0.25;
/// In a shorter step, gravity alone doesn't reach [`MIN_SPEED`], and a fall would never get going.
const SHORT_STEP: f32 = 0.03;
const MAX_ELASTICITY: f32 = 0.1;
/// The z of a normal on a slope of 10°.
const GENTLE_SLOPE: f32 = 0.984_807_7;

/// What the host's collision found in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The unit normal of the ground under the object. Without one, the last that was given counts.
    pub ground: Option<Vec3>,
    /// The unit normal of whatever it hit.
    pub hit: Option<Vec3>,
    /// Whether it is wedged, and so loses its velocity.
    pub stopped: bool,
}

/// An object's velocity, and what decides how that changes.
///
/// In each step, call [`Self::begin_step`], collide the move that it gives, and call
/// [`Self::end_step`].
#[derive(Clone, Copy, Debug, PartialEq, Educe)]
#[educe(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Flight {
    velocity: Vec3,
    ground: Option<Vec3>,
    #[educe(Default = 0.95)]
    friction: f32,
    #[educe(Default = 0.05)]
    elasticity: f32,
    /// The object's state word. Gravity, Sledding, Inelastic, AlignPath and Missile count here.
    pub state: StateWord,
}

impl Flight {
    /// In metres a second, in the world's axes. What an animation moves isn't part of it.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Sets the velocity, cut to 50 m/s. One that isn't finite counts as zero.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity = Self::limited(velocity);
    }

    /// The velocity that [`Self::set_velocity`] makes of this one.
    pub fn limited(velocity: Vec3) -> Vec3 {
        // In f64, where the square of the speed can't overflow.
        let cut = velocity.as_dvec3().clamp_length_max(MAX_SPEED.into()).as_vec3();
        if cut.is_finite() { cut } else { Vec3::ZERO }
    }

    /// Whether an object with this velocity moves at all.
    pub fn is_fast(velocity: Vec3) -> bool {
        velocity.length_squared() >= MIN_SPEED * MIN_SPEED + EPSILON
    }

    /// The normal of the ground, if the host has ever given one.
    pub fn ground(&self) -> Option<Vec3> {
        self.ground
    }

    /// Takes a description's friction and elasticity, if it has them. A friction outside 0 to 1 is
    /// ignored, and the elasticity is kept within 0 to 0.1.
    pub fn set_material(&mut self, friction: Option<f32>, elasticity: Option<f32>) {
        self.friction = friction.filter(|it| (0.0..=1.0).contains(it)).unwrap_or(self.friction);
        let elasticity = elasticity.filter(|it| it.is_finite()).unwrap_or(self.elasticity);
        self.elasticity = elasticity.clamp(0.0, MAX_ELASTICITY);
    }

    /// Whether every number is one that a flight can have.
    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        let has_material = (0.0..=1.0).contains(&self.friction)
            && (0.0..=MAX_ELASTICITY).contains(&self.elasticity);
        has_material && self.velocity.is_finite() && self.ground.is_none_or(Vec3::is_normalized)
    }

    fn has(&self, bits: StateWord) -> bool {
        self.state.contains(bits)
    }

    fn normal(&self) -> Vec3 {
        self.ground.unwrap_or(Vec3::Z)
    }

    /// Whether its velocity takes it away from the ground.
    #[inline]
    pub fn is_rising(&self) -> bool {
        self.velocity.dot(self.normal()) > EPSILON
    }

    /// Whether a step on the ground leaves it as it is, and neither moves nor turns the object.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        let unsettled = StateWord::SLEDDING | StateWord::ALIGN_PATH | StateWord::MISSILE;
        self.velocity.to_array().map(f32::to_bits) == [0; 3] && !self.state.intersects(unsettled)
    }

    /// Applies friction and gravity for `seconds`, and returns how far the object flies or slides.
    #[inline]
    pub fn begin_step(&mut self, seconds: f32, on_ground: bool) -> Vec3 {
        let is_pulled =
            self.has(StateWord::GRAVITY) && (!on_ground || self.has(StateWord::SLEDDING));
        let pull = if is_pulled { Vec3::new(0.0, 0.0, -GRAVITY) } else { Vec3::ZERO };
        let mut moved = Vec3::ZERO;
        if self.velocity != Vec3::ZERO {
            self.slow_down(seconds, on_ground, is_pulled);
            moved = self.velocity * seconds + pull * (seconds * seconds / 2.0);
        }
        self.velocity += pull * seconds;
        moved
    }

    fn slow_down(&mut self, seconds: f32, on_ground: bool, is_pulled: bool) {
        self.set_velocity(self.velocity);
        let (is_slow, away) = (!Self::is_fast(self.velocity), self.velocity.dot(self.normal()));
        if on_ground && away < MIN_SPEED {
            let along = self.velocity - away * self.normal();
            self.velocity = along * libm::powf(1.0 - self.friction_at(along.length()), seconds);
        }
        if is_slow && !(is_pulled && seconds < SHORT_STEP) {
            self.velocity = Vec3::ZERO;
        }
    }

    fn friction_at(&self, speed: f32) -> f32 {
        match self.has(StateWord::SLEDDING) {
            true if speed < 1.25 => 1.0,
            true if speed >= 2.5 && self.normal().z < GENTLE_SLOPE => 0.2,
            _ => self.friction,
        }
    }

    /// The rotation of an arrow that makes this whole move, or of a sledder. Other objects have none.
    #[inline]
    pub fn rotation(&self, moved: Vec3) -> Option<Quat> {
        let direction = match () {
            () if self.has(StateWord::ALIGN_PATH) => moved,
            () if self.has(StateWord::SLEDDING) => self.velocity,
            () => return None,
        };
        (direction.abs().max_element() > EPSILON).then(|| pointing_along(direction))
    }

    /// Takes what the collision found. `on_ground` is whether the object was on the ground before the
    /// step, and whether it is now. A normal that isn't of any length is ignored.
    #[inline]
    pub fn end_step(&mut self, impact: Impact, on_ground: [bool; 2]) {
        if impact.ground.is_some() || !self.is_at_rest() {
            self.take_impact(impact, on_ground);
        }
    }

    fn take_impact(&mut self, impact: Impact, on_ground: [bool; 2]) {
        let (stays_down, was_rising) = (on_ground == [true, true], self.is_rising());
        self.ground = impact.ground.and_then(Vec3::try_normalize).or(self.ground);
        let hit = impact.hit.and_then(Vec3::try_normalize);
        if let Some(normal) = hit.filter(|_| !stays_down || self.has(StateWord::SLEDDING)) {
            self.bounce(normal);
        }
        if impact.stopped {
            self.velocity = Vec3::ZERO;
        }
        // It hasn't got off the ground, so it would otherwise glide up the slope that holds it.
        if was_rising && stays_down {
            self.velocity -= self.velocity.dot(self.normal()) * self.normal();
        }
        if self.has(StateWord::MISSILE) && (hit.is_some() || on_ground == [false, true]) {
            self.state -= StateWord::MISSILE | StateWord::ALIGN_PATH | StateWord::PATH_CLIPPED;
        }
    }

    fn bounce(&mut self, normal: Vec3) {
        let into = self.velocity.dot(normal);
        if self.has(StateWord::INELASTIC) {
            self.velocity = Vec3::ZERO;
        } else if into < 0.0 {
            self.velocity -= (1.0 + self.elasticity) * into * normal;
        }
    }
}
