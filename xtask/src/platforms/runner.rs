//! Running the digest's program on each platform. Each function returns the line that it printed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{DIGEST, MINGW};
use crate::process::{cargo, output_of};
use crate::workspace_root;

/// Runs a module's `main`, and prints the line that it has left in its memory.
const RUN_WASM: &str = r"
const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
const { main, memory } = new WebAssembly.Instance(module).exports;
process.exitCode = main();
console.log(Buffer.from(memory.buffer).toString('latin1').match(/digest of the sample [0-9a-f]{32},.*/)[0]);
";

/// Wine 8 lacks the library from which Rust seeds its hash maps. An older call does the same job.
const RANDOM_BYTES: &str = "
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(BYTE *to, SIZE_T size) { return RtlGenRandom(to, size); }
";

/// A command for a program, or an error that names the Debian package which has it.
pub(super) fn require((program, package): (&str, &str)) -> Result<Command> {
    let found = Command::new(program).arg("--version").output();
    found.with_context(|| format!("can't run {program}: on Debian, install {package}"))?;
    Ok(Command::new(program))
}

pub(super) fn with_scalar_math() -> Result<String> {
    let arguments = ["run", "--quiet", "--package", DIGEST, "--features", "glam/scalar-math"];
    output_of(cargo(workspace_root()).args(arguments))
}

pub(super) fn node(module: &Path) -> Result<String> {
    output_of(require(("node", "nodejs"))?.args(["--eval", RUN_WASM]).arg(module))
}

pub(super) fn qemu(program: &Path) -> Result<String> {
    let mut qemu = require(("qemu-aarch64", "qemu-user"))?;
    output_of(qemu.args(["-L", "/usr/aarch64-linux-gnu"]).arg(program))
}

pub(super) fn wine(program: &Path) -> Result<String> {
    let source = program.with_file_name("bcryptprimitives.c");
    fs::write(&source, RANDOM_BYTES)?;
    let library = source.with_extension("dll");
    output_of(require(MINGW)?.arg("-shared").arg(source).arg("-o").arg(library))?;
    let mut wine = require(("wine", "wine and wine64"))?;
    // Its own folder of settings, and no offer to download Mono or Gecko.
    wine.env("WINEPREFIX", program.with_file_name("wine")).env("WINEDEBUG", "-all");
    output_of(wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=").arg(program))
}
