//! A view's draws, as lists of 32-bit words for `lib/draws.js` to copy.

use acanim_client::runtime::ObjectKey;
use acanim_client::{Batch, Draws, Light};

use crate::gallery::{number_of, packed};
use crate::slate;

#[derive(Debug, Default)]
pub(crate) struct FlatDraws {
    pub(crate) draws: Draws,
    batches: Vec<[u32; 8]>,
    objects: Vec<u32>,
    lights: Vec<[u32; 10]>,
}

impl FlatDraws {
    /// Puts the places of the six lists on the slate.
    pub(crate) fn hand_over(&mut self, id_of: impl Fn(ObjectKey) -> u32) {
        let Self { draws, batches, objects, lights } = self;
        refill(batches, draws.batches().iter().map(batch_words));
        refill(objects, draws.objects().iter().map(|&key| id_of(key)));
        refill(lights, draws.lights().iter().map(|it| light_words(it, id_of(it.object))));
        slate::point_to(0, draws.matrices());
        slate::point_to(1, draws.instances());
        slate::point_to(2, batches);
        slate::point_to(3, objects);
        slate::point_to(4, lights);
        slate::point_to(5, draws.sources());
    }
}

pub(crate) fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

fn batch_words(batch: &Batch) -> [u32; 8] {
    let Batch { mesh, indices, material, blending, facing, instances, .. } = batch;
    [
        mesh.0,
        indices.start,
        indices.len() as u32,
        material.0,
        packed(*blending),
        number_of(*facing),
        instances.start,
        instances.len() as u32,
    ]
}

fn light_words(light: &Light, id: u32) -> [u32; 10] {
    let ([x, y, z], [red, green, blue]) =
        (light.origin.to_array().map(f32::to_bits), light.color.map(u32::from));
    let [intensity, falloff, reach] =
        [light.intensity, light.falloff, light.reach()].map(f32::to_bits);
    [id, x, y, z, red, green, blue, intensity, falloff, reach]
}
