//! Making an object from its description, or bringing it up to date with one.

use acanim_dat_schema::{LocationId, ScriptTable};
use glam::Vec3;

use super::waiting::Claim;
use super::{Description, Known, Message, Notice, Role, Roster, state_word};
use crate::body::Body;
use crate::error::WorldError;
use crate::world::{ObjectKey, World};
use acanim_wire::{Link, MovementUpdate, PositionUpdate, ServerId, WireState};

impl Roster {
    /// Makes the object, in place of any that has its id.
    pub(super) fn make(
        &mut self,
        world: &mut World,
        id: ServerId,
        description: &Description,
    ) -> Result<(), WorldError> {
        // Whatever can refuse the whole description comes before the first change.
        let body = build(world, id, description)?;
        if let Some(old) = self.find(world, id) {
            self.delete(world, id, old.key)?;
        }
        let key = world.insert(body)?;
        let Description { role, stamps, state, position, .. } = *description;
        self.known.insert(id, Known { key, role, stamps, state, cell: position.cell });
        self.notices.0.push(Notice::Made(id, key));
        self.player.take_if(|player| *player == id);
        if role == Role::LocalPlayer {
            self.player = Some(id);
        }
        self.dress(world, id, key, description)?;
        description.children.iter().for_each(|&child| self.take_child(world, id, key, child));
        self.place_new(world, id, key, description)?;
        self.released.extend(self.waiting.take(id).into_iter().rev());
        Ok(())
    }

    /// Gives a new object its movement, its state and its look.
    fn dress(
        &mut self,
        world: &mut World,
        id: ServerId,
        key: ObjectKey,
        description: &Description,
    ) -> Result<(), WorldError> {
        // An errand in the description starts from where the object will be.
        if let Some(position) = description.place() {
            world.set_root(key, self.anchor_for(position.cell).root(position))?;
        }
        if let Some(movement) = &description.movement
            && world.object(key)?.actor().has_table()
        {
            // The local player's own movement came from keys that are no longer down.
            let is_own = description.autonomous && world.player() == Some(key);
            let stance = WireState { stance: Some(movement.stance), ..WireState::default() }.into();
            let movement = if is_own { &stance } else { movement };
            let autonomous = description.autonomous && !is_own;
            world.apply_movement(key, movement, autonomous, self.anchor_of(movement))?;
        }
        state_word::apply(description.state, world, key)?;
        if description.translucency != 0.0 {
            world.set_base_translucency(key, description.translucency)?;
        }
        if description.velocity != Vec3::ZERO {
            self.note_velocity(id, key, description.velocity);
        }
        self.swap_parts(world, id, key, &description.swaps);
        Ok(())
    }

    fn take_child(&mut self, world: &mut World, id: ServerId, parent: ObjectKey, child: Link) {
        let Link { id: child, location } = child;
        let outcome = match self.find(world, child) {
            Some(known) => attach_as_it_is(world, known.key, parent, location),
            None => {
                let claim = Claim { parent, location };
                self.claims.insert(child, claim, world.now()).map_err(WorldError::Limit)
            }
        };
        self.notices.refused_if(id, outcome);
    }

    /// Attaches a new object to its own parent, else to one that claims it, else enters it.
    fn place_new(
        &mut self,
        world: &mut World,
        id: ServerId,
        key: ObjectKey,
        description: &Description,
    ) -> Result<(), WorldError> {
        let own = description.parent.and_then(|Link { id, location }| {
            Some(Claim { parent: self.find(world, id)?.key, location })
        });
        let claim = self.claims.take(id).filter(|claim| world.get(claim.parent).is_some());
        if let Some(Claim { parent, location }) = own.or(claim) {
            self.notices.refused_if(id, attach_as_it_is(world, key, parent, location));
        } else if description.place().is_some() {
            world.enter_world(key, world.object(key)?.root(), true)?;
        }
        Ok(())
    }

    /// A description of the same instance is five updates, each on its own stamps.
    pub(super) fn update_from(
        &mut self,
        world: &mut World,
        id: ServerId,
        description: Description,
    ) {
        let Description { stamps, state, velocity, omega, placement, autonomous, .. } = description;
        let instance = stamps.instance;
        let place = match (description.parent, description.place()) {
            (Some(Link { id: parent, location }), _) => {
                let instance = self.get(parent).map_or(instance, |it| it.stamps.instance);
                let stamp = stamps.position;
                (parent, Message::Parent { child: id, location, placement, instance, stamp })
            }
            (None, Some(position)) => {
                let (stamp, teleport, forced) = (stamps.position, stamps.teleport, stamps.forced);
                let on_ground = true;
                let update = PositionUpdate {
                    position,
                    on_ground,
                    placement,
                    instance,
                    stamp,
                    teleport,
                    forced,
                };
                (id, Message::Position(update))
            }
            (None, None) => (id, Message::Pickup { instance, stamp: stamps.position }),
        };
        let movement = description.movement.map(|movement| {
            let (stamp, control) = (stamps.movement, stamps.control);
            (
                id,
                Message::Movement(MovementUpdate {
                    movement,
                    autonomous,
                    instance,
                    stamp,
                    control,
                }),
            )
        });
        let updates = [
            Some((id, Message::Look { swaps: description.swaps, instance, stamp: stamps.look })),
            Some(place),
            movement,
            Some((id, Message::State { state, instance, stamp: stamps.state })),
            Some((id, Message::Vector { velocity, omega, instance, stamp: stamps.vector })),
        ];
        for (id, update) in updates.into_iter().flatten() {
            let outcome = self.handle(world, id, update);
            self.notices.refused_if(id, outcome);
        }
    }
}

/// The body, with all of the description that needs nothing but itself.
fn build(world: &World, id: ServerId, description: &Description) -> Result<Body, WorldError> {
    let mut body = world.build(description.spec(id))?;
    let scripts = world.assets().load_optional::<ScriptTable>(description.script_table)?;
    body.set_script_table(scripts.map(|table| table.id()).unwrap_or_default())?;
    body.set_sound_table(description.sound_table);
    body.set_omega(description.omega)?;
    body.set_default_script(description.default_script, description.default_script_intensity)?;
    Ok(body)
}

/// Attaches a child in the placement that it has.
fn attach_as_it_is(
    world: &mut World,
    child: ObjectKey,
    parent: ObjectKey,
    location: LocationId,
) -> Result<(), WorldError> {
    let placement = world.object(child)?.actor().sequencer().sequence().placement_id();
    world.attach(child, parent, location, placement)
}
