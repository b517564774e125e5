//! What each step of a script does to the object.

mod advice;

use acanim_dat_schema::Frame;
use acanim_motiontable::{Request, RequestError};
use acanim_runtime::wire::{Place, PlaceStamps};
use acanim_runtime::{Due, Errand, Input, Jump, MotionError, Size, Target, WorldError, facing};
use advice::Advice;
use anyhow::Result;
use glam::Vec3;

use super::budget::Work;
use super::state::Floor;
use super::{ClipChoice, Event, Player};
use crate::playback::message_name;
use crate::script::Step;

const TARGET_SIZE: Size = Size::new(0.5, 1.8);
const JUMP_SKILL: u32 = 300;

/// What came of a step.
#[derive(Default)]
struct Outcome {
    refusal: Option<MotionError>,
    /// What the server would have to be told, even after a refusal.
    due: Option<Due>,
}

impl Player<'_> {
    /// Plays a step that isn't a wait.
    pub(super) fn command(&mut self, step: &Step) -> Result<()> {
        self.last_step = step.to_string();
        let before = self.sequence()?.nodes().to_vec();
        self.budget.spend(Work::Command { nodes: before.len() });
        let Outcome { refusal, due } = match self.call(step) {
            Err(WorldError::Motion(error)) => Outcome { refusal: Some(error), due: None },
            other => other?,
        };
        let event = match refusal {
            None => {
                let clips = ClipChoice::added(&before, self.sequence()?.nodes());
                Event::Command { step: step.to_string(), clips }
            }
            Some(error) => {
                let reason = self.explain(step, error)?;
                Event::Refused { step: step.to_string(), code: error.code(), reason }
            }
        };
        self.report(event)?;
        if let Some(Due::Jump { velocity, .. }) = due {
            self.report(Event::Launched { velocity: velocity.into() })?;
        }
        if let Some(due) = due {
            self.report(self.sent(due)?)?;
        }
        // No time passes, so this only delivers what the command completed.
        self.run_frame().map(drop)
    }

    /// Goes over to the held keys, at the first step that needs them. An earlier `run on` becomes one.
    fn take_up_keys(&mut self) -> Result<(), WorldError> {
        self.state.uses_keys = true;
        let holds_run = self.body()?.actor().interpreter().holds_run();
        self.input(Input::RunKey(holds_run)).map(drop)
    }

    fn call(&mut self, step: &Step) -> Result<Outcome, WorldError> {
        if step.holds_keys() && !self.state.uses_keys {
            self.take_up_keys()?;
        }
        let (world, key) = (self.scene.world_mut(), self.key);
        match *step {
            Step::Wait(_) => {}
            Step::Do(motion, speed) => world.controls(key)?.perform(Request::Do(motion, speed))?,
            Step::Stop(motion) => world.controls(key)?.perform(Request::Stop(motion))?,
            Step::StopAll => world.controls(key)?.perform(Request::StopAll)?,
            Step::Press(motion, speed) => world.controls(key)?.press(motion, speed)?,
            Step::Release(motion) => world.controls(key)?.release(motion)?,
            Step::Run(held) if self.state.uses_keys => return self.input(Input::RunKey(held)),
            Step::Run(held) => world.controls(key)?.hold_run(held)?,
            Step::KeyDown(motion, speed) => return self.input(Input::KeyDown(motion, speed)),
            Step::KeyUp(motion) => return self.input(Input::KeyUp(motion)),
            Step::AutoRun => return self.input(Input::ToggleAutoRun(1.0)),
            Step::Message(ref message) => {
                world.apply_movement(key, &message.movement, false, self.state.anchor())?;
            }
            Step::Place(origin, heading) => return self.place(origin, heading),
            Step::Target(id, at) => world.set_target(id, Some(Target::new(at, TARGET_SIZE)))?,
            Step::MoveTo(point) => {
                let height = self.state.floor.0.unwrap_or(world.object(key)?.root().origin.z);
                world.start_errand(key, Errand::move_to(point.extend(height)))?;
            }
            Step::Follow(id) => world.start_errand(key, Errand::follow(id))?,
            Step::TurnTo(heading) => world.start_errand(key, Errand::turn_to_heading(heading))?,
            Step::Jump(extent) => return self.jump(extent),
        }
        Ok(Outcome::default())
    }

    fn input(&mut self, input: Input) -> Result<Outcome, WorldError> {
        let response = self.scene.world_mut().input(self.key, input)?;
        Ok(Outcome { refusal: response.refusal, due: response.due })
    }

    fn place(&mut self, origin: Vec3, heading: Option<f32>) -> Result<Outcome, WorldError> {
        let rotation = heading.map_or(self.body()?.root().rotation, facing);
        let world = self.scene.world_mut();
        world.teleport(self.key, Frame::new(origin, rotation), true)?;
        self.state.floor = Floor(Some(origin.z));
        self.observer.teleported();
        // A teleport ends auto-run, so the server needs the keys again, if they are in charge.
        Ok(Outcome { refusal: None, due: world.keys().has_control().then_some(Due::MoveToState) })
    }

    fn jump(&mut self, extent: f32) -> Result<Outcome, WorldError> {
        let velocity = self.scene.world_mut().jump(self.key, Jump::new(extent, JUMP_SKILL))?;
        let height = self.body()?.root().origin.z;
        self.state.floor.0.get_or_insert(height);
        Ok(Outcome { refusal: None, due: Some(Due::Jump { extent, velocity }) })
    }

    /// The body that a client would send now, from outdoors and with stamps of 0.
    fn sent(&self, due: Due) -> Result<Event> {
        let player = self.body()?;
        let position = self.state.anchor().position(player.root(), Default::default());
        let message = due.message(player, Place { position, stamps: PlaceStamps::default() });
        let body = message_name(&message);
        Ok(match message.encode() {
            Ok(bytes) => Event::Sent { body, hex: hex::encode(bytes) },
            Err(error) => Event::Warning { message: format!("no {body} is sent: {error}") },
        })
    }

    /// Why a step was refused, and what would work.
    fn explain(&mut self, step: &Step, error: MotionError) -> Result<String> {
        let actor = self.body()?.actor();
        let state = actor.sequencer().state();
        let cause = match error {
            MotionError::Request(RequestError::Refused) => format!(
                "the table can't do that from {} in stance {}",
                state.cycle().motion,
                state.stance()
            ),
            other => other.to_string(),
        };
        let Some(Advice { text, entries_read }) = Advice::on(step, error, actor) else {
            return Ok(cause);
        };
        self.budget.spend(Work::Command { nodes: entries_read });
        Ok(format!("{cause}; {text}"))
    }
}
