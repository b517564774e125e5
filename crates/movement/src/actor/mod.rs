//! A sequencer, with the interpreter and the errands that drive it.

mod apply;
mod calls;
mod controls;
mod cursor;
mod guided;
mod journey;
mod moving;
#[cfg(feature = "save")]
pub mod saved;
mod serving;

use std::sync::Arc;

use acanim_csequence::{EPSILON, NotFinite, Progress, Reading, Sequence, SequenceError};
use acanim_dat_schema::{Frame, MotionCommand};
use acanim_motiontable::{EventSink, RequestError, Sequencer, Table};
use educe::Educe;
use glam::Vec3;

pub use self::controls::Controls;
pub use self::cursor::Cursor;
pub use self::journey::{Journey, Leg};
use self::moving::Mover;
pub use self::moving::Situation;
use crate::interpreter::{Interpreter, MotionError, ObjectFlags, intent};
use crate::{ActorSink, ErrandEnd};

/// The part of an object that takes key presses and server messages, and plays them.
///
/// The runtime's `Body` has one, and adds a root, a clock, a scale and effects. Use an actor alone
/// only if you want none of those.
#[derive(Debug, Educe)]
#[educe(Clone)]
// In this order, so that what most steps don't read comes last.
#[repr(C)]
pub struct Actor {
    flags: ObjectFlags,
    on_ground: bool,
    in_world: bool,
    /// False while `mover` is idle, so that most steps needn't look at that.
    is_guided: bool,
    run_rate: Option<f32>,
    sequencer: Sequencer,
    /// These two aren't boxed, as finding the memory page of a box takes as long as a whole step.
    interpreter: Interpreter,
    mover: Mover,
}

impl Actor {
    /// How many of its last bytes most steps don't read.
    #[doc(hidden)]
    pub const SELDOM_READ: usize = size_of::<Self>() - std::mem::offset_of!(Self, interpreter);

    /// An actor that is standing on the ground in its table's default state, with nothing pending.
    ///
    /// # Errors
    /// The idle cycle has a number that isn't finite.
    pub fn new(
        table: Arc<Table>,
        reading: Reading,
        flags: ObjectFlags,
    ) -> Result<Self, SequenceError> {
        let mut actor = Self::without_table(reading, flags);
        actor.set_table(Some(table), &mut ())?;
        actor.enter_world(true, &mut ());
        Ok(actor)
    }

    /// An actor that is out of the world and off the ground, and refuses every motion.
    pub fn without_table(reading: Reading, flags: ObjectFlags) -> Self {
        Self {
            flags,
            on_ground: false,
            in_world: false,
            run_rate: None,
            interpreter: Interpreter::default(),
            sequencer: Sequencer::without_table(reading),
            is_guided: false,
            mover: Mover::default(),
        }
    }

