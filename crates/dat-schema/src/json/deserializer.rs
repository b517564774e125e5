//! Reads whatever derives `Deserialize` from parsed JSON.
//!
//! It asks for the plain layouts, as a binary format does, so that serde tells it the type of every
//! value. It does the flattening and finds the tags itself.

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer, U32Deserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Expected, IntoDeserializer, Visitor};

use super::values::is_same_word;
use super::{JsonError, Node, Parsed};
use crate::codec::FLATTENED;
use crate::typos::{advice, shortened};

/// A mistake on its way up through serde. Those that serde raises have no line yet.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub(super) enum Mistake {
    Placed(#[from] JsonError),
    MissingField(&'static str),
    /// A type refused a value, and says what the value has to be.
    Refused(String),
}

type Read<T> = Result<T, Mistake>;
type Names = &'static [&'static str];

impl de::Error for Mistake {
    fn custom<T: std::fmt::Display>(wanted: T) -> Self {
        Self::Refused(wanted.to_string())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::MissingField(name)
    }
}

impl Node<'_> {
    pub(super) fn read<T: de::DeserializeOwned>(&self) -> Parsed<T> {
        T::deserialize(self.clone()).map_err(|mistake| self.explain(mistake, self))
    }

    /// Gives a line to a mistake that was made in this value, while `field` was being read.
    fn explain(&self, mistake: Mistake, field: &Self) -> JsonError {
        match mistake {
            Mistake::Placed(error) => error,
            Mistake::MissingField(name) => self.missing(name),
            Mistake::Refused(wanted) => field.unlike(&wanted),
        }
    }
}

macro_rules! integers {
    ($($method:ident $integer:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.visit_i64(self.integer(<$integer>::MIN.into(), <$integer>::MAX.into())?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Mistake;

    integers!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64);
    integers!(deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32, deserialize_i64 i64);
    serde::forward_to_deserialize_any! {
        bool char str string bytes byte_buf unit unit_struct map identifier ignored_any
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    /// Of the types that come here, records hold only text.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f32(self.real()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.real()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Read<V::Value> {
        let number = match name {
            "Hex" => self.hex()?,
            "MotionCommand" => self.motion()?.0,
            "MotionKey" => self.motion_key()?.0,
            _ => return visitor.visit_newtype_struct(self),
        };
        visitor.visit_newtype_struct(U32Deserializer::new(number))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let list = self.value.as_array().ok_or_else(|| self.unlike("a list, in [ ]"))?;
        visitor.visit_seq(SeqDeserializer::new(list.elements.iter().map(|item| self.child(item))))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Read<V::Value> {
        if self.value.as_array().is_some_and(|list| list.elements.len() == count) {
            return self.deserialize_seq(visitor);
        }
        let names = ["x", "y", "z", "qw", "qx", "qy", "qz"].into_iter().take(count);
        let names = names.collect::<Vec<_>>().join(", ");
        Err(self.unlike(&format!("the {count} numbers [{names}]")).into())
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        count: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        own: Names,
        visitor: V,
    ) -> Read<V::Value> {
        let all = self.fields_with(own);
        // The flattened field is read first, since only its type knows all the names to check.
        let flattened = if own.contains(&FLATTENED) {
            Some((FLATTENED, self.among(all)))
        } else {
            self.allow_only(&all)?;
            None
        };
        let mut last = self.value;
        let fields =
            flattened.into_iter().chain(self.fields(own)).inspect(|(_, field)| last = field.value);
        let read = visitor.visit_map(MapDeserializer::new(fields));
        Ok(read.map_err(|mistake| self.explain(mistake, &self.child(last)))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        tag: &'static str,
        variants: Names,
        visitor: V,
    ) -> Read<V::Value> {
        let tag_node = self.require(tag)?;
        let name = tag_node.text()?;
        let variant = variants.iter().find(|it| is_same_word(name, it)).ok_or_else(|| {
            let (wanted, advice) = (&visitor as &dyn Expected, advice(name, variants));
            tag_node.error(format!("is \"{}\", which isn't {wanted}: {advice}", shortened(name)))
        })?;
        let outer_fields = [vec![tag], self.fields_with(&[FLATTENED])].concat();
        visitor.visit_enum(Variant(variant, self.among(outer_fields)))
    }
}

impl IntoDeserializer<'_, Mistake> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A variant's name, and the object that has its fields.
struct Variant<'a>(&'static str, Node<'a>);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Mistake;
    type Variant = Node<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Node<'a>)> {
        Ok((seed.deserialize(StrDeserializer::<Mistake>::new(self.0))?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Node<'_> {
    type Error = Mistake;

    fn unit_variant(self) -> Read<()> {
        Ok(self.allow_only(&self.fields_with(&[]))?)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Read<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}
