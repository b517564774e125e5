//! Which animation plays in each frame, and where in it.

use std::collections::HashSet;
use std::mem;

use acanim_csequence::Node;
use acanim_dat_schema::{AnimationId, Clip, Direction, Hook};
use acanim_motiontable::Sequencer;
use serde::Serialize;
use ts_rs::TS;

use super::Change;
use super::links::Links;
use crate::playback::{ClipChoice, payload};

/// An animation's later hooks aren't listed.
const MAX_LISTED_HOOKS: usize = 500;

/// One playing of a link, or an unbroken stretch of a cycle.
#[derive(Serialize, TS)]
#[ts(rename = "Clip")]
pub(super) struct Bar {
    #[serde(flatten)]
    clip: ClipChoice,
    /// The motion that it plays for, as in "Wave" or "to Sitting". There is none without a table.
    name: Option<String>,
}

#[derive(Serialize, TS)]
pub(super) struct AnimationFacts {
    #[ts(type = "string")]
    pub(super) id: AnimationId,
    frames: usize,
    parts: usize,
    hook_count: usize,
    /// As the record has them, whether or not they fire.
    hooks: Vec<HookFacts>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Hook")]
struct HookFacts {
    keyframe: usize,
    /// Its place among that keyframe's hooks.
    index: usize,
    /// As the record's file has it.
    #[ts(type = "Record<string, unknown>")]
    fields: Hook,
    name: &'static str,
    payload: String,
    /// The only way of playing in which it fires.
    only: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Clips {
    pub(super) bars: Vec<Change<Option<Bar>>>,
    pub(super) keyframes: Vec<u32>,
    pub(super) animations: Vec<AnimationFacts>,
    seen: HashSet<AnimationId>,
    has_link_ended: bool,
    /// Made when the first link plays.
    links: Option<Links>,
}

impl Clips {
    /// Whatever plays next gets a bar of its own, even if it is the same link again.
    pub(super) fn end_link(&mut self) {
        self.has_link_ended = true;
    }

    pub(super) fn add_frame(&mut self, sequencer: &Sequencer) {
        let sequence = sequencer.sequence();
        let (node, loops) =
            (sequence.current(), sequence.current_index() == sequence.cycle_index());
        let clip = node.map(|node| ClipChoice::new(node, loops));
        let keyframe = node.map_or(0, |node| node.keyframe_at(sequence.frame()));
        let is_restarted = !loops && node.is_some_and(|node| self.has_gone_back(node, keyframe));
        let is_another =
            self.bars.last().is_none_or(|last| last.value.as_ref().map(|bar| bar.clip) != clip);
        if mem::take(&mut self.has_link_ended) || is_restarted || is_another {
            let value = clip.map(|clip| Bar { clip, name: self.name(sequencer, loops) });
            self.bars.push(Change { frame: self.keyframes.len(), value });
        }
        if let Some(node) = node.filter(|node| self.seen.insert(node.id())) {
            self.animations.push(AnimationFacts::of(node.clip()));
        }
        self.keyframes.push(keyframe);
    }

    /// Adds a frame in which there is no object to play anything.
    pub(super) fn add_empty_frame(&mut self) {
        if self.bars.last().is_none_or(|last| last.value.is_some()) {
            self.bars.push(Change { frame: self.keyframes.len(), value: None });
        }
        self.keyframes.push(0);
    }

    fn name(&mut self, sequencer: &Sequencer, loops: bool) -> Option<String> {
        let (table, state) = (sequencer.table()?, sequencer.state());
        let pending = sequencer.pending().iter().find(|it| it.animations > 0).filter(|_| !loops);
        let Some(pending) = pending else { return Some(state.cycle().motion.to_string()) };
        let links = self.links.get_or_insert_with(|| Links::of(table));
        let end = links.end_of(sequencer.sequence().current()?, pending.motion, table, state);
        Some(if end.is_action() { end.to_string() } else { format!("to {end}") })
    }

    fn has_gone_back(&self, node: &Node, keyframe: u32) -> bool {
        let is_back = |&last: &u32| match node.framerate() < 0.0 {
            true => keyframe > last,
            false => keyframe < last,
        };
        self.keyframes.last().is_some_and(is_back)
    }
}

impl AnimationFacts {
    fn of(clip: &Clip) -> Self {
        let hooks = (0..clip.frame_count()).flat_map(|keyframe| {
            clip.hooks(keyframe).iter().enumerate().map(move |(index, hook)| HookFacts {
                keyframe,
                index,
                fields: *hook,
                name: hook.kind.name(),
                payload: payload(&hook.kind),
                only: match hook.direction {
                    Direction::BOTH => None,
                    Direction::FORWARD => Some("forwards"),
                    Direction::BACKWARD => Some("backwards"),
                    _ => Some("never"),
                },
            })
        });
        Self {
            id: clip.id(),
            frames: clip.frame_count(),
            parts: clip.part_count(),
            hook_count: clip.hook_count(),
            hooks: hooks.take(MAX_LISTED_HOOKS).collect(),
        }
    }
}
