//! The order of a frame.

use acanim_dat_schema::Frame;
use acanim_hooks::Sink;
use tracing::debug_span;

use super::delivery::Courier;
use super::{Host, Object, ObjectKey, Problem, World};
use crate::body::Moment;
use crate::error::WorldError;

/// A world with whatever poses it, which is also what sinks may read. A bare [`World`] poses
/// nothing.
pub trait Stage {
    /// The world.
    fn world(&self) -> &World;

    /// The world, to change.
    fn world_mut(&mut self) -> &mut World;

    /// Called at the start of a frame. Returns the world, and the recorder that is told of each
    /// ordinary object's step.
    fn begin_recording(&mut self) -> (&mut World, impl Recorder) {
        (self.world_mut(), ())
    }

    /// Called once the objects have stepped, to record those of [`World::changed_slots`]. It must
    /// not advance anything.
    fn finish_recording(&mut self) {}

    /// Where the last step put a child. Without an answer, its hooks are delivered at its topmost parent's root.
    fn child_root(&self, _key: ObjectKey) -> Option<Frame> {
        None
    }
}

/// Notes how to draw an object just after its step, while its memory is still in the cache. Coming
/// back for it later would take as long as the step did.
pub trait Recorder {
    /// [`Self::expect`] will soon be called for this object.
    fn expect_later(&self, _key: ObjectKey) {}

    /// This object will step soon.
    fn expect(&self, _key: ObjectKey) {}

    /// Returns whether it has recorded the object, which then isn't among the changed slots.
    fn record(&mut self, _key: ObjectKey, _object: &Object) -> bool {
        false
    }
}

impl Recorder for () {}

impl Stage for World {
    fn world(&self) -> &World {
        self
    }

    fn world_mut(&mut self) -> &mut World {
        self
    }
}

/// How a frame went.
#[derive(Debug)]
#[non_exhaustive]
pub struct FrameReport {
    /// Whether objects were stepped. Ramps, hooks and scripts run in every frame.
    pub ticked: bool,
    /// Sinks that failed, limits that were met and effects that were refused, since the frame
    /// before.
    pub problems: Vec<Problem>,
}

impl World {
    /// Does [`run_frame`] without posing anything.
    ///
    /// ```
    /// # use acanim_runtime::dat_schema::{Frame, MotionCommand, sample};
    /// # use acanim_runtime::hooks::Delivered;
    /// # use acanim_runtime::{ObjectSpec, World, WorldOptions};
    /// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// # let door = world.create(ObjectSpec::new(sample::DOOR))?;
    /// # world.enter_world(door, Frame::IDENTITY, true)?;
    /// world.controls(door)?.start(MotionCommand::ON, 1.0)?;
    /// let mut delivered = Vec::new();
    /// let report = world.frame(0.1, &mut (), &mut [&mut delivered])?;
    /// assert!(report.ticked && report.problems.is_empty());
    /// assert!(matches!(delivered.last(), Some(Delivered::Hook(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A `now` that isn't finite changes nothing.
    pub fn frame(
        &mut self,
        now: f64,
        host: &mut impl Host,
        sinks: &mut [&mut dyn Sink<ObjectKey, Self>],
    ) -> Result<FrameReport, WorldError> {
        run_frame(self, now, host, sinks)
    }

    fn start_frame(&mut self, now: f64) -> Result<Moment, WorldError> {
        let moment = self.ticker.advance(now)?;
        if now < self.now {
            self.objects.objects_mut().for_each(|object| object.body.move_clock(self.now, now));
        }
        self.now = now;
        self.frame_count += 1;
        Ok(moment)
    }
}

/// Runs a whole frame at the host's time `now`, in seconds.
///
/// In order: ordinary objects step; static objects step; they are recorded for drawing; the statics' hooks
/// are captured; ramps step; hooks are applied and delivered; the sinks update their effects;
/// scripts run; and the player's held keys take over if the server is done.
///
/// # Errors
/// A `now` that isn't finite changes nothing.
pub fn run_frame<S: Stage>(
    stage: &mut S,
    now: f64,
    host: &mut impl Host,
    sinks: &mut [&mut dyn Sink<ObjectKey, S>],
) -> Result<FrameReport, WorldError> {
    let ticked = stage.world_mut().start_frame(now)?.is_tick();
    let _frame = debug_span!("frame", now, ticked).entered();
    let (world, mut recorder) = stage.begin_recording();
    if ticked {
        debug_span!("objects").in_scope(|| world.step_ordinary(host, &mut recorder));
        debug_span!("statics").in_scope(|| world.step_statics());
    }
    drop(recorder);
    stage.finish_recording();
    stage.world_mut().work.changed.clear();
    stage.world_mut().work.touched.clear();
    if ticked {
        debug_span!("static_hooks").in_scope(|| stage.world_mut().capture_statics());
    }
    debug_span!("ramps").in_scope(|| stage.world_mut().step_ramps());
    let mut courier = Courier { stage, host, sinks };
    debug_span!("drain").in_scope(|| courier.drain());
    debug_span!("effects").in_scope(|| courier.update_effects());
    debug_span!("scripts").in_scope(|| courier.run_scripts());
    stage.world_mut().let_keys_take_over();

    let World { outbox, objects, .. } = stage.world_mut();
    Ok(FrameReport { ticked, problems: outbox.take_problems(|key| objects.contains(key)) })
}
