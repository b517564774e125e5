//! A roster as a saved file has it. The order of the fields is the file format, here and in
//! [`Message`].

use acanim_dat_schema::LocationId;
use acanim_motiontable::saved::{RestoreError, Since2, VERSION, require};
use acanim_wire::{Anchor, Paint, ServerId, Stamp};
use serde::{Deserialize, Serialize};

use super::waiting::Claim;
use super::{Forgetting, Known, Message, Reporter, Roster};
use crate::world::ObjectKey;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRoster<const V: u32> {
    known: Vec<(ServerId, Known)>,
    player: Option<ServerId>,
    anchor: Option<Anchor>,
    waiting: Vec<SavedQueue>,
    /// The child, the time of the claim, the parent and the location.
    claims: Vec<(ServerId, f64, ObjectKey, LocationId)>,
    additions: Since2<Additions, V>,
}

#[derive(Default, Serialize, Deserialize)]
struct Additions {
    is_teleporting: bool,
    reporter: Reporter,
    forgetting: Forgetting,
    deletions: Vec<(ServerId, (f64, Stamp))>,
    /// The paint, friction and elasticity of each waiting description, in order.
    descriptions: Vec<(Paint, Option<f32>, Option<f32>)>,
}

impl From<&Roster> for Additions {
    fn from(roster: &Roster) -> Self {
        let waiting = roster.waiting.queues.entries.values().flat_map(|(_, queue)| queue);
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
            deletions: roster.deletions.0.entries.clone().into_iter().collect(),
            descriptions: descriptions.collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedQueue {
    awaited: ServerId,
    last_came: f64,
    /// Each with the id that it is about.
    messages: Vec<(ServerId, Message)>,
}

impl From<&Roster> for SavedRoster<VERSION> {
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
            roster.deletions.insert(id, instance, at);
        }
        for SavedQueue { awaited, last_came, messages } in waiting {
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
        for (child, at, parent, location) in claims {
            let has_room = roster.claims.insert(child, Claim { parent, location }, at).is_ok();
            require(at.is_finite() && has_room, "claim")?;
        }
        Ok(roster)
    }
}
