//! Packs the npm package, and uses it as a stranger would: from its file, outside the checkout.

mod bench;
mod names;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use acanim_dat_schema::sample;
use anyhow::{Context, Result, ensure};

use crate::e2e::{install_tools, npm};
use crate::platforms::Toolchain;
use crate::process::{cargo, output_of};
use crate::{corpus_folder, workspace_root};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The Rust for WebAssembly: a folder with bin/cargo [default: this one]
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
    /// Only packs it
    #[arg(long, conflicts_with = "bench")]
    pack: bool,
    /// Measures a frame from Node.js, in place of the tests
    #[arg(long)]
    bench: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let package = workspace_root().join("bindings").join("js");
    generate(&Toolchain::new(args.toolchain)?, &package)?;
    let tools = install_tools().context("this needs Node.js 20 or later, with npm")?;
    // This also writes the package's types.
    output_of(npm(&tools).args(["run", "package-types"]))?;
    output_of(npm(&tools).args(["run", "package-lint"]))?;
    println!("the package passes tsc and eslint");
    let file = pack(&package)?;
    println!("packed {}", file.display());
    if args.pack {
        return Ok(());
    }

    let project = tempfile::tempdir()?;
    install(&file, &tools, project.path())?;
    copy_tests(&package, &tools, project.path())?;
    if args.bench { bench::run(project.path()) } else { test(&tools, project.path()) }
}

/// Writes the module, the JavaScript that calls it, and the constants.
fn generate(toolchain: &Toolchain, package: &Path) -> Result<()> {
    let (module, folder) = (toolchain.build_with_simd("acanim-js")?, package.join("lib/generated"));
    // What an earlier run has left there would be packed too.
    for old in [&folder, &package.join("types")].into_iter().filter(|it| it.exists()) {
        fs::remove_dir_all(old)?;
    }
    let mut generator = cargo(workspace_root());
    generator.args(["run", "--quiet", "--package", "acanim-wasm-glue", "--features", "generate"]);
    // Optimising the generator takes far longer than it runs for.
    generator.args(["--config", "profile.dev.opt-level=0", "--"]).arg(module).arg(&folder);
    output_of(&mut generator)?;
    Ok(fs::write(folder.join("names.js"), names::module())?)
}

fn pack(package: &Path) -> Result<PathBuf> {
    let folder = workspace_root().join("target").join("npm");
    fs::create_dir_all(&folder)?;
    let name =
        output_of(npm(package).args(["pack", "--silent", "--pack-destination"]).arg(&folder))?;
    ensure!(name.trim() == format!("acanim-{VERSION}.tgz"), "package.json needs version {VERSION}");
    Ok(folder.join(name.trim()))
}

/// The other packages are links to the tools' own, so no registry is needed.
fn install(file: &Path, tools: &Path, project: &Path) -> Result<()> {
    fs::write(project.join("package.json"), r#"{ "private": true, "type": "module" }"#)?;
    let others = ["three", "@types/three", "playwright-core"];
    let mut install = npm(project);
    install.args(["install", "--offline", "--ignore-scripts"]).arg(file);
    output_of(install.args(others.map(|name| tools.join("node_modules").join(name)))).map(drop)
}

fn copy_tests(package: &Path, tools: &Path, project: &Path) -> Result<()> {
    let (root, looks) = (workspace_root(), corpus_folder().join("looks"));
    let mut files = vec![
        tools.join("chromium.mjs"),
        root.join("docs/javascript.md"),
        root.join("xtask/digest/expected.txt"),
        looks.join("looks.dat"),
        looks.join("highres.dat"),
    ];
    for entry in fs::read_dir(package.join("test"))? {
        files.push(entry?.path());
    }
    for file in files {
        let copy = project.join(file.file_name().context("a file has a name")?);
        fs::copy(&file, copy).with_context(|| format!("can't copy {}", file.display()))?;
    }
    Ok(fs::write(project.join("sample.dat"), sample::bytes()?)?)
}

fn node(project: &Path) -> Command {
    let mut node = Command::new("node");
    node.current_dir(project);
    node
}

fn test(tools: &Path, project: &Path) -> Result<()> {
    let mut tsc = node(project);
    tsc.arg(tools.join("node_modules/typescript/bin/tsc"));
    output_of(tsc.args(["--strict", "--noEmit", "--module", "nodenext", "typed.ts"]))?;
    println!("a TypeScript program compiles against it");
    print!("{}", output_of(node(project).args(["--test", "--test-reporter=spec"]))?);
    Ok(())
}
