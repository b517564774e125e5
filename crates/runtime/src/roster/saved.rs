//! A roster as a saved file has it. The order of the fields is the file format, here and in
//! [`Message`].

use std::collections::BTreeMap;

use acanim_motiontable::saved::{RestoreError, Since2, VERSION, require};
use acanim_wire::{Anchor, Paint, ServerId, Stamp};
use serde::{Deserialize, Serialize};

use super::waiting::{Claim, Entries};
use super::{Forgetting, Known, Message, Reporter, Roster};
use crate::limits::CLAIMS;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRoster<const V: u32> {
    known: BTreeMap<ServerId, Known>,
    player: Option<ServerId>,
    anchor: Option<Anchor>,
    waiting: Entries<Vec<(ServerId, Message)>>,
    claims: Entries<Claim>,
    additions: Since2<Additions, V>,
}

#[derive(Default, Serialize, Deserialize)]
struct Additions {
    is_teleporting: bool,
    reporter: Reporter,
    forgetting: Forgetting,
    deletions: Entries<Stamp>,
    /// The paint, friction and elasticity of each waiting description, in order.
    descriptions: Vec<(Paint, Option<f32>, Option<f32>)>,
}

impl From<&Roster> for Additions {
    fn from(roster: &Roster) -> Self {
        let waiting = roster.waiting.queues.entries().values().flat_map(|(_, queue)| queue);
        let descriptions = waiting.filter_map(|(_, message)| match message {
            Message::Describe(it) | Message::Replace(it) => {
                Some((it.paint.clone(), it.friction, it.elasticity))
            }
            _ => None,
        });
        Self {
            is_teleporting: roster.is_teleporting,
            reporter: roster.reporter,
            forgetting: roster.forgetting.clone(),
            deletions: roster.deletions.entries().clone(),
            descriptions: descriptions.collect(),
        }
    }
}

impl From<&Roster> for SavedRoster<VERSION> {
    fn from(roster: &Roster) -> Self {
        Self {
            known: roster.known.clone().into_iter().collect(),
            player: roster.player,
            anchor: roster.anchor,
            waiting: roster.waiting.queues.entries().clone(),
            claims: roster.claims.entries().clone(),
            additions: Since2(roster.into()),
        }
    }
}

impl<const V: u32> SavedRoster<V> {
    /// What waits goes through the same checks and limits as when it came.
    pub(crate) fn restore(self) -> Result<Roster, RestoreError> {
        let Self { known, player, anchor, waiting, claims, additions: Since2(additions) } = self;
        let Additions { is_teleporting, reporter, forgetting, deletions, descriptions } = additions;
        let known = known.into_iter().collect();
        let mut roster =
            Roster { known, player, anchor, is_teleporting, reporter, forgetting, ..Roster::new() };
        let mut descriptions = descriptions.into_iter();
        for (id, (at, instance)) in deletions {
            require(at.is_finite(), "deletion")?;
            roster.note_deletion(id, instance, at);
        }
        for (awaited, (last_came, messages)) in waiting {
            for (id, mut message) in messages {
                if let Message::Describe(it) | Message::Replace(it) = &mut message {
                    (it.paint, it.friction, it.elasticity) =
                        descriptions.next().unwrap_or_default();
                }
                let is_sound = last_came.is_finite() && message.check(id).is_ok();
                let has_room = roster.waiting.push(awaited, (id, message), last_came).is_ok();
                require(is_sound && has_room, "waiting message")?;
            }
        }
        for (child, (at, claim)) in claims {
            let has_room = roster.claims.insert_within(CLAIMS, child, at, claim).is_ok();
            require(at.is_finite() && has_room, "claim")?;
        }
        Ok(roster)
    }
}
