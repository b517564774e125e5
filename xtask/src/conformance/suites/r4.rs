//! Suite `r4`: one object's errands, sticking, correction and jumping, in a world.

use std::collections::BTreeMap;

use acanim_dat_schema::{Assets, DataId, Frame, MotionCommand, MotionTableId};
use acanim_hooks::Delivered;
use acanim_runtime::wire::{Anchor, ErrandFlags, ErrandParams, ServerId, ServerMovement};
use acanim_runtime::{
    Contact, CorrectionLimit, Errand, Host, Jump, Leg, MotionError, Move, ObjectFlags, ObjectKey,
    ObjectSpec, Size, Target, WorldError,
};
use anyhow::{Context, Result, ensure};
use glam::Vec3;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::compare::{Rules, within_usual_tolerance};
use crate::conformance::describe;
use crate::conformance::solo::Solo;
use crate::conformance::suite::{ReadingName, Suite};

const ANCHOR: Anchor = Anchor(0xA9B4);

/// A target's id or an errand's flags, which are spelt as a record's id is.
type HexWord = DataId;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    table: MotionTableId,
    reading: ReadingName,
    radius: f32,
    height: f32,
    run_rate: Option<f32>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Operation {
    Tick { dt: f64, repeat: u32 },
    Press { motion: MotionCommand, speed: f32 },
    Release { motion: MotionCommand },
    HoldRun { held: bool },
    StopAll {},
    MoveToPosition { point: Vec3, params: Params },
    MoveToObject { target: HexWord, params: Params },
    TurnToObject { target: HexWord, params: Params },
    TurnToHeading { params: Params },
    Cancel {},
    Stick { target: HexWord },
    Message { body: String },
    Correct { frame: Frame, limit: f32 },
    Charge { load: f32 },
    Jump { extent: f32, skill: u32, load: f32 },
    SendState {},
    Target { target: HexWord, origin: Vec3, velocity: Vec3, radius: f32, height: f32 },
    RemoveTarget { target: HexWord },
    Block { blocked: bool },
    Lift { z: f32 },
}

/// The parameters of an errand that aren't at their defaults.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Params {
    flags: Option<HexWord>,
    reach: Option<f32>,
    min: Option<f32>,
    fail: Option<f32>,
    speed: Option<f32>,
    threshold: Option<f32>,
    heading: Option<f32>,
}

impl From<Params> for ErrandParams {
    fn from(given: Params) -> Self {
        let usual = Self::default();
        Self {
            flags: given.flags.map_or(usual.flags, |flags| ErrandFlags::from_bits_retain(flags.0)),
            reach: given.reach.unwrap_or(usual.reach),
            min: given.min.unwrap_or(usual.min),
            fail: given.fail.unwrap_or(usual.fail),
            speed: given.speed.unwrap_or(usual.speed),
            threshold: given.threshold.unwrap_or(usual.threshold),
            heading: given.heading.unwrap_or(usual.heading),
        }
    }
}

/// The host of every case: level ground at z = 0, and a velocity of its own.
#[derive(Default)]
struct Ground {
    is_blocked: bool,
    velocity: Vec3,
    heard: Vec<Vec3>,
}

impl Host for Ground {
    fn collide(&mut self, step: &Move) -> Contact {
        let (mut root, quantum) = (step.wanted, step.quantum as f32);
        if step.on_ground {
            let level = if self.is_blocked { step.root.origin } else { root.origin };
            return Contact::new(Frame::new(level.with_z(0.0), root.rotation), true);
        }
        root.origin += self.velocity * quantum;
        root.origin.z -= 4.9 * quantum * quantum;
        self.velocity.z -= 9.8 * quantum;
        let lands = root.origin.z <= 0.0;
        if lands {
            (root.origin.z, self.velocity) = (0.0, Vec3::ZERO);
        }
        Contact::new(root, lands)
    }

    fn launch(&mut self, _: ObjectKey, velocity: Vec3) {
        self.heard.push(velocity);
    }
}

/// What a step has raised so far.
#[derive(Default)]
struct Raised {
    code: Option<u32>,
    bytes: Option<String>,
    launch: Option<Vec3>,
    events: Vec<Value>,
    reports: Vec<Value>,
}

pub(super) struct R4 {
    solo: Solo,
    ground: Ground,
    targets: BTreeMap<ServerId, Target>,
    /// A jump's velocity, which the host has to hear in the next quantum.
    unheard_jump: Option<Vec3>,
}

