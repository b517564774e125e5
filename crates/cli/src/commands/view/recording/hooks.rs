//! Finds the keyframe that a hook came from, which its delivery doesn't say.

use std::collections::VecDeque;
use std::iter;

use acanim_csequence::{Node, Sequence};
use acanim_dat_schema::{AnimationId, Direction, HookKind};
use serde::Serialize;
use ts_rs::TS;

use crate::playback::keyframes_ahead;
use crate::script::FrameRate;

/// No frame lists more hooks than this.
const MAX_HOOKS: usize = 256;
/// At a speed that crosses more keyframes in one tick, the later hooks go without their origin.
const MAX_KEYFRAMES: usize = 1024;

#[derive(Clone, Copy, Serialize, TS)]
pub(super) struct Origin {
    #[ts(type = "string")]
    pub(super) animation: AnimationId,
    keyframe: u32,
    /// Its place among that keyframe's hooks.
    index: usize,
    is_backwards: bool,
}

/// The hooks that a sequence may fire in its next tick, in order.
#[derive(Default)]
pub(super) struct Upcoming(VecDeque<(HookKind, Origin)>);

impl Upcoming {
    pub(super) fn of(sequence: &Sequence, rate: FrameRate) -> Self {
        // Ticks fall on frames, so one can be nearly twice as long as the usual.
        let longest_tick = rate.frame_time() + FrameRate::TICKS.frame_time();
        let reach = (keyframes_ahead(sequence, longest_tick) + 2).min(MAX_KEYFRAMES);
        let nodes = sequence.nodes().iter().skip(sequence.current_index().unwrap_or_default());
        let nodes = nodes.chain(sequence.nodes().last().into_iter().cycle()).take(reach + 1);
        let positions = iter::once(Some(sequence.frame())).chain(iter::repeat(None));
        let left = nodes.zip(positions).flat_map(|(node, position)| {
            let position = position.unwrap_or(node.starting_frame(sequence.reading()));
            keyframes_left(node, position as u32).map(move |keyframe| (node, keyframe))
        });
        Self(left.take(reach).flat_map(fired_by).take(MAX_HOOKS).collect())
    }

    /// Where a delivered hook is in its animation, or `None` if it is a script's.
    pub(super) fn take(&mut self, hook: &HookKind) -> Option<Origin> {
        self.0.pop_front_if(|(next, _)| next == hook).map(|(_, origin)| origin)
    }
}

/// The keyframes that playback leaves, from `first` on. It ends on the last without leaving it.
fn keyframes_left(node: &Node, first: u32) -> impl Iterator<Item = u32> {
    let is_reversed = node.framerate() < 0.0;
    let count = match is_reversed {
        true => first.saturating_sub(node.low()),
        false => node.high().saturating_sub(first),
    };
    (0..count).map(move |step| if is_reversed { first - step } else { first + step })
}

fn fired_by((node, keyframe): (&Node, u32)) -> impl Iterator<Item = (HookKind, Origin)> {
    let is_backwards = node.framerate() < 0.0;
    let direction = if is_backwards { Direction::BACKWARD } else { Direction::FORWARD };
    let hooks = node.clip().hooks(keyframe as usize).iter().enumerate();
    hooks
        .filter(move |(_, hook)| hook.direction == Direction::BOTH || hook.direction == direction)
        .map(move |(index, hook)| {
            (hook.kind, Origin { animation: node.id(), keyframe, index, is_backwards })
        })
}
