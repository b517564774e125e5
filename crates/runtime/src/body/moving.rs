//! The calls that move a body: its root, the ground, errands, sticking, correction, jumping and a
//! server's movement. Those that need neither its root nor a target are among its [`Controls`].
//!
//! A call that may need another object takes `targets`, which finds one by its id.

use acanim_csequence::NotFinite;
use acanim_dat_schema::Frame;
use acanim_movement::{
    Actor, ActorSink, Controls, CorrectionLimit, Errand, ErrandEnd, Journey, Jump, MotionError,
    ObjectFlags, Situation, Size, Target,
};
use acanim_wire::{Anchor, ServerId, ServerMovement};
use glam::Vec3;

use super::{Body, BodySink};
use crate::error::WorldError;

impl Body {
    /// Its motion calls.
    #[inline]
    pub fn controls<E: ActorSink>(&mut self, events: E) -> Controls<'_, E> {
        self.actor.controls(events)
    }

    /// Its actor, with what that has to know in order to go somewhere.
    #[inline]
    pub(super) fn situate(&mut self, target: Option<Target>) -> (&mut Actor, Situation<'_>) {
        let (id, size, velocity, now) = (self.id, self.size(), self.velocity(), self.now);
        let target = target.filter(Target::is_finite);
        (&mut self.actor, Situation { root: &mut self.root, id, size, velocity, now, target })
    }

    /// Moves it, and changes nothing else.
    ///
    /// # Errors
    /// The root isn't finite, or its rotation is zero.
    pub fn set_root(&mut self, root: Frame) -> Result<(), WorldError> {
        let normalised = root.try_normalize().ok_or(WorldError::InvalidRoot)?;
        if root != self.root {
            self.cut();
        }
        self.root = normalised;
        if self.actor.is_on_ground() {
            self.floor = root.origin.z;
        }
        Ok(())
    }

    /// Moves it as a portal would. Its errand, stick and correction end, and whatever follows it
    /// loses it. What it is playing goes on. The local player, and anything that is put on the
    /// ground, loses its velocity.
    ///
    /// # Errors
    /// The root isn't finite, or its rotation is zero.
    pub fn teleport(
        &mut self,
        root: Frame,
        on_ground: bool,
        events: &mut impl BodySink,
    ) -> Result<(), WorldError> {
        self.set_root(root)?;
        self.actor.abandon_movement(ErrandEnd::Teleported, events);
        let flies_on = !on_ground && !self.flags().contains(ObjectFlags::LOCAL_PLAYER);
        let velocity = if flies_on { self.flight.velocity() } else { Vec3::ZERO };
        self.set_on_ground(on_ground, events);
        self.note_arrival();
        self.flight.set_velocity(velocity);
        Ok(())
    }

    /// Moves the origin of the host's space: its root and every point that it remembers gain `by`.
    ///
    /// # Errors
    /// The root wouldn't be finite.
    pub fn shift(&mut self, by: Vec3) -> Result<(), WorldError> {
        self.check_shift(by)?;
        self.root.origin += by;
        self.floor += by.z;
        self.actor.shift(by);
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
        if on_ground == self.actor.is_on_ground() {
            return None;
        }
        let launch = self.actor.set_on_ground(on_ground, events);
        launch.into_iter().for_each(|velocity| self.launch(velocity));
        if on_ground {
            self.resume_errand(events);
        }
        launch
    }

    pub(super) fn resume_errand(&mut self, events: &mut impl BodySink) {
        let (actor, mut at) = self.situate(None);
        actor.resume_errand(&mut at, events);
    }

    /// It has appeared somewhere. Whatever was following it has lost it.
    pub(super) fn note_arrival(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
        (self.travel, self.floor) = (Default::default(), self.root.origin.z);
        self.cut();
    }

    /// Sets the factor on running, or with `None` goes back to the last speed that it ran at.
    ///
    /// # Errors
    /// The rate isn't finite.
    pub fn set_run_rate(&mut self, rate: Option<f32>) -> Result<(), WorldError> {
        Ok(self.actor.set_run_rate(rate)?)
    }

    /// The host's size for it if there is one, else the Setup's times its scale.
    #[inline]
    pub fn size(&self) -> Size {
        let scale = self.effects.scale();
        self.size.unwrap_or(Size::new(self.model.radius() * scale, self.model.height() * scale))
    }

    /// Sets [`Self::size`], or with `None` goes back to the Setup's.
    ///
    /// # Errors
    /// A number isn't finite.
    pub fn set_size(&mut self, size: Option<Size>) -> Result<(), WorldError> {
        NotFinite::unless(size.is_none_or(|size| size.is_finite()), "size")?;
        self.size = size;
        Ok(())
    }

    /// What another body that follows it needs to know, or `None` if it is out of the world.
    pub fn as_target(&self) -> Option<Target> {
        let mut target = Target::new(self.root.origin, self.size()).with_velocity(self.velocity());
        target.teleports = self.teleports;
        self.is_in_world().then_some(target)
    }

    /// Its errand, if it has one.
    pub fn journey(&self) -> Option<&Journey> {
        self.actor.journey()
    }

    /// What it is sticking to.
    pub fn stuck_to(&self) -> Option<ServerId> {
        self.actor.stuck_to()
    }

    /// What it is following, turning to or sticking to.
    #[inline]
    pub fn target(&self) -> Option<ServerId> {
        self.actor.target()
    }

    /// How many of a server's positions it still has to slide to.
    pub fn queued_corrections(&self) -> usize {
        self.actor.queued_corrections()
    }

    /// Sends it on an errand, in place of any other. `events` hears of the end, which may be at once.
    ///
    /// # Errors
    /// It has no motion table, or a number isn't finite.
    pub fn start_errand(
        &mut self,
        errand: Errand,
        targets: impl FnOnce(ServerId) -> Option<Target>,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        let (actor, mut at) = self.situate(errand.target().and_then(targets));
        actor.start_errand(errand, &mut at, events)
    }

    /// Keeps it beside a target and facing it, for a second or until an action completes. Any errand
    /// is cancelled. If the target is gone it doesn't stick.
    ///
    /// # Errors
    /// It has no motion table.
    pub fn stick_to(
        &mut self,
        id: ServerId,
        targets: impl FnOnce(ServerId) -> Option<Target>,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        let (actor, at) = self.situate(targets(id));
        actor.stick_to(id, &at, events)
    }

    /// Has it slide to where a server says that it is. If that is further off than `limit`, or it is
    /// held up on the way, it is put there.
    ///
    /// # Errors
    /// A number isn't finite, or the rotation is zero.
    pub fn correct_to(&mut self, to: Frame, limit: CorrectionLimit) -> Result<(), WorldError> {
        NotFinite::unless(limit.0.is_finite(), "limit of the correction")?;
        let to = to.try_normalize().ok_or(WorldError::InvalidRoot)?;
        self.floor = to.origin.z;
        self.actor.correct_to(to, limit, &mut self.root);
        Ok(())
    }

    /// Leaves the ground, and returns the launch velocity in its own axes.
    ///
    /// # Errors
    /// It has no table, or a number isn't finite. Or it is in the air, overloaded, or playing
    /// something that bars a jump; as in the client, those still end an errand and a charge.
    pub fn jump(&mut self, jump: Jump, events: &mut impl BodySink) -> Result<Vec3, MotionError> {
        let velocity = self.actor.jump(jump, events)?;
        self.launch(velocity);
        Ok(velocity)
    }

    /// Follows a server's movement of any type, given with its message's autonomous flag. `anchor`
    /// places the points in it. The local player's echoes are ignored. A motion that its table lacks is
    /// reported to `events`.
    ///
    /// # Errors
    /// It has no motion table, or a number isn't finite.
    pub fn apply_movement(
        &mut self,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
        targets: impl FnOnce(ServerId) -> Option<Target>,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        let (actor, mut at) = self.situate(movement.target().and_then(targets));
        actor.apply_movement(movement, autonomous, anchor, &mut at, events)
    }
}
