//! The second half of a frame: ramps, hooks and scripts have their effects, and go to the sinks.

use acanim_dat_schema::{Hook, HookKind};
use acanim_hooks::{Delivery, Effects, Sink, SinkResult, fan_out};
use acanim_motiontable::Event;
use acanim_movement::ObjectFlags;

use super::{Host, Object, ObjectEvents, ObjectKey, ProblemKind, Stage, World};
use crate::body::{Body, HookTarget};

/// The effects of this many objects are prefetched at once.
const BURST: usize = 16;

impl World {
    /// Like [`Self::edit`], for effects. They give a tick nothing to do, so the object isn't woken.
    /// Most hooks are sounds, so it counts as changed only if it looks different afterwards.
    #[inline]
    fn affect<T>(
        &mut self,
        key: ObjectKey,
        call: impl FnOnce(&mut Body, &mut fastrand::Rng, &mut ObjectEvents<'_>) -> T,
    ) -> Option<T> {
        let object = self.objects.get_mut(key)?;
        let look = |body: &Body| (body.effects().look_revision(), body.effects().scale());
        let before = look(&object.body);
        object.body.now = self.now;
        let mut events = self.outbox.events(key, &mut object.undelivered);
        let result = call(&mut object.body, &mut self.random, &mut events);
        if look(&object.body) != before {
            self.work.changed.insert(key.slot());
        }
        self.work.note_timed(key, object);
        Some(result)
    }

    /// Takes objects that are gone, or whose ramps and scripts have ended, off the list.
    pub(super) fn prune_timed(&mut self) {
        let mut timed = std::mem::take(&mut self.work.timed);
        timed.retain(|&key| self.stays_timed(key));
        self.work.timed = timed;
    }

    #[inline]
    fn stays_timed(&mut self, key: ObjectKey) -> bool {
        self.objects.get_mut(key).is_some_and(|object| {
            object.is_listed_as_timed = object.body.is_timed();
            object.is_listed_as_timed
        })
    }

    pub(super) fn step_ramps(&mut self) {
        let mut timed = std::mem::take(&mut self.work.timed);
        let mut kept = 0;
        for index in 0..timed.len() {
            if index % BURST == 0 {
                self.prefetch_effects(&timed[index..timed.len().min(index + BURST)]);
            }
            if self.stays_timed(timed[index]) {
                self.affect(timed[index], |body, _, events| body.step_ramps(events));
                timed[kept] = timed[index];
                kept += 1;
            }
        }
        timed.truncate(kept);
        self.work.timed = timed;
    }

    fn prefetch_effects(&self, keys: &[ObjectKey]) {
        let objects = || keys.iter().filter_map(|&key| self.get(key));
        objects().for_each(Object::prefetch_effects);
        objects().for_each(|object| object.effects().prefetch());
    }

    /// Gives a hook its whole effect. `None` if its object is gone.
    #[inline]
    fn apply_hook(&mut self, key: ObjectKey, hook: &HookKind, host: &mut impl Host) -> Option<()> {
        let target = self.affect(key, |body, random, events| {
            body.apply_hook(hook, random, || host.is_occupied(key), events)
        })?;
        if let HookTarget::ChildAt(part) = target {
            let child = self.held_by(self.get(key)?).find(|&(_, holder)| holder == part);
            if let Some((child, _)) = child {
                self.affect(child, |body, _, events| body.answer_default_script(events));
            }
        }
        Some(())
    }

    fn runs_scripts(&self, key: ObjectKey) -> bool {
        self.get(key).is_some_and(|object| {
            object.is_in_world() && !self.topmost(object).flags().contains(ObjectFlags::FROZEN)
        })
    }

    fn next_script_hook(&mut self, key: ObjectKey) -> Option<Hook> {
        self.affect(key, |body, _, events| body.next_script_hook(events))?
    }
}

/// Applies hooks, and takes every event to the sinks. A removed object's events are dropped here,
/// as its key no longer names anything.
pub(super) struct Courier<'a, 'sinks, S, H> {
    pub(super) stage: &'a mut S,
    pub(super) host: &'a mut H,
    pub(super) sinks: &'a mut [&'sinks mut dyn Sink<ObjectKey, S>],
}

impl<S: Stage, H: Host> Courier<'_, '_, S, H> {
    /// The lists are taken out while the sinks read the world, and put back to reuse their memory.
    pub(super) fn drain(&mut self) {
        let mut queue = std::mem::take(&mut self.stage.world_mut().outbox.queue);
        let world = self.stage.world();
        queue.hook_keys().filter_map(|key| world.get(key)).for_each(Object::prefetch_name);
        queue.drain(|key, event| self.deliver(key, event));
        self.stage.world_mut().outbox.queue = queue;

        let mut ends = std::mem::take(&mut self.stage.world_mut().outbox.notices.errand_ends);
        for (key, end) in ends.drain(..) {
            if self.note_delivered(key) {
                self.call_sinks(Some(key), |sink, stage| sink.errand_ended(key, end, stage));
            }
        }
        self.stage.world_mut().outbox.notices.errand_ends = ends;
    }

    fn deliver(&mut self, key: ObjectKey, event: &Event) {
        match *event {
            Event::Hook(ref hook) => self.deliver_hook(key, hook),
            Event::MotionDone(done) if self.note_delivered(key) => {
                self.call_sinks(Some(key), |sink, stage| sink.motion_done(key, done, stage));
            }
            Event::LimitMet(limit) if self.note_delivered(key) => {
                self.report(Some(key), ProblemKind::Limit(limit));
            }
            _ => {}
        }
    }

    /// Returns false if the object is gone.
    fn note_delivered(&mut self, key: ObjectKey) -> bool {
        self.stage.world_mut().objects.get_mut(key).map(|object| object.undelivered = 0).is_some()
    }

    fn deliver_hook(&mut self, key: ObjectKey, hook: &Hook) {
        if Effects::acts_on(&hook.kind) {
            self.stage.world_mut().apply_hook(key, &hook.kind, self.host);
        }
        let world = self.stage.world();
        let Some(object) = world.get(key) else { return };
        tracing::debug!(?key, hook = hook.kind.name(), "hook");
        let posed = object.attachment().and_then(|_| self.stage.child_root(key));
        let root = posed.unwrap_or_else(|| world.topmost(object).root());
        let delivery = Delivery::new(key, root, *hook);
        self.call_sinks(Some(key), |sink, stage| sink.hook(&delivery, stage));
    }

    pub(super) fn update_effects(&mut self) {
        self.call_sinks(None, |sink, stage| sink.update_effects(stage));
    }

    pub(super) fn run_scripts(&mut self) {
        // By index, since a script can start another on a child, which then joins the list.
        let mut index = 0;
        while let Some(&key) = self.stage.world().work.timed.get(index) {
            if self.stage.world().runs_scripts(key) {
                while let Some(hook) = self.stage.world_mut().next_script_hook(key) {
                    self.deliver_hook(key, &hook);
                }
            }
            index += 1;
        }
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
            self.report(key, ProblemKind::Sink(failure));
        }
    }

    fn report(&mut self, key: Option<ObjectKey>, kind: ProblemKind) {
        self.stage.world_mut().outbox.notices.report(key, kind);
    }
}
