//! How a Setup's parts hang together. Playback doesn't need that, but an animator does.

use std::sync::Arc;

use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{Frame, Model, PlacementId};

use crate::source::Source;

pub(crate) struct Skeleton {
    pub(crate) model: Arc<Model>,
    /// Each part's parent. No part is its own ancestor.
    pub(crate) parents: Vec<Option<usize>>,
}

impl Skeleton {
    /// A part has no parent if the Setup names none, or one that is missing or below that part.
    pub(crate) fn new(source: &Source, model: Arc<Model>) -> Self {
        // A bare mesh has no Setup, and a Setup that has given a model can be read.
        let setup = source.assets.record_as::<Setup>(model.id()).ok();
        let named = setup.and_then(|setup| setup.parent_index).unwrap_or_default();
        let count = model.meshes().len();
        let mut skeleton = Self { model, parents: vec![None; count] };
        for (part, parent) in named.into_iter().map(|it| it as usize).enumerate().take(count) {
            if parent < count && skeleton.chain(parent).all(|above| above != part) {
                skeleton.parents[part] = Some(parent);
            }
        }
        skeleton
    }

    /// A part, its parent, and so on to the top.
    pub(crate) fn chain(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&part| self.parents[part])
    }

    /// Where the Setup has a part while nothing plays, if it says.
    pub(crate) fn rest(&self, part: usize) -> Option<Frame> {
        self.model.placement_or_default(PlacementId::RESTING)?.1.part(0, part)
    }
}
