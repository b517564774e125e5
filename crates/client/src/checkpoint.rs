//! Going back to an earlier moment, in memory.

use acanim_particles::EmitterId;
use acanim_presenter::SceneCheckpoint;
use acanim_runtime::{Roster, World};
use acanim_wire::ServerId;
use glam::Vec3;

use crate::client::known_objects;
use crate::{Client, Event};

/// A [`Client`] as it was at one moment.
#[derive(Debug)]
pub struct ClientCheckpoint {
    scene: SceneCheckpoint,
    roster: Roster,
    last_action: u32,
    newest_emitter: Option<EmitterId>,
}

impl Client {
    /// A copy of the client's state, to [rewind](Self::rewind) to. Events and particles are no part
    /// of it.
    pub fn checkpoint(&self) -> ClientCheckpoint {
        let (scene, roster) = (self.scene.checkpoint(), self.roster.clone());
        ClientCheckpoint {
            scene,
            roster,
            last_action: self.outbox.last_action,
            newest_emitter: self.newest_emitter(),
        }
    }

    /// Does [`Self::checkpoint`] in the memory of an old one.
    pub fn checkpoint_into(&self, checkpoint: &mut ClientCheckpoint) {
        self.scene.checkpoint_into(&mut checkpoint.scene);
        checkpoint.roster.clone_from(&self.roster);
        checkpoint.last_action = self.outbox.last_action;
        checkpoint.newest_emitter = self.newest_emitter();
    }

    fn newest_emitter(&self) -> Option<EmitterId> {
        self.cosmetics.particles().emitters().last().map(|emitter| emitter.id())
    }

    /// Goes back to a checkpoint. The same messages, keys and frames then give the same parts and
    /// events again, down to the numbers of the actions. Only particles and sounds, which go by chance,
    /// may differ. Emitters that were made since the checkpoint are removed.
    ///
    /// Events that you haven't taken stay. New ones follow for what the rewind changes: objects that
    /// are gone, that have appeared again or that look different, a shift of the origin, and the end of
    /// a teleport that hadn't yet begun.
    pub fn rewind(&mut self, checkpoint: &ClientCheckpoint) {
        for id in only_in(&self.roster, self.scene.world(), &checkpoint.roster) {
            self.outbox.push(Event::Gone(id));
        }
        self.scene.rewind(&checkpoint.scene);
        self.cosmetics.particles_mut().remove_newer_than(checkpoint.newest_emitter);
        if let Some((from, to)) = self.roster.anchor().zip(checkpoint.roster.anchor())
            && to.corner_of(from) != Vec3::ZERO
        {
            self.note_shift(to.corner_of(from));
        }
        for (id, key, _) in known_objects(&checkpoint.roster, self.scene.world()) {
            let look = |roster: &Roster| roster.get(id).map(|known| (known.key, known.stamps.look));
            if look(&self.roster).is_none_or(|(present, _)| present != key) {
                self.outbox.push(Event::Appeared(id));
            }
            if look(&self.roster) != look(&checkpoint.roster) {
                self.outbox.push(Event::LookChanged(id));
            }
        }
        if self.roster.is_teleporting() && !checkpoint.roster.is_teleporting() {
            self.outbox.push(Event::TeleportEnded);
        }
        self.roster.clone_from(&checkpoint.roster);
        self.outbox.last_action = checkpoint.last_action;
    }
}

/// The objects that `roster` has and `other` hasn't.
fn only_in<'a>(
    roster: &'a Roster,
    world: &'a World,
    other: &'a Roster,
) -> impl Iterator<Item = ServerId> {
    known_objects(roster, world)
        .filter(|&(id, key, _)| other.get(id).is_none_or(|known| known.key != key))
        .map(|(id, ..)| id)
}