impl Suite for R4 {
    const NAME: &str = "r4";
    const EXPECTED: &[&str] = &["code", "bytes", "events", "reports", "after"];
    const LISTS: &[&str] = &["events", "reports"];
    const RULES: Rules = Rules { reals_agree, ..Rules::USUAL };

    type Header = Header;
    type Operation = Operation;

    fn start(header: &Header, assets: &Assets) -> Result<Self> {
        let spec =
            ObjectSpec::without_parts().with_table(header.table).with_flags(ObjectFlags::CREATURE);
        let mut solo = Solo::new(assets, header.reading, spec)?;
        solo.world.set_size(solo.key, Some(Size::new(header.radius, header.height)))?;
        solo.world.set_run_rate(solo.key, header.run_rate)?;
        solo.world.enter_world(solo.key, Frame::IDENTITY, true)?;
        // What completes on entering belongs to no step.
        solo.frame(0.0, &mut ())?;
        Ok(Self { solo, ground: Ground::default(), targets: BTreeMap::new(), unheard_jump: None })
    }

    fn play(&mut self, operation: &Operation) -> Result<Value> {
        let mut raised = Raised::default();
        self.call(operation, &mut raised)?;
        // Events wait for a frame. One at the same time delivers them and moves nothing.
        self.frame(0, 0.0, &mut raised)?;
        if let Some(launch) = raised.launch {
            self.ground.velocity = self.solo.object()?.root().rotation * launch;
            raised.reports.push(json!([0, "launch", launch]));
        }
        let mut results =
            json!({ "events": raised.events, "reports": raised.reports, "after": self.after()? });
        if let Some(code) = raised.code {
            results["code"] = code.into();
        }
        if let Some(bytes) = raised.bytes {
            results["bytes"] = bytes.into();
        }
        Ok(results)
    }
}

impl R4 {
    fn call(&mut self, operation: &Operation, raised: &mut Raised) -> Result<()> {
        use Operation as O;
        let (world, key) = (&mut self.solo.world, self.solo.key);
        match *operation {
            O::Tick { dt, repeat } => (0..repeat).try_for_each(|at| self.tick(at, dt, raised))?,
            O::Press { motion, speed } => raised.answer(world.controls(key)?.press(motion, speed)),
            O::Release { motion } => raised.answer(world.controls(key)?.release(motion)),
            O::HoldRun { held } => world.controls(key)?.hold_run(held)?,
            O::StopAll {} => world.controls(key)?.stop_all()?,
            O::MoveToPosition { point, params } => self.send(Errand::move_to(point), params)?,
            O::MoveToObject { target, params } => {
                self.send(Errand::follow(ServerId(target.0)), params)?;
            }
            O::TurnToObject { target, params } => {
                self.send(Errand::turn_to_object(ServerId(target.0)), params)?;
            }
            O::TurnToHeading { params } => {
                self.send(Errand::turn_to_heading(ErrandParams::from(params).heading), params)?;
            }
            O::Cancel {} => world.controls(key)?.cancel_errand(),
            O::Stick { target } => world.stick_to(key, ServerId(target.0))?,
            O::Message { ref body } => world.apply_movement(key, &decode(body)?, false, ANCHOR)?,
            O::Correct { frame, limit } => world.correct_to(key, frame, CorrectionLimit(limit))?,
            O::Charge { load } => raised.answer(world.controls(key)?.charge_jump(load)),
            O::Jump { extent, skill, load } => {
                let jump = Jump::new(extent, skill).with_load(load);
                let outcome = motion_outcome(world.jump(key, jump))?;
                raised.answer(outcome.map(drop));
                // A jump with no velocity is no launch.
                raised.launch = outcome.ok().filter(|&velocity| velocity != Vec3::ZERO);
                self.unheard_jump = raised.launch.or(self.unheard_jump);
            }
            O::SendState {} => {
                let state = world.object(key)?.actor().interpreter().raw_state();
                raised.bytes = Some(hex(&state.encode()?));
            }
            O::Target { target, origin, velocity, radius, height } => {
                let placed = Target::new(origin, Size::new(radius, height)).with_velocity(velocity);
                world.set_target(ServerId(target.0), Some(placed))?;
                self.targets.insert(ServerId(target.0), placed);
            }
            O::RemoveTarget { target } => {
                world.set_target(ServerId(target.0), None)?;
                self.targets.remove(&ServerId(target.0));
            }
            O::Block { blocked } => self.ground.is_blocked = blocked,
            O::Lift { z } => {
                let root = world.object(key)?.root();
                world.set_root(key, Frame::new(root.origin.with_z(z), root.rotation))?;
                raised.launch = world.set_on_ground(key, false)?;
            }
        }
        Ok(())
    }

