//! A server's whole messages.

use acanim_dat_schema::{LocationId, PlacementId, ScriptId, ScriptType};
use glam::Vec3;

use super::bytes::{Reader, Writer};
use super::{
    MovementUpdate, ObjDesc, PhysicsDesc, PositionPack, ServerId, Stamp, StateWord, Weenie,
    WireError,
};

const DESCRIBE: u32 = 0xF745;
const REPLACE: u32 = 0xF7DB;
const LOOK: u32 = 0xF625;
const POSITION: u32 = 0xF748;
const MOVEMENT: u32 = 0xF74C;
const POSITION_AND_MOVEMENT: u32 = 0xF619;
const STATE: u32 = 0xF74B;
const VECTOR: u32 = 0xF74E;
const PARENT: u32 = 0xF749;
const PICKUP: u32 = 0xF74A;
const DELETE: u32 = 0xF747;
const SCRIPT: u32 = 0xF754;
const SCRIPT_TYPE: u32 = 0xF755;
const SOUND: u32 = 0xF750;
const PLAYER: u32 = 0xF746;
const TELEPORT: u32 = 0xF751;

/// Everything that a server tells about a new object.
#[derive(Clone, Debug, PartialEq)]
pub struct WireDescription {
    /// How its look differs from its Setup's.
    pub look: ObjDesc,
    /// What it is made of, where it is and how it moves.
    pub physics: PhysicsDesc,
    /// What it is in the game.
    pub weenie: Weenie,
    /// Where the weenie description started in the decoded message. Encoding ignores this.
    pub weenie_offset: usize,
}

impl WireDescription {
    /// A description of an object that looks as its Setup does.
    pub fn new(physics: PhysicsDesc, weenie: Weenie) -> Self {
        Self { look: ObjDesc::default(), physics, weenie, weenie_offset: 0 }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Box<Self>, WireError> {
        let (look, physics) = (ObjDesc::read(reader)?, PhysicsDesc::read(reader)?);
        let weenie_offset = reader.offset();
        Ok(Box::new(Self { look, physics, weenie: Weenie::read(reader)?, weenie_offset }))
    }

    fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        self.look.write(writer)?;
        self.physics.write(writer)?;
        self.weenie.write(writer)
    }
}

/// A whole message from a server about an object, from its opcode on.
///
/// In every variant `id` is the object, `instance` is its instance stamp, and `stamp` is its stamp
/// for that kind of message.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are explained with their variants")]
pub enum ServerMessage {
    /// `0xF745`: makes an object, or brings one that is known up to date.
    #[doc(alias = "CreateObject")]
    Describe { id: ServerId, description: Box<WireDescription> },
    /// `0xF7DB`: makes an object anew, even if it is known.
    #[doc(alias = "UpdateObject")]
    Replace { id: ServerId, description: Box<WireDescription> },
    /// `0xF625`: gives it other meshes, textures or colours.
    Look { id: ServerId, look: ObjDesc, instance: Stamp, stamp: Stamp },
    /// `0xF748`: tells where it is.
    Position { id: ServerId, pack: PositionPack },
    /// `0xF74C`: tells what it is doing.
    Movement { id: ServerId, update: MovementUpdate },
    /// `0xF619`: tells both. Only one instance stamp is sent, so the two must have the same.
    PositionAndMovement { id: ServerId, pack: PositionPack, update: MovementUpdate },
    /// `0xF74B`: replaces its state word.
    State { id: ServerId, state: StateWord, instance: Stamp, stamp: Stamp },
    /// `0xF74E`: sets its velocity, in the world's axes, and its spin.
    Vector { id: ServerId, velocity: Vec3, omega: Vec3, instance: Stamp, stamp: Stamp },
    /// `0xF749`: it holds `child` at `location`. `placement` is the child's pose, and `stamp` is the
    /// child's position stamp.
    Parent {
        id: ServerId,
        child: ServerId,
        location: LocationId,
        placement: PlacementId,
        instance: Stamp,
        stamp: Stamp,
    },
    /// `0xF74A`: it leaves the world for someone's pack. `stamp` is its position stamp.
    Pickup { id: ServerId, instance: Stamp, stamp: Stamp },
    /// `0xF747`: it is gone.
    Delete { id: ServerId, instance: Stamp },
    /// `0xF754`: it plays a physics script.
    Script { id: ServerId, script: ScriptId },
    /// `0xF755`: it plays the script that its script table has for a type and an intensity.
    ScriptType { id: ServerId, script_type: ScriptType, intensity: f32 },
    /// `0xF750`: it makes the sound that its sound table has for a type.
    Sound { id: ServerId, sound_type: u32, volume: f32 },
    /// `0xF746`: it is the client's own player. This comes before its description.
    Player { id: ServerId },
    /// `0xF751`: the player is about to be teleported. `stamp` is a teleport stamp.
    Teleport { stamp: Stamp },
}

