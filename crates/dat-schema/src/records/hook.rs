//! Hooks: the side effects of animations and scripts.

use glam::{Vec2, Vec3};

use crate::codec::{
    Codec, Decoded, Encoded, Field, Reader, Writer, flattened_serde, newtype_codec,
    two_serde_layouts,
};
use crate::{DataId, DecodeFault, Frame, GfxObjId, ScriptId};

/// A side effect of a keyframe, or of a moment in a script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hook {
    /// What happens.
    pub kind: HookKind,
    /// Which way an animation has to be playing. A script ignores it.
    pub direction: Direction,
}
flattened_serde!("Hook" Hook { ..kind: HookKind, direction: Direction });

/// A hook that does nothing.
impl Default for Hook {
    fn default() -> Self {
        HookKind::NoOp.into()
    }
}

/// A hook that fires in both directions.
impl From<HookKind> for Hook {
    fn from(kind: HookKind) -> Self {
        Self { kind, direction: Direction::BOTH }
    }
}

/// The direction of play in which a hook fires. With any value but the three named, it never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Direction(pub i32);

newtype_codec!(Direction: i32);

impl Direction {
    /// Either way.
    pub const BOTH: Self = Self(0);
    /// Only forwards.
    pub const FORWARD: Self = Self(1);
    /// Only backwards.
    pub const BACKWARD: Self = Self(-1);
}

/// How a payload field is stored: by its own [`Codec`], or as a packed mesh id.
macro_rules! payload {
    (read $reader:ident $name:expr) => {
        $reader.read($name)
    };
    (read $reader:ident $name:expr, packed) => {
        $reader.packed_mesh_id($name)
    };
    (write $writer:ident $value:ident $name:expr) => {
        $writer.write($value, $name)
    };
    (write $writer:ident $value:ident $name:expr, packed) => {
        $writer.packed_mesh_id(*$value, $name)
    };
}

