//! Drawing a body between its last two steps.

use acanim_dat_schema::portable::{normalize, product};
use acanim_dat_schema::{Frame, PartBlock};
use acanim_runtime::{Body, Lead, ObjectFlags, Trail};
use educe::Educe;
use glam::{Quat, Vec3};

use crate::pose::{Blocks, Next};
use crate::{Pose, PoseMode, slerp};

/// Two steps aren't blended if they are further apart than this in seconds,
const MAX_INTERVAL: f64 = 0.2;
/// in metres,
const MAX_DISTANCE: f32 = 4.0;
/// or in radians.
const MAX_ANGLE: f32 = std::f32::consts::FRAC_PI_4;

/// What is kept of one step.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Kept {
    /// The step's root, held back by its [`Lead`].
    pub(super) root: Frame,
    pub(super) parts: Blocks,
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Tween {
    pub(super) older: Kept,
    pub(super) newer: Kept,
    /// The time from the older step to the newer, or 0 if the newer is drawn alone.
    pub(super) interval: f64,
    pub(super) parts_differ: bool,
    /// False once the newer step has been drawn.
    pub(super) is_gliding: bool,
    /// The body's trail and root as of the newer step.
    pub(super) trail: Trail,
    pub(super) stepped_root: Frame,
}

impl Tween {
    /// Both steps are the body as it is, whose parts are in `pose`.
    pub(super) fn new(body: &Body, pose: &Pose) -> Self {
        let (root, trail) = (body.root(), body.trail());
        let newer = Kept { root, parts: Blocks::of(pose) };
        Self {
            older: newer.clone(),
            newer,
            interval: 0.0,
            parts_differ: false,
            is_gliding: false,
            trail,
            stepped_root: root,
        }
    }

    /// Does [`Self::new`] in the same memory.
    pub(super) fn restart(&mut self, body: &Body, pose: &Pose) {
        self.newer.parts.copy_from(pose);
        self.older.parts.copy_from(pose);
        (self.newer.root, self.stepped_root) = (body.root(), body.root());
        (self.trail, self.interval, self.is_gliding) = (body.trail(), 0.0, false);
    }

    #[inline]
    pub(super) fn is_gliding(&self) -> bool {
        self.is_gliding
    }

    /// Whether the body goes on from its kept steps. If it has jumped, or no more steps will come,
    /// it has to be drawn just where it is.
    #[inline]
    pub(super) fn continues(&self, body: &Body) -> bool {
        let steps_on =
            body.is_active() || (body.flags().contains(ObjectFlags::STATIC) && body.is_animated());
        steps_on && body.trail().cuts == self.trail.cuts
    }

    /// Takes the body's new step, or else any new sample in place of the newer one's.
    #[inline]
    pub(super) fn follow(&mut self, body: &Body, has_new_sample: bool, mode: PoseMode) {
        self.follow_shift(body);
        let (trail, part_count) = (body.trail(), body.parts().len());
        let has_stepped = trail.steps != self.trail.steps;
        if has_stepped {
            std::mem::swap(&mut self.older, &mut self.newer);
            self.take_root(body, trail.stepped_at - self.trail.stepped_at);
        }
        let cursor = body.sample().filter(|_| has_new_sample);
        let posed = cursor.map_or(0, |cursor| self.newer.parts.sample(cursor, mode, part_count));
        if has_stepped {
            // The parts that the clip doesn't reach keep what the step before had.
            self.newer.parts.copy_parts(&self.older.parts, posed..part_count);
        }
        self.parts_differ = self.older.parts.differs_from(&self.newer.parts, part_count);
        self.is_gliding |= has_stepped || has_new_sample;
        self.trail = trail;
    }

    #[inline]
    fn take_root(&mut self, body: &Body, interval: f64) {
        let (from, to) = (std::mem::replace(&mut self.stepped_root, body.root()), body.root());
        let is_close = interval > 0.0
            && interval <= MAX_INTERVAL
            && from.origin.distance(to.origin) <= MAX_DISTANCE;
        let before = self.older.root;
        let kept = if is_close && before != to { held_back(to, before, body.lead()) } else { to };
        // The turn is measured between the kept roots, since one keyframe of a very slow walk can
        // turn the stepped root further than the limit.
        let glides = is_close && angle_between(before.rotation, kept.rotation) <= MAX_ANGLE;
        (self.interval, self.newer.root) = if glides { (interval, kept) } else { (0.0, to) };
    }

    /// Moves the kept roots with any shift of the host's space, and returns that.
    #[inline]
    pub(super) fn follow_shift(&mut self, body: &Body) -> Vec3 {
        let shifted = body.trail().shifted;
        if shifted == self.trail.shifted {
            return Vec3::ZERO;
        }
        let shift = shifted - std::mem::replace(&mut self.trail.shifted, shifted);
        for root in [&mut self.older.root, &mut self.newer.root, &mut self.stepped_root] {
            root.origin += shift;
        }
        self.is_gliding = true;
        shift
    }

    /// Poses the parts for `now`. Returns the root, and whether any part moved.
    #[inline]
    pub(super) fn draw(&mut self, now: f64, pose: &mut Pose, next: Next<'_>) -> (Frame, bool) {
        let (older, newer, elapsed) = (&self.older, &self.newer, now - self.trail.stepped_at);
        self.is_gliding = self.interval > 0.0 && elapsed < self.interval;
        if !self.is_gliding {
            return (newer.root, pose.blend(&newer.parts, None, next));
        }
        if elapsed <= 0.0 {
            return (older.root, pose.blend(&older.parts, None, next));
        }
        let weight = (elapsed / self.interval) as f32;
        let origin = older.root.origin + (newer.root.origin - older.root.origin) * weight;
        let rotation = turn(older.root.rotation, newer.root.rotation, weight);
        // Blending a still pose with itself would only shake its last bits.
        let towards = self.parts_differ.then_some((&newer.parts, weight));
        (Frame::new(origin, rotation), pose.blend(&older.parts, towards, next))
    }

    #[inline]
    pub(super) fn sources(&self) -> [&[PartBlock]; 2] {
        [&self.older.parts.0, &self.newer.parts.0]
    }

    /// A part as the newer step has it, before any scale.
    pub(super) fn stepped_part(&self, index: usize) -> Option<Frame> {
        self.newer.parts.part(index)
    }
}

/// The root that is `lead` short of `stepped`, on the way from `before`. It never goes back behind
/// `before`, whatever the lead does at a start, a stop or a wall.
fn held_back(stepped: Frame, before: Frame, lead: Lead) -> Frame {
    let way_back = before.origin - stepped.origin;
    let (distance, angle) = (way_back.length(), angle_between(stepped.rotation, before.rotation));
    let origin = match distance > lead.distance {
        true => stepped.origin + way_back * (lead.distance / distance),
        false => before.origin,
    };
    let rotation = match angle > lead.angle {
        _ if lead.angle == 0.0 => stepped.rotation,
        true => turn(stepped.rotation, before.rotation, lead.angle / angle),
        false => before.rotation,
    };
    Frame::new(origin, rotation)
}

/// Unlike one from a dot product, this angle is precise when it is small.
#[inline]
fn angle_between(a: Quat, b: Quat) -> f32 {
    if a == b {
        return 0.0;
    }
    let turn = product(a.conjugate(), b);
    2.0 * libm::atan2f(turn.xyz().length(), turn.w.abs())
}

#[inline]
fn turn(from: Quat, to: Quat, share: f32) -> Quat {
    if from == to { from } else { normalize(slerp(from, to, share)).unwrap_or(to) }
}
