//! Record ids, and the other numbers that name things.

use std::fmt;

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
/// binary ones.
macro_rules! hex_serde {
    ($name:ident) => {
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
                    return <u32 as serde::Deserialize>::deserialize(deserializer).map(Self);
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
    ($(#[$doc:meta])* $name:ident) => {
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

        $crate::id::hex_serde!($name);
        $crate::codec::newtype_codec!($name: u32);
    };
}
pub(crate) use hex_type;

hex_type! {
    /// The id of a record of any kind. 0 means none.
    DataId
}

impl DataId {
    /// The kind that this id's range holds, or `None` for a kind that this crate doesn't read.
    pub const fn kind(self) -> Option<RecordKind> {
        match self.0 >> 16 {
            0x0100 => Some(RecordKind::GfxObj),
            0x0200 => Some(RecordKind::Setup),
            0x0300 => Some(RecordKind::Animation),
            0x0900 => Some(RecordKind::MotionTable),
            0x3300 => Some(RecordKind::PhysicsScript),
            0x3400 => Some(RecordKind::PhysicsScriptTable),
            _ => None,
        }
    }
}

macro_rules! typed_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        hex_type! { $(#[$doc])* $name }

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

/// The kinds of record that this crate decodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RecordKind {
    /// A mesh.
    GfxObj,
    /// An object's parts.
    Setup,
    /// Keyframes and their hooks.
    Animation,
    /// What each command plays.
    MotionTable,
    /// Timed hooks.
    PhysicsScript,
    /// Scripts by type and intensity.
    PhysicsScriptTable,
}

impl RecordKind {
    /// Every kind, in id order.
    pub const ALL: &[Self] = &[
        Self::GfxObj,
        Self::Setup,
        Self::Animation,
        Self::MotionTable,
        Self::PhysicsScript,
        Self::PhysicsScriptTable,
    ];

    /// The kind's name in snake case, as in a serialised record.
    pub const fn name(self) -> &'static str {
        match self {
            Self::GfxObj => "gfx_obj",
            Self::Setup => "setup",
            Self::Animation => "animation",
            Self::MotionTable => "motion_table",
            Self::PhysicsScript => "physics_script",
            Self::PhysicsScriptTable => "physics_script_table",
        }
    }
}

/// The kind in words, for a message.
impl fmt::Display for RecordKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GfxObj => "mesh",
            Self::Setup => "setup",
            Self::Animation => "animation",
            Self::MotionTable => "motion table",
            Self::PhysicsScript => "script",
            Self::PhysicsScriptTable => "script table",
        })
    }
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
