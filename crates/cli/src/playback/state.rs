//! What a playback carries from one frame to the next, besides its world.

use acanim_runtime::wire::Anchor;
use acanim_runtime::{Contact, Host, Move};

use crate::script::Step;

/// For a script in which no message has a position. It is far from the map's edges.
const DEFAULT_ANCHOR: Anchor = Anchor(0xA9B4);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PlayState {
    /// How many frames have passed.
    pub(super) frame: u32,
    /// Along the path of the root's steps.
    pub(super) distance: f64,
    pub(super) floor: Floor,
    /// The block of the first message that has a position.
    pub(super) anchor: Option<Anchor>,
    /// Whether `run` and `message` go through the layer of held keys, as they do once one is down.
    pub(super) uses_keys: bool,
}

impl PlayState {
    /// All of a script's places count from one block, so that is settled before the first step.
    pub(super) fn choose_anchor(&mut self, steps: &[Step]) {
        let first_point = steps.iter().find_map(Step::server_point);
        self.anchor = self.anchor.or(first_point.map(|point| point.cell.block()));
    }

    pub(super) fn anchor(&self) -> Anchor {
        self.anchor.unwrap_or(DEFAULT_ANCHOR)
    }
}

/// The height of a level floor. There is none until a script places the object or has it jump, so
/// that the root otherwise goes just where its animations take it, up and down too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Floor(pub(super) Option<f32>);

impl Host for Floor {
    fn collide(&mut self, step: &Move) -> Contact {
        match self.0 {
            Some(height) => step.over_ground(height),
            None => Contact::new(step.wanted, step.on_ground),
        }
    }
}
