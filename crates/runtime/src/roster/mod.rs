//! The server's objects by their ids: descriptions, stamps, messages that wait, and the anchor.

mod admit;
mod describe;
mod description;
mod forget;
mod message;
mod notice;
mod player;
mod position;
mod report;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod update;
mod waiting;
mod whole;

pub use description::{Description, Role};
use educe::Educe;
use forget::Forgetting;
use glam::Vec3;
pub use message::Message;
pub use notice::Notice;
use notice::Notices;
use report::Reporter;
use rustc_hash::FxHashMap;
use waiting::{Claim, Expiring, Waiting};

use crate::error::WorldError;
use crate::world::{ObjectKey, ProblemKind, World};
use acanim_wire::{Anchor, CellId, ServerId, Stamp, Stamps, StateWord};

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
    /// Its latest state word.
    pub state: StateWord,
    /// The cell of its latest position, or the one that [`Roster::set_player_cell`] named.
    pub cell: CellId,
}

/// Keeps a [`World`] in step with a server. Give it each message, whole or as a [`Message`]. It
/// drops stale ones, holds back early ones, and makes the world's calls for the rest.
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
    /// The id that the server has given the local player, which may not have been described yet.
    player: Option<ServerId>,
    is_teleporting: bool,
    reporter: Reporter,
    anchor: Option<Anchor>,
    waiting: Waiting,
    /// The latest claim on each child.
    claims: Expiring<Claim>,
    /// The instance of each object that has lately been deleted.
    deletions: Expiring<Stamp>,
    forgetting: Forgetting,
    /// The world's count of removed objects, as of the last look for dead keys.
    removals_seen: Option<u64>,
    /// Messages whose object has just been made, the next to be handled last.
    released: Vec<(ServerId, Message)>,
    notices: Notices,
}

impl Roster {
    /// A roster that knows no objects. Its anchor will be the block of the first position.
    pub fn new() -> Self {
        Self::default()
    }

    /// What is known of an object, unless it hasn't been described or has been deleted or forgotten.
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
        self.waiting.count
    }

    /// Handles a message about the object `id`, and any that were waiting for it. Returns what the
    /// host still has to know or do. A message that can't be carried out gives a notice too.
    ///
    /// # Errors
    /// The message itself is wrong: a number isn't finite, a rotation is zero, a list is over its
    /// limit, or an object would hold itself. Nothing changes.
    pub fn receive(
        &mut self,
        world: &mut World,
        id: ServerId,
        message: Message,
    ) -> Result<&[Notice], WorldError> {
        self.receive_all(world, id, [message])
    }

    fn receive_all<const N: usize>(
        &mut self,
        world: &mut World,
        id: ServerId,
        messages: [Message; N],
    ) -> Result<&[Notice], WorldError> {
        messages.iter().try_for_each(|message| message.check(id))?;
        self.answer(world, |roster, world| {
            messages.into_iter().for_each(|message| roster.handle(world, id, message));
            while let Some((id, message)) = roster.released.pop() {
                roster.handle(world, id, message);
            }
            Ok(())
        })
    }

    /// Runs a call, and returns its notices. What the world refuses during it is a notice too.
    fn answer(
        &mut self,
        world: &mut World,
        call: impl FnOnce(&mut Self, &mut World) -> Result<(), WorldError>,
    ) -> Result<&[Notice], WorldError> {
        self.tidy(world);
        let (outcome, problems) = world.divert_problems(|world| call(self, world));
        for problem in problems {
            let id = problem.key.and_then(|key| world.get(key)?.id()).unwrap_or(ServerId(0));
            match problem.kind {
                ProblemKind::Refused(error) => self.notices.push(Notice::Refused(id, error)),
                ProblemKind::Limit(limit) => {
                    self.notices.push(Notice::Refused(id, WorldError::Limit(limit)));
                }
                // Sinks only run during a frame.
                ProblemKind::Sink(_) => {}
            }
        }
        outcome.map(|()| self.notices.show())
    }

    /// Drops what is out of date: notices that were shown, what has waited too long, and objects that
    /// the host has removed from the world itself.
    fn tidy(&mut self, world: &World) {
        self.notices.drop_shown();
        self.waiting.expire(world.now());
        self.claims.expire(world.now(), |id, _| tracing::debug!(%id, "child never came"));
        self.deletions.expire(world.now(), |_, _| {});
        if self.removals_seen.replace(world.named_removals) != Some(world.named_removals) {
            self.known.retain(|_, known| world.get(known.key).is_some());
            self.forgetting.retain(|id| self.known.contains_key(&id));
        }
    }

    /// Takes the notices of the latest call. This is how to get those of [`Self::follow_player`] and
    /// [`Self::report_position`] at once; otherwise they come with the next message's or input's.
    pub fn take_notices(&mut self) -> impl Iterator<Item = Notice> {
        self.notices.take()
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

    /// The anchor, which is this cell's block if there is none yet.
    fn anchor_for(&mut self, cell: CellId) -> Anchor {
        *self.anchor.get_or_insert(cell.block())
    }
}
