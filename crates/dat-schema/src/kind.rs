//! The kinds of record that this crate decodes.

use std::fmt;

use crate::DataId;

/// Passes the list of kinds, in id order, to a macro. Each line has the record's struct, its ids,
/// its name in JSON (the struct's, in snake case), its name in messages, and its documentation.
macro_rules! with_every_kind {
    ($define:ident) => {
        $define! {
            GfxObj 0x0100_0000..=0x0100_FFFF, "gfx_obj" "mesh" "A mesh.";
            Setup 0x0200_0000..=0x0200_FFFF, "setup" "setup" "An object's parts.";
            Animation 0x0300_0000..=0x0300_FFFF, "animation" "animation" "Keyframes and their hooks.";
            MotionTable 0x0900_0000..=0x0900_FFFF, "motion_table" "motion table" "What each command plays.";
            PhysicsScript 0x3300_0000..=0x3300_FFFF, "physics_script" "script" "Timed hooks.";
            PhysicsScriptTable 0x3400_0000..=0x3400_FFFF, "physics_script_table" "script table" "Scripts by type and intensity.";
        }
    };
}
pub(crate) use with_every_kind;

macro_rules! record_kinds {
    ($($kind:ident $ids:pat, $name:literal $words:literal $doc:literal;)*) => {
        /// The kinds of record that this crate decodes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum RecordKind { $(#[doc = $doc] $kind,)* }

        impl RecordKind {
            /// Every kind, in id order.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The kind's name in snake case, as in a serialised record.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }

        /// The kind in words, for a message.
        impl fmt::Display for RecordKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$kind => $words,)* })
            }
        }

        impl DataId {
            /// The kind that this id's range holds, or `None` for a kind that this crate doesn't read.
            pub const fn kind(self) -> Option<RecordKind> {
                match self.0 { $($ids => Some(RecordKind::$kind),)* _ => None }
            }
        }
    };
}
with_every_kind!(record_kinds);
