//! Poses eight parts at a time.
//!
//! Every function here that takes vectors has to be inlined into a dispatch, or it silently loses
//! its vector instructions. None uses `mul_add`, which is fused on some machines only and would
//! change the results.

mod blend;
mod matrices;

use acanim_dat_schema::{Frame, PartBlock};
use blend::{Share, blend, blend_changed};
pub(super) use blend::{blend_near, turn_slightly};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8};
pub use matrices::MatrixSlot;
use matrices::{Placing, store};

use super::recipe::{Recipe, Sample};
use acanim_dat_schema::prefetch::prefetch;

pub(super) const LANES: usize = PartBlock::LANES;
type Lanes = [f32; LANES];

/// Enough blocks for a human.
const BATCH: usize = 5;
/// A host's buffer is filled in order, so memory is prefetched this many matrices ahead.
const MATRICES_AHEAD: usize = 48;

const UNSCALED: [Lanes; 3] = [[1.0; LANES]; 3];

/// Fills `out` with the matrices of the parts from block `first` on: in the world if there is a
/// `root`, and otherwise in the object's space.
#[inline]
pub(super) fn matrices(
    level: Level,
    recipe: &Recipe<'_>,
    root: Option<&Frame>,
    first: usize,
    out: &mut [impl MatrixSlot],
) {
    let placing = Placing { root, scale: recipe.scale };
    match recipe.keyframe() {
        // Scenery and held items are like this, and have too few parts to be worth any more set-up.
        Some(blocks) => {
            let blocks = blocks.get(first..).unwrap_or_default();
            dispatch!(level, simd => place(simd, blocks, first, recipe.part_scales, placing, out));
        }
        // An object of up to eight parts has one block, which needs no batch.
        None if out.len() <= LANES && recipe.is_one_sample() => {
            dispatch!(level, simd => blend_and_place_one(simd, recipe, first, placing, out));
        }
        None => dispatch!(level, simd => blend_and_place(simd, recipe, first, placing, out)),
    }
}

/// One block of parts, before any scale.
#[inline(never)]
pub(super) fn block(level: Level, recipe: &Recipe<'_>, index: usize) -> PartBlock {
    let mut block = PartBlock::IDENTITY;
    dispatch!(level, simd => any_frames(simd, recipe, index).store(&mut block));
    block
}

/// Makes matrices of `blocks`, the first of which is the object's block `first`.
#[inline(always)]
fn place<S: Simd>(
    simd: S,
    blocks: &[PartBlock],
    first: usize,
    part_scales: &[[Lanes; 3]],
    placing: Placing<'_>,
    out: &mut [impl MatrixSlot],
) {
    for ((index, block), out) in (first..).zip(blocks).zip(out.chunks_mut(LANES)) {
        prefetch(out.as_ptr().wrapping_add(MATRICES_AHEAD), LANES * size_of::<[f32; 16]>());
        let scales = part_scales.get(index).unwrap_or(&UNSCALED);
        store(placing.columns(simd, Frames::load(simd, block), scales), out);
    }
}

#[inline(always)]
fn blend_and_place_one<S: Simd>(
    simd: S,
    recipe: &Recipe<'_>,
    index: usize,
    placing: Placing<'_>,
    out: &mut [impl MatrixSlot],
) {
    let frames = Keys::of(recipe.sample).frames(simd, recipe, index);
    store(placing.columns(simd, frames, recipe.part_scales.get(index).unwrap_or(&UNSCALED)), out);
}

#[inline(always)]
fn blend_and_place<S: Simd>(
    simd: S,
    recipe: &Recipe<'_>,
    first: usize,
    placing: Placing<'_>,
    out: &mut [impl MatrixSlot],
) {
    let keys = Keys::of(recipe.sample);
    let is_one_sample = recipe.is_one_sample();
    // A blend is one long chain of dependent steps. Blending several blocks before any is stored
    // lets the processor work on more than one chain at a time.
    let mut batch = [PartBlock::IDENTITY; BATCH];
    for (start, out) in (first..).step_by(BATCH).zip(out.chunks_mut(BATCH * LANES)) {
        for (index, frames) in (start..).zip(&mut batch[..out.len().div_ceil(LANES)]) {
            match is_one_sample {
                true => keys.frames(simd, recipe, index).store(frames),
                false => *frames = block(simd.level(), recipe, index),
            }
        }
        place(simd, &batch, start, recipe.part_scales, placing, out);
    }
}

