//! The arguments of `motions` and `check`.

use acanim_dat_schema::{DataId, MotionCommand};

use super::ReadingName;
use crate::script;

#[derive(clap::Args)]
pub(crate) struct MotionsArgs {
    /// The motion table, or a Setup that has one, in hex
    pub(crate) table: DataId,
    /// Only this stance
    #[arg(long, value_name = "NAME", value_parser = script::parse_motion)]
    pub(crate) stance: Option<MotionCommand>,
    /// The speed to time each motion at
    #[arg(long, default_value = "1", value_parser = script::parse_speed, allow_negative_numbers = true)]
    pub(crate) speed: f32,
    /// Which recovery of the client to follow
    #[arg(long, default_value = "inset", ignore_case = true)]
    pub(crate) reading: ReadingName,
}

#[derive(clap::Args)]
pub(crate) struct CheckArgs {
    /// The records, in hex [default: all]
    #[arg(value_name = "ID")]
    pub(crate) ids: Vec<DataId>,
    /// Also plays every motion of every table, and ends with a summary that is safe to share
    #[arg(long)]
    pub(crate) play: bool,
    /// Which recovery of the client --play follows
    #[arg(long, default_value = "inset", ignore_case = true, requires = "play")]
    pub(crate) reading: ReadingName,
}
