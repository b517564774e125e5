//! What a recording is of.

use std::collections::BTreeSet;

use acanim_dat_schema::{AnimationId, DataId};
use serde::Serialize;
use ts_rs::TS;

use crate::commands::view::known;
use crate::playback::{Plan, Subject};
use crate::script::Step;
use crate::source::Source;

#[derive(Default, Serialize, TS)]
#[ts(rename = "Subject")]
pub(super) struct About {
    name: Option<&'static str>,
    #[ts(type = "string | null")]
    pub(super) setup: Option<DataId>,
    #[ts(type = "string | null")]
    pub(super) table: Option<DataId>,
    #[ts(type = "string | null")]
    pub(super) animation: Option<AnimationId>,
    #[ts(type = "string | null")]
    pub(super) item: Option<DataId>,
    #[ts(type = "string | null")]
    pub(super) clothing: Option<DataId>,
    has_hand: bool,
    reading: String,
    /// The motion that the script starts, if there is only one besides its stances.
    motion: Option<String>,
    /// The name of the server's messages that are played. There is then no one object.
    replay: Option<String>,
}

impl About {
    pub(super) fn of_script(source: &Source, subject: &Subject, plan: &Plan) -> Self {
        let table = subject.table().ok().map(|table| table.id().into());
        let started = plan.steps().iter().filter_map(|step| match *step {
            Step::Do(motion, _) | Step::Press(motion, _) | Step::KeyDown(motion, _) => Some(motion),
            _ => None,
        });
        let (stances, motions): (BTreeSet<_>, BTreeSet<_>) = started.partition(|it| it.is_stance());
        let only = if motions.is_empty() { stances } else { motions };
        Self {
            name: subject.setup.or(table).and_then(|id| known::name(source, id)),
            setup: subject.setup,
            table,
            animation: subject.animation.as_ref().map(|clip| clip.id()),
            item: subject.item.as_ref().map(|item| item.id()),
            clothing: subject.clothing.as_ref().map(|&(table, _)| table),
            has_hand: subject.has_hand(),
            reading: subject.reading.to_string(),
            motion: only.first().filter(|_| only.len() == 1).map(ToString::to_string),
            replay: None,
        }
    }

    pub(super) fn of_replay(name: String) -> Self {
        Self { replay: Some(name), ..Self::default() }
    }

    /// The records that it is made of, apart from its animations.
    pub(super) fn records(&self) -> impl Iterator<Item = DataId> {
        [self.setup, self.table, self.item, self.clothing].into_iter().flatten()
    }
}
