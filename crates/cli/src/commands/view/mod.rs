//! `acanim view`. The page's own files are in `page/`.

use acanim_dat_schema::GfxObjId;
use acanim_motiontable::{ActiveMotion, Sequencer};
use acanim_presenter::Posed;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::args::ViewArgs;
use crate::playback::{self, ClipChoice, Event, Observer, Plan, Subject, TimedEvent};
use crate::script::Number;
use crate::source::Source;
use crate::{mesh, output};

const HTML: &str = include_str!("page/index.html");
const STYLE: &str = include_str!("page/style.css");
const SCRIPTS: [&str; 6] = [
    include_str!("page/recording.js"),
    include_str!("page/camera.js"),
    include_str!("page/rasterizer.js"),
    include_str!("page/stage.js"),
    include_str!("page/timeline.js"),
    include_str!("page/player.js"),
];

/// A longer list in the panel is cut short.
const MAX_LISTED: usize = 32;
/// Later marks are left off the timeline, which would be too slow to use.
const MAX_MARKS: usize = 100_000;

/// What the page is given. `page/recording.js` reads it.
#[derive(Serialize)]
struct PageData {
    title: String,
    source: String,
    framerate: f64,
    /// Each mesh's corners, as base64 floats.
    meshes: Vec<String>,
    /// Each part's place in `meshes`.
    parts: Vec<Option<usize>>,
    /// Base64 floats. For each frame: the root's matrix, then each part's in the world with its
    /// opacity.
    poses: String,
    marks: Vec<Mark>,
    states: Vec<Change<State>>,
    clips: Vec<Change<Option<ClipChoice>>>,
}

#[derive(Serialize)]
struct Mark {
    frame: usize,
    lane: &'static str,
    label: String,
    detail: String,
    failed: bool,
}

/// A value that holds from a frame until the next change.
#[derive(Serialize)]
struct Change<T> {
    frame: usize,
    value: T,
}

#[derive(PartialEq, Serialize)]
struct State {
    stance: String,
    cycle: String,
    modifiers: Vec<String>,
    pending: Vec<String>,
}

impl State {
    fn of(sequencer: &Sequencer) -> Self {
        let describe =
            |active: ActiveMotion| format!("{} ×{}", active.motion, Number(active.speed));
        let (state, pending) = (sequencer.state(), sequencer.pending());
        let waiting = pending.iter().take(MAX_LISTED).map(|it| {
            format!("{} ({})", it.motion, output::counted(it.animations as usize, "clip"))
        });
        let more = (pending.len() > MAX_LISTED)
            .then(|| format!("and {} more", pending.len() - MAX_LISTED));
        let has_state = sequencer.table().is_some();
        Self {
            stance: if has_state { state.stance().to_string() } else { String::new() },
            cycle: if has_state { describe(state.cycle()) } else { String::new() },
            modifiers: state.modifiers().map(describe).collect(),
            pending: waiting.chain(more).collect(),
        }
    }
}

#[derive(Default)]
struct Recorder {
    frames: usize,
    poses: Vec<f32>,
    marks: Vec<Mark>,
    marks_left_out: usize,
    states: Vec<Change<State>>,
    clips: Vec<Change<Option<ClipChoice>>>,
}

fn note_change<T: PartialEq>(changes: &mut Vec<Change<T>>, frame: usize, value: T) {
    if changes.last().is_none_or(|last| last.value != value) {
        changes.push(Change { frame, value });
    }
}

