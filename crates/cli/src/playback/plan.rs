//! What will be played, settled before anything is.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Subject, tour};
use crate::args::PlayArgs;
use crate::output::message;
use crate::script::{self, FrameRate, Step};

const MAX_FILE_BYTES: u64 = 16 << 20;
/// Frames times parts that `view` and `export` hold in memory: about 11 minutes of a human.
const MAX_RECORDED_POSES: usize = 700_000;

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
}

impl Plan {
    /// What the arguments ask for, checked against the object.
    pub(crate) fn new(args: &PlayArgs, subject: &Subject) -> Result<Self> {
        let plan = Self {
            steps: read_steps(args, subject)?,
            rate: args.rate(),
            draws_between_steps: args.fps.is_some(),
            lists_frames: args.frames,
        };
        if plan.steps.iter().any(|step| !matches!(step, Step::Wait(_))) {
            subject.table()?;
        }
        if plan.frame_count() == 1 {
            message("note: the script has no wait, so no time passes");
        }
        Ok(plan)
    }

    /// The number of frames that an observer will see, which includes the one at time 0.
    pub(crate) fn frame_count(&self) -> usize {
        let frames = |step: &Step| match *step {
            Step::Wait(seconds) => self.rate.frames_in(seconds) as usize,
            _ => 0,
        };
        1 + self.steps.iter().map(frames).sum::<usize>()
    }
}

fn read_steps(args: &PlayArgs, subject: &Subject) -> Result<Vec<Step>> {
    match (&args.script, &args.text) {
        (Some(path), _) if !path.exists() && path != "-" => bail!(
            "{}: there is no such script file; to give the steps themselves, use -e",
            path.display()
        ),
        (Some(path), _) => {
            read_script(path, args.rate()).with_context(|| path.display().to_string())
        }
        (None, Some(text)) => script::parse(text, args.rate()),
        (None, None) => Ok(tour::steps(subject)),
    }
}

fn read_script(path: &Path, rate: FrameRate) -> Result<Vec<Step>> {
    script::parse(&script::decode(&read_limited(path, "script")?), rate)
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