    /// The motion calls. `events` receives the completions that they raise.
    #[inline]
    pub fn controls<E: ActorSink>(&mut self, events: E) -> Controls<'_, E> {
        Controls { actor: self, events }
    }

    /// Plays for `dt` seconds, reports hooks and completions, and returns the root's step.
    ///
    /// The step is in the actor's own axes, and isn't scaled. Off the ground it only turns.
    ///
    /// # Errors
    /// A `dt` that isn't finite changes nothing.
    pub fn advance(
        &mut self,
        dt: f64,
        events: &mut impl EventSink,
    ) -> Result<Frame, SequenceError> {
        let step = self.step(dt, events)?;
        self.complete_instant(events);
        Ok(step)
    }

    /// The first half of [`Self::advance`]. It leaves the motions that take no time pending.
    #[inline(always)]
    pub fn step(&mut self, dt: f64, events: &mut impl EventSink) -> Result<Frame, SequenceError> {
        let mut step = Frame::IDENTITY;
        self.sequencer.step(dt, Some(&mut step), &mut self.interpreter.relay(events))?;
        if !self.on_ground {
            std::hint::cold_path();
            step.origin = Vec3::ZERO;
        }
        Ok(step)
    }

    /// Plays without a root, and keeps the hooks for [`Self::capture`].
    pub fn step_deferred(
        &mut self,
        dt: f64,
        events: &mut impl EventSink,
    ) -> Result<(), SequenceError> {
        if let Progress::Limited(limit) = self.sequencer.step_deferred(dt, None)? {
            events.limit_met(limit);
        }
        Ok(())
    }

    /// Reports the hooks that [`Self::step_deferred`] has kept.
    pub fn capture(&mut self, events: &mut impl EventSink) {
        self.sequencer.capture(&mut self.interpreter.relay(events));
    }

    /// Completes the motions that take no time.
    #[inline]
    pub fn complete_instant(&mut self, events: &mut impl EventSink) {
        self.sequencer.complete_instant(&mut self.interpreter.relay(events));
    }

    /// Skips to the cycle. Every pending motion completes without success.
    pub fn remove_links(&mut self, events: &mut impl EventSink) {
        self.sequencer.remove_links(&mut self.interpreter.relay(events));
    }

    /// Replaces the table, and starts again in its default state. Pending motions are dropped
    /// without a completion, and an errand is cancelled. With no table the sequence plays on, and every motion call is refused.
    ///
    /// # Errors
    /// The idle cycle has a number that isn't finite. Nothing changes.
    pub fn set_table(
        &mut self,
        table: Option<Arc<Table>>,
        events: &mut impl ActorSink,
    ) -> Result<(), SequenceError> {
        let mut sequencer = self.sequencer.clone();
        sequencer.set_table(table);
        if sequencer.table().is_some() {
            sequencer.initialize(events)?;
        }
        self.sequencer = sequencer;
        self.interpreter.reset();
        self.mover.stick = None;
        if self.mover.journey.take().is_some() {
            events.errand_ended(ErrandEnd::Cancelled);
        }
        if self.has_table() {
            self.interpreter.push_pending(MotionCommand::READY, false);
            if self.falls() {
                self.restart(events);
            }
        }
        Ok(())
    }

    /// Says whether it is on walkable ground. A creature with gravity falls when it leaves, and on
    /// landing resumes what is held.
    ///
    /// On leaving, this returns the velocity to launch it with, in its own axes, unless it was
    /// standing.
    #[inline]
    pub fn set_on_ground(&mut self, on_ground: bool, events: &mut impl EventSink) -> Option<Vec3> {
        match (std::mem::replace(&mut self.on_ground, on_ground), on_ground) {
            (true, false) => return self.leave_ground(events),
            (false, true) => self.land(events),
            _ => {}
        }
        None
    }

    fn leave_ground(&mut self, events: &mut impl EventSink) -> Option<Vec3> {
        if !(self.falls() && self.has_table()) {
            return None;
        }
        let velocity = self.state_velocity();
        self.interpreter.long_jump = false;
        self.restart(events);
        (velocity.abs().max_element() >= EPSILON).then_some(velocity)
    }

    fn land(&mut self, events: &mut impl EventSink) {
        self.mover.launch = None;
        // A creature that lost its gravity in the air would otherwise play Falling for good.
        let is_left_falling = self.is_creature()
            && self.sequencer.state().cycle().motion == MotionCommand::FALLING
            && self.interpreter.interpreted.forward.motion != MotionCommand::FALLING;
        if self.has_table() && (self.falls() || is_left_falling) {
            self.restart(events);
        }
    }

    /// Enters the world and skips its links. Returns a launch as [`Self::set_on_ground`] does.
    pub fn enter_world(&mut self, on_ground: bool, events: &mut impl EventSink) -> Option<Vec3> {
        self.in_world = true;
        let launch = self.set_on_ground(on_ground, events);
        self.remove_links(events);
        launch
    }

    /// Leaves the world and the ground. Every pending motion completes without success.
    pub fn leave_world(&mut self, events: &mut impl EventSink) -> Option<Vec3> {
        self.sequencer.abandon_pending(&mut self.interpreter.relay(events));
        self.interpreter.complete_all();
        self.in_world = false;
        self.set_on_ground(false, events)
    }

    /// Replaces the flags. Neither `STATIC` nor `FROZEN` keeps [`Self::advance`] from playing.
    pub fn set_flags(&mut self, flags: ObjectFlags) {
        self.flags = flags;
    }

    /// Sets the factor on running, or with `None` goes back to the last speed that it ran at.
    /// It counts from the next press or replay.
    pub fn set_run_rate(&mut self, rate: Option<f32>) -> Result<(), NotFinite> {
        NotFinite::unless(rate.is_none_or(f32::is_finite), "run rate")
            .map(|()| self.run_rate = rate)
    }

    /// The host's run rate if it gave one, else the last speed that it ran at.
    pub fn run_rate(&self) -> f32 {
        self.run_rate.unwrap_or(self.interpreter.remembered_run_rate)
    }

    /// The velocity that the interpreted state stands for, in its own axes. It is for the host's
    /// physics, and is never written into the sequence.
    #[doc(alias = "get_state_velocity")]
    pub fn state_velocity(&self) -> Vec3 {
        self.interpreter.interpreted.velocity(self.run_rate())
    }

    /// Whether contact with the ground, or the lack of it, allows `motion`.
    pub fn contact_allows_move(&self, motion: MotionCommand) -> bool {
        use MotionCommand as M;
        self.on_ground
            || !self.falls()
            || matches!(motion, M::DEAD | M::FALLING | M::TURN_RIGHT | M::TURN_LEFT)
    }

    /// Whether the table has a cycle that plays `motion` in `stance`. A creature's left and
    /// backward motions count as the right and forward ones that play them.
    pub fn has_cycle(&self, stance: MotionCommand, motion: MotionCommand) -> bool {
        let played =
            if self.is_creature() { intent::adjust(motion.into(), None).motion } else { motion };
        self.sequencer
            .table()
            .is_some_and(|table| table.cycle_or_fallback(stance, played).is_some())
    }

    /// The checks that every motion call starts with. `what` names the numbers that it was given.
    #[doc(hidden)]
    pub fn check_call(&self, is_finite: bool, what: &'static str) -> Result<(), MotionError> {
        self.check_table()?;
        NotFinite::unless(is_finite, what).map_err(|it| RequestError::Sequence(it.into()).into())
    }

    pub(crate) fn check_table(&self) -> Result<(), MotionError> {
        if self.has_table() { Ok(()) } else { Err(RequestError::NoTable.into()) }
    }

    /// Whether it has a motion table.
    pub fn has_table(&self) -> bool {
        self.sequencer.table().is_some()
    }

    /// Whether any link is still to play, or any motion still to complete.
    pub fn has_links(&self) -> bool {
        self.sequencer.sequence().nodes().len() > 1 || !self.sequencer.pending().is_empty()
    }

    pub(crate) fn is_creature(&self) -> bool {
        self.flags.contains(ObjectFlags::CREATURE)
    }

    pub(crate) fn is_local_player(&self) -> bool {
        self.flags.contains(ObjectFlags::LOCAL_PLAYER)
    }

    /// Whether it needs the ground to move and act.
    #[inline]
    pub(crate) fn falls(&self) -> bool {
        self.flags.contains(ObjectFlags::CREATURE | ObjectFlags::GRAVITY)
    }

    /// Starts loading its flags.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_flags(&self) {
        acanim_dat_schema::prefetch::prefetch(&self.flags, 1);
    }

    /// Its flags.
    #[inline]
    pub fn flags(&self) -> ObjectFlags {
        self.flags
    }

    /// Whether it is on walkable ground.
    #[inline]
    pub fn is_on_ground(&self) -> bool {
        self.on_ground
    }

    /// Whether it is in the world.
    #[inline]
    pub fn is_in_world(&self) -> bool {
        self.in_world
    }

    /// Where playback is, for posing.
    #[inline]
    pub fn cursor(&self) -> Option<Cursor<'_>> {
        Cursor::of(self.sequencer.sequence())
    }

    /// What is playing and pending.
    #[inline]
    pub fn sequencer(&self) -> &Sequencer {
        &self.sequencer
    }

    /// What has been asked for.
    pub fn interpreter(&self) -> &Interpreter {
        &self.interpreter
    }

    /// Its sequence, to set a placement or a default animation. Don't add or remove links.
    pub fn sequence_mut(&mut self) -> &mut Sequence {
        self.sequencer.sequence_mut()
    }
}
