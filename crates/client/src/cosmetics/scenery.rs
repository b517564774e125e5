//! The matrices of small things that stand still. Copying those is several times as fast as fetching
//! the object and posing it again.

use acanim_presenter::{Scene, Sighting};

use crate::draws::Matrix;

/// An object with more parts is posed in each draw.
const MOST_PARTS: usize = 4;

/// Where one of the world's slots keeps its object's matrices.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kept {
    /// The end of its room in [`Scenery::matrices`], or 0. A slot never gives its room up.
    end: u32,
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
        if kept.revision != revision {
            self.keep(sighting, kept, scene)?;
            kept.revision = revision;
        }
        Some(kept.end - MOST_PARTS as u32)
    }

    #[cold]
    fn keep(&mut self, sighting: &Sighting, kept: &mut Kept, scene: &Scene) -> Option<()> {
        if kept.end == 0 {
            self.matrices.extend([Matrix::default(); MOST_PARTS]);
            kept.end = self.matrices.len() as u32;
        }
        let room = &mut self.matrices[kept.end as usize - MOST_PARTS..kept.end as usize];
        scene.posed(sighting.key).ok().map(|posed| _ = posed.draw_into(room))
    }
}
