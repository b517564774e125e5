//! The calls that move an object. Each fails as its body's does, and finds its targets here.

use acanim_csequence::NotFinite;
use acanim_dat_schema::Frame;
use acanim_movement::{Controls, CorrectionLimit, Errand, Jump};
use acanim_wire::{Anchor, ServerId, ServerMovement};
use glam::Vec3;

use super::{ObjectEvents, ObjectKey, World};
use crate::error::WorldError;

impl World {
    /// An object's motion calls.
    pub fn controls(
        &mut self,
        key: ObjectKey,
    ) -> Result<Controls<'_, ObjectEvents<'_>>, WorldError> {
        self.open(key).map(|(body, events, _)| body.controls(events))
    }

    /// Does [`Body::set_root`](crate::Body::set_root) for an object that isn't a child.
    pub fn set_root(&mut self, key: ObjectKey, root: Frame) -> Result<(), WorldError> {
        self.parentless(key)?;
        self.edit(key, |body, _| body.set_root(root))?
    }

    /// Does [`Body::teleport`](crate::Body::teleport) for an object that isn't a child. The player's auto-run ends.
    pub fn teleport(
        &mut self,
        key: ObjectKey,
        root: Frame,
        on_ground: bool,
    ) -> Result<(), WorldError> {
        self.parentless(key)?;
        self.edit(key, |body, events| body.teleport(root, on_ground, events))??;
        if self.player == Some(key) {
            self.edit_with_keys(key, |keys, body, events| keys.after_teleport(body, events))?;
        }
        Ok(())
    }

    /// Does [`Body::set_on_ground`](crate::Body::set_on_ground) for an object.
    pub fn set_on_ground(
        &mut self,
        key: ObjectKey,
        on_ground: bool,
    ) -> Result<Option<Vec3>, WorldError> {
        self.edit(key, |body, events| body.set_on_ground(on_ground, events))
    }

    /// Does [`Body::set_velocity`](crate::Body::set_velocity) for an object that isn't a child.
    pub fn set_velocity(&mut self, key: ObjectKey, velocity: Vec3) -> Result<(), WorldError> {
        self.parentless(key)?;
        self.edit(key, |body, _| body.set_velocity(velocity))?
    }

    /// Moves the origin of the host's space: every root, every point that an object remembers, the
    /// host's targets and the viewer gain `by`. What is drawn moves with them in the next frame.
    ///
    /// # Errors
    /// A root or the viewer wouldn't be finite.
    pub fn shift(&mut self, by: Vec3) -> Result<(), WorldError> {
        NotFinite::unless((self.viewer.unwrap_or_default() + by).is_finite(), "shift")?;
        self.objects().try_for_each(|(_, object)| object.body.check_shift(by))?;
        for key in self.objects().map(|(key, _)| key).collect::<Vec<_>>() {
            self.edit(key, |body, _| body.shift(by))??;
        }
        self.viewer = self.viewer.map(|viewer| viewer + by);
        self.targets.placed.values_mut().for_each(|target| target.origin += by);
        Ok(())
    }

    /// Does [`Body::start_errand`](crate::Body::start_errand) for an object. The sinks hear of its end.
    ///
    /// ```
    /// # use acanim_runtime::dat_schema::{Frame, sample};
    /// # use acanim_runtime::{*, glam::Vec3, hooks::Delivered};
    /// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// # let spec = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE);
    /// # let human = world.create(spec.with_flags(ObjectFlags::CREATURE))?;
    /// # world.enter_world(human, Frame::IDENTITY, true)?;
    /// world.start_errand(human, Errand::move_to(Vec3::new(3.0, 4.0, 0.0)))?;
    /// let mut delivered = Vec::new();
    /// for frame in 1..200 {
    ///     world.frame(f64::from(frame) / 30.0, &mut (), &mut [&mut delivered])?;
    /// }
    /// assert!(delivered.contains(&Delivered::ErrandEnded(human, ErrandEnd::Arrived)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_errand(&mut self, key: ObjectKey, errand: Errand) -> Result<(), WorldError> {
        let target = errand.target().and_then(|id| self.target(id));
        Ok(self.edit(key, |body, events| body.start_errand(errand, |_| target, events))??)
    }

    /// Does [`Body::stick_to`](crate::Body::stick_to) for an object.
    pub fn stick_to(&mut self, key: ObjectKey, id: ServerId) -> Result<(), WorldError> {
        let target = self.target(id);
        Ok(self.edit(key, |body, events| body.stick_to(id, |_| target, events))??)
    }

    /// Does [`Body::correct_to`](crate::Body::correct_to) for an object that isn't a child.
    pub fn correct_to(
        &mut self,
        key: ObjectKey,
        to: Frame,
        limit: CorrectionLimit,
    ) -> Result<(), WorldError> {
        self.parentless(key)?;
        self.edit(key, |body, _| body.correct_to(to, limit))?
    }

    /// Does [`Body::jump`](crate::Body::jump) for an object. [`Host::launch`](crate::Host::launch) hears of it too.
    pub fn jump(&mut self, key: ObjectKey, jump: Jump) -> Result<Vec3, WorldError> {
        Ok(self.edit(key, |body, events| body.jump(jump, events))??)
    }

    /// Does [`Body::apply_movement`](crate::Body::apply_movement) for an object, or [`Keys::apply_movement`](crate::Keys::apply_movement) for the one that
    /// [`Self::input`] drives.
    pub fn apply_movement(
        &mut self,
        key: ObjectKey,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
    ) -> Result<(), WorldError> {
        let target = movement.target().and_then(|id| self.target(id));
        let is_player = self.player == Some(key);
        Ok(self.edit_with_keys(key, |keys, body, events| match is_player {
            true => keys.apply_movement(body, movement, autonomous, anchor, |_| target, events),
            false => body.apply_movement(movement, autonomous, anchor, |_| target, events),
        })??)
    }
}
