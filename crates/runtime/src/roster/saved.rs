//! A roster as a saved file has it. The order of the fields is the file format, here and in
//! [`Message`].

use acanim_dat_schema::LocationId;
use acanim_motiontable::saved::{RestoreError, require};
use acanim_wire::{Anchor, ServerId};
use serde::{Deserialize, Serialize};

use super::waiting::Claim;
use super::{Known, Message, Roster};
use crate::world::ObjectKey;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRoster {
    known: Vec<(ServerId, Known)>,
    player: Option<ServerId>,
    anchor: Option<Anchor>,
    waiting: Vec<SavedQueue>,
    /// The child, the time of the claim, the parent and the location.
    claims: Vec<(ServerId, f64, ObjectKey, LocationId)>,
}

#[derive(Serialize, Deserialize)]
struct SavedQueue {
    awaited: ServerId,
    last_came: f64,
    /// Each with the id that it is about.
    messages: Vec<(ServerId, Message)>,
}

impl From<&Roster> for SavedRoster {
    fn from(roster: &Roster) -> Self {
        let mut known: Vec<_> = roster.known.iter().map(|(&id, &known)| (id, known)).collect();
        known.sort_unstable_by_key(|&(id, _)| id);
        let queue = |(&awaited, (last_came, messages)): (_, &(f64, Vec<_>))| SavedQueue {
            awaited,
            last_came: *last_came,
            messages: messages.clone(),
        };
        let claims = roster.claims.0.entries.iter();
        Self {
            known,
            player: roster.player,
            anchor: roster.anchor,
            waiting: roster.waiting.queues.entries.iter().map(queue).collect(),
            claims: claims.map(|(&id, &(at, it))| (id, at, it.parent, it.location)).collect(),
        }
    }
}

impl SavedRoster {
    /// What waits goes through the same checks and limits as when it came.
    pub(crate) fn restore(self) -> Result<Roster, RestoreError> {
        let Self { known, player, anchor, waiting, claims } = self;
        let known = known.into_iter().collect();
        let mut roster = Roster { known, player, anchor, ..Roster::new() };
        for SavedQueue { awaited, last_came, messages } in waiting {
            for (id, message) in messages {
                let is_sound = last_came.is_finite() && message.check(id).is_ok();
                let has_room = roster.waiting.push(awaited, (id, message), last_came).is_ok();
                require(is_sound && has_room, "waiting message")?;
            }
        }
        for (child, at, parent, location) in claims {
            let has_room = roster.claims.insert(child, Claim { parent, location }, at).is_ok();
            require(at.is_finite() && has_room, "claim")?;
        }
        Ok(roster)
    }
}
