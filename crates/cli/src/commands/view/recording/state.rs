//! The motion state, in words.

use acanim_motiontable::{ActiveMotion, Sequencer};
use serde::Serialize;
use ts_rs::TS;

use crate::output::counted;
use crate::script::Number;

/// A longer list in the panel is cut short.
const MAX_LISTED: usize = 32;

#[derive(Default, PartialEq, Serialize, TS)]
pub(super) struct State {
    stance: String,
    cycle: String,
    modifiers: Vec<String>,
    pending: Vec<String>,
}

impl State {
    pub(super) fn of(sequencer: &Sequencer) -> Self {
        let describe =
            |active: ActiveMotion| format!("{} ×{}", active.motion, Number(active.speed));
        let (state, pending) = (sequencer.state(), sequencer.pending());
        let waiting = pending
            .iter()
            .take(MAX_LISTED)
            .map(|it| format!("{} ({})", it.motion, counted(it.animations as usize, "clip")));
        let more = (pending.len() > MAX_LISTED)
            .then(|| format!("and {} more", pending.len() - MAX_LISTED));
        let has_state = sequencer.table().is_some();
        Self {
            stance: if has_state { state.stance().to_string() } else { String::new() },
            cycle: if has_state { describe(state.cycle()) } else { String::new() },
            modifiers: state.modifiers().map(describe).collect(),
            pending: waiting.chain(more).collect(),
        }
    }
}
