//! The server's objects by their ids: descriptions, stamps, messages that wait, and the anchor.

mod describe;
mod description;
mod message;
mod notice;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod state_word;
mod update;
mod waiting;

use acanim_csequence::NotFinite;
pub use description::{Description, Role};
use educe::Educe;
use glam::Vec3;
pub use message::Message;
pub use notice::Notice;
use notice::Notices;
use rustc_hash::FxHashMap;
use waiting::{Claims, Waiting};

use crate::error::WorldError;
use crate::keys::{Due, Input};
use crate::world::{ObjectKey, World};
use acanim_wire::{Anchor, CellId, Place, ServerId, Stamps, StateWord};

/// What the server has said of one of its objects, beyond what the world keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Known {
    /// The object in the world.
    pub key: ObjectKey,
    /// What kind of thing it is.
    pub role: Role,
    /// The latest of each of its stamps.
    pub stamps: Stamps,
    /// Its state word, with the bits that only the host acts on.
    pub state: StateWord,
    /// The cell of its latest position, or the one that [`Roster::set_player_cell`] named.
    pub cell: CellId,
}

/// Keeps a [`World`] in step with a server. The host decodes each message into a [`Message`]; the
/// roster drops stale ones, holds back early ones, and makes the world's calls for the rest.
///
/// Use it with one world throughout.
///
/// ```
/// use acanim_runtime::dat_schema::sample;
/// use acanim_runtime::wire::{CellId, Position};
/// use acanim_runtime::{Description, Roster, ServerId, World, WorldOptions};
///
/// let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
/// let mut roster = Roster::new();
/// let position = Position { cell: CellId(0xA9B4_0001), ..Position::default() };
/// let door = Description { setup: sample::DOOR.into(), position, ..Description::default() };
/// roster.receive(&mut world, ServerId(7), door.into())?;
/// assert!(world.object(roster.get(ServerId(7)).unwrap().key)?.is_in_world());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub struct Roster {
    known: FxHashMap<ServerId, Known>,
    player: Option<ServerId>,
    anchor: Option<Anchor>,
    waiting: Waiting,
    claims: Claims,
    /// Messages whose object has just been made, the next to be handled last.
    released: Vec<(ServerId, Message)>,
    notices: Notices,
}

impl Roster {
    /// A roster that knows no objects. Its anchor will be the block of the first position.
    pub fn new() -> Self {
        Self::default()
    }

    /// What is known of an object, unless it hasn't been described or has been deleted.
    pub fn get(&self, id: ServerId) -> Option<&Known> {
        self.known.get(&id)
    }

    /// The local player, once it has been described.
    pub fn player(&self) -> Option<&Known> {
        self.get(self.player?)
    }

    /// The block whose corner is the origin of the world's space.
    pub fn anchor(&self) -> Option<Anchor> {
        self.anchor
    }

    /// How many messages are waiting for an object.
    pub fn waiting_messages(&self) -> usize {
        self.waiting.len()
    }

    /// Handles a message about the object `id`, and any that were waiting for it. Returns what the
    /// host still has to know or do.
    ///
    /// # Errors
    /// A number isn't finite, a list is over its limit, a Setup can't be loaded, an object can't be
    /// attached as it says, or too many messages are waiting. Nothing changes.
    pub fn receive(
        &mut self,
        world: &mut World,
        id: ServerId,
        message: Message,
    ) -> Result<&[Notice], WorldError> {
        message.check(id)?;
        self.notices.0.clear();
        self.waiting.expire(world.now());
        self.claims.expire(world.now());
        self.handle(world, id, message)?;
        while let Some((id, message)) = self.released.pop() {
            let outcome = self.handle(world, id, message);
            self.notices.refused_if(id, outcome);
        }
        Ok(&self.notices.0)
    }

    /// Does [`World::input`] for the local player. Returns any refusal, and any message to send.
    ///
    /// # Errors
    /// The local player hasn't been described or has no motion table, or a number isn't finite.
    pub fn input(&mut self, world: &mut World, input: Input) -> Result<&[Notice], WorldError> {
        let (id, key) =
            self.player.zip(self.player().map(|it| it.key)).ok_or(WorldError::NoPlayer)?;
        let response = world.input(key, input)?;
        self.notices.0.clear();
        self.notices.refused_if(id, response.refusal.map_or(Ok(()), |error| Err(error.into())));
        response.due.map_or(Ok(()), |due| self.send(world, due))?;
        Ok(&self.notices.0)
    }

    fn send(&mut self, world: &World, due: Due) -> Result<(), WorldError> {
        let player = world.object(self.player().ok_or(WorldError::NoPlayer)?.key)?;
        self.notices.0.push(Notice::Send(due.message(player.body(), self.player_place(world)?)));
        Ok(())
    }

    /// Where the local player is, as the server would have it: for the host's position reports.
    ///
    /// # Errors
    /// The local player hasn't been described.
    pub fn player_place(&self, world: &World) -> Result<Place, WorldError> {
        let Known { key, stamps, cell, .. } = *self.player().ok_or(WorldError::NoPlayer)?;
        let position = self.anchor.unwrap_or_default().position(world.object(key)?.root(), cell);
        Ok(Place { position, stamps: stamps.into() })
    }

    /// Says which cell the local player has walked into. Only the host's collision knows that
    /// indoors; given any outdoor cell, the roster works out the right one from the root.
    pub fn set_player_cell(&mut self, cell: CellId) {
        if let Some(player) = self.player.and_then(|id| self.known.get_mut(&id)) {
            player.cell = cell;
        }
    }

    /// Moves the anchor, and shifts the whole world to match. Returns the shift, which the host adds
    /// to whatever it has placed itself.
    ///
    /// # Errors
    /// As for [`World::shift`].
    pub fn set_anchor(&mut self, world: &mut World, anchor: Anchor) -> Result<Vec3, WorldError> {
        let shift = anchor.corner_of(self.anchor.unwrap_or(anchor));
        if shift != Vec3::ZERO {
            world.shift(shift)?;
        }
        self.anchor = Some(anchor);
        Ok(shift)
    }

    /// Does [`Self::set_anchor`] with the local player's block, if the player has strayed more than
    /// a block from the anchor's. Call it once a frame to keep roots precise anywhere on the map.
    ///
    /// # Errors
    /// The local player hasn't been described.
    pub fn follow_player(&mut self, world: &mut World) -> Result<Vec3, WorldError> {
        let block = self.player_place(world)?.position.cell.block();
        match self.anchor {
            Some(anchor) if !anchor.adjoins(block) => self.set_anchor(world, block),
            _ => Ok(Vec3::ZERO),
        }
    }

    /// The anchor, which is this cell's block if there is none yet.
    fn anchor_for(&mut self, cell: CellId) -> Anchor {
        *self.anchor.get_or_insert(cell.block())
    }

    /// An object that the host has removed from the world itself counts as unknown.
    fn find(&self, world: &World, id: ServerId) -> Option<Known> {
        self.get(id).copied().filter(|known| world.get(known.key).is_some())
    }
}

fn require_finite(is_finite: bool, what: &'static str) -> Result<(), WorldError> {
    Ok(NotFinite::unless(is_finite, what)?)
}
