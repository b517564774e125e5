//! Checks the program's glTF files and its page with outside tools, which `xtask/e2e` drives.

use std::process::Command;

use anyhow::Result;

use crate::process::output_of;
use crate::products::Products;
use crate::workspace_root;

pub(crate) fn run(products: &Products) -> Result<()> {
    let scripts = workspace_root().join("xtask").join("e2e");
    let npm = |args: &[&str]| {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        output_of(Command::new(npm).args(args).current_dir(&scripts))
    };
    npm(&["ci", "--no-audit", "--no-fund"])?;
    npm(&["run", "types"])?;
    npm(&["run", "lint"])?;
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
