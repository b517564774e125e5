//! The kinds of record that this crate decodes.

use std::fmt;

use crate::DataId;
use crate::records::Texture;

/// Passes the list of kinds, in id order, to a macro. Each line has the record's struct, its ids,
/// its name in JSON (the struct's, in snake case), its name in messages, and its documentation.
macro_rules! with_every_kind {
    ($define:ident) => {
        $define! {
            GfxObj 0x0100_0000..=0x0100_FFFF, "gfx_obj" "mesh" "A mesh.";
            Setup 0x0200_0000..=0x0200_FFFF, "setup" "setup" "An object's parts.";
            Animation 0x0300_0000..=0x0300_FFFF, "animation" "animation" "Keyframes and their hooks.";
            Palette 0x0400_0000..=0x04FF_FFFF, "palette" "palette" "The colours of indexed textures.";
            SurfaceTexture 0x0500_0000..=0x05FF_FFFF, "surface_texture" "surface texture" "An image at one or two levels of detail.";
            Texture 0x0600_0000..=0x06FF_FFFF, "texture" "texture" "Pixels.";
            Surface 0x0800_0000..=0x08FF_FFFF, "surface" "surface" "A material.";
            MotionTable 0x0900_0000..=0x0900_FFFF, "motion_table" "motion table" "What each command plays.";
            Wave 0x0A00_0000..=0x0AFF_FFFF, "wave" "wave" "A sound.";
            PaletteSet 0x0F00_0000..=0x0FFF_FFFF, "palette_set" "palette set" "The shades of a dye.";
            ClothingTable 0x1000_0000..=0x10FF_FFFF, "clothing_table" "clothing table" "What an item does to its wearer.";
            Degrade 0x1100_0000..=0x11FF_FFFF, "degrade" "degrade record" "Levels of detail.";
            SoundTable 0x2000_0000..=0x20FF_FFFF, "sound_table" "sound table" "Sounds by type.";
            ParticleEmitterInfo 0x3200_0000..=0x32FF_FFFF, "particle_emitter_info" "particle emitter" "How particles are born and move.";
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

impl RecordKind {
    /// Whether it only says how things look or sound, so that animating needs no such record.
    pub const fn is_look_or_sound(self) -> bool {
        !matches!(
            self,
            Self::GfxObj
                | Self::Setup
                | Self::Animation
                | Self::MotionTable
                | Self::PhysicsScript
                | Self::PhysicsScriptTable
        )
    }

    /// The most bytes that such a record may have, if there is a limit. A larger one is refused
    /// unread.
    pub const fn max_size(self) -> Option<usize> {
        match self {
            // The largest texture's pixels, and room for its other fields.
            Self::Texture | Self::Wave => Some(4 * Texture::MAX_SIDE.pow(2) as usize + 64),
            _ if self.is_look_or_sound() => Some(4 << 20),
            _ => None,
        }
    }
}
