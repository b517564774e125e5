//! Checks the program's glTF files and its page with outside tools, which `xtask/e2e` drives.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::process::output_of;
use crate::products::Products;
use crate::workspace_root;

/// The npm program, to be run in `folder`.
pub(crate) fn npm(folder: &Path) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder).args(["--no-audit", "--no-fund"]);
    npm
}

/// Installs ESLint, tsc and the others. Returns the folder that has their `node_modules`.
pub(crate) fn install_tools() -> Result<PathBuf> {
    let folder = workspace_root().join("xtask").join("e2e");
    output_of(npm(&folder).arg("ci"))?;
    Ok(folder)
}

pub(crate) fn run(products: &Products) -> Result<()> {
    let scripts = install_tools()?;
    output_of(npm(&scripts).args(["run", "types"]))?;
    output_of(npm(&scripts).args(["run", "lint"]))?;
    println!("the page's code passes tsc and eslint");

    let program = products.program()?;
    let mut tests = Command::new("node");
    tests.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]);
    print!(
        "{}",
        output_of(tests.env("ACANIM", program).env_remove("ACANIM_DAT").current_dir(&scripts))?
    );
    Ok(())
}
