//! Posed parts without their looks, for a host that has meshes and textures of its own.

use acanim_client::View;
use acanim_client::presenter::{Draws, Scene};
use wasm_bindgen::prelude::*;

use crate::client::id_of;
use crate::draws::refill;
use crate::slate;

/// Lists that `lib/parts.js` reads where they are. None of them ever gives memory back.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Parts {
    draws: Draws,
    ids: Vec<u32>,
}

#[wasm_bindgen]
impl Parts {
    /// Empty lists.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

impl Parts {
    /// Puts the places of the four lists on the slate.
    pub(crate) fn draw(&mut self, scene: &Scene, view: &View) {
        let Self { draws, ids } = self;
        scene.draw(view, draws);
        refill(ids, draws.objects().iter().map(|&key| id_of(scene, key)));
        slate::point_to(0, draws.matrices());
        slate::point_to(1, draws.parts());
        slate::point_to(2, ids);
        slate::point_to(3, draws.looks());
    }
}
