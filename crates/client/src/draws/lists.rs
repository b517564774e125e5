//! The sorted result of a draw.

use super::{Batch, Instance, Matrix, Source, grow};

/// The last three lists never shrink, so that a draw needn't clear them. Only the first `len` count.
#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    pub(super) batches: Vec<Batch>,
    pub(super) len: usize,
    pub(super) matrices: Vec<Matrix>,
    pub(super) sources: Vec<Source>,
    pub(super) instances: Instances,
}

impl Lists {
    /// Drops the batches, and makes room for the instances. The solid ones come first.
    pub(super) fn reset(&mut self, solid_count: usize, blended_count: usize) {
        self.batches.clear();
        self.len = solid_count + blended_count;
        grow(&mut self.matrices, self.len);
        grow(&mut self.sources, self.len);
        self.instances.reset(solid_count, self.len);
    }

    #[inline]
    pub(super) fn put(&mut self, place: usize, matrix: &Matrix, source: Source, look: Instance) {
        (self.matrices[place], self.sources[place]) = (*matrix, source);
        self.instances.set(place, look);
    }
}

/// Nearly all solid instances are plain. So they stay plain from one draw to the next, wherever the
/// objects have got to, and a draw writes only the others.
#[derive(Clone, Debug, Default)]
pub(super) struct Instances {
    all: Vec<Instance>,
    /// This many of the first are plain, but for `exceptions`.
    solid_count: usize,
    exceptions: Vec<u32>,
}

impl Instances {
    /// Makes the first `solid_count` plain. The others have to be set.
    fn reset(&mut self, solid_count: usize, len: usize) {
        grow(&mut self.all, len);
        self.exceptions.drain(..).for_each(|place| self.all[place as usize] = Instance::PLAIN);
        let known = std::mem::replace(&mut self.solid_count, solid_count).min(solid_count);
        self.all[known..solid_count].fill(Instance::PLAIN);
    }

    /// Call it at most once for a place in a draw.
    #[inline]
    pub(super) fn set(&mut self, place: usize, instance: Instance) {
        if place >= self.solid_count {
            self.all[place] = instance;
        } else if instance != Instance::PLAIN {
            self.all[place] = instance;
            self.exceptions.push(place as u32);
        }
    }

    pub(super) fn first(&self, count: usize) -> &[Instance] {
        &self.all[..count]
    }
}
