//! The calls that move an object. Each fails as its body's does, and finds its targets here.

use acanim_csequence::NotFinite;
use acanim_dat_schema::Frame;
use glam::Vec3;

use super::{ObjectEvents, ObjectKey, World};
use crate::body::{Body, WorldError};
use crate::interpreter::Controls;
use crate::keys::{Input, Keys, Response};
use crate::movement::{CorrectionLimit, Errand, Jump};
use crate::wire::{Anchor, Order, ServerMovement, TargetId};

impl World {
    /// An object's motion calls.
    pub fn controls(
        &mut self,
        key: ObjectKey,
    ) -> Result<Controls<'_, ObjectEvents<'_>>, WorldError> {
        self.open(key).map(|(body, events)| body.controls(events))
    }

    /// Does [`Body::set_root`] for an object that isn't a child.
    pub fn set_root(&mut self, key: ObjectKey, root: Frame) -> Result<(), WorldError> {
        self.parentless(key)?;
        self.edit(key, |body, _| body.set_root(root))?
    }

    /// Does [`Body::teleport`] for an object that isn't a child. The player's auto-run ends.
    pub fn teleport(
        &mut self,
        key: ObjectKey,
        root: Frame,
        on_ground: bool,
    ) -> Result<(), WorldError> {
        self.parentless(key)?;
        self.edit(key, |body, events| body.teleport(root, on_ground, events))??;
        if self.player == Some(key) {
            self.with_keys(key, |keys, body, events| keys.after_teleport(body, events))?;
        }
        Ok(())
    }

    /// Does [`Body::set_on_ground`] for an object.
    pub fn set_on_ground(
        &mut self,
        key: ObjectKey,
        on_ground: bool,
    ) -> Result<Option<Vec3>, WorldError> {
        let target = self.object(key)?.body.target().and_then(|id| self.target(id));
        self.edit(key, |body, events| body.set_on_ground_near(on_ground, target, events))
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
        self.targets.shift(by);
        Ok(())
    }

    /// Does [`Body::start_errand`] for an object. The sinks hear of its end.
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

    /// Does [`Body::cancel_errand`] for an object.
    pub fn cancel_errand(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        self.edit(key, |body, events| body.cancel_errand(events))
    }

    /// Does [`Body::stick_to`] for an object.
    pub fn stick_to(&mut self, key: ObjectKey, id: TargetId) -> Result<(), WorldError> {
        let target = self.target(id);
        Ok(self.edit(key, |body, events| body.stick_to(id, |_| target, events))??)
    }

    /// Does [`Body::unstick`] for an object.
    pub fn unstick(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.unstick())
    }

    /// Does [`Body::correct_to`] for an object that isn't a child.
    pub fn correct_to(
        &mut self,
        key: ObjectKey,
        to: Frame,
        limit: CorrectionLimit,
    ) -> Result<(), WorldError> {
        self.parentless(key)?;
        self.edit(key, |body, _| body.correct_to(to, limit))?
    }

    /// Does [`Body::clear_corrections`] for an object.
    pub fn clear_corrections(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.clear_corrections())
    }

    /// Does [`Body::charge_jump`] for an object.
    pub fn charge_jump(&mut self, key: ObjectKey, load: f32) -> Result<(), WorldError> {
        Ok(self.edit(key, |body, _| body.charge_jump(load))??)
    }

    /// Does [`Body::jump`] for an object. [`Host::launch`](crate::Host::launch) hears of it too.
    pub fn jump(&mut self, key: ObjectKey, jump: Jump) -> Result<Vec3, WorldError> {
        Ok(self.edit(key, |body, events| body.jump(jump, events))??)
    }

    /// Does [`Body::apply_movement`] for an object, or [`Keys::apply_movement`] for the one that
    /// [`Self::input`] drives.
    pub fn apply_movement(
        &mut self,
        key: ObjectKey,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
    ) -> Result<(), WorldError> {
        if self.object(key)?.body.admits(movement, autonomous)? {
            self.take_movement(key, movement, autonomous, anchor)?;
        }
        Ok(())
    }

    /// Decodes the movement body at the start of `bytes`, applies it, and returns the bytes that
    /// follow it. This allocates nothing once it is warm.
    ///
    /// # Errors
    /// As for [`ServerMovement::decode`] and [`Body::apply_movement`].
    pub fn apply_movement_bytes<'a>(
        &mut self,
        key: ObjectKey,
        bytes: &'a [u8],
        autonomous: bool,
        anchor: Anchor,
    ) -> Result<&'a [u8], WorldError> {
        let (movement, rest) = ServerMovement::decode_reusing(bytes, &mut self.spare_actions)?;
        let applied = self.apply_movement(key, &movement, autonomous, anchor);
        if let Order::State(state) = movement.order {
            self.spare_actions = state.actions;
        }
        applied.map(|()| rest)
    }

    /// Follows a movement that has been checked, even if it is the local player's echo.
    pub(crate) fn take_movement(
        &mut self,
        key: ObjectKey,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
    ) -> Result<(), WorldError> {
        let target = movement.target().and_then(|id| self.target(id));
        let follow = |body: &mut Body, events: &mut ObjectEvents<'_>| {
            body.take_movement(movement, autonomous, anchor, target, events);
        };
        if self.player == Some(key) {
            self.with_keys(key, |keys, body, events| keys.give_way(body, movement, events, follow))
        } else {
            self.edit(key, follow)
        }
    }

    /// Does [`Keys::input`] for the local player, `key`. From then on the world's keys drive that
    /// object: they give way to its movements, and take over again after a frame.
    ///
    /// ```
    /// # use acanim_runtime::dat_schema::{Frame, MotionCommand, sample};
    /// # use acanim_runtime::*;
    /// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// # let spec = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE);
    /// let player = world.create(spec.with_flags(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER))?;
    /// world.enter_world(player, Frame::IDENTITY, true)?;
    /// let response = world.input(player, Input::KeyDown(MotionCommand::WALK_FORWARD, 1.0))?;
    /// assert_eq!((response.refusal, response.due), (None, Some(Due::MoveToState)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn input(&mut self, key: ObjectKey, input: Input) -> Result<Response, WorldError> {
        Keys::check(&self.object(key)?.body, input)?;
        self.set_player(key)?;
        Ok(self.with_keys(key, |keys, body, events| keys.input(body, input, events))??)
    }

    /// Has the world's keys drive this object, before any input. Keys that are down stay down.
    pub fn set_player(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        self.object(key)?;
        if self.player.replace(key) != Some(key) {
            self.keys.lose_control();
        }
        Ok(())
    }

    /// The object that [`Self::keys`] drive, unless it has been removed.
    pub fn player(&self) -> Option<ObjectKey> {
        self.player.filter(|&key| self.objects.contains(key))
    }

    /// The local player's keys.
    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub(super) fn let_keys_take_over(&mut self) {
        let is_ready = |&key: &ObjectKey| {
            self.get(key).is_some_and(|player| self.keys.would_take_over(&player.body))
        };
        if let Some(key) = self.player.filter(is_ready) {
            _ = self.with_keys(key, |keys, body, events| keys.after_frame(body, events));
        }
    }

    /// Like [`Self::edit`], with the keys as well.
    fn with_keys<T>(
        &mut self,
        key: ObjectKey,
        call: impl FnOnce(&mut Keys, &mut Body, &mut ObjectEvents<'_>) -> T,
    ) -> Result<T, WorldError> {
        let mut keys = std::mem::take(&mut self.keys);
        let result = self.edit(key, |body, events| call(&mut keys, body, events));
        self.keys = keys;
        result
    }
}
