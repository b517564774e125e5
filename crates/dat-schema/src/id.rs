//! Record ids, and the other numbers that name things.

/// Text that isn't a 32-bit hex number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} isn't an id: expected up to 8 hex digits, such as 0x09000001")]
pub struct ParseIdError(String);

pub(crate) fn parse_hex(text: &str) -> Result<u32, ParseIdError> {
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    // `from_str_radix` alone would take a sign.
    let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| is_hex)
        .ok_or_else(|| ParseIdError(text.to_owned()))
}

/// Serialises a `u32` newtype as a hex string in formats that people read, and as the number in
/// binary ones. The name after `as` tells the `json` module how people may write it: `Hex`,
/// `MotionCommand` or `MotionKey`.
macro_rules! hex_serde {
    ($name:ident as $form:ident) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if !serializer.is_human_readable() {
                    return serializer.serialize_u32(self.0);
                }
                serializer.collect_str(&format_args!("{:#010X}", self.0))
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if !deserializer.is_human_readable() {
                    #[derive(serde::Deserialize)]
                    struct $form(u32);
                    return $form::deserialize(deserializer).map(|number| Self(number.0));
                }
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                $crate::id::parse_hex(&text).map(Self).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use hex_serde;

/// Defines a `u32` newtype that is printed, parsed and serialised in hex.
macro_rules! hex_type {
    ($(#[$doc:meta])* $name:ident as $form:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{:#010X}", self.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        /// Parses hex digits, with or without `0x`.
        impl std::str::FromStr for $name {
            type Err = $crate::ParseIdError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::id::parse_hex(text).map(Self)
            }
        }

        $crate::id::hex_serde!($name as $form);
        $crate::codec::newtype_codec!($name: u32);
    };
}
pub(crate) use hex_type;

hex_type! {
    /// The id of a record of any kind. 0 means none.
    DataId as Hex
}

macro_rules! typed_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        hex_type! { $(#[$doc])* $name as Hex }

        impl $name {
            /// The id 0, which names no record.
            pub const NONE: Self = Self(0);
        }

        impl From<$name> for DataId {
            fn from(id: $name) -> Self {
                Self(id.0)
            }
        }
    )*};
}

typed_ids! {
    /// The id of a mesh, `0x0100xxxx`.
    GfxObjId,
    /// The id of a Setup, `0x0200xxxx`.
    SetupId,
    /// The id of an animation, `0x0300xxxx`.
    AnimationId,
    /// The id of a motion table, `0x0900xxxx`.
    MotionTableId,
    /// The id of a physics script, `0x3300xxxx`.
    ScriptId,
    /// The id of a physics script table, `0x3400xxxx`.
    ScriptTableId,
}

macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name(pub u32);

        crate::codec::newtype_codec!($name: u32);
    )*};
}

keys! {
    /// Names one of a Setup's still poses. Any number is valid.
    PlacementId,
    /// Names a place where a Setup holds another object. Any number is valid.
    LocationId,
    /// Names an effect in a script table. Any number is valid.
    ScriptType,
}

impl PlacementId {
    /// The placement that stands in for a missing one.
    pub const DEFAULT: Self = Self(0);
    /// In the right hand, in combat.
    pub const RIGHT_HAND_COMBAT: Self = Self(1);
    /// At rest: what a new object takes.
    pub const RESTING: Self = Self(0x65);
}

impl LocationId {
    /// The right hand.
    pub const RIGHT_HAND: Self = Self(1);
    /// The left hand.
    pub const LEFT_HAND: Self = Self(2);
    /// The shield arm.
    pub const SHIELD: Self = Self(3);
    /// The belt.
    pub const BELT: Self = Self(4);
    /// The quiver.
    pub const QUIVER: Self = Self(5);
}

impl ScriptType {
    /// Played when an object stops being hidden.
    pub const UNHIDE: Self = Self(0x75);
    /// Played when an object is hidden.
    pub const HIDE: Self = Self(0x76);
}
