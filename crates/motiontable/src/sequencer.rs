//! A sequence together with the manager that drives it.

use std::sync::Arc;

use acanim_csequence::{Limit, NotFinite, Progress, Reading, Sequence, SequenceError};
use acanim_dat_schema::{Frame, Hook, HookKind, MotionCommand};

use crate::queue::Queue;
use crate::select::{Selected, Selector};
use crate::{ActiveMotion, EventSink, MotionState, Pending, Request, RequestError, Table, limits};

/// While speeds times the table's numbers stay below this, no sum or ratio of them overflows an
/// `f32`.
const SAFE_PRODUCT: f32 = 1e24;

/// One object's playback: a sequence, a motion state, the pending motions and any queued hooks.
#[doc(alias = "MotionTableManager")]
// In this order, so that what every tick reads comes first.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Sequencer {
    hooks: Vec<Hook>,
    queue: Queue,
    sequence: Sequence,
    state: MotionState,
    table: Option<Arc<Table>>,
    /// The size of the largest speed that has been accepted.
    top_speed: f32,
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
        (self.table, self.state, self.queue) = (table, MotionState::default(), Queue::default());
    }

    /// Cuts to the table's default state, if it has one, and adds a Ready to the pending motions.
    ///
    /// # Errors
    /// The idle cycle has a number that isn't finite. Nothing changes.
    #[doc(alias = "initialize_state")]
    pub fn initialize(&mut self, events: &mut impl EventSink) -> Result<(), SequenceError> {
        let count = self.select(1.0, events, |selector| selector.enter_default_state())?;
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
    /// `events` hears of a limit that is met, and of the motions that this cuts short.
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
        let run = |selector: &mut Selector<'_>| match request {
            Request::Do(motion, speed) => selector.select(ActiveMotion::new(motion, speed)),
            Request::Stop(motion) => selector.stop(motion),
            Request::StopAll => selector.stop_all(),
        };
        if let Some(limit) = self.full_at() {
            // Tried on a copy first, so that a refusal cuts nothing short.
            self.clone().select(speed, &mut (), run)?.ok_or(RequestError::Refused)?;
            self.make_room(limit, events);
        }
        let count = self.select(speed, events, run)?;
        let count = count.ok_or(RequestError::Refused)?;
        self.queue.push(reported, count, &mut self.sequence);
        Ok(count)
    }

    /// Runs a selection as a whole: one that overflows half-way is undone.
    #[inline]
    fn select(
        &mut self,
        speed: f32,
        events: &mut impl EventSink,
        run: impl FnOnce(&mut Selector<'_>) -> Selected,
    ) -> Selected {
        let Some(table) = &self.table else { return Ok(None) };
        let top_speed = self.top_speed.max(speed.abs()).max(1.0);
        let may_overflow = top_speed * table.largest_number() >= SAFE_PRODUCT;
        let backup = may_overflow.then(|| Box::new((self.state.clone(), self.sequence.clone())));
        let mut selector = Selector::new(table, &mut self.state, &mut self.sequence);
        let selected = run(&mut selector);
        if let Some(&limit) = selector.limit_met() {
            report(limit, events);
        }
        match (&selected, backup) {
            (Err(_), Some(backup)) => (self.state, self.sequence) = *backup,
            _ => self.top_speed = top_speed,
        }
        selected
    }

    #[inline]
    fn full_at(&self) -> Option<Limit> {
        match (self.queue.pending.len(), self.sequence.nodes().len()) {
            (motions, _) if motions >= limits::PENDING_MOTIONS.max() => {
                Some(limits::PENDING_MOTIONS)
            }
            (_, nodes) if nodes > limits::PENDING_LINKS.max() => Some(limits::PENDING_LINKS),
            _ => None,
        }
    }

    /// Keeps an object that gets requests without being stepped from growing for ever.
    fn make_room(&mut self, limit: Limit, events: &mut impl EventSink) {
        report(limit, events);
        self.remove_links(events);
    }

    /// Sets the sequence's velocity and omega to the cycle's plus each modifier's, counted once.
    ///
    /// [`Self::perform`] follows the client, which applies one of two modifiers twice when the cycle
    /// changes. That leaves a runner sliding after the keys are released, unless this is called
    /// after each request. Without a table it does nothing.
    ///
    /// # Errors
    /// The sum isn't finite. Nothing changes.
    pub fn settle_physics(&mut self) -> Result<(), SequenceError> {
        let Some(table) = &self.table else { return Ok(()) };
        let (velocity, omega) = self.state.physics(table);
        self.sequence.set_physics(velocity, omega)
    }

    /// One tick: [`Self::step`], then [`Self::complete_instant`].
    #[inline]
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
    #[inline]
    pub fn step(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
        events: &mut impl EventSink,
    ) -> Result<(), SequenceError> {
        if !self.hooks.is_empty() && dt.is_finite() {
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
    pub fn step_deferred(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
    ) -> Result<Progress, SequenceError> {
        self.sequence.update(dt, root, &mut self.hooks)
    }

    /// Reports the hooks that [`Self::step_deferred`] queued, and the motions that they complete.
    #[doc(alias = "process_hooks")]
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

    /// The motion table.
    #[inline]
    pub fn table(&self) -> Option<&Arc<Table>> {
        self.table.as_ref()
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

    /// The sequence, for its placement or physics. Adding or removing links upsets the pending
    /// motions' counts.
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