impl Observer for Recorder {
    fn event(&mut self, timed: TimedEvent) -> Result<()> {
        timed.warn_of_trouble();
        let (lane, label, failed) = match &timed.event {
            Event::Command { step, .. } => ("commands", step.clone(), false),
            Event::Refused { step, .. } => ("commands", format!("{step} (refused)"), true),
            Event::Hook { hook } => ("hooks", hook.name().to_owned(), false),
            Event::Warning { .. } => ("hooks", "warning".to_owned(), true),
            Event::MotionDone { success, .. } => ("completions", timed.event.summary(), !success),
            Event::ErrandEnded { code, .. } => {
                ("completions", format!("errand: {}", timed.event.summary()), *code != 0)
            }
            Event::Launched { .. } => ("hooks", "launched".to_owned(), false),
            Event::Landed => ("hooks", "landed".to_owned(), false),
            Event::Sent { body, .. } => ("commands", format!("sent {body}"), false),
            Event::Frame { .. } | Event::End { .. } => return Ok(()),
        };
        if self.marks.len() < MAX_MARKS {
            let detail = timed.to_string().lines().map(str::trim).collect::<Vec<_>>().join("\n");
            self.marks.push(Mark { frame: self.frames, lane, label, detail, failed });
        } else {
            self.marks_left_out += 1;
        }
        Ok(())
    }

    fn frame(&mut self, posed: Posed<'_>) -> Result<()> {
        let root = posed.root().to_affine();
        let mut parts = vec![[0.0; 13]; posed.part_count()];
        for part in posed.draw_list() {
            parts[part.index][..12].copy_from_slice(&(root * part.visual).to_cols_array());
            parts[part.index][12] = 1.0 - part.effects.translucency;
        }
        self.poses.extend(root.to_cols_array().iter().chain(parts.as_flattened()));
        let sequencer = posed.object().actor().sequencer();
        let playing = sequencer
            .sequence()
            .current_index()
            .and_then(|index| ClipChoice::all(sequencer.sequence().nodes()).nth(index));
        note_change(&mut self.states, self.frames, State::of(sequencer));
        note_change(&mut self.clips, self.frames, playing);
        self.frames += 1;
        Ok(())
    }
}

fn base64_floats(floats: impl IntoIterator<Item = f32>) -> String {
    BASE64_STANDARD.encode(floats.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}

pub(crate) fn run(source: &Source, args: &ViewArgs) -> Result<()> {
    let subject = Subject::new(source, &args.play)?;
    let plan = Plan::new(&args.play, &subject)?;
    playback::check_recording(plan.frame_count(), subject.model.meshes().len())?;
    let mut recorder = Recorder::default();
    playback::play(&subject, &plan, &mut recorder)?;
    if recorder.marks_left_out > 0 {
        output::message(format_args!(
            "warning: the last {} events are left off the timeline",
            recorder.marks_left_out
        ));
    }

    let meshes = mesh::load_all(source, subject.model.meshes());
    let mesh_ids: Vec<GfxObjId> = meshes.keys().copied().collect();
    let files = source.archive.path().into_iter().chain(args.play.script.as_deref());
    // The page may be passed on, so it gets the files' names and not their folders.
    let names =
        files.clone().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let sample = source.archive.path().is_none().then(|| source.name());
    let data = PageData {
        title: subject.title(),
        source: sample.into_iter().chain(names).collect::<Vec<_>>().join(", "),
        framerate: plan.rate.per_second(),
        meshes: meshes
            .values()
            .map(|mesh| {
                base64_floats(mesh.iter().flat_map(|it| it.corners).flat_map(|it| it.to_array()))
            })
            .collect(),
        parts: subject.model.meshes().iter().map(|id| mesh_ids.binary_search(id).ok()).collect(),
        poses: base64_floats(recorder.poses),
        marks: recorder.marks,
        states: recorder.states,
        clips: recorder.clips,
    };
    output::save(&args.output, page(&data)?.as_bytes(), files)
}

/// The data goes in last, so that nothing in it is taken for a slot, and without a `<` that could
/// end its element.
fn page(data: &PageData) -> Result<String> {
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    Ok(HTML
        .replacen("/* style */", STYLE, 1)
        .replacen("/* scripts */", &SCRIPTS.join("\n"), 1)
        .replacen("/* data */", &json, 1))
}
