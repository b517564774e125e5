//! The first half of a tick: each object that has work takes its steps.

use super::host::Around;
use super::{Host, Object, ObjectKey, Recorder, World};
use crate::body::Surroundings;
use crate::error::WorldError;

/// A tick prefetches the object this many places further down its list.
const LOOK_AHEAD: usize = 6;
/// What finds that object is prefetched this many places down.
const LOOK_FURTHER: usize = 12;
/// By the time that an object is this near, it has arrived, and can tell what else its step will read.
const LOOK_CLOSER: usize = 3;

impl World {
    /// Steps one ordinary object ahead of the frame at `now`, as the client steps its player before
    /// it reads the network. That frame doesn't step it again. Does nothing unless the frame will
    /// be a tick.
    ///
    /// # Errors
    /// `now` isn't finite.
    pub fn step_early(
        &mut self,
        key: ObjectKey,
        now: f64,
        host: &mut impl Host,
    ) -> Result<(), WorldError> {
        // This advances a copy of the ticker, as the tick itself is still to come.
        let will_tick = self.ticker.clone().advance(now)?.is_tick();
        let object = self.object(key)?;
        if will_tick && !object.stepped_early && !object.body.is_static() {
            self.open(key)?;
            self.step(key, now, host);
            self.object_mut(key)?.stepped_early = true;
            // Even if it wasn't stepped, the tick has to visit it to clear the flag.
            self.open(key)?;
        }
        Ok(())
    }

    /// Steps the ordinary objects that are awake, and lists the static ones.
    #[inline(never)]
    pub(super) fn step_ordinary(&mut self, host: &mut impl Host, recorder: &mut impl Recorder) {
        self.work.far.take_near(self.viewer, |slot| _ = self.work.awake.insert(slot));
        let mut due = std::mem::take(&mut self.work.due);
        due.extend(self.work.awake.iter().filter_map(|slot| self.objects.key_at(slot)));
        self.objects.gather(&due);
        for (index, &key) in due.iter().enumerate() {
            if let Some(&key) = due.get(index + LOOK_FURTHER) {
                self.objects.prefetch_slot(key.slot());
                recorder.expect_later(key);
            }
            // The processor fetches only so much at a time, so the requests are spread out.
            let ahead = due.get(index + LOOK_AHEAD).copied();
            ahead.and_then(|key| self.get(key)).into_iter().for_each(Object::prefetch_step);
            self.visit(key, host);
            ahead.into_iter().for_each(|key| recorder.expect(key));
            let closer = due.get(index + LOOK_CLOSER).and_then(|&key| self.get(key));
            closer.into_iter().for_each(|it| it.actor().prefetch_guidance());
            let stepped = self.get(key).filter(|object| !object.body.is_static());
            match stepped.is_some_and(|it| recorder.record(key, it)) {
                true => self.work.changed.remove(key.slot()),
                false => _ = self.work.changed.insert(key.slot()),
            }
        }
        due.clear();
        self.work.due = due;
    }

    #[inline]
    fn visit(&mut self, key: ObjectKey, host: &mut impl Host) {
        let Some(object) = self.objects.get_mut(key) else { return };
        if object.body.is_static() {
            object.stepped_early = false;
            self.work.statics.push(key);
        } else if !std::mem::take(&mut object.stepped_early) {
            self.step(key, self.now, host);
        }
    }

    /// Runs one object's quanta. Each half of a quantum has a batch of its own, so that a motion
    /// which completes in the second isn't reported ahead of the first's hooks.
    #[inline]
    fn step(&mut self, key: ObjectKey, now: f64, host: &mut impl Host) {
        let mut target = None;
        if let Some(id) = self.get(key).and_then(|object| object.body.target()) {
            target = self.target(id);
        }
        let Some(object) = self.objects.get_mut(key) else { return };
        let (body, undelivered, outbox) =
            (&mut object.body, &mut object.undelivered, &mut self.outbox);
        let mut around = Around { key, host, target: target.as_ref() };
        body.now = now;
        let mut has_hit = false;
        for quantum in body.quanta(self.viewer, &mut outbox.events(key, undelivered)) {
            let _span = tracing::trace_span!("step", ?key, quantum = quantum.seconds()).entered();
            let step = body.begin(quantum, &mut around, &mut outbox.events(key, undelivered));
            let contact = around.collide(&step);
            body.end(&step, contact, &mut around, &mut outbox.events(key, undelivered));
            has_hit |= contact.impact.hit.is_some();
        }
        if !body.is_active() {
            self.work.put_to_sleep(key.slot(), object);
        }
        // A collision may have started a script.
        if has_hit {
            self.work.note_timed(key, object);
        }
    }

    /// Steps the listed static objects, and keeps on the list those that may have hooks to capture.
    pub(super) fn step_statics(&mut self) {
        let mut statics = std::mem::take(&mut self.work.statics);
        statics.retain(|&key| {
            let Some(object) = self.objects.get_mut(key) else { return false };
            let _span = tracing::trace_span!("step", ?key).entered();
            object.body.now = self.now;
            object.body.step_static(&mut self.outbox.events(key, &mut object.undelivered));
            if !object.body.is_animated() {
                self.work.put_to_sleep(key.slot(), object);
            }
            object.body.is_animated()
        });
        self.work.statics = statics;
    }

    pub(super) fn capture_statics(&mut self) {
        for key in self.work.statics.drain(..) {
            if let Some(object) = self.objects.get_mut(key) {
                object.body.capture(&mut self.outbox.events(key, &mut object.undelivered));
            }
        }
    }
}
