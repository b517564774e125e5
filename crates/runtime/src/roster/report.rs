//! When the server has to be told where the local player is.

use acanim_csequence::EPSILON;
use acanim_wire::{ClientMessage, Position, PositionReport};
use glam::Vec4;

use super::{Notice, Roster};
use crate::world::World;

/// A player that keeps moving is reported this often, in seconds.
const PERIOD: f64 = 1.0;

/// What the last report said, and when.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reporter {
    time: f64,
    position: Option<Position>,
    /// The ground's normal and its distance from the block's corner, if the host gives normals.
    plane: Option<Vec4>,
    /// Whether the server has put the player back, and waits to hear that it has arrived.
    pub(super) is_forced: bool,
}

impl Reporter {
    /// A MoveToState carries the position too, so the next timed report can wait.
    pub(super) fn put_off(&mut self, now: f64) {
        self.time = now;
    }

    fn is_due(&self, position: Position, plane: Option<Vec4>, now: f64) -> bool {
        let Some(last) = self.position.filter(|last| last.cell == position.cell) else {
            return true;
        };
        let differ = |a: &[f32], b: &[f32]| a.iter().zip(b).any(|(a, b)| (a - b).abs() >= EPSILON);
        if (now - self.time).abs() > PERIOD {
            return differ(&<[f32; 7]>::from(last.frame), &<[f32; 7]>::from(position.frame));
        }
        plane.is_some_and(|plane| {
            self.plane.is_none_or(|last| differ(last.as_ref(), plane.as_ref()))
        })
    }
}

impl Roster {
    /// Queues a [`Notice::Send`] of the local player's position, if one is due. Call it after each
    /// frame.
    ///
    /// One is due only on the ground: at once in a new cell, on a new plane of ground and after the
    /// server has put the player back, and otherwise each second while the player moves or turns.
    pub fn report_position(&mut self, world: &World) {
        self.notices.drop_shown();
        self.report_if_due(world);
    }

    pub(super) fn report_if_forced(&mut self, world: &World) {
        if self.reporter.is_forced {
            self.report_if_due(world);
        }
    }

    fn report_if_due(&mut self, world: &World) {
        let player = self.player().and_then(|player| world.get(player.key));
        let standing =
            player.filter(|player| player.is_in_world() && player.actor().is_on_ground());
        let Some((player, place)) = standing.zip(self.player_place(world).ok()) else { return };
        let (position, time) = (place.position, world.now());
        let plane =
            player.flight().ground().map(|normal| normal.extend(normal.dot(position.frame.origin)));
        if self.reporter.is_forced || self.reporter.is_due(position, plane, time) {
            self.reporter = Reporter { time, position: Some(position), plane, is_forced: false };
            let report = PositionReport { place, on_ground: true };
            self.notices.push(Notice::Send(ClientMessage::Position(report)));
        }
    }
}