impl ServerMessage {
    /// Decodes a whole message. An opcode that isn't one of these gives `None`. Bytes after the last
    /// field are ignored, and padding at the end may be missing.
    ///
    /// A position, a state, a vector and a movement with up to two actions allocate nothing.
    ///
    /// # Errors
    /// The bytes are too few, a number isn't finite, or a version, type or command is unknown.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, WireError> {
        let reader = &mut Reader::new(bytes);
        match reader.u32("opcode")? {
            TELEPORT => Ok(Some(Self::Teleport { stamp: reader.stamp()? })),
            opcode => Self::read_from_id(opcode, reader),
        }
    }

    fn read_from_id(opcode: u32, reader: &mut Reader<'_>) -> Result<Option<Self>, WireError> {
        // Another's message may be too short to have an id, so this fails only where it is used.
        let id = reader.id("object id");
        Ok(Some(match opcode {
            DESCRIBE => Self::Describe { id: id?, description: WireDescription::read(reader)? },
            REPLACE => Self::Replace { id: id?, description: WireDescription::read(reader)? },
            LOOK => Self::Look {
                id: id?,
                look: ObjDesc::read(reader)?,
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            POSITION => Self::Position { id: id?, pack: PositionPack::read(reader)? },
            MOVEMENT => {
                let (id, instance) = (id?, reader.stamp()?);
                Self::Movement { id, update: MovementUpdate::read(reader, instance)? }
            }
            POSITION_AND_MOVEMENT => {
                let (id, pack) = (id?, PositionPack::read(reader)?);
                let update = MovementUpdate::read(reader, pack.update.instance)?;
                Self::PositionAndMovement { id, pack, update }
            }
            STATE => Self::State {
                id: id?,
                state: StateWord::from_bits_retain(reader.u32("state")?),
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            VECTOR => Self::Vector {
                id: id?,
                velocity: reader.vector("velocity")?,
                omega: reader.vector("omega")?,
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            PARENT => Self::Parent {
                id: id?,
                child: reader.id("child")?,
                location: LocationId(reader.u32("location")?),
                placement: PlacementId(reader.u32("placement")?),
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            PICKUP => Self::Pickup { id: id?, instance: reader.stamp()?, stamp: reader.stamp()? },
            DELETE => Self::Delete { id: id?, instance: reader.stamp()? },
            SCRIPT => Self::Script { id: id?, script: ScriptId(reader.u32("script")?) },
            SCRIPT_TYPE => Self::ScriptType {
                id: id?,
                script_type: ScriptType(reader.u32("script type")?),
                intensity: reader.real("intensity")?,
            },
            SOUND => Self::Sound {
                id: id?,
                sound_type: reader.u32("sound type")?,
                volume: reader.real("volume")?,
            },
            PLAYER => Self::Player { id: id? },
            _ => return Ok(None),
        }))
    }

    /// The whole message's bytes.
    ///
    /// # Errors
    /// A number isn't finite, a command is unknown, or a value doesn't fit its field.
    pub fn encode(&self) -> Result<Vec<u8>, WireError> {
        Writer::collect(|writer| {
            writer.u32(self.opcode());
            self.id().iter().for_each(|id| writer.u32(id.0));
            self.write_after_id(writer)
        })
    }

    /// The number that the message starts with.
    pub const fn opcode(&self) -> u32 {
        match self {
            Self::Describe { .. } => DESCRIBE,
            Self::Replace { .. } => REPLACE,
            Self::Look { .. } => LOOK,
            Self::Position { .. } => POSITION,
            Self::Movement { .. } => MOVEMENT,
            Self::PositionAndMovement { .. } => POSITION_AND_MOVEMENT,
            Self::State { .. } => STATE,
            Self::Vector { .. } => VECTOR,
            Self::Parent { .. } => PARENT,
            Self::Pickup { .. } => PICKUP,
            Self::Delete { .. } => DELETE,
            Self::Script { .. } => SCRIPT,
            Self::ScriptType { .. } => SCRIPT_TYPE,
            Self::Sound { .. } => SOUND,
            Self::Player { .. } => PLAYER,
            Self::Teleport { .. } => TELEPORT,
        }
    }

    /// The object that it is about. Only a teleport names none.
    pub const fn id(&self) -> Option<ServerId> {
        match *self {
            Self::Describe { id, .. }
            | Self::Replace { id, .. }
            | Self::Look { id, .. }
            | Self::Position { id, .. }
            | Self::Movement { id, .. }
            | Self::PositionAndMovement { id, .. }
            | Self::State { id, .. }
            | Self::Vector { id, .. }
            | Self::Parent { id, .. }
            | Self::Pickup { id, .. }
            | Self::Delete { id, .. }
            | Self::Script { id, .. }
            | Self::ScriptType { id, .. }
            | Self::Sound { id, .. }
            | Self::Player { id } => Some(id),
            Self::Teleport { .. } => None,
        }
    }

    fn write_after_id(&self, writer: &mut Writer) -> Result<(), WireError> {
        match self {
            Self::Describe { description, .. } | Self::Replace { description, .. } => {
                description.write(writer)?;
            }
            Self::Look { look, instance, stamp, .. } => {
                look.write(writer)?;
                writer.stamps(&[*instance, *stamp]);
            }
            Self::Position { pack, .. } => pack.write(writer)?,
            Self::Movement { update, .. } => {
                writer.stamps(&[update.instance]);
                update.write(writer)?;
            }
            Self::PositionAndMovement { pack, update, .. } => {
                if update.instance != pack.update.instance {
                    return Err(WireError::DoesNotFit("second instance stamp"));
                }
                pack.write(writer)?;
                update.write(writer)?;
            }
            Self::State { state, instance, stamp, .. } => {
                writer.u32(state.bits());
                writer.stamps(&[*instance, *stamp]);
            }
            Self::Vector { velocity, omega, instance, stamp, .. } => {
                writer.vector(*velocity, "velocity")?;
                writer.vector(*omega, "omega")?;
                writer.stamps(&[*instance, *stamp]);
            }
            Self::Parent { child, location, placement, instance, stamp, .. } => {
                [child.0, location.0, placement.0].into_iter().for_each(|word| writer.u32(word));
                writer.stamps(&[*instance, *stamp]);
            }
            Self::Pickup { instance, stamp, .. } => writer.stamps(&[*instance, *stamp]),
            Self::Delete { instance: stamp, .. } | Self::Teleport { stamp } => {
                writer.stamps(&[*stamp]);
                writer.align();
            }
            Self::Script { script, .. } => writer.u32(script.0),
            Self::ScriptType { script_type, intensity, .. } => {
                writer.u32(script_type.0);
                writer.reals(&[*intensity], "intensity")?;
            }
            Self::Sound { sound_type, volume, .. } => {
                writer.u32(*sound_type);
                writer.reals(&[*volume], "volume")?;
            }
            Self::Player { .. } => {}
        }
        Ok(())
    }
}
