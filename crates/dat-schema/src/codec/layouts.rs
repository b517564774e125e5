//! serde for the types that text formats show flattened, or with a tag among their fields.
//!
//! serde reads such a type by buffering its values before it knows their types. Binary formats can't
//! do that, and the `json` module would lose lines and a float's exact bits. So where a format isn't
//! human-readable, these types have a plain layout: nested structs and ordinary enums.

/// In the plain layout, the name of the field that text formats flatten.
#[cfg(feature = "overlay")]
pub(crate) const FLATTENED: &str = "..";

/// Implements serde for a type, given its name as a string and either an enum's variants or the two
/// layouts. An enum's plain layout is named for its tag, which tells `json` where the variant is.
macro_rules! two_serde_layouts {
    ($remote:literal $name:ident, tag $tag:literal, $expecting:literal, $variants:tt) => {
        $crate::codec::two_serde_layouts! { $remote $name
            #[serde(tag = $tag, rename_all = "snake_case")]
            enum Text $variants
            #[serde(rename = $tag, rename_all = "snake_case", expecting = $expecting)]
            enum Plain $variants
        }
    };
    ($remote:literal $name:ident $($layout:item)*) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::{Deserialize, Deserializer, Serialize, Serializer};

            $(#[derive(Serialize, Deserialize)] #[serde(remote = $remote)] $layout)*

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    if to.is_human_readable() { Text::serialize(self, to) } else { Plain::serialize(self, to) }
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    if from.is_human_readable() { Text::deserialize(from) } else { Plain::deserialize(from) }
                }
            }
        };
    };
}
pub(crate) use two_serde_layouts;

/// Implements serde for a struct that flattens the field after the `..`. Use it in place of
/// `#[serde(flatten)]`.
macro_rules! flattened_serde {
    ($remote:literal $name:ident { $($first:ident: $a:ty,)* ..$flat:ident: $b:ty $(, $last:ident: $c:ty)* }) => {
        $crate::codec::two_serde_layouts! { $remote $name
            struct Text { $($first: $a,)* #[serde(flatten)] $flat: $b, $($last: $c,)* }
            struct Plain { $($first: $a,)* #[serde(rename = "..")] $flat: $b, $($last: $c,)* }
        }
    };
}
pub(crate) use flattened_serde;
