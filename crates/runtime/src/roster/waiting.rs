//! What has come before the object that it concerns: messages, and parents' claims on children.
//! Deletions are kept in the same way, to know a message that comes after its object has gone.

use std::collections::{BTreeMap, BTreeSet};

use acanim_csequence::Limit;
use acanim_dat_schema::LocationId;
use acanim_wire::ServerId;
use educe::Educe;

use super::Message;
use crate::limits;
use crate::world::ObjectKey;

/// What waits for an object is dropped this many seconds after the last of it came.
const PATIENCE: f64 = 25.0;

/// A Delete can overtake its description by this many seconds at most. After that, a description
/// means that the object has come back.
const OVERTAKING: f64 = 5.0;

/// Something for each of some objects, with the time when it was last added to.
pub(super) type Entries<T> = BTreeMap<ServerId, (f64, T)>;

#[derive(Clone, Debug, Educe)]
#[educe(Default)]
pub(super) struct Expiring<T> {
    entries: Entries<T>,
    /// The same objects, oldest first, so that finding what is overdue reads nothing else.
    by_age: BTreeSet<(i64, ServerId)>,
}

/// A number that sorts as a time does.
fn rank(time: f64) -> i64 {
    time.abs().to_bits() as i64 * time.signum() as i64
}

/// Undoes [`rank`].
fn time_of(rank: i64) -> f64 {
    f64::from_bits(rank.unsigned_abs()).copysign(rank as f64)
}

impl<T> Expiring<T> {
    pub(super) fn entries(&self) -> &Entries<T> {
        &self.entries
    }

    /// Adds or replaces an object's entry, unless there are `limit` others.
    pub(super) fn insert_within(
        &mut self,
        limit: Limit,
        id: ServerId,
        now: f64,
        value: T,
    ) -> Result<(), Limit> {
        self.take(id);
        limit.check(self.entries.len() + 1).map(|()| self.insert(id, now, value))
    }

    /// The object must have no entry.
    fn insert(&mut self, id: ServerId, now: f64, value: T) {
        self.by_age.insert((rank(now), id));
        self.entries.insert(id, (now, value));
    }

    pub(super) fn take(&mut self, id: ServerId) -> Option<T> {
        self.take_timed(id).map(|(_, value)| value)
    }

    fn take_timed(&mut self, id: ServerId) -> Option<(f64, T)> {
        self.entries.remove(&id).inspect(|&(came, _)| _ = self.by_age.remove(&(rank(came), id)))
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.entries.retain(|_, (_, value)| keep(value));
        self.by_age.retain(|(_, id)| self.entries.contains_key(id));
    }

    /// Drops what is overdue, and shows each to `dropped`. If the host's clock has been set far
    /// back, what came before that is dropped too.
    pub(super) fn expire(&mut self, now: f64, mut dropped: impl FnMut(ServerId, &T)) {
        while let Some(id) = self.an_overdue_one(now)
            && let Some(value) = self.take(id)
        {
            dropped(id, &value);
        }
    }

    fn an_overdue_one(&self, now: f64) -> Option<ServerId> {
        let ends = self.by_age.first().into_iter().chain(self.by_age.last());
        let mut overdue = ends.filter(|&&(rank, _)| (now - time_of(rank)).abs() > PATIENCE);
        overdue.next().map(|&(_, id)| id)
    }
}

/// Messages, each with the id that it is about, by the object that they wait for.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiting {
    pub(super) queues: Expiring<Vec<(ServerId, Message)>>,
    pub(super) count: usize,
}

impl Waiting {
    /// Keeps a message about `id` until `awaited` is described.
    pub(super) fn push(
        &mut self,
        awaited: ServerId,
        (id, message): (ServerId, Message),
        now: f64,
    ) -> Result<(), Limit> {
        let queued = self.queues.entries.get(&awaited).map_or(0, |(_, queue)| queue.len());
        limits::WAITING_FOR_ONE.check(queued + 1)?;
        limits::WAITING_MESSAGES.check(self.count + 1)?;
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
        let (last_came, mut queue) = self.queues.take_timed(awaited).unwrap_or_default();
        self.count -= queue.len();
        if now - last_came > OVERTAKING {
            queue.retain(|(_, message)| !matches!(message, Message::Delete { .. }));
        }
        queue
    }

    /// Drops the messages that `keep` says no to, given the id that each is about.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(ServerId, &Message) -> bool) {
        self.count = 0;
        self.queues.retain(|queue| {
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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Claim {
    pub(super) parent: ObjectKey,
    pub(super) location: LocationId,
}
