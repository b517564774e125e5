//! Suite `effects`: one object's hooks, ramps and scripts.

use acanim_dat_schema::{Assets, DataId, Frame, ScriptId, ScriptType, SetupId};
use acanim_hooks::{Delivered, PartEffects};
use acanim_runtime::{ObjectSpec, WorldError};
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::describe;
use crate::conformance::solo::Solo;
use crate::conformance::suite::{ReadingName, Suite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    setup: SetupId,
    reading: ReadingName,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Operation {
    Tick { dt: f64, repeat: u32 },
    EnterWorld { on_ground: bool },
    LeaveWorld {},
    Play { script: ScriptId },
    PlayType { r#type: HexScriptType, intensity: f32 },
    SetDefault { r#type: HexScriptType, intensity: f32 },
    PlayDefault {},
    SetCloaked { value: bool },
}

/// The corpus writes a script type in hex, as it does an id.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "DataId")]
pub(super) struct HexScriptType(ScriptType);

impl From<DataId> for HexScriptType {
    fn from(number: DataId) -> Self {
        Self(ScriptType(number.0))
    }
}

pub(super) struct Effects(Solo);

impl Suite for Effects {
    const NAME: &str = "effects";
    const EXPECTED: &[&str] = &["added", "events", "after"];
    const LISTS: &[&str] = &["events"];

    type Header = Header;
    type Operation = Operation;

    fn start(header: &Header, assets: &Assets) -> Result<Self> {
        Solo::new(assets, header.reading, ObjectSpec::new(header.setup)).map(Self)
    }

    /// Only a tick runs a frame, since even one at the same time would run scripts and ramps.
    fn play(&mut self, operation: &Operation) -> Result<Value> {
        let (world, key) = (&mut self.0.world, self.0.key);
        let mut results = json!({ "events": [] });
        match *operation {
            Operation::Tick { dt, repeat } => results["events"] = self.tick(dt, repeat)?,
            Operation::EnterWorld { on_ground } => {
                world.enter_world(key, Frame::IDENTITY, on_ground)?;
            }
            Operation::LeaveWorld {} => _ = world.leave_world(key)?,
            Operation::Play { script } => results["added"] = added(world.play_script(key, script))?,
            Operation::PlayType { r#type, intensity } => {
                results["added"] = added(world.play_script_type(key, r#type.0, intensity))?;
            }
            Operation::SetDefault { r#type, intensity } => {
                world.set_default_script(key, r#type.0, intensity)?;
            }
            Operation::PlayDefault {} => results["added"] = added(world.play_default_script(key))?,
            Operation::SetCloaked { value } => world.effects_mut(key)?.set_cloaked(value),
        }
        results["after"] = self.after()?;
        Ok(results)
    }
}

impl Effects {
    /// Returns the hooks. The suite doesn't list completions.
    fn tick(&mut self, dt: f64, repeat: u32) -> Result<Value> {
        let mut events = Vec::new();
        for index in 0..repeat {
            for delivered in self.0.frame(dt, &mut ())? {
                if let Delivered::Hook(delivery) = delivered {
                    events.push(describe::hook(index, &delivery.hook));
                }
            }
        }
        Ok(events.into())
    }

    fn after(&self) -> Result<Value> {
        let object = self.0.object()?;
        let effects = object.effects();
        Ok(json!({
            "scale": effects.scale(),
            "no_draw": effects.no_draw(),
            "ethereal": effects.is_ethereal(),
            "lights": effects.lights_on(),
            "omega": effects.omega(),
            "playing": !object.scripts().is_empty(),
            "parts": effects.parts().iter().map(describe_part).collect::<Value>(),
        }))
    }
}

/// Whether a script joined the queue. A limit, or any refusal that no case means, is a failure.
fn added<T>(outcome: Result<T, WorldError>) -> Result<Value> {
    match outcome {
        Ok(_) => Ok(true.into()),
        Err(WorldError::OutOfWorld | WorldError::Script(_)) => Ok(false.into()),
        Err(error) => Err(error.into()),
    }
}

fn describe_part(part: &PartEffects) -> Value {
    let [u, v] = part.texture_velocity.to_array();
    json!([part.no_draw, part.translucency, part.luminosity, part.diffuse, u, v])
}
