//! One body as it is drawn. A frame only records where the body's playback and root have got to;
//! its parts are posed when they are read.
//!
//! | file | has |
//! | --- | --- |
//! | `roots`, `poses` | the root and the pose of the last two steps |
//! | `drawn`, `grip` | reading them at one moment; where a held object is |

mod drawn;
mod grip;
mod poses;
mod roots;
#[cfg(feature = "save")]
pub(crate) mod saved;

use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Frame, Model};
use acanim_runtime::stage::{Revision, Trail};
use acanim_runtime::{Body, ObjectFlags, WorldError};
pub use drawn::{DrawPart, Drawn, LookupError};
use educe::Educe;
use glam::Quat;
pub(crate) use grip::Grip;
use poses::Poses;
use roots::Roots;

use crate::PoseMode;
use crate::pose::Recipe;

/// Two steps aren't blended if they are further apart than this, in seconds.
const MAX_INTERVAL: f64 = 0.2;

/// How bodies are drawn. Neither choice changes a hook, a completion or a stepped root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// Whether a step's pose is blended between keyframes.
    pub mode: PoseMode,
    /// Whether roots and parts glide from one step to the next. That makes motion even at any frame
    /// rate, and shows it one tick late.
    pub between_steps: bool,
}

impl DrawOptions {
    /// Blended, and drawn between steps. This is the default.
    pub const SMOOTH: Self = Self { mode: PoseMode::Blended, between_steps: true };
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self::SMOOTH
    }
}

/// That mode, without drawing between steps.
impl From<PoseMode> for DrawOptions {
    fn from(mode: PoseMode) -> Self {
        Self { mode, between_steps: false }
    }
}

/// The root and pose of one [`Body`], for an engine with its own entity system. A
/// [`Scene`](crate::Scene) keeps one for each of its objects.
///
/// ```
/// use acanim_presenter::dat_schema::{Frame, sample};
/// use acanim_presenter::runtime::{Body, BodyEvents, ObjectSpec, Ticker};
/// use acanim_presenter::{DrawOptions, Figure};
///
/// let (mut events, mut ticker) = (BodyEvents::new(), Ticker::new(0.0));
/// let mut mill = Body::new(&sample::assets()?, ObjectSpec::new(sample::WINDMILL), 0.0, &mut events)?;
/// mill.enter_world(Frame::IDENTITY, true, &mut events)?;
/// let mut figure = Figure::new(&mill);
///
/// mill.frame(ticker.advance(0.05)?, &mut (), &mut events);
/// figure.update(&mill, DrawOptions::SMOOTH);
/// assert_eq!(figure.drawn(&mill).draw_list().count(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Educe)]
#[educe(Clone)]
pub struct Figure {
    roots: Roots,
    /// The time at which the glide reaches the newer step.
    due: f64,
    /// The share of the glide that one second covers, or 0 if the newer step is drawn alone.
    pace: f32,
    /// What differs between the two steps, if it glides from one to the other.
    gliding: Moving,
    scale: f32,
    poses: Poses,
    model: Shared<Model>,
    /// The body's revision when it was last recorded.
    seen: Revision,
    /// Its trail then, if it is being drawn between steps.
    trail: Option<Trail>,
}

/// One flag for a figure's root, and one for its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moving {
    pub(crate) root: bool,
    pub(crate) parts: bool,
}

impl Figure {
    /// A body's parts at rest. [`Self::update`] gives them their pose.
    pub fn new(body: &Body) -> Self {
        let mut seen = body.revision();
        seen.sample = 0;
        Self {
            roots: Roots::at(body.root()),
            due: 0.0,
            pace: 0.0,
            gliding: Moving::default(),
            scale: 1.0,
            poses: Poses::at_rest(body),
            model: Shared(body.model().clone()),
            seen,
            trail: None,
        }
    }

    /// Brings it up to the latest frame of the body that it was made for. Call it in every frame.
    /// It poses nothing: parts are worked out when they are read.
    pub fn update(&mut self, body: &Body, options: impl Into<DrawOptions>) {
        if body.revision().rewinds != self.seen.rewinds {
            *self = Self::new(body);
        }
        self.record(body, options.into());
    }

