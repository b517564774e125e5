//! An animation laid out for playing.

use std::fmt;

use glam::{Quat, Vec3};

use super::{Asset, Assets, LoadError};
use crate::records::{Animation, Keyframe};
use crate::{AnimationId, DataId, Frame, Hook, HookKind, RecordKind};

/// The largest size of a coordinate in a part's origin, a part's scale or a holding location. Up to
/// here, no transform that is made from them can overflow.
pub const MAX_COORDINATE: f32 = 1e15;

/// The frames of eight parts, with one array for each component, as vector code wants them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(32))]
pub struct PartBlock {
    /// x, y and z.
    pub origin: [[f32; Self::LANES]; 3],
    /// x, y, z and w.
    pub rotation: [[f32; Self::LANES]; 4],
}

impl PartBlock {
    /// The number of parts in a block.
    pub const LANES: usize = 8;

    /// Every part at the identity.
    pub const IDENTITY: Self = {
        let (zero, one) = ([0.0; Self::LANES], [1.0; Self::LANES]);
        Self { origin: [zero; 3], rotation: [zero, zero, zero, one] }
    };

    /// The frame in lane `part % 8`.
    #[inline]
    pub fn get(&self, part: usize) -> Frame {
        let lane = part % Self::LANES;
        let ([x, y, z], [qx, qy, qz, qw]) = (&self.origin, &self.rotation);
        Frame::new(
            Vec3::new(x[lane], y[lane], z[lane]),
            Quat::from_xyzw(qx[lane], qy[lane], qz[lane], qw[lane]),
        )
    }

    /// How far the furthest of its origins is from the object's root.
    pub fn reach(&self) -> f32 {
        (0..Self::LANES).map(|lane| self.get(lane).origin.length()).fold(0.0, f32::max)
    }

    /// Replaces the frame in lane `part % 8`.
    pub fn set(&mut self, part: usize, frame: Frame) {
        let values = frame.origin.to_array().into_iter().chain(frame.rotation.to_array());
        for (component, value) in self.origin.iter_mut().chain(&mut self.rotation).zip(values) {
            component[part % Self::LANES] = value;
        }
    }
}

/// An animation, or a still pose, that is ready to play.
///
/// Every origin is finite and every rotation is of unit length; one that can't be normalised has
/// become the identity. Animation-done hooks are left out, since only a sequence may raise one.
pub struct Clip {
    id: AnimationId,
    part_count: usize,
    /// Keyframe by keyframe, each padded with identities to whole blocks.
    blocks: Box<[PartBlock]>,
    reach: f32,
    root_steps: Box<[Frame]>,
    /// Where each keyframe's hooks start, and where the last one's end.
    hook_starts: Box<[u32]>,
    hooks: Box<[Hook]>,
}

impl Clip {
    /// The animation's id, or [`AnimationId::NONE`] for a placement.
    #[inline]
    pub fn id(&self) -> AnimationId {
        self.id
    }

    /// The number of keyframes, which fits an `i32`.
    #[inline]
    pub fn frame_count(&self) -> usize {
        self.hook_starts.len() - 1
    }

