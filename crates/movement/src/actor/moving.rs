//! An actor's errand, stick and correction, and how they give way to each other.

use std::ops::ControlFlow;

use acanim_csequence::EPSILON;
use acanim_dat_schema::Frame;
use acanim_wire::{Anchor, Order, ServerId, ServerMovement};
use educe::Educe;
use glam::Vec3;

use super::Actor;
use super::journey::{Journey, Walker};
use crate::guidance::correction::Correction;
use crate::guidance::stick::{Grip, Stick};
use crate::{
    ActorSink, CorrectionLimit, Errand, ErrandEnd, Jump, MotionError, Size, Target, moved,
};

/// What an [`Actor`] has to be told in order to go somewhere.
#[derive(Debug)]
pub struct Situation<'a> {
    /// Where it is. A turn that has ended sets the heading exactly.
    pub root: &'a mut Frame,
    /// The id by which others know it.
    pub id: Option<ServerId>,
    /// How large it is.
    pub size: Size,
    /// How fast it has been moving.
    pub velocity: Vec3,
    /// The time, in seconds.
    pub now: f64,
    /// What it is going to or sticking to, unless there is none or that is gone.
    pub target: Option<Target>,
}

/// It never has both an errand and a stick.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mover {
    pub(super) journey: Option<Journey>,
    pub(super) stick: Option<Stick>,
    pub(super) correction: Correction,
    /// Errands that had ended unreported in a saved state of version 1.
    pub(super) unreported: Vec<ErrandEnd>,
    /// The velocity of a jump, until the host has been told.
    pub(super) launch: Option<Vec3>,
}

impl Mover {
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        let has_work = self.journey.is_some() || self.stick.is_some() || !self.correction.is_idle();
        !has_work && self.unreported.is_empty() && self.launch.is_none()
    }
}

impl Actor {
    /// Its errand, if it has one.
    #[inline]
    pub fn journey(&self) -> Option<&Journey> {
        self.mover.journey.as_ref()
    }

    /// What it is sticking to. A stick is for one swing, so it ends when an action completes.
    #[inline]
    pub fn stuck_to(&self) -> Option<ServerId> {
        let stick = self.mover.stick.as_ref()?;
        (!self.interpreter.action_completed).then_some(stick.target)
    }

    /// What it is following, turning to or sticking to.
    #[inline]
    pub fn target(&self) -> Option<ServerId> {
        if !self.is_guided {
            return None;
        }
        self.journey().and_then(|journey| journey.errand.target()).or(self.stuck_to())
    }

    /// How many of a server's positions it still has to slide to.
    pub fn queued_corrections(&self) -> usize {
        self.mover.correction.queue.len()
    }

    /// Follows a server's movement of any type, given with its message's autonomous flag. `anchor`
    /// places the points in it. The local player's echoes are ignored.
    ///
    /// # Errors
    /// It has no motion table, or a number isn't finite.
    #[doc(alias = "unpack_movement")]
    pub fn apply_movement(
        &mut self,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
        at: &mut Situation<'_>,
        events: &mut impl ActorSink,
    ) -> Result<(), MotionError> {
        self.check_call(movement.is_finite(), "movement")?;
        if self.is_echo(autonomous) {
            return Ok(());
        }
        self.cancel_errand(events);
        self.mover.stick = None;
        self.take_stance(movement.stance, autonomous, events);
        match &movement.order {
            Order::State(state) => {
                self.follow_state(state, movement.long_jump, events);
                if let Some(id) = movement.target() {
                    let stick =
                        |it: Target| (it.visit(), it.holder_radius.unwrap_or(it.size.radius));
                    self.stick(id, at.target.map(stick), at.now);
                }
            }
            Order::Errand { errand, .. } => {
                if let Some(rate) = errand.run_rate() {
                    self.interpreter.remember_run_rate(rate);
                }
                let errand = Errand::from_wire(*errand, anchor, at.target.is_some());
                self.set_out(errand, at, events);
            }
        }
        Ok(())
    }

    /// Sends it on an errand, in place of any other. `events` hears of the end, which may be at once.
    ///
    /// # Errors
    /// It has no motion table, or a number isn't finite.
    pub fn start_errand(
        &mut self,
        errand: Errand,
        at: &mut Situation<'_>,
        events: &mut impl ActorSink,
    ) -> Result<(), MotionError> {
        self.check_call(errand.is_finite(), "errand")?;
        self.interpreter.autonomous = false;
        self.cancel_errand(events);
        self.mover.stick = None;
        self.set_out(errand, at, events);
        Ok(())
    }

    fn set_out(&mut self, errand: Errand, at: &mut Situation<'_>, events: &mut impl ActorSink) {
        if errand.halts_first() {
            self.halt(events);
        }
        let target = errand.target().and(at.target);
        match errand.target() {
            Some(_) if errand.target() == at.id => self.halt_with(ErrandEnd::Arrived, events),
            Some(_) if target.is_none() => self.halt_with(ErrandEnd::NoTarget, events),
            _ => {
                (self.mover.journey, self.is_guided) =
                    (Some(Journey::plan(errand, target, at)), true);
                self.resume_errand(at, events);
            }
        }
    }