    fn send(&mut self, errand: Errand, params: Params) -> Result<()> {
        Ok(self.solo.world.start_errand(self.solo.key, errand.with_params(params.into()))?)
    }

    /// Moves the targets, and runs one quantum.
    fn tick(&mut self, index: u32, dt: f64, raised: &mut Raised) -> Result<()> {
        for (&id, target) in &mut self.targets {
            target.origin += target.velocity * dt as f32;
            self.solo.world.set_target(id, Some(*target))?;
        }
        self.frame(index, dt, raised)?;
        let (heard, jump) = (std::mem::take(&mut self.ground.heard), self.unheard_jump.take());
        ensure!(heard == jump.as_slice(), "the host heard {heard:?}, but the jump was {jump:?}");
        Ok(())
    }

    fn frame(&mut self, index: u32, dt: f64, raised: &mut Raised) -> Result<()> {
        for delivered in self.solo.frame(dt, &mut self.ground)? {
            match delivered {
                Delivered::Hook(_) => {}
                Delivered::MotionDone(_, it) => {
                    raised.events.push(json!([index, "motion_done", it.motion, it.success]));
                }
                Delivered::ErrandEnded(_, end) => {
                    raised.reports.push(json!([index, "end", end.code()]));
                }
            }
        }
        Ok(())
    }

    fn after(&self) -> Result<Value> {
        let body = self.solo.object()?.body();
        let (actor, interpreter) = (body.actor(), body.actor().interpreter());
        let state = interpreter.interpreted();
        let leg = |leg: &Leg| match leg {
            Leg::Turn(heading) => json!(heading),
            Leg::Walk => json!("walk"),
        };
        Ok(json!({
            "root": body.root(),
            "on_ground": actor.is_on_ground(),
            "long_jump": interpreter.is_long_jumping(),
            "rate": actor.run_rate(),
            "style": state.stance(),
            "forward": describe::motion(state.forward()),
            "sidestep": state.sidestep().map(describe::motion),
            "turn": state.turn().map(describe::motion),
            "motions": interpreter.pending().collect::<Vec<_>>(),
            "errand": body.journey().map(|it| it.legs().iter().map(leg).collect::<Value>()),
            "stuck": body.stuck_to().map(|id| id.to_string()),
            "corrections": body.queued_corrections(),
        }))
    }
}

impl Raised {
    fn answer(&mut self, outcome: Result<(), MotionError>) {
        self.code = Some(outcome.map_or_else(MotionError::code, |()| 0));
    }
}

/// A refused motion is a step's result. Any other error fails the case.
fn motion_outcome<T>(outcome: Result<T, WorldError>) -> Result<Result<T, MotionError>> {
    match outcome {
        Err(WorldError::Motion(refusal)) => Ok(Err(refusal)),
        other => Ok(Ok(other?)),
    }
}

/// Decodes a message's body, which has to encode to the same bytes.
fn decode(body: &str) -> Result<ServerMovement> {
    let byte = |at| u8::from_str_radix(body.get(at..at + 2)?, 16).ok();
    let bytes: Option<Vec<_>> = (0..body.len()).step_by(2).map(byte).collect();
    let bytes = bytes.context("body: it isn't pairs of hex digits")?;
    let (movement, _) = ServerMovement::decode(&bytes)?;
    let encoded = movement.encode()?;
    ensure!(encoded == bytes, "body: expected {body}, encoded again {}", hex(&encoded));
    Ok(movement)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn reals_agree(field: &str, expected: f64, actual: f64) -> bool {
    if field.starts_with("after.errand") {
        ((expected - actual + 180.0).rem_euclid(360.0) - 180.0).abs() <= 0.05
    } else if field.starts_with("reports") {
        (expected - actual).abs() <= 1e-4
    } else {
        within_usual_tolerance(field, expected, actual)
    }
}
