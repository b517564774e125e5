//! One body as it is drawn: its root and the pose of its parts.

mod drawn;
mod grip;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod tween;

use std::sync::Arc;

use acanim_dat_schema::{Clip, Frame};
use acanim_runtime::{Body, Revision, prefetch};
pub use drawn::{DrawPart, Drawn, LookupError};
use educe::Educe;
pub(crate) use grip::Grip;
use tween::Tween;

use crate::pose::Next;
use crate::{Pose, PoseMode};

/// How bodies are drawn. Neither choice changes a hook, a completion or a stepped root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// Whether a step's pose is blended between keyframes.
    pub mode: PoseMode,
    /// Whether roots and parts glide from one step to the next, in the frames between. That makes
    /// motion even on a fast display, and shows it one tick late.
    pub between_steps: bool,
}

impl DrawOptions {
    /// Blended, and drawn between steps: what a client usually wants.
    pub const SMOOTH: Self = Self { mode: PoseMode::Blended, between_steps: true };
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
    root: Frame,
    pose: Pose,
    /// The body's revision when it was last followed.
    seen: Revision,
    /// Its last two steps, while it is drawn between them.
    tween: Option<Box<Tween>>,
    /// How often the root has really changed,
    root_changes: u64,
    /// and how often the parts' transforms have.
    part_changes: u64,
}

fn rest_of(body: &Body) -> Option<&Arc<Clip>> {
    body.actor().sequencer().sequence().placement()
}

impl Figure {
    /// A body's parts at rest. [`Self::update`] gives them their pose.
    pub fn new(body: &Body) -> Self {
        let mut seen = body.revision();
        seen.sample = 0;
        let pose = Pose::at_rest(body.parts().len(), body.model().clone(), rest_of(body));
        Self { root: body.root(), pose, seen, tween: None, root_changes: 0, part_changes: 0 }
    }

    /// Brings it up to the latest frame of the body that it was made for. Call it in every frame.
    pub fn update(&mut self, body: &Body, options: impl Into<DrawOptions>) {
        if body.revision().rewinds != self.seen.rewinds {
            *self = Self::new(body);
        }
        self.follow(body, body.now(), options.into(), Next::default());
    }

    /// Goes back to a clone that was made earlier, in its own memory. `body` has just been
    /// [rewound](Body::rewind) to the same moment.
    pub fn rewind(&mut self, checkpoint: &Self, body: &Body) {
        self.clone_from(checkpoint);
        self.seen.rewinds = body.revision().rewinds;
    }

    /// What to draw, and where effects go. `body` is the one that it was made for.
    #[inline]
    pub fn drawn<'a>(&'a self, body: &'a Body) -> Drawn<'a> {
        Drawn::new(self, body)
    }

    /// Takes a body's root and parts, for a frame at `now`.
    #[inline]
    pub(crate) fn follow(&mut self, body: &Body, now: f64, options: DrawOptions, next: Next<'_>) {
        if !options.between_steps {
            self.follow_parts(body, options.mode, next);
            return self.move_to(body.root());
        }
        match self.tween.as_mut().filter(|tween| tween.continues(body)) {
            Some(tween) => {
                tween.follow(body, body.revision().sample != self.seen.sample, options.mode);
                self.follow_scale(body);
                self.glide(now, next);
            }
            None => self.cut_to(body, options.mode),
        }
    }

    /// Shows a body as it is now, and draws its next step from there.
    fn cut_to(&mut self, body: &Body, mode: PoseMode) {
        self.settle();
        self.pose_parts(body, mode, Next::default());
        self.move_to(body.root());
        match &mut self.tween {
            Some(tween) => tween.restart(body, &self.pose),
            none => *none = body.is_animated().then(|| Box::new(Tween::new(body, &self.pose))),
        }
    }

    /// Takes a body's parts as of its last step, and leaves the root.
    #[inline]
    pub(crate) fn follow_parts(&mut self, body: &Body, mode: PoseMode, next: Next<'_>) {
        self.drop_tween();
        self.pose_parts(body, mode, next);
    }

    #[inline]
    fn drop_tween(&mut self) {
        if self.tween.is_some() {
            self.settle();
            self.tween = None;
        }
    }

    /// Parts that remain keep their pose, and new ones are at rest.
    #[cold]
    fn follow_part_count(&mut self, body: &Body) {
        self.pose.set_part_count(body.parts_kept_since(self.seen.parts), None);
        self.pose.set_part_count(body.parts().len(), rest_of(body));
        self.seen.parts = body.revision().parts;
    }

