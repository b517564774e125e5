//! Tests of checkpoints and saved files.

mod bad_bytes;
mod exactly;
mod fixture;
mod game;
mod lone;
mod rewind;
mod waiting;

use acanim_presenter::{DrawOptions, PoseMode};

/// Blended, and drawn as each step leaves it.
fn stepped() -> DrawOptions {
    PoseMode::Blended.into()
}
