//! The local player: who it is, its keys, and where it is.

use acanim_wire::{CellId, Place, ServerId, StateWord};
use glam::Vec3;

use super::{Known, Notice, Role, Roster};
use crate::error::WorldError;
use crate::keys::{Due, Input};
use crate::world::World;

impl Roster {
    /// Makes `id` the local player. Any earlier one becomes a player like the others.
    pub(super) fn set_player(&mut self, world: &mut World, id: ServerId) -> Result<(), WorldError> {
        let old = self.player.replace(id).and_then(|old| self.known.get_mut(&old));
        old.into_iter().for_each(|old| old.role = Role::Player);
        let Some(known) = self.known.get_mut(&id) else { return Ok(()) };
        known.role = Role::LocalPlayer;
        world.set_player(known.key)
    }

    /// Whether the local player is in a portal's tunnel: a teleport has been announced or the player
    /// is hidden, as at login. A [`Notice::TeleportEnded`] tells when that is over.
    pub fn is_teleporting(&self) -> bool {
        self.is_teleporting || self.player().is_some_and(|it| it.state.contains(StateWord::HIDDEN))
    }

    /// The local player has a new state word. Without Hidden, that ends any teleport.
    pub(super) fn end_teleport_if_shown(&mut self, was_teleporting: bool, state: StateWord) {
        if was_teleporting && !state.contains(StateWord::HIDDEN) {
            self.is_teleporting = false;
            self.notices.push(Notice::TeleportEnded);
        }
    }

    /// Does [`World::input`] for the local player. Returns any refusal, and any message to send.
    ///
    /// # Errors
    /// The local player hasn't been described, or a number isn't finite.
    pub fn input(&mut self, world: &mut World, input: Input) -> Result<&[Notice], WorldError> {
        self.answer(world, |roster, world| {
            let (id, player) = roster.player.zip(roster.player()).ok_or(WorldError::NoPlayer)?;
            let response = match world.input(player.key, input) {
                Ok(response) => response,
                // It has no motion table. The keys count once it is described again with one.
                Err(error) if input.is_finite() => {
                    roster.notices.push(Notice::Refused(id, error));
                    return world.note_input(input);
                }
                Err(error) => return Err(error),
            };
            roster
                .notices
                .refused_if(id, response.refusal.map_or(Ok(()), |error| Err(error.into())));
            response.due.map_or(Ok(()), |due| roster.send(world, due))
        })
    }

    pub(super) fn send(&mut self, world: &World, due: Due) -> Result<(), WorldError> {
        let player = world.object(self.player().ok_or(WorldError::NoPlayer)?.key)?;
        self.notices.push(Notice::Send(due.message(player, self.player_place(world)?)));
        if due == Due::MoveToState {
            self.reporter.put_off(world.now());
        }
        Ok(())
    }

    /// Where the local player is, as the server would have it.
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

    /// Keeps up with the local player. Call it once a frame.
    ///
    /// It forgets, with a [`Notice::Removed`], each object that has been out of range for 25 s, as a
    /// server expects. And once the player has strayed more than a block from the anchor's, it does
    /// [`Self::set_anchor`] and returns the shift, which keeps roots precise anywhere on the map.
    ///
    /// # Errors
    /// The local player hasn't been described.
    pub fn follow_player(&mut self, world: &mut World) -> Result<Vec3, WorldError> {
        self.tidy(world);
        let block = self.player_place(world)?.position.cell.block();
        self.forget_what_is_out_of_range(world, block)?;
        self.report_if_forced(world);
        match self.anchor {
            Some(anchor) if !anchor.adjoins(block) => self.set_anchor(world, block),
            _ => Ok(Vec3::ZERO),
        }
    }
}
