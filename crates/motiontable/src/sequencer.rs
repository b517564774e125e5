//! A sequence together with the manager that drives it.

use std::sync::Arc;

use acanim_csequence::{Limit, NotFinite, Progress, Reading, Sequence, SequenceError};
use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Frame, Hook, HookKind, MotionCommand};
use educe::Educe;

use crate::queue::Queue;
use crate::select::{Selected, Selector};
use crate::{EventSink, MotionState, Pending, Request, RequestError, Table, limits, overflow};

/// One object's playback: a sequence, a motion state, the pending motions and any queued hooks.
#[doc(alias = "MotionTableManager")]
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub struct Sequencer {
    pub(crate) hooks: Vec<Hook>,
    pub(crate) queue: Queue,
    pub(crate) sequence: Sequence,
    pub(crate) state: MotionState,
    pub(crate) table: Option<Shared<Table>>,
}

impl Sequencer {
    /// A sequencer in the table's default state, with a Ready pending.
    ///
    /// # Errors
    /// The idle cycle has a number that isn't finite.
    pub fn new(table: Arc<Table>, reading: Reading) -> Result<Self, SequenceError> {
        let mut sequencer = Self::without_table(reading);
        sequencer.set_table(Some(table));
        sequencer.initialize(&mut ())?;
        Ok(sequencer)
    }

    /// A sequencer that refuses every request, but plays what is put into its sequence.
    pub fn without_table(reading: Reading) -> Self {
        Self { sequence: Sequence::new(reading), ..Self::default() }
    }

    /// Replaces the table, and drops the motion state and the pending motions without reporting
    /// them.
    ///
    /// The sequence plays on, and requests are refused, until [`Self::initialize`].
    pub fn set_table(&mut self, table: Option<Arc<Table>>) {
        self.table = table.map(Shared);
        (self.state, self.queue) = Default::default();
        self.sequence.shrink_to_fit();
    }

    /// Cuts to the table's default state, if it has one, and adds a Ready to the pending motions.
    ///
    /// # Errors
    /// The idle cycle has a number that isn't finite. Nothing changes.
    #[doc(alias = "initialize_state")]
    pub fn initialize(&mut self, events: &mut impl EventSink) -> Result<(), SequenceError> {
        let has_new_table = self.state.stance == MotionCommand::NONE;
        let count = self.select(1.0, events, |selector| selector.enter_default_state())?;
        if has_new_table {
            // The old table's clips were playing until now, so `set_table` couldn't let go of them.
            self.sequence.shrink_to_fit();
        }
        if let Some(limit) = self.full_at() {
            report(limit, events);
            self.abandon_pending(events);
        }
        self.queue.push(MotionCommand::READY, count.unwrap_or(0), &mut self.sequence);
        Ok(())
    }

    /// Carries out a request. If it is accepted, one [`MotionDone`](crate::MotionDone) follows in
    /// time.
    ///
    /// If a limit is met, that is reported to `events`, with the motions that were cut short for
    /// it.
    ///
    /// ```
    /// use acanim_motiontable::csequence::Reading;
    /// use acanim_motiontable::dat_schema::{MotionCommand, sample};
    /// use acanim_motiontable::{Request, RequestError, Sequencer};
    ///
    /// let table = sample::assets()?.load(sample::HUMAN_TABLE)?;
    /// let mut human = Sequencer::new(table, Reading::Whole)?;
    /// human.perform(Request::Do(MotionCommand::RUN_FORWARD, 1.5), &mut ())?;
    /// assert_eq!(human.state().cycle().motion, MotionCommand::RUN_FORWARD);
    ///
    /// // A slash needs a combat stance.
    /// let slash = human.perform(Request::Do(MotionCommand::SLASH_HIGH, 1.0), &mut ());
    /// assert_eq!(slash, Err(RequestError::Refused));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// - [`RequestError::NoTable`]: there is no table.
    /// - [`RequestError::Refused`]: the table lacks the motion or doesn't allow it from here, or
    ///   the motion to stop isn't playing.
    /// - [`RequestError::Sequence`]: the speed isn't finite, or would make a rate, velocity or
    ///   omega overflow. Nothing changes.
    #[doc(alias = "PerformMovement")]
    #[inline]
    pub fn perform(
        &mut self,
        request: Request,
        events: &mut impl EventSink,
    ) -> Result<(), RequestError> {
        let result = self.try_perform(request, events);
        match result {
            Ok(animations) => tracing::debug!(?request, animations, "motion chosen"),
            Err(error) => tracing::debug!(?request, code = error.code(), "motion refused"),
        }
        result.map(drop)
    }

