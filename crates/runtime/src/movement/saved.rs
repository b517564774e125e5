//! Errands, sticks and corrections as a saved file has them. The order of the fields is the file
//! format.
//!
//! Distances and points aren't checked. Far-flung objects can make them overflow, so they are only
//! ever compared, or go into a step that is checked as a whole.

use acanim_dat_schema::{Frame, MotionCommand};
use acanim_hooks::ErrandEnd;
use acanim_motiontable::saved::{RestoreError, require};
use serde::{Deserialize, Serialize};

use super::correction::{Correction, MAX_QUEUED, Window};
use super::errand::Gait;
use super::journey::{Driven, Watch};
use super::stick::Stick;
use super::target::Visit;
use super::{Errand, Goal, Journey, Leg, Mover, Size, Target};
use crate::wire::TargetId;
use crate::wire::saved::SavedParams;

/// No count in a correction comes near this.
const MAX_COUNT: u32 = 1000;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMover {
    journey: Option<SavedJourney>,
    /// The target, its visit, its radius and the deadline.
    stick: Option<(u32, SavedVisit, f32, f64)>,
    correction: SavedCorrection,
    ended: Vec<SavedEnd>,
    launch: Option<[f32; 3]>,
}

/// The incarnation and the number of teleports.
type SavedVisit = (u64, u32);

#[derive(Serialize, Deserialize)]
enum SavedGoal {
    MoveToPosition([f32; 3]),
    MoveToObject(u32),
    TurnToObject(u32),
    TurnToHeading(f32),
}

#[derive(Serialize, Deserialize)]
struct SavedJourney {
    goal: SavedGoal,
    params: SavedParams,
    /// A turn's heading, or nothing for the walk.
    legs: Vec<Option<f32>>,
    point: [f32; 3],
    size: [f32; 2],
    start: [f32; 3],
    /// The leg's motion and the steering one, each as it was asked for and as it is played.
    driven: [Option<(u32, u32)>; 2],
    /// The motion, whether it flees and whether it runs.
    gait: Option<(u32, bool, bool)>,
    mark: (f32, f64),
    has_progress: bool,
    /// The visit, the expected point, the time of the last look and the seconds to arrival.
    watch: Option<(SavedVisit, [f32; 3], f64, f32)>,
}

#[derive(Serialize, Deserialize)]
struct SavedCorrection {
    queue: Vec<[f32; 7]>,
    keeps_heading: bool,
    failures: u32,
    failed: [f32; 7],
    /// Its quanta, seconds and distance.
    window: (u32, f32, f32),
}

/// How an errand ended, by its code.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedEnd(u32);

impl From<ErrandEnd> for SavedEnd {
    fn from(end: ErrandEnd) -> Self {
        Self(end.code())
    }
}

