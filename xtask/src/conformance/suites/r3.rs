//! Suite `r3`: one object's interpreter, in a world.

use std::num::NonZeroU8;

use acanim_dat_schema::{Assets, Frame, MotionCommand, MotionTableId};
use acanim_hooks::Delivered;
use acanim_runtime::wire::{Movement, MovementKind, WireAction, WireState};
use acanim_runtime::{Host, Intent, MotionError, ObjectFlags, ObjectKey, ObjectSpec};
use anyhow::{Result, bail};
use glam::Vec3;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::compare::Rules;
use crate::conformance::describe;
use crate::conformance::solo::Solo;
use crate::conformance::suite::{ReadingName, Suite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    table: MotionTableId,
    flags: Vec<Flag>,
    reading: ReadingName,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Flag {
    Creature,
    Gravity,
    LocalPlayer,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Operation {
    Tick { dt: f64, repeat: u32 },
    EnterWorld { on_ground: bool },
    LeaveWorld {},
    Press { motion: MotionCommand, speed: f32 },
    Release { motion: MotionCommand },
    Do { motion: MotionCommand, speed: f32 },
    Stop { motion: MotionCommand },
    StopAll {},
    HoldRun { value: bool },
    SetRunRate { value: Option<f32> },
    SetLongJump { value: bool },
    SetGround { value: bool },
    SetFlags { flags: Vec<Flag> },
    SetTable { table: MotionTableId },
    RemoveLinks {},
    ResetRoot {},
    Movement { autonomous: bool, style: MotionCommand, state: Option<State> },
}

/// The decoded payload of a movement of type 0.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct State {
    style: MotionCommand,
    forward: (MotionCommand, f32),
    sidestep: Option<(MotionCommand, f32)>,
    turn: Option<(MotionCommand, f32)>,
    actions: Vec<(MotionCommand, f32, u16, bool)>,
    long_jump: bool,
}

/// What a step has raised so far. As a host it is the default one, and only listens.
#[derive(Default)]
struct Raised {
    code: Option<u32>,
    launches: Vec<Vec3>,
    events: Vec<Value>,
    done: Vec<Value>,
}

impl Raised {
    fn answer(&mut self, outcome: Result<(), MotionError>) {
        self.code = Some(outcome.map_or_else(MotionError::code, |()| 0));
    }
}

impl Host for Raised {
    fn launch(&mut self, _: ObjectKey, velocity: Vec3) {
        self.launches.push(velocity);
    }
}

pub(super) struct R3(Solo);

impl Suite for R3 {
    const NAME: &str = "r3";
    const EXPECTED: &[&str] = &["code", "launch", "events", "done", "after"];
    const LISTS: &[&str] = &["events", "done"];
    const RULES: Rules =
        Rules { optional: &["after.velocity", "after.omega", "after.root"], ..Rules::USUAL };

    type Header = Header;
    type Operation = Operation;

    fn start(header: &Header, assets: &Assets) -> Result<Self> {
        let spec = ObjectSpec::without_parts()
            .with_table(header.table)
            .without_flags(ObjectFlags::default())
            .with_flags(object_flags(&header.flags));
        let mut solo = Solo::new(assets, header.reading, spec)?;
        // What completes while the object is made belongs to no step.
        solo.frame(0.0, &mut ())?;
        Ok(Self(solo))
    }

    fn play(&mut self, operation: &Operation) -> Result<Value> {
        let mut raised = Raised::default();
        self.call(operation, &mut raised)?;
        // Completions wait for a frame. One at the same time delivers them and moves nothing.
        let (dt, repeat) =
            if let Operation::Tick { dt, repeat } = *operation { (dt, repeat) } else { (0.0, 1) };
        for index in 0..repeat {
            self.frame(index, dt, &mut raised)?;
        }
        let mut results =
            json!({ "events": raised.events, "done": raised.done, "after": self.after()? });
        if let Some(code) = raised.code {
            results["code"] = code.into();
        }
        match raised.launches[..] {
            [] => {}
            [launch] => results["launch"] = json!(launch),
            _ => bail!("launch: there were several, {:?}", raised.launches),
        }
        Ok(results)
    }
}

impl R3 {
    fn call(&mut self, operation: &Operation, raised: &mut Raised) -> Result<()> {
        let (world, key) = (&mut self.0.world, self.0.key);
        match *operation {
            Operation::Tick { .. } => {}
            Operation::EnterWorld { on_ground } => {
                raised.launches.extend(world.enter_world(key, Frame::IDENTITY, on_ground)?);
            }
            Operation::LeaveWorld {} => raised.launches.extend(world.leave_world(key)?),
            Operation::SetGround { value } => {
                raised.launches.extend(world.set_on_ground(key, value)?);
            }
            Operation::Press { motion, speed } => {
                raised.answer(world.controls(key)?.press(motion, speed));
            }
            Operation::Release { motion } => raised.answer(world.controls(key)?.release(motion)),
            Operation::Do { motion, speed } => {
                raised.answer(world.controls(key)?.start(motion, speed));
            }
            Operation::Stop { motion } => raised.answer(world.controls(key)?.stop(motion)),
            Operation::StopAll {} => raised.answer(world.controls(key)?.stop_all()),
            Operation::HoldRun { value } => world.controls(key)?.hold_run(value)?,
            Operation::SetRunRate { value } => world.set_run_rate(key, value)?,
            Operation::SetLongJump { value } => world.controls(key)?.set_long_jump(value)?,
            Operation::SetFlags { ref flags } => world.set_flags(key, object_flags(flags))?,
            Operation::SetTable { table } => world.set_table(key, table)?,
            Operation::RemoveLinks {} => world.remove_links(key)?,
            Operation::ResetRoot {} => world.set_root(key, Frame::IDENTITY)?,
            Operation::Movement { autonomous, style, ref state } => {
                let movement = movement(style, state.as_ref());
                world.controls(key)?.apply_movement(&movement, autonomous)?;
            }
        }
        Ok(())
    }

    fn frame(&mut self, index: u32, dt: f64, raised: &mut Raised) -> Result<()> {
        for delivered in self.0.frame(dt, raised)? {
            match delivered {
                Delivered::Hook(it) => raised.events.push(describe::hook(index, &it.hook)),
                Delivered::MotionDone(_, it) => {
                    raised.done.push(json!([index, it.motion, it.success]));
                }
                other => bail!("the frame delivered {other:?}"),
            }
        }
        Ok(())
    }

    fn after(&self) -> Result<Value> {
        let object = self.0.object()?;
        let (actor, interpreter) = (object.actor(), object.actor().interpreter());
        let mut after = describe::playback(actor.sequencer().sequence(), object.root());
        after["raw"] = describe_intent(interpreter.raw());
        after["interpreted"] = describe_intent(interpreter.interpreted());
        after["long_jump"] = json!(interpreter.is_long_jumping());
        after["run_rate"] = json!(actor.run_rate());
        after["pending"] = json!(interpreter.pending());
        after["state_velocity"] = json!(actor.state_velocity());
        Ok(after)
    }
}

fn object_flags(flags: &[Flag]) -> ObjectFlags {
    let bits = flags.iter().map(|flag| match flag {
        Flag::Creature => ObjectFlags::CREATURE,
        Flag::Gravity => ObjectFlags::GRAVITY,
        Flag::LocalPlayer => ObjectFlags::LOCAL_PLAYER,
    });
    bits.collect()
}

fn movement(stance: MotionCommand, state: Option<&State>) -> Movement {
    let Some(state) = state else {
        // No state stands for any type other than 0.
        let kind = MovementKind::Other { number: NonZeroU8::MIN, sticks: false };
        return Movement { stance, long_jump: false, kind };
    };
    let (sidestep, sidestep_speed) = state.sidestep.unzip();
    let (turn, turn_speed) = state.turn.unzip();
    let action =
        |&(motion, speed, stamp, autonomous)| WireAction { motion, stamp, autonomous, speed };
    let kind = MovementKind::State(WireState {
        stance: Some(state.style),
        forward: Some(state.forward.0),
        forward_speed: Some(state.forward.1),
        sidestep,
        sidestep_speed,
        turn,
        turn_speed,
        actions: state.actions.iter().map(action).collect(),
        stick_to: None,
    });
    Movement { stance, long_jump: state.long_jump, kind }
}

fn describe_intent(intent: &Intent) -> Value {
    json!([
        intent.stance(),
        describe::motion(intent.forward()),
        intent.sidestep().map(describe::motion),
        intent.turn().map(describe::motion),
        intent.actions().iter().copied().map(describe::motion).collect::<Value>(),
    ])
}