#[inline(always)]
fn any_frames<S: Simd>(simd: S, recipe: &Recipe<'_>, index: usize) -> Frames<S> {
    let mut frames = Keys::of(recipe.sample).frames(simd, recipe, index);
    if let Some((later, share)) = recipe.towards {
        let later = Keys::of(later).frames(simd, recipe, index);
        frames = blend_changed(frames, later, &Share::new(share));
    }
    match recipe.added {
        Some((first_added, rest)) => frames.up_to(simd, first_added, rest, index),
        None => frames,
    }
}

/// The two keyframes of a sample.
struct Keys<'a> {
    from: &'a [PartBlock],
    /// Empty if there is nothing to blend.
    to: &'a [PartBlock],
    share: Share,
    part_count: usize,
}

impl<'a> Keys<'a> {
    #[inline(always)]
    fn of(sample: Sample<'a>) -> Self {
        let share = Share::new(sample.weight);
        let Some(clip) = sample.clip else {
            return Self { from: &[], to: &[], share, part_count: 0 };
        };
        let to = if sample.blends() { clip.blocks(sample.to as usize) } else { &[] };
        Self { from: clip.blocks(sample.from as usize), to, share, part_count: clip.part_count() }
    }

    #[inline(always)]
    fn frames<S: Simd>(&self, simd: S, recipe: &Recipe<'_>, index: usize) -> Frames<S> {
        let Some(from) = self.from.get(index) else {
            return Frames::load_or_identity(simd, recipe.kept, index);
        };
        let mut frames = Frames::load(simd, from);
        if let Some(to) = self.to.get(index) {
            frames = blend(frames, Frames::load(simd, to), &self.share);
        }
        if self.part_count < recipe.part_count.min((index + 1) * LANES) {
            frames = frames.up_to(simd, self.part_count, recipe.kept, index);
        }
        frames
    }
}

/// A [`PartBlock`] in vector registers.
#[derive(Clone, Copy)]
struct Frames<S: Simd> {
    origin: [f32x8<S>; 3],
    rotation: [f32x8<S>; 4],
}

#[inline(always)]
fn vector<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

impl<S: Simd> Frames<S> {
    #[inline(always)]
    fn load(simd: S, PartBlock { origin: o, rotation: q }: &PartBlock) -> Self {
        Self {
            origin: [vector(simd, &o[0]), vector(simd, &o[1]), vector(simd, &o[2])],
            rotation: [
                vector(simd, &q[0]),
                vector(simd, &q[1]),
                vector(simd, &q[2]),
                vector(simd, &q[3]),
            ],
        }
    }

    #[inline(always)]
    fn load_or_identity(simd: S, blocks: &[PartBlock], index: usize) -> Self {
        Self::load(simd, blocks.get(index).unwrap_or(&PartBlock::IDENTITY))
    }

    #[inline(always)]
    fn store(self, block: &mut PartBlock) {
        for axis in 0..3 {
            self.origin[axis].store_array(&mut block.origin[axis]);
        }
        for axis in 0..4 {
            self.rotation[axis].store_array(&mut block.rotation[axis]);
        }
    }

    #[inline(always)]
    fn select(mask: mask32x8<S>, chosen: Self, mut other: Self) -> Self {
        for axis in 0..3 {
            other.origin[axis] = mask.select(chosen.origin[axis], other.origin[axis]);
        }
        for axis in 0..4 {
            other.rotation[axis] = mask.select(chosen.rotation[axis], other.rotation[axis]);
        }
        other
    }

    /// This is block `index`. It keeps the parts before `end`, and takes the rest from `others`.
    #[inline(always)]
    fn up_to(self, simd: S, end: usize, others: &[PartBlock], index: usize) -> Self {
        let lanes = vector(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let own_lanes = end.saturating_sub(index * LANES).min(LANES) as u8;
        let others = Self::load_or_identity(simd, others, index);
        Self::select(lanes.simd_lt(f32::from(own_lanes)), self, others)
    }
}

#[cfg(test)]
mod tests;
