//! Writes the C header and the C# declarations into a folder. `cargo xtask bindings` runs this, and
//! puts them in their places.

mod csharp;
mod header;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The enums that the caller passes in, each of which has a `…Number` that stands for it.
const PASSED_IN: [&str; 8] = [
    "Announcement",
    "InputKind",
    "MotionCall",
    "MovementKind",
    "PoseMode",
    "Reading",
    "Role",
    "Toggle",
];

/// No signature names these, so the generators have to be told to keep them.
const FLAGS: [&str; 3] = ["ErrandFlags", "ObjectFlags", "StateFlags"];

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("name a folder to write to")?);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/capi/src");
    fs::write(folder.join("acanim.h"), header::generate(&source)?)?;
    csharp::write(&source, &folder)
}