    /// The number of parts in each keyframe.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.part_count
    }

    /// A keyframe's parts, eight to a block. Empty if `frame` is out of range.
    #[inline]
    pub fn blocks(&self, frame: usize) -> &[PartBlock] {
        let width = self.part_count.div_ceil(PartBlock::LANES);
        let rest = self.blocks.get(frame.saturating_mul(width)..).unwrap_or_default();
        rest.get(..width).unwrap_or_default()
    }

    /// The furthest that any part's origin gets from the object's root, in any keyframe.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// One part in one keyframe, if both are in range.
    #[inline]
    pub fn part(&self, frame: usize, part: usize) -> Option<Frame> {
        let block = self.blocks(frame).get(part / PartBlock::LANES)?;
        (part < self.part_count).then(|| block.get(part))
    }

    /// How the root moves across a keyframe, if the animation says.
    #[doc(alias = "pos_frame")]
    #[inline]
    pub fn root_step(&self, frame: usize) -> Option<&Frame> {
        self.root_steps.get(frame)
    }

    /// A keyframe's hooks, in file order. Empty if `frame` is out of range.
    #[inline]
    pub fn hooks(&self, frame: usize) -> &[Hook] {
        match self.hook_starts.get(frame..) {
            Some(&[start, end, ..]) if start < end => &self.hooks[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The number of hooks in all its keyframes.
    #[inline]
    pub fn hook_count(&self) -> usize {
        self.hooks.len()
    }

    /// A clip of one keyframe with exactly these parts, which the caller has checked.
    #[doc(hidden)]
    pub fn of_pose(parts: &[Frame]) -> Self {
        let mut blocks = vec![PartBlock::IDENTITY; parts.len().div_ceil(PartBlock::LANES)];
        for (index, &part) in parts.iter().enumerate() {
            blocks[index / PartBlock::LANES].set(index, part);
        }
        Self::of_blocks(parts.len(), blocks, vec![0, 0], Vec::new())
    }

    fn of_blocks(
        part_count: usize,
        blocks: Vec<PartBlock>,
        hook_starts: Vec<u32>,
        hooks: Vec<Hook>,
    ) -> Self {
        Self {
            id: AnimationId::NONE,
            part_count,
            reach: blocks.iter().map(PartBlock::reach).fold(0.0, f32::max),
            blocks: blocks.into(),
            root_steps: Box::default(),
            hook_starts: hook_starts.into(),
            hooks: hooks.into(),
        }
    }

    /// A clip of the one keyframe of a placement in Setup `owner`.
    pub(super) fn still(owner: DataId, keyframe: &Keyframe) -> Result<Self, LoadError> {
        Self::from_keyframes(keyframe.parts.len(), std::slice::from_ref(keyframe)).map_err(
            |reason| LoadError::Unplayable { id: owner, reason: format!("a placement's {reason}") },
        )
    }

    fn from_keyframes(part_count: usize, keyframes: &[Keyframe]) -> Result<Self, String> {
        let (mut blocks, mut hooks, mut hook_starts) = (Vec::new(), Vec::new(), vec![0]);
        for (index, keyframe) in keyframes.iter().enumerate() {
            if keyframe.parts.len() != part_count {
                return Err(format!(
                    "keyframe {index} has {} parts, not {part_count}",
                    keyframe.parts.len()
                ));
            }
            for parts in keyframe.parts.chunks(PartBlock::LANES) {
                blocks.push(
                    block_of(parts)
                        .map_err(|fault| format!("keyframe {index} has an origin that {fault}"))?,
                );
            }
            hooks.extend(keyframe.hooks.iter().filter(|hook| hook.kind != HookKind::AnimationDone));
            hook_starts.push(hooks.len() as u32);
        }
        if hooks.len().max(hook_starts.len()) > i32::MAX as usize {
            return Err("keyframes or hooks are too many to count".to_owned());
        }
        Ok(Self::of_blocks(part_count, blocks, hook_starts, hooks))
    }
}

/// `frame` with a unit rotation, or `None` if its origin isn't finite.
fn playable(frame: &Frame) -> Option<Frame> {
    frame.try_normalize().or_else(|| Frame::at(frame.origin).try_normalize())
}

/// Fails with what is wrong with a vector that isn't within [`MAX_COORDINATE`].
pub(super) fn check_range(vector: Vec3) -> Result<(), &'static str> {
    if !vector.is_finite() {
        return Err("isn't finite");
    }
    if vector.abs().max_element() > MAX_COORDINATE { Err("is over 1e15") } else { Ok(()) }
}

/// `frame` with a unit rotation, or what is wrong with its origin.
pub(super) fn part_frame(frame: &Frame) -> Result<Frame, &'static str> {
    check_range(frame.origin).map(|()| playable(frame).unwrap_or_default())
}

fn block_of(parts: &[Frame]) -> Result<PartBlock, &'static str> {
    let mut block = PartBlock::IDENTITY;
    for (lane, frame) in parts.iter().enumerate() {
        block.set(lane, part_frame(frame)?);
    }
    Ok(block)
}

/// Fails if an origin isn't finite or is over [`MAX_COORDINATE`], or if a keyframe has the wrong
/// number of parts.
impl TryFrom<&Animation> for Clip {
    type Error = LoadError;

    fn try_from(record: &Animation) -> Result<Self, LoadError> {
        let unplayable = |reason| LoadError::Unplayable { id: record.id.into(), reason };
        let steps = record.pos_frames.iter().flatten().take(record.frames.len()).enumerate();
        let root_steps = steps
            .map(|(index, step)| {
                playable(step).ok_or_else(|| unplayable(format!("pos frame {index} isn't finite")))
            })
            .collect::<Result<_, _>>()?;
        let clip =
            Self::from_keyframes(record.num_parts as usize, &record.frames).map_err(unplayable)?;
        Ok(Self { id: record.id, root_steps, ..clip })
    }
}

impl Asset for Clip {
    type Id = AnimationId;
    type Record = Animation;
    const KIND: RecordKind = RecordKind::Animation;

    fn build(record: Animation, _: &Assets) -> Result<Self, LoadError> {
        Self::try_from(&record)
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clip({}, {} frames, {} parts)", self.id, self.frame_count(), self.part_count)
    }
}
