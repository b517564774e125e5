//! What an object is doing, as its table sees it.

use acanim_dat_schema::MotionCommand;
use educe::Educe;
use glam::Vec3;
use smallvec::SmallVec;

use crate::Table;

/// A motion and the speed that it plays at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ActiveMotion {
    /// The motion.
    pub motion: MotionCommand,
    /// 1 is as authored, and a negative speed is backwards.
    pub speed: f32,
}

impl ActiveMotion {
    /// A motion at a speed.
    #[inline]
    pub const fn new(motion: MotionCommand, speed: f32) -> Self {
        Self { motion, speed }
    }
}

/// The motion at speed 1.
impl From<MotionCommand> for ActiveMotion {
    #[inline]
    fn from(motion: MotionCommand) -> Self {
        Self::new(motion, 1.0)
    }
}

/// A stance, a cycle, a stack of modifiers and a queue of actions.
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct MotionState {
    pub(crate) stance: MotionCommand,
    #[educe(Default = ActiveMotion::from(MotionCommand::NONE))]
    pub(crate) cycle: ActiveMotion,
    /// The stack's head is last.
    pub(crate) modifiers: SmallVec<[ActiveMotion; 2]>,
    pub(crate) actions: SmallVec<[ActiveMotion; 2]>,
}

impl MotionState {
    /// The stance, or [`MotionCommand::NONE`] before the default state is set.
    #[doc(alias = "style")]
    #[inline]
    pub fn stance(&self) -> MotionCommand {
        self.stance
    }

    /// What loops once the links have played.
    #[doc(alias = "substate")]
    #[inline]
    pub fn cycle(&self) -> ActiveMotion {
        self.cycle
    }

    /// The modifiers, newest first.
    pub fn modifiers(&self) -> impl ExactSizeIterator<Item = ActiveMotion> {
        self.modifiers.iter().rev().copied()
    }

    /// The actions that haven't completed, oldest first.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = ActiveMotion> {
        self.actions.iter().copied()
    }

    /// The velocity and omega of each modifier, newest first, and then of the cycle, added up.
    pub(crate) fn physics(&self, table: &Table) -> (Vec3, Vec3) {
        let modifiers = self.modifiers().filter_map(|ActiveMotion { motion, speed }| {
            Some(table.modifier_or_fallback(self.stance, motion)?.physics_at(speed))
        });
        let cycle = table.cycle_or_fallback(self.stance, self.cycle.motion);
        modifiers
            .chain(cycle.map(|cycle| cycle.physics_at(self.cycle.speed)))
            .fold((Vec3::ZERO, Vec3::ZERO), |sum, part| (sum.0 + part.0, sum.1 + part.1))
    }

    pub(crate) fn modifier_index(&self, motion: MotionCommand) -> Option<usize> {
        self.modifiers.iter().rposition(|modifier| modifier.motion == motion)
    }

    pub(crate) fn accepts_modifier(&self, motion: MotionCommand) -> bool {
        motion != self.cycle.motion && self.modifier_index(motion).is_none()
    }
}
