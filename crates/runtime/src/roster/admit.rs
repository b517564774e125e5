//! Which messages count, by their instance and their stamps, and which have to wait.

use acanim_wire::{ServerId, Stamp};

use super::{Message, Notice, Roster};
use crate::error::WorldError;
use crate::limits::DELETIONS;
use crate::world::World;

impl Roster {
    /// Keeps a message for later, drops it, or carries it out. Each of those may give a notice.
    pub(super) fn handle(&mut self, world: &mut World, id: ServerId, message: Message) {
        let outcome = self.try_to_handle(world, id, message);
        if matches!(outcome, Ok(false)) {
            self.notices.push(Notice::Stale(id));
        }
        self.notices.refused_if(id, outcome);
    }

    /// Returns false for a message that is late or repeated.
    fn try_to_handle(
        &mut self,
        world: &mut World,
        id: ServerId,
        message: Message,
    ) -> Result<bool, WorldError> {
        let own = self.get(id).map(|known| known.stamps.instance);
        if let Message::Delete { instance } = message {
            let was_waiting = self.drop_what_waits(id, instance);
            if was_waiting && own.is_none() {
                self.note_deletion(id, instance, world.now());
                return Ok(true);
            }
        }
        // Only a description can bring back the instance that was deleted.
        let deleted = || self.deletions.entries().get(&id).map(|&(_, instance)| instance);
        let is_late = || deleted().is_some_and(|it| !message.is_for_later_than(it));
        if own.is_none() && !message.is_description() && is_late() {
            return Ok(false);
        }
        if let Some(awaited) = self.awaited(id, &message) {
            self.waiting.push(awaited, (id, message), world.now()).map_err(WorldError::Limit)?;
            self.notices.push(Notice::Waits(awaited));
            return Ok(true);
        }
        let is_old = own.zip(message.instance()).is_some_and(|(own, its)| own.is_newer_than(its));
        match message {
            Message::Replace(description) => self.make(world, id, *description)?,
            _ if is_old => return Ok(false),
            Message::Describe(it) if own != Some(it.stamps.instance) => {
                self.make(world, id, *it)?;
            }
            Message::Position(update) => return self.take_position(world, id, &update),
            message if self.take_stamps(id, &message) => self.update(world, id, message)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn note_deletion(&mut self, id: ServerId, instance: Stamp, now: f64) {
        if let Err(limit) = self.deletions.insert_within(DELETIONS, id, now, instance) {
            tracing::warn!(%limit, "limit met");
        }
    }

    /// Drops whatever waits and would bring a deleted object back. Returns whether its description
    /// was among that.
    fn drop_what_waits(&mut self, id: ServerId, instance: Stamp) -> bool {
        if self.get(id).is_some_and(|known| known.stamps.instance.is_newer_than(instance)) {
            return false;
        }
        let mut had_description = false;
        self.claims.take(id);
        self.waiting.retain(|about, message| {
            let is_own = about == id && !message.is_for_later_than(instance);
            had_description |= is_own && message.is_description();
            !is_own && !matches!(*message, Message::Parent { child, .. } if child == id)
        });
        had_description
    }

    /// The object that has to be described before a message can be handled, if there is one.
    fn awaited(&self, id: ServerId, message: &Message) -> Option<ServerId> {
        let unless_known = |id| self.get(id).is_none().then_some(id);
        if let Message::Describe(description) | Message::Replace(description) = message {
            return unless_known(description.parent?.id);
        }
        let Some(known) = self.get(id) else { return Some(id) };
        let (own, its) = (known.stamps.instance, message.instance()?);
        match *message {
            _ if its.is_newer_than(own) => Some(id),
            Message::Parent { child, .. } if its == own => unless_known(child),
            _ => None,
        }
    }

    /// Keeps the stamps of a message for the present instance, and returns whether it counts.
    fn take_stamps(&mut self, id: ServerId, message: &Message) -> bool {
        let stamped = if let Message::Parent { child, .. } = *message { child } else { id };
        let Some(stamps) = self.known.get_mut(&stamped).map(|known| &mut known.stamps) else {
            return false;
        };
        match *message {
            Message::Movement(ref it) => {
                let counts = stamps.movement.advance_to(it.stamp)
                    && !stamps.control.is_newer_than(it.control);
                if counts {
                    stamps.control = it.control;
                }
                counts
            }
            Message::State { stamp, .. } => stamps.state.advance_to(stamp),
            Message::Vector { stamp, .. } => stamps.vector.advance_to(stamp),
            Message::Look { stamp, .. } | Message::Dress { stamp, .. } => {
                stamps.look.advance_to(stamp)
            }
            Message::Parent { stamp, .. } | Message::Pickup { stamp, .. } => {
                stamps.position.advance_to(stamp)
            }
            Message::Delete { .. } => self.player != Some(id),
            _ => true,
        }
    }
}
