//! One body's share of a frame.

use acanim_csequence::FrameExt;
use acanim_dat_schema::AnimationId;
use acanim_motiontable::EventSink;
use acanim_movement::{ObjectFlags, moved};
use glam::Vec3;

use super::{Body, BodyEvents, BodySink, Moment, Quanta, Surroundings};

/// Objects further than this from the viewer, in metres, aren't stepped.
pub(crate) const ACTIVE_RADIUS: f32 = 96.0;

#[inline]
pub(crate) fn is_near(viewer: Option<Vec3>, origin: Vec3) -> bool {
    viewer.is_none_or(|viewer| viewer.distance_squared(origin) <= ACTIVE_RADIUS * ACTIVE_RADIUS)
}

impl Body {
    /// Runs a whole frame: its steps if this is a tick, and then its ramps, hooks and scripts.
    ///
    /// An engine that collides all its objects together makes the same calls itself:
    ///
    /// ```
    /// # use acanim_runtime::dat_schema::{Frame, sample};
    /// # use acanim_runtime::{Body, BodyEvents, ObjectSpec, Ticker};
    /// # let mut events = BodyEvents::new();
    /// # let mut body = Body::new(&sample::assets()?, ObjectSpec::new(sample::DOOR), 0.0, &mut ())?;
    /// # body.enter_world(Frame::IDENTITY, true, &mut ())?;
    /// # let moment = Ticker::new(0.0).advance(0.1)?;
    /// for quantum in body.start_frame(moment, None, &mut events) {
    ///     let step = body.begin(quantum, &mut (), &mut events);
    ///     let contact = step.over_ground(0.0); // the engine's collision
    ///     body.end(&step, contact, &mut (), &mut events);
    /// }
    /// body.finish_frame(&mut (), &mut events);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn frame(
        &mut self,
        moment: Moment,
        surroundings: &mut impl Surroundings,
        events: &mut BodyEvents,
    ) {
        for quantum in self.start_frame(moment, surroundings.viewer(), events) {
            let step = self.begin(quantum, surroundings, events);
            let contact = surroundings.collide(&step);
            self.end(&step, contact, surroundings, events);
        }
        self.finish_frame(surroundings, events);
    }

    /// Takes a frame's time, and returns the quanta to run with [`Self::begin`] and [`Self::end`].
    ///
    /// There are none unless this is a tick, and the body is in the world, not frozen and within
    /// 96 m of the `viewer`. A static body needs no collision, so it takes its step here.
    #[inline(always)]
    pub fn start_frame(
        &mut self,
        moment: Moment,
        viewer: Option<Vec3>,
        events: &mut impl BodySink,
    ) -> Quanta {
        if moment.now() < self.now {
            self.move_clock(self.now, moment.now());
        }
        self.now = moment.now();
        self.least_gap = moment.least_gap;
        if !moment.is_tick() {
            return Quanta::default();
        }
        if self.is_static() {
            self.step_static(events);
            return Quanta::default();
        }
        self.quanta(viewer, events)
    }

    /// Steps its ramps, gives the hooks in `events` their effects, and runs its scripts, whose
    /// hooks join the events.
    #[inline]
    pub fn finish_frame(&mut self, surroundings: &mut impl Surroundings, events: &mut BodyEvents) {
        let scale = self.effects.scale();
        if !self.is_quiet(events) {
            self.run_effects(surroundings, events);
        }
        self.sample.scales = (scale, self.effects.scale());
    }

    /// Whether it is sure that [`Self::finish_frame`] has no ramp, hook or script to run, and so
    /// reads no record.
    #[inline]
    pub fn is_quiet(&self, events: &BodyEvents) -> bool {
        events.is_empty() && !self.is_timed() && !self.is_static()
    }

    #[inline(never)]
    fn run_effects(&mut self, surroundings: &mut impl Surroundings, events: &mut BodyEvents) {
        self.capture(events);
        if self.effects.has_ramps() {
            self.step_ramps(events);
        }
        self.apply_hooks(surroundings, events);
        events.add_errand_ends();
        if self.is_timed() && self.is_in_world() && !self.flags().contains(ObjectFlags::FROZEN) {
            while let Some(hook) = self.next_script_hook(events) {
                events.hook(&hook);
                self.apply_hooks(surroundings, events);
            }
        }
        events.end_batch();
    }

    fn apply_hooks(&mut self, surroundings: &mut impl Surroundings, events: &mut BodyEvents) {
        while let Some(hook) = events.next_to_apply() {
            let mut random = self.own_random();
            // A lone body has no children. The engine sees the hook, and may pass it on.
            self.apply_hook(&hook.kind, &mut random, || surroundings.is_occupied(), events);
            self.random = random;
        }
    }

    /// Its source of random numbers. If the host has given no seed, its id, place and time make one,
    /// so that two torches don't flicker in step.
    fn own_random(&self) -> fastrand::Rng {
        if self.random.get_seed() != 0 {
            return self.random.clone();
        }
        let [x, y, z] = self.root.origin.to_array().map(|axis| u64::from(axis.to_bits()));
        let traits = [self.id.map_or(0, |id| id.0.into()), x, y, z, self.now.to_bits()];
        let stir = |seed: u64, more| fastrand::Rng::with_seed(seed ^ more).u64(..);
        fastrand::Rng::with_seed(traits.into_iter().fold(0, stir))
    }

    /// Seeds the only random number that a lone body uses: the delay of a script's call to another.
    /// With seed 0, as at first, the body takes one from its id, its place and the time.
    pub fn set_seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    /// The host's clock has been set from `from` to `to`. Whatever is timed goes on as it was.
    #[inline(never)]
    pub(crate) fn move_clock(&mut self, from: f64, to: f64) {
        self.effects.move_clock(from, to);
        self.scripts.move_clock(from, to);
        self.actor.move_clock(from, to);
        self.sample.trail.stepped_at = moved(self.sample.trail.stepped_at, from, to);
        // A stopped clock stays at the last tick, which goes back too. A world counts on that, as it
        // doesn't visit what isn't stepped.
        let is_stepped = if self.is_static() { self.is_animated() } else { self.is_active() };
        if !is_stepped {
            self.clock.played_to = self.clock.played_to.min(to);
        }
    }

    /// Whether it is scenery, which never moves by itself.
    #[inline]
    pub fn is_static(&self) -> bool {
        self.flags().contains(ObjectFlags::STATIC)
    }

    /// Whether ticks play it, at least while the viewer is near.
    #[inline]
    pub fn is_animated(&self) -> bool {
        let has_motion = !self.is_static() || self.model.default_animation() != AnimationId::NONE;
        self.is_in_world()
            && !self.held
            && !self.flags().contains(ObjectFlags::FROZEN)
            && has_motion
    }

    /// A tick's quanta, for a body that isn't static.
    #[inline(always)]
    pub(crate) fn quanta(&mut self, viewer: Option<Vec3>, events: &mut impl EventSink) -> Quanta {
        if self.is_animated() && is_near(viewer, self.root.origin) {
            return self.clock.run(self.now);
        }
        self.sit_out(events);
        Quanta::default()
    }

    #[inline(never)]
    fn sit_out(&mut self, events: &mut impl EventSink) {
        self.clock.stop(self.now);
        // A far creature would save up every action that it is sent, and play them all on coming
        // near. Other objects keep their links, since a door's hooks matter.
        if self.is_animated()
            && self.flags().contains(ObjectFlags::CREATURE)
            && self.actor.has_links()
        {
            self.actor.remove_links(events);
        }
    }

    /// A tick, for a static body. Its hooks wait for [`Self::capture`].
    #[doc(alias = "animate_static_object")]
    #[inline(never)]
    pub(crate) fn step_static(&mut self, events: &mut impl BodySink) {
        if !self.is_animated() {
            return self.clock.stop(self.now);
        }
        let Some(seconds) = self.clock.run_static(self.now) else { return };
        if let Err(error) = self.actor.step_deferred(seconds, events) {
            events.refused(error.into());
        }
        // As in the client, omega here is radians a step, and not a second.
        self.root.rotate_in_world(self.effects.omega());
        self.take_step_sample();
    }

    /// Reports the hooks of a static body's step.
    pub(crate) fn capture(&mut self, events: &mut impl EventSink) {
        self.actor.capture(events);
    }
}
