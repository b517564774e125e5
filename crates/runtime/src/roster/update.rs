//! What each message does, once it has been found to count.

use acanim_dat_schema::{LocationId, PlacementId};
use acanim_movement::Flight;
use acanim_wire::{Anchor, ObjDesc, Order, ServerId, ServerMovement, StateWord};
use glam::Vec3;

use super::{Message, Notice, Roster};
use crate::error::WorldError;
use crate::world::{ObjectKey, World};

impl Roster {
    pub(super) fn key(&self, id: ServerId) -> Result<ObjectKey, WorldError> {
        self.get(id).map(|known| known.key).ok_or(WorldError::NoSuchObject)
    }

    /// Carries out a message for the present instance of an object.
    pub(super) fn update(
        &mut self,
        world: &mut World,
        id: ServerId,
        message: Message,
    ) -> Result<(), WorldError> {
        let key = self.key(id)?;
        match message {
            Message::Describe(description) | Message::Replace(description) => {
                self.update_from(world, id, *description);
            }
            Message::Position(update) => _ = self.take_position(world, id, &update)?,
            Message::Movement(it) => world.apply_movement(
                key,
                &it.movement,
                it.autonomous,
                self.anchor_of(&it.movement),
            )?,
            Message::State { state, .. } => self.take_state(world, id, state)?,
            // The local player's own jump is under way already.
            Message::Vector { .. } if self.player == Some(id) => {}
            Message::Vector { velocity, omega, .. } => {
                world.effects_mut(key)?.set_omega(omega)?;
                self.take_velocity(world, id, velocity)?;
            }
            Message::Look { swaps, .. } => {
                self.dress(world, id, ObjDesc { swaps, ..ObjDesc::default() })?;
            }
            Message::Dress { look, .. } => self.dress(world, id, look)?,
            Message::Parent { child, location, placement, .. } => {
                self.attach(world, child, id, location, Some(placement))?;
            }
            Message::Pickup { .. } => {
                let_go_of(world, key)?;
                world.leave_world(key)?;
            }
            Message::Delete { instance } => {
                self.remove(world, id)?;
                self.note_deletion(id, instance, world.now());
            }
            Message::Script(script) => world.play_script(key, script)?,
            Message::ScriptType(kind, intensity) => {
                _ = world.play_script_type(key, kind, intensity)?;
            }
            Message::Sound { sound_type, volume } => {
                self.notices.push(Notice::Sound { key, sound_type, volume });
            }
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, world: &mut World, id: ServerId) -> Result<(), WorldError> {
        let key = self.key(id)?;
        world.remove(key)?;
        self.removals_seen = Some(world.named_removals);
        self.known.remove(&id);
        self.forgetting.remove(id);
        self.notices.push(Notice::Removed(id, key));
        Ok(())
    }

    /// Has `parent` hold `child`, in a new still pose or else in the one that it has.
    pub(super) fn attach(
        &mut self,
        world: &mut World,
        child: ServerId,
        parent: ServerId,
        location: LocationId,
        placement: Option<PlacementId>,
    ) -> Result<(), WorldError> {
        let key = self.key(child)?;
        let own = world.object(key)?.actor().sequencer().sequence().placement_id();
        // Even an item that can't be held there is its holder's, and is forgotten with it.
        self.forgetting.holders.insert(child, parent);
        world.attach(key, self.key(parent)?, location, placement.unwrap_or(own))
    }

    fn take_state(
        &mut self,
        world: &mut World,
        id: ServerId,
        state: StateWord,
    ) -> Result<(), WorldError> {
        let was_teleporting = self.player == Some(id) && self.is_teleporting();
        let known = self.known.get_mut(&id).ok_or(WorldError::NoSuchObject)?;
        known.state = state;
        world.set_state(known.key, state)?;
        self.end_teleport_if_shown(was_teleporting, state);
        Ok(())
    }

    pub(super) fn take_velocity(
        &mut self,
        world: &mut World,
        id: ServerId,
        velocity: Vec3,
    ) -> Result<(), WorldError> {
        let key = self.key(id)?;
        self.notices.push(Notice::Velocity(id, key, Flight::limited(velocity)));
        world.edit(key, |body, _| body.set_velocity(velocity))?
    }

    pub(super) fn dress(
        &mut self,
        world: &mut World,
        id: ServerId,
        look: ObjDesc,
    ) -> Result<(), WorldError> {
        let key = self.key(id)?;
        self.notices.push(Notice::Look(id, key));
        world.dress(key, look)
    }

    /// The anchor that places a movement's point, if it has one.
    pub(super) fn anchor_of(&mut self, movement: &ServerMovement) -> Anchor {
        let point =
            if let Order::Errand { errand, .. } = movement.order { errand.point() } else { None };
        point.map(|point| self.anchor_for(point.cell)).unwrap_or_default()
    }
}

/// Detaches an object, if it is attached.
pub(super) fn let_go_of(world: &mut World, key: ObjectKey) -> Result<(), WorldError> {
    if world.object(key)?.attachment().is_some() { world.detach(key) } else { Ok(()) }
}
