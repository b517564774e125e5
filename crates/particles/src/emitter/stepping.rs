//! An emitter's life: its births and deaths as time passes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::{normalize, rotate};
use glam::{Quat, Vec3, Vec4};

use super::{Emitter, EmitterId, Sight};
use crate::birth::Newborn;
use crate::extent::Extent;
use crate::info::Births;
use crate::slots::Slots;
use crate::{Anchors, EmitterInfo, Random, limits};

const STEPS_A_SECOND: f64 = 30.0;
/// The client's steps are never shorter than a thirtieth of a second, so an interval of exactly three
/// steps has passed after three. This many seconds settle such ties, whatever the rounding.
const TIE_BREAK: f64 = 1e-5;
/// A longer gap between updates counts as this many seconds, so that one wild time can't use up the
/// precision of an emitter's clock.
const LONGEST_GAP: f64 = 1e6;
/// An anchor that has moved further than this between updates, in metres, was teleported, and so has
/// not been at the points in between.
const TELEPORT: f32 = 20.0;

/// When an emitter may bear. It bears at most one particle in a step, so this decides the density.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// 30 steps a second from the emitter's creation, as in the game, however often you update. A
    /// step that falls between two updates has the anchor at the place between them.
    #[default]
    Steady,
    /// One step in each update. Effects get denser as the frame rate rises.
    EveryUpdate,
}

impl Pace {
    fn tie_break(self) -> f64 {
        if self == Self::Steady { TIE_BREAK } else { 0.0 }
    }

    /// In the game, even a particle with a life of 0 shows until the next step.
    fn shortest_life(self) -> f64 {
        if self == Self::Steady { 1.0 / STEPS_A_SECOND } else { 0.0 }
    }
}

/// Where a hook has put an emitter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mount<K> {
    pub(crate) owner: K,
    pub(crate) part: Option<u32>,
    pub(crate) offset: Vec3,
}

/// An emitter's times. All but the first are in seconds since its creation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    /// The host's time at its creation. It is moved if the host's clock goes back.
    created: f64,
    pace: Pace,
    latest_update: f64,
    latest_birth: f64,
    /// From when it bears no more, or infinity.
    stop: f64,
    /// How long it has been frozen in all.
    frozen: f64,
}

impl Timeline {
    /// The time by which its particles age.
    #[inline]
    pub(super) fn clock(&self) -> f64 {
        self.latest_update - self.frozen
    }

    #[inline]
    pub(super) fn has_a_stop(&self) -> bool {
        self.stop.is_finite()
    }

    /// The time since its creation at the host's time `now`. It never goes back.
    fn elapsed(&self, now: f64) -> f64 {
        (now - self.created).clamp(self.latest_update, self.latest_update + LONGEST_GAP)
    }

    fn move_to(&mut self, now: f64) {
        self.latest_update = self.elapsed(now);
        if self.latest_update != now - self.created {
            self.created = now - self.latest_update;
        }
    }

    /// The numbers of the steady steps since the update at `earlier`.
    fn steps_since(&self, earlier: f64) -> RangeInclusive<u64> {
        let steps_by = |time: f64| ((time + TIE_BREAK) * STEPS_A_SECOND) as u64;
        let last = steps_by(self.latest_update);
        let dropped = last.saturating_sub(limits::STEPS_PER_UPDATE.max() as u64);
        steps_by(earlier).max(dropped) + 1..=last
    }
}

/// The host's frame with a unit rotation, or `None` if particles can't be placed by it.
pub(crate) fn usable(frame: Option<Frame>) -> Option<Frame> {
    frame?.try_normalize().filter(|it| limits::allows(limits::COORDINATE, it.origin.to_array()))
}

impl<K: Copy> Emitter<K> {
    /// An emitter with no particles yet.
    pub(crate) fn new(
        id: EmitterId,
        (mount, anchor): (Mount<K>, Frame),
        (info, slots): (Arc<EmitterInfo>, Slots),
        (now, pace): (f64, Pace),
    ) -> Self {
        let timeline = Timeline {
            created: now,
            pace,
            latest_update: 0.0,
            latest_birth: 0.0,
            stop: f64::INFINITY,
            frozen: 0.0,
        };
        Self {
            id,
            mount,
            info,
            timeline,
            anchor,
            sight: Sight::Seen,
            born: 0,
            birthplace: mount.origin(&anchor),
            slots,
            extent: Extent::EMPTY,
        }
    }

    /// Bears the initial particles, as far as the slots allow and whatever the total. As in the game,
    /// they are born even far from the eye, but they are drawn only while the emitter is seen.
    pub(crate) fn burst(&mut self, anchors: &mut impl Anchors<K>, random: &mut impl Random) {
        let anchor = self.anchor;
        (0..self.info.initial.min(self.info.slots)).for_each(|_| self.bear(0.0, &anchor, random));
        if !anchors.is_seen(self.mount.owner, self.info.degrade_distance) {
            self.sight = Sight::Unseen;
        }
    }

