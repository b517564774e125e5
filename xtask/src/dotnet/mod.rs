//! Packs the NuGet package, and uses it as a stranger would: from a folder, outside the checkout.

mod bench;

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::process::output_of;
use crate::products::Products;
use crate::{corpus_folder, workspace_root};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A corpus other than the project's own
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Also measures a query and a frame from C#
    #[arg(long)]
    bench: bool,
    #[command(flatten)]
    products: Products,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let corpus = std::path::absolute(args.corpus.unwrap_or_else(corpus_folder))?;
    fs::read_dir(&corpus).with_context(|| format!("can't read the corpus {}", corpus.display()))?;
    let sdk = Sdk(tempfile::tempdir()?);
    output_of(sdk.command().arg("--version")).context("this needs the .NET SDK, 8 or later")?;

    keep_native_library(&args.products.library()?)?;
    let feed = pack(&sdk)?;
    println!("packed {}", feed.join(format!("Acanim.{VERSION}.nupkg")).display());
    install(&sdk, &feed)?;

    print!("{}", output_of(sdk.program("Checks").arg("tests"))?);
    print!("{}", output_of(&mut sdk.program("Client"))?);
    print!("{}", output_of(sdk.program("Checks").arg("ace").arg(&corpus))?);
    if args.bench {
        return bench::run(sdk.program("Checks").arg("bench").arg(&corpus));
    }
    check_format(&sdk)
}

/// Runs `dotnet` in a scratch folder.
struct Sdk(tempfile::TempDir);

impl Sdk {
    fn command(&self) -> Command {
        let mut command = Command::new("dotnet");
        // With the usual cache, an older package of the same version would be used.
        command.current_dir(&self.0).env("NUGET_PACKAGES", self.0.path().join("packages"));
        command.env("DOTNET_NOLOGO", "1").env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        command.env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
        // MSBuild reads this as a property.
        command.env("AcanimVersion", VERSION);
        command
    }

    /// A command that builds, and leaves no server running.
    fn build(&self, verb: &str) -> Command {
        let mut command = self.command();
        command.args([verb, "--configuration", "Release", "--disable-build-servers"]);
        command
    }

    fn program(&self, project: &str) -> Command {
        let mut command = self.command();
        command.arg(format!("{project}/bin/Release/net8.0/{project}.dll"));
        // Cargo sets this, and the native library has to come from the package.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }
}

fn sources() -> PathBuf {
    workspace_root().join("bindings").join("dotnet")
}

/// Puts this machine's library beside any that `cargo xtask platforms` has built.
fn keep_native_library(library: &Path) -> Result<()> {
    let system = OS.replace("windows", "win").replace("macos", "osx");
    let processor = ARCH.replace("x86_64", "x64").replace("aarch64", "arm64");
    let folder = workspace_root().join(format!("target/runtimes/{system}-{processor}/native"));
    fs::create_dir_all(&folder)?;
    fs::copy(library, folder.join(library.file_name().context("a library has a name")?))?;
    Ok(())
}

/// Returns the folder that the package is in.
fn pack(sdk: &Sdk) -> Result<PathBuf> {
    let feed = workspace_root().join("target").join("nuget");
    let mut pack = sdk.build("pack");
    pack.arg(sources().join("Acanim")).arg(format!("-p:Version={VERSION}"));
    pack.arg("--artifacts-path").arg(sdk.0.path().join("artifacts"));
    output_of(pack.arg("--output").arg(&feed))?;
    Ok(feed)
}

/// Copies the projects that use the package, without its source, and builds them.
fn install(sdk: &Sdk, feed: &Path) -> Result<()> {
    let sources = sources();
    let is_wanted = |name: &std::ffi::OsStr| !["Acanim", "bin", "obj"].iter().any(|it| name == *it);
    for entry in WalkDir::new(&sources).into_iter().filter_entry(|it| is_wanted(it.file_name())) {
        let entry = entry?;
        let copy = sdk.0.path().join(entry.path().strip_prefix(&sources)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    output_of(sdk.command().args(["nuget", "add", "source"]).arg(feed).args(CONFIG))?;
    for project in ["Client", "Checks"] {
        output_of(sdk.build("build").arg(project))?;
    }
    Ok(())
}

const CONFIG: [&str; 2] = ["--configfile", "nuget.config"];

/// The builds have already run the analyzers and the rules of style.
fn check_format(sdk: &Sdk) -> Result<()> {
    let mut format = sdk.command();
    format.args(["format", "whitespace", "--verify-no-changes", "--folder"]).arg(sources());
    output_of(&mut format)?;
    println!("the C# is formatted, and the analyzers have no warning");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(path: &str) -> String {
        fs::read_to_string(sources().join(path)).unwrap()
    }

    #[test]
    fn the_package_calls_every_export() {
        let files = WalkDir::new(sources().join("Acanim")).into_iter().map(Result::unwrap);
        let code: String = files
            .filter(|file| file.path().extension().is_some_and(|it| it == "cs"))
            .map(|file| fs::read_to_string(file.path()).unwrap())
            .collect();
        let declarations = read("Acanim/Generated/Native.g.cs");
        let exports = declarations.split([' ', '(']).filter(|word| word.starts_with("acanim_"));
        let (called, uncalled): (Vec<_>, Vec<_>) =
            exports.partition(|name| code.contains(&format!("Native.{name}(")));
        assert!(!called.is_empty() && uncalled.is_empty(), "{uncalled:?}");
    }

    #[test]
    fn the_manual_shows_the_switch_that_is_tested() {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let switch = read("Checks/AceSwitch.cs");
        let (_comment, code) = switch.split_once('\n').unwrap();
        assert!(words(&read("../../docs/server.md")).contains(&words(code)));
    }
}
