//! The command line.

use std::path::PathBuf;

use acanim_csequence::Reading;
use acanim_dat_schema::{DataId, MotionCommand, MotionTableId, RecordKind};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum};

use crate::script::{self, FrameRate};

const SCRIPT_HELP: &str = "\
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

/// Plays, inspects, checks, views and exports Asheron's Call animations
#[derive(Parser)]
#[command(version)]
pub(crate) struct Args {
    /// The archive, or the game's folder [default: $ACANIM_DAT, else a built-in sample]
    #[arg(long, global = true, value_name = "PATH")]
    pub(crate) dat: Option<PathBuf>,
    /// Prints JSON Lines
    #[arg(long, global = true)]
    pub(crate) json: bool,
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Plays a script on one object, and prints the timeline
    #[command(after_help = SCRIPT_HELP)]
    Play(TimelineArgs),
    /// Lists the archive's records
    List {
        /// Only these: gfx_obj, setup, animation, motion_table, physics_script,
        /// physics_script_table or other
        #[arg(long, value_parser = parse_kind)]
        kind: Option<KindFilter>,
    },
    /// Prints a record as JSON
    Show {
        /// The record, in hex
        id: DataId,
    },
    /// Writes a record's unpacked bytes
    Extract {
        /// The record, in hex
        id: DataId,
        /// The file to write, or - for standard output
        #[arg(short, long, value_name = "FILE", default_value = "-")]
        output: PathBuf,
    },
    /// Lists a table's stances, cycles, actions and links, with their timing
    Motions(MotionsArgs),
    /// Decodes records, and reports their faults
    Check {
        /// The records, in hex [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<DataId>,
    },
    /// Writes a page on which to watch what `play` plays
    #[command(after_help = SCRIPT_HELP)]
    View(ViewArgs),
    /// Writes what `play` plays as binary glTF
    #[command(after_help = SCRIPT_HELP)]
    Export(ExportArgs),
    /// Writes the sample archive
    Sample {
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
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
    /// Which recovery of the client to follow [default: whole]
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

#[derive(clap::Args)]
pub(crate) struct MotionsArgs {
    /// The motion table, in hex
    pub(crate) table: MotionTableId,
    /// Only this stance
    #[arg(long, value_name = "NAME", value_parser = script::parse_motion)]
    pub(crate) stance: Option<MotionCommand>,
    /// The speed to time each motion at
    #[arg(long, default_value = "1", value_parser = script::parse_speed, allow_negative_numbers = true)]
    pub(crate) speed: f32,
    /// Which recovery of the client to follow
    #[arg(long, default_value = "whole", ignore_case = true)]
    pub(crate) reading: ReadingName,
}

#[derive(clap::Args)]
pub(crate) struct ViewArgs {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    pub(crate) output: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct ExportArgs {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// The file to write
    #[arg(short, long, value_name = "FILE.glb")]
    pub(crate) output: PathBuf,
    /// Leaves out the root's motion
    #[arg(long)]
    pub(crate) in_place: bool,
    /// Writes each cycle and action of a stance as an animation of its own
    #[arg(long, conflicts_with_all = ["script", "text"])]
    pub(crate) all: bool,
    /// The stance for --all [default: the table's default stance]
    #[arg(long, value_name = "NAME", requires = "all", value_parser = script::parse_motion)]
    pub(crate) stance: Option<MotionCommand>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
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

/// One kind of record, or with `None` the kinds that aren't decoded.
#[derive(Clone, Copy)]
pub(crate) struct KindFilter(pub(crate) Option<RecordKind>);

pub(crate) fn kind_name(kind: Option<RecordKind>) -> &'static str {
    kind.map_or("other", RecordKind::name)
}

/// Takes a kind's name or its plain words, in any case and with any separators.
fn parse_kind(text: &str) -> Result<KindFilter, String> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let kinds = || RecordKind::ALL.iter().copied().map(Some).chain([None]);
    let is_named = |kind: &Option<RecordKind>| {
        letters(kind_name(*kind)) == letters(text)
            || kind.is_some_and(|kind| letters(&kind.to_string()) == letters(text))
    };
    kinds().find(is_named).map(KindFilter).ok_or_else(|| {
        format!("the kinds are {}", kinds().map(kind_name).collect::<Vec<_>>().join(", "))
    })
}
