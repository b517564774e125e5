//! One object's step.

use acanim_csequence::FrameExt;
use acanim_dat_schema::{AnimationId, Frame};
use glam::Vec3;

use super::outbox::Outbox;
use super::{Object, ObjectKey, World, WorldError, clock, finite};
use crate::{Host, Move, ObjectFlags};

/// Objects further than this from the viewer, in metres, aren't stepped.
const ACTIVE_RADIUS: f32 = 96.0;

impl World {
    /// Steps one ordinary object ahead of the frame at `now`, as the client steps its player before
    /// it reads the network. That frame doesn't step it again. Does nothing unless the frame will
    /// be a tick.
    pub fn step_early(
        &mut self,
        key: ObjectKey,
        now: f64,
        host: &mut impl Host,
    ) -> Result<(), WorldError> {
        let (is_due, viewer) = (self.ticker.is_due(finite(now, "time")?), self.viewer);
        let (object, outbox) = self.split(key)?;
        if is_due && !object.stepped_early && !object.flags().contains(ObjectFlags::STATIC) {
            object.tick(key, now, viewer, host, outbox);
            object.stepped_early = true;
        }
        Ok(())
    }

    /// Steps the ordinary objects, and lists the static ones.
    pub(super) fn step_ordinary(&mut self, host: &mut impl Host) {
        self.statics.clear();
        for (key, object) in &mut self.objects {
            object.prefetch_following_bytes(size_of::<Object>());
            if object.flags().contains(ObjectFlags::STATIC) {
                object.active = false;
                self.statics.push(key);
            } else if !std::mem::take(&mut object.stepped_early) {
                object.tick(key, self.now, self.viewer, host, &mut self.outbox);
            }
        }
    }

    /// Steps the listed static objects, and keeps on the list those that now have hooks to capture.
    pub(super) fn step_statics(&mut self) {
        let Self { statics, objects, outbox, now, .. } = self;
        statics.retain(|&key| {
            objects.get_mut(key).is_some_and(|object| object.tick_static(key, *now, outbox))
        });
    }

    pub(super) fn capture_statics(&mut self) {
        for key in self.statics.drain(..) {
            if let Some(object) = self.objects.get_mut(key) {
                let (actor, mut events) = object.actor_with_events(key, &mut self.outbox);
                actor.capture(&mut events);
            }
        }
    }
}

impl Object {
    #[inline]
    fn has_running_clock(&self) -> bool {
        self.is_in_world()
            && self.attachment.is_none()
            && !self.flags().contains(ObjectFlags::FROZEN)
    }

    #[inline]
    fn tick(
        &mut self,
        key: ObjectKey,
        now: f64,
        viewer: Option<Vec3>,
        host: &mut impl Host,
        outbox: &mut Outbox,
    ) {
        let is_near = viewer.is_none_or(|viewer| {
            viewer.distance_squared(self.root.origin) <= ACTIVE_RADIUS * ACTIVE_RADIUS
        });
        let is_active = is_near && self.has_running_clock();
        let was_active = std::mem::replace(&mut self.active, is_active);
        if !(was_active && is_active) {
            // Time that passed while it was inactive is never played.
            self.clock = now;
            return;
        }
        for quantum in clock::quanta(&mut self.clock, now) {
            let _span = tracing::trace_span!("step", ?key, quantum).entered();
            self.run_quantum(key, quantum, host, outbox);
        }
    }

    #[doc(alias = "UpdateObjectInternal")]
    #[inline]
    fn run_quantum(
        &mut self,
        key: ObjectKey,
        quantum: f64,
        host: &mut impl Host,
        outbox: &mut Outbox,
    ) {
        if self.effects.is_ending_ethereal() {
            self.effects.end_ethereal(host.is_occupied(key));
        }
        let wanted = self.play(key, quantum, host, outbox);
        let (old_root, on_ground) = (self.root, self.actor.is_on_ground());
        let contact = host.collide(&Move { key, root: old_root, wanted, quantum, on_ground });
        self.move_root(key, contact.root, outbox);
        self.take_sample();

        let root = self.root;
        let (actor, mut events) = self.actor_with_events(key, outbox);
        if let Some(velocity) = actor.set_on_ground(contact.on_ground, &mut events) {
            host.launch(key, velocity);
        }
        host.steer(key, &root, actor.controls(&mut events));
        actor.complete_instant(&mut events);
        if contact.on_ground && root.origin != old_root.origin {
            self.effects.clear_omega();
        }
        if let Some(stuck) = host.stick(key, &root) {
            self.move_root(key, stuck, outbox);
        }
    }

    /// Plays the sequence, capturing its hooks, and returns where that would take the root.
    #[inline]
    fn play(
        &mut self,
        key: ObjectKey,
        quantum: f64,
        host: &mut impl Host,
        outbox: &mut Outbox,
    ) -> Frame {
        let mut step = Frame::IDENTITY;
        if !self.hidden {
            let (actor, mut events) = self.actor_with_events(key, outbox);
            match actor.step(quantum, &mut events) {
                Ok(played) => {
                    step = Frame::new(played.origin * self.effects.scale(), played.rotation);
                }
                Err(error) => outbox.refused(key, error),
            }
        }
        host.adjust_step(key, &mut step, quantum);
        let mut wanted = self.root;
        wanted.combine(&step);
        if !self.hidden {
            wanted.rotate_in_world(self.effects.omega() * quantum as f32);
        }
        if wanted.origin.is_finite() && step.rotation.is_finite() {
            return wanted;
        }
        outbox.refused(key, WorldError::InvalidRoot);
        self.root
    }

    #[inline]
    fn move_root(&mut self, key: ObjectKey, root: Frame, outbox: &mut Outbox) {
        // A rotation that is unchanged is left alone, so that a still object's root stays bit for
        // bit the same.
        let is_sound = root.origin.is_finite() && root.rotation == self.root.rotation;
        match is_sound.then_some(root).or_else(|| root.try_normalize()) {
            Some(root) => self.root = root,
            None => outbox.refused(key, WorldError::InvalidRoot),
        }
    }

    /// Returns whether it stepped.
    #[doc(alias = "animate_static_object")]
    fn tick_static(&mut self, key: ObjectKey, now: f64, outbox: &mut Outbox) -> bool {
        if !self.has_running_clock() || self.model.default_animation() == AnimationId::NONE {
            self.clock = now;
            return false;
        }
        let Some(dt) = clock::static_step(&mut self.clock, now) else { return false };
        let _span = tracing::trace_span!("step", ?key, quantum = dt).entered();
        let (actor, mut events) = self.actor_with_events(key, outbox);
        actor.step_deferred(dt, &mut events).unwrap_or_else(|error| outbox.refused(key, error));
        // As in the client, omega here is radians a step, and not a second.
        self.root.rotate_in_world(self.effects.omega());
        self.take_sample();
        true
    }
}
