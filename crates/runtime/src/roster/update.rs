//! Which messages count, by their stamps, and what each one does.

use acanim_dat_schema::Frame;
use glam::Vec3;

use super::{Description, Known, Message, Notice, Role, Roster, state_word};
use crate::body::is_near;
use crate::error::WorldError;
use crate::keys::Due;
use crate::world::{ObjectKey, World};
use acanim_movement::CorrectionLimit;
use acanim_wire::{Anchor, Order, ServerMovement};
use acanim_wire::{MovementUpdate, PartSwap, PositionUpdate, ServerId};

/// The client's fastest object, in metres a second.
const MAX_SPEED: f64 = 50.0;

/// Whether a message counted. One that is `Stale` may still have left a stamp.
#[derive(PartialEq)]
enum Outcome {
    Taken,
    Stale,
}

impl Roster {
    pub(super) fn handle(
        &mut self,
        world: &mut World,
        id: ServerId,
        message: Message,
    ) -> Result<(), WorldError> {
        if let Some(awaited) = self.awaited(world, id, &message) {
            self.waiting.push(awaited, (id, message), world.now()).map_err(WorldError::Limit)?;
            self.notices.0.push(Notice::Waits(awaited));
            return Ok(());
        }
        let known = self.find(world, id);
        let instances = known.map(|known| known.stamps.instance).zip(message.instance());
        let outcome = match (message, known) {
            (Message::Replace(description), _) => self.take_description(world, id, &description)?,
            _ if instances.is_some_and(|(own, its)| own.is_newer_than(its)) => Outcome::Stale,
            (Message::Describe(description), _)
                if instances.is_none_or(|(own, its)| own != its) =>
            {
                self.take_description(world, id, &description)?
            }
            (message, Some(known)) => self.update(world, id, known, message)?,
            (_, None) => Outcome::Stale,
        };
        if outcome == Outcome::Stale {
            self.notices.0.push(Notice::Stale(id));
        }
        Ok(())
    }

    fn take_description(
        &mut self,
        world: &mut World,
        id: ServerId,
        description: &Description,
    ) -> Result<Outcome, WorldError> {
        self.make(world, id, description).map(|()| Outcome::Taken)
    }

    /// The object that has to be described before a message can be handled, if there is one.
    fn awaited(&self, world: &World, id: ServerId, message: &Message) -> Option<ServerId> {
        let unless_known = |id| self.find(world, id).is_none().then_some(id);
        if let Message::Describe(description) | Message::Replace(description) = message {
            return unless_known(description.parent?.id);
        }
        let Some(known) = self.find(world, id) else { return Some(id) };
        let (own, its) = (known.stamps.instance, message.instance()?);
        match *message {
            _ if its.is_newer_than(own) => Some(id),
            Message::Parent { child, .. } if its == own => unless_known(child),
            _ => None,
        }
    }

    /// Handles a message for the present instance. Its stamps are kept only if it doesn't fail.
    fn update(
        &mut self,
        world: &mut World,
        id: ServerId,
        mut known: Known,
        message: Message,
    ) -> Result<Outcome, WorldError> {
        let (key, is_local) = (known.key, known.role == Role::LocalPlayer);
        let stamps = &mut known.stamps;
        match message {
            Message::Describe(description) => {
                self.update_from(world, id, *description);
                return Ok(Outcome::Taken);
            }
            Message::Position(update) => return self.take_position(world, id, known, &update),
            Message::Movement(update) => return self.take_movement(world, id, known, &update),
            Message::Parent { child, location, placement, stamp, .. } => {
                let mut held = self.find(world, child).ok_or(WorldError::NoSuchObject)?;
                if !held.stamps.position.advance_to(stamp) {
                    return Ok(Outcome::Stale);
                }
                world.attach(held.key, key, location, placement)?;
                self.known.insert(child, held);
            }
            Message::Delete { .. } if !is_local => {
                return self.delete(world, id, key).map(|()| Outcome::Taken);
            }
            Message::State { state, stamp, .. } if stamps.state.advance_to(stamp) => {
                state_word::apply(state, world, key)?;
                known.state = state;
            }
            Message::Vector { velocity, omega, stamp, .. } if stamps.vector.advance_to(stamp) => {
                if !is_local {
                    world.set_omega(key, omega)?;
                    self.note_velocity(id, key, velocity);
                }
            }
            Message::Look { swaps, stamp, .. } if stamps.look.advance_to(stamp) => {
                self.swap_parts(world, id, key, &swaps);
            }
            Message::Pickup { stamp, .. } if stamps.position.advance_to(stamp) => {
                let_go_of(world, key)?;
                world.leave_world(key)?;
            }
            Message::Script(script) => world.play_script(key, script)?,
            Message::ScriptType(kind, intensity) => {
                _ = world.play_script_type(key, kind, intensity)?;
            }
            Message::Sound { sound_type, volume } => {
                self.notices.0.push(Notice::Sound { key, sound_type, volume });
            }
            _ => return Ok(Outcome::Stale),
        }
        self.known.insert(id, known);
        Ok(Outcome::Taken)
    }

