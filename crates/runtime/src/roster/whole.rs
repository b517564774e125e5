//! Taking a whole message, as `acanim-wire` decodes it.

use acanim_wire::{ServerId, ServerMessage, Stamp, WireDescription, WireRole};

use super::{Description, Message, Notice, Role, Roster};
use crate::error::WorldError;
use crate::world::World;

impl Roster {
    /// Like [`Self::receive`], for a whole message. This also learns which object is the local
    /// player, and tells of its teleports.
    ///
    /// # Errors
    /// As for [`Self::receive`].
    pub fn receive_whole(
        &mut self,
        world: &mut World,
        message: ServerMessage,
    ) -> Result<&[Notice], WorldError> {
        use ServerMessage as S;
        let (id, message) = match message {
            S::Player { id } => return self.answer(world, |it, world| it.name_player(world, id)),
            S::Teleport { stamp } => return self.answer(world, |it, _| it.begin_teleport(stamp)),
            S::PositionAndMovement { id, pack, update } => {
                return self.receive_all(
                    world,
                    id,
                    [Message::Position(pack.update), Message::Movement(update)],
                );
            }
            S::Describe { id, description } => {
                (id, Message::Describe(self.unpack(id, *description)))
            }
            S::Replace { id, description } => (id, Message::Replace(self.unpack(id, *description))),
            S::Look { id, look, instance, stamp } => (id, Message::Dress { look, instance, stamp }),
            S::Position { id, pack } => (id, Message::Position(pack.update)),
            S::Movement { id, update } => (id, Message::Movement(update)),
            S::State { id, state, instance, stamp } => {
                (id, Message::State { state, instance, stamp })
            }
            S::Vector { id, velocity, omega, instance, stamp } => {
                (id, Message::Vector { velocity, omega, instance, stamp })
            }
            S::Parent { id, child, location, placement, instance, stamp } => {
                (id, Message::Parent { child, location, placement, instance, stamp })
            }
            S::Pickup { id, instance, stamp } => (id, Message::Pickup { instance, stamp }),
            S::Delete { id, instance } => (id, Message::Delete { instance }),
            S::Script { id, script } => (id, Message::Script(script)),
            S::ScriptType { id, script_type, intensity } => {
                (id, Message::ScriptType(script_type, intensity))
            }
            S::Sound { id, sound_type, volume } => (id, Message::Sound { sound_type, volume }),
        };
        self.receive(world, id, message)
    }

    /// Only the first such message counts. It should come before the description, but may be late.
    fn name_player(&mut self, world: &mut World, id: ServerId) -> Result<(), WorldError> {
        match self.player {
            None => self.set_player(world, id),
            Some(_) => {
                self.notices.push(Notice::Stale(id));
                Ok(())
            }
        }
    }

    /// The stamp isn't kept, or the position that follows wouldn't count as a teleport.
    fn begin_teleport(&mut self, stamp: Stamp) -> Result<(), WorldError> {
        if self.player().is_some_and(|player| !player.stamps.teleport.is_newer_than(stamp)) {
            self.is_teleporting = true;
            self.notices.push(Notice::TeleportBegan);
        }
        Ok(())
    }

    fn unpack(&self, id: ServerId, wire: WireDescription) -> Box<Description> {
        let WireDescription { look, physics, weenie, .. } = wire;
        Box::new(Description {
            role: match weenie.role() {
                _ if self.player == Some(id) => Role::LocalPlayer,
                WireRole::Player => Role::Player,
                WireRole::Creature => Role::Creature,
                WireRole::Thing => Role::Thing,
            },
            setup: physics.setup.unwrap_or_default().into(),
            table: physics.motion_table.unwrap_or_default(),
            sound_table: physics.sound_table.unwrap_or_default(),
            script_table: physics.script_table.unwrap_or_default(),
            placement: physics.placement.unwrap_or_default(),
            state: physics.state,
            default_script: physics.default_script.unwrap_or_default(),
            scale: physics.scale.unwrap_or(1.0),
            translucency: physics.translucency.unwrap_or_default(),
            default_script_intensity: physics.default_script_intensity.unwrap_or_default(),
            autonomous: physics.movement.as_ref().is_some_and(|it| it.autonomous),
            movement: physics.movement.map(|it| it.movement),
            velocity: physics.velocity.unwrap_or_default(),
            omega: physics.omega.unwrap_or_default(),
            position: physics.position.unwrap_or_default(),
            parent: physics.parent,
            children: physics.children.unwrap_or_default(),
            swaps: look.swaps,
            stamps: physics.stamps,
            paint: look.paint,
            friction: physics.friction,
            elasticity: physics.elasticity,
        })
    }
}