    /// Gives the body another rotation, as mouse-look does. The turn shows at once, and the root
    /// glides on as evenly as before. [`Body::set_root`] would end the glide.
    ///
    /// # Errors
    /// The rotation is zero, or isn't finite.
    pub fn turn(&mut self, body: &mut Body, rotation: Quat) -> Result<(), WorldError> {
        let before = (body.root(), body.trail());
        body.set_root(Frame::new(before.0.origin, rotation))?;
        self.follow_turn(body, before);
        Ok(())
    }

    /// Goes back to an earlier clone, reusing this figure's memory. `body` must have just been
    /// [rewound](Body::rewind) to the same moment.
    pub fn rewind(&mut self, checkpoint: &Self, body: &Body) {
        self.clone_from(checkpoint);
        self.seen.rewinds = body.revision().rewinds;
    }

    /// What to draw, and where effects go. `body` is the one that it was made for.
    #[inline]
    pub fn drawn<'a>(&'a self, body: &'a Body) -> Drawn<'a> {
        let progress = self.progress(body.now());
        Drawn::new(self, body, self.root(progress), progress)
    }

    /// Records a body's root and playback. Returns whether the root and the parts may have moved.
    #[inline]
    pub(crate) fn record(&mut self, body: &Body, options: DrawOptions) -> Moving {
        let was_gliding = self.gliding();
        let mut moved = match self.trail.filter(|_| options.between_steps && self.continues(body)) {
            Some(before) => self.glide_on(body, before, options.mode),
            None => {
                self.trail = (options.between_steps && body.is_animated()).then(|| body.trail());
                let parts = self.cut_parts(body, options.mode);
                Moving { root: self.move_to(body.root()), parts }
            }
        };
        moved.root |= was_gliding.root;
        moved.parts |= was_gliding.parts | self.take_scale(body);
        moved
    }

    /// The same for a held body, which gets its root from its holder.
    #[inline]
    pub(crate) fn record_held(&mut self, body: &Body, mode: PoseMode) -> bool {
        self.trail = None;
        self.gliding().parts | self.cut_parts(body, mode) | self.take_scale(body)
    }

    /// Whether the body goes on from its recorded steps. If it has jumped, or no more steps will
    /// come, it has to be drawn just where it is.
    #[inline]
    fn continues(&self, body: &Body) -> bool {
        let steps_on =
            body.is_active() || (body.flags().contains(ObjectFlags::STATIC) && body.is_animated());
        steps_on && self.trail.is_some_and(|trail| trail.cuts == body.trail().cuts)
    }

    /// Records the body's new step. If it hasn't stepped, any new sample replaces the newer pose.
    #[inline]
    fn glide_on(&mut self, body: &Body, before: Trail, mode: PoseMode) -> Moving {
        let trail = body.trail();
        let mut root = self.roots.shift(trail.shifted - before.shifted);
        if trail.steps != before.steps {
            let interval = trail.stepped_at - before.stepped_at;
            let is_soon = interval > 0.0 && interval <= MAX_INTERVAL;
            let last_root = self.roots.newer;
            let glides = self.roots.step(body, is_soon.then_some(interval as f32));
            self.pace = if glides { 1.0 / interval as f32 } else { 0.0 };
            self.poses.step(body, interval as f32, mode);
            root |= self.roots.newer != last_root;
        }
        (self.trail, self.due) = (Some(trail), trail.stepped_at + body.draw_delay());
        let parts = self.take_sample(body, mode);
        self.note_glide();
        Moving { root: root | self.gliding.root, parts }
    }

    /// Shows the parts as the body's latest sample has them, with no glide.
    #[inline]
    fn cut_parts(&mut self, body: &Body, mode: PoseMode) -> bool {
        let moved = self.take_sample(body, mode);
        self.poses.end_glide();
        (self.pace, self.gliding) = (0.0, Moving::default());
        moved
    }

    /// Marks the body's revision as seen. Returns whether the parts may have moved.
    #[inline(always)]
    fn take_sample(&mut self, body: &Body, mode: PoseMode) -> bool {
        let seen = std::mem::replace(&mut self.seen, body.revision());
        let recounted = seen.parts != self.seen.parts && self.poses.recount(body, seen.parts);
        let cursor = body.sample().filter(|_| seen.sample != self.seen.sample);
        cursor.is_some_and(|cursor| self.poses.take(cursor, mode)) | recounted
    }

