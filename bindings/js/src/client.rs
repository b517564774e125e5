//! A whole client.

use acanim_client::dat_schema::MotionCommand;
use acanim_client::presenter::Scene;
use acanim_client::runtime::ObjectKey;
use acanim_client::{ClientCheckpoint, Input, Jump, Received, ServerId, WorldError};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::assets::Assets;
use crate::collide::Collision;
use crate::draws::FlatDraws;
use crate::parts::Parts;
use crate::slate::{self, succeeds};
use crate::{events, gallery};

/// A client, with the memory through which it answers.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Client {
    inner: acanim_client::Client,
    draws: FlatDraws,
    outgoing: Vec<u8>,
    ids_by_slot: Vec<u32>,
}

/// A client as it was at one moment.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Checkpoint(ClientCheckpoint);

pub(crate) fn id_of(scene: &Scene, key: ObjectKey) -> u32 {
    scene.world().get(key).and_then(|object| object.id()).map_or(0, |id| id.0)
}

impl Client {
    fn of(inner: acanim_client::Client) -> Self {
        let (draws, outgoing, ids_by_slot) = Default::default();
        Self { inner, draws, outgoing, ids_by_slot }
    }

    /// A step can't look into the world, so the ids are noted before the frame.
    fn frame_with_collision(&mut self, now: f64) -> Result<(), WorldError> {
        for (key, object) in self.inner.world().objects() {
            self.ids_by_slot.resize(self.ids_by_slot.len().max(key.slot() + 1), 0);
            self.ids_by_slot[key.slot()] = object.id().map_or(0, |id| id.0);
        }
        self.inner.frame(now, &mut Collision(&self.ids_by_slot))
    }
}

#[wasm_bindgen]
impl Client {
    /// A client that knows no objects.
    #[wasm_bindgen(constructor)]
    pub fn new(assets: &Assets, now: f64) -> Result<Self, JsError> {
        Ok(Self::of(acanim_client::Client::new(assets.cache.clone(), now)?))
    }

    /// A client from the bytes of [`Self::save`].
    pub fn load(bytes: &[u8], assets: &Assets) -> Result<Self, JsError> {
        Ok(Self::of(acanim_client::Client::load(bytes, &assets.cache)?))
    }

    /// Its state.
    pub fn save(&self) -> Vec<u8> {
        self.inner.save()
    }

