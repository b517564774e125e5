//! Putting the parts in the order in which a GPU draws them.

use std::ops::Range;

use acanim_dat_schema::GfxObjId;
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{Draws, PartDraw};
use crate::prefetch::prefetch;

/// Neighbouring parts with one mesh, which one instanced call can draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// The mesh.
    pub mesh: GfxObjId,
    /// Where its instances are in [`Draws::parts`] and [`Draws::matrices`].
    pub instances: Range<u32>,
    /// Whether they are translucent, and so have to be blended with what is behind them.
    pub is_blended: bool,
}

/// Stands for the batch of a part that is translucent.
const BLENDED: u32 = u32::MAX;

/// What grouping works with. It is kept for its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Grouping {
    batch_of_mesh: FxHashMap<u32, u32>,
    batch_of_part: Vec<u32>,
    /// Each translucent part's squared distance from the eye, and its place before grouping.
    blended: Vec<(f32, u32)>,
    /// The buffers that the parts move into, and that then change places with those of the draws.
    parts: Vec<PartDraw>,
    matrices: Vec<[f32; 16]>,
}

impl Draws {
    /// Reorders the parts for instancing, and lists them in [`Self::batches`]. The opaque parts come
    /// first, in one batch for each mesh. The translucent ones follow, from far to near if there is
    /// an `eye`.
    pub fn group_by_mesh(&mut self, eye: Option<Vec3>) {
        self.count_opaque(eye);
        let Self { parts, matrices, batches, grouping, .. } = self;
        grouping.parts.resize(parts.len(), PartDraw::default());
        grouping.matrices.resize(grouping.matrices.len().max(parts.len()), [0.0; 16]);
        let mut put = |from: usize, batch: &mut Batch| {
            let to = batch.instances.end as usize;
            (grouping.parts[to], grouping.matrices[to]) = (parts[from], matrices[from]);
            batch.instances.end += 1;
            // The batches are too many for the processor to see by itself that each fills in order.
            prefetch(grouping.matrices.as_ptr().wrapping_add(to + 4), 1);
            prefetch(grouping.parts.as_ptr().wrapping_add(to + 8), 1);
        };
        for (from, &batch) in grouping.batch_of_part.iter().enumerate() {
            batches.get_mut(batch as usize).into_iter().for_each(|batch| put(from, batch));
        }
        grouping.blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for &(_, from) in &grouping.blended {
            let mesh = GfxObjId(parts[from as usize].mesh);
            if !batches.last().is_some_and(|last| last.is_blended && last.mesh == mesh) {
                let start = batches.last().map_or(0, |last| last.instances.end);
                batches.push(Batch { mesh, instances: start..start, is_blended: true });
            }
            batches.last_mut().into_iter().for_each(|batch| put(from as usize, batch));
        }
        std::mem::swap(parts, &mut grouping.parts);
        std::mem::swap(matrices, &mut grouping.matrices);
    }

    /// Makes an empty batch for each opaque mesh, with room after it for all of its instances, and
    /// sets the translucent parts aside.
    fn count_opaque(&mut self, eye: Option<Vec3>) {
        let Self { parts, matrices, looks, batches, grouping, .. } = self;
        let Grouping { batch_of_mesh, batch_of_part, blended, .. } = grouping;
        batches.clear();
        batch_of_mesh.clear();
        batch_of_part.clear();
        blended.clear();
        batch_of_part.extend((0..).zip(parts.iter()).map(|(place, part)| {
            if part.look != 0 && looks[part.look as usize].translucency > 0.0 {
                let origin = Vec3::from_slice(&matrices[place as usize][12..]);
                blended.push((eye.map_or(0.0, |eye| eye.distance_squared(origin)), place));
                return BLENDED;
            }
            let batch = *batch_of_mesh.entry(part.mesh).or_insert_with(|| {
                batches.push(Batch {
                    mesh: GfxObjId(part.mesh),
                    instances: 0..0,
                    is_blended: false,
                });
                batches.len() as u32 - 1
            });
            batches[batch as usize].instances.end += 1;
            batch
        }));
        let mut start = 0;
        for batch in batches {
            start += std::mem::replace(&mut batch.instances, start..start).end;
        }
    }
}