    /// Begins the present leg of its errand again. Call it after a landing.
    pub fn resume_errand(&mut self, at: &mut Situation<'_>, events: &mut impl ActorSink) {
        self.advance_errand(at, events, Journey::begin);
    }

    pub(super) fn advance_errand(
        &mut self,
        at: &mut Situation<'_>,
        events: &mut impl ActorSink,
        step: fn(&mut Journey, &mut Walker<'_, '_>) -> ControlFlow<ErrandEnd>,
    ) {
        // It is taken out for the step, in which it drives this actor.
        let Some(mut journey) = self.mover.journey.take() else { return };
        let Some(end) = step(&mut journey, &mut Walker { actor: self, at, events }).break_value()
        else {
            return self.mover.journey = Some(journey);
        };
        journey.let_go(self, events);
        self.halt_with(end, events);
        if let Some((id, grip)) = journey.errand.target().zip(journey.grip())
            && end == ErrandEnd::Arrived
        {
            self.stick(id, Some(grip), at.now);
        }
    }

    #[inline]
    pub(super) fn cancel_errand(&mut self, events: &mut impl ActorSink) {
        if self.is_guided {
            self.end_errand(ErrandEnd::Cancelled, events);
        }
    }

    fn end_errand(&mut self, end: ErrandEnd, events: &mut impl ActorSink) {
        if let Some(mut journey) = self.mover.journey.take() {
            journey.let_go(self, events);
            self.halt_with(end, events);
        }
    }

    fn halt_with(&mut self, end: ErrandEnd, events: &mut impl ActorSink) {
        self.halt(events);
        tracing::debug!(%end, code = end.code(), "errand ended");
        events.errand_ended(end);
    }

    /// Stops completely, and completes whatever takes no time.
    fn halt(&mut self, events: &mut impl ActorSink) {
        // Only a table without a default state refuses, and then nothing is playing.
        _ = self.stop_all(events);
        self.complete_instant(events);
    }

    /// Ends its errand, stick and correction, because it is no longer where it was.
    pub fn abandon_movement(&mut self, end: ErrandEnd, events: &mut impl ActorSink) {
        self.end_errand(end, events);
        (self.mover.stick, self.mover.launch) = (None, None);
        self.mover.correction.clear();
    }

    /// Keeps it beside its situation's target, whose id this is. Any errand is cancelled.
    ///
    /// # Errors
    /// It has no motion table.
    pub fn stick_to(
        &mut self,
        id: ServerId,
        at: &Situation<'_>,
        events: &mut impl ActorSink,
    ) -> Result<(), MotionError> {
        self.check_table()?;
        self.cancel_errand(events);
        self.stick(id, at.target.map(|it| (it.visit(), it.size.radius)), at.now);
        Ok(())
    }

    fn stick(&mut self, id: ServerId, grip: Option<Grip>, now: f64) {
        (self.interpreter.action_completed, self.is_guided) = (false, true);
        self.mover.stick = grip.map(|grip| Stick::new(id, grip, now));
    }

    /// Has it slide from `root` to where a server says that it is. If it is there, it only turns.
    pub fn correct_to(&mut self, to: Frame, limit: CorrectionLimit, root: &mut Frame) {
        self.mover.correction.add(to, limit.0, root, self.mover.journey.is_some());
        self.is_guided = true;
    }

    /// Checks a jump, and returns its launch velocity in the actor's own axes. It leaves the ground.
    ///
    /// # Errors
    /// It has no table, or a number isn't finite. Or it is in the air, overloaded, or playing
    /// something that bars a jump; as in the client, those still end an errand and a charge.
    pub fn jump(&mut self, jump: Jump, events: &mut impl ActorSink) -> Result<Vec3, MotionError> {
        self.check_call(jump.is_finite(), "jump")?;
        self.cancel_errand(events);
        self.interpreter.long_jump = false;
        jump.check(&self.interpreter, self.falls() && !self.on_ground)?;
        let velocity = self.state_velocity().with_z(jump.upward_speed());
        self.set_on_ground(false, events);
        // As when it steps off a ledge, an actor that has no velocity keeps the one that it had.
        self.mover.launch = (velocity.abs().max_element() >= EPSILON).then_some(velocity);
        self.is_guided = true;
        Ok(velocity)
    }

    /// Adds `by` to every point that it remembers.
    pub fn shift(&mut self, by: Vec3) {
        self.mover.journey.iter_mut().for_each(|journey| journey.shift(by));
        self.mover.correction.shift(by);
    }

    /// The host's clock has been set from `from` to `to`. Whatever is timed goes on as it was.
    pub fn move_clock(&mut self, from: f64, to: f64) {
        let Mover { journey, stick, .. } = &mut self.mover;
        journey.iter_mut().for_each(|journey| journey.move_clock(from, to));
        stick.iter_mut().for_each(|stick| stick.deadline = moved(stick.deadline, from, to));
    }
}
