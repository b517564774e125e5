//! Everything that the player shows of one playback.

mod about;
mod clips;
mod film;
mod findings;
mod hooks;
mod links;
mod marks;
mod played;
mod problems;
mod recorder;
mod replayed;
mod sounds;
mod state;
mod stills;

use std::collections::BTreeMap;
use std::path::Path;

use about::About;
use acanim_dat_schema::{AnimationId, DataId};
use base64::prelude::{BASE64_STANDARD, Engine};
use clips::{AnimationFacts, Bar};
use film::Film;
use findings::Note;
use marks::Mark;
use recorder::Recorder;
use serde::Serialize;
use sounds::Sounds;
use state::State;
use stills::Still;
use ts_rs::TS;

use crate::source::Source;

/// Whether refusals and warnings also go to the terminal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trouble {
    Printed,
    OnThePageOnly,
}

#[derive(Serialize, TS)]
#[ts(rename = "RecordingData")]
pub(crate) struct Recording {
    subject: About,
    framerate: f64,
    film: Film,
    sounds: Sounds,
    /// How many parts the object has. Those of its item are numbered after them.
    own_parts: usize,
    /// For each frame, 13 floats: the root's matrix by columns, and the height of the floor.
    roots: Base64,
    /// For each frame, the playing animation's own frame.
    keyframes: Vec<u32>,
    clips: Vec<Change<Option<Bar>>>,
    states: Vec<Change<State>>,
    scales: Vec<Change<f32>>,
    stills: Vec<Still>,
    marks: Vec<Mark>,
    /// Those that play, in the order in which they first do.
    animations: Vec<AnimationFacts>,
    /// What `check` says of the records that are shown, and what couldn't be drawn or played.
    findings: Vec<Note>,
    /// The overlay's file for each record that is named here and has one.
    #[ts(type = "Record<string, string | undefined>")]
    files: BTreeMap<DataId, String>,
}

/// A value that holds from a frame until the next change.
#[derive(Serialize, TS)]
struct Change<T> {
    frame: usize,
    value: T,
}

impl<T: PartialEq> Change<T> {
    fn note(changes: &mut Vec<Self>, frame: usize, value: T) {
        if changes.last().is_none_or(|last| last.value != value) {
            changes.push(Self { frame, value });
        }
    }
}

/// Numbers as their bytes, with the low byte first.
#[derive(Serialize, TS)]
struct Base64(String);

impl Base64 {
    fn of<T: bytemuck::Pod>(items: &[T]) -> Self {
        Self(BASE64_STANDARD.encode(bytemuck::cast_slice::<T, u8>(items)))
    }
}

impl Recording {
    /// One without stills. The recorder's problems follow the other findings.
    fn new(
        source: &Source,
        subject: About,
        framerate: f64,
        recorder: Recorder,
        mut findings: Vec<Note>,
        trouble: Trouble,
    ) -> Self {
        let Recorder { roots, filming, sounds, clips, states, scales, marks, mut problems, .. } =
            recorder;
        if marks.left_out > 0 {
            problems
                .add(format!("the last {} events are left off the timeline", marks.left_out), None);
        }
        problems.add_to(&mut findings, source, trouble);
        let played =
            clips.animations.iter().map(|animation| animation.id).chain(marks.animations());
        let named = subject.records().chain(played.map(DataId::from));
        let named = named.chain(findings.iter().flat_map(|note| note.records.iter().copied()));
        Self {
            files: named.filter_map(|id| Some((id, file_of(source, id)?))).collect(),
            subject,
            framerate,
            film: filming.finish(),
            sounds,
            own_parts: 0,
            roots: Base64::of(&roots),
            keyframes: clips.keyframes,
            clips: clips.bars,
            states,
            scales,
            stills: Vec::new(),
            marks: marks.in_order(),
            animations: clips.animations,
            findings,
        }
    }

    pub(super) fn animations(&self) -> impl Iterator<Item = AnimationId> {
        self.animations.iter().map(|animation| animation.id)
    }

    /// Puts a warning ahead of the findings.
    pub(super) fn warn(&mut self, text: &str) {
        self.findings.insert(0, Note::warning(text));
    }
}

/// A page may be passed on, so the path starts at the overlay's own folder.
fn file_of(source: &Source, id: DataId) -> Option<String> {
    let folder = source.overlay_folder()?;
    let within = source.overlay_file(id)?.path().strip_prefix(folder).ok()?;
    Some(Path::new(folder.file_name().unwrap_or_default()).join(within).display().to_string())
}
