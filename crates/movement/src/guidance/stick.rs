//! Staying next to a target, as a monster does while it swings.

use acanim_csequence::EPSILON;
use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::rotate;
use acanim_wire::ServerId;
use glam::Vec3;

use super::Size;
use super::geometry::{bearing, heading_of, turn_between, turned_to};
use super::target::Visit;

/// How long a stick lasts, in seconds.
const DURATION: f64 = 1.0;
/// The space that is kept between the two bodies, in metres.
const GAP: f32 = 0.3;
/// The fastest pull in metres a second, at a run rate of 1,
const PULL: f32 = 20.0;
/// and at a run rate of 0.
const PULL_WITHOUT_RATE: f32 = 15.0;

/// Which stay of a target to stick to, and how large its radius counts as.
pub(crate) type Grip = (Visit, f32);

#[doc(alias = "StickyManager")]
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stick {
    pub(crate) target: ServerId,
    pub(crate) visit: Visit,
    pub(crate) radius: f32,
    pub(crate) deadline: f64,
}

impl Stick {
    pub(crate) fn new(id: ServerId, (visit, radius): Grip, now: f64) -> Self {
        Self { target: id, visit, radius, deadline: now + DURATION }
    }

    /// Replaces a quantum's step by one to the target's side, facing it.
    pub(crate) fn pull(
        &self,
        target: Vec3,
        (Frame { origin, rotation }, size): (Frame, Size),
        run_rate: f32,
        quantum: f32,
        step: &mut Frame,
    ) {
        let level = rotate(rotation.conjugate(), target - origin).with_z(0.0);
        let direction =
            if level.length() < EPSILON { Vec3::ZERO } else { level.normalize_or_zero() };
        let pull = PULL * run_rate;
        let most = if pull < EPSILON { PULL_WITHOUT_RATE } else { pull } * quantum;
        let excess = origin.distance(target) - size.radius - self.radius - GAP;
        let turn = turn_between(heading_of(rotation), bearing(origin, target));
        *step = Frame::new(direction * excess.min(most).max(-most), turned_to(step.rotation, turn));
    }
}
