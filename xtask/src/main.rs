//! Checks and benchmarks for the workspace. Run them as `cargo xtask COMMAND`.

mod bench;
mod bindings;
mod blender;
mod c;
mod conformance;
mod dist;
mod dotnet;
mod e2e;
mod js;
mod layers;
mod manual;
mod platforms;
mod process;
mod products;
mod turns;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use products::Products;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Checks and benchmarks for the acanim workspace")]
enum Task {
    /// Checks that every crate, and every folder of the runtime, depends only on lower layers
    Layers,
    /// Replays other implementations' traces
    Conformance {
        /// Only this suite
        #[arg(value_parser = PossibleValuesParser::new(conformance::suite_names()))]
        suite: Option<String>,
        /// A corpus other than the project's own
        #[arg(long, value_name = "DIR")]
        corpus: Option<PathBuf>,
    },
    /// Measures the workloads of docs/performance.md
    Bench(bench::Args),
    /// Validates exported glTF and drives the player page; needs Node.js and Chromium
    E2e(Products),
    /// Poses an exported rig in the real Blender, then imports, packs and plays it; needs Python 3.11
    Blender(Products),
    /// Builds and runs a consumer of each crate, from its package and from git; then does `manual`
    DistCheck,
    /// Builds and runs the manual's Rust programs, each with the manifest that the manual gives
    Manual,
    /// Writes the C header and the C# declarations
    Bindings {
        /// Only fails if they are stale
        #[arg(long)]
        check: bool,
    },
    /// Compiles the C example and runs it; needs gcc, g++ and valgrind
    C(Products),
    /// Packs the NuGet package, installs it, and runs its tests, example and suite; needs .NET 8
    Dotnet(dotnet::Args),
    /// Packs the npm package, installs it, and tests it; needs Node.js, Chromium and a Rust for WebAssembly
    Js(js::Args),
    /// Checks that other platforms give the same bits, and builds their native libraries
    Platforms(platforms::Args),
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

fn corpus_folder() -> PathBuf {
    workspace_root().join("xtask").join("corpus")
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Layers => layers::run(),
        Task::Conformance { suite, corpus } => {
            conformance::run(&corpus.unwrap_or_else(corpus_folder), suite.as_deref())
        }
        Task::Bench(args) => bench::run(args),
        Task::E2e(products) => e2e::run(&products),
        Task::Blender(products) => blender::run(&products),
        Task::DistCheck => dist::run(),
        Task::Manual => manual::run(&workspace_root().join("target").join("manual")),
        Task::Bindings { check } => bindings::run(check),
        Task::C(products) => c::run(&products),
        Task::Dotnet(args) => dotnet::run(args),
        Task::Js(args) => js::run(args),
        Task::Platforms(args) => platforms::run(args),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