    #[inline]
    fn pose_parts(&mut self, body: &Body, mode: PoseMode, next: Next<'_>) {
        let revision = body.revision();
        if revision.parts != self.seen.parts {
            self.follow_part_count(body);
        }
        if let Some(cursor) = body.sample().filter(|_| revision.sample != self.seen.sample) {
            self.part_changes += u64::from(self.pose.sample_before(next, cursor, mode));
        }
        self.follow_scale(body);
    }

    /// Takes a body's scale, which is the last that there is to take.
    #[inline]
    fn follow_scale(&mut self, body: &Body) {
        let scale = body.effects().scale();
        if scale != self.pose.scale() && self.pose.set_scale(scale).is_ok() {
            self.part_changes += 1;
        }
        self.seen = body.revision();
    }

    /// Draws it between its last two steps, at `now`.
    #[inline]
    pub(crate) fn glide(&mut self, now: f64, next: Next<'_>) {
        let Some(tween) = self.tween.as_mut().filter(|tween| tween.is_gliding()) else { return };
        let (root, parts_moved) = tween.draw(now, &mut self.pose, next);
        self.part_changes += u64::from(parts_moved);
        self.move_to(root);
    }

    /// Ends a glide, so that the parts are as its last step left them.
    fn settle(&mut self) {
        if let Some(tween) = self.tween.as_mut().filter(|tween| tween.is_gliding()) {
            self.part_changes +=
                u64::from(tween.draw(f64::INFINITY, &mut self.pose, Next::default()).1);
        }
    }

    /// Whether it will be drawn elsewhere in the next frame, even if the body doesn't change.
    #[inline]
    pub(crate) fn is_gliding(&self) -> bool {
        self.tween.as_ref().is_some_and(|tween| tween.is_gliding())
    }

    /// Follows a root that the host has moved between frames. The parts don't move.
    pub(crate) fn follow_root(&mut self, body: &Body) {
        let root = match self.tween.as_mut().filter(|tween| tween.continues(body)) {
            Some(tween) => {
                Frame::new(self.root.origin + tween.follow_shift(body), self.root.rotation)
            }
            None => body.root(),
        };
        self.move_to(root);
        if body.revision().parts != self.seen.parts {
            self.tween = self.tween.take().filter(|tween| tween.continues(body));
            self.follow_part_count(body);
        }
    }

    /// The root of something that it holds, as it is drawn.
    #[inline]
    pub(crate) fn held_root(&self, grip: &Grip) -> Option<Frame> {
        grip.root(self.root, |part| self.pose.rigid(part))
    }

    /// The same as its last step has the part, and with its own root at `root`.
    pub(crate) fn stepped_held_root(&self, root: Frame, grip: &Grip) -> Option<Frame> {
        let scaled = |part: Frame| Frame::new(part.origin * self.pose.scale(), part.rotation);
        grip.root(root, |part| match &self.tween {
            Some(tween) => tween.stepped_part(part).map(scaled),
            None => self.pose.rigid(part),
        })
    }

    #[inline]
    pub(crate) fn move_to(&mut self, root: Frame) {
        self.root_changes += u64::from(root != self.root);
        self.root = root;
    }

    /// Starts loading what [`Self::memory`] reads, and the first part, which may be the only one.
    #[inline]
    pub(crate) fn prefetch(&self) {
        self.pose.parts().first().into_iter().for_each(prefetch);
        self.tween.as_deref().into_iter().for_each(prefetch);
    }

    /// The memory that posing it goes through.
    #[inline]
    pub(crate) fn memory(&self) -> Next<'_> {
        let sources = self.tween.as_ref().map(|tween| tween.sources()).unwrap_or_default();
        Next { parts: self.pose.parts(), sources }
    }

    /// Counts its appearing as a change, even if it is just where it was.
    pub(crate) fn note_appearance(&mut self) {
        self.root_changes += 1;
    }

    /// Whether the body is still where it was followed: in the same stay, and in the same hand.
    #[inline]
    pub(crate) fn shares_residence(&self, body: &Body) -> bool {
        self.seen.residence == body.revision().residence
    }

    /// How often its root, its parts and its look have changed.
    pub(crate) fn versions(&self, body: &Body) -> [u64; 3] {
        let parts = self.part_changes + u64::from(body.revision().parts);
        [self.root_changes, parts, body.look_revision()]
    }
}
