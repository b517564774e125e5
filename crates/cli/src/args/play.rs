//! The arguments that say what to play.

use std::path::PathBuf;

use acanim_csequence::Reading;
use acanim_dat_schema::{AnimationId, DataId, MotionTableId};
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::{Deserialize, Serialize};

use crate::script::FrameRate;

pub(super) const SCRIPT_HELP: &str = "\
A script has one step a line, or steps separated by `;`, and `#` comments.

  wait SECONDS
  do MOTION [SPEED]         stop MOTION       stop-all          drive the table directly
  press MOTION [SPEED]      release MOTION    run on|off        call the interpreter
  key-down MOTION [SPEED]   key-up MOTION     auto-run          act as a player's keys
  move-to X Y               follow ID         turn-to HEADING   start an errand
  place X Y Z [HEADING]     target ID X Y Z   jump [EXTENT]
  message HEX                                                   a server's movement body

A script that has do, stop or stop-all can have no other steps but wait.
`acanim motions TABLE` lists a table's motions.

Examples: acanim play -e 'do RunForward 1.5; wait 2; do Wave; wait 2'
          acanim play -e 'move-to 3 4; wait 6; jump; wait 2'";

#[derive(clap::Args, Default)]
pub(crate) struct PlayArgs {
    /// A script file, or - for standard input [default: a tour of the table]
    pub(crate) script: Option<PathBuf>,
    /// The script itself
    #[arg(short = 'e', long = "eval", value_name = "TEXT", conflicts_with = "script")]
    pub(crate) text: Option<String>,
    /// The Setup or mesh [default: the human, or no parts if --table is given]
    #[arg(long, value_name = "ID")]
    pub(crate) setup: Option<DataId>,
    /// The motion table [default: the Setup's own, or the human's for the human]
    #[arg(long, value_name = "ID")]
    pub(crate) table: Option<MotionTableId>,
    /// Plays one animation, looping, in place of a table
    #[arg(long, value_name = "ID", conflicts_with = "table")]
    pub(crate) animation: Option<AnimationId>,
    /// Which recovery of the client to follow [default: inset]
    #[arg(long, ignore_case = true)]
    pub(crate) reading: Option<ReadingName>,
    /// Runs N frames a second, from 1 to 10000, drawn between steps [default: 30, each a step]
    #[arg(long, value_name = "N")]
    pub(crate) fps: Option<FrameRate>,
    /// Lists every frame in `play`'s timeline, with the root as it is drawn
    #[arg(long)]
    pub(crate) frames: bool,
}

impl PlayArgs {
    pub(crate) fn rate(&self) -> FrameRate {
        self.fps.unwrap_or(FrameRate::TICKS)
    }
}

#[derive(clap::Args)]
pub(crate) struct TimelineArgs {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// Writes the state at the end of the script
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(named_file))]
    pub(crate) save: Option<PathBuf>,
    /// Starts from a saved state, with its object, reading and frame rate
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(named_file))]
    pub(crate) resume: Option<PathBuf>,
}

fn named_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    Some(path).filter(|path| path != "-").ok_or("a saved state needs a file")
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReadingName {
    /// As OpenAC plays it
    Whole,
    /// As ACE and dereth play it
    Inset,
}

impl From<ReadingName> for Reading {
    fn from(name: ReadingName) -> Self {
        match name {
            ReadingName::Whole => Self::Whole,
            ReadingName::Inset => Self::Inset,
        }
    }
}