/// Defines [`HookKind`] and its codec from one list, in which the fields are in file order.
macro_rules! hook_kinds {
    ($(
        $(#[$doc:meta])*
        $number:literal $variant:ident $({ $($(#[$field_doc:meta])* $field:ident: $kind:ty $(as $form:ident)?,)* })?
    )*) => {
        /// A hook's type and payload. A flag is on when it isn't 0; times are in seconds.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum HookKind {$(
            $(#[$doc])*
            $variant $({ $($(#[$field_doc])* $field: $kind,)* })?,
        )*}

        two_serde_layouts!("HookKind" HookKind, tag "name", "one of the hooks", {
            $($variant $({ $($field: $kind,)* })?,)*
        });

        impl HookKind {
            /// The type number in a file, from 0 to 26.
            pub const fn number(&self) -> u32 {
                match self { $(Self::$variant { .. } => $number,)* }
            }

            /// The variant's name.
            pub const fn name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => stringify!($variant),)* }
            }

            fn read(number: u32, reader: &mut Reader<'_>) -> Decoded<Option<Self>> {
                Ok(Some(match number {
                    $($number => Self::$variant $({$(
                        $field: payload!(read reader concat!(stringify!($variant), ".", stringify!($field)) $(, $form)?)?,
                    )*})?,)*
                    _ => return Ok(None),
                }))
            }

            fn write(&self, writer: &mut Writer) -> Encoded {
                match self {$(
                    Self::$variant $({ $($field,)* })? => {$($(
                        payload!(write writer $field concat!(stringify!($variant), ".", stringify!($field)) $(, $form)?)?;
                    )*)?}
                )*}
                Ok(())
            }
        }
    };
}

hook_kinds! {
    /// Does nothing.
    0 NoOp
    /// Plays a wave at the object.
    1 Sound {
        /// The wave.
        sound_id: DataId,
    }
    /// Plays a sound from the object's sound table.
    2 SoundTable {
        /// The key in that table.
        sound_type: u32,
    }
    /// The moment at which a blow lands. Its sizes are to be multiplied by the object's scale.
    3 Attack {
        /// The part that strikes.
        part_index: u32,
        /// The cone's left edge.
        left: Vec2,
        /// The cone's right edge.
        right: Vec2,
        /// How far it reaches.
        radius: f32,
        /// How high it is.
        height: f32,
    }
    /// A link has finished. Only a sequence raises it; one found in a file is never played.
    4 AnimationDone
    /// Names another mesh for a part. The client reads it and never acts on it.
    5 ReplaceObject {
        /// The part.
        part_index: u8,
        /// The mesh.
        part_id: GfxObjId as packed,
    }
    /// Lets things pass through the object, or stops that.
    6 Ethereal {
        /// The flag.
        ethereal: i32,
    }
    /// Ramps one part's translucency.
    7 TransparentPart {
        /// The part.
        part_index: u32,
        /// The first value: 0 is solid, 1 invisible.
        start: f32,
        /// The last value.
        end: f32,
        /// How long it takes.
        time: f32,
    }
    /// Ramps every part's luminosity.
    8 Luminous {
        /// The first value.
        start: f32,
        /// The last value.
        end: f32,
        /// How long it takes.
        time: f32,
    }
    /// Ramps one part's luminosity.
    9 LuminousPart {
        /// The part.
        part_index: u32,
        /// The first value.
        start: f32,
        /// The last value.
        end: f32,
        /// How long it takes.
        time: f32,
    }
    /// Ramps every part's diffuse factor.
    10 Diffuse {
        /// The first value.
        start: f32,
        /// The last value.
        end: f32,
        /// How long it takes.
        time: f32,
    }
    /// Ramps one part's diffuse factor.
    11 DiffusePart {
        /// The part.
        part_index: u32,
        /// The first value.
        start: f32,
        /// The last value.
        end: f32,
        /// How long it takes.
        time: f32,
    }
    /// Ramps the object's scale from what it is now.
    12 Scale {
        /// The last value.
        end: f32,
        /// How long it takes.
        time: f32,
    }
    /// Starts a particle emitter.
    13 CreateParticle {
        /// The emitter's description.
        emitter_info_id: DataId,
        /// The part that carries it, or `u32::MAX` for the root.
        part_index: u32,
        /// Where it is on that part.
        offset: Frame,
        /// The number by which later hooks name it.
        emitter_id: u32,
    }
    /// Removes an emitter.
    14 DestroyParticle {
        /// The emitter.
        emitter_id: u32,
    }
    /// Stops an emitter from emitting.
    15 StopParticle {
        /// The emitter.
        emitter_id: u32,
    }
    /// Hides or shows the object and all its parts.
    16 NoDraw {
        /// The flag.
        no_draw: u32,
    }
    /// Plays the object's default script.
    17 DefaultScript
    /// Plays the default script of the first child attached at a part.
    18 DefaultScriptPart {
        /// The part.
        part_index: u32,
    }
    /// Plays another script.
    19 CallPes {
        /// The script.
        script_id: ScriptId,
        /// The upper bound of a random delay.
        pause: f32,
    }
    /// Ramps the whole object's translucency.
    20 Transparent {
        /// The first value: 0 is solid, 1 invisible.
        start: f32,
        /// The last value.
        end: f32,
        /// How long it takes.
        time: f32,
    }
    /// Plays a wave, perhaps.
    21 SoundTweaked {
        /// The wave.
        sound_id: DataId,
        /// The chance that it plays.
        probability: f32,
        /// Its rank among competing sounds.
        priority: f32,
        /// How loud it is.
        volume: f32,
    }
    /// Replaces the object's own spin, which isn't that of its sequence.
    22 SetOmega {
        /// The spin, about the world's axes.
        axis: Vec3,
    }
    /// Scrolls every part's texture.
    23 TextureVelocity {
        /// U a second.
        u_speed: f32,
        /// V a second.
        v_speed: f32,
    }
    /// Scrolls one part's texture.
    24 TextureVelocityPart {
        /// The part.
        part_index: u32,
        /// U a second.
        u_speed: f32,
        /// V a second.
        v_speed: f32,
    }
    /// Switches the Setup's lights.
    25 SetLight {
        /// The flag.
        lights_on: i32,
    }
    /// Starts a particle emitter, unless the one of that number is still running.
    26 CreateBlockingParticle {
        /// The emitter's description.
        emitter_info_id: DataId,
        /// The part that carries it, or `u32::MAX` for the root.
        part_index: u32,
        /// Where it is on that part.
        offset: Frame,
        /// The number by which later hooks name it.
        emitter_id: u32,
    }
}

impl HookKind {
    /// The part that the hook names, or `None` if it is about the whole object.
    pub fn part(&self) -> Option<u32> {
        match *self {
            Self::ReplaceObject { part_index, .. } => Some(part_index.into()),
            Self::Attack { part_index, .. }
            | Self::TransparentPart { part_index, .. }
            | Self::LuminousPart { part_index, .. }
            | Self::DiffusePart { part_index, .. }
            | Self::CreateParticle { part_index, .. }
            | Self::CreateBlockingParticle { part_index, .. }
            | Self::DefaultScriptPart { part_index }
            | Self::TextureVelocityPart { part_index, .. } => {
                Some(part_index).filter(|&part| part != u32::MAX)
            }
            _ => None,
        }
    }
}

impl Codec for Hook {
    const MIN_SIZE: usize = 8;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let start = reader.offset();
        let number = reader.read("Hook.type")?;
        let direction = reader.read("Hook.direction")?;
        // A hook has no length field, so what follows an unknown type would be garbage.
        let kind = HookKind::read(number, reader)?
            .ok_or_else(|| reader.error_at(start, "Hook.type", DecodeFault::UnknownType(number)))?;
        reader.align("Hook.padding")?;
        Ok(Self { kind, direction })
    }

    fn write(&self, writer: &mut Writer, _: Field) -> Encoded {
        writer.write(&self.kind.number(), "Hook.type")?;
        writer.write(&self.direction, "Hook.direction")?;
        self.kind.write(writer)?;
        writer.align();
        Ok(())
    }
}
