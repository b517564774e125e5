//! Suite `r1`: a bare sequence.

use acanim_csequence::Node;
use acanim_dat_schema::{AnimationId, Assets, Frame};
use acanim_motiontable::Sequencer;
use anyhow::Result;
use glam::Vec3;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::describe;
use crate::conformance::suite::{ReadingName, Suite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    reading: ReadingName,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Operation {
    Append { anim: AnimationId, low: i32, high: i32, framerate: f32 },
    ClearAnimations {},
    ClearPhysics {},
    RemoveCyclic {},
    RemoveAllLinks {},
    RemoveLinks { count: usize },
    SetVelocity { value: Vec3 },
    SetOmega { value: Vec3 },
    CombinePhysics { velocity: Vec3, omega: Vec3 },
    SubtractPhysics { velocity: Vec3, omega: Vec3 },
    MultiplyCyclic { factor: f32 },
    Update { dt: f64, repeat: u32 },
}

pub(super) struct R1 {
    assets: Assets,
    sequencer: Sequencer,
    root: Frame,
}

impl Suite for R1 {
    const NAME: &str = "r1";
    const EXPECTED: &[&str] = &["events", "after"];
    const LISTS: &[&str] = &["events"];

    type Header = Header;
    type Operation = Operation;

    fn start(header: &Header, assets: &Assets) -> Result<Self> {
        let sequencer = Sequencer::without_table(header.reading.into());
        Ok(Self { assets: assets.clone(), sequencer, root: Frame::IDENTITY })
    }

    fn play(&mut self, operation: &Operation) -> Result<Value> {
        let mut events = Vec::new();
        let sequence = self.sequencer.sequence_mut();
        match *operation {
            Operation::Append { anim, low, high, framerate } => {
                let clip = self.assets.load_optional(anim)?;
                if let Some(node) = clip.and_then(|clip| Node::new(clip, low, high, framerate)) {
                    sequence.append(node)?;
                }
            }
            Operation::ClearAnimations {} => sequence.clear_nodes(),
            Operation::ClearPhysics {} => sequence.clear_physics(),
            Operation::RemoveCyclic {} => sequence.remove_cycle(),
            Operation::RemoveAllLinks {} => sequence.remove_all_links(),
            Operation::RemoveLinks { count } => sequence.remove_links(count),
            Operation::SetVelocity { value } => sequence.set_physics(value, sequence.omega())?,
            Operation::SetOmega { value } => sequence.set_physics(sequence.velocity(), value)?,
            Operation::CombinePhysics { velocity, omega } => {
                sequence.combine_physics(velocity, omega)?;
            }
            Operation::SubtractPhysics { velocity, omega } => {
                sequence.subtract_physics(velocity, omega)?;
            }
            Operation::MultiplyCyclic { factor } => sequence.multiply_cycle_framerate(factor)?,
            Operation::Update { dt, repeat } => {
                for index in 0..repeat {
                    let mut raised = Vec::new();
                    self.sequencer.step(dt, Some(&mut self.root), &mut raised)?;
                    events.extend(raised.into_iter().map(|event| describe::event(index, event)));
                }
            }
        }
        let after = describe::playback(self.sequencer.sequence(), self.root);
        Ok(json!({ "events": events, "after": after }))
    }
}
