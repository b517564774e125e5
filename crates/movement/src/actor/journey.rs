//! An errand that is under way: a turn towards the goal, a walk, and perhaps a last turn.

use std::ops::ControlFlow::{self, Break, Continue};

use acanim_csequence::EPSILON;
use acanim_dat_schema::{Frame, MotionCommand as M};
use acanim_motiontable::{ActiveMotion, EventSink};
use acanim_wire::ErrandFlags;
use glam::Vec3;
use smallvec::SmallVec;

use super::{Actor, Situation};
use crate::guidance::circling::Circling;
use crate::guidance::errand::Gait;
use crate::guidance::geometry::{
    bearing, clearance, heading_of, surely_faces, turn_between, turned_to,
};
use crate::guidance::stick::Grip;
use crate::guidance::target::Visit;
use crate::{Errand, ErrandEnd, Goal, MotionError, Size, Target, moved};

/// A walker steers only when it is off course by more than this many degrees.
const STEERING_SLACK: f32 = 20.0;
/// After this many seconds a walk has to show that it is getting somewhere,
const PROGRESS_PERIOD: f64 = 1.0;
/// at this many metres a second or more.
const MIN_PACE: f32 = 0.25;
/// A target is looked at this often, in seconds,
const LOOK_PERIOD: f64 = 0.5;
/// and counts as having moved if it is this many metres from where it was expected.
const LOOK_TOLERANCE: f32 = 0.5;
/// Below this speed, in metres a second, the time to arrival isn't estimated.
const MIN_SPEED: f32 = 0.1;

/// `Break` ends the errand.
type Flow = ControlFlow<ErrandEnd>;

/// The actor that an errand drives, and what it knows at this moment.
pub(super) struct Walker<'a, 'root> {
    pub(super) actor: &'a mut Actor,
    pub(super) at: &'a mut Situation<'root>,
    pub(super) events: &'a mut dyn EventSink,
}

impl Walker<'_, '_> {
    /// Whether a motion that it started hasn't completed.
    fn is_busy(&self) -> bool {
        !self.actor.interpreter.pending.is_empty()
    }
}

/// One part of a [`Journey`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Leg {
    /// A walk or run to the goal, or away from it.
    Walk,
    /// A turn on the spot to this compass heading.
    Turn(f32),
}

/// An errand that is under way.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Journey {
    pub(super) errand: Errand,
    pub(super) legs: SmallVec<[Leg; 3]>,
    /// The point, or where the target was when it was last seen to move.
    pub(super) goal: Vec3,
    pub(super) goal_size: Size,
    pub(super) start: Vec3,
    /// The turn or walk of the first leg, once that has begun.
    pub(super) command: Option<Driven>,
    /// The turn that keeps a walk on course.
    pub(super) steering: Option<Driven>,
    pub(super) gait: Option<Gait>,
    /// The distance to the goal, and the time, when the walk last showed progress.
    pub(super) mark: (f32, f64),
    pub(super) has_progress: bool,
    #[cfg_attr(feature = "save", serde(skip))]
    pub(super) failed_steps: u32,
    pub(super) watch: Option<Watch>,
    #[cfg_attr(feature = "save", serde(skip))]
    pub(super) circling: Circling,
}

/// A motion that the errand has started.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Driven {
    /// As a key would be.
    pub(super) asked: M,
    /// As it was adjusted, and so as it has to be stopped.
    pub(super) played: M,
}

/// What is remembered of a target between two looks at it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Watch {
    pub(super) visit: Visit,
    /// Where it was expected to be on arrival.
    pub(super) expected: Vec3,
    pub(super) looked_at: f64,
    pub(super) seconds_to_arrival: f32,
}

impl Journey {
    /// What was asked for.
    pub fn errand(&self) -> &Errand {
        &self.errand
    }

