//! What the host may set on an object between frames.

use acanim_dat_schema::{DataId, Frame, PlacementId};
use glam::Vec3;

use super::{ObjectKey, World, WorldError};
use crate::ObjectFlags;

impl World {
    /// Moves an object that isn't a child.
    pub fn set_root(&mut self, key: ObjectKey, root: Frame) -> Result<(), WorldError> {
        let object = self.object_mut(key)?;
        if object.attachment.is_some() {
            return Err(WorldError::IsChild);
        }
        object.root = root.try_normalize().ok_or(WorldError::InvalidRoot)?;
        Ok(())
    }

    /// Does [`Actor::set_on_ground`](crate::Actor::set_on_ground) for an object.
    pub fn set_on_ground(
        &mut self,
        key: ObjectKey,
        on_ground: bool,
    ) -> Result<Option<Vec3>, WorldError> {
        let (object, outbox) = self.split(key)?;
        let (actor, mut events) = object.actor_with_events(key, outbox);
        Ok(actor.set_on_ground(on_ground, &mut events))
    }

    /// Replaces an object's flags.
    pub fn set_flags(&mut self, key: ObjectKey, flags: ObjectFlags) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.actor.set_flags(flags))
    }

    /// Does [`Actor::set_run_rate`](crate::Actor::set_run_rate) for an object.
    pub fn set_run_rate(&mut self, key: ObjectKey, rate: Option<f32>) -> Result<(), WorldError> {
        Ok(self.object_mut(key)?.actor.set_run_rate(rate)?)
    }

    /// Does [`Actor::remove_links`](crate::Actor::remove_links) for an object.
    pub fn remove_links(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        let (object, outbox) = self.split(key)?;
        let (actor, mut events) = object.actor_with_events(key, outbox);
        actor.remove_links(&mut events);
        Ok(())
    }

    /// Sets the still pose that shows when nothing plays. One that the Setup lacks falls back to 0,
    /// then to none.
    pub fn set_placement(
        &mut self,
        key: ObjectKey,
        placement: PlacementId,
    ) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.set_placement(placement))
    }

    /// Replaces the id of an object's sound table, which only the host uses. 0 clears it.
    pub fn set_sound_table(
        &mut self,
        key: ObjectKey,
        sound_table: DataId,
    ) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.sound_table = sound_table)
    }

    /// Scales an object's root motion from its next step, and its parts from the next frame.
    pub fn set_scale(&mut self, key: ObjectKey, scale: f32) -> Result<(), WorldError> {
        Ok(self.object_mut(key)?.effects.set_scale(scale)?)
    }

    /// Spins an object about the world's axes: in radians a second, or for a static one radians a
    /// step.
    pub fn set_omega(&mut self, key: ObjectKey, omega: Vec3) -> Result<(), WorldError> {
        Ok(self.object_mut(key)?.effects.set_omega(omega)?)
    }

    /// Sets the least translucency that later hooks can give the whole object.
    pub fn set_base_translucency(&mut self, key: ObjectKey, base: f32) -> Result<(), WorldError> {
        Ok(self.object_mut(key)?.effects.set_base_translucency(base)?)
    }

    /// A cloaked object ignores changes of translucency.
    pub fn set_cloaked(&mut self, key: ObjectKey, cloaked: bool) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.effects.set_cloaked(cloaked))
    }

    /// Sets no-draw on an object and on all its parts.
    pub fn set_no_draw(&mut self, key: ObjectKey, no_draw: bool) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.effects.set_no_draw(no_draw))
    }

    /// Sets no-draw on one part, which effects and children can still use.
    pub fn set_part_no_draw(
        &mut self,
        key: ObjectKey,
        part: usize,
        no_draw: bool,
    ) -> Result<(), WorldError> {
        Ok(self.object_mut(key)?.effects.set_part_no_draw(part, no_draw)?)
    }
}
