//! A body on a server: what its player's client reports, and what to tell the other clients.
//!
//! A report's place is never taken. Whether the player can be there is for the server to judge.

use acanim_csequence::NotFinite;
use acanim_movement::{Jump, MotionError};
use acanim_wire::{
    Anchor, CellId, JumpReport, MoveToState, MovementUpdate, Order, PositionUpdate, ServerId,
    ServerMessage, Stamp, Stamps,
};

use super::{Body, BodySink};
use crate::error::WorldError;

/// What a server can tell its clients about a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcement {
    /// Its motions or its errand, as the server has decided them. Its own client obeys too.
    Movement,
    /// Its motions, after [`Body::follow_keys`]. Its own client passes over this.
    Keys,
    /// That it stands still. Send it just before a jump's `Velocity`, and its `Keys` when it lands: a
    /// client replaces the velocity of anything that leaves the ground at a walk or a run.
    TakeOff,
    /// Its velocity and its spin.
    Velocity,
    /// Where it is.
    Position,
}

impl Body {
    /// Plays the keys of a client's MoveToState, as [`Actor::follow_keys`](crate::Actor::follow_keys)
    /// does. Then send the other clients [`Announcement::Keys`].
    ///
    /// # Errors
    /// As for the actor's call. Nothing changes.
    pub fn follow_keys(
        &mut self,
        report: &MoveToState,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        self.actor.follow_keys(report, events)
    }

    /// Leaves the ground at the velocity that a client's Jump reports. Then send the other clients
    /// [`Announcement::TakeOff`] and [`Announcement::Velocity`].
    ///
    /// # Errors
    /// As for [`Self::jump`].
    pub fn follow_jump(
        &mut self,
        report: &JumpReport,
        events: &mut impl BodySink,
    ) -> Result<(), WorldError> {
        NotFinite::unless(report.velocity.is_finite(), "velocity")?;
        self.jump(Jump::new(report.extent, 0).with_upward_speed(report.velocity.z), events)?;
        self.launch(report.velocity);
        Ok(())
    }

    /// A whole message about it, for the clients that know it. `stamps` are the latest that they
    /// have been sent, and those that the message uses are counted up. Places are named from
    /// `anchor`, in `cell` if that is indoors.
    pub fn announce(
        &self,
        what: Announcement,
        stamps: &mut Stamps,
        anchor: Anchor,
        cell: CellId,
    ) -> ServerMessage {
        let (id, instance) = (self.id.unwrap_or(ServerId(0)), stamps.instance);
        match what {
            Announcement::Movement | Announcement::Keys | Announcement::TakeOff => {
                let autonomous = what != Announcement::Movement;
                let mut movement = self.actor.movement(&self.root, anchor, cell);
                if let (Announcement::TakeOff, Order::State(state)) = (what, &mut movement.order) {
                    (state.forward, state.forward_speed) = (None, None);
                    (state.sidestep, state.sidestep_speed) = (None, None);
                }
                let stamp = count_up(&mut stamps.movement);
                let control =
                    if autonomous { stamps.control } else { count_up(&mut stamps.control) };
                let update = MovementUpdate { movement, autonomous, instance, stamp, control };
                ServerMessage::Movement { id, update }
            }
            Announcement::Velocity => {
                let (velocity, omega) = (self.flight.velocity(), self.effects.omega());
                let stamp = count_up(&mut stamps.vector);
                ServerMessage::Vector { id, velocity, omega, instance, stamp }
            }
            Announcement::Position => {
                let update = PositionUpdate {
                    position: anchor.position(self.root, cell),
                    on_ground: self.actor.is_on_ground(),
                    placement: self.actor.sequencer().sequence().placement_id(),
                    instance,
                    stamp: count_up(&mut stamps.position),
                    teleport: stamps.teleport,
                    forced: stamps.forced,
                };
                ServerMessage::Position { id, pack: update.into() }
            }
        }
    }
}

fn count_up(stamp: &mut Stamp) -> Stamp {
    stamp.0 = stamp.0.wrapping_add(1);
    *stamp
}
