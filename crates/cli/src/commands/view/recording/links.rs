//! Finds where a playing link leads. One request can play several: a wave in the middle of a walk
//! plays the link to Ready, the wave, and the link back to the walk.

use std::collections::HashMap;

use acanim_csequence::Node;
use acanim_dat_schema::records::MotionKey;
use acanim_dat_schema::{AnimationId, MotionCommand};
use acanim_motiontable::{MotionState, Place, Table};

/// A clip's animation and range, whichever way it plays.
type Range = (AnimationId, u32, u32);

struct Use {
    from: MotionKey,
    to: MotionCommand,
    is_reversed: bool,
}

/// The links of a table that have each clip.
pub(super) struct Links(HashMap<Range, Vec<Use>>);

impl Links {
    pub(super) fn of(table: &Table) -> Self {
        let mut links = HashMap::<_, Vec<_>>::new();
        for (place, motion) in table.motions() {
            let Place::Link(from, to) = place else { continue };
            for node in motion.nodes() {
                let is_reversed = node.framerate() < 0.0;
                links.entry(range_of(node)).or_default().push(Use { from, to, is_reversed });
            }
        }
        Self(links)
    }

    /// Where `node` leads, on the way to `goal`. Besides the goal's own link, a request plays only
    /// links to the idle cycle, to the default stance, and back to the cycle that was playing.
    pub(super) fn end_of(
        &self,
        node: &Node,
        goal: MotionCommand,
        table: &Table,
        state: &MotionState,
    ) -> MotionCommand {
        let uses = self.0.get(&range_of(node)).into_iter().flatten();
        // Played the other way round, a link between two cycles leads to the first.
        let ends = uses.map(|link| match link.is_reversed == (node.framerate() < 0.0) {
            false if !link.to.is_action() => link.from.motion(),
            _ => link.to,
        });
        let idle = table.idle(state.stance()).unwrap_or_default();
        let likely = [goal, state.cycle().motion, idle, table.default_stance()];
        likely.into_iter().find(|&motion| ends.clone().any(|end| end == motion)).unwrap_or(goal)
    }
}

fn range_of(node: &Node) -> Range {
    (node.id(), node.low().min(node.high()), node.low().max(node.high()))
}
