//! Sliding an object to where the server says that it is.

use std::collections::VecDeque;

use acanim_csequence::EPSILON;
use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::{product, rotate};
use educe::Educe;
use glam::{Quat, Vec3};

use super::geometry::{heading_of, turned_to};

/// With more positions than this queued, the oldest is dropped.
pub(crate) const MAX_QUEUED: usize = 20;
/// A position that is this near, in metres, has been reached.
const REACHED: f32 = 0.05;
/// Being held up this near to a position isn't a failure.
const NEAR_ENOUGH: f32 = 0.2;
/// After this many failures the object is put where it should be.
const MAX_FAILURES: u32 = 4;
/// Progress is judged over this many quanta,
const WINDOW_QUANTA: u32 = 5;
/// and has to be this share of the full speed.
const MIN_SHARE: f32 = 0.3;
/// The speed in metres a second, at a run rate of 1,
const SPEED: f32 = 8.0;
/// and at a run rate of 0.
const SPEED_WITHOUT_RATE: f32 = 7.5;
/// The distance that a window starts from when none is known.
const FAR: f32 = 999_999.0;

/// How far off a server's position may be, in metres, before the object is put there at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CorrectionLimit(pub f32);

impl CorrectionLimit {
    /// The client's limit outdoors.
    pub const OUTDOORS: Self = Self(100.0);
    /// Its limit indoors.
    pub const INDOORS: Self = Self(20.0);
    /// Its limit indoors for a player's character.
    pub const PLAYER_INDOORS: Self = Self(25.0);
}

/// The quanta since progress was last judged.
#[derive(Clone, Copy, Debug, Educe)]
#[educe(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Window {
    pub(crate) quanta: u32,
    pub(crate) seconds: f32,
    /// How far off the position was when they began.
    #[educe(Default = FAR)]
    pub(crate) distance: f32,
}

impl Window {
    const fn starting_at(distance: f32) -> Self {
        Self { quanta: 0, seconds: 0.0, distance }
    }
}

#[doc(alias = "InterpolationManager")]
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Correction {
    pub(crate) queue: VecDeque<Frame>,
    /// Whether the object keeps its own heading, as it does on an errand.
    pub(crate) keeps_heading: bool,
    pub(crate) failures: u32,
    /// The position that it last failed to reach.
    pub(crate) failed: Frame,
    pub(crate) window: Window,
}

impl Correction {
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.failures == 0
    }

    pub(crate) fn clear(&mut self) {
        self.queue.clear();
        (self.failures, self.window) = (0, Window::default());
    }

    /// Takes a server's position. If the object is there already it only turns.
    pub(crate) fn add(&mut self, to: Frame, limit: f32, root: &mut Frame, has_errand: bool) {
        let distance = |from: &Frame| from.origin.distance(to.origin);
        if distance(self.queue.back().unwrap_or(root)) > limit {
            self.push(to, root);
            self.failures = MAX_FAILURES;
        } else if distance(root) <= REACHED {
            if !has_errand {
                root.rotation = turned_to(root.rotation, heading_of(to.rotation));
            }
            self.clear();
        } else {
            while self.queue.pop_back_if(|last| distance(last) < REACHED).is_some() {}
            self.keeps_heading = has_errand;
            self.push(to, root);
        }
    }

    fn push(&mut self, mut to: Frame, root: &Frame) {
        if self.queue.len() == MAX_QUEUED {
            self.queue.pop_front();
        }
        if self.keeps_heading {
            to.rotation = turned_to(to.rotation, heading_of(root.rotation));
        }
        // All at once, so that a later burst of positions doesn't allocate.
        self.queue.reserve_exact(MAX_QUEUED - self.queue.len());
        self.queue.push_back(to);
    }

    /// The step that takes the place of a quantum's own, if there is a position to slide to. `pace`
    /// is the speed of the object's run, or else its run rate.
    pub(crate) fn step(
        &mut self,
        root: Frame,
        pace: f32,
        quantum: f32,
        is_stuck: bool,
    ) -> Option<Frame> {
        let &to = self.queue.front()?;
        let distance = root.origin.distance(to.origin);
        let speed = if SPEED * pace < EPSILON { SPEED_WITHOUT_RATE } else { SPEED * pace };
        if distance < REACHED || !self.keeps_pace(distance, speed, quantum, is_stuck) {
            self.finish(root.origin, distance >= NEAR_ENOUGH);
            return None;
        }
        let inverse = root.rotation.conjugate();
        let origin =
            rotate(inverse, to.origin - root.origin) * (speed * quantum / distance).min(1.0);
        let rotation =
            if self.keeps_heading { Quat::IDENTITY } else { product(inverse, to.rotation) };
        Some(Frame::new(origin, rotation))
    }

    /// Counts a quantum, and at the end of a window says whether the object got anywhere in it.
    fn keeps_pace(&mut self, distance: f32, speed: f32, quantum: f32, is_stuck: bool) -> bool {
        self.window.quanta += 1;
        self.window.seconds += quantum;
        if self.window.quanta < WINDOW_QUANTA {
            return true;
        }
        let Window { seconds, distance: before, .. } =
            std::mem::replace(&mut self.window, Window::starting_at(distance));
        let gained = before - distance;
        is_stuck || (gained >= EPSILON && gained / seconds / speed >= MIN_SHARE)
    }

    fn finish(&mut self, origin: Vec3, has_failed: bool) {
        let finished = self.queue.pop_front();
        if let Some(failed) = finished.filter(|_| has_failed) {
            (self.failed, self.failures) = (failed, self.failures + 1);
        } else if self.queue.is_empty() {
            self.clear();
        }
        let next = self.queue.front().map_or(FAR, |next| origin.distance(next.origin));
        self.window = Window::starting_at(next);
    }

    /// Where to put the object, if sliding there has failed.
    #[inline]
    pub(crate) fn take_snap(&mut self) -> Option<Frame> {
        let gives_up =
            self.failures >= MAX_FAILURES || (self.failures > 0 && self.queue.is_empty());
        let snap = gives_up.then(|| self.queue.back().copied().unwrap_or(self.failed))?;
        self.clear();
        Some(snap)
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        self.queue.iter_mut().chain([&mut self.failed]).for_each(|to| to.origin += by);
    }
}
