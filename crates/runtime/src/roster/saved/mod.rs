//! A roster as a saved file has it. The order of the fields is the file format.

mod message;

use acanim_dat_schema::LocationId;
use acanim_motiontable::saved::{RestoreError, require};
use message::SavedMessage;
use serde::{Deserialize, Serialize};

use super::waiting::Claim;
use super::{Known, Message, Role, Roster, ServerId, StateWord};
use crate::wire::saved::saved_stamps;
use crate::wire::{Anchor, CellId};
use crate::world::saved::SavedKey;

/// A file names a role by its place here.
const ROLES: [Role; 4] = [Role::Thing, Role::Creature, Role::Player, Role::LocalPlayer];

#[derive(Clone, Copy, Serialize, Deserialize)]
struct SavedRole(u8);

impl From<Role> for SavedRole {
    fn from(role: Role) -> Self {
        Self(ROLES.iter().take_while(|&&it| it != role).count() as u8)
    }
}

impl SavedRole {
    fn restore(self) -> Result<Role, RestoreError> {
        ROLES.get(usize::from(self.0)).copied().ok_or(RestoreError::Invalid("role"))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRoster {
    known: Vec<SavedKnown>,
    player: Option<u32>,
    anchor: Option<u16>,
    waiting: Vec<SavedQueue>,
    /// The child, the time of the claim, the parent and the location.
    claims: Vec<(u32, f64, SavedKey, u32)>,
}

#[derive(Serialize, Deserialize)]
struct SavedKnown {
    id: u32,
    key: SavedKey,
    role: SavedRole,
    stamps: [u16; 9],
    state: u32,
    cell: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedQueue {
    awaited: u32,
    last_came: f64,
    /// Each with the id that it is about.
    messages: Vec<(u32, SavedMessage)>,
}

impl From<&Roster> for SavedRoster {
    fn from(roster: &Roster) -> Self {
        let known = |(id, it): (&ServerId, &Known)| SavedKnown {
            id: id.0,
            key: it.key.into(),
            role: it.role.into(),
            stamps: saved_stamps(it.stamps),
            state: it.state.bits(),
            cell: it.cell.0,
        };
        let mut known: Vec<_> = roster.known.iter().map(known).collect();
        known.sort_unstable_by_key(|known| known.id);
        let queues =
            roster.waiting.queues.entries.iter().map(|(id, (last_came, queue))| SavedQueue {
                awaited: id.0,
                last_came: *last_came,
                messages: queue.iter().map(|(id, message)| (id.0, message.into())).collect(),
            });
        let claims = roster.claims.0.entries.iter();
        Self {
            known,
            player: roster.player.map(|id| id.0),
            anchor: roster.anchor.map(|anchor| anchor.0),
            waiting: queues.collect(),
            claims: claims
                .map(|(id, &(at, it))| (id.0, at, it.parent.into(), it.location.0))
                .collect(),
        }
    }
}

impl SavedRoster {
    /// What waits goes through the same checks and limits as when it came.
    pub(crate) fn restore(self) -> Result<Roster, RestoreError> {
        let (player, anchor) = (self.player.map(ServerId), self.anchor.map(Anchor));
        let mut roster = Roster { player, anchor, ..Roster::new() };
        for SavedKnown { id, key, role, stamps, state, cell } in self.known {
            let (key, stamps, state) =
                (key.into(), stamps.into(), StateWord::from_bits_retain(state));
            let known = Known { key, role: role.restore()?, stamps, state, cell: CellId(cell) };
            roster.known.insert(ServerId(id), known);
        }
        for SavedQueue { awaited, last_came, messages } in self.waiting {
            for (id, message) in messages {
                let (id, message): (_, Message) = (ServerId(id), message.restore()?);
                let is_sound = last_came.is_finite() && message.check(id).is_ok();
                let has_room =
                    roster.waiting.push(ServerId(awaited), (id, message), last_came).is_ok();
                require(is_sound && has_room, "waiting message")?;
            }
        }
        for (child, at, parent, location) in self.claims {
            let claim = Claim { parent: parent.into(), location: LocationId(location) };
            require(
                at.is_finite() && roster.claims.insert(ServerId(child), claim, at).is_ok(),
                "claim",
            )?;
        }
        Ok(roster)
    }
}