    /// A copy of its state.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.inner.checkpoint())
    }

    /// Goes back to a checkpoint.
    pub fn rewind(&mut self, checkpoint: &Checkpoint) {
        self.inner.rewind(&checkpoint.0);
    }

    /// Leaves 0 for a message that it took; 1, the id and the weenie's length for a description; or 2
    /// and the opcode.
    pub fn receive(&mut self, bytes: &[u8]) -> bool {
        succeeds(self.inner.receive(bytes).map(|received| match received {
            Received::Taken => slate::write(0, [0]),
            Received::Described { id, weenie } => slate::write(0, [1, id.0, weenie.len() as u32]),
            Received::Other { opcode } => slate::write(0, [2, opcode]),
        }))
    }

    /// Takes an input by its number in `lib/client.js`, with whichever arguments it has.
    pub fn input(&mut self, kind: u32, whole: u32, real: f32, load: f32) -> Result<(), JsError> {
        let input = match kind {
            0 => Input::KeyDown(MotionCommand(whole), real),
            1 => Input::KeyUp(MotionCommand(whole)),
            2 => Input::RunKey(whole != 0),
            3 => Input::RunByDefault(whole != 0),
            4 => Input::ToggleAutoRun(real),
            5 => Input::Stop,
            6 => Input::FocusLost,
            7 => Input::Charge(load),
            8 => Input::AbandonCharge,
            9 => Input::Jump(Jump::new(real, whole).with_load(load)),
            10 => Input::RunSkill { skill: whole, load },
            _ => return Err(JsError::new("there is no such input")),
        };
        Ok(self.inner.input(input)?)
    }

    /// Numbers one of the host's actions.
    #[wasm_bindgen(js_name = sendAction)]
    pub fn send_action(&mut self, action_type: u32, body: &[u8]) {
        self.inner.send_action(action_type, body);
    }

    /// Turns the player by the degrees on the slate.
    #[wasm_bindgen(js_name = turnBy)]
    pub fn turn_by(&mut self) -> bool {
        succeeds(self.inner.turn_by(slate::number(0) as f32))
    }

    /// Puts the camera at the place on the slate, or with the player.
    #[wasm_bindgen(js_name = setCamera)]
    pub fn set_camera(&mut self, is_own: bool) -> bool {
        succeeds(self.inner.set_camera(is_own.then(|| slate::vector(0))))
    }

    /// Whether far objects are animated too.
    #[wasm_bindgen(js_name = setStepsFarObjects)]
    pub fn set_steps_far_objects(&mut self, steps: bool) {
        self.inner.set_steps_far_objects(steps);
    }

    /// Runs a frame at the time on the slate.
    pub fn frame(&mut self, collides: bool) -> bool {
        succeeds(match collides {
            true => self.frame_with_collision(slate::number(0)),
            false => self.inner.frame_without_ground(slate::number(0)),
        })
    }

    /// Puts the oldest event on the slate, and returns its kind, or 0 if there is none.
    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event(&mut self) -> u32 {
        self.inner.next_event().map_or(0, |event| events::hand_over(event, &mut self.outgoing))
    }

    /// Draws the view on the slate.
    pub fn draw(&mut self, has_camera: bool) -> bool {
        succeeds(slate::view(has_camera).map(|view| {
            self.inner.draw(&view, &mut self.draws.draws);
            self.draws.hand_over(|key| id_of(self.inner.scene(), key));
        }))
    }

    /// Poses the parts in the view on the slate.
    #[wasm_bindgen(js_name = drawParts)]
    pub fn draw_parts(&self, parts: &mut Parts, has_camera: bool) -> bool {
        succeeds(slate::view(has_camera).map(|view| parts.draw(self.inner.scene(), &view)))
    }

    /// Leaves the matrix of an object's root, or of a part if that isn't negative. Returns false if it
    /// has no pose.
    pub fn pose(&self, id: u32, part: i32) -> bool {
        let frame = self.inner.posed(ServerId(id)).and_then(|posed| match usize::try_from(part) {
            Ok(part) => posed.part_in_world(part).ok(),
            Err(_) => Some(posed.root()),
        });
        let matrix = frame.map(|frame| acanim_client::glam::Mat4::from(frame.to_affine()));
        matrix.map(|matrix| slate::write(0, matrix.to_cols_array())).is_some()
    }

    /// The time of its latest frame.
    pub fn now(&self) -> f64 {
        self.inner.world().now()
    }

    /// The local player's id, or 0.
    pub fn player(&self) -> u32 {
        self.inner.player().map_or(0, |id| id.0)
    }

    /// The objects' ids.
    pub fn objects(&self) -> Vec<u32> {
        self.inner.objects().map(|(id, _)| id.0).collect()
    }

    /// What an object is, and where.
    pub fn object(&self, id: u32) -> Option<String> {
        let object = self.inner.object(ServerId(id))?;
        let position = self.inner.position(ServerId(id)).map(|it| {
            let (origin, rotation) = (it.frame.origin.to_array(), it.frame.rotation.to_array());
            json!({ "cell": it.cell.0, "origin": origin, "rotation": rotation })
        });
        let (model, state) = (object.model(), object.actor().sequencer().state());
        let described = json!({
            "setup": model.id().0,
            "position": position,
            "stance": state.stance().0,
            "motion": state.cycle().motion.0,
            "scale": object.effects().scale(),
            "radius": model.radius(),
            "height": model.height(),
            "isOnGround": object.actor().is_on_ground(),
            "isHidden": object.is_hidden(),
            "isEthereal": object.effects().is_ethereal(),
        });
        Some(described.to_string())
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
