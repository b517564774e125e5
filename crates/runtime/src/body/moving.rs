//! The calls that move a body: its root, the ground, motions, errands, sticking, correction,
//! jumping and a server's movement.
//!
//! A call that may need another object takes `targets`, which finds one by its id.

use acanim_csequence::{EPSILON, NotFinite};
use acanim_dat_schema::Frame;
use acanim_hooks::ErrandEnd;
use acanim_motiontable::EventSink;
use glam::Vec3;

use super::{Body, BodyError, BodySink};
use crate::interpreter::{Controls, MotionError, Pilot};
use crate::movement::{CorrectionLimit, Errand, Journey, Jump, Size, Target, jump};
use crate::wire::{Anchor, Order, ServerMovement, TargetId};

impl Body {
    /// Its motion calls. If one cancels an errand, that is reported at the start of the next frame.
    #[inline]
    pub fn controls<E: EventSink>(&mut self, events: E) -> Controls<'_, E> {
        let pilot = self.is_guided.then_some(&mut *self.mover as &mut dyn Pilot);
        Controls::new(&mut self.actor, pilot, events)
    }

    /// Moves it, and changes nothing else.
    ///
    /// # Errors
    /// The root isn't finite, or its rotation is zero.
    pub fn set_root(&mut self, root: Frame) -> Result<(), BodyError> {
        let normalised = root.try_normalize().ok_or(BodyError::InvalidRoot)?;
        if root != self.root {
            self.cut();
        }
        self.root = normalised;
        Ok(())
    }

    /// Moves it as a portal would. Its errand, stick and correction end, and whatever follows it
    /// loses it. What it is playing goes on.
    ///
    /// # Errors
    /// The root isn't finite, or its rotation is zero.
    pub fn teleport(
        &mut self,
        root: Frame,
        on_ground: bool,
        events: &mut impl BodySink,
    ) -> Result<(), BodyError> {
        self.set_root(root)?;
        self.abandon_movement(ErrandEnd::Teleported, events);
        self.set_on_ground(on_ground, events);
        self.note_arrival();
        Ok(())
    }

    /// Moves the origin of the host's space: its root and every point that it remembers gain `by`.
    ///
    /// # Errors
    /// The root wouldn't be finite.
    pub fn shift(&mut self, by: Vec3) -> Result<(), BodyError> {
        self.check_shift(by)?;
        self.root.origin += by;
        self.mover.shift(by);
        self.sample.shift(by);
        Ok(())
    }

    pub(crate) fn check_shift(&self, by: Vec3) -> Result<(), NotFinite> {
        NotFinite::unless((self.root.origin + by).is_finite(), "shifted root")
    }

    /// Says whether it is on walkable ground. A creature with gravity falls when it leaves, and on
    /// landing resumes what is held.
    ///
    /// On leaving, this returns the velocity to launch it with, in its own axes, unless it was
    /// standing.
    pub fn set_on_ground(&mut self, on_ground: bool, events: &mut impl BodySink) -> Option<Vec3> {
        self.set_on_ground_near(on_ground, None, events)
    }

    /// Given its errand's target, an errand that ends on landing can still stick.
    pub(crate) fn set_on_ground_near(
        &mut self,
        on_ground: bool,
        target: Option<Target>,
        events: &mut impl BodySink,
    ) -> Option<Vec3> {
        if on_ground == self.actor.is_on_ground() {
            return None;
        }
        self.change_ground(on_ground, target, events)
    }

    /// Sets the factor on running, or with `None` goes back to the last speed that it ran at.
    ///
    /// # Errors
    /// The rate isn't finite.
    pub fn set_run_rate(&mut self, rate: Option<f32>) -> Result<(), BodyError> {
        Ok(self.actor.set_run_rate(rate)?)
    }

    /// The host's size for it if there is one, else the Setup's times its scale.
    pub fn size(&self) -> Size {
        let scale = self.effects.scale();
        self.size.unwrap_or(Size::new(self.model.radius() * scale, self.model.height() * scale))
    }

    /// Sets [`Self::size`], or with `None` goes back to the Setup's.
    ///
    /// # Errors
    /// A number isn't finite.
    pub fn set_size(&mut self, size: Option<Size>) -> Result<(), BodyError> {
        NotFinite::unless(size.is_none_or(|size| size.is_finite()), "size")?;
        self.size = size;
        Ok(())
    }

    /// What another body that follows it needs to know, or `None` if it is out of the world.
    pub fn as_target(&self) -> Option<Target> {
        let target = Target::new(self.root.origin, self.size()).with_velocity(self.velocity());
        self.is_in_world().then_some(Target { teleports: self.teleports, ..target })
    }

    /// Its errand, if it has one.
    pub fn journey(&self) -> Option<&Journey> {
        self.mover.journey()
    }

    /// What it is sticking to.
    pub fn stuck_to(&self) -> Option<TargetId> {
        self.mover.stuck_to(&self.actor)
    }

    /// What it is following, turning to or sticking to.
    #[inline]
    pub fn target(&self) -> Option<TargetId> {
        if self.is_guided { self.mover.target(&self.actor) } else { None }
    }

    /// How many of a server's positions it still has to slide to.
    pub fn queued_corrections(&self) -> usize {
        self.mover.queued_corrections()
    }

    /// Sends it on an errand, in place of any other. `events` hears of the end, which may be at once.
    ///
    /// # Errors
    /// It has no motion table, or a number isn't finite.
    pub fn start_errand(
        &mut self,
        errand: Errand,
        targets: impl FnOnce(TargetId) -> Option<Target>,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        self.actor.check_call(errand.is_finite(), "errand")?;
        self.actor.interpreter_mut().set_autonomous(false);
        let target = errand.target().and_then(targets);
        self.with_mover(target, events, |mover, walker| mover.start(errand, walker));
        Ok(())
    }

    /// Ends its errand, if it has one.
    pub fn cancel_errand(&mut self, events: &mut impl BodySink) {
        self.with_mover(None, events, |mover, walker| mover.cancel(walker.actor, walker.events));
    }

    /// Keeps it beside a target and facing it, for a second or until an action completes. Any errand
    /// is cancelled. If the target is gone it doesn't stick.
    ///
    /// # Errors
    /// It has no motion table.
    pub fn stick_to(
        &mut self,
        id: TargetId,
        targets: impl FnOnce(TargetId) -> Option<Target>,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        self.actor.check_table()?;
        self.with_mover(targets(id), events, |mover, walker| {
            mover.stick(id, walker, |target| target.size.radius);
        });
        Ok(())
    }

    /// Stops sticking.
    pub fn unstick(&mut self) {
        self.mover.unstick();
    }

    /// Has it slide to where a server says that it is. If that is further off than `limit`, or it is
    /// held up on the way, it is put there.
    ///
    /// # Errors
    /// A number isn't finite, or the rotation is zero.
    pub fn correct_to(&mut self, to: Frame, limit: CorrectionLimit) -> Result<(), BodyError> {
        NotFinite::unless(limit.0.is_finite(), "limit of the correction")?;
        self.mover.correct(
            to.try_normalize().ok_or(BodyError::InvalidRoot)?,
            limit,
            &mut self.root,
        );
        self.is_guided = true;
        Ok(())
    }

    /// Forgets the positions that it was sliding to.
    pub fn clear_corrections(&mut self) {
        self.mover.clear_corrections();
    }

    /// Begins to charge a jump, at a `load` of burden over capacity. If it stands still, its keys
    /// then aim without walking. [`Controls::set_long_jump`] abandons that.
    ///
    /// # Errors
    /// It has no table, is lying or sitting, or its load is 2 or more or isn't finite.
    pub fn charge_jump(&mut self, load: f32) -> Result<(), MotionError> {
        jump::charge(&mut self.actor, load)
    }

    /// Leaves the ground, and returns the launch velocity in its own axes.
    ///
    /// # Errors
    /// It has no table, or a number isn't finite. Or it is in the air, overloaded, or playing
    /// something that bars a jump; as in the client, those still end an errand and a charge.
    pub fn jump(&mut self, jump: Jump, events: &mut impl BodySink) -> Result<Vec3, MotionError> {
        self.actor.check_call(jump.is_finite(), "jump")?;
        self.cancel_errand(events);
        self.actor.interpreter_mut().set_long_jump(false);
        jump.check(&self.actor)?;
        let velocity = self.actor.state_velocity().with_z(jump.upward_speed());
        self.set_on_ground(false, events);
        self.launch(velocity);
        // As when it steps off a ledge, a body that has no velocity keeps the one that it had.
        self.mover.launch = (velocity.abs().max_element() >= EPSILON).then_some(velocity);
        self.is_guided = true;
        Ok(velocity)
    }

    /// Follows a server's movement of any type, given with its message's autonomous flag. `anchor`
    /// places the points in it. The local player's echoes are ignored.
    ///
    /// # Errors
    /// It has no motion table, or a number isn't finite.
    pub fn apply_movement(
        &mut self,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
        targets: impl FnOnce(TargetId) -> Option<Target>,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        if self.admits(movement, autonomous)? {
            self.take_movement(
                movement,
                autonomous,
                anchor,
                movement.target().and_then(targets),
                events,
            );
        }
        Ok(())
    }

    /// Whether a movement is to be followed, and not ignored as an echo.
    pub(crate) fn admits(
        &self,
        movement: &ServerMovement,
        autonomous: bool,
    ) -> Result<bool, MotionError> {
        self.actor.check_call(movement.is_finite(), "movement")?;
        Ok(!self.actor.is_echo(autonomous))
    }

    /// Follows a movement that has been checked.
    pub(crate) fn take_movement(
        &mut self,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
        target: Option<Target>,
        events: &mut impl BodySink,
    ) {
        self.with_mover(target, events, |mover, walker| {
            mover.cancel(walker.actor, walker.events);
            mover.unstick();
            walker.actor.take_stance(movement.stance, autonomous, &mut walker.events);
            match &movement.order {
                Order::State(state) => {
                    walker.actor.take_state(state, movement.long_jump, &mut walker.events);
                    if let Some(id) = movement.target() {
                        mover.stick(id, walker, |it| it.holder_radius.unwrap_or(it.size.radius));
                    }
                }
                Order::Errand { errand, .. } => {
                    if let Some(rate) = errand.run_rate() {
                        walker.actor.interpreter_mut().remember_run_rate(rate);
                    }
                    mover
                        .start(Errand::from_wire(*errand, anchor, walker.target.is_some()), walker);
                }
            }
        });
    }
}
