//! What will be played, settled before anything is.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Subject, tour};
use crate::args::PlayArgs;
use crate::output::{message, protect_piped};
use crate::script::{self, FrameRate, Step};

const MAX_FILE_BYTES: u64 = 16 << 20;
/// Frames times parts that `view` and `export` hold in memory: about 11 minutes of a human.
const MAX_RECORDED_POSES: usize = 700_000;
/// The page plays on for at most this long after a script's last step.
const MAX_PLAY_OUT_SECONDS: f64 = 30.0;

/// Refuses a recording that would be too large to hold.
pub(crate) fn check_recording(frames: usize, parts: usize) -> Result<()> {
    let poses = frames.saturating_mul(parts + 1);
    ensure!(
        poses <= MAX_RECORDED_POSES,
        "{frames} frames of {parts} parts are over the limit of {MAX_RECORDED_POSES} poses in one file"
    );
    Ok(())
}

/// The steps to play, and how to run the frames.
pub(crate) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(crate) rate: FrameRate,
    pub(super) draws_between_steps: bool,
    pub(super) lists_frames: bool,
    /// How many frames may be played after the last step, for what it started to finish.
    pub(super) spare_frames: u32,
}

impl Plan {
    /// What the arguments ask for, checked against the object.
    pub(crate) fn new(args: &PlayArgs, subject: &Subject) -> Result<Self> {
        let plan = Self::of_steps(read_steps(args, subject)?, args, subject)?;
        if plan.frame_count() == 1 {
            message("note: the script has no wait, so no time passes");
        }
        Ok(plan)
    }

    /// A plan to be watched: of `steps`, or else of what the arguments ask for. One that ends
    /// without a wait is played out, or its last step would never be seen.
    pub(crate) fn to_watch(
        steps: Option<Vec<Step>>,
        args: &PlayArgs,
        subject: &Subject,
    ) -> Result<Self> {
        let steps = steps.map_or_else(|| read_steps(args, subject), Ok)?;
        let mut plan = Self::of_steps(steps, args, subject)?;
        let (frames, parts) = (plan.frame_count(), subject.model.meshes().len());
        let parts = parts.max(subject.item.as_ref().map_or(0, |item| item.meshes().len()));
        check_recording(frames, parts)?;
        if frames == 1 || !matches!(plan.steps.last(), Some(Step::Wait(_))) {
            let room = MAX_RECORDED_POSES / (parts + 1) - frames;
            plan.spare_frames = plan.rate.frames_in(MAX_PLAY_OUT_SECONDS).min(room as u32);
        }
        Ok(plan)
    }

    fn of_steps(steps: Vec<Step>, args: &PlayArgs, subject: &Subject) -> Result<Self> {
        if steps.iter().any(|step| !matches!(step, Step::Wait(_))) {
            subject.table()?;
        }
        Ok(Self {
            steps,
            rate: args.rate(),
            draws_between_steps: args.fps.is_some(),
            lists_frames: args.frames,
            spare_frames: 0,
        })
    }

    /// The same steps, with a frame for each tick.
    pub(crate) fn at_ticks(self) -> Self {
        Self { rate: FrameRate::TICKS, draws_between_steps: false, ..self }
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number of frames that the steps show an observer, which includes the one at time 0.
    pub(crate) fn frame_count(&self) -> usize {
        let frames = |step: &Step| match *step {
            Step::Wait(seconds) => self.rate.frames_in(seconds) as usize,
            _ => 0,
        };
        1 + self.steps.iter().map(frames).sum::<usize>()
    }
}

fn read_steps(args: &PlayArgs, subject: &Subject) -> Result<Vec<Step>> {
    let Some(text) = script_text(args)? else { return Ok(tour::steps(subject)) };
    let steps = script::parse(&text, args.rate());
    match &args.script {
        Some(path) => steps.with_context(|| path.display().to_string()),
        None => steps,
    }
}

/// The script that the arguments give, in a file or as text.
pub(crate) fn script_text(args: &PlayArgs) -> Result<Option<String>> {
    // `-e "$(cat FILE)"` hides its file as a pipe does.
    let Some(path) = &args.script else {
        return Ok(args.text.clone().inspect(|it| protect_piped(it)));
    };
    ensure!(
        path.exists() || path == "-",
        "{}: there is no such script file; to give the steps themselves, use -e",
        path.display()
    );
    let bytes = read_limited(path, "script").with_context(|| path.display().to_string())?;
    let text = script::decode(&bytes);
    // `-`, /dev/stdin and a shell's <(...) are all pipes.
    if !path.is_file() || path == "-" {
        protect_piped(&text);
    }
    Ok(Some(text))
}

/// All of a file, or with `-` of standard input.
pub(super) fn read_limited(path: &Path, noun: &str) -> Result<Vec<u8>> {
    let reader: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "the {noun} is over the limit of {MAX_FILE_BYTES} bytes"
    );
    Ok(bytes)
}
