//! The manager's queue, which counts finished animations and reports each motion done.

use acanim_csequence::Sequence;
use acanim_dat_schema::MotionCommand;
use educe::Educe;
use smallvec::SmallVec;

use crate::{EventSink, MotionDone, MotionState};

/// An accepted request that hasn't completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Pending {
    /// What its [`MotionDone`] will say.
    pub motion: MotionCommand,
    /// How many animations it waits for, after those of the requests before it.
    pub animations: u32,
}

impl Pending {
    /// Whether it has links that can't be skipped: those of an action or of a change of stance.
    pub(crate) fn must_play(&self) -> bool {
        self.animations != 0 && (self.motion.is_action() || self.motion.is_stance())
    }
}

/// Class bits of the motions whose links must still play, even if they lie between two requests for
/// the same cycle or stance: stances, modifiers and actions for a cycle, and cycles, modifiers and
/// actions for a stance.
const BLOCKS_A_CYCLE: u32 = 0xB000_0000;
const BLOCKS_A_STANCE: u32 = 0x7000_0000;

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Queue {
    /// A burst of commands fits inline, since a list on the heap doubles the cost of a command.
    pub(crate) pending: SmallVec<[Pending; 10]>,
    /// How many of the oldest pending motion's animations have finished.
    pub(crate) finished: u32,
}

impl Queue {
    #[doc(alias = "add_to_queue")]
    #[inline]
    pub(crate) fn push(&mut self, motion: MotionCommand, animations: u32, sequence: &mut Sequence) {
        // A motion that plays nothing has no links to skip.
        let earlier = if animations == 0 { None } else { self.earlier_match(motion) };
        self.pending.push(Pending { motion, animations });
        if let Some(earlier) = earlier {
            self.remove_detour(earlier, sequence);
        }
    }

    /// Drops the links of every motion after `earlier`, which already leads where the newest does.
    #[doc(alias = "remove_redundant_links")]
    fn remove_detour(&mut self, earlier: usize, sequence: &mut Sequence) {
        let detour = self.pending[earlier + 1..]
            .iter_mut()
            .map(|entry| std::mem::take(&mut entry.animations));
        sequence.remove_links(detour.fold(0, u32::wrapping_add) as usize);
    }

    /// The latest pending request for `motion`, unless something that must play comes after it.
    #[inline]
    fn earlier_match(&self, motion: MotionCommand) -> Option<usize> {
        let (blockers, needs_animations) = match motion {
            _ if motion.is_cycle() && !motion.is_modifier() => (BLOCKS_A_CYCLE, true),
            _ if motion.is_stance() => (BLOCKS_A_STANCE, false),
            _ => return None,
        };
        for (index, entry) in self.pending.iter().enumerate().rev() {
            let plays = entry.animations != 0;
            if entry.motion == motion && (plays || !needs_animations) {
                return Some(index);
            }
            if plays && entry.motion.0 & blockers != 0 {
                break;
            }
        }
        None
    }

    /// How many more animations the pending motions wait for.
    pub(crate) fn animations_left(&self) -> usize {
        let all =
            self.pending.iter().fold(0, |sum: u32, entry| sum.saturating_add(entry.animations));
        all.saturating_sub(self.finished) as usize
    }

    /// Stops waiting for the last `count` animations.
    pub(crate) fn forget_animations(&mut self, count: usize) {
        let mut left = count as u32;
        for entry in self.pending.iter_mut().rev() {
            let taken = entry.animations.min(left);
            (entry.animations, left) = (entry.animations - taken, left - taken);
        }
    }

    #[doc(alias = "AnimationDone")]
    pub(crate) fn animation_done(&mut self, state: &mut MotionState, events: &mut impl EventSink) {
        self.finished = self.finished.wrapping_add(1);
        while let Some(head) =
            self.pending.first().copied().filter(|head| head.animations <= self.finished)
        {
            self.finished -= head.animations;
            self.complete_head(true, state, events);
        }
        if self.pending.is_empty() {
            self.finished = 0;
        }
    }

    #[inline]
    pub(crate) fn complete_instant(
        &mut self,
        state: &mut MotionState,
        events: &mut impl EventSink,
    ) {
        while self.pending.first().is_some_and(|head| head.animations == 0) {
            self.complete_head(true, state, events);
        }
    }

    pub(crate) fn abandon_all(&mut self, state: &mut MotionState, events: &mut impl EventSink) {
        while !self.pending.is_empty() {
            self.complete_head(false, state, events);
        }
        self.finished = 0;
    }

    #[inline(never)]
    fn complete_head(
        &mut self,
        success: bool,
        state: &mut MotionState,
        events: &mut impl EventSink,
    ) {
        let Pending { motion, .. } = self.pending.remove(0);
        if motion.is_action() && !state.actions.is_empty() {
            state.actions.remove(0);
        }
        tracing::debug!(%motion, success, "motion done");
        events.motion_done(MotionDone::new(motion, success));
    }
}
