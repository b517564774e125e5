//! The timelines of `particles.jsonl`, and the section `emitters` of `looks.json`.

use std::cell::Cell;

use acanim_dat_schema::records::{Ramp, VectorRange};
use acanim_dat_schema::{Assets, DataId, Frame, HookKind, Record};
use acanim_particles::{Anchors, Emitter, EmitterId, Pace, Particles};
use anyhow::{Context, Result, bail, ensure};
use glam::Quat;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::compare::{Rules, compare};

/// A record's f32 is written in its shortest form.
const STORED: Rules = Rules {
    reals_agree: |field, expected, actual| match field {
        "interval" | "duration" | "life" | "life_spread" => expected == actual,
        _ => expected as f32 == actual as f32,
    },
    optional: &[],
};

const PLAYED: Rules = Rules {
    reals_agree: |field, expected, actual| {
        (expected - actual).abs() <= if field.ends_with(".age") { 0.0 } else { 1e-4 }
    },
    optional: &[],
};

/// Compares one entry of `emitters` with its record.
pub(super) fn check_emitter(entry: &Value, assets: &Assets) -> Result<()> {
    let Record::ParticleEmitterInfo(it) = assets.record(DataId::deserialize(&entry["id"])?)? else {
        bail!("it isn't a particle emitter");
    };
    let range = |it: VectorRange| json!({ "vector": it.vector, "min": it.min, "max": it.max });
    let ramp = |it: Ramp| [it.start, it.end, it.spread];
    let actual = json!({
        "id": it.id, "births": it.births, "type": it.particle_type, "follows": it.follows,
        "old_mesh": it.old_mesh, "mesh": it.mesh,
        "slots": it.slots, "initial": it.initial, "total": it.total,
        "interval": it.interval, "duration": it.duration,
        "life": it.life, "life_spread": it.life_spread,
        "offset": range(it.offset), "a": range(it.a), "b": range(it.b), "c": range(it.c),
        "scale": ramp(it.scale), "translucency": ramp(it.translucency),
    });
    compare(&STORED, entry, &actual)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(rename = "case")]
    _name: String,
    random: bool,
    #[serde(default)]
    draws: Vec<f32>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    now: f64,
    seen: bool,
    root: Frame,
    parts: Vec<Frame>,
    hooks: Vec<StepHook>,
    emitters: Value,
    drawn: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepHook {
    r#type: u32,
    number: u32,
    emitter: Option<DataId>,
    part: Option<u32>,
    offset: Option<Frame>,
}

impl StepHook {
    fn kind(&self) -> Result<HookKind> {
        let emitter_id = self.number;
        Ok(match (self.r#type, self.emitter, self.part, self.offset) {
            (13, Some(emitter_info_id), Some(part_index), Some(offset)) => {
                HookKind::CreateParticle { emitter_info_id, part_index, offset, emitter_id }
            }
            (26, Some(emitter_info_id), Some(part_index), Some(offset)) => {
                HookKind::CreateBlockingParticle { emitter_info_id, part_index, offset, emitter_id }
            }
            (14, None, None, None) => HookKind::DestroyParticle { emitter_id },
            (15, None, None, None) => HookKind::StopParticle { emitter_id },
            (number, ..) => bail!("a hook of type {number} isn't known, or has the wrong fields"),
        })
    }
}

impl Anchors<()> for &Step {
    fn frame(&mut self, (): (), part: Option<u32>) -> Option<Frame> {
        part.map_or(Some(self.root), |part| self.parts.get(part as usize).copied())
    }

    fn is_seen(&mut self, (): (), _: f32) -> bool {
        self.seen
    }
}

/// Plays one line of `particles.jsonl`, and fails with the first value that differs.
pub(super) fn check_timeline(line: &Value, assets: &Assets) -> Result<()> {
    let case = Case::deserialize(line)?;
    ensure!(!case.steps.is_empty(), "it has no steps");
    let drawn = Cell::new(0);
    // A case that isn't random has no draws, since any numbers give the same result.
    let draw = || case.draws.get(drawn.replace(drawn.get() + 1)).copied().unwrap_or(0.3);
    let mut particles = Particles::with_random(assets.clone(), draw).with_pace(Pace::EveryUpdate);
    let mut made = Vec::new();
    for (index, mut step) in case.steps.iter().enumerate() {
        for hook in &step.hooks {
            made.push(particles.hook((), &hook.kind()?, step.now, &mut step)?);
        }
        particles.update(step.now, &mut step)?;
        let emitters = particles.emitters().enumerate();
        let emitters = emitters.map(|(at, it)| describe(it, &made, &step.emitters[at]));
        let actual = json!({
            "emitters": emitters.collect::<Value>(),
            "drawn": case.random.then_some(drawn.get()),
        });
        compare(&PLAYED, &json!({ "emitters": step.emitters, "drawn": step.drawn }), &actual)
            .with_context(|| format!("step {index}"))?;
    }
    Ok(())
}

/// `made` has what each hook so far made. `expected` only chooses the sign of each rotation.
fn describe(emitter: &Emitter<()>, made: &[Option<EmitterId>], expected: &Value) -> Value {
    let particles = emitter.particles().enumerate().map(|(at, particle)| {
        let mut fields = json!({ "slot": particle.slot, "age": particle.age });
        if emitter.is_seen() {
            fields["position"] = json!(particle.position);
            fields["scale"] = particle.scale.into();
            fields["translucency"] = particle.translucency.into();
        }
        if let Some(actual) = particle.rotation().filter(|_| emitter.is_seen()) {
            fields["rotation"] = rotation(actual, &expected["particles"][at]["rotation"]);
        }
        fields
    });
    json!({
        "made_by": made.iter().position(|&id| id == Some(emitter.id())),
        "stopped": emitter.is_stopped(),
        "born": emitter.born(),
        "particles": particles.collect::<Value>(),
    })
}

/// A quaternion and its negation are the same rotation, so this takes the one nearer to `expected`.
fn rotation(actual: Quat, expected: &Value) -> Value {
    let [x, y, z, w] = actual.to_array().map(f64::from);
    let terms = [w, x, y, z].into_iter().enumerate();
    let dot: f64 = terms.map(|(at, it)| it * expected[at].as_f64().unwrap_or(0.0)).sum();
    json!([w, x, y, z].map(|it| if dot < 0.0 { -it } else { it }))
}
