//! One object outside any world.

use acanim_client::appearance::{Garment, Wearer};
use acanim_client::dat_schema::{AnimationId, DataId, SetupId};
use acanim_client::{Cue, Event};
use wasm_bindgen::prelude::*;

use crate::assets::Assets;
use crate::draws::FlatDraws;
use crate::slate::{self, succeeds};
use crate::{events, gallery};

/// A viewer, with the memory through which it answers.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Viewer {
    inner: acanim_client::Viewer,
    draws: FlatDraws,
}

#[wasm_bindgen]
impl Viewer {
    /// A viewer that shows nothing.
    #[wasm_bindgen(constructor)]
    pub fn new(assets: &Assets) -> Self {
        let inner = acanim_client::Viewer::new(assets.cache.clone());
        Self { inner, draws: FlatDraws::default() }
    }

    /// Shows a Setup or a mesh.
    pub fn show(&mut self, id: u32) -> Result<(), JsError> {
        Ok(self.inner.show(DataId(id))?)
    }

    /// Each garment is three numbers: its table, its template and its shade. NaN stands for none.
    pub fn wear(&mut self, garments: &[f64]) -> Result<(), JsError> {
        let given = |number: f64| Some(number).filter(|number| !number.is_nan());
        let garments = garments.as_chunks().0.iter().map(|&[table, template, shade]| Garment {
            table: DataId(table as u32),
            template: given(template).map(|template| template as u32),
            shade: given(shade),
        });
        let wearer = Wearer::new(SetupId(self.inner.model().id().0));
        let desc = wearer.wearing(&garments.collect::<Vec<_>>(), self.inner.gallery().assets())?;
        self.inner.dress(desc);
        Ok(())
    }

    /// Goes to the start of an animation.
    pub fn play(&mut self, id: u32) -> Result<(), JsError> {
        Ok(self.inner.play(AnimationId(id))?)
    }

    /// Goes to the keyframe on the slate.
    pub fn seek(&mut self) -> bool {
        succeeds(self.inner.seek(slate::number(0)))
    }

    /// The number of keyframes.
    #[wasm_bindgen(js_name = frameCount)]
    pub fn frame_count(&self) -> usize {
        self.inner.frame_count()
    }

    /// Puts the oldest event on the slate, and returns its kind, or 0 if there is none.
    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event(&mut self) -> u32 {
        let event = match self.inner.next_cue() {
            None => return 0,
            Some(Cue::Released(released)) => Event::Released(released),
            Some(Cue::Problem(_, error)) => Event::LeftOut { id: None, error },
            Some(other) => return events::put_unknown(other),
        };
        events::hand_over(event, &mut Vec::new())
    }

    /// Draws the view on the slate.
    pub fn draw(&mut self, has_camera: bool) -> bool {
        succeeds(slate::view(has_camera).map(|view| {
            self.inner.draw(&view, &mut self.draws.draws);
            self.draws.hand_over(|_| 0);
        }))
    }

    /// A drawn mesh's triangles.
    pub fn mesh(&self, id: u32) -> Result<Vec<u32>, JsError> {
        gallery::mesh(self.inner.gallery(), id)
    }

    /// A drawn material.
    pub fn material(&self, id: u32) -> Result<String, JsError> {
        gallery::material(self.inner.gallery(), id)
    }

    /// A drawn image's pixels.
    pub fn image(&self, id: u32) -> Result<Vec<u8>, JsError> {
        gallery::image(self.inner.gallery(), id)
    }
}