    pub(super) fn delete(
        &mut self,
        world: &mut World,
        id: ServerId,
        key: ObjectKey,
    ) -> Result<(), WorldError> {
        world.remove(key)?;
        self.known.remove(&id);
        self.notices.0.push(Notice::Removed(id, key));
        Ok(())
    }

    fn take_movement(
        &mut self,
        world: &mut World,
        id: ServerId,
        mut known: Known,
        update: &MovementUpdate,
    ) -> Result<Outcome, WorldError> {
        let stamps = &mut known.stamps;
        let counts = stamps.movement.advance_to(update.stamp)
            && !stamps.control.is_newer_than(update.control);
        if counts {
            stamps.control = update.control;
            let anchor = self.anchor_of(&update.movement);
            world.apply_movement(known.key, &update.movement, update.autonomous, anchor)?;
        }
        self.known.insert(id, known);
        Ok(if counts { Outcome::Taken } else { Outcome::Stale })
    }

    /// The anchor that places a movement's point, if it has one.
    pub(super) fn anchor_of(&mut self, movement: &ServerMovement) -> Anchor {
        let point =
            if let Order::Errand { errand, .. } = movement.order { errand.point() } else { None };
        point.map(|point| self.anchor_for(point.cell)).unwrap_or_default()
    }

    fn take_position(
        &mut self,
        world: &mut World,
        id: ServerId,
        mut known: Known,
        update: &PositionUpdate,
    ) -> Result<Outcome, WorldError> {
        let (key, is_local, stamps) =
            (known.key, known.role == Role::LocalPlayer, &mut known.stamps);
        let is_forced = is_local && stamps.forced.advance_to(update.forced);
        let is_newer = is_forced || update.stamp.is_newer_than(stamps.position);
        if !is_newer || stamps.teleport.is_newer_than(update.teleport) {
            self.known.insert(id, known);
            return Ok(Outcome::Stale);
        }
        stamps.position = update.stamp;
        let is_teleport = !is_forced && stamps.teleport.advance_to(update.teleport);
        let root = self.anchor_for(update.position.cell).root(update.position);
        let_go_of(world, key)?;
        let object = world.object(key)?;
        let (is_in_world, own) = (object.is_in_world(), object.root());
        if !is_forced && object.actor().sequencer().sequence().current().is_none() {
            world.set_placement(key, update.placement)?;
        }
        // A player who is put back keeps looking the same way.
        let root = if is_forced { Frame::new(root.origin, own.rotation) } else { root };
        if !is_in_world {
            world.enter_world(key, root, update.on_ground)?;
        }
        if is_teleport {
            world.teleport(key, root, update.on_ground)?;
        } else if is_forced {
            world.set_root(key, root)?;
        } else if is_in_world && !is_local && update.on_ground {
            correct(world, &known, root, update.position.cell.is_indoors())?;
        }
        // The local player is where its own client says, unless the server has just put it elsewhere.
        if !is_local || !is_in_world || is_teleport || is_forced {
            known.cell = update.position.cell;
        }
        self.known.insert(id, known);
        if is_local && is_teleport {
            self.send(world, Due::MoveToState)?;
        }
        Ok(Outcome::Taken)
    }

    pub(super) fn note_velocity(&mut self, id: ServerId, key: ObjectKey, velocity: Vec3) {
        let cut = velocity.as_dvec3().clamp_length_max(MAX_SPEED).as_vec3();
        self.notices.0.push(Notice::Velocity(id, key, cut));
    }

    /// A swap that is refused is skipped.
    pub(super) fn swap_parts(
        &mut self,
        world: &mut World,
        id: ServerId,
        key: ObjectKey,
        swaps: &[PartSwap],
    ) {
        for swap in swaps {
            self.notices.refused_if(id, world.set_part_mesh(key, swap.index, swap.mesh));
        }
        self.notices.0.push(Notice::Look(id, key));
    }
}

/// Detaches an object, if it is attached.
fn let_go_of(world: &mut World, key: ObjectKey) -> Result<(), WorldError> {
    if world.object(key)?.attachment().is_some() { world.detach(key) } else { Ok(()) }
}

/// Has an object slide to a server's position. One that isn't being stepped can't, and is put there.
fn correct(
    world: &mut World,
    known: &Known,
    to: Frame,
    is_indoors: bool,
) -> Result<(), WorldError> {
    let body = world.object(known.key)?.body();
    if body.is_static() || !body.is_animated() || !is_near(world.viewer(), body.root().origin) {
        world.clear_corrections(known.key)?;
        return world.set_root(known.key, to);
    }
    let limit = match (is_indoors, known.role) {
        (false, _) => CorrectionLimit::OUTDOORS,
        (true, Role::Player) => CorrectionLimit::PLAYER_INDOORS,
        (true, _) => CorrectionLimit::INDOORS,
    };
    world.correct_to(known.key, to, limit)
}
