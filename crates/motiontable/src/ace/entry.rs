//! One cycle or link, with what ACE reads of its animations.

use std::sync::Arc;

use acanim_dat_schema::records::{AnimData, Animation, MotionData};
use acanim_dat_schema::{
    AnimationId, Assets, Frame, Hook, HookKind, LoadError, MotionTableId, Record, portable,
};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::AttackFrame;
use crate::limits;

/// A query needs an animation that is damaged, or more of them than
/// [`QUERY_STEPS`](limits::QUERY_STEPS) allows. The table's other queries still work.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct AceError(Arc<LoadError>);

/// An animation without its poses. A missing one is empty.
#[derive(Debug, Default)]
struct Outline {
    frame_count: usize,
    root_steps: Vec<Frame>,
    /// Each with the index of its keyframe.
    attacks: Vec<(usize, Hook)>,
    has_default_script: bool,
}

impl Outline {
    fn of(animation: Animation) -> Self {
        let frames = animation.frames.iter().enumerate();
        let hooks =
            frames.flat_map(|(index, frame)| frame.hooks.iter().map(move |&hook| (index, hook)));
        let is_attack = |(_, hook): &(usize, Hook)| matches!(hook.kind, HookKind::Attack { .. });
        Self {
            frame_count: animation.frames.len(),
            attacks: hooks.clone().filter(is_attack).collect(),
            has_default_script: hooks
                .clone()
                .any(|(_, hook)| matches!(hook.kind, HookKind::DefaultScript)),
            root_steps: animation.pos_frames.unwrap_or_default(),
        }
    }

    fn size(&self) -> usize {
        self.root_steps.len() + self.attacks.len()
    }
}

/// Reads each of a table's animations once.
pub(super) struct Loader<'a> {
    assets: &'a Assets,
    table: MotionTableId,
    outlines: FxHashMap<AnimationId, Result<Arc<Outline>, AceError>>,
    size: usize,
}

impl<'a> Loader<'a> {
    pub(super) fn new(assets: &'a Assets, table: MotionTableId) -> Self {
        Self { assets, table, outlines: FxHashMap::default(), size: 0 }
    }

    /// Fails only if the whole table has become too large.
    pub(super) fn entry(&mut self, data: &MotionData) -> Result<Entry, LoadError> {
        let clips = data.anims.iter().map(|&clip| Ok((clip, self.outline(clip.anim_id)?)));
        let clips = clips.collect::<Result<Vec<_>, _>>().and_then(|clips| self.bounded(clips));
        if self.size > limits::TABLE_SIZE.max() {
            return Err(self.too_large("its animations", limits::TABLE_SIZE));
        }
        let lengths = clips.iter().flatten().map(|(clip, it)| clip_length(clip, it.frame_count));
        let length = lengths.fold(0.0, |sum, length| sum + length);
        Ok(Entry { length, clips, turn_speed: data.omega.unwrap_or_default().z.abs() })
    }

    fn outline(&mut self, id: AnimationId) -> Result<Arc<Outline>, AceError> {
        let read = || match self.assets.record(id) {
            Ok(Record::Animation(animation)) => {
                let outline = Outline::of(animation);
                self.size += outline.size();
                Ok(Arc::new(outline))
            }
            Ok(_) | Err(LoadError::NotFound(_) | LoadError::WrongKind { .. }) => Ok(Arc::default()),
            Err(error) => Err(AceError(Arc::new(error))),
        };
        self.outlines.entry(id).or_insert_with(read).clone()
    }

    fn bounded(&self, clips: Clips) -> Result<Clips, AceError> {
        if clips.iter().map(|(_, it)| it.size()).sum::<usize>() > limits::QUERY_STEPS.max() {
            return Err(AceError(Arc::new(
                self.too_large("a motion's clips", limits::QUERY_STEPS),
            )));
        }
        Ok(clips)
    }

    fn too_large(&self, what: &str, limit: impl std::fmt::Display) -> LoadError {
        LoadError::Unplayable { id: self.table.into(), reason: format!("{what} are over {limit}") }
    }
}

/// A clip's seconds, rounded to `f32` at each step as in ACE. The result is a keyframe short if `high`
/// is in range. ACE doesn't clamp `low`.
fn clip_length(clip: &AnimData, frame_count: usize) -> f32 {
    let count = frame_count as i32;
    let high = if clip.high_frame == -1 { count } else { clip.high_frame.min(count) };
    high.wrapping_sub(clip.low_frame) as f32 / clip.framerate.abs()
}

type Clips = Vec<(AnimData, Arc<Outline>)>;

#[derive(Debug)]
pub(super) struct Entry {
    length: f32,
    clips: Result<Clips, AceError>,
    pub(super) turn_speed: f32,
}

impl Entry {
    #[inline]
    fn clips(&self) -> Result<&Clips, AceError> {
        self.clips.as_ref().map_err(Clone::clone)
    }

    #[inline]
    pub(super) fn length(&self) -> Result<f32, AceError> {
        self.clips().map(|_| self.length)
    }

    pub(super) fn attack_frames(&self) -> Result<Vec<AttackFrame>, AceError> {
        let total: usize = self.clips()?.iter().map(|(_, it)| it.frame_count).sum();
        let (mut found, mut first) = (Vec::new(), 0);
        for (_, outline) in self.clips()? {
            found.extend(outline.attacks.iter().map(|&(frame, hook)| AttackFrame {
                share: (first + frame) as f32 / total as f32,
                hook,
            }));
            first += outline.frame_count;
        }
        Ok(found)
    }

    /// The mean step of the root, at the first clip's rate. Ranges and rotations are ignored.
    pub(super) fn speed(&self) -> Result<f32, AceError> {
        let clips = self.clips()?;
        let steps = clips.iter().flat_map(|(_, it)| &it.root_steps);
        let Vec3 { x, y, z } = steps.clone().fold(Vec3::ZERO, |sum, step| sum + step.origin);
        let distance = (x * x + y * y + z * z).sqrt();
        Ok(match clips.first() {
            Some((first, _)) if distance != 0.0 => {
                distance / steps.count() as f32 * first.framerate
            }
            _ => 0.0,
        })
    }

    pub(super) fn has_default_script(&self) -> Result<bool, AceError> {
        Ok(self.clips()?.iter().any(|(_, it)| it.has_default_script))
    }

    pub(super) fn final_position(
        &self,
        start: Frame,
        scale: f32,
    ) -> Result<Option<Frame>, AceError> {
        let is_whole = |(clip, _): &&(AnimData, _)| (clip.low_frame, clip.high_frame) == (0, -1);
        let mut whole =
            self.clips()?.iter().filter(is_whole).map(|(_, it)| &it.root_steps).peekable();
        // ACE stops at the first animation without root motion.
        Ok(whole.peek().is_some().then(|| {
            whole.take_while(|steps| !steps.is_empty()).flatten().fold(start, |at, step| {
                let rotation = portable::product(at.rotation, step.rotation);
                Frame::new(
                    at.origin + portable::rotate(at.rotation, step.origin) * scale,
                    rotation / portable::length(rotation),
                )
            })
        }))
    }
}
