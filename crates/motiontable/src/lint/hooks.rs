//! Finds the hooks that a motion's ranges keep from firing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use acanim_csequence::Node;
use acanim_dat_schema::{AnimationId, Clip, Direction, Hook, HookKind};
use rustc_hash::FxHashMap;

use super::Fault;
use crate::Place;

/// Remembers where each animation's hooks are, since thousands of motions may share it.
#[derive(Default)]
pub(super) struct HookFinder {
    frames: FxHashMap<(AnimationId, Direction), HookFrames>,
    /// The first place that plays each animation in each direction.
    first_uses: Vec<(Place, Node)>,
}

impl HookFinder {
    /// For each node, at most the hook that it finishes on and the nearest Attack on either side.
    /// A motion is often cut into ranges of one animation, so any of its nodes may fire a hook.
    pub(super) fn lost_hooks(&mut self, place: Place, nodes: &[Node]) -> Vec<Fault> {
        let mut lost = BTreeMap::new();
        // A held node never finishes, and is meant to fire nothing.
        for node in nodes.iter().filter(|node| node.framerate() != 0.0) {
            let (animation, direction) = (node.id(), direction_of(node));
            let hooks = &*self.frames.entry((animation, direction)).or_insert_with(|| {
                self.first_uses.push((place, node.clone()));
                HookFrames::of(node.clip(), direction)
            });
            let is_lost = |frame: &u32| {
                !nodes.iter().any(|other| other.id() == animation && hooks.fires(other, *frame))
            };
            let (low, high) = (node.low(), node.high());
            let outside =
                [hooks.attacks.range(..low).next_back(), hooks.attacks.range(high + 1..).next()];
            for frame in outside.into_iter().flatten().copied().filter(is_lost) {
                let fault = Fault::AttackOutOfRange { animation, frame, played: (low, high) };
                lost.entry((animation, frame)).or_insert(fault);
            }
            let frame = if direction == Direction::FORWARD { high } else { low };
            if let Some(hook) = hooks.first.get(&frame).filter(|_| is_lost(&frame)) {
                let fault = Fault::HookOnLastFrame { animation, frame, hook: hook.kind.name() };
                lost.insert((animation, frame), fault);
            }
        }
        lost.into_values().collect()
    }

    /// Once every motion has been seen: for each animation that plays in only one direction, its
    /// first Attack hook for the other.
    pub(super) fn attacks_for_other_direction(&self) -> impl Iterator<Item = (Place, Fault)> {
        self.first_uses.iter().filter_map(|(place, node)| {
            let (animation, other) = (node.id(), Direction(-direction_of(node).0));
            if self.frames.contains_key(&(animation, other)) {
                return None;
            }
            let own = &self.frames.get(&(animation, direction_of(node)))?.attacks;
            let frame = *HookFrames::of(node.clip(), other).attacks.difference(own).next()?;
            Some((*place, Fault::AttackForOtherDirection { animation, frame }))
        })
    }
}

/// An animation's hooks for one direction of play.
struct HookFrames {
    direction: Direction,
    /// The hook to report for each keyframe: an Attack if it has one, else its first.
    first: BTreeMap<u32, Hook>,
    attacks: BTreeSet<u32>,
}

impl HookFrames {
    fn of(clip: &Clip, direction: Direction) -> Self {
        let (mut first, mut attacks) = (BTreeMap::new(), BTreeSet::new());
        for frame in 0..clip.frame_count() as u32 {
            let mut hooks = clip.hooks(frame as usize).iter().filter(|hook| {
                [Direction::BOTH, direction].contains(&hook.direction)
                    && hook.kind != HookKind::NoOp
            });
            let attack = hooks.clone().find(|hook| matches!(hook.kind, HookKind::Attack { .. }));
            attacks.extend(attack.map(|_| frame));
            if let Some(hook) = attack.or_else(|| hooks.next()) {
                first.insert(frame, *hook);
            }
        }
        Self { direction, first, attacks }
    }

    /// Whether `node` fires the hook on `frame`.
    fn fires(&self, node: &Node, frame: u32) -> bool {
        let is_either_way =
            self.first.get(&frame).is_some_and(|it| it.direction == Direction::BOTH);
        node.framerate() != 0.0
            && (is_either_way || direction_of(node) == self.direction)
            && frames_left(node).is_some_and(|frames| frames.contains(&frame))
    }
}

fn direction_of(node: &Node) -> Direction {
    if node.framerate() < 0.0 { Direction::BACKWARD } else { Direction::FORWARD }
}

/// The keyframes that a node leaves, in the default reading.
fn frames_left(node: &Node) -> Option<RangeInclusive<u32>> {
    if direction_of(node) == Direction::FORWARD {
        Some(node.low()..=node.high().checked_sub(1)?)
    } else {
        Some(node.low() + 1..=node.high())
    }
}
