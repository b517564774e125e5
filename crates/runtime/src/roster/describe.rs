//! Making an object from its description, or bringing it up to date with one.

use acanim_dat_schema::MotionTableId;
use acanim_movement::Flight;
use acanim_wire::{Link, MovementUpdate, ObjDesc, PositionUpdate, ServerId, WireState};
use glam::Vec3;

use super::position::guess_floor;
use super::waiting::Claim;
use super::{Description, Known, Message, Notice, Role, Roster};
use crate::error::WorldError;
use crate::limits::CLAIMS;
use crate::world::{ObjectKey, World};

impl Roster {
    /// Makes the object, in place of any that has its id.
    pub(super) fn make(
        &mut self,
        world: &mut World,
        id: ServerId,
        description: Description,
    ) -> Result<(), WorldError> {
        // Whatever can refuse the whole description comes before the first change.
        let spec = description.spec(id);
        let body = world.build(spec)?;
        let was_teleporting = self.player == Some(id) && self.is_teleporting();
        if self.get(id).is_some() {
            self.remove(world, id)?;
        }
        let key = world.insert(body, &spec)?;
        let Description { role, stamps, state, position, .. } = description;
        self.known.insert(id, Known { key, role, stamps, state, cell: position.cell });
        self.deletions.take(id);
        self.notices.push(Notice::Made(id, key));
        self.player.take_if(|player| *player == id);
        if role == Role::LocalPlayer {
            self.set_player(world, id)?;
        }
        // The Setup's own script table goes, even if the description's is missing.
        world.set_script_table(key, Default::default())?;
        self.notices.refused_if(id, world.set_script_table(key, description.script_table));
        self.start_moving(world, id, key, &description)?;
        world.set_state(key, state)?;
        self.end_teleport_if_shown(was_teleporting, state);
        set_numbers(world, key, &description)?;
        if description.velocity != Vec3::ZERO {
            self.take_velocity(world, id, description.velocity)?;
        }
        let (parent, has_place) = (description.parent, description.place().is_some());
        self.dress(world, id, ObjDesc { swaps: description.swaps, paint: description.paint })?;
        description.children.into_iter().for_each(|child| self.take_child(world, id, key, child));
        self.released.extend(self.waiting.take(id, world.now()).into_iter().rev());
        self.place_new(world, id, parent, has_place)
    }

    fn start_moving(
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
        // A table that is missing has been reported already.
        let is_missing =
            description.table != MotionTableId::NONE && !world.object(key)?.actor().has_table();
        if let Some(movement) = description.movement.as_ref().filter(|_| !is_missing) {
            // The local player's own movement came from keys that are no longer down.
            let is_own = description.autonomous && self.player == Some(id);
            let stance = WireState { stance: Some(movement.stance), ..WireState::default() }.into();
            let movement = if is_own { &stance } else { movement };
            let autonomous = description.autonomous && !is_own;
            let outcome = world.apply_movement(key, movement, autonomous, self.anchor_of(movement));
            self.notices.refused_if(id, outcome);
        }
        Ok(())
    }

    fn take_child(&mut self, world: &mut World, id: ServerId, parent: ObjectKey, child: Link) {
        let Link { id: child, location } = child;
        let outcome = match self.get(child) {
            Some(_) => self.attach(world, child, id, location, None),
            None => {
                let claim = Claim { parent, location };
                self.claims
                    .insert_within(CLAIMS, child, world.now(), claim)
                    .map_err(WorldError::Limit)
            }
        };
        self.notices.refused_if(id, outcome);
    }

    /// Attaches a new object to its own parent, else to one that claims it, else enters it.
    fn place_new(
        &mut self,
        world: &mut World,
        id: ServerId,
        parent: Option<Link>,
        has_place: bool,
    ) -> Result<(), WorldError> {
        let link =
            |Claim { parent, location }| Some(Link { id: world.get(parent)?.id()?, location });
        if let Some(parent) = parent.or(self.claims.take(id).and_then(link)) {
            return self.attach(world, id, parent.id, parent.location, None);
        }
        if has_place {
            let key = self.key(id)?;
            let body = world.object(key)?;
            let (root, is_flying) = (body.root(), Flight::is_fast(body.flight().velocity()));
            world.enter_world(key, root, !is_flying)?;
            if is_flying {
                guess_floor(world, key)?;
            }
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
        let Description { stamps, state, velocity, omega, autonomous, .. } = description;
        let (instance, place) = (stamps.instance, self.place_update(id, &description));
        self.forgetting.start_again(id);
        if description.parent.is_none() {
            self.forgetting.holders.remove(&id);
        }
        let look = ObjDesc { swaps: description.swaps, paint: description.paint };
        self.handle(world, id, Message::Dress { look, instance, stamp: stamps.look });
        self.handle(world, place.0, place.1);
        if let Some(movement) = description.movement {
            let (stamp, control) = (stamps.movement, stamps.control);
            let update = MovementUpdate { movement, autonomous, instance, stamp, control };
            self.handle(world, id, Message::Movement(update));
        }
        self.handle(world, id, Message::State { state, instance, stamp: stamps.state });
        self.handle(world, id, Message::Vector { velocity, omega, instance, stamp: stamps.vector });
    }

    /// The message that puts an object where a description has it, and the id that this is about.
    fn place_update(&self, id: ServerId, description: &Description) -> (ServerId, Message) {
        let Description { stamps, placement, .. } = *description;
        let (instance, stamp) = (stamps.instance, stamps.position);
        match (description.parent, description.place()) {
            (Some(Link { id: parent, location }), _) => {
                let instance = self.get(parent).map_or(instance, |it| it.stamps.instance);
                (parent, Message::Parent { child: id, location, placement, instance, stamp })
            }
            (None, Some(position)) => {
                let (on_ground, teleport, forced) = (true, stamps.teleport, stamps.forced);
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
            (None, None) => (id, Message::Pickup { instance, stamp }),
        }
    }
}

/// Gives a new object the parts of its description that need nothing but itself.
fn set_numbers(world: &mut World, key: ObjectKey, it: &Description) -> Result<(), WorldError> {
    world.edit(key, |body, _| {
        body.set_sound_table(it.sound_table);
        body.set_material(it.friction, it.elasticity);
        body.effects_mut().set_omega(it.omega)?;
        body.set_default_script(it.default_script, it.default_script_intensity)?;
        if it.translucency != 0.0 {
            body.effects_mut().set_base_translucency(it.translucency)?;
        }
        Ok(())
    })?
}