    #[inline]
    fn try_perform(
        &mut self,
        request: Request,
        events: &mut impl EventSink,
    ) -> Result<u32, RequestError> {
        let (reported, speed) = match request {
            Request::Do(motion, speed) => (motion, speed),
            Request::Stop(_) | Request::StopAll => (MotionCommand::READY, 1.0),
        };
        if self.table.is_none() {
            return Err(RequestError::NoTable);
        }
        NotFinite::unless(speed.is_finite(), "speed").map_err(SequenceError::from)?;
        if let Some(limit) = self.full_at() {
            // Tried on a copy first, so that a refusal cuts nothing short.
            self.try_on_a_copy(|selector| selector.perform(request))?
                .ok_or(RequestError::Refused)?;
            // Otherwise an object that gets requests without being stepped would grow for ever.
            report(limit, events);
            self.remove_links(events);
        }
        let count = self.select(
            speed,
            events,
            #[inline(always)]
            move |selector| selector.perform(request),
        )?;
        let count = count.ok_or(RequestError::Refused)?;
        self.queue.push(reported, count, &mut self.sequence);
        Ok(count)
    }

    /// Runs a selection. If a number would overflow half-way through, nothing changes.
    #[inline]
    fn select(
        &mut self,
        speed: f32,
        events: &mut impl EventSink,
        run: impl Fn(&mut Selector<'_>) -> Selected + Copy,
    ) -> Selected {
        let Some(table) = &self.table else { return Ok(None) };
        if overflow::is_possible(speed, table, &self.state, &self.sequence) {
            self.try_on_a_copy(run)?;
        }
        let mut selector = Selector::new(table, &mut self.state, &mut self.sequence);
        let selected = run(&mut selector);
        if let Some(&limit) = selector.limit_met {
            report(limit, events);
        }
        selected
    }

    /// What a selection would give, without its effects.
    #[cold]
    fn try_on_a_copy(&self, run: impl FnOnce(&mut Selector<'_>) -> Selected) -> Selected {
        let Some(table) = &self.table else { return Ok(None) };
        run(&mut Selector::new(table, &mut self.state.clone(), &mut self.sequence.clone()))
    }

    #[inline]
    fn full_at(&self) -> Option<Limit> {
        let has_room = limits::PENDING_MOTIONS.check(self.queue.pending.len() + 1);
        has_room.and(limits::PENDING_LINKS.check(self.sequence.nodes().len())).err()
    }

    /// Sets the sequence's velocity and omega to the cycle's plus each modifier's, counted once.
    ///
    /// [`Self::perform`] follows the client, which applies one of two modifiers twice when the
    /// cycle changes. That leaves a runner sliding after the keys are released, unless this is
    /// called after each request. Without a table it does nothing.
    ///
    /// # Errors
    /// The sum isn't finite. Nothing changes.
    pub fn settle_physics(&mut self) -> Result<(), SequenceError> {
        let Some(table) = &self.table else { return Ok(()) };
        let (velocity, omega) = self.state.physics(table);
        self.sequence.set_physics(velocity, omega)
    }

    /// Drops any run of links that only leads back to a link that is already queued.
    ///
    /// [`Self::perform`] follows the client, which does that by counting each request's links. The
    /// count misses those of a turn that becomes the cycle again, so tapping a key while turning
    /// piles links up, unless this is called after each request.
    pub fn remove_repeated_links(&mut self) {
        let links = &self.sequence.nodes()[..self.sequence.cycle_index().unwrap_or(0)];
        let Some((last, earlier)) = links.split_last() else { return };
        let counted = self.queue.animations_left();
        if links.len() <= counted || self.queue.pending.iter().any(Pending::must_play) {
            return;
        }
        if let Some(first) = earlier.iter().position(|link| link == last) {
            self.sequence.remove_links(earlier.len() - first);
            self.queue.forget_animations(counted.saturating_sub(first + 1));
        }
    }

    /// One tick: [`Self::step`], then [`Self::complete_instant`].
    ///
    /// ```
    /// use acanim_motiontable::csequence::Reading;
    /// use acanim_motiontable::dat_schema::{Frame, MotionCommand, sample};
    /// use acanim_motiontable::{Event, MotionDone, Request, Sequencer};
    ///
    /// let table = sample::assets()?.load(sample::HUMAN_TABLE)?;
    /// let mut human = Sequencer::new(table, Reading::Whole)?;
    /// let (mut root, mut events) = (Frame::IDENTITY, Vec::new());
    /// human.perform(Request::Do(MotionCommand::WALK_FORWARD, 1.0), &mut events)?;
    /// for _ in 0..60 {
    ///     human.advance(1.0 / 30.0, Some(&mut root), &mut events)?;
    /// }
    /// assert!(root.origin.y > 1.0);
    /// let walking = MotionDone::new(MotionCommand::WALK_FORWARD, true);
    /// assert!(events.contains(&Event::MotionDone(walking)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// `dt` isn't finite. Nothing changes. Meeting a limit isn't an error: it is reported to
    /// `events`.
    #[inline(always)]
    pub fn advance(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
        events: &mut impl EventSink,
    ) -> Result<(), SequenceError> {
        self.step(dt, root, events)?;
        self.complete_instant(events);
        Ok(())
    }

    /// Plays for `dt` seconds, moving `root` and reporting hooks and completions as they happen.
    ///
    /// # Errors
    /// A `dt` that isn't finite plays nothing.
    #[inline(always)]
    pub fn step(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
        events: &mut impl EventSink,
    ) -> Result<(), SequenceError> {
        if !self.hooks.is_empty() {
            std::hint::cold_path();
            NotFinite::unless(dt.is_finite(), "time step")?;
            self.capture(events);
        }
        let Self { sequence, queue, state, .. } = self;
        if let Progress::Limited(limit) =
            sequence.update(dt, root, &mut |hook: &Hook| pass_on(hook, queue, state, events))?
        {
            events.limit_met(limit);
        }
        Ok(())
    }

    /// Like [`Self::step`], but the hooks wait, and no motion completes, until [`Self::capture`].
    ///
    /// # Errors
    /// A `dt` that isn't finite plays nothing.
    pub fn step_deferred(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
    ) -> Result<Progress, SequenceError> {
        self.sequence.update(dt, root, &mut self.hooks)
    }

    /// Reports the hooks that [`Self::step_deferred`] queued, and the motions that they complete.
    #[doc(alias = "process_hooks")]
    #[inline(never)]
    pub fn capture(&mut self, events: &mut impl EventSink) {
        self.hooks
            .drain(..)
            .for_each(|hook| pass_on(&hook, &mut self.queue, &mut self.state, events));
    }

    /// Completes the motions at the head of the queue that have no animation to wait for.
    #[doc(alias = "UseTime", alias = "CheckForCompletedMotions")]
    #[inline]
    pub fn complete_instant(&mut self, events: &mut impl EventSink) {
        self.queue.complete_instant(&mut self.state, events);
    }

    /// Completes every pending motion without success. The sequence is untouched.
    #[doc(alias = "HandleExitWorld")]
    pub fn abandon_pending(&mut self, events: &mut impl EventSink) {
        self.queue.abandon_all(&mut self.state, events);
    }

    /// Skips to the cycle, and completes every pending motion without success.
    #[doc(alias = "HandleEnterWorld")]
    pub fn remove_links(&mut self, events: &mut impl EventSink) {
        self.sequence.remove_all_links();
        self.abandon_pending(events);
    }

    /// Lets go of the clips that it no longer plays, and of memory that it no longer needs.
    /// Playback is unaffected.
    ///
    /// The table holds its own clips, so those are freed only with the table.
    pub fn shrink_to_fit(&mut self) {
        self.hooks.shrink_to_fit();
        self.queue.pending.shrink_to_fit();
        self.sequence.shrink_to_fit();
        self.state.modifiers.shrink_to_fit();
        self.state.actions.shrink_to_fit();
    }

    /// The motion table.
    #[inline]
    pub fn table(&self) -> Option<&Arc<Table>> {
        self.table.as_deref()
    }

    /// The stance, cycle, modifiers and actions.
    #[inline]
    pub fn state(&self) -> &MotionState {
        &self.state
    }

    /// The requests that haven't completed, oldest first.
    #[inline]
    pub fn pending(&self) -> &[Pending] {
        &self.queue.pending
    }

    /// How many of the oldest pending motion's animations have finished.
    #[doc(alias = "animation_counter")]
    pub fn finished_animations(&self) -> u32 {
        self.queue.finished
    }

    /// What is playing.
    #[inline]
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The sequence, for its placement or physics. Don't add or remove links: each pending motion
    /// counts its own, and would complete at the wrong time.
    #[inline]
    pub fn sequence_mut(&mut self) -> &mut Sequence {
        &mut self.sequence
    }
}

#[inline]
fn pass_on(hook: &Hook, queue: &mut Queue, state: &mut MotionState, events: &mut impl EventSink) {
    events.hook(hook);
    if matches!(hook.kind, HookKind::AnimationDone) {
        queue.animation_done(state, events);
    }
}

#[cold]
fn report(limit: Limit, events: &mut impl EventSink) {
    tracing::warn!(%limit, "limit met");
    events.limit_met(limit);
}
