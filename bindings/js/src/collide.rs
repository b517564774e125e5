//! Collision that JavaScript does. `lib/collide.js` has the other half of the slate's layout.

use acanim_client::dat_schema::Frame;
use acanim_client::runtime::{Contact, Host, Move, ServerFloor};
use wasm_bindgen::prelude::*;

use crate::slate;

#[wasm_bindgen(raw_module = "../collide.js")]
extern "C" {
    /// Returns the form of the answer that it has left on the slate.
    #[wasm_bindgen(js_name = collideStep)]
    fn collide_step() -> u32;
}

/// The answer is the height of the ground.
const HEIGHT: u32 = 1;
/// The answer is the end of the move, whether that is on the ground, and the normal of what was hit.
const CONTACT: u32 = 2;
/// The host has failed, so the object stays where it is.
const STAY: u32 = 3;

/// Holds the server's id of the object in each of the world's slots.
pub(crate) struct Collision<'a>(pub(crate) &'a [u32]);

impl Host for Collision<'_> {
    fn collide(&mut self, step: &Move) -> Contact {
        let (id, end) = (self.0.get(step.key.slot()).copied().unwrap_or(0), step.end());
        slate::write(0, end.origin.to_array());
        slate::write(3, [step.on_ground, step.lifting].map(u8::from));
        slate::write(5, step.root.origin.to_array());
        slate::write(8, [id.into(), step.quantum, step.step_down.into(), step.floor.into()]);
        match collide_step() {
            HEIGHT => step.over_ground(slate::number(0) as f32),
            CONTACT => {
                let root = Frame::new(slate::vector(0), end.rotation);
                let contact = Contact::new(root, slate::number(3) != 0.0);
                slate::vector(4).try_normalize().map_or(contact, |normal| contact.with_hit(normal))
            }
            STAY => Contact::new(step.root, step.on_ground),
            _ => Host::collide(&mut ServerFloor, step),
        }
    }
}
