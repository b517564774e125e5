//! Everything that the player shows of one playback. `page/player/types.js` describes the same.

mod clips;
mod findings;
mod hooks;
mod links;
mod marks;
mod recorder;
mod state;
mod stills;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use acanim_dat_schema::{AnimationId, DataId, GfxObjId};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use clips::{AnimationFacts, Bar};
use findings::Note;
use marks::Mark;
use recorder::Recorder;
use serde::Serialize;
use state::State;
use stills::Still;

use super::known;
use crate::playback::{self, Plan, Subject};
use crate::script::Step;
use crate::source::Source;
use crate::{mesh, output};

/// Whether refusals and warnings also go to the terminal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trouble {
    Printed,
    OnThePageOnly,
}

#[derive(Serialize)]
pub(super) struct Recording {
    subject: About,
    framerate: f64,
    /// Each mesh's corners, as base64 floats.
    meshes: Vec<String>,
    /// Each part's place in `meshes`. The item's parts follow the object's.
    parts: Vec<Option<usize>>,
    /// How many of the parts are the object's.
    own_parts: usize,
    /// Base64 floats. For each frame: the root's matrix, then each part's in the world with its
    /// opacity.
    poses: String,
    /// For each frame, the playing animation's own frame.
    keyframes: Vec<u32>,
    clips: Vec<Change<Option<Bar>>>,
    states: Vec<Change<State>>,
    scales: Vec<Change<f32>>,
    stills: Vec<Still>,
    marks: Vec<Mark>,
    /// Those that play, in the order in which they first do.
    animations: Vec<AnimationFacts>,
    /// What `check` says of the records that are shown.
    findings: Vec<Note>,
    /// The overlay's file for each record that is named here and has one.
    files: BTreeMap<DataId, String>,
}

/// A value that holds from a frame until the next change.
#[derive(Serialize)]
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

/// What was played.
#[derive(Serialize)]
struct About {
    name: Option<&'static str>,
    setup: Option<DataId>,
    table: Option<DataId>,
    animation: Option<AnimationId>,
    item: Option<DataId>,
    has_hand: bool,
    reading: String,
    /// The motion that the script starts, if there is only one besides its stances.
    motion: Option<String>,
}

impl Recording {
    pub(super) fn new(
        source: &Source,
        subject: &Subject,
        plan: &Plan,
        trouble: Trouble,
    ) -> Result<Self> {
        let mut recorder = Recorder::new(plan.rate, trouble);
        playback::play(subject, plan, &mut recorder)?;
        let item_parts = subject.item.iter().flat_map(|item| item.meshes());
        let parts: Vec<GfxObjId> =
            subject.model.meshes().iter().chain(item_parts).copied().collect();
        let meshes = mesh::load_all(source, &parts);
        let mesh_ids: Vec<GfxObjId> = meshes.keys().copied().collect();
        let corners = |mesh: &Vec<mesh::Triangle>| {
            base64_floats(mesh.iter().flat_map(|it| it.corners).flat_map(|it| it.to_array()))
        };
        let about = About::new(source, subject, plan);
        let Recorder { poses, clips, states, scales, marks, .. } = recorder;
        let played = clips.animations.iter().map(|animation| animation.id);
        let played = played.chain(marks.animations()).collect();
        let mut findings = findings::of(source, &about, &played)?;
        findings.extend(subject.misfit().map(|misfit| Note::plain(format!("warning: {misfit}"))));
        if marks.left_out > 0 {
            let warning =
                format!("warning: the last {} events are left off the timeline", marks.left_out);
            if trouble == Trouble::Printed {
                output::message(&warning);
            }
            findings.push(Note::plain(warning));
        }
        let named = [about.setup, about.table, about.item].into_iter().flatten();
        let named = named.chain(played.iter().map(|&id| id.into()));
        let named = named.chain(findings.iter().flat_map(|note| note.records.iter().copied()));
        let files = named.filter_map(|id| Some((id, file_of(source, id)?))).collect();
        Ok(Self {
            subject: about,
            framerate: plan.rate.per_second(),
            meshes: meshes.values().map(corners).collect(),
            parts: parts.iter().map(|id| mesh_ids.binary_search(id).ok()).collect(),
            own_parts: subject.model.meshes().len(),
            poses: base64_floats(poses),
            keyframes: clips.keyframes,
            clips: clips.bars,
            states,
            scales,
            stills: stills::of(&source.assets, subject, &played),
            marks: marks.in_order(),
            animations: clips.animations,
            findings,
            files,
        })
    }

    pub(super) fn animations(&self) -> impl Iterator<Item = AnimationId> {
        self.animations.iter().map(|animation| animation.id)
    }

    /// Puts a warning ahead of the findings.
    pub(super) fn warn(&mut self, text: &str) {
        self.findings.insert(0, Note::plain(format!("warning: {text}")));
    }
}

/// A page may be passed on, so the path starts at the overlay's own folder.
fn file_of(source: &Source, id: DataId) -> Option<String> {
    let folder = source.overlay_folder()?;
    let within = source.overlay_file(id)?.path().strip_prefix(folder).ok()?;
    Some(Path::new(folder.file_name().unwrap_or_default()).join(within).display().to_string())
}

impl About {
    fn new(source: &Source, subject: &Subject, plan: &Plan) -> Self {
        let table = subject.table().ok().map(|table| table.id().into());
        let started = plan.steps().iter().filter_map(|step| match *step {
            Step::Do(motion, _) | Step::Press(motion, _) | Step::KeyDown(motion, _) => Some(motion),
            _ => None,
        });
        let (stances, motions): (BTreeSet<_>, BTreeSet<_>) = started.partition(|it| it.is_stance());
        let only = if motions.is_empty() { stances } else { motions };
        Self {
            name: subject.setup.or(table).and_then(|id| known::name(source, id)),
            setup: subject.setup,
            table,
            animation: subject.animation.as_ref().map(|clip| clip.id()),
            item: subject.item.as_ref().map(|item| item.id()),
            has_hand: subject.has_hand(),
            reading: subject.reading.to_string(),
            motion: only.first().filter(|_| only.len() == 1).map(ToString::to_string),
        }
    }
}

fn base64_floats(floats: impl IntoIterator<Item = f32>) -> String {
    BASE64_STANDARD.encode(floats.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}
