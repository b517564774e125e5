//! What a server's position does to an object.

use acanim_dat_schema::Frame;
use acanim_movement::{CorrectionLimit, Flight, ObjectFlags};
use acanim_wire::{CellId, PositionUpdate, ServerId, Stamps, StateWord};
use glam::Vec3;

use super::update::let_go_of;
use super::{Notice, Role, Roster};
use crate::body::is_near;
use crate::error::WorldError;
use crate::keys::Due;
use crate::world::{ObjectKey, World};

/// A missile with nobody near it is taken to have been shot from this height, in metres.
const SHOULDER_HEIGHT: f32 = 1.5;

/// What a position is, by its stamps.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ordinary,
    Teleport,
    /// The server puts the local player back.
    Forced,
}

/// Keeps a position's stamps, and says what it is. `None` if it is late or repeated.
fn take_stamps(stamps: &mut Stamps, update: &PositionUpdate, is_local: bool) -> Option<Kind> {
    let is_forced = is_local && stamps.forced.advance_to(update.forced);
    let is_newer = is_forced || update.stamp.is_newer_than(stamps.position);
    if !is_newer || stamps.teleport.is_newer_than(update.teleport) {
        return None;
    }
    stamps.position = update.stamp;
    Some(match is_forced {
        true => Kind::Forced,
        false if stamps.teleport.advance_to(update.teleport) => Kind::Teleport,
        false => Kind::Ordinary,
    })
}

impl Roster {
    /// Returns false for a position that is late or repeated.
    pub(super) fn take_position(
        &mut self,
        world: &mut World,
        id: ServerId,
        update: &PositionUpdate,
    ) -> Result<bool, WorldError> {
        if update.position.cell == CellId(0) {
            return Err(WorldError::Nowhere);
        }
        let is_local = self.player == Some(id);
        let known = self.known.get_mut(&id).ok_or(WorldError::NoSuchObject)?;
        let Some(kind) = take_stamps(&mut known.stamps, update, is_local) else { return Ok(false) };
        let (key, role) = (known.key, known.role);
        let_go_of(world, key)?;
        let object = world.object(key)?;
        let (is_in_world, own) = (object.is_in_world(), object.root());
        // The local player is where its own client says, unless the server has just put it elsewhere.
        if !is_local || !is_in_world || kind != Kind::Ordinary {
            known.cell = update.position.cell;
        }
        if kind != Kind::Forced && object.actor().sequencer().sequence().current().is_none() {
            world.set_placement(key, update.placement)?;
        }
        self.forgetting.holders.remove(&id);
        let mut root = self.anchor_for(update.position.cell).root(update.position);
        if kind == Kind::Forced {
            // A player who is put back keeps looking the same way.
            root.rotation = own.rotation;
        }
        if !is_in_world {
            world.enter_world(key, root, update.on_ground)?;
        }
        match kind {
            Kind::Teleport => world.teleport(key, root, update.on_ground)?,
            Kind::Forced => {
                world.set_root(key, root)?;
                // Otherwise one that is put back in mid-air would stand there, as if on a ledge.
                world.set_on_ground(key, update.on_ground)?;
            }
            Kind::Ordinary if !is_in_world || is_local => {}
            Kind::Ordinary if update.on_ground => correct(world, key, root, limit(update, role))?,
            Kind::Ordinary => self.notices.push(Notice::Airborne(id)),
        }
        if update.on_ground {
            world.edit(key, |body, _| body.floor = root.origin.z)?;
        } else if !is_in_world || kind == Kind::Teleport {
            guess_floor(world, key)?;
        }
        if is_local { self.answer_position(world, kind) } else { Ok(()) }.map(|()| true)
    }

    /// A server waits to hear that the player has arrived where it was put.
    fn answer_position(&mut self, world: &World, kind: Kind) -> Result<(), WorldError> {
        self.reporter.is_forced |= kind == Kind::Forced;
        self.report_if_forced(world);
        if kind == Kind::Teleport { self.send(world, Due::MoveToState) } else { Ok(()) }
    }
}

fn limit(update: &PositionUpdate, role: Role) -> CorrectionLimit {
    match (update.position.cell.is_indoors(), role) {
        (false, _) => CorrectionLimit::OUTDOORS,
        (true, Role::Player) => CorrectionLimit::PLAYER_INDOORS,
        (true, _) => CorrectionLimit::INDOORS,
    }
}

/// Has an object slide to a position on the ground, once it has landed. One that isn't being stepped,
/// or that hangs in the air and will never land, is put there at once.
fn correct(
    world: &mut World,
    key: ObjectKey,
    to: Frame,
    limit: CorrectionLimit,
) -> Result<(), WorldError> {
    let body = world.object(key)?;
    let is_stepped =
        !body.is_static() && body.is_animated() && is_near(world.viewer(), body.root().origin);
    let will_stand = body.actor().is_on_ground() || (body.can_fall() && !body.is_hidden());
    if is_stepped && will_stand {
        world.correct_to(key, to, limit)
    } else {
        world.edit(key, |body, events| body.settle_at(to, events))?
    }
}

/// An object that appears in the air has never been on the ground. It takes the floor of the nearest
/// creature that stands lower and is being stepped, which for a missile is usually its shooter.
pub(super) fn guess_floor(world: &mut World, key: ObjectKey) -> Result<(), WorldError> {
    let body = world.object(key)?;
    let (origin, flight) = (body.root().origin, body.flight());
    let is_missile = flight.state.contains(StateWord::MISSILE);
    // Something that only moves along the level, such as a creature at a run, is on its floor.
    let floor = if !is_missile && flight.velocity().z == 0.0 && Flight::is_fast(flight.velocity()) {
        origin.z
    } else {
        let alone = origin.z - if is_missile { SHOULDER_HEIGHT } else { 0.0 };
        floor_of_nearest_creature(world, key, origin).unwrap_or(alone)
    };
    world.edit(key, |body, _| body.floor = floor)
}

fn floor_of_nearest_creature(world: &World, key: ObjectKey, origin: Vec3) -> Option<f32> {
    let below = world.active().filter(|&(other, it)| {
        let is_creature = it.flags().contains(ObjectFlags::CREATURE) && it.is_in_world();
        other != key
            && is_creature
            && it.floor < origin.z
            && is_near(Some(origin), it.root().origin)
    });
    let distances = below.map(|(_, it)| (it.root().origin.distance_squared(origin), it.floor));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, floor)| floor)
}
