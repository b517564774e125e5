//! Carries out a case's operations, and describes the results as the corpus does.

use acanim_csequence::{Node, Reading, Sequence};
use acanim_dat_schema::{Assets, Frame, HookKind};
use acanim_motiontable::{ActiveMotion, Event, Request, Sequencer};
use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::corpus::{Header, Operation, ReadingName, Suite};

pub(super) struct Player<'a> {
    assets: &'a Assets,
    suite: Suite,
    sequencer: Sequencer,
    root: Frame,
}

impl<'a> Player<'a> {
    pub(super) fn new(header: &Header, assets: &'a Assets) -> Result<Self> {
        let mut sequencer = Sequencer::without_table(match header.reading {
            ReadingName::Whole => Reading::Whole,
            ReadingName::Inset => Reading::Inset,
        });
        sequencer.set_table(header.table.map(|id| assets.load(id)).transpose()?);
        Ok(Self { assets, suite: header.suite, sequencer, root: Frame::IDENTITY })
    }

    pub(super) fn play(&mut self, operation: &Operation) -> Result<Value> {
        let repeats =
            if let Operation::Update { repeat, .. } | Operation::Tick { repeat, .. } = *operation {
                repeat
            } else {
                1
            };
        let (mut result, mut described, mut events) = (json!({}), Vec::new(), Vec::new());
        for repeat in 0..repeats {
            match self.suite {
                Suite::R1 => self.call_sequence(operation, &mut events)?,
                Suite::R2 => self
                    .call_manager(operation, &mut events)?
                    .into_iter()
                    .for_each(|code| result["code"] = code.into()),
            }
            described.extend(events.drain(..).map(|event| describe_event(repeat, event)));
        }
        (result["events"], result["after"]) = (described.into(), self.describe_state());
        Ok(result)
    }

    fn call_sequence(&mut self, operation: &Operation, events: &mut Vec<Event>) -> Result<()> {
        let sequence = self.sequencer.sequence_mut();
        match *operation {
            Operation::Append { anim, low, high, framerate } => {
                let node = self
                    .assets
                    .load_optional(anim)?
                    .and_then(|clip| Node::new(clip, low, high, framerate));
                node.map_or(Ok(()), |node| sequence.append(node))?;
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
            Operation::Update { dt, .. } => {
                self.sequencer.step(dt, Some(&mut self.root), events)?;
            }
            _ => bail!("the operation isn't one of suite r1"),
        }
        Ok(())
    }

    /// Returns the code of a request.
    fn call_manager(
        &mut self,
        operation: &Operation,
        events: &mut Vec<Event>,
    ) -> Result<Option<u32>> {
        let sequencer = &mut self.sequencer;
        let mut perform = |request| {
            Ok(Some(sequencer.perform(request, events).map_or_else(|error| error.code(), |()| 0)))
        };
        match *operation {
            Operation::Do { motion, speed } => return perform(Request::Do(motion, speed)),
            Operation::Stop { motion, .. } => return perform(Request::Stop(motion)),
            Operation::StopAll {} => return perform(Request::StopAll),
            Operation::Initialize {} => sequencer.initialize(events)?,
            Operation::EnterWorld {} => sequencer.remove_links(events),
            Operation::ExitWorld {} => sequencer.abandon_pending(events),
            Operation::Tick { dt, .. } => sequencer.advance(dt, Some(&mut self.root), events)?,
            _ => bail!("the operation isn't one of suite r2"),
        }
        Ok(None)
    }

    fn describe_state(&self) -> Value {
        let (mut after, state) =
            (describe_sequence(self.sequencer.sequence(), self.root), self.sequencer.state());
        if self.suite == Suite::R2 {
            let pair = |it: ActiveMotion| json!([it.motion, it.speed]);
            after["style"] = json!(state.stance());
            after["substate"] = json!(state.cycle().motion);
            after["speed"] = json!(state.cycle().speed);
            after["modifiers"] = state.modifiers().map(pair).collect();
            after["actions"] = state.actions().map(pair).collect();
            after["pending"] = self
                .sequencer
                .pending()
                .iter()
                .map(|it| json!([it.motion, it.animations]))
                .collect();
            after["counter"] = json!(self.sequencer.finished_animations());
        }
        after
    }
}

fn describe_sequence(sequence: &Sequence, root: Frame) -> Value {
    let nodes: Value = sequence
        .nodes()
        .iter()
        .map(|node| json!([node.id(), node.low(), node.high(), node.framerate()]))
        .collect();
    json!({
        "nodes": nodes,
        "current": sequence.current_index(),
        "first_cyclic": sequence.cycle_index(),
        "frame": sequence.frame(),
        "velocity": sequence.velocity(),
        "omega": sequence.omega(),
        "root": root,
    })
}

fn describe_event(repeat: u32, event: Event) -> Value {
    match event {
        Event::Hook(hook) => match hook.kind {
            HookKind::AnimationDone => json!([repeat, "anim_done"]),
            HookKind::Sound { sound_id } => json!([repeat, "hook", sound_id.0]),
            other => json!([repeat, "hook", other.name()]),
        },
        Event::MotionDone(done) => json!([repeat, "motion_done", done.motion, done.success]),
        other => json!([repeat, format!("{other:?}")]),
    }
}
