//! The part of a description that tells what an object is made of, where it is and how it moves.

use acanim_dat_schema::{DataId, MotionTableId, PlacementId, ScriptTableId, ScriptType, SetupId};
use glam::Vec3;

use super::bytes::{Reader, Writer, flag, narrow};
use super::{Link, Position, ServerMovement, Stamps, StateWord, WireError};

// The flag of each optional field, in the order in which the fields are sent.
const MOVEMENT: u32 = 0x1_0000;
const PLACEMENT: u32 = 0x2_0000;
const POSITION: u32 = 0x8000;
const MOTION_TABLE: u32 = 0x2;
const SOUND_TABLE: u32 = 0x800;
const SCRIPT_TABLE: u32 = 0x1000;
const SETUP: u32 = 0x1;
const PARENT: u32 = 0x20;
const CHILDREN: u32 = 0x40;
const SCALE: u32 = 0x80;
const FRICTION: u32 = 0x100;
const ELASTICITY: u32 = 0x200;
const TRANSLUCENCY: u32 = 0x4_0000;
const VELOCITY: u32 = 0x4;
const ACCELERATION: u32 = 0x8;
const OMEGA: u32 = 0x10;
const DEFAULT_SCRIPT: u32 = 0x2000;
const INTENSITY: u32 = 0x4000;
/// The flags after which a field always follows.
const ALWAYS_WITH_A_FIELD: u32 = 0x4_FBFF;

/// The movement that an object is described with.
#[derive(Clone, Debug, PartialEq)]
pub struct DescribedMovement {
    /// What it is doing.
    pub movement: ServerMovement,
    /// Whether the object's own client decided it.
    pub autonomous: bool,
}

/// A physics description. A field that is `None` isn't sent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PhysicsDesc {
    /// The state word.
    pub state: StateWord,
    /// What it is doing.
    pub movement: Option<DescribedMovement>,
    /// Its still pose; 0 if absent. It can't be sent together with a movement.
    pub placement: Option<PlacementId>,
    /// Where it is; nowhere if absent. A held item may have both this and a parent.
    pub position: Option<Position>,
    /// Its motion table.
    pub motion_table: Option<MotionTableId>,
    /// Its sound table.
    pub sound_table: Option<DataId>,
    /// Its script table.
    pub script_table: Option<ScriptTableId>,
    /// Its Setup.
    pub setup: Option<SetupId>,
    /// The object that holds it.
    pub parent: Option<Link>,
    /// The objects that it holds.
    pub children: Option<Vec<Link>>,
    /// 1 if absent.
    pub scale: Option<f32>,
    /// 0.95 if absent.
    pub friction: Option<f32>,
    /// 0.05 if absent.
    pub elasticity: Option<f32>,
    /// 0 if absent.
    pub translucency: Option<f32>,
    /// In the world's axes.
    pub velocity: Option<Vec3>,
    /// A client doesn't use this.
    pub acceleration: Option<Vec3>,
    /// Its spin, in radians a second.
    pub omega: Option<Vec3>,
    /// The type of the script that it plays when it hits something.
    pub default_script: Option<ScriptType>,
    /// That script's intensity; 0 if absent.
    pub default_script_intensity: Option<f32>,
    /// Its nine stamps.
    pub stamps: Stamps,
    /// The flags that came without a field: those that have no meaning, the movement's if its length
    /// was 0, and the placement's beside the movement's. Leave this 0 in a new message.
    pub spare_flags: u32,
}

/// Reads the fields whose flags are set.
struct Optional<'r, 'a> {
    reader: &'r mut Reader<'a>,
    flags: u32,
}

impl<'a> Optional<'_, 'a> {
    fn read<T>(
        &mut self,
        bit: u32,
        read: impl FnOnce(&mut Reader<'a>) -> Result<T, WireError>,
    ) -> Result<Option<T>, WireError> {
        (self.flags & bit != 0).then(|| read(self.reader)).transpose()
    }
}

impl PhysicsDesc {
    /// The flags that it is sent with.
    pub fn flags(&self) -> u32 {
        let flags = self.flags_of_fields() | self.spare_flags & !(ALWAYS_WITH_A_FIELD | PLACEMENT);
        // Without the movement's flag, the placement's would announce a field.
        flags | flag(flags & MOVEMENT != 0, self.spare_flags & PLACEMENT)
    }

