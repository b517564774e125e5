//! The arguments of `view`.

use std::path::PathBuf;

use super::PlayArgs;

#[derive(clap::Args)]
pub(crate) struct ViewArgs {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    pub(crate) output: PathBuf,
}