    /// What is left to do, starting with the present leg.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// False if the walk's last step found it blocked. That never ends an errand, so a host may
    /// want to cancel it.
    pub fn has_progress(&self) -> bool {
        self.has_progress
    }

    /// How many steps in a row have found it blocked. A saved state keeps only whether any has.
    #[doc(alias = "FailProgressCount")]
    pub fn failed_steps(&self) -> u32 {
        self.failed_steps.max((!self.has_progress).into())
    }

    /// Plans the legs. `target` is the errand's, if it has one.
    pub(super) fn plan(errand: Errand, target: Option<Target>, at: &Situation<'_>) -> Self {
        let (start, now) = (at.root.origin, at.now);
        let goal = match errand.goal {
            Goal::MoveToPosition(point) => point,
            _ => target.map_or(start, |target| target.origin),
        };
        let watch = target.map(|target| Watch {
            visit: target.visit(),
            expected: goal,
            looked_at: now,
            seconds_to_arrival: 0.0,
        });
        let mut journey = Self {
            errand,
            legs: SmallVec::new(),
            goal,
            goal_size: target.map_or(Size::default(), |target| target.size),
            start,
            command: None,
            steering: None,
            gait: None,
            mark: (f32::MAX, now),
            has_progress: true,
            failed_steps: 0,
            watch,
            circling: Circling::default(),
        };
        journey.plan_legs(at);
        journey
    }

    fn plan_legs(&mut self, at: &Situation<'_>) {
        let towards = bearing(self.start, self.goal);
        let last = self.errand.params.heading.rem_euclid(360.0);
        let (distance, last) = match self.errand.goal {
            Goal::TurnToObject(_) => return self.legs.push(Leg::Turn(towards)),
            Goal::TurnToHeading(to) => return self.legs.push(Leg::Turn(to.rem_euclid(360.0))),
            Goal::MoveToPosition(_) => (self.start.distance(self.goal), last),
            Goal::MoveToObject(_) => (self.distance(at), (towards + last) % 360.0),
        };
        if self.errand.choose_gait(distance).is_some() {
            self.legs.extend([Leg::Turn(towards), Leg::Walk]);
        }
        if self.errand.has(ErrandFlags::FINAL_HEADING) {
            self.legs.push(Leg::Turn(last));
        }
    }

    fn distance(&self, at: &Situation<'_>) -> f32 {
        if self.errand.has(ErrandFlags::CLEARANCE) {
            clearance((at.root.origin, at.size), (self.goal, self.goal_size))
        } else {
            at.root.origin.distance(self.goal)
        }
    }

    /// Starts the first leg that has anything to do.
    pub(super) fn begin(&mut self, walker: &mut Walker<'_, '_>) -> Flow {
        while let Some(&leg) = self.legs.first() {
            let motion = match leg {
                // A turn waits for the links, so that it starts from a standstill.
                Leg::Turn(_) if walker.is_busy() => return Continue(()),
                Leg::Turn(heading) => turn_towards(heading, walker),
                Leg::Walk => self.begin_walk(walker),
            };
            if let Some(motion) = motion {
                let (driven, outcome) = self.drive(motion, walker);
                if let Err(error) = outcome {
                    return Break(ErrandEnd::Refused(error.code()));
                }
                self.command = Some(driven);
                return Continue(());
            }
            self.legs.remove(0);
        }
        Break(ErrandEnd::Arrived)
    }

    fn begin_walk(&mut self, walker: &Walker<'_, '_>) -> Option<M> {
        let distance = self.distance(walker.at);
        let gait = self.errand.choose_gait(distance)?;
        (self.gait, self.mark) = (Some(gait), (distance, walker.at.now));
        Some(gait.motion)
    }

    /// Plays a motion as a key would, but leaves the raw state alone.
    fn drive(&self, asked: M, walker: &mut Walker<'_, '_>) -> (Driven, Result<(), MotionError>) {
        let Walker { actor, events, .. } = walker;
        let runs = self.gait.map_or(actor.interpreter().holds_run(), |gait| gait.runs);
        let played = actor.adjusted(ActiveMotion::new(asked, self.errand.params.speed), runs);
        (Driven { asked, played: played.motion }, actor.start(played, events))
    }

