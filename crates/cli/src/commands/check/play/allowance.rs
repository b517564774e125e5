//! Bounds the work on one table, in proportion to its size. The libraries bound each frame, but a
//! small table could still ask for days of them. Work is counted and not timed, so the report is
//! the same on every machine.

use acanim_csequence::{Node, limits};

/// In units of about one part posed. Every table may play an hour of a human,
const FOR_A_TABLE: f64 = 10e6;
/// and 20 s more for each of its motions.
const FOR_A_MOTION: f64 = 50e3;
const FRAME: f64 = 50.0;
const KEYFRAME_OR_HOOK: f64 = 5.0;

pub(super) struct Allowance {
    left: f64,
    frames: u64,
}

impl Allowance {
    pub(super) fn new(motions: usize) -> Self {
        Self { left: FOR_A_TABLE + FOR_A_MOTION * motions as f64, frames: 0 }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left <= 0.0
    }

    /// The frames that have been run.
    pub(super) fn frames(&self) -> u64 {
        self.frames
    }

    /// Going through `nodes` once.
    pub(super) fn spend_on_pass(&mut self, nodes: &[Node]) {
        let steps = nodes.iter().map(|node| keyframes(node) + node.clip().hook_count() as f64);
        self.left -= KEYFRAME_OR_HOOK * steps.sum::<f64>();
    }

    /// One frame, in which a cycle may have looped for `seconds`. Each hook so far may have left a
    /// ramp or a script that is still at work.
    pub(super) fn spend_on_frame(
        &mut self,
        parts: usize,
        hooks_so_far: usize,
        cycle: Option<&Node>,
        seconds: f64,
    ) {
        let steps = cycle.map_or(0.0, |node| {
            let passes = f64::from(node.framerate().abs()) * seconds / keyframes(node);
            passes * (keyframes(node) + node.clip().hook_count() as f64)
        });
        let steps = steps.min(limits::FRAMES_PER_UPDATE.max() as f64);
        self.left -= FRAME + (parts + hooks_so_far) as f64 + KEYFRAME_OR_HOOK * steps;
        self.frames += 1;
    }
}

pub(super) fn keyframes(node: &Node) -> f64 {
    f64::from(node.high().abs_diff(node.low())) + 1.0
}
