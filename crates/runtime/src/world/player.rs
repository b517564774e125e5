//! Which object is the local player, and its keys.

use acanim_movement::ObjectFlags;

use super::{ObjectKey, World};
use crate::error::WorldError;
use crate::keys::{Input, Keys, Response};

impl World {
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
        if self.player != Some(key) {
            Keys::check(&self.object(key)?.body, input)?;
            self.set_player(key)?;
        }
        Ok(self.edit_with_keys(key, |keys, body, events| keys.input(body, input, events))??)
    }

    /// Keeps an input that comes before there is a local player. Keys that stay down, the options and
    /// the run skill count once there is one.
    ///
    /// # Errors
    /// A number isn't finite.
    pub fn note_input(&mut self, input: Input) -> Result<(), WorldError> {
        acanim_csequence::NotFinite::unless(input.is_finite(), "input")?;
        self.keys.note(input);
        Ok(())
    }

    /// Makes this object the local player, in place of any other. Making an object with
    /// [`ObjectFlags::LOCAL_PLAYER`] does the same. Keys that are down stay down.
    pub fn set_player(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        self.object(key)?;
        if self.player != Some(key) {
            self.clear_player();
            self.edit_with_keys(key, |keys, body, _| {
                body.set_flags(body.flags() | ObjectFlags::LOCAL_PLAYER);
                keys.take_up(body);
            })?;
            self.player = Some(key);
        }
        Ok(())
    }

    fn clear_player(&mut self) {
        if let Some(old) = self.player.take().and_then(|key| self.objects.get_mut(key)) {
            old.body.set_flags(old.body.flags() - ObjectFlags::LOCAL_PLAYER);
        }
    }

    /// Updates who the local player is, after an object's flags may have changed.
    pub(super) fn follow_player_flag(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        if self.object(key)?.flags().contains(ObjectFlags::LOCAL_PLAYER) {
            return self.set_player(key);
        }
        self.player.take_if(|player| *player == key);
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
            _ = self.edit_with_keys(key, |keys, body, events| keys.after_frame(body, events));
        }
    }
}
