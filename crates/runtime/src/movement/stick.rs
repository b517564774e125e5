//! Staying next to a target, as a monster does while it swings.

use acanim_csequence::EPSILON;
use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::rotate;
use glam::Vec3;

use super::geometry::{bearing, heading_of, turn_between, turned_to};
use super::target::Visit;
use super::{Target, Walker};
use crate::wire::TargetId;

/// How long a stick lasts, in seconds.
const DURATION: f64 = 1.0;
/// The space that is kept between the two bodies, in metres.
const GAP: f32 = 0.3;
/// The fastest pull in metres a second, at a run rate of 1,
const PULL: f32 = 20.0;
/// and at a run rate of 0.
const PULL_WITHOUT_RATE: f32 = 15.0;

#[doc(alias = "StickyManager")]
#[derive(Clone, Copy, Debug)]
pub(super) struct Stick {
    pub(super) target: TargetId,
    pub(super) visit: Visit,
    pub(super) radius: f32,
    pub(super) deadline: f64,
}

impl Stick {
    pub(super) fn new(id: TargetId, target: &Target, radius: f32, now: f64) -> Self {
        Self { target: id, visit: target.visit(), radius, deadline: now + DURATION }
    }

    /// Replaces a quantum's step by one to the target's side, facing it.
    pub(super) fn pull(
        &self,
        target: &Target,
        walker: &Walker<'_>,
        quantum: f32,
        step: &mut Frame,
    ) {
        let Frame { origin, rotation } = *walker.root;
        let level = rotate(rotation.conjugate(), target.origin - origin).with_z(0.0);
        let direction =
            if level.length() < EPSILON { Vec3::ZERO } else { level.normalize_or_zero() };
        let pull = PULL * walker.actor.run_rate();
        let most = if pull < EPSILON { PULL_WITHOUT_RATE } else { pull } * quantum;
        let excess = origin.distance(target.origin) - walker.size.radius - self.radius - GAP;
        let turn = turn_between(heading_of(rotation), bearing(origin, target.origin));
        *step = Frame::new(direction * excess.min(most).max(-most), turned_to(step.rotation, turn));
    }
}
