//! The command line.

mod clothes;
mod export;
mod import;
mod inspect;
mod play;
mod replay;
mod view;

use std::path::PathBuf;

use acanim_dat_schema::{DataId, RecordKind, SetupId};
use clap::{Parser, Subcommand};
use clothes::ClothesArgs;
pub(crate) use export::ExportArgs;
pub(crate) use import::ImportArgs;
pub(crate) use inspect::{CheckArgs, MotionsArgs};
use play::SCRIPT_HELP;
pub(crate) use play::{PlayArgs, ReadingName, TimelineArgs};
use replay::RECORDING_HELP;
pub(crate) use replay::{ReplayArgs, ReplayOptions};
pub(crate) use view::ViewArgs;

/// Plays, inspects, checks, views and exports Asheron's Call animations
#[derive(Parser)]
#[command(version)]
pub(crate) struct Args {
    /// The archive, or the game's folder [default: $ACANIM_DAT, else a built-in sample]
    #[arg(long, global = true, value_name = "PATH")]
    pub(crate) dat: Option<PathBuf>,
    /// A folder of records, ID.json, ID.bin or ID.png, to read in place of the archive's
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) overlay: Option<PathBuf>,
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
    /// Plays a recording of a server's messages through a client, and prints what happens
    #[command(after_help = RECORDING_HELP)]
    Replay(ReplayArgs),
    /// Lists the archive's records
    List {
        /// Only these: gfx_obj, setup, animation, motion_table, physics_script,
        /// physics_script_table, texture, surface_texture, surface, palette, palette_set,
        /// clothing_table, degrade, particle_emitter_info, wave, sound_table or other
        #[arg(long, value_parser = parse_kind)]
        kind: Option<KindFilter>,
    },
    /// Prints a record as JSON, which --overlay and pack read back
    Show {
        /// The record, in hex
        id: DataId,
    },
    /// Writes a record's unpacked bytes, or converts it to an image, a sound or JSON
    Extract {
        /// The record, in hex
        id: DataId,
        /// The file to write, or - for standard output. One that ends in .png, .wav, .mp3 or .json
        /// gets that format
        #[arg(short, long, value_name = "FILE", default_value = "-")]
        output: PathBuf,
    },
    /// Writes a new archive: all of --dat, with a folder's records in place
    Pack(PackArgs),
    /// Lists the motion tables that fit a Setup, best first
    Tables {
        /// The Setup, in hex
        setup: SetupId,
    },
    /// Lists a table's stances, cycles, actions and links, with their timing
    Motions(MotionsArgs),
    /// Decodes records, and reports their faults
    Check(CheckArgs),
    /// Opens the workbench in a browser, or with -o writes a page that shows what `play` plays
    #[command(after_help = SCRIPT_HELP)]
    View(ViewArgs),
    /// Writes what `play` plays as binary glTF
    #[command(after_help = SCRIPT_HELP)]
    Export(ExportArgs),
    /// Turns an animation of a glTF file, as Blender writes it, into a record
    Import(ImportArgs),
    /// Writes the sample archive
    Sample {
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
pub(crate) struct PackArgs {
    /// The records, each ID.json, ID.bin or ID.png as `extract` writes it
    #[arg(value_name = "DIR")]
    pub(crate) folder: PathBuf,
    /// The archive to write
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: PathBuf,
    /// Replaces FILE even if it is a portal archive, though never the one that is read
    #[arg(long)]
    pub(crate) force: bool,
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
