//! The arguments of `export`.

use std::path::PathBuf;

use acanim_dat_schema::MotionCommand;

use super::{ClothesArgs, PlayArgs};
use crate::script;

#[derive(clap::Args)]
pub(crate) struct ExportArgs {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    #[command(flatten)]
    pub(crate) clothes: ClothesArgs,
    /// The file to write
    #[arg(short, long, value_name = "FILE.glb")]
    pub(crate) output: PathBuf,
    /// Leaves out the root's motion
    #[arg(long)]
    pub(crate) in_place: bool,
    /// Puts the parts under bones, to animate them in Blender
    #[arg(long)]
    pub(crate) rig: bool,
    /// Writes each cycle, action and link of a stance as an animation of its own
    #[arg(long, conflicts_with_all = ["script", "text"])]
    pub(crate) all: bool,
    /// The stance for --all [default: the table's default stance]
    #[arg(long, value_name = "NAME", requires = "all", value_parser = script::parse_motion)]
    pub(crate) stance: Option<MotionCommand>,
}
