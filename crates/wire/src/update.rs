//! What a server says about where an object is and what it is doing.

use acanim_dat_schema::PlacementId;
use glam::Vec3;

use super::bytes::{Reader, Writer, flag};
use super::{Point, Position, ServerMovement, Stamp, WireError};

const HAS_VELOCITY: u32 = 0x1;
const HAS_PLACEMENT: u32 = 0x2;
const ON_GROUND: u32 = 0x4;
/// The flags that leave out the rotation's w, x, y and z. A part that is left out is 0.
const LACKS_ROTATION: [u32; 4] = [0x8, 0x10, 0x20, 0x40];

/// Where the server says that an object is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct PositionUpdate {
    /// Where.
    pub position: Position,
    /// Whether that is on the ground.
    pub on_ground: bool,
    /// Its still pose, if it is playing nothing.
    pub placement: PlacementId,
    /// The object's instance stamp.
    pub instance: Stamp,
    /// Its position stamp.
    pub stamp: Stamp,
    /// Its teleport stamp.
    pub teleport: Stamp,
    /// Its forced-position stamp.
    pub forced: Stamp,
}

/// A [`PositionUpdate`] as it is sent, with the things that a client reads and doesn't use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PositionPack {
    /// What a client acts on.
    pub update: PositionUpdate,
    /// The velocity. A client takes velocities only from descriptions and vectors.
    pub velocity: Option<Vec3>,
    /// The flags as they came. Encoding corrects those that disagree with the values, so 0 will do
    /// for a new message.
    pub flags: u32,
}

impl From<PositionUpdate> for PositionPack {
    fn from(update: PositionUpdate) -> Self {
        let mut pack = Self { update, velocity: None, flags: LACKS_ROTATION.iter().sum() };
        pack.flags = pack.true_flags();
        pack
    }
}

impl PositionPack {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let flags = reader.u32("position flags")?;
        let Point { cell, origin } = Point::read(reader)?;
        let mut frame = [origin.x, origin.y, origin.z, 0.0, 0.0, 0.0, 0.0];
        for (part, lacks) in frame[3..].iter_mut().zip(LACKS_ROTATION) {
            if flags & lacks == 0 {
                *part = reader.real("rotation")?;
            }
        }
        let velocity =
            (flags & HAS_VELOCITY != 0).then(|| reader.vector("velocity")).transpose()?;
        let placement = if flags & HAS_PLACEMENT != 0 { reader.u32("placement")? } else { 0 };
        let update = PositionUpdate {
            position: Position { cell, frame: frame.into() },
            on_ground: flags & ON_GROUND != 0,
            placement: PlacementId(placement),
            instance: reader.stamp()?,
            stamp: reader.stamp()?,
            teleport: reader.stamp()?,
            forced: reader.stamp()?,
        };
        Ok(Self { update, velocity, flags })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        let (update, flags) = (&self.update, self.true_flags());
        writer.u32(flags);
        Point { cell: update.position.cell, origin: update.position.frame.origin }.write(writer)?;
        for (part, lacks) in self.rotation().into_iter().zip(LACKS_ROTATION) {
            if flags & lacks == 0 {
                writer.reals(&[part], "rotation")?;
            }
        }
        if let Some(velocity) = self.velocity {
            writer.vector(velocity, "velocity")?;
        }
        if flags & HAS_PLACEMENT != 0 {
            writer.u32(update.placement.0);
        }
        writer.stamps(&[update.instance, update.stamp, update.teleport, update.forced]);
        Ok(())
    }

    fn rotation(&self) -> [f32; 4] {
        let [_, _, _, rotation @ ..] = <[f32; 7]>::from(self.update.position.frame);
        rotation
    }

    /// The flags, changed as little as is needed for every value to be sent.
    fn true_flags(&self) -> u32 {
        let parts = self.rotation().into_iter().zip(LACKS_ROTATION);
        let needed: u32 = parts.map(|(part, lacks)| flag(part != 0.0, lacks)).sum();
        self.flags & !(needed | HAS_VELOCITY | ON_GROUND)
            | flag(self.velocity.is_some(), HAS_VELOCITY)
            | flag(self.update.placement.0 != 0, HAS_PLACEMENT)
            | flag(self.update.on_ground, ON_GROUND)
    }
}

/// What the server says that an object is doing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct MovementUpdate {
    /// The message's body.
    pub movement: ServerMovement,
    /// Whether the object's own client decided it.
    pub autonomous: bool,
    /// The object's instance stamp.
    pub instance: Stamp,
    /// Its movement stamp.
    pub stamp: Stamp,
    /// Its server-control stamp.
    pub control: Stamp,
}

impl MovementUpdate {
    /// Reads what follows the instance stamp, which a position pack may have given instead.
    pub(super) fn read(reader: &mut Reader<'_>, instance: Stamp) -> Result<Self, WireError> {
        let (stamp, control) = (reader.stamp()?, reader.stamp()?);
        let autonomous = reader.u8("autonomous flag")? != 0;
        reader.align();
        Ok(Self { movement: ServerMovement::read(reader)?, autonomous, instance, stamp, control })
    }

    /// Writes what follows the instance stamp.
    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.stamps(&[self.stamp, self.control]);
        writer.bytes(&[self.autonomous.into()]);
        writer.align();
        self.movement.write(writer)
    }
}