    /// Stops whatever it has started.
    pub(super) fn let_go(&mut self, actor: &mut Actor, events: &mut dyn EventSink) {
        stop(&mut self.command, actor, events);
        stop(&mut self.steering, actor, events);
    }

    /// Goes on after a quantum has moved the root.
    pub(super) fn step(&mut self, walker: &mut Walker<'_, '_>) -> Flow {
        self.watch_target(walker)?;
        match self.legs.first() {
            _ if !walker.actor.is_on_ground() => Continue(()),
            Some(&Leg::Turn(heading)) => self.step_turn(heading, walker),
            Some(Leg::Walk) => self.step_walk(walker),
            None => Break(ErrandEnd::Arrived),
        }
    }

    fn step_turn(&mut self, heading: f32, walker: &mut Walker<'_, '_>) -> Flow {
        let own = heading_of(walker.at.root.rotation);
        let is_right_of_it =
            if (own - heading).abs() <= 180.0 { own > heading } else { own < heading };
        let is_over = match self.command.map(|command| command.asked) {
            Some(M::TURN_RIGHT) => is_right_of_it,
            Some(M::TURN_LEFT) => !is_right_of_it,
            _ => return self.begin(walker),
        };
        if !is_over {
            return Continue(());
        }
        walker.at.root.rotation = turned_to(walker.at.root.rotation, heading);
        self.legs.remove(0);
        stop(&mut self.command, walker.actor, walker.events);
        self.begin(walker)
    }

    fn step_walk(&mut self, walker: &mut Walker<'_, '_>) -> Flow {
        self.steer(walker);
        let (distance, params) = (self.distance(walker.at), self.errand.params);
        let flees = self.gait.is_some_and(|gait| gait.flees);
        self.has_progress = self.check_progress(distance, flees, walker.at.now);
        self.failed_steps = if self.has_progress { 0 } else { self.failed_steps.saturating_add(1) };
        let has_arrived = if flees { distance >= params.min } else { distance <= params.reach };
        if self.has_progress && has_arrived {
            self.legs.remove(0);
            self.let_go(walker.actor, walker.events);
            self.begin(walker)?;
        } else if self.has_progress && walker.at.root.origin.distance(self.start) > params.fail {
            return Break(ErrandEnd::TooFar);
        } else if !flees && self.circling.is_lost(distance, walker.at.root.rotation, params.reach) {
            return self.aim_again(walker);
        }
        self.estimate_arrival(distance, walker.at.velocity.length());
        Continue(())
    }

    /// A walker circles a goal that lies inside its turning circle, or that it passed while it had no
    /// progress. So it stops and turns to face it. If it then circles again, the goal is out of reach.
    fn aim_again(&mut self, walker: &mut Walker<'_, '_>) -> Flow {
        if self.circling.laps > 1 {
            return Break(ErrandEnd::Unreachable);
        }
        self.let_go(walker.actor, walker.events);
        self.legs.insert(0, Leg::Turn(bearing(walker.at.root.origin, self.goal)));
        self.begin(walker)
    }

    fn steer(&mut self, walker: &mut Walker<'_, '_>) {
        let Some(turn) = self.turn_to_course(*walker.at.root).filter(|_| !walker.is_busy()) else {
            return stop(&mut self.steering, walker.actor, walker.events);
        };
        if self.steering.is_none_or(|steering| steering.asked != turn) {
            // A table that can't turn while walking isn't asked again in every step.
            self.steering = Some(self.drive(turn, walker).0);
        }
    }