    fn flags_of_fields(&self) -> u32 {
        flag(self.movement.is_some(), MOVEMENT)
            | flag(self.placement.is_some(), PLACEMENT)
            | flag(self.position.is_some(), POSITION)
            | flag(self.motion_table.is_some(), MOTION_TABLE)
            | flag(self.sound_table.is_some(), SOUND_TABLE)
            | flag(self.script_table.is_some(), SCRIPT_TABLE)
            | flag(self.setup.is_some(), SETUP)
            | flag(self.parent.is_some(), PARENT)
            | flag(self.children.is_some(), CHILDREN)
            | flag(self.scale.is_some(), SCALE)
            | flag(self.friction.is_some(), FRICTION)
            | flag(self.elasticity.is_some(), ELASTICITY)
            | flag(self.translucency.is_some(), TRANSLUCENCY)
            | flag(self.velocity.is_some(), VELOCITY)
            | flag(self.acceleration.is_some(), ACCELERATION)
            | flag(self.omega.is_some(), OMEGA)
            | flag(self.default_script.is_some(), DEFAULT_SCRIPT)
            | flag(self.default_script_intensity.is_some(), INTENSITY)
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let flags = reader.u32("physics flags")?;
        let state = StateWord::from_bits_retain(reader.u32("state")?);
        let unread = flag(flags & MOVEMENT != 0, PLACEMENT);
        let mut fields = Optional { reader, flags: flags & !unread };
        let mut physics = Self {
            state,
            movement: fields.read(MOVEMENT, read_movement)?.flatten(),
            placement: fields.read(PLACEMENT, |r| r.u32("placement"))?.map(PlacementId),
            position: fields.read(POSITION, Position::read)?,
            motion_table: fields.read(MOTION_TABLE, |r| r.u32("motion table"))?.map(MotionTableId),
            sound_table: fields.read(SOUND_TABLE, |r| r.u32("sound table"))?.map(DataId),
            script_table: fields.read(SCRIPT_TABLE, |r| r.u32("script table"))?.map(ScriptTableId),
            setup: fields.read(SETUP, |r| r.u32("Setup"))?.map(SetupId),
            parent: fields.read(PARENT, |r| Link::read(r, "parent"))?,
            children: fields.read(CHILDREN, read_children)?,
            scale: fields.read(SCALE, |r| r.real("scale"))?,
            friction: fields.read(FRICTION, |r| r.real("friction"))?,
            elasticity: fields.read(ELASTICITY, |r| r.real("elasticity"))?,
            translucency: fields.read(TRANSLUCENCY, |r| r.real("translucency"))?,
            velocity: fields.read(VELOCITY, |r| r.vector("velocity"))?,
            acceleration: fields.read(ACCELERATION, |r| r.vector("acceleration"))?,
            omega: fields.read(OMEGA, |r| r.vector("omega"))?,
            default_script: fields
                .read(DEFAULT_SCRIPT, |r| r.u32("default script"))?
                .map(ScriptType),
            default_script_intensity: fields.read(INTENSITY, |r| r.real("script intensity"))?,
            stamps: Stamps::read(reader)?,
            spare_flags: 0,
        };
        physics.spare_flags = flags & !physics.flags_of_fields();
        reader.align();
        Ok(physics)
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.u32(self.flags());
        writer.u32(self.state.bits());
        self.write_pose(writer)?;
        self.position.iter().try_for_each(|position| position.write(writer))?;
        let records = [
            self.motion_table.map(DataId::from),
            self.sound_table,
            self.script_table.map(DataId::from),
            self.setup.map(DataId::from),
        ];
        records.iter().flatten().for_each(|id| writer.u32(id.0));
        self.parent.iter().for_each(|parent| parent.write(writer));
        if let Some(children) = &self.children {
            writer.u32(narrow(children.len(), "children")?);
            children.iter().for_each(|child| child.write(writer));
        }
        writer.reals(self.scale.as_slice(), "scale")?;
        writer.reals(self.friction.as_slice(), "friction")?;
        writer.reals(self.elasticity.as_slice(), "elasticity")?;
        writer.reals(self.translucency.as_slice(), "translucency")?;
        self.velocity.iter().try_for_each(|&vector| writer.vector(vector, "velocity"))?;
        self.acceleration.iter().try_for_each(|&vector| writer.vector(vector, "acceleration"))?;
        self.omega.iter().try_for_each(|&vector| writer.vector(vector, "omega"))?;
        self.default_script.iter().for_each(|script| writer.u32(script.0));
        writer.reals(self.default_script_intensity.as_slice(), "script intensity")?;
        <[u16; 9]>::from(self.stamps).into_iter().for_each(|stamp| writer.u16(stamp));
        writer.align();
        Ok(())
    }

    /// Writes the movement or the placement, which share one place in the message.
    fn write_pose(&self, writer: &mut Writer) -> Result<(), WireError> {
        let has_movement_flag = self.flags() & MOVEMENT != 0;
        match (&self.movement, self.placement) {
            (_, Some(_)) if has_movement_flag => {
                return Err(WireError::DoesNotFit("placement beside a movement"));
            }
            (_, Some(placement)) => writer.u32(placement.0),
            (Some(DescribedMovement { movement, autonomous }), None) => {
                let body = movement.encode()?;
                writer.u32(narrow(body.len(), "movement")?);
                writer.bytes(&body);
                writer.u32((*autonomous).into());
            }
            (None, None) if has_movement_flag => writer.u32(0),
            (None, None) => {}
        }
        Ok(())
    }
}

fn read_movement(reader: &mut Reader<'_>) -> Result<Option<DescribedMovement>, WireError> {
    let length = reader.u32("movement")?;
    if length == 0 {
        return Ok(None);
    }
    let body = reader.slice(length as usize, "movement")?;
    let movement = ServerMovement::read(&mut Reader::new(body))?;
    Ok(Some(DescribedMovement { movement, autonomous: reader.u32("autonomous flag")? != 0 }))
}

fn read_children(reader: &mut Reader<'_>) -> Result<Vec<Link>, WireError> {
    let count = reader.u32("children")?;
    reader.list(count, |reader| Link::read(reader, "children"))
}
