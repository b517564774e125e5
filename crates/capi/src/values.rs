//! Small values that many calls share.

use acanim_dat_schema as schema;
use acanim_runtime::{self as runtime, wire};

use crate::numbers::{ErrandBits, Motion};

/// Two numbers.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

/// In metres: x is right or east, y forward or north, and z up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation. The game's files and messages have w first, but this has it last.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Quat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A transform, laid out as OpenGL and System.Numerics have it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matrix {
    /// The x, y and z axes and then the translation, as four numbers each.
    pub m: [f32; 16],
}

/// A place and a rotation.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// Where.
    pub origin: Vec3,
    /// Which way.
    pub rotation: Quat,
}

/// A frame as a server names it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// The cell, or 0 for nowhere.
    pub cell: u32,
    /// From the corner of the cell's block, indoors too.
    pub frame: Frame,
}

/// Where a client says that its player is, and the latest of the player's stamps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// Where.
    pub position: Position,
    /// The instance stamp.
    pub instance: u16,
    /// The control stamp.
    pub control: u16,
    /// The teleport stamp.
    pub teleport: u16,
    /// The forced-position stamp.
    pub forced: u16,
}

/// An object's nine stamps, in the order in which a description has them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamps {
    /// The position stamp.
    pub position: u16,
    /// The movement stamp.
    pub movement: u16,
    /// The state stamp.
    pub state: u16,
    /// The vector stamp.
    pub vector: u16,
    /// The teleport stamp.
    pub teleport: u16,
    /// The control stamp.
    pub control: u16,
    /// The forced-position stamp.
    pub forced: u16,
    /// The look stamp.
    pub look: u16,
    /// The instance stamp.
    pub instance: u16,
}

/// The upright cylinder that an object takes up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cylinder {
    /// Around its origin.
    pub radius: f32,
    /// Up from its origin.
    pub height: f32,
}

/// A motion, and the speed that it plays at.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActiveMotion {
    /// The motion, or 0 for none.
    pub motion: Motion,
    /// 1 is as authored, and a negative speed is backwards.
    pub speed: f32,
}

/// A range of an animation, and how fast to play it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnimData {
    /// The animation.
    pub animation: u32,
    /// The first keyframe.
    pub low: i32,
    /// The last keyframe. In a record, -1 is the animation's last.
    pub high: i32,
    /// Keyframes a second. Negative plays backwards.
    pub framerate: f32,
}

/// The settings of an errand. Start from `acanim_default_errand_params`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ErrandParams {
    /// How it goes about its work.
    pub flags: ErrandBits,
    /// It has arrived when it is this near.
    pub reach: f32,
    /// It has fled far enough when it is this far.
    pub min: f32,
    /// It gives up when it is this far from where it started.
    pub fail: f32,
    /// The speed of its walks and turns.
    pub speed: f32,
    /// It runs if it has further than this to go.
    pub threshold: f32,
    /// A compass heading in degrees. For a move to an object it is added to the target's bearing.
    pub heading: f32,
}

/// One jump. Stamina is the host's.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Jump {
    /// How far it was charged, from 0 to 1. See `acanim_jump_extent`.
    pub extent: f32,
    /// The jumper's skill.
    pub skill: u32,
    /// Burden over capacity.
    pub load: f32,
    /// Unless it is 0, this takes the place of the speed that the skill gives.
    pub upward_speed: f32,
}

/// Another object, and where one of the two holds the other.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// The server's id of the other object.
    pub id: u32,
    /// The location in the parent's Setup.
    pub location: u32,
}

/// Gives one part another mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartSwap {
    /// The part.
    pub index: u32,
    /// Its new mesh.
    pub mesh: u32,
}

/// Defines `From` for each line.
macro_rules! conversions {
    ($($from:ty => $to:ty: |$value:ident| $body:expr;)*) => {$(
        impl From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self {
                $body
            }
        }
    )*};
}

conversions! {
    glam::Vec2 => Vec2: |it| Self { x: it.x, y: it.y };
    glam::Vec3 => Vec3: |it| Self { x: it.x, y: it.y, z: it.z };
    Vec3 => glam::Vec3: |it| Self::new(it.x, it.y, it.z);
    glam::Quat => Quat: |it| Self { x: it.x, y: it.y, z: it.z, w: it.w };
    Quat => glam::Quat: |it| Self::from_xyzw(it.x, it.y, it.z, it.w);
    glam::Affine3A => Matrix: |it| Self { m: glam::Mat4::from(it).to_cols_array() };
    schema::Frame => Frame: |it| Self { origin: it.origin.into(), rotation: it.rotation.into() };
    Frame => schema::Frame: |it| Self::new(it.origin.into(), it.rotation.into());
    wire::Position => Position: |it| Self { cell: it.cell.0, frame: it.frame.into() };
    Position => wire::Position: |it| Self { cell: wire::CellId(it.cell), frame: it.frame.into() };
    wire::Place => Place: |it| Self {
        position: it.position.into(),
        instance: it.stamps.instance.0,
        control: it.stamps.control.0,
        teleport: it.stamps.teleport.0,
        forced: it.stamps.forced.0,
    };
    Place => wire::Place: |it| Self {
        position: it.position.into(),
        stamps: wire::PlaceStamps {
            instance: wire::Stamp(it.instance),
            control: wire::Stamp(it.control),
            teleport: wire::Stamp(it.teleport),
            forced: wire::Stamp(it.forced),
        },
    };
    wire::Stamps => Stamps: |it| Self {
        position: it.position.0,
        movement: it.movement.0,
        state: it.state.0,
        vector: it.vector.0,
        teleport: it.teleport.0,
        control: it.control.0,
        forced: it.forced.0,
        look: it.look.0,
        instance: it.instance.0,
    };
    Stamps => wire::Stamps: |it| Self::from([
        it.position, it.movement, it.state, it.vector, it.teleport, it.control, it.forced, it.look,
        it.instance,
    ]);
    runtime::Size => Cylinder: |it| Self { radius: it.radius, height: it.height };
    Cylinder => runtime::Size: |it| Self::new(it.radius, it.height);
    acanim_motiontable::ActiveMotion => ActiveMotion: |it| {
        Self { motion: it.motion.0, speed: it.speed }
    };
    &schema::records::AnimData => AnimData: |it| Self {
        animation: it.anim_id.0,
        low: it.low_frame,
        high: it.high_frame,
        framerate: it.framerate,
    };
    &acanim_csequence::Node => AnimData: |it| Self {
        animation: it.id().0,
        low: it.low() as i32,
        high: it.high() as i32,
        framerate: it.framerate(),
    };
    wire::ErrandParams => ErrandParams: |it| {
        let wire::ErrandParams { flags, reach, min, fail, speed, threshold, heading } = it;
        Self { flags: flags.bits(), reach, min, fail, speed, threshold, heading }
    };
    ErrandParams => wire::ErrandParams: |it| {
        let ErrandParams { flags, reach, min, fail, speed, threshold, heading } = it;
        let flags = wire::ErrandFlags::from_bits_retain(flags);
        Self { flags, reach, min, fail, speed, threshold, heading }
    };
    Jump => runtime::Jump: |it| {
        let jump = Self::new(it.extent, it.skill).with_load(it.load);
        if it.upward_speed == 0.0 { jump } else { jump.with_upward_speed(it.upward_speed) }
    };
    Link => runtime::Link: |it| {
        Self { id: runtime::ServerId(it.id), location: schema::LocationId(it.location) }
    };
    PartSwap => runtime::PartSwap: |it| {
        Self { index: it.index as usize, mesh: schema::GfxObjId(it.mesh) }
    };
}
