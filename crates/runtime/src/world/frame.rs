//! The order of a frame.

use acanim_dat_schema::{Frame, Hook};
use acanim_hooks::{Delivery, ScriptError, Sink, SinkResult, fan_out};
use acanim_motiontable::Event;
use tracing::debug_span;

use super::{Object, ObjectKey, Problem, ProblemKind, World, WorldError, finite};
use crate::{Host, ObjectFlags};

/// A world with whatever poses it, which is also what sinks may read. A bare [`World`] poses
/// nothing.
pub trait Stage {
    /// The world.
    fn world(&self) -> &World;

    /// The world, to change.
    fn world_mut(&mut self) -> &mut World;

    /// Poses and publishes the objects, and then their children. It must not advance anything.
    fn publish_poses(&mut self) {}

    /// Where a child is. Without an answer, its hooks are delivered at its topmost parent's root.
    fn child_root(&self, _key: ObjectKey) -> Option<Frame> {
        None
    }
}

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
    pub fn frame(
        &mut self,
        now: f64,
        host: &mut impl Host,
        sinks: &mut [&mut dyn Sink<ObjectKey, Self>],
    ) -> Result<FrameReport, WorldError> {
        run_frame(self, now, host, sinks)
    }

    /// The object that decides where `object` is, and whether it is frozen.
    fn topmost<'a>(&'a self, object: &'a Object) -> &'a Object {
        object.topmost.and_then(|key| self.objects.get(key)).unwrap_or(object)
    }

    fn runs_scripts(&self, key: ObjectKey) -> bool {
        self.objects.get(key).is_some_and(|object| {
            object.is_in_world() && !self.topmost(object).flags().contains(ObjectFlags::FROZEN)
        })
    }
}

/// Runs a whole frame at the host's time `now`, in seconds.
///
/// In order: ordinary objects step; static objects step; poses are published; the statics' hooks
/// are captured; ramps step; hooks are applied and delivered; the sinks update their effects;
/// scripts run.
///
/// # Errors
/// A `now` that isn't finite changes nothing.
pub fn run_frame<S: Stage>(
    stage: &mut S,
    now: f64,
    host: &mut impl Host,
    sinks: &mut [&mut dyn Sink<ObjectKey, S>],
) -> Result<FrameReport, WorldError> {
    let world = stage.world_mut();
    world.now = finite(now, "time")?;
    world.frame_count += 1;
    let ticked = world.ticker.tick(now);
    let _frame = debug_span!("frame", now, ticked).entered();
    if ticked {
        debug_span!("objects").in_scope(|| world.step_ordinary(host));
        debug_span!("statics").in_scope(|| world.step_statics());
    }
    stage.publish_poses();
    if ticked {
        debug_span!("static_hooks").in_scope(|| stage.world_mut().capture_statics());
    }
    debug_span!("ramps").in_scope(|| stage.world_mut().step_ramps());
    let mut courier = Courier { stage, host, sinks };
    debug_span!("drain").in_scope(|| courier.drain());
    debug_span!("effects")
        .in_scope(|| courier.call_sinks(None, |sink, stage| sink.update_effects(stage)));
    debug_span!("scripts").in_scope(|| courier.run_scripts());

    let World { outbox, objects, .. } = stage.world_mut();
    Ok(FrameReport { ticked, problems: outbox.take_problems(|key| objects.contains_key(key)) })
}

/// Applies hooks and takes them to the sinks.
struct Courier<'a, 'sinks, S, H> {
    stage: &'a mut S,
    host: &'a mut H,
    sinks: &'a mut [&'sinks mut dyn Sink<ObjectKey, S>],
}

impl<S: Stage, H: Host> Courier<'_, '_, S, H> {
    fn drain(&mut self) {
        let mut queue = std::mem::take(&mut self.stage.world_mut().outbox.queue);
        queue.drain(|key, event| self.deliver(key, event));
        self.stage.world_mut().outbox.queue = queue;
    }

    /// Whatever belongs to a removed object ends here, as its key no longer names anything.
    fn deliver(&mut self, key: ObjectKey, event: &Event) {
        if let Event::Hook(hook) = event {
            return self.deliver_hook(key, hook);
        }
        let Ok((object, outbox)) = self.stage.world_mut().split(key) else { return };
        object.undelivered = 0;
        match *event {
            Event::MotionDone(done) => {
                self.call_sinks(Some(key), |sink, stage| sink.motion_done(key, done, stage));
            }
            Event::LimitMet(limit) => outbox.report(Some(key), ProblemKind::Limit(limit)),
            _ => {}
        }
    }

    fn deliver_hook(&mut self, key: ObjectKey, hook: &Hook) {
        if !self.stage.world_mut().apply_hook(key, &hook.kind, self.host) {
            return;
        }
        tracing::debug!(?key, hook = hook.kind.name(), "hook");
        let world = self.stage.world();
        let Some(object) = world.get(key) else { return };
        let posed = object.attachment().and_then(|_| self.stage.child_root(key));
        let delivery =
            Delivery::new(key, posed.unwrap_or_else(|| world.topmost(object).root), *hook);
        self.call_sinks(Some(key), |sink, stage| sink.hook(&delivery, stage));
    }

    fn call_sinks(
        &mut self,
        key: Option<ObjectKey>,
        call: impl Fn(&mut dyn Sink<ObjectKey, S>, &S) -> SinkResult,
    ) {
        let mut failures = Vec::new();
        fan_out(self.sinks, |sink| call(sink, self.stage), |failure| failures.push(failure));
        for failure in failures {
            tracing::warn!(?key, %failure, "sink failed");
            self.stage.world_mut().outbox.report(key, ProblemKind::Sink(failure));
        }
    }

    fn run_scripts(&mut self) {
        // By index, since a script can start another on a child, which then joins the list.
        for index in 0.. {
            let Some(&key) = self.stage.world().timed.get(index) else { break };
            if self.stage.world().runs_scripts(key) {
                while let Some(hook) = self.next_script_hook(key) {
                    self.deliver_hook(key, &hook);
                }
            }
        }
    }

    fn next_script_hook(&mut self, key: ObjectKey) -> Option<Hook> {
        let now = self.stage.world().now;
        let (object, outbox) = self.stage.world_mut().split(key).ok()?;
        object.scripts.next_due(now).unwrap_or_else(|limit| {
            outbox.refused(key, ScriptError::Limit(limit));
            None
        })
    }
}
