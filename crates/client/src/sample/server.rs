//! Just enough of a server to write the town square's messages.

use acanim_dat_schema::Frame;
use acanim_runtime::facing;
use acanim_wire::{
    Anchor, MovementUpdate, ObjDesc, PhysicsDesc, Point, Position, PositionUpdate, ServerId,
    ServerMessage, ServerMovement, Stamp, StateWord, Weenie, WireDescription, WireError,
};
use glam::Vec3;

use super::Recorded;

const BLOCK: Anchor = Anchor(0x8080);
/// The middle of the square, from its block's corner.
const MIDDLE: Vec3 = Vec3::new(100.0, 100.0, 0.0);
/// Every object is of its first instance.
const INSTANCE: Stamp = Stamp(0);

/// A point in metres east, north and up from the middle of the square.
pub(super) fn point(from_middle: [f32; 3]) -> Point {
    BLOCK.outdoors(MIDDLE + Vec3::from(from_middle))
}

/// The same with a compass heading.
pub(super) fn position(from_middle: [f32; 3], heading: f32) -> Position {
    let Point { cell, origin } = point(from_middle);
    Position { cell, frame: Frame::new(origin, facing(heading)) }
}

/// Collects messages in any order, and sorts them by time.
#[derive(Default)]
pub(super) struct Server(Vec<(f64, ServerMessage)>);

/// A stamp has only to be newer than the last, so the time in tenths of a second will do.
pub(super) fn stamp_at(time: f64) -> Stamp {
    Stamp((time * 10.0).round() as u16)
}

impl Server {
    pub(super) fn send(&mut self, time: f64, message: ServerMessage) {
        self.0.push((time, message));
    }

    pub(super) fn describe(
        &mut self,
        time: f64,
        id: ServerId,
        weenie: Weenie,
        physics: PhysicsDesc,
    ) {
        let description = WireDescription::new(physics, weenie).into();
        self.send(time, ServerMessage::Describe { id, description });
    }

    /// Describes someone who is there from the start.
    pub(super) fn describe_dressed(
        &mut self,
        id: ServerId,
        weenie: Weenie,
        physics: PhysicsDesc,
        look: &ObjDesc,
    ) {
        let description =
            WireDescription { look: look.clone(), ..WireDescription::new(physics, weenie) };
        self.send(0.0, ServerMessage::Describe { id, description: description.into() });
    }

    pub(super) fn dress(&mut self, time: f64, id: ServerId, look: &ObjDesc) {
        let (look, stamp) = (look.clone(), stamp_at(time));
        self.send(time, ServerMessage::Look { id, look, instance: INSTANCE, stamp });
    }

    pub(super) fn movement(
        &mut self,
        time: f64,
        id: ServerId,
        movement: impl Into<ServerMovement>,
    ) {
        let (movement, stamp) = (movement.into(), stamp_at(time));
        let update = MovementUpdate {
            movement,
            autonomous: false,
            instance: INSTANCE,
            stamp,
            control: stamp,
        };
        self.send(time, ServerMessage::Movement { id, update });
    }

    pub(super) fn position(&mut self, time: f64, id: ServerId, position: Position) {
        let stamp = stamp_at(time);
        let update = PositionUpdate { position, on_ground: true, stamp, ..Default::default() };
        self.send(time, ServerMessage::Position { id, pack: update.into() });
    }

    pub(super) fn state(&mut self, time: f64, id: ServerId, state: StateWord) {
        self.send(
            time,
            ServerMessage::State { id, state, instance: INSTANCE, stamp: stamp_at(time) },
        );
    }

    pub(super) fn velocity(&mut self, time: f64, id: ServerId, velocity: Vec3) {
        let (omega, stamp) = (Vec3::ZERO, stamp_at(time));
        self.send(time, ServerMessage::Vector { id, velocity, omega, instance: INSTANCE, stamp });
    }

    pub(super) fn delete(&mut self, time: f64, id: ServerId) {
        self.send(time, ServerMessage::Delete { id, instance: INSTANCE });
    }

    pub(super) fn finish(mut self) -> Result<Vec<Recorded>, WireError> {
        self.0.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let encode = |(time, message): &(f64, ServerMessage)| {
            Ok(Recorded { time: *time, bytes: message.encode()? })
        };
        self.0.iter().map(encode).collect()
    }
}
