//! Suite `r3`: one object's interpreter. It plays a lone body, since a world would put its own
//! keys between a local player and the server.

use acanim_dat_schema::{Assets, Frame, MotionCommand, MotionTableId};
use acanim_runtime::wire::{
    ErrandParams, Order, ServerMovement, WireAction, WireErrand, WireState,
};
use acanim_runtime::{
    Body, BodyEvent, BodyEvents, Intent, MotionError, ObjectFlags, ObjectSpec, Surroundings, Ticker,
};
use anyhow::{Result, bail};
use glam::Vec3;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::compare::Rules;
use crate::conformance::describe;
use crate::conformance::solo::is_refusal;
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

/// What a step has raised so far. As surroundings it only listens.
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

impl Surroundings for Raised {
    fn launch(&mut self, velocity: Vec3) {
        self.launches.push(velocity);
    }
}

pub(super) struct R3 {
    body: Body,
    events: BodyEvents,
    ticker: Ticker,
}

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
            .with_flags(object_flags(&header.flags))
            .with_reading(header.reading.into());
        let body = Body::new(assets, spec, 0.0, &mut ())?;
        Ok(Self { body, events: BodyEvents::new(), ticker: Ticker::new(0.0).with_gate(0.0) })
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
        let Self { body, events, .. } = self;
        match *operation {
            Operation::Tick { .. } => {}
            Operation::EnterWorld { on_ground } => {
                raised.launches.extend(body.enter_world(Frame::IDENTITY, on_ground, events)?);
            }
            Operation::LeaveWorld {} => raised.launches.extend(body.leave_world(events)),
            Operation::SetGround { value } => {
                raised.launches.extend(body.set_on_ground(value, events));
            }
            Operation::Press { motion, speed } => {
                raised.answer(body.controls(events).press(motion, speed));
            }
            Operation::Release { motion } => raised.answer(body.controls(events).release(motion)),
            Operation::Do { motion, speed } => {
                raised.answer(body.controls(events).start(motion, speed));
            }
            Operation::Stop { motion } => raised.answer(body.controls(events).stop(motion)),
            Operation::StopAll {} => raised.answer(body.controls(events).stop_all()),
            Operation::HoldRun { value } => body.controls(events).hold_run(value)?,
            Operation::SetRunRate { value } => body.set_run_rate(value)?,
            Operation::SetLongJump { value } => body.controls(events).set_long_jump(value)?,
            Operation::SetFlags { ref flags } => body.set_flags(object_flags(flags)),
            Operation::SetTable { table } => body.set_table(table, events)?,
            Operation::RemoveLinks {} => body.remove_links(events),
            Operation::ResetRoot {} => body.set_root(Frame::IDENTITY)?,
            // No state stands for a MoveTo or TurnTo, of which this suite has only the stance.
            Operation::Movement { autonomous, style, state: None } => {
                let turn = WireErrand::TurnToHeading { params: ErrandParams::default() };
                body.controls(events)
                    .interpret(&ServerMovement::of_errand(style, turn), autonomous);
            }
            Operation::Movement { autonomous, style, state: Some(ref state) } => {
                body.controls(events).interpret(&movement(style, state), autonomous);
            }
        }
        Ok(())
    }

    fn frame(&mut self, index: u32, dt: f64, raised: &mut Raised) -> Result<()> {
        self.body.frame(self.ticker.advance(self.body.now() + dt)?, raised, &mut self.events);
        if let Some(problem) = self.events.drain_problems().find(|it| !is_refusal(it)) {
            bail!("the frame reported: {problem}");
        }
        for event in self.events.drain() {
            match event {
                BodyEvent::Hook(hook) => raised.events.push(describe::hook(index, &hook)),
                BodyEvent::MotionDone(it) => {
                    raised.done.push(json!([index, it.motion, it.success]));
                }
                other => bail!("the frame delivered {other:?}"),
            }
        }
        Ok(())
    }

    fn after(&self) -> Result<Value> {
        let object = &self.body;
        let (actor, interpreter) = (object.actor(), object.actor().interpreter());
        let mut after = describe::playback(actor.sequencer().sequence(), object.root());
        after["raw"] = describe_intent(interpreter.raw());
        after["interpreted"] = describe_intent(interpreter.interpreted());
        after["long_jump"] = json!(interpreter.is_long_jumping());
        after["run_rate"] = json!(actor.run_rate());
        after["pending"] = json!(interpreter.pending().collect::<Vec<_>>());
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

fn movement(stance: MotionCommand, state: &State) -> ServerMovement {
    let (sidestep, sidestep_speed) = state.sidestep.unzip();
    let (turn, turn_speed) = state.turn.unzip();
    let action =
        |&(motion, speed, stamp, autonomous)| WireAction { motion, stamp, autonomous, speed };
    let order = Order::State(WireState {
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
    ServerMovement { stance, long_jump: state.long_jump, order }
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