    /// The turn that brings a walker back on course, if it is off it.
    fn turn_to_course(&self, Frame { origin, rotation }: Frame) -> Option<M> {
        let faces_away = self.gait.is_some_and(|gait| gait.flees && gait.motion == M::WALK_FORWARD);
        if !faces_away && surely_faces(rotation, origin, self.goal) {
            return None;
        }
        let towards = bearing(origin, self.goal);
        let aim = if faces_away { (towards + 180.0) % 360.0 } else { towards };
        match turn_between(heading_of(rotation), aim) {
            off if off <= STEERING_SLACK || off >= 360.0 - STEERING_SLACK => None,
            off => Some(if off < 180.0 { M::TURN_RIGHT } else { M::TURN_LEFT }),
        }
    }

    fn check_progress(&mut self, distance: f32, flees: bool, now: f64) -> bool {
        let (marked, age) = (self.mark.0, now - self.mark.1);
        if age <= PROGRESS_PERIOD {
            return true;
        }
        let gained = if flees { distance - marked } else { marked - distance };
        let keeps_pace = gained / age as f32 >= MIN_PACE;
        if keeps_pace {
            self.mark = (distance, now);
        }
        keeps_pace
    }

    fn estimate_arrival(&mut self, distance: f32, speed: f32) {
        if let Some(watch) = &mut self.watch
            && speed > MIN_SPEED
            && (distance / speed - watch.seconds_to_arrival).abs() > 1.0
        {
            watch.seconds_to_arrival = distance / speed;
        }
    }

    fn watch_target(&mut self, walker: &Walker<'_, '_>) -> Flow {
        let Some(watch) = &mut self.watch else { return Continue(()) };
        let Some(target) = walker.at.target.filter(|target| target.visit() == watch.visit) else {
            return Break(ErrandEnd::TargetLost);
        };
        if walker.at.now - watch.looked_at < LOOK_PERIOD {
            return Continue(());
        }
        watch.looked_at = walker.at.now;
        let expected = target.origin + target.velocity * watch.seconds_to_arrival;
        if expected.distance(watch.expected) > LOOK_TOLERANCE {
            watch.expected = expected;
            if matches!(self.errand.goal, Goal::MoveToObject(_)) {
                (self.goal, self.mark) = (target.origin, (f32::MAX, walker.at.now));
                self.circling = Circling::default();
            }
        }
        Continue(())
    }

    /// What to stick to on arrival, if it is to stick.
    pub(super) fn grip(&self) -> Option<Grip> {
        let visit = self.watch.filter(|_| self.errand.has(ErrandFlags::STICKY))?.visit;
        let has_walked = matches!(self.errand.goal, Goal::MoveToObject(_));
        Some((visit, if has_walked { self.goal_size.radius } else { 0.0 }))
    }

    pub(super) fn shift(&mut self, by: Vec3) {
        self.goal += by;
        self.start += by;
        if let Goal::MoveToPosition(point) = &mut self.errand.goal {
            *point += by;
        }
        if let Some(watch) = &mut self.watch {
            watch.expected += by;
        }
    }

    pub(super) fn move_clock(&mut self, from: f64, to: f64) {
        self.mark.1 = moved(self.mark.1, from, to);
        if let Some(watch) = &mut self.watch {
            watch.looked_at = moved(watch.looked_at, from, to);
        }
    }
}

/// The shorter way round to `heading`, or `None` if the walker faces it already.
fn turn_towards(heading: f32, walker: &Walker<'_, '_>) -> Option<M> {
    let turn = turn_between(heading_of(walker.at.root.rotation), heading);
    let is_needed = turn > EPSILON && turn < 360.0 - EPSILON;
    is_needed.then_some(if turn <= 180.0 { M::TURN_RIGHT } else { M::TURN_LEFT })
}

fn stop(driven: &mut Option<Driven>, actor: &mut Actor, mut events: &mut dyn EventSink) {
    if let Some(driven) = driven.take() {
        // The table refuses if something else has replaced the motion, which is then stopped anyway.
        _ = actor.stop(driven.played, &mut events);
    }
}
