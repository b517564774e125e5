//! Packs the NuGet package, and uses it as a stranger would: from a folder, outside the checkout.

mod bench;
mod guide;
mod package;
mod sdk;

use std::fs;
use std::path::{Path, PathBuf};

use acanim_dat_schema::sample;
use anyhow::{Context, Result};
use package::Package;
use sdk::Sdk;
use walkdir::WalkDir;

use crate::process::output_of;
use crate::products::Products;
use crate::{c, corpus_folder, workspace_root};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A corpus other than the project's own
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Also measures a query, a server's step and a frame from C#
    #[arg(long)]
    bench: bool,
    #[command(flatten)]
    products: Products,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let corpus = std::path::absolute(args.corpus.unwrap_or_else(corpus_folder))?;
    fs::read_dir(&corpus).with_context(|| format!("can't read the corpus {}", corpus.display()))?;
    let sdk = Sdk::new()?;

    let mut package = Package::pack(&sdk, &args.products.library()?)?;
    install(&sdk, &package.feed)?;
    print!("{}", output_of(sdk.program("Checks").arg("tests").arg(game_folder(&sdk)?))?);
    c::check_digest("C#", &output_of(sdk.program("Checks").arg("square"))?)?;
    print!("{}", output_of(sdk.program("Checks").arg("ace").arg(&corpus))?);
    for example in ["Client", "Server"] {
        println!("{}", output_of(&mut sdk.program(example))?.lines().last().unwrap_or_default());
    }
    if args.bench {
        bench::run(sdk.program("Checks").arg("bench").arg(&corpus))?;
    } else {
        guide::follow(&sdk, &mut package)?;
        check_format(&sdk)?;
    }
    println!("packed {}, for {}", package.file().display(), package.platforms);
    Ok(())
}

fn sources() -> PathBuf {
    workspace_root().join("bindings").join("dotnet")
}

/// A folder like the game's, copied from Windows, with the sample for its archive.
fn game_folder(sdk: &Sdk) -> Result<PathBuf> {
    let folder = sdk.folder().join("game");
    fs::create_dir(&folder)?;
    fs::write(folder.join("CLIENT_PORTAL.DAT"), sample::bytes()?)?;
    Ok(folder)
}

/// Copies the projects that use the package, without its source, and builds them.
fn install(sdk: &Sdk, feed: &Path) -> Result<()> {
    let sources = sources();
    let is_wanted = |name: &std::ffi::OsStr| !["Acanim", "bin", "obj"].iter().any(|it| name == *it);
    for entry in WalkDir::new(&sources).into_iter().filter_entry(|it| is_wanted(it.file_name())) {
        let entry = entry?;
        let copy = sdk.folder().join(entry.path().strip_prefix(&sources)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    for project in ["Checks", "Client", "Server"] {
        output_of(sdk.build("build").arg(project).arg("--source").arg(feed))?;
    }
    Ok(())
}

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
        let is_used =
            |name: &&str| "(),".chars().any(|end| code.contains(&format!(".{name}{end}")));
        let (called, uncalled): (Vec<_>, Vec<_>) = exports.partition(is_used);
        assert!(!called.is_empty() && uncalled.is_empty(), "{uncalled:?}");
    }

    #[test]
    fn the_manual_and_the_readme_show_the_code_that_is_tested() {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let client = read("Client/GameClient.cs");
        assert!(words(&read("../../docs/bindings.md")).contains(&words(&client)));
        let manual = read("../../docs/bindings.md");
        assert!(guide::programs(&read("README.md")).all(|program| manual.contains(program)));
    }
}
