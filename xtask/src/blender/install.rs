//! Installs Blender as a Python module.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::output_of;

/// Each release of it runs on one version of Python.
const BLENDER: &str = "bpy==5.0.1";
const PYTHON: &str = "3.11";

/// The Python of a virtual environment in `folder` that has Blender. It is made if need be.
pub(super) fn python_with_blender(folder: &Path) -> Result<PathBuf> {
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        let mut system =
            Command::new(if cfg!(windows) { "py".into() } else { format!("python{PYTHON}") });
        system.args(cfg!(windows).then(|| format!("-{PYTHON}")));
        output_of(system.args(["-m", "venv"]).arg(folder))
            .with_context(|| format!("Blender's module needs Python {PYTHON}"))?;
    }
    let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", BLENDER];
    output_of(Command::new(&python).args(install))?;
    Ok(python)
}
