//! What has come before the object that it concerns: messages, and parents' claims on children.
//! Also the deletions by which a message that comes after its object is known.

use std::collections::BTreeMap;

use acanim_csequence::Limit;
use acanim_dat_schema::LocationId;
use educe::Educe;

use super::Message;
use crate::limits;
use crate::world::ObjectKey;
use acanim_wire::{ServerId, Stamp};

/// What waits for an object is dropped this many seconds after the last of it came.
const PATIENCE: f64 = 25.0;

/// A Delete can overtake its description by this many seconds at most. After that, a description
/// means that the object has come back.
const OVERTAKING: f64 = 5.0;

/// Something for each of the objects that are awaited, with the time when it was last added to.
#[derive(Clone, Debug, Educe)]
#[educe(Default)]
pub(super) struct Expiring<T> {
    pub(super) entries: BTreeMap<ServerId, (f64, T)>,
    /// Every entry's time is between these, so until one is overdue there is nothing to look for.
    #[educe(Default = f64::INFINITY)]
    oldest: f64,
    #[educe(Default = f64::NEG_INFINITY)]
    newest: f64,
}

impl<T> Expiring<T> {
    pub(super) fn insert(&mut self, id: ServerId, now: f64, value: T) {
        (self.oldest, self.newest) = (self.oldest.min(now), self.newest.max(now));
        self.entries.insert(id, (now, value));
    }

    fn take(&mut self, id: ServerId) -> Option<T> {
        self.entries.remove(&id).map(|(_, value)| value)
    }

    /// Drops what is overdue, and shows each to `dropped`. If the host's clock has been set far
    /// back, what came before that is dropped too.
    fn expire(&mut self, now: f64, mut dropped: impl FnMut(ServerId, &T)) {
        let is_overdue = |came: f64| (now - came).abs() > PATIENCE;
        if self.entries.is_empty() || !(is_overdue(self.oldest) || is_overdue(self.newest)) {
            return;
        }
        self.entries.retain(|&id, (came, value)| {
            if is_overdue(*came) {
                dropped(id, value);
            }
            !is_overdue(*came)
        });
        let times = || self.entries.values().map(|&(came, _)| came);
        self.oldest = times().fold(f64::INFINITY, f64::min);
        self.newest = times().fold(f64::NEG_INFINITY, f64::max);
    }
}

/// Messages, each with the id that it is about, by the object that they wait for.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiting {
    pub(super) queues: Expiring<Vec<(ServerId, Message)>>,
    count: usize,
}

impl Waiting {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// Keeps a message about `id` until `awaited` is described.
    pub(super) fn push(
        &mut self,
        awaited: ServerId,
        (id, message): (ServerId, Message),
        now: f64,
    ) -> Result<(), Limit> {
        let queued = self.queues.entries.get(&awaited).map_or(0, |(_, queue)| queue.len());
        require_room(queued, limits::WAITING_FOR_ONE)?;
        require_room(self.count, limits::WAITING_MESSAGES)?;
        // This drops an old Delete, which would otherwise seem to be as fresh as the new message.
        let mut queue = self.take(awaited, now);
        queue.push((id, message));
        self.count += queue.len();
        self.queues.insert(awaited, now, queue);
        Ok(())
    }

    /// Takes the messages that wait for an object, oldest first. After a long silence, any Delete
    /// among them was meant for an earlier life, and is left out.
    pub(super) fn take(&mut self, awaited: ServerId, now: f64) -> Vec<(ServerId, Message)> {
        let (last_came, mut queue) = self.queues.entries.remove(&awaited).unwrap_or_default();
        self.count -= queue.len();
        if now - last_came > OVERTAKING {
            queue.retain(|(_, message)| !matches!(message, Message::Delete { .. }));
        }
        queue
    }

    /// Drops the messages that `keep` says no to, given the id that each is about.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(ServerId, &Message) -> bool) {
        self.count = 0;
        self.queues.entries.retain(|_, (_, queue)| {
            queue.retain(|(id, message)| keep(*id, message));
            self.count += queue.len();
            !queue.is_empty()
        });
    }

    pub(super) fn expire(&mut self, now: f64) {
        self.queues.expire(now, |id, queue| {
            tracing::debug!(%id, messages = queue.len(), "object never came");
            self.count -= queue.len();
        });
    }
}

/// A parent's word that it holds an object which hasn't been described yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub(super) parent: ObjectKey,
    pub(super) location: LocationId,
}

/// The latest claim on each child.
#[derive(Clone, Debug, Default)]
pub(super) struct Claims(pub(super) Expiring<Claim>);

impl Claims {
    pub(super) fn insert(&mut self, child: ServerId, claim: Claim, now: f64) -> Result<(), Limit> {
        self.0.take(child);
        require_room(self.0.entries.len(), limits::CLAIMS)?;
        self.0.insert(child, now, claim);
        Ok(())
    }

    pub(super) fn take(&mut self, child: ServerId) -> Option<Claim> {
        self.0.take(child)
    }

    pub(super) fn expire(&mut self, now: f64) {
        self.0.expire(now, |id, _| tracing::debug!(%id, "child never came"));
    }
}

/// The instance of each object that has lately been deleted.
#[derive(Clone, Debug, Default)]
pub(super) struct Deletions(pub(super) Expiring<Stamp>);

impl Deletions {
    pub(super) fn insert(&mut self, id: ServerId, instance: Stamp, now: f64) {
        match require_room(self.0.entries.len(), limits::DELETIONS) {
            Ok(()) => self.0.insert(id, now, instance),
            Err(limit) => tracing::warn!(%limit, "limit met"),
        }
    }

    pub(super) fn take(&mut self, id: ServerId) {
        self.0.take(id);
    }

    /// Whether a message was meant for the instance that was deleted. Only a description can bring
    /// that back.
    pub(super) fn outdate(&self, id: ServerId, message: &Message) -> bool {
        let is_for = |&(_, deleted): &(f64, Stamp)| !message.is_for_later_than(deleted);
        self.0.entries.get(&id).is_some_and(is_for) && !message.is_description()
    }

    pub(super) fn expire(&mut self, now: f64) {
        self.0.expire(now, |_, _| {});
    }
}

fn require_room(count: usize, limit: Limit) -> Result<(), Limit> {
    if count < limit.max() { Ok(()) } else { Err(limit) }
}
