//! Plays one motion, and judges how it ends.

use std::sync::Arc;

use acanim_csequence::Node;
use acanim_dat_schema::{Assets, GfxObjId};
use acanim_motiontable::{Cue, Length, Motion, Place, Settled, Stall, Table};
use acanim_runtime::Part;

use super::allowance::{Allowance, keyframes};
use super::stage::{Stage, frame_time};
use super::trouble::Trouble;

/// A longer motion is reported, and not played.
const MAX_SECONDS: f64 = 600.0;
/// How long a motion is waited for after it should have ended.
const GRACE_SECONDS: f64 = 2.0;
/// How long a modifier or a held cycle plays, since neither has an end.
const HOLD_SECONDS: f64 = 2.0;
/// For rounding, where a motion ends exactly on a frame.
const TOLERANCE: f64 = 1e-6;
const MAX_PARTS: usize = 256;

/// The trials of one table's motions, each on a new object.
pub(super) struct Trials<'a> {
    pub(super) allowance: Allowance,
    assets: &'a Assets,
    table: &'a Arc<Table>,
    /// Few tables belong to a Setup, so the object has as many parts as the animations move.
    parts: Vec<Part>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        assets: &'a Assets,
        table: &'a Arc<Table>,
        motions: &[(Place, &Motion)],
    ) -> Self {
        let nodes = motions.iter().flat_map(|(_, motion)| motion.nodes());
        let count = nodes.map(|node| node.clip().part_count()).max().unwrap_or_default();
        // Posing never reads a mesh, so any id will do.
        let parts = vec![Part::new(GfxObjId(0x0100_0001)); count.min(MAX_PARTS)];
        Self { allowance: Allowance::new(motions.len()), assets, table, parts }
    }

    /// Plays the request to its completion. A cycle then loops once, and a modifier is held.
    pub(super) fn play(&mut self, place: Place, motion: &Motion, cue: Cue) -> Result<(), Trouble> {
        let mut stage = self.stage(cue.from)?;
        stage.perform(cue.request)?;
        if let Place::Cycle(_) = place {
            let sequencer = stage.sequencer()?;
            let cycle = Settled::new(sequencer.state().stance(), sequencer.state().cycle().motion);
            // A link into the cycle has a trial of its own, and its trouble isn't the cycle's.
            let lead_in = (motion.anim_data().len() as u32).wrapping_sub(1);
            if sequencer.pending().last().is_some_and(|it| it.animations == lead_in) {
                self.complete(&mut stage, cue)?;
            }
            return self.loop_once(cycle.with_reading(cue.from.reading));
        }
        self.complete(&mut stage, cue)?;
        if let Place::Modifier(_) = place { self.hold(stage) } else { Ok(()) }
    }

    fn complete(&mut self, stage: &mut Stage, cue: Cue) -> Result<(), Trouble> {
        let nodes = stage.sequencer()?.sequence().nodes();
        let links = &nodes[..nodes.len().saturating_sub(1)];
        self.allowance.spend_on_pass(links);
        let length = cue.timing(self.table)?.length;
        let due = within_limit(length.seconds().unwrap_or_else(|| time_to_stall(links)))?;
        judge(length, stage.run_until(due + GRACE_SECONDS, &mut self.allowance, |it| it.is_done)?)
    }

    fn loop_once(&mut self, cycle: Settled) -> Result<(), Trouble> {
        let mut stage = self.stage(cycle)?;
        self.allowance.spend_on_pass(stage.sequencer()?.sequence().nodes());
        match self.table.cycle_timing(cycle)?.period {
            // A still pose, such as an open door's.
            Length::Never(Stall::ZeroRate) => self.hold(stage),
            Length::Never(stall) => Err(Trouble::never_ends(stall)),
            period => {
                let deadline = within_limit(period.seconds().unwrap_or_default())? + GRACE_SECONDS;
                judge(period, stage.run_until(deadline, &mut self.allowance, |it| it.has_wrapped)?)
            }
        }
    }

    fn hold(&mut self, mut stage: Stage) -> Result<(), Trouble> {
        stage.run_until(HOLD_SECONDS, &mut self.allowance, |_| false).map(drop)
    }

    fn stage(&self, from: Settled) -> Result<Stage, Trouble> {
        Ok(Stage::new(self.assets, self.table.id(), &self.parts, from)?)
    }
}

fn within_limit(seconds: f64) -> Result<f64, Trouble> {
    if seconds > MAX_SECONDS {
        let fault =
            format!("it takes {seconds:.0} s, over the limit of {MAX_SECONDS} s that is played");
        return Err(Trouble::unplayed(fault));
    }
    Ok(seconds)
}

/// How long the links play before one is held, or they run out.
fn time_to_stall(links: &[Node]) -> f64 {
    let moving = links.iter().take_while(|node| node.framerate() != 0.0);
    moving.map(|node| keyframes(node) / f64::from(node.framerate().abs())).sum()
}

/// A motion is on time if it `ended` in the frame that its query's `answer` falls in.
fn judge(answer: Length, ended: Option<f64>) -> Result<(), Trouble> {
    let seconds = answer.seconds().unwrap_or_default();
    match (answer, ended) {
        (Length::Never(stall), None) => Err(Trouble::never_ends(stall)),
        (Length::Never(stall), Some(ended)) => {
            Err(Trouble::mistimed(ended, format_args!("that it never does, as {stall}")))
        }
        (_, None) => Err(Trouble::never_ends(format_args!("its timing query says {seconds:.3} s"))),
        (_, Some(ended))
            if (-TOLERANCE..=frame_time() + TOLERANCE).contains(&(ended - seconds)) =>
        {
            Ok(())
        }
        (_, Some(ended)) => Err(Trouble::mistimed(ended, format_args!("{seconds:.3} s"))),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::super::trouble::Kind;
    use super::*;

    #[rstest]
    #[case::on_the_frame(Length::Seconds(1.0), Some(30), None)]
    #[case::within_the_frame(Length::Seconds(0.98), Some(30), None)]
    #[case::instant(Length::Instant, Some(1), None)]
    #[case::a_frame_early(Length::Seconds(0.98), Some(29), Some(Kind::Mistimed))]
    #[case::a_frame_late(Length::Seconds(0.98), Some(31), Some(Kind::Mistimed))]
    #[case::not_instant(Length::Instant, Some(2), Some(Kind::Mistimed))]
    #[case::against_its_query(Length::Seconds(1.0), None, Some(Kind::NeverEnds))]
    fn a_motion_must_end_in_the_frame_that_its_query_names(
        #[case] answer: Length,
        #[case] frame: Option<u32>,
        #[case] expected: Option<Kind>,
    ) {
        let ended = frame.map(|frame| f64::from(frame) * frame_time());
        assert_eq!(judge(answer, ended).err().map(|trouble| trouble.kind), expected);
    }
}