impl From<SavedEnd> for ErrandEnd {
    fn from(SavedEnd(code): SavedEnd) -> Self {
        [
            Self::Arrived,
            Self::Cancelled,
            Self::TargetLost,
            Self::NoTarget,
            Self::Teleported,
            Self::TooFar,
        ]
        .into_iter()
        .find(|end| end.code() == code)
        .unwrap_or(Self::Refused(code))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTarget {
    origin: [f32; 3],
    velocity: [f32; 3],
    size: [f32; 2],
    visit: SavedVisit,
    holder_radius: Option<f32>,
}

impl From<&Target> for SavedTarget {
    fn from(it: &Target) -> Self {
        let (origin, velocity, size) = (it.origin.into(), it.velocity.into(), it.size.to_array());
        Self { origin, velocity, size, visit: it.visit().into(), holder_radius: it.holder_radius }
    }
}

impl From<SavedTarget> for Target {
    fn from(it: SavedTarget) -> Self {
        let target = Self::new(it.origin.into(), Size::from_array(it.size));
        let ((incarnation, teleports), holder_radius) = (it.visit, it.holder_radius);
        Self { incarnation, teleports, holder_radius, ..target.with_velocity(it.velocity.into()) }
    }
}

impl Size {
    pub(crate) fn to_array(self) -> [f32; 2] {
        [self.radius, self.height]
    }

    pub(crate) fn from_array([radius, height]: [f32; 2]) -> Self {
        Self { radius, height }
    }
}

impl From<Visit> for SavedVisit {
    fn from(visit: Visit) -> Self {
        (visit.incarnation, visit.teleports)
    }
}

impl From<SavedVisit> for Visit {
    fn from((incarnation, teleports): SavedVisit) -> Self {
        Self { incarnation, teleports }
    }
}

impl From<&Journey> for SavedJourney {
    fn from(it: &Journey) -> Self {
        let heading = |leg: &Leg| if let Leg::Turn(heading) = *leg { Some(heading) } else { None };
        let watch =
            |it: Watch| (it.visit.into(), it.expected.into(), it.looked_at, it.seconds_to_arrival);
        Self {
            goal: match it.errand.goal {
                Goal::MoveToPosition(point) => SavedGoal::MoveToPosition(point.into()),
                Goal::MoveToObject(id) => SavedGoal::MoveToObject(id.0),
                Goal::TurnToObject(id) => SavedGoal::TurnToObject(id.0),
                Goal::TurnToHeading(heading) => SavedGoal::TurnToHeading(heading),
            },
            params: it.errand.params.into(),
            legs: it.legs.iter().map(heading).collect(),
            point: it.goal.into(),
            size: it.goal_size.to_array(),
            start: it.start.into(),
            driven: [it.command, it.steering].map(|it| it.map(|it| (it.asked.0, it.played.0))),
            gait: it.gait.map(|gait| (gait.motion.0, gait.flees, gait.runs)),
            mark: it.mark,
            has_progress: it.has_progress,
            watch: it.watch.map(watch),
        }
    }
}

impl SavedJourney {
    fn restore(self) -> Result<Journey, RestoreError> {
        let goal = match self.goal {
            SavedGoal::MoveToPosition(point) => Goal::MoveToPosition(point.into()),
            SavedGoal::MoveToObject(id) => Goal::MoveToObject(TargetId(id)),
            SavedGoal::TurnToObject(id) => Goal::TurnToObject(TargetId(id)),
            SavedGoal::TurnToHeading(heading) => Goal::TurnToHeading(heading),
        };
        let errand = Errand::new(goal).with_params(self.params.into());
        let has_headings = self.legs.iter().flatten().all(|heading| heading.is_finite());
        require(errand.params.is_finite() && self.legs.len() <= 3 && has_headings, "errand")?;
        let driven =
            |(asked, played)| Driven { asked: MotionCommand(asked), played: MotionCommand(played) };
        let [command, steering] = self.driven.map(|it| it.map(driven));
        Ok(Journey {
            errand,
            legs: self
                .legs
                .into_iter()
                .map(|heading| heading.map_or(Leg::Walk, Leg::Turn))
                .collect(),
            goal: self.point.into(),
            goal_size: Size::from_array(self.size),
            start: self.start.into(),
            command,
            steering,
            gait: self.gait.map(|(motion, flees, runs)| Gait {
                motion: MotionCommand(motion),
                flees,
                runs,
            }),
            mark: self.mark,
            has_progress: self.has_progress,
            watch: self.watch.map(|(visit, expected, looked_at, seconds_to_arrival)| Watch {
                visit: visit.into(),
                expected: expected.into(),
                looked_at,
                seconds_to_arrival,
            }),
        })
    }
}

impl From<&Correction> for SavedCorrection {
    fn from(it: &Correction) -> Self {
        Self {
            queue: it.queue.iter().map(|&frame| frame.into()).collect(),
            keeps_heading: it.keeps_heading,
            failures: it.failures,
            failed: it.failed.into(),
            window: (it.window.quanta, it.window.seconds, it.window.distance),
        }
    }
}

impl SavedCorrection {
    fn restore(self) -> Result<Correction, RestoreError> {
        let Self { queue, keeps_heading, failures, failed, window: (quanta, seconds, distance) } =
            self;
        require(queue.len() <= MAX_QUEUED && failures.max(quanta) <= MAX_COUNT, "correction")?;
        let (queue, window) =
            (queue.into_iter().map(Frame::from), Window { quanta, seconds, distance });
        Ok(Correction {
            queue: queue.collect(),
            keeps_heading,
            failures,
            failed: failed.into(),
            window,
        })
    }
}

impl From<&Mover> for SavedMover {
    fn from(mover: &Mover) -> Self {
        Self {
            journey: mover.journey().map(Into::into),
            stick: mover.stick.map(|it| (it.target.0, it.visit.into(), it.radius, it.deadline)),
            correction: (&mover.correction).into(),
            ended: mover.ended.iter().map(|&end| end.into()).collect(),
            launch: mover.launch.map(Into::into),
        }
    }
}

impl SavedMover {
    pub(crate) fn restore(self) -> Result<Mover, RestoreError> {
        require(self.launch.iter().flatten().all(|axis| axis.is_finite()), "launch")?;
        require(self.stick.is_none_or(|(.., deadline)| deadline.is_finite()), "stick")?;
        Ok(Mover {
            journey: self.journey.map(SavedJourney::restore).transpose()?,
            stick: self.stick.map(|(id, visit, radius, deadline): (_, SavedVisit, _, _)| Stick {
                target: TargetId(id),
                visit: visit.into(),
                radius,
                deadline,
            }),
            correction: self.correction.restore()?,
            ended: self.ended.into_iter().map(Into::into).collect(),
            launch: self.launch.map(Into::into),
        })
    }
}