    /// The steps before `now` that no update has run yet still bear.
    pub(crate) fn stop(&mut self, now: f64) {
        self.timeline.stop = self.timeline.stop.min(self.timeline.elapsed(now));
    }

    /// Returns false when it has ended, and is to be removed.
    pub(crate) fn update(
        &mut self,
        now: f64,
        anchors: &mut impl Anchors<K>,
        random: &mut impl Random,
    ) -> bool {
        let (earlier, earlier_anchor, was_seen) =
            (self.timeline.latest_update, self.anchor, self.is_seen());
        self.timeline.move_to(now);
        let time = self.timeline.latest_update;
        self.look(anchors);
        if !self.is_seen() && self.info.is_endless() {
            self.timeline.frozen += time - earlier;
            return true;
        }
        let anchor = self.anchor;
        if self.timeline.pace == Pace::EveryUpdate {
            return self.step(time, || anchor, random);
        }
        for step in self.timeline.steps_since(earlier) {
            let at = (step as f64 / STEPS_A_SECOND).min(time);
            let anchor_then = || match was_seen {
                true => {
                    between(&earlier_anchor, &anchor, ((at - earlier) / (time - earlier)) as f32)
                }
                false => anchor,
            };
            if !self.step(at, anchor_then, random) {
                return false;
            }
        }
        self.slots.bury(self.timeline.clock());
        true
    }

    /// Asks the host whether it is seen, and for the anchor unless that is of no use.
    fn look(&mut self, anchors: &mut impl Anchors<K>) {
        let Mount { owner, part, .. } = self.mount;
        let is_seen = anchors.is_seen(owner, self.info.degrade_distance);
        self.sight = if is_seen { Sight::Seen } else { Sight::Unseen };
        // Births by distance are counted even while an emitter with an end isn't seen.
        let counts_distance = matches!(self.info.births, Births::AfterMetres(_));
        if is_seen || (counts_distance && !self.info.is_endless()) {
            match usable(anchors.frame(owner, part)) {
                Some(anchor) => self.anchor = anchor,
                None => self.sight = Sight::NoAnchor,
            }
        }
    }

    /// One of the client's updates, at `time`. Returns false when it has ended.
    fn step(&mut self, time: f64, anchor: impl Fn() -> Frame, random: &mut impl Random) -> bool {
        let passed = time + self.timeline.pace.tie_break();
        self.slots.bury(passed - self.timeline.frozen);
        if self.timeline.stop <= passed {
            return self.living() > 0;
        }
        let is_due = || match self.info.births {
            Births::Never => false,
            Births::AfterSeconds(interval) => passed - self.timeline.latest_birth > interval,
            Births::AfterMetres(interval) => {
                f64::from(self.mount.origin(&anchor()).distance(self.birthplace)) > interval
            }
        };
        if self.living() < self.info.slots && !self.has_borne_its_total() && is_due() {
            self.bear(time, &anchor(), random);
        }
        if self.has_borne_its_total() || self.info.duration.is_some_and(|it| it < passed) {
            self.timeline.stop = time;
        }
        true
    }

    fn has_borne_its_total(&self) -> bool {
        self.info.total.is_some_and(|total| self.born >= total)
    }

    /// A birth that isn't seen is only counted.
    fn bear(&mut self, time: f64, anchor: &Frame, random: &mut impl Random) {
        self.born += 1;
        self.timeline.latest_birth = time;
        self.birthplace = self.mount.origin(anchor);
        if self.is_seen() {
            let clock = time - self.timeline.frozen;
            let newborn = Newborn::new(&self.info, anchor, self.mount.offset, clock, random);
            let span = f64::from(newborn.life).max(self.timeline.pace.shortest_life());
            self.slots.add(&newborn, clock + span);
            self.extent.add(&newborn, span);
        }
    }
}

impl<K> Mount<K> {
    /// The emitter's own point, in the world.
    fn origin(&self, anchor: &Frame) -> Vec3 {
        anchor.origin + rotate(anchor.rotation, self.offset)
    }
}

/// The anchor at a share of the way from one update to the next.
fn between(from: &Frame, to: &Frame, share: f32) -> Frame {
    if !(0.0..1.0).contains(&share) || from.origin.distance_squared(to.origin) > TELEPORT * TELEPORT
    {
        return *to;
    }
    let (a, b) = (Vec4::from(from.rotation), Vec4::from(to.rotation));
    // A quaternion and its negation are the same rotation, and the nearer one turns the short way.
    let b = if (a * b).to_array().iter().sum::<f32>() < 0.0 { -b } else { b };
    let rotation = normalize(Quat::from_vec4(a + (b - a) * share)).unwrap_or(to.rotation);
    Frame::new(from.origin + (to.origin - from.origin) * share, rotation)
}
