//! The movement keys that are down.

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::ActiveMotion;
use smallvec::SmallVec;

use crate::limits;

/// The class bits of a cycle that lasts only while its key is held.
const HELD_CYCLE: u32 = 0x4400_0000;

/// The keys on one axis compete, and the newest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Forward,
    Turn,
    Sidestep,
}

impl Axis {
    /// `None` for a key that acts once when it goes down: a stance, an action, sitting.
    pub(super) fn of(motion: M) -> Option<Self> {
        match motion {
            M::TURN_RIGHT | M::TURN_LEFT => Some(Self::Turn),
            M::SIDE_STEP_RIGHT | M::SIDE_STEP_LEFT => Some(Self::Sidestep),
            _ => (motion.0 & HELD_CYCLE == HELD_CYCLE).then_some(Self::Forward),
        }
    }
}

/// The keys that are down and have an axis, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Held(pub(super) SmallVec<[ActiveMotion; 6]>);

impl Held {
    pub(super) fn newest(&self, axis: Axis) -> Option<ActiveMotion> {
        self.0.iter().rfind(|key| Axis::of(key.motion) == Some(axis)).copied()
    }

    /// Makes a key the newest on its axis, if it has one.
    pub(super) fn push(&mut self, key: ActiveMotion) {
        if Axis::of(key.motion).is_none() {
            return;
        }
        self.remove(key.motion);
        if self.0.len() == limits::HELD_KEYS.max() {
            tracing::warn!(limit = %limits::HELD_KEYS, "limit met");
            self.0.remove(0);
        }
        self.0.push(key);
    }

    pub(super) fn remove(&mut self, motion: M) {
        self.0.retain(|key| key.motion != motion);
    }
}
