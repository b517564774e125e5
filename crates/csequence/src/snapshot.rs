//! Saving and restoring a sequence. The layout is in `docs/formats.md`.

use std::sync::Arc;

use acanim_dat_schema::{AnimationId, Assets, Clip, LoadError, PlacementId};
use glam::Vec3;

use crate::{Node, Reading, Sequence, SequenceError};

const VERSION: u16 = 1;
const HEADER_SIZE: usize = 48;
const NODE_SIZE: usize = 16;

/// A snapshot can't be restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It is of a format that this release doesn't know.
    #[error("the snapshot has version {0}, and this release reads version {VERSION}")]
    UnknownVersion(u16),
    /// It ends inside the named field.
    #[error("the snapshot is cut short in its {0}")]
    CutShort(&'static str),
    /// The named field holds a value that no sequence can have.
    #[error("the snapshot's {0} is invalid")]
    Invalid(&'static str),
    /// The sequence had this placement, and the caller didn't supply it.
    #[error("the snapshot needs placement {}", .0.0)]
    MissingPlacement(PlacementId),
    /// One of its animations is missing or damaged.
    #[error(transparent)]
    Animation(#[from] LoadError),
    /// One of its numbers isn't finite, or it has too many nodes.
    #[error("in the snapshot, {0}")]
    Refused(SequenceError),
}

impl Sequence {
    /// The sequence's whole state as bytes, which name its animations and placement by id.
    #[doc(alias = "Pack")]
    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(HEADER_SIZE + NODE_SIZE * self.nodes.len());
        bytes.extend(VERSION.to_le_bytes());
        bytes
            .extend([u8::from(self.reading == Reading::Inset), u8::from(self.placement.is_some())]);
        bytes.extend(self.placement_id.0.to_le_bytes());
        bytes.extend(
            [self.velocity(), self.omega()]
                .iter()
                .flat_map(Vec3::to_array)
                .flat_map(f32::to_le_bytes),
        );
        bytes.extend(self.frame.to_le_bytes());
        bytes.extend(
            [self.current as u32, self.nodes.len() as u32].into_iter().flat_map(u32::to_le_bytes),
        );
        for node in self.nodes() {
            let words = [node.id().0, node.low(), node.high(), node.framerate().to_bits()];
            bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
        }
        bytes
    }

    /// A sequence that plays on exactly as the one that gave the [`Self::snapshot`] would.
    ///
    /// `placement` is asked for the still pose, if there was one.
    #[doc(alias = "UnPack")]
    pub fn restore(
        snapshot: &[u8],
        assets: &Assets,
        placement: impl FnOnce(PlacementId) -> Option<Arc<Clip>>,
    ) -> Result<Self, SnapshotError> {
        let mut fields = Fields(snapshot);
        let version = u16::from_le_bytes(fields.take("version")?);
        if version != VERSION {
            return Err(SnapshotError::UnknownVersion(version));
        }
        let mut sequence =
            Self::new(if fields.flag("reading")? { Reading::Inset } else { Reading::Whole });
        let (has_placement, id) =
            (fields.flag("placement flag")?, PlacementId(fields.word("placement id")?));
        let pose = has_placement
            .then(|| placement(id).ok_or(SnapshotError::MissingPlacement(id)))
            .transpose()?;
        sequence.set_placement(id, pose);
        sequence
            .set_physics(fields.vector("velocity")?, fields.vector("omega")?)
            .map_err(SnapshotError::Refused)?;
        let (frame, current) =
            (f64::from_le_bytes(fields.take("frame")?), fields.word("current node")? as usize);
        for _ in 0..fields.word("node count")? {
            sequence.append(fields.node(assets)?).map_err(SnapshotError::Refused)?;
        }
        require(fields.0.is_empty(), "length")?;
        require(current < sequence.nodes.len().max(1), "current node")?;
        (sequence.current, sequence.frame) = (current, frame);
        // The inset reading works in f32, which can round a very long clip's end upwards.
        let frames = sequence.current().map_or(0, |node| node.clip().frame_count());
        require((0.0..=(frames as f64).max(f64::from(frames as f32))).contains(&frame), "frame")?;
        Ok(sequence)
    }
}

fn require(holds: bool, field: &'static str) -> Result<(), SnapshotError> {
    if holds { Ok(()) } else { Err(SnapshotError::Invalid(field)) }
}

/// The bytes that haven't been read yet.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self, field: &'static str) -> Result<[u8; N], SnapshotError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(SnapshotError::CutShort(field))?;
        self.0 = rest;
        Ok(*bytes)
    }

    fn flag(&mut self, field: &'static str) -> Result<bool, SnapshotError> {
        let [byte] = self.take(field)?;
        require(byte <= 1, field).map(|()| byte == 1)
    }

    fn word(&mut self, field: &'static str) -> Result<u32, SnapshotError> {
        self.take(field).map(u32::from_le_bytes)
    }

    fn vector(&mut self, field: &'static str) -> Result<Vec3, SnapshotError> {
        Ok([self.word(field)?, self.word(field)?, self.word(field)?].map(f32::from_bits).into())
    }

    fn node(&mut self, assets: &Assets) -> Result<Node, SnapshotError> {
        let [id, low, high, rate] =
            [self.word("nodes")?, self.word("nodes")?, self.word("nodes")?, self.word("nodes")?];
        let clip = assets.load::<Clip>(AnimationId(id))?;
        require((low.max(high) as usize) < clip.frame_count(), "frame range")?;
        Ok(Node::unclamped(clip, low, high, f32::from_bits(rate)))
    }
}
