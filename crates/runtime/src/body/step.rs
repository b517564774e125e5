//! The move that a body asks for, the host's answer, and a simple ground that gives such answers.

use acanim_csequence::EPSILON;
use acanim_dat_schema::Frame;
use acanim_movement::{Impact, WALKABLE};
use acanim_wire::StateWord;
use glam::Vec3;

/// The steepest walkable slope drops this many metres for each metre along the level.
const STEEPEST_DROP: f32 = 1.126;

/// A move that an object wants to make, and that the engine's collision has the last word on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where it is.
    pub root: Frame,
    /// Where its animation, its spin and any correction or stick would take it.
    pub wanted: Frame,
    /// The length of this step, in seconds.
    pub quantum: f64,
    /// Whether it has been on the ground.
    pub on_ground: bool,
    /// How much further its velocity and gravity carry it, in the air or sliding on the ground.
    /// It isn't part of `wanted`: [`Self::end`] has both.
    pub flight: Vec3,
    /// Whether it is on the ground with a velocity that takes it off. Don't pull it back down.
    pub lifting: bool,
    /// How far down it can step without falling, in metres.
    pub step_down: f32,
    /// Its state word. Gravity is set only if it would really fall.
    pub state: StateWord,
    /// The height at which the server or the host last put it on the ground.
    pub floor: f32,
}

impl Step {
    /// Where the move ends if nothing is in its way.
    #[inline]
    pub fn end(&self) -> Frame {
        Frame::new(self.wanted.origin + self.flight, self.wanted.rotation)
    }

    /// Where the move ends over ground that is at `height` there.
    ///
    /// An object that isn't moving stays where it is, as a door or a sword on a table should. One on
    /// the ground follows it up, and down a step or a slope. Over a deeper drop it falls, or with
    /// [`StateWord::EDGE_SLIDE`] stops at the edge. One in the air lands when it reaches the ground.
    #[inline]
    pub fn over_ground(&self, height: f32) -> Contact {
        let end = self.end();
        let (moved, on_top) = (end.origin - self.root.origin, end.origin.with_z(height));
        if moved.abs().max_element() <= EPSILON {
            return Contact::new(end, self.on_ground);
        }
        let standing = Contact::new(Frame::new(on_top, end.rotation), true);
        if !self.on_ground || self.lifting {
            let is_above = end.origin.z > height + EPSILON;
            return if is_above { Contact::new(end, false) } else { standing.with_hit(Vec3::Z) };
        }
        let drop = self.root.origin.z.min(end.origin.z) - height;
        let is_a_ledge = drop > self.step_down + STEEPEST_DROP * moved.truncate().length();
        if is_a_ledge { self.over_a_ledge() } else { standing }
    }

    fn over_a_ledge(&self) -> Contact {
        if self.state.contains(StateWord::EDGE_SLIDE) {
            return self.blocked();
        }
        // An object that can't fall would never land, and so would never be corrected again.
        Contact::new(self.end(), !self.state.contains(StateWord::GRAVITY))
    }

    fn blocked(&self) -> Contact {
        Contact::new(Frame::new(self.root.origin, self.wanted.rotation), true)
    }

    /// Like [`Self::over_ground`], for ground whose unit `normal` is known. Objects then slide and
    /// bounce along it. If it is too steep to walk on, nothing stands on it or climbs it.
    pub fn over_slope(&self, height: f32, normal: Vec3) -> Contact {
        let contact = self.over_ground(height);
        let hit = contact.impact.hit.is_some();
        match (contact.on_ground && contact.root.origin.z == height, normal.z >= WALKABLE) {
            (false, _) => contact,
            (true, true) if hit => contact.with_ground(normal).with_hit(normal),
            (true, true) => contact.with_ground(normal),
            (true, false) if !hit && height >= self.root.origin.z => {
                self.blocked().with_hit(normal)
            }
            (true, false) => Contact::new(contact.root, false).with_hit(normal),
        }
    }
}

/// Where a move really ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The new root.
    pub root: Frame,
    /// Whether that is on walkable ground.
    pub on_ground: bool,
    /// What it met on the way.
    pub impact: Impact,
}

impl Contact {
    /// A root, on or off the ground.
    #[inline]
    pub fn new(root: Frame, on_ground: bool) -> Self {
        Self { root, on_ground, impact: Impact::default() }
    }

    /// The same, on ground that has this unit normal.
    #[must_use]
    pub fn with_ground(mut self, normal: Vec3) -> Self {
        self.impact.ground = Some(normal);
        self
    }

    /// The same, after hitting a surface that has this unit normal. It bounces off.
    #[must_use]
    pub fn with_hit(mut self, normal: Vec3) -> Self {
        self.impact.hit = Some(normal);
        self
    }

    /// The same, wedged so that it loses its velocity.
    #[must_use]
    pub fn stopped(mut self) -> Self {
        self.impact.stopped = true;
        self
    }
}
