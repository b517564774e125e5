//! The matrices of small things that stand still. Copying those is several times as fast as fetching
//! the object and posing it again.

use acanim_presenter::{Scene, Sighting};
use acanim_runtime::ObjectKey;

use crate::draws::Matrix;

/// An object with more parts is posed in each draw.
const MOST_PARTS: usize = 4;

/// Where one of the world's slots keeps its object's matrices.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kept {
    /// Where its room starts in [`Scenery::matrices`]. A slot gives that up only for a larger one.
    start: u32,
    len: u32,
    /// The [`Sighting::still_revision`] that they are right for, or 0.
    revision: u32,
}

impl Kept {
    /// The same room, for another object or another look.
    pub(super) fn emptied(self) -> Self {
        Self { revision: 0, ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct Scenery {
    pub(super) matrices: Vec<Matrix>,
}

impl Scenery {
    /// Where an object's matrices start, if it is one whose matrices are kept.
    #[inline(always)]
    pub(super) fn place_of(
        &mut self,
        sighting: &Sighting,
        part_count: usize,
        kept: &mut Kept,
        scene: &Scene,
    ) -> Option<u32> {
        let revision = sighting.still_revision.filter(|&it| it != 0 && part_count <= MOST_PARTS)?;
        if kept.revision != revision || (kept.len as usize) < part_count {
            self.keep(sighting.key, part_count, kept, scene)?;
            kept.revision = revision;
        }
        Some(kept.start)
    }

    #[cold]
    fn keep(&mut self, key: ObjectKey, count: usize, kept: &mut Kept, scene: &Scene) -> Option<()> {
        if (kept.len as usize) < count {
            (kept.start, kept.len) = (self.matrices.len() as u32, count as u32);
            self.matrices.resize(self.matrices.len() + count, Matrix::default());
        }
        let room = &mut self.matrices[kept.start as usize..][..kept.len as usize];
        scene.posed(key).ok().map(|posed| _ = posed.draw_into(room))
    }
}
