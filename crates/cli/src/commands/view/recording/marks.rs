//! The events on the timeline's lanes.

use acanim_dat_schema::{AnimationId, HookKind};
use serde::Serialize;
use ts_rs::TS;

use super::hooks::Origin;
use crate::commands::replay::{Line, What};
use crate::playback::{Event, TimedEvent, payload};

/// Later marks are left off the timeline, which would be too large to load.
const MAX_MARKS: usize = 100_000;
/// The detail of a command lists this many of the clips that it added.
const MAX_LISTED_CLIPS: usize = 8;

#[derive(Serialize, TS)]
pub(super) struct Mark {
    /// Where it is drawn.
    frame: usize,
    /// When it happened, as `play` or `replay` prints it.
    time: f64,
    lane: Lane,
    label: String,
    detail: String,
    failed: bool,
    /// For an animation's hook.
    origin: Option<Origin>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Lane {
    Commands,
    Hooks,
    Completions,
}

#[derive(Default)]
pub(super) struct Marks {
    marks: Vec<Mark>,
    pub(super) left_out: usize,
}

impl Marks {
    /// Adds an event that came just before `frame` was shown.
    pub(super) fn add(&mut self, frame: usize, timed: &TimedEvent, origin: Option<Origin>) {
        let Some((lane, label, detail)) = describe(&timed.event) else { return };
        // A hook fires as playback leaves its keyframe. It is drawn where that keyframe is shown,
        // so that the cursor on its mark reads the number that the record has.
        let frame = frame.saturating_sub(origin.is_some().into());
        let failed = has_failed(&timed.event);
        self.push(Mark { frame, time: timed.time, lane, label, detail, failed, origin });
    }

    /// The same for a line of a replay, which is labelled with the name of its object.
    pub(super) fn add_line(&mut self, frame: usize, line: &Line<'_>) {
        let (lane, what, detail) = match &line.what {
            What::Frame { .. } | What::End { .. } => return,
            What::Hook { hook } => (Lane::Hooks, label(hook), payload(hook)),
            what @ (What::MotionDone { .. } | What::ErrandEnded { .. }) => {
                (Lane::Completions, what.to_string(), String::new())
            }
            what => (Lane::Commands, what.to_string(), String::new()),
        };
        let who = line.name.filter(|name| !name.is_empty()).or(line.id.as_deref());
        let label = who.map_or_else(|| what.clone(), |who| format!("{who}: {what}"));
        let detail =
            format!("{} {detail}", line.id.as_deref().unwrap_or_default()).trim().to_owned();
        let failed = matches!(line.what, What::Refused { .. } | What::Warning { .. });
        self.push(Mark { frame, time: line.time, lane, label, detail, failed, origin: None });
    }

    fn push(&mut self, mark: Mark) {
        match self.marks.len() {
            MAX_MARKS => self.left_out += 1,
            _ => self.marks.push(mark),
        }
    }

    /// The animations whose hooks have fired.
    pub(super) fn animations(&self) -> impl Iterator<Item = AnimationId> {
        self.marks.iter().filter_map(|mark| Some(mark.origin?.animation))
    }

    pub(super) fn in_order(mut self) -> Vec<Mark> {
        self.marks.sort_by_key(|mark| mark.frame);
        self.marks
    }
}

/// An event's lane, label and detail, if it gets a mark.
fn describe(event: &Event) -> Option<(Lane, String, String)> {
    Some(match event {
        Event::Command { step, clips } => {
            let clips = clips.iter().take(MAX_LISTED_CLIPS).map(ToString::to_string);
            (Lane::Commands, step.clone(), clips.collect::<Vec<_>>().join("\n"))
        }
        Event::Refused { step, code, reason } => {
            (Lane::Commands, format!("{step} (refused)"), format!("{reason} (code {code:#04X})"))
        }
        Event::Sent { body, hex } => (Lane::Commands, format!("sent {body}"), hex.clone()),
        Event::Hook { hook } => (Lane::Hooks, label(hook), payload(hook)),
        Event::Warning { message } => (Lane::Hooks, "warning".to_owned(), message.clone()),
        Event::Launched { .. } => (Lane::Hooks, "launched".to_owned(), event.summary()),
        Event::Landed => (Lane::Hooks, "landed".to_owned(), String::new()),
        Event::MotionDone { success: true, motion } => {
            (Lane::Completions, format!("{motion} done"), String::new())
        }
        Event::MotionDone { .. } => (Lane::Completions, event.summary(), String::new()),
        Event::ErrandEnded { .. } => {
            (Lane::Completions, format!("errand: {}", event.summary()), String::new())
        }
        Event::Frame { .. } | Event::End { .. } => return None,
    })
}

fn has_failed(event: &Event) -> bool {
    matches!(
        event,
        Event::Refused { .. }
            | Event::Warning { .. }
            | Event::MotionDone { success: false, .. }
            | Event::ErrandEnded { code: 1.., .. }
    )
}

/// A hook that is a switch says which way it is thrown.
fn label(hook: &HookKind) -> String {
    let is_on = match *hook {
        HookKind::Ethereal { ethereal: value } | HookKind::SetLight { lights_on: value } => {
            value != 0
        }
        HookKind::NoDraw { no_draw } => no_draw != 0,
        _ => return hook.name().to_owned(),
    };
    format!("{} {}", hook.name(), if is_on { "on" } else { "off" })
}
