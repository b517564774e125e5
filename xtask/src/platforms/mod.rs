//! Gets the digest of `xtask/digest` from other platforms, and builds their native libraries.

mod runner;
mod toolchain;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
pub(crate) use toolchain::Toolchain;

use crate::workspace_root;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only these [default: all]
    platforms: Vec<Platform>,
    /// The Rust for other targets: a folder with bin/cargo [default: this one]
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Platform {
    /// This machine, with glam's vector instructions off
    ScalarMath,
    /// WebAssembly, under Node.js
    Wasm,
    /// x86-64 Windows, under Wine
    Windows,
    /// 64-bit ARM Linux, under qemu
    Arm,
}

/// Another platform, as Rust names it.
struct Target {
    triple: &'static str,
    /// The linker, and the Debian package that has it.
    linker: Option<(&'static str, &'static str)>,
}

const WASM: Target = Target { triple: "wasm32-unknown-unknown", linker: None };
const MINGW: (&str, &str) = ("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64");
const WINDOWS: Target = Target { triple: "x86_64-pc-windows-gnu", linker: Some(MINGW) };
const ARM: Target = Target {
    triple: "aarch64-unknown-linux-gnu",
    linker: Some(("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross")),
};

const DIGEST: &str = "acanim-digest";
const CAPI: &str = "acanim-capi";

pub(crate) fn run(args: Args) -> Result<()> {
    let expected = fs::read_to_string(workspace_root().join("xtask/digest/expected.txt"))?;
    let toolchain = Toolchain::new(args.toolchain)?;
    let all = Platform::value_variants();
    let mut differing: Vec<&Platform> = Vec::new();
    for platform in if args.platforms.is_empty() { all } else { &args.platforms } {
        let actual = digest_on(*platform, &toolchain).with_context(|| format!("{platform:?}"))?;
        println!("{platform:?}: {}", actual.trim_end());
        differing.extend((actual.trim_end() != expected.trim_end()).then_some(platform));
    }
    ensure!(differing.is_empty(), "{differing:?} should give the {}", expected.trim_end());
    println!("each gives the digest that is held");
    Ok(())
}

fn digest_on(platform: Platform, toolchain: &Toolchain) -> Result<String> {
    match platform {
        Platform::ScalarMath => runner::with_scalar_math(),
        Platform::Wasm => {
            runner::node(&toolchain.build(&WASM, &[DIGEST])?.join("acanim-digest.wasm"))
        }
        Platform::Windows => {
            let folder = toolchain.build(&WINDOWS, &[DIGEST, CAPI])?;
            keep_for_package(folder.join("acanim_capi.dll"), "win-x64")?;
            runner::wine(&folder.join("acanim-digest.exe"))
        }
        Platform::Arm => {
            let folder = toolchain.build(&ARM, &[DIGEST, CAPI])?;
            keep_for_package(folder.join("libacanim_capi.so"), "linux-arm64")?;
            runner::qemu(&folder.join(DIGEST))
        }
    }
}

/// Puts a native library where `cargo xtask dotnet` packs it, under .NET's name for its platform.
fn keep_for_package(library: PathBuf, runtime: &str) -> Result<()> {
    let folder = workspace_root().join("target/runtimes").join(runtime).join("native");
    let kept = folder.join(library.file_name().context("a library has a name")?);
    fs::create_dir_all(&folder)?;
    fs::copy(&library, &kept).with_context(|| format!("can't copy {}", library.display()))?;
    println!("built {}", kept.display());
    Ok(())
}
