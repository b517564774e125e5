//! The arguments of `import`.

use std::path::PathBuf;

use acanim_dat_schema::{AnimationId, DataId, MotionCommand, MotionTableId};

use crate::script;

#[derive(clap::Args)]
pub(crate) struct ImportArgs {
    /// A .glb or .gltf that began as a file of `export`
    #[arg(value_name = "FILE.glb")]
    pub(crate) file: PathBuf,
    /// The animation to write, in hex: a new one, or one to replace
    #[arg(long, value_name = "ID")]
    pub(crate) id: AnimationId,
    /// The folder to write ID.json into, for --overlay and pack
    #[arg(short, long, value_name = "DIR")]
    pub(crate) output: PathBuf,
    /// Which of the file's animations to take. Repeat it for several that play together
    #[arg(long, value_name = "NAME")]
    pub(crate) take: Vec<String>,
    /// The object's Setup [default: the one that a rig is named for, else the human]
    #[arg(long, value_name = "ID")]
    pub(crate) setup: Option<DataId>,
    /// Also writes the table, with this cycle or action playing the animation
    #[arg(long, value_name = "NAME", value_parser = script::parse_motion)]
    pub(crate) motion: Option<MotionCommand>,
    /// The stance for --motion [default: the table's default, unless only another has the motion]
    #[arg(long, value_name = "NAME", requires = "motion", value_parser = script::parse_motion)]
    pub(crate) stance: Option<MotionCommand>,
    /// The motion table [default: the Setup's own, or the human's for the human]
    #[arg(long, value_name = "ID")]
    pub(crate) table: Option<MotionTableId>,
    /// Replaces the animation's file, or the table's motion, even if it has been edited, and an
    /// animation that other motions play
    #[arg(long)]
    pub(crate) force: bool,
}
