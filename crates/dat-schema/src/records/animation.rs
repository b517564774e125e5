//! Animation, `0x0300xxxx`.

use super::Hook;
use crate::codec::{Codec, Decoded, Encoded, Field, Reader, Writer};
use crate::{AnimationId, Frame};

/// Keyframes for an object's parts. The frame rate is given by whatever plays it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Animation {
    /// Its own id.
    pub id: AnimationId,
    /// [`Self::HAS_POS_FRAMES`], [`Self::HAS_HOOKS`], and any unknown bits.
    pub flags: u32,
    /// The number of parts in every keyframe.
    pub num_parts: u32,
    /// The root's step across each keyframe, which isn't a position.
    pub pos_frames: Option<Vec<Frame>>,
    /// The keyframes.
    pub frames: Vec<Keyframe>,
}

impl Animation {
    /// The flag for `pos_frames`.
    pub const HAS_POS_FRAMES: u32 = 1;
    /// Says that some keyframe has hooks. Nothing depends on it.
    pub const HAS_HOOKS: u32 = 2;
}

/// A frame for each part, and the hooks that fire as playback leaves it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Keyframe {
    // JSON has the fields in this order, which puts the hooks next to the keyframe's number.
    /// In file order.
    pub hooks: Vec<Hook>,
    /// Each is relative to the object, never to a parent part.
    pub parts: Vec<Frame>,
}

impl Keyframe {
    pub(super) fn min_size(parts: usize) -> usize {
        parts.saturating_mul(Frame::MIN_SIZE).saturating_add(4)
    }

    pub(super) fn read(reader: &mut Reader<'_>, parts: usize) -> Decoded<Self> {
        Ok(Self {
            parts: reader.items(parts, "Keyframe.parts")?,
            hooks: reader.read("Keyframe.hooks")?,
        })
    }

    pub(super) fn write(&self, writer: &mut Writer, parts: usize) -> Encoded {
        writer.exactly(parts, &self.parts, "Keyframe.parts")?;
        writer.write(&self.hooks, "Keyframe.hooks")
    }
}

impl Codec for Animation {
    const MIN_SIZE: usize = 16;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("Animation.id")?;
        let flags: u32 = reader.read("Animation.flags")?;
        let num_parts: u32 = reader.read("Animation.num_parts")?;
        let count = reader.read::<u32>("Animation.frames")? as usize;
        let pos_frames =
            reader.items_if(flags & Self::HAS_POS_FRAMES != 0, count, "Animation.pos_frames")?;
        let parts = num_parts as usize;
        let frames =
            reader.repeat(count, Keyframe::min_size(parts), "Animation.frames", |reader| {
                Keyframe::read(reader, parts)
            })?;
        Ok(Self { id, flags, num_parts, pos_frames, frames })
    }

    fn write(&self, writer: &mut Writer, _: Field) -> Encoded {
        writer.items(&[self.id.0, self.flags, self.num_parts], "Animation")?;
        writer.length::<u32>(self.frames.len(), "Animation.frames")?;
        let has_pos_frames = self.flags & Self::HAS_POS_FRAMES != 0;
        writer.items_if(
            has_pos_frames,
            self.frames.len(),
            &self.pos_frames,
            "Animation.pos_frames",
        )?;
        let parts = self.num_parts as usize;
        writer.each(&self.frames, "Animation.frames", |writer, frame| frame.write(writer, parts))
    }
}
