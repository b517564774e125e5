//! The poses of the keyframes that have hooks. Fast playback steps over some keyframes, and the page
//! shows these when a user asks for one.

use std::collections::BTreeSet;

use acanim_dat_schema::{AnimationId, Assets, Clip, LocationId, Model, PlacementId};
use glam::Affine3A;
use serde::Serialize;
use ts_rs::TS;

use crate::playback::Subject;

/// Further keyframes are shown by the nearest frame that was played.
const MAX_STILLS: usize = 500;

#[derive(Serialize, TS)]
pub(super) struct Still {
    #[ts(type = "string")]
    animation: AnimationId,
    keyframe: usize,
    /// Each part's matrix in the object's space, and then the item's. There is none for a part that
    /// the animation doesn't move.
    #[ts(type = "(number[] | null)[]")]
    parts: Vec<Option<[f32; 12]>>,
}

pub(super) fn of(assets: &Assets, subject: &Subject, played: &BTreeSet<AnimationId>) -> Vec<Still> {
    let mut stills = Vec::new();
    for clip in played.iter().flat_map(|&id| assets.load::<Clip>(id)) {
        let hooked = (0..clip.frame_count()).filter(|&keyframe| !clip.hooks(keyframe).is_empty());
        let hooked = hooked.take(MAX_STILLS - stills.len());
        stills.extend(hooked.map(|keyframe| Still::new(subject, &clip, keyframe)));
    }
    stills
}

impl Still {
    fn new(subject: &Subject, clip: &Clip, keyframe: usize) -> Self {
        let frame_of = |part| clip.part(keyframe, part).map(|frame| frame.to_affine());
        let mut parts = matrices(&subject.model, frame_of);
        if let Some(item) = &subject.item {
            let holding = subject.model.holding(LocationId::RIGHT_HAND);
            let hand = holding.and_then(|it| Some(frame_of(it.part)? * it.frame.to_affine()));
            let grip = item.placement_or_default(PlacementId::RIGHT_HAND_COMBAT);
            let gripped = |part| grip.and_then(|(_, pose)| pose.part(0, part)).unwrap_or_default();
            parts.extend(matrices(item, |part| Some(hand? * gripped(part).to_affine())));
        }
        Self { animation: clip.id(), keyframe, parts }
    }
}

fn matrices(model: &Model, frame_of: impl Fn(usize) -> Option<Affine3A>) -> Vec<Option<[f32; 12]>> {
    let scaled = |part| Some(frame_of(part)? * Affine3A::from_scale(model.part_scale(part)));
    (0..model.meshes().len()).map(|part| Some(scaled(part)?.to_cols_array())).collect()
}
