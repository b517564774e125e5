//! Running other programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The Cargo that is running this task, to be run in `folder`.
pub(crate) fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder);
    command
}

/// Runs a command, which has to succeed, and returns its standard output. Its messages are shown.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("can't run {:?}", command.get_program()))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "{command:?} failed\n{text}");
    Ok(text)
}

/// Forward slashes work everywhere, and need no escaping in TOML or in a URL.
pub(crate) fn slashed(path: &Path) -> String {
    path.display().to_string().replace('\\', "/")
}

/// Makes `folder` a package of its own, whose manifest ends with `tables`. Returns the folder for
/// its programs.
pub(crate) fn write_manifest(folder: &Path, tables: &str) -> Result<PathBuf> {
    let programs = folder.join("src").join("bin");
    fs::create_dir_all(&programs)?;
    let package = "[package]\nname = \"consumer\"\nedition = \"2024\"\n[workspace]\n";
    fs::write(folder.join("Cargo.toml"), format!("{package}{tables}"))?;
    Ok(programs)
}
