//! The arguments of `replay`.

use std::path::PathBuf;

/// The longest that a replay may run on after its last message: an hour.
const MAX_RUN_ON: f64 = 3600.0;

pub(super) const RECORDING_HELP: &str = r#"A recording is JSON Lines, with a time in seconds and a server's whole message on each line:

  {"time": 56.53, "hex": "46f7000002000050"}

Other keys, and a client's own messages, are passed over. Time starts at the first line's, and a
line whose time goes back follows at once."#;

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    /// The recording, or - for standard input [default: an invented town square]
    pub(crate) file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) options: ReplayOptions,
    /// Lists every object in every frame, 30 times a second
    #[arg(long)]
    pub(crate) frames: bool,
}

/// How a recording is played, by `replay` and by `view --replay`.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct ReplayOptions {
    /// Runs on for S seconds after the last message
    #[arg(long = "for", value_name = "S", default_value = "2", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) run_on: f64,
    /// Uses the sample's human, door, sword and arrow for objects that the archive lacks
    #[arg(long)]
    pub(crate) stand_in: bool,
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_RUN_ON).contains(seconds));
    seconds.ok_or_else(|| format!("give a number of seconds from 0 to {MAX_RUN_ON}"))
}
