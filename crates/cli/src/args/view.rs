//! The arguments of `view`.

use std::path::PathBuf;

use acanim_dat_schema::DataId;

use super::PlayArgs;

#[derive(clap::Args)]
pub(crate) struct ViewArgs {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// The Setup or mesh in the right hand, or 0 for none [default: the sample's sword]
    #[arg(long, value_name = "ID")]
    pub(crate) hold: Option<DataId>,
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
