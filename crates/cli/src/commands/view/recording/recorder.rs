//! Watches a playback, and keeps what the page will show.

use acanim_dat_schema::HookKind;
use acanim_presenter::Posed;
use anyhow::Result;

use super::clips::Clips;
use super::hooks::Upcoming;
use super::marks::Marks;
use super::state::State;
use super::{Change, Trouble};
use crate::playback::{Event, Observer, TimedEvent};
use crate::script::FrameRate;

/// A part's matrix, by columns, and its opacity.
type PartPose = [f32; 13];

pub(super) struct Recorder {
    pub(super) poses: Vec<f32>,
    pub(super) clips: Clips,
    pub(super) states: Vec<Change<State>>,
    pub(super) scales: Vec<Change<f32>>,
    pub(super) marks: Marks,
    frames: usize,
    upcoming: Upcoming,
    rate: FrameRate,
    trouble: Trouble,
}

impl Recorder {
    pub(super) fn new(rate: FrameRate, trouble: Trouble) -> Self {
        Self {
            poses: Vec::new(),
            clips: Clips::default(),
            states: Vec::new(),
            scales: Vec::new(),
            marks: Marks::default(),
            frames: 0,
            upcoming: Upcoming::default(),
            rate,
            trouble,
        }
    }

    fn add_parts(&mut self, posed: Posed<'_>) {
        let root = posed.root().to_affine();
        let mut parts: Vec<PartPose> = vec![[0.0; _]; posed.part_count()];
        for part in posed.draw_list() {
            let [matrix @ .., opacity] = &mut parts[part.index];
            *matrix = (root * part.visual).to_cols_array();
            *opacity = 1.0 - part.effects.translucency;
        }
        self.poses.extend(parts.as_flattened());
    }
}

impl Observer for Recorder {
    fn event(&mut self, timed: TimedEvent) -> Result<()> {
        if self.trouble == Trouble::Printed {
            timed.warn_of_trouble();
        }
        match timed.event {
            // The bars and the completions show this, so it gets no mark.
            Event::Hook { hook: HookKind::AnimationDone } => self.clips.end_link(),
            Event::Hook { hook } => self.marks.add(self.frames, &timed, self.upcoming.take(&hook)),
            _ => self.marks.add(self.frames, &timed, None),
        }
        Ok(())
    }

    fn frame(&mut self, posed: Posed<'_>) -> Result<()> {
        self.poses.extend(posed.root().to_affine().to_cols_array());
        self.add_parts(posed);
        let sequencer = posed.object().actor().sequencer();
        Change::note(&mut self.states, self.frames, State::of(sequencer));
        Change::note(&mut self.scales, self.frames, posed.scale());
        self.clips.add_frame(sequencer);
        self.upcoming = Upcoming::of(sequencer.sequence(), self.rate);
        self.frames += 1;
        Ok(())
    }

    fn item(&mut self, posed: Posed<'_>) {
        self.add_parts(posed);
    }
}
