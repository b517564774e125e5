//! Suite `r2`: a sequence, with a motion table and its manager.

use acanim_dat_schema::{Assets, Frame, MotionCommand, MotionTableId};
use acanim_motiontable::{Event, Request, Sequencer};
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::describe;
use crate::conformance::suite::{ReadingName, Suite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    table: Option<MotionTableId>,
    reading: ReadingName,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Operation {
    Initialize {},
    EnterWorld {},
    ExitWorld {},
    Do {
        motion: MotionCommand,
        speed: f32,
    },
    Stop {
        motion: MotionCommand,
        /// The client takes a speed, and doesn't use it.
        #[serde(rename = "speed")]
        _speed: Option<f32>,
    },
    StopAll {},
    Tick {
        dt: f64,
        repeat: u32,
    },
}

pub(super) struct R2 {
    sequencer: Sequencer,
    root: Frame,
}

impl Suite for R2 {
    const NAME: &str = "r2";
    const EXPECTED: &[&str] = &["code", "events", "after"];
    const LISTS: &[&str] = &["events"];

    type Header = Header;
    type Operation = Operation;

    fn start(header: &Header, assets: &Assets) -> Result<Self> {
        let mut sequencer = Sequencer::without_table(header.reading.into());
        sequencer.set_table(header.table.map(|id| assets.load(id)).transpose()?);
        Ok(Self { sequencer, root: Frame::IDENTITY })
    }

    fn play(&mut self, operation: &Operation) -> Result<Value> {
        let repeat = if let Operation::Tick { repeat, .. } = *operation { repeat } else { 1 };
        let (mut results, mut events) = (json!({}), Vec::new());
        for index in 0..repeat {
            let mut raised = Vec::new();
            if let Some(code) = self.call(operation, &mut raised)? {
                results["code"] = code.into();
            }
            events.extend(raised.into_iter().map(|event| describe::event(index, event)));
        }
        results["events"] = events.into();
        results["after"] = self.after();
        Ok(results)
    }
}

impl R2 {
    /// Returns the code of a request.
    fn call(&mut self, operation: &Operation, events: &mut Vec<Event>) -> Result<Option<u32>> {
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
        }
        Ok(None)
    }

    fn after(&self) -> Value {
        let (state, pending) = (self.sequencer.state(), self.sequencer.pending());
        let mut after = describe::playback(self.sequencer.sequence(), self.root);
        after["style"] = json!(state.stance());
        after["substate"] = json!(state.cycle().motion);
        after["speed"] = json!(state.cycle().speed);
        after["modifiers"] = state.modifiers().map(describe::motion).collect();
        after["actions"] = state.actions().map(describe::motion).collect();
        after["pending"] = pending.iter().map(|it| json!([it.motion, it.animations])).collect();
        after["counter"] = json!(self.sequencer.finished_animations());
        after
    }
}
