//! Uses the crates as a stranger would: outside the checkout, from their packages and from git.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Package};

use crate::process::{cargo, output_of, slashed, write_manifest};
use crate::{layers, manual, workspace_root};

const PROGRAM: &str = "acanim";

/// Where a consumer gets the crates.
struct Source {
    name: &'static str,
    /// The keys of a dependency on any of them.
    dependency: String,
    /// Arguments for every Cargo command.
    cargo_args: Vec<String>,
    install_args: Vec<String>,
}

pub(crate) fn run() -> Result<()> {
    let metadata = layers::metadata(workspace_root())?;
    let packages: Vec<&Package> =
        metadata.packages.iter().filter(|package| package.publish.is_none()).collect();
    let scratch = tempfile::tempdir()?;
    let target = scratch.path().join("target");
    for source in [from_packages(&metadata, &packages, scratch.path())?, from_git(scratch.path())?]
    {
        let folder = scratch.path().join(source.name);
        for package in packages.iter().filter(|package| package.name != PROGRAM) {
            run_consumer(package, &source, &folder.join(package.name.as_str()), &target)?;
            println!("{}: the examples of {} run", source.name, package.name);
        }
        install_and_play(&source, &folder, &target)?;
        println!("{}: {PROGRAM} installs and plays", source.name);
    }
    manual::run(&target)
}

/// Unpacks what `cargo package` makes, and has it stand in for the registry.
fn from_packages(metadata: &Metadata, packages: &[&Package], scratch: &Path) -> Result<Source> {
    output_of(cargo(workspace_root()).args([
        "package",
        "--workspace",
        "--quiet",
        "--allow-dirty",
        "--no-verify",
    ]))?;
    let version = &packages.first().context("the workspace has no packages")?.version;
    let unpacked = |name: &str| slashed(&scratch.join(format!("{name}-{version}")));
    let mut cargo_args = Vec::new();
    for name in packages.iter().map(|package| package.name.as_str()) {
        let file =
            metadata.target_directory.join("package").join(format!("{name}-{version}.crate"));
        output_of(Command::new("tar").arg("xzf").arg(file).current_dir(scratch))?;
        if name != PROGRAM {
            cargo_args.push(format!("--config=patch.crates-io.{name}.path={:?}", unpacked(name)));
        }
    }
    let install_args = vec!["--path".to_owned(), unpacked(PROGRAM)];
    Ok(Source {
        name: "packages",
        dependency: format!("version = \"{version}\""),
        cargo_args,
        install_args,
    })
}

/// A clone of the latest commit.
fn from_git(scratch: &Path) -> Result<Source> {
    let clone = scratch.join("clone");
    output_of(Command::new("git").args(["clone", "--quiet"]).arg(workspace_root()).arg(&clone))?;
    let url = format!("file:///{}", slashed(&clone).trim_start_matches('/'));
    let install_args = ["--git", &url, PROGRAM].map(str::to_owned).into();
    Ok(Source {
        name: "git",
        dependency: format!("git = {url:?}"),
        cargo_args: Vec::new(),
        install_args,
    })
}

/// Builds each of the crate's examples as a program of its own. As the crates' READMEs say, that
/// needs only the crate and the sample archive.
fn run_consumer(package: &Package, source: &Source, folder: &Path, target: &Path) -> Result<()> {
    let examples: Vec<_> = package.targets.iter().filter(|target| target.is_example()).collect();
    ensure!(!examples.is_empty(), "{} has no example", package.name);
    let (name, keys) = (&package.name, &source.dependency);
    let sample = r#"features = ["sample"]"#;
    let dependencies = match package.features.contains_key("sample") {
        true => format!("{name} = {{ {keys}, {sample} }}\n"),
        false => format!("{name} = {{ {keys} }}\nacanim-dat-schema = {{ {keys}, {sample} }}\n"),
    };
    let programs = write_manifest(folder, &format!("[dependencies]\n{dependencies}"))?;
    for example in examples {
        fs::copy(&example.src_path, programs.join(format!("{}.rs", example.name)))?;
        let mut run = cargo(folder);
        run.args(["run", "--quiet", "--bin", &example.name, "--target-dir"]).arg(target);
        let printed = output_of(run.args(&source.cargo_args))?;
        ensure!(!printed.is_empty(), "{}'s example {} printed nothing", package.name, example.name);
    }
    Ok(())
}

fn install_and_play(source: &Source, folder: &Path, target: &Path) -> Result<()> {
    let mut install = cargo(folder);
    // From git it would take the workspace's profile, and build every dependency again, optimised.
    install.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    install
        .args(["install", "--quiet", "--debug", "--root"])
        .arg(folder)
        .arg("--target-dir")
        .arg(target);
    output_of(install.args(&source.install_args).args(&source.cargo_args))?;
    let program: PathBuf = folder.join("bin").join(PROGRAM);
    let timeline =
        output_of(Command::new(program).arg("play").env_remove("ACANIM_DAT").current_dir(folder))?;
    ensure!(timeline.contains("RunForward"), "`acanim play` printed no timeline:\n{timeline}");
    Ok(())
}
