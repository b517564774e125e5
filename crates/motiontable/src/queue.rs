//! The manager's queue, which counts finished animations and reports each motion done.

use acanim_csequence::Sequence;
use acanim_dat_schema::MotionCommand;
use smallvec::SmallVec;

use crate::{EventSink, MotionDone, MotionState};

/// An accepted request that hasn't completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pending {
    /// What its [`MotionDone`] will say.
    pub motion: MotionCommand,
    /// How many animations it waits for, after those of the requests before it.
    pub animations: u32,
}

/// The classes whose links keep an earlier match from being returned to.
const BLOCKS_A_CYCLE: u32 = 0xB000_0000;
const BLOCKS_A_STANCE: u32 = 0x7000_0000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    /// Long enough for a burst of commands: reaching a list on the heap doubles the cost of one.
    pub(crate) pending: SmallVec<[Pending; 10]>,
    /// Animations that have finished, and that the head hasn't used up yet.
    pub(crate) finished: u32,
}

impl Queue {
    #[doc(alias = "add_to_queue")]
    #[inline]
    pub(crate) fn push(&mut self, motion: MotionCommand, animations: u32, sequence: &mut Sequence) {
        self.pending.push(Pending { motion, animations });
        self.remove_redundant_links(sequence);
    }

    /// If the newest motion is already on its way, drops the detour between the two.
    #[inline]
    fn remove_redundant_links(&mut self, sequence: &mut Sequence) {
        let Some(earlier) = self.earlier_match() else { return };
        let detour = self.pending[earlier + 1..]
            .iter_mut()
            .map(|entry| std::mem::take(&mut entry.animations));
        sequence.remove_links(detour.fold(0, u32::wrapping_add) as usize);
    }

    #[inline]
    fn earlier_match(&self) -> Option<usize> {
        let pending = self.pending.as_slice();
        let newest = pending.iter().rposition(|entry| entry.animations != 0)?;
        let motion = pending[newest].motion;
        let (blockers, needs_animations) = match motion {
            _ if motion.is_cycle() && !motion.is_modifier() => (BLOCKS_A_CYCLE, true),
            _ if motion.is_stance() => (BLOCKS_A_STANCE, false),
            _ => return None,
        };
        for (index, entry) in pending[..newest].iter().enumerate().rev() {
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
