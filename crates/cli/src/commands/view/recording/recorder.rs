//! Keeps what the page will show, frame by frame.

use acanim_client::Sound;
use acanim_dat_schema::{Assets, Frame};

use super::Change;
use super::clips::Clips;
use super::film::{Filming, Shot};
use super::marks::Marks;
use super::problems::Problems;
use super::sounds::Sounds;
use super::state::State;

#[derive(Default)]
pub(super) struct Recorder {
    /// For each frame: the subject's root as a matrix by columns, and the floor's height.
    pub(super) roots: Vec<[f32; 13]>,
    pub(super) filming: Filming,
    pub(super) sounds: Sounds,
    pub(super) clips: Clips,
    pub(super) states: Vec<Change<State>>,
    pub(super) scales: Vec<Change<f32>>,
    pub(super) marks: Marks,
    pub(super) problems: Problems,
    /// Where the subject was last.
    root: Frame,
}

impl Recorder {
    /// The number of the frame that comes next.
    pub(super) fn frames(&self) -> usize {
        self.roots.len()
    }

    pub(super) fn add_frame(&mut self, shot: Shot<'_>, floor: f32) {
        let (frame, posed) =
            (self.frames(), shot.subject.and_then(|key| shot.scene.posed(key).ok()));
        self.root = posed.map_or(self.root, |posed| posed.root());
        let mut root = [floor; _];
        self.root.to_affine().write_cols_to_slice(&mut root);
        self.roots.push(root);
        self.filming.shoot(shot, self.root.origin, &mut self.problems);

        let sequencer = posed.map(|posed| posed.object().actor().sequencer());
        Change::note(&mut self.states, frame, sequencer.map(State::of).unwrap_or_default());
        Change::note(&mut self.scales, frame, posed.map_or(1.0, |posed| posed.scale()));
        match sequencer {
            Some(sequencer) => self.clips.add_frame(sequencer),
            None => self.clips.add_empty_frame(),
        }
    }

    /// Adds a sound that starts with the next frame.
    pub(super) fn add_sound(&mut self, sound: Sound, assets: &Assets) {
        self.sounds.add(self.frames(), sound, assets, &mut self.problems);
    }
}
