//! The records as a file holds them.
//!
//! A record loses nothing: order, repeated keys, flags and raw quaternions are all kept. Field
//! names mostly follow the community's tools. To play one, load its [`Asset`](crate::Asset).

mod animation;
mod bsp;
mod clothing;
mod degrade;
mod emitter;
mod gfx_obj;
mod hook;
mod motion_table;
mod palette;
mod script;
mod setup;
mod sound_table;
mod surface;
mod texture;
mod wave;

pub use animation::{Animation, Keyframe};
pub use bsp::{BspNode, BspTag, BspTree, Plane, Portal, Sphere};
pub use clothing::{
    ClothingBase, ClothingPart, ClothingTable, ClothingTemplate, ClothingTexture, Dye, DyeRange,
};
pub use degrade::{Degrade, DegradeLevel};
pub use emitter::{ParticleEmitterInfo, Ramp, VectorRange};
pub use gfx_obj::{GfxObj, Polygon, Vertex};
pub use hook::{Direction, Hook, HookKind};
pub use motion_table::{
    AnimData, KeyedMotion, Link, LinkGroup, MotionData, MotionKey, MotionTable, StyleDefault,
};
pub use palette::{Palette, PaletteSet};
pub use script::{PhysicsScript, PhysicsScriptTable, ScriptChoice, ScriptEntry, ScriptTableEntry};
pub use setup::{Argb, Cylinder, Light, Location, Placement, Setup};
pub use sound_table::{SoundNode, SoundRow, SoundTable};
pub use surface::{Surface, SurfaceTexture};
pub use texture::Texture;
pub use wave::{Wave, WaveFormat};

use crate::codec::{Codec, Quirk, Reader, Writer, two_serde_layouts};
use crate::{DataId, DecodeError, DecodeFault, EncodeError, RecordKind};

/// A record of one kind, such as a [`Setup`]. [`Assets::record_as`](crate::Assets::record_as) reads one.
pub trait TypedRecord: TryFrom<Record, Error = RecordKind> {
    /// Its kind.
    const KIND: RecordKind;
}

macro_rules! records {
    ($($kind:ident $ids:pat, $name:literal $words:literal $doc:literal;)*) => {
        /// A record of any kind that this crate decodes.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Record {$(
            #[doc = concat!("A [`", stringify!($kind), "`].")]
            $kind($kind),
        )*}

        impl Record {
            /// The id that the record carries.
            pub fn id(&self) -> DataId {
                match self { $(Self::$kind(record) => record.id.into(),)* }
            }

            /// The record's kind.
            pub fn kind(&self) -> RecordKind {
                match self { $(Self::$kind(_) => RecordKind::$kind,)* }
            }

            fn read(kind: RecordKind, reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                match kind { $(RecordKind::$kind => reader.read(stringify!($kind)).map(Self::$kind),)* }
            }

            fn write(&self, writer: &mut Writer) -> Result<(), EncodeError> {
                match self { $(Self::$kind(record) => record.write(writer, stringify!($kind)),)* }
            }
        }

        two_serde_layouts!("Record" Record, tag "kind", "one of the kinds", { $($kind($kind),)* });

        $(
            impl From<$kind> for Record {
                fn from(record: $kind) -> Self {
                    Self::$kind(record)
                }
            }

            impl TypedRecord for $kind {
                const KIND: RecordKind = RecordKind::$kind;
            }

            /// Fails, with the kind that was wanted, for a record of another kind.
            impl TryFrom<Record> for $kind {
                type Error = RecordKind;

                fn try_from(record: Record) -> Result<Self, RecordKind> {
                    match record {
                        Record::$kind(record) => Ok(record),
                        _ => Err(RecordKind::$kind),
                    }
                }
            }
        )*
    };
}
crate::kind::with_every_kind!(records);

impl Record {
    /// Decodes the unpacked bytes of record `id`, whose range gives its kind.
    ///
    /// # Errors
    /// The bytes must end with the record's last field, and all but a [`Surface`]'s must start
    /// with `id`.
    pub fn decode(id: DataId, bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode_noting(id, bytes, None)
    }

    /// Tells from a record's `size` alone whether it is worth reading.
    ///
    /// # Errors
    /// It is over the [limit](RecordKind::max_size) for the kind of `id`.
    pub fn check_size(id: DataId, size: usize) -> Result<(), DecodeError> {
        match id.kind().and_then(RecordKind::max_size).filter(|&limit| size > limit) {
            Some(limit) => Err(DecodeError {
                id,
                offset: 0,
                field: "its size",
                fault: DecodeFault::TooLarge(limit),
            }),
            None => Ok(()),
        }
    }

    pub(crate) fn decode_noting(
        id: DataId,
        bytes: &[u8],
        quirks: Option<&mut Vec<Quirk>>,
    ) -> Result<Self, DecodeError> {
        let mut reader = Reader::new(id, bytes).noting(quirks);
        let kind = id.kind().ok_or_else(|| reader.error_at(0, "id", DecodeFault::UnknownKind))?;
        Self::check_size(id, bytes.len())?;
        let stored: DataId = Reader::new(id, bytes).read("id")?;
        if stored != id && kind != RecordKind::Surface {
            return Err(reader.error_at(0, "id", DecodeFault::WrongId(stored)));
        }
        let record = Self::read(kind, &mut reader)?;
        reader.finish()?;
        Ok(record)
    }

    /// The record's bytes, with zero padding and the shortest form of each count.
    ///
    /// # Errors
    /// Fails if the bytes wouldn't decode to this record: when a flag and its section disagree, a
    /// list has the wrong length, the id is of another kind, or the record is over its
    /// [limit](RecordKind::max_size).
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        self.encode_with(Vec::new())
    }

    pub(crate) fn encode_with(&self, quirks: Vec<Quirk>) -> Result<Vec<u8>, EncodeError> {
        let mut writer = Writer::new(self.id()).with_quirks(quirks);
        writer.require(
            self.id().kind() == Some(self.kind()),
            "id",
            "is outside the range of the record's kind",
        )?;
        self.write(&mut writer)?;
        let fits = Self::check_size(self.id(), writer.size()).is_ok();
        writer.require(fits, "id", "names a record that is over its kind's limit of size")?;
        Ok(writer.finish())
    }
}
