//! Little-endian reading and writing, shared by every record.

#[cfg(feature = "serde")]
pub(crate) mod bulk;
mod error;
mod layouts;
mod quirk;
mod reader;
mod writer;

use glam::{Vec2, Vec3};

pub use error::{DecodeError, DecodeFault, EncodeError};
#[cfg(feature = "overlay")]
pub(crate) use layouts::FLATTENED;
pub(crate) use layouts::{flattened_serde, two_serde_layouts};
pub(crate) use quirk::Quirk;
pub(crate) use reader::Reader;
pub(crate) use writer::Writer;

use crate::Frame;

pub(crate) type Decoded<T> = Result<T, DecodeError>;
pub(crate) type Encoded = Result<(), EncodeError>;

/// The name of what is being read or written, for an error.
pub(crate) type Field = &'static str;

/// A value whose layout doesn't depend on what is around it.
pub(crate) trait Codec: Sized {
    /// The fewest bytes that one takes, which bounds a list's count before anything is allocated.
    const MIN_SIZE: usize;

    fn read(reader: &mut Reader<'_>, field: Field) -> Decoded<Self>;
    fn write(&self, writer: &mut Writer, field: Field) -> Encoded;
}

macro_rules! number_codecs {
    ($($number:ty),*) => {$(
        impl Codec for $number {
            const MIN_SIZE: usize = size_of::<Self>();

            fn read(reader: &mut Reader<'_>, field: Field) -> Decoded<Self> {
                reader.bytes(field).map(Self::from_le_bytes)
            }

            fn write(&self, writer: &mut Writer, _: Field) -> Encoded {
                writer.bytes(&self.to_le_bytes());
                Ok(())
            }
        }
    )*};
}
number_codecs!(u8, u16, i16, u32, i32, f32, f64);

macro_rules! float_array_codecs {
    ($($name:ty: $count:literal),*) => {$(
        impl Codec for $name {
            const MIN_SIZE: usize = 4 * $count;

            fn read(reader: &mut Reader<'_>, field: Field) -> Decoded<Self> {
                let bytes: [u8; 4 * $count] = reader.bytes(field)?;
                let (words, _) = bytes.as_chunks();
                Ok(Self::from(std::array::from_fn::<f32, $count, _>(|i| f32::from_le_bytes(words[i]))))
            }

            fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
                writer.items(&<[f32; $count]>::from(*self), field)
            }
        }
    )*};
}
float_array_codecs!(Vec2: 2, Vec3: 3, Frame: 7);

/// A `u32` count, then the items.
impl<T: Codec> Codec for Vec<T> {
    const MIN_SIZE: usize = 4;

    fn read(reader: &mut Reader<'_>, field: Field) -> Decoded<Self> {
        let count: u32 = reader.read(field)?;
        reader.items(count as usize, field)
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        writer.length::<u32>(self.len(), field)?;
        writer.items(self, field)
    }
}

/// Implements [`Codec`] for a newtype.
macro_rules! newtype_codec {
    ($name:ident: $inner:ty) => {
        impl $crate::codec::Codec for $name {
            const MIN_SIZE: usize = <$inner as $crate::codec::Codec>::MIN_SIZE;

            fn read(
                reader: &mut $crate::codec::Reader<'_>,
                field: &'static str,
            ) -> $crate::codec::Decoded<Self> {
                reader.read(field).map(Self)
            }

            fn write(
                &self,
                writer: &mut $crate::codec::Writer,
                field: &'static str,
            ) -> $crate::codec::Encoded {
                writer.write(&self.0, field)
            }
        }
    };
}
pub(crate) use newtype_codec;

/// Defines structs whose layout is their fields, in order.
macro_rules! plain_structs {
    ($($(#[$meta:meta])* pub struct $name:ident $fields:tt)*) => {
        $crate::codec::plain_structs! { without serde: $(
            $(#[$meta])*
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            pub struct $name $fields
        )*}
    };
    (without serde: $($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $kind:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $kind,)*
        }

        impl $crate::codec::Codec for $name {
            const MIN_SIZE: usize = 0 $(+ <$kind as $crate::codec::Codec>::MIN_SIZE)*;

            fn read(reader: &mut $crate::codec::Reader<'_>, _: &'static str) -> $crate::codec::Decoded<Self> {
                Ok(Self { $($field: reader.read(concat!(stringify!($name), ".", stringify!($field)))?,)* })
            }

            fn write(&self, writer: &mut $crate::codec::Writer, _: &'static str) -> $crate::codec::Encoded {
                $(writer.write(&self.$field, concat!(stringify!($name), ".", stringify!($field)))?;)*
                Ok(())
            }
        }
    )*};
}
pub(crate) use plain_structs;

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::{DataId, GfxObjId};

    #[rstest]
    #[case(&[0x7F], 127)]
    #[case(&[0x80, 0x80], 128)]
    #[case(&[0x81, 0x02], 258)]
    #[case(&[0xC0, 0x00, 0x00, 0x40], 0x4000)]
    #[case(&[0xC0, 0x01, 0x34, 0x12], 0x11234)]
    fn a_compact_count_takes_its_shortest_form(#[case] bytes: &[u8], #[case] count: usize) {
        let mut writer = Writer::new(DataId(1));
        writer.compact_count(count, "count").unwrap();
        assert_eq!(writer.finish(), bytes);
        assert_eq!(Reader::new(DataId(1), bytes).compact_count("count"), Ok(count));
    }

    #[rstest]
    #[case(&[0xB4, 0x0B], 0x0100_0BB4)]
    #[case(&[0x00, 0x80, 0x29, 0x4E], 0x0100_4E29)]
    fn a_packed_id_takes_its_shortest_form(#[case] bytes: &[u8], #[case] id: u32) {
        let mut writer = Writer::new(DataId(1));
        writer.packed_mesh_id(GfxObjId(id), "id").unwrap();
        assert_eq!(writer.finish(), bytes);
        assert_eq!(Reader::new(DataId(1), bytes).packed_mesh_id("id"), Ok(GfxObjId(id)));
    }
}
