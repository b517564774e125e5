//! The arguments of `view`.

use std::path::{Path, PathBuf};

use acanim_dat_schema::DataId;

use super::{ClothesArgs, PlayArgs, ReplayOptions};

/// The arguments that say which one object to show, and how. A replay has no use for them.
const OF_ONE_OBJECT: [&str; 9] =
    ["script", "text", "setup", "table", "animation", "reading", "fps", "hold", "wear"];

#[derive(clap::Args)]
#[command(mut_arg("run_on", |it| it.requires("replay")), mut_arg("stand_in", |it| it.requires("replay")))]
pub(crate) struct ViewArgs {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// The Setup or mesh in the right hand, or 0 for none [default: the sample's sword]
    #[arg(long, value_name = "ID")]
    pub(crate) hold: Option<DataId>,
    #[command(flatten)]
    pub(crate) clothes: ClothesArgs,
    /// Shows what `replay` plays: a recording of a server's messages [default: the town square]
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_ONE_OBJECT)]
    pub(crate) replay: Option<Option<PathBuf>>,
    #[command(flatten)]
    pub(crate) replay_options: ReplayOptions,
    /// Shows the replay from S seconds after its start on
    #[arg(
        long,
        value_name = "S",
        default_value = "0",
        requires = "replay",
        allow_negative_numbers = true
    )]
    pub(crate) from: f64,
    /// Writes one page, in place of serving the workbench
    #[arg(short, long, value_name = "FILE.html")]
    pub(crate) output: Option<PathBuf>,
    /// The workbench's port on 127.0.0.1, or 0 for any [default: 7420, or any if that is taken]
    #[arg(long, value_name = "N", conflicts_with = "output")]
    pub(crate) port: Option<u16>,
    /// Prints the workbench's address without opening a browser
    #[arg(long, conflicts_with = "output")]
    pub(crate) no_open: bool,
}

impl ViewArgs {
    pub(crate) fn replay_file(&self) -> Option<&Path> {
        self.replay.as_ref()?.as_deref()
    }
}
