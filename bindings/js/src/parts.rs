//! Posed parts without their looks, for a host that has meshes and textures of its own.
//!
//! JavaScript takes them a few objects at a time, so that it copies them out of the processor's cache.

use acanim_client::View;
use acanim_client::presenter::{Draws, Scene};
use acanim_client::runtime::ObjectKey;

use crate::client::id_of;
use crate::draws::refill;
use crate::slate;

/// A handful ends with the object that takes it to this many parts.
const HANDFUL: usize = 512;

#[derive(Debug, Default)]
pub(crate) struct FlatParts {
    keys: Vec<ObjectKey>,
    /// Where each handful ends in `keys`, the last first.
    ends: Vec<usize>,
    next: usize,
    draws: Draws,
    /// Each part's object, index, mesh and translucency.
    parts: Vec<[u32; 4]>,
    ids: Vec<u32>,
}

impl FlatParts {
    pub(crate) fn begin(&mut self, scene: &Scene, view: &View) {
        self.keys.clear();
        self.ends.clear();
        self.next = 0;
        let mut parts = 0;
        for (key, posed) in scene.in_view(view) {
            if parts >= HANDFUL {
                self.ends.push(self.keys.len());
                parts = 0;
            }
            self.keys.push(key);
            parts += posed.part_count();
        }
        self.ends.push(self.keys.len());
        self.ends.reverse();
    }

    /// Puts the places of the next handful's two lists on the slate. Returns false if there is none.
    pub(crate) fn hand_over_next(&mut self, scene: &Scene) -> bool {
        let Some(end) = self.ends.pop() else { return false };
        let Self { keys, next, draws, parts, ids, .. } = self;
        scene.draw_some(&keys[std::mem::replace(next, end)..end], &View::EVERYTHING, draws);
        refill(ids, draws.objects().iter().map(|&key| id_of(scene, key)));
        let words = draws.parts().iter().map(|part| {
            let translucency = draws.looks()[part.look as usize].translucency;
            [ids[part.object as usize], part.index, part.mesh, translucency.to_bits()]
        });
        refill(parts, words);
        slate::point_to(0, draws.matrices());
        slate::point_to(1, parts);
        true
    }
}