    #[inline]
    fn take_scale(&mut self, body: &Body) -> bool {
        std::mem::replace(&mut self.scale, body.drawn_scale()) != self.scale
    }

    /// Follows a root that the host has moved between frames, and returns whether it had. The parts
    /// don't move.
    pub(crate) fn follow_root(&mut self, body: &Body) -> bool {
        let (continues, shifted) = (self.continues(body), body.trail().shifted);
        match self.trail.as_mut().filter(|_| continues) {
            Some(trail) => {
                self.roots.shift(shifted - std::mem::replace(&mut trail.shifted, shifted))
            }
            None => {
                self.trail = None;
                self.gliding().root | self.move_to(body.root())
            }
        }
    }

    /// The host has just set the body's rotation. `before` has its root and trail from before the
    /// turn.
    pub(crate) fn follow_turn(&mut self, body: &Body, before: (Frame, Trail)) {
        self.roots.turn(before.0.rotation, body.root().rotation);
        // Setting the root normally ends the glide, but a turn mustn't.
        if let Some(trail) = self.trail.as_mut().filter(|trail| trail.cuts == before.1.cuts) {
            trail.cuts = body.trail().cuts;
        }
    }

    /// Puts the root somewhere with no glide, and returns whether it moved.
    #[inline]
    pub(crate) fn move_to(&mut self, root: Frame) -> bool {
        self.gliding.root = false;
        std::mem::replace(&mut self.roots, Roots::at(root)).newer != root
    }

    /// Whether the root and the parts will move as time passes, even if the body doesn't change.
    #[inline]
    pub(crate) fn gliding(&self) -> Moving {
        self.gliding
    }

    #[inline]
    fn note_glide(&mut self) {
        let glides = self.is_between_steps();
        self.gliding =
            Moving { root: glides && self.roots.differ(), parts: glides && self.poses.differ() };
    }

    /// Whether it has two steps to be drawn between.
    #[inline]
    pub(crate) fn is_between_steps(&self) -> bool {
        self.pace > 0.0
    }

    /// How far it has got at `now`: from 0 at the older step to 1 at the newer.
    #[inline]
    pub(crate) fn progress(&self, now: f64) -> f32 {
        let progress = 1.0 - (self.due - now) as f32 * self.pace;
        if progress < 1.0 { progress.max(0.0) } else { 1.0 }
    }

    #[inline]
    pub(crate) fn root(&self, progress: f32) -> Frame {
        self.roots.between(progress)
    }

    /// A sphere that holds the origin of every part all through the glide: its centre and its radius.
    #[inline]
    pub(crate) fn reach(&self) -> (glam::Vec3, f32) {
        let Roots { older, newer, .. } = self.roots;
        let start = if self.is_between_steps() { older.origin } else { newer.origin };
        let half_way = (newer.origin - start) * 0.5;
        (start + half_way, half_way.abs().element_sum() + self.poses.reach() * self.scale.abs())
    }

    #[inline]
    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    #[inline]
    pub(crate) fn scale(&self) -> f32 {
        self.scale
    }

    /// The body's revision when it was last recorded.
    #[inline]
    pub(crate) fn seen(&self) -> Revision {
        self.seen
    }

    #[inline(always)]
    fn recipe(&self, progress: f32) -> Recipe<'_> {
        let (sample, towards) = self.poses.between(progress);
        let still =
            Recipe::still(&self.model, self.poses.kept(), self.poses.part_count, self.scale);
        Recipe { sample, towards, ..still }
    }

    /// What may differ between this figure at `now` and another at `then`.
    pub(crate) fn differences(&self, now: f64, other: &Self, then: f64) -> Moving {
        let (progress, others) = (self.progress(now), other.progress(then));
        let glides = self.gliding().parts || other.gliding().parts;
        let is_same = !glides && self.scale == other.scale && self.poses.ends_as(&other.poses);
        Moving { root: self.root(progress) != other.root(others), parts: !is_same }
    }
}
