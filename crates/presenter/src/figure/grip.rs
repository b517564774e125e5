//! Where a held object is.

use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, Holding};
use acanim_runtime::Body;

use crate::Bounds;
use crate::pose::Recipe;

/// A holding location, checked against the parts that its body has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    /// `None` if the body has no such part, and so holds it on its root.
    part: Option<usize>,
    frame: Frame,
}

impl Grip {
    /// `None` if the holding part is unavailable.
    pub(crate) fn of(holder: &Body, holding: &Holding) -> Option<Self> {
        let part = holder.parts().get(holding.part);
        let grip = Self { part: part.map(|_| holding.part), frame: holding.frame };
        part.is_none_or(|part| part.available).then_some(grip)
    }

    /// The held object's root, for a holder at `root` whose parts `recipe` gives.
    #[inline(always)]
    pub(super) fn root(&self, mut root: Frame, recipe: &Recipe<'_>) -> Frame {
        if let Some(part) = self.part {
            root.combine(&recipe.rigid(part));
        }
        root.combine(&self.frame);
        root
    }

    /// How much further than its holder a held object reaches, given its bounds around its own root.
    #[inline]
    pub(crate) fn overhang(&self, own: Bounds) -> f32 {
        self.frame.origin.length() + own.radius
    }
}
