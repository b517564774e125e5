//! A server's whole messages.

use acanim_dat_schema::{LocationId, PlacementId, ScriptId, ScriptType};
use glam::Vec3;
use strum::{EnumDiscriminants, FromRepr};

use super::bytes::{Reader, Writer};
use super::{
    MovementUpdate, ObjDesc, PhysicsDesc, PositionPack, ServerId, Stamp, StateWord, Weenie,
    WireError,
};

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
#[derive(Clone, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(name(Opcode), vis(pub(crate)), derive(FromRepr))]
#[repr(u32)]
#[expect(missing_docs, reason = "the fields are explained with their variants")]
pub enum ServerMessage {
    /// `0xF745`: makes an object, or brings one that is known up to date.
    #[doc(alias = "CreateObject")]
    Describe { id: ServerId, description: Box<WireDescription> } = 0xF745,
    /// `0xF7DB`: makes an object anew, even if it is known.
    #[doc(alias = "UpdateObject")]
    Replace { id: ServerId, description: Box<WireDescription> } = 0xF7DB,
    /// `0xF625`: gives it other meshes, textures or colours.
    Look { id: ServerId, look: ObjDesc, instance: Stamp, stamp: Stamp } = 0xF625,
    /// `0xF748`: tells where it is.
    Position { id: ServerId, pack: PositionPack } = 0xF748,
    /// `0xF74C`: tells what it is doing.
    Movement { id: ServerId, update: MovementUpdate } = 0xF74C,
    /// `0xF619`: tells both. Only one instance stamp is sent, so the two must have the same.
    PositionAndMovement { id: ServerId, pack: PositionPack, update: MovementUpdate } = 0xF619,
    /// `0xF74B`: replaces its state word.
    State { id: ServerId, state: StateWord, instance: Stamp, stamp: Stamp } = 0xF74B,
    /// `0xF74E`: sets its velocity, in the world's axes, and its spin.
    Vector { id: ServerId, velocity: Vec3, omega: Vec3, instance: Stamp, stamp: Stamp } = 0xF74E,
    /// `0xF749`: it holds `child` at `location`. `placement` is the child's pose, and `stamp` is the
    /// child's position stamp.
    Parent {
        id: ServerId,
        child: ServerId,
        location: LocationId,
        placement: PlacementId,
        instance: Stamp,
        stamp: Stamp,
    } = 0xF749,
    /// `0xF74A`: it leaves the world for someone's pack. `stamp` is its position stamp.
    Pickup { id: ServerId, instance: Stamp, stamp: Stamp } = 0xF74A,
    /// `0xF747`: it is gone.
    Delete { id: ServerId, instance: Stamp } = 0xF747,
    /// `0xF754`: it plays a physics script.
    Script { id: ServerId, script: ScriptId } = 0xF754,
    /// `0xF755`: it plays the script that its script table has for a type and an intensity.
    ScriptType { id: ServerId, script_type: ScriptType, intensity: f32 } = 0xF755,
    /// `0xF750`: it makes the sound that its sound table has for a type.
    Sound { id: ServerId, sound_type: u32, volume: f32 } = 0xF750,
    /// `0xF746`: it is the client's own player. This comes before its description.
    Player { id: ServerId } = 0xF746,
    /// `0xF751`: the player is about to be teleported. `stamp` is a teleport stamp.
    Teleport { stamp: Stamp } = 0xF751,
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
        Opcode::from_repr(reader.u32("opcode")?).map(|it| Self::read(it, reader)).transpose()
    }

    fn read(opcode: Opcode, reader: &mut Reader<'_>) -> Result<Self, WireError> {
        // A teleport is the only message that names no object.
        let id = if opcode == Opcode::Teleport { ServerId(0) } else { reader.id("object id")? };
        Ok(match opcode {
            Opcode::Describe => Self::Describe { id, description: WireDescription::read(reader)? },
            Opcode::Replace => Self::Replace { id, description: WireDescription::read(reader)? },
            Opcode::Look => Self::Look {
                id,
                look: ObjDesc::read(reader)?,
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            Opcode::Position => Self::Position { id, pack: PositionPack::read(reader)? },
            Opcode::Movement => {
                let instance = reader.stamp()?;
                Self::Movement { id, update: MovementUpdate::read(reader, instance)? }
            }
            Opcode::PositionAndMovement => {
                let pack = PositionPack::read(reader)?;
                let update = MovementUpdate::read(reader, pack.update.instance)?;
                Self::PositionAndMovement { id, pack, update }
            }
            Opcode::State => Self::State {
                id,
                state: StateWord::from_bits_retain(reader.u32("state")?),
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            Opcode::Vector => Self::Vector {
                id,
                velocity: reader.vector("velocity")?,
                omega: reader.vector("omega")?,
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            Opcode::Parent => Self::Parent {
                id,
                child: reader.id("child")?,
                location: LocationId(reader.u32("location")?),
                placement: PlacementId(reader.u32("placement")?),
                instance: reader.stamp()?,
                stamp: reader.stamp()?,
            },
            Opcode::Pickup => {
                Self::Pickup { id, instance: reader.stamp()?, stamp: reader.stamp()? }
            }
            Opcode::Delete => Self::Delete { id, instance: reader.stamp()? },
            Opcode::Script => Self::Script { id, script: ScriptId(reader.u32("script")?) },
            Opcode::ScriptType => Self::ScriptType {
                id,
                script_type: ScriptType(reader.u32("script type")?),
                intensity: reader.real("intensity")?,
            },
            Opcode::Sound => Self::Sound {
                id,
                sound_type: reader.u32("sound type")?,
                volume: reader.real("volume")?,
            },
            Opcode::Player => Self::Player { id },
            Opcode::Teleport => Self::Teleport { stamp: reader.stamp()? },
        })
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
    pub fn opcode(&self) -> u32 {
        Opcode::from(self) as u32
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
