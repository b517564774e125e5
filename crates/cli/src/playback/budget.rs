//! Bounds the work of a whole playback. The libraries bound each frame, but an hour of frames that
//! stay just under their limits would take many minutes. Work is counted and not timed, so a script
//! ends at the same place on every machine.

use acanim_csequence::{Node, Sequence, limits};
use anyhow::{Result, ensure};

/// In units of [`Work::cost`].
const MAX_WORK: u64 = 250_000_000;
/// A frame that meets a limit is slow, and plays nothing of use. After this many, playback gives up.
const MAX_LIMITED_FRAMES: u32 = 100;

#[derive(Clone, Copy)]
pub(super) enum Work {
    /// A frame of an object with this many parts.
    Frame { parts: usize },
    /// This many keyframes were crossed.
    Keyframes(usize),
    /// Hooks were applied, whether or not they are listed. Each may write to every part.
    Hooks { count: usize, parts: usize },
    /// This many ramps and timers were stepped. Each may write to every part.
    Ramps { count: usize, parts: usize },
    /// A command to a sequence of this many nodes.
    Command { nodes: usize },
    /// A line of the timeline.
    Event,
}

impl Work {
    /// Roughly in proportion to the time that it takes.
    fn cost(self) -> u64 {
        (match self {
            Self::Frame { parts } => 50 + parts,
            Self::Keyframes(count) => 5 * count,
            Self::Hooks { count, parts } => count * (10 + parts / 8),
            Self::Ramps { count, parts } => count * (3 + parts / 8),
            Self::Command { nodes } => 100 + 3 * nodes,
            Self::Event => 120,
        }) as u64
    }
}

#[derive(Default)]
pub(super) struct Budget {
    spent: u64,
    limited_frames: u32,
}

impl Budget {
    pub(super) fn spend(&mut self, work: Work) {
        self.spent += work.cost();
    }

    pub(super) fn note_limited_frame(&mut self) {
        self.limited_frames += 1;
    }

    /// Fails if playback, which has reached `time`, has to give up.
    pub(super) fn check(&self, time: f64) -> Result<()> {
        ensure!(
            self.limited_frames < MAX_LIMITED_FRAMES,
            "gave up after {MAX_LIMITED_FRAMES} frames that met a limit: is a speed or rate too high?"
        );
        ensure!(
            self.spent <= MAX_WORK,
            "gave up at {time:.3} s, as the script is over the limit on work: lower a speed, a rate or --fps, or shorten it"
        );
        Ok(())
    }
}

/// About how many keyframes a sequence will cross in one update of `seconds`.
pub(crate) fn keyframes_ahead(sequence: &Sequence, mut seconds: f64) -> usize {
    let Some((cycle, links)) = sequence.nodes().split_last() else { return 0 };
    let rate = |node: &Node| f64::from(node.framerate().abs());
    let length = |node: &Node| f64::from(node.high().abs_diff(node.low())) + 1.0;
    let (mut crossed, mut position) = (0.0, Some(sequence.frame()));
    for link in links {
        let start = link.starting_frame(sequence.reading());
        let played = position.take().map_or(0.0, |position| (position - start).abs());
        let (left, reach) = (length(link) - played, rate(link) * seconds);
        if reach <= left {
            return (crossed + reach) as usize;
        }
        crossed += left;
        seconds -= left / rate(link);
    }
    let most_passes = limits::NODES_PER_UPDATE.max() as f64;
    crossed += (rate(cycle) * seconds).min(length(cycle) * most_passes);
    (crossed as usize).min(limits::FRAMES_PER_UPDATE.max())
}

#[cfg(test)]
mod tests {
    use acanim_dat_schema::sample;
    use rstest::rstest;

    use super::*;

    /// Each node is keyframes 0 to 9, at one of the rates. The last is the cycle.
    #[rstest]
    #[case::nothing(&[], 0.0, 0)]
    #[case::a_cycle(&[3000.0], 0.0, 3000)]
    #[case::backwards(&[-3000.0], 0.0, 3000)]
    #[case::a_slow_link_hides_a_fast_cycle(&[4.0, 3000.0], 0.0, 4)]
    #[case::a_held_link(&[0.0, 3000.0], 0.0, 0)]
    #[case::past_a_link(&[20.0, 3000.0], 0.0, 1510)]
    #[case::a_link_that_is_nearly_done(&[4.0, 3000.0], 2.0, 1502)]
    #[case::an_update_is_cut_short(&[1e20], 0.0, 40_960)]
    fn a_second_is_charged_for_the_keyframes_that_it_crosses(
        #[case] rates: &[f32],
        #[case] already_played: f64,
        #[case] expected: usize,
    ) {
        let clip = sample::assets().unwrap().load::<acanim_dat_schema::Clip>(sample::WALK).unwrap();
        let mut sequence = Sequence::default();
        for &rate in rates {
            sequence.append(Node::new(clip.clone(), 0, 9, rate).unwrap()).unwrap();
        }
        sequence.update(already_played, None, &mut ()).unwrap();
        assert_eq!(keyframes_ahead(&sequence, 1.0), expected);
    }
}
