//! What an object can be sent to do.

use acanim_dat_schema::MotionCommand;
use acanim_wire::{Anchor, ErrandFlags, ErrandParams, ServerId, WireErrand};
use glam::Vec3;

/// Where an [`Errand`] leads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Goal {
    /// Walk or run to a point.
    MoveToPosition(Vec3),
    /// Walk or run to an object, following it as it moves.
    MoveToObject(ServerId),
    /// Turn to where an object is now.
    TurnToObject(ServerId),
    /// Turn to a compass heading, in degrees.
    TurnToHeading(f32),
}

/// One MoveTo or TurnTo, which an object carries out by itself.
///
/// ```
/// use acanim_movement::Errand;
/// use acanim_movement::wire::{ErrandFlags, ServerId};
///
/// let chase = Errand::follow(ServerId(7)).with_flags(ErrandFlags::CHARGE | ErrandFlags::STICKY);
/// assert_eq!(chase.target(), Some(ServerId(7)));
/// ```
#[doc(alias = "MoveToManager")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Errand {
    /// Where to.
    pub goal: Goal,
    /// How.
    pub params: ErrandParams,
}

impl Errand {
    /// An errand with the client's default parameters.
    pub fn new(goal: Goal) -> Self {
        Self { goal, params: ErrandParams::default() }
    }

    /// Goes to a point.
    #[doc(alias = "MoveToPosition")]
    pub fn move_to(point: Vec3) -> Self {
        Self::new(Goal::MoveToPosition(point))
    }

    /// Goes to an object, and ends when it has caught up.
    #[doc(alias = "MoveToObject")]
    pub fn follow(target: ServerId) -> Self {
        Self::new(Goal::MoveToObject(target))
    }

    /// Turns to an object.
    pub fn turn_to_object(target: ServerId) -> Self {
        Self::new(Goal::TurnToObject(target))
    }

    /// Turns to a compass heading, in degrees clockwise from +y.
    pub fn turn_to_heading(heading: f32) -> Self {
        Self::new(Goal::TurnToHeading(heading))
    }

    /// The same with other parameters.
    pub fn with_params(self, params: ErrandParams) -> Self {
        Self { params, ..self }
    }

    /// The same with these flags set as well.
    pub fn with_flags(self, flags: ErrandFlags) -> Self {
        self.with_params(self.params.with_flags(flags))
    }

    /// The object that it concerns, if any.
    pub fn target(&self) -> Option<ServerId> {
        match self.goal {
            Goal::MoveToObject(target) | Goal::TurnToObject(target) => Some(target),
            Goal::MoveToPosition(_) | Goal::TurnToHeading(_) => None,
        }
    }

    /// A server's errand. If its target isn't known, the point or heading beside it stands in.
    pub(crate) fn from_wire(errand: WireErrand, anchor: Anchor, knows_target: bool) -> Self {
        use WireErrand as W;
        let (goal, params) = match errand {
            W::MoveToObject { target, params, .. } if knows_target => {
                (Goal::MoveToObject(target), params)
            }
            W::MoveToObject { point, params, .. } | W::MoveToPosition { point, params, .. } => {
                (Goal::MoveToPosition(anchor.flatten(point)), params)
            }
            W::TurnToObject { target, params, .. } if knows_target => {
                (Goal::TurnToObject(target), params)
            }
            W::TurnToObject { heading, params, .. } => (Goal::TurnToHeading(heading), params),
            W::TurnToHeading { params } => (Goal::TurnToHeading(params.heading), params),
        };
        Self { goal, params }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.params.is_finite()
            && match self.goal {
                Goal::MoveToPosition(point) => point.is_finite(),
                Goal::TurnToHeading(heading) => heading.is_finite(),
                Goal::MoveToObject(_) | Goal::TurnToObject(_) => true,
            }
    }

    pub(crate) fn has(&self, flags: ErrandFlags) -> bool {
        self.params.flags.contains(flags)
    }

    /// A MoveTo always stops what is playing before it starts. A TurnTo does if its flags say so.
    pub(crate) fn halts_first(&self) -> bool {
        matches!(self.goal, Goal::MoveToPosition(_) | Goal::MoveToObject(_))
            || self.has(ErrandFlags::HALT_FIRST)
    }

    /// How to walk when the goal is `distance` away, or `None` if there is no need to.
    pub(crate) fn choose_gait(&self, distance: f32) -> Option<Gait> {
        use ErrandFlags as F;
        let ErrandParams { reach, min, threshold, .. } = self.params;
        let (motion, flees) = match (self.has(F::AWAY), self.has(F::TOWARDS)) {
            (true, false) => (distance < min).then_some((MotionCommand::WALK_FORWARD, true))?,
            _ if distance > reach => (MotionCommand::WALK_FORWARD, false),
            (true, true) if distance - min < acanim_csequence::EPSILON => {
                (MotionCommand::WALK_BACKWARDS, true)
            }
            _ => return None,
        };
        let is_far = distance - reach > threshold;
        let runs =
            self.has(F::CHARGE) || (self.has(F::MAY_RUN) && (is_far || !self.has(F::MAY_WALK)));
        Some(Gait { motion, flees, runs })
    }
}

/// How a walk is made. It is chosen once, when the walk begins.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Gait {
    pub(crate) motion: MotionCommand,
    /// Whether it is moving away from the goal.
    pub(crate) flees: bool,
    pub(crate) runs: bool,
}
