//! The roots between which a body glides.

use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::{normalize, product};
use acanim_runtime::Body;
use acanim_runtime::stage::Lead;
use glam::{Quat, Vec2, Vec3};

use crate::pose::unit_slerp;

/// Two steps aren't blended if they are further apart than this in metres.
const MAX_DISTANCE: f32 = 4.0;
/// Their rotations aren't blended if their dot product is under this, which is a turn of 45°.
const MIN_DOT: f32 = 0.923_879_5;
/// The sine of half of 11°. Only a very slow walk turns further than that in one keyframe.
const SHARP_TURN: f32 = 0.1;
/// In the air, the drawn root catches up by going this share faster than the stepped one.
const CATCH_UP: f32 = 0.04;

/// Where steady motion had the root at the last two steps. Saved files have its fields in this order.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Roots {
    pub(super) older: Frame,
    pub(super) newer: Frame,
    /// Where the last step really put it, which is ahead of `newer` by the body's [`Lead`].
    pub(super) stepped: Vec3,
}

impl Roots {
    #[inline]
    pub(super) fn at(root: Frame) -> Self {
        Self { older: root, newer: root, stepped: root.origin }
    }

    #[inline]
    pub(super) fn differ(&self) -> bool {
        self.older != self.newer
    }

    /// Takes a body's new step, which came `interval` seconds after the last if that was recent.
    /// Returns whether the two are near enough to glide between.
    #[inline]
    pub(super) fn step(&mut self, body: &Body, interval: Option<f32>) -> bool {
        let (before, root) = (self.newer, body.root());
        let (lag, moved) = (self.stepped - before.origin, root.origin - self.stepped);
        *self = Self { older: before, ..Self::at(root) };
        let is_near = moved.length_squared() <= MAX_DISTANCE * MAX_DISTANCE;
        let Some(interval) = interval.filter(|_| is_near) else { return false };
        if before == root {
            return true;
        }
        self.newer = steady_root(before, root, interval, body.lead());
        if !body.actor().is_on_ground() {
            self.newer.origin -= lag_in_flight(lag, moved);
        }
        // The turn is measured between the steady roots, since one keyframe of a very slow walk can
        // turn the stepped root further than the limit.
        let (a, b) = (before.rotation, self.newer.rotation);
        if (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w).abs() < MIN_DOT {
            (self.older.rotation, self.newer.rotation) = (root.rotation, root.rotation);
        }
        true
    }

    /// Moves with a shift of the host's space, and returns whether there was one.
    #[inline]
    pub(super) fn shift(&mut self, by: Vec3) -> bool {
        if by != Vec3::ZERO {
            for origin in [&mut self.older.origin, &mut self.newer.origin, &mut self.stepped] {
                *origin += by;
            }
        }
        by != Vec3::ZERO
    }

    /// Turns both roots as far as the host has just turned the body.
    pub(super) fn turn(&mut self, from: Quat, to: Quat) {
        let turn = product(to, from.conjugate());
        for rotation in [&mut self.older.rotation, &mut self.newer.rotation] {
            let turned = normalize(product(turn, *rotation)).filter(|_| *rotation != from);
            *rotation = turned.unwrap_or(to);
        }
    }

    #[inline]
    pub(super) fn between(&self, progress: f32) -> Frame {
        if progress >= 1.0 {
            return self.newer;
        }
        let rotation = unit_slerp(self.older.rotation, self.newer.rotation, progress);
        Frame::new(self.older.origin + (self.newer.origin - self.older.origin) * progress, rotation)
    }
}

/// Where a root is after `interval` seconds, if it leaves `before` at a steady pace and reaches
/// `stepped` when its lead runs out. So it never goes back, at a start, a stop or a wall.
#[inline]
fn steady_root(before: Frame, stepped: Frame, interval: f32, lead: Lead) -> Frame {
    let share_left = |seconds: f32| seconds / (interval + seconds);
    let way = stepped.origin - before.origin;
    let (mut way_left, mut rotation) = (way * share_left(lead.origin_seconds), stepped.rotation);
    if lead.rotation_seconds > 0.0 {
        rotation = unit_slerp(stepped.rotation, before.rotation, share_left(lead.rotation_seconds));
        let [whole, made, left] = [
            (before.rotation, stepped.rotation),
            (before.rotation, rotation),
            (rotation, stepped.rotation),
        ];
        if half_turn(whole).y.abs() > SHARP_TURN && lead.origin_seconds == lead.rotation_seconds {
            // Straight lines would meet at a corner, which a frame would cut. So it takes an arc.
            let arc_left =
                half_turn(made).rotate(way.truncate()) * (half_turn(left).y / half_turn(whole).y);
            way_left = arc_left.extend(way_left.z);
        }
    }
    let distance_squared = way_left.length_squared();
    if distance_squared > lead.max_distance_squared {
        way_left *= (lead.max_distance_squared / distance_squared).sqrt();
    }
    Frame::new(stepped.origin - way_left, rotation)
}

/// What is left of the drawn root's `lag` after a step in the air. A runner takes off ahead of where
/// it is drawn, and making that up in one tick would nearly double its speed.
#[cold]
fn lag_in_flight(lag: Vec3, moved: Vec3) -> Vec3 {
    match moved.truncate().length() {
        0.0 => Vec3::ZERO,
        distance => lag.clamp_length_max((lag.length() - CATCH_UP * distance).max(0.0)),
    }
}

/// The cosine and the sine of half of the turn about Z from one rotation to another.
#[inline]
fn half_turn((from, to): (Quat, Quat)) -> Vec2 {
    let turn = Vec2::new(to.w * from.w + to.z * from.z, to.z * from.w - to.w * from.z);
    if turn.x < 0.0 { -turn } else { turn }
}
