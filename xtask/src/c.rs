//! Runs the C programs against the native library. The tools are Linux's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::output_of;
use crate::products::Products;
use crate::workspace_root;

const STRICT: [&str; 6] = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"];
const EXAMPLES: [&str; 4] = ["client", "server", "viewer", "example"];

pub(crate) fn run(products: &Products) -> Result<()> {
    let (library, scratch) = (products.library()?, tempfile::tempdir()?);
    let folder = library.parent().context("the library is in a folder")?;

    let mut as_cpp = Command::new("g++");
    as_cpp.args(STRICT).args(["-std=c++11", "-fsyntax-only", "-x", "c++", "include/acanim.h"]);
    output_of(as_cpp.current_dir(capi()))?;

    for example in EXAMPLES {
        let program = compile(&format!("examples/{example}.c"), folder, scratch.path())?;
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--error-exitcode=1", "--leak-check=full"]);
        valgrind.arg("--suppressions=tests/valgrind.supp").arg(program).current_dir(capi());
        let printed = output_of(valgrind.env("LD_LIBRARY_PATH", folder))?;
        println!("{example}.c: {}", printed.lines().last().unwrap_or_default());
    }
    println!("the header is clean as C and as C++, and valgrind finds no fault or leak");

    let mut square = Command::new(compile("tests/square.c", folder, scratch.path())?);
    check_digest("C", &output_of(square.env("LD_LIBRARY_PATH", folder))?)
}

fn capi() -> PathBuf {
    workspace_root().join("crates/capi")
}

/// Returns the program, which replaces any earlier one.
fn compile(source: &str, library_folder: &Path, scratch: &Path) -> Result<PathBuf> {
    let (mut compile, program) = (Command::new("gcc"), scratch.join("program"));
    compile.args(STRICT).args(["-std=c99", "-g", "-fanalyzer", "-Iinclude", source]);
    compile.arg("-L").arg(library_folder).args(["-lacanim_capi", "-o"]).arg(&program);
    output_of(compile.current_dir(capi()))?;
    Ok(program)
}

/// Compares another language's digest of the town square with Rust's, which a test keeps in a file.
pub(crate) fn check_digest(language: &str, printed: &str) -> Result<()> {
    let digests = fs::read_to_string(workspace_root().join("xtask/digest/expected.txt"))?;
    let (own, rust) = (printed.trim(), digests.split_whitespace().last().unwrap_or_default());
    ensure!(own == rust, "{language} gives the town square the digest {own}, but Rust {rust}");
    println!("{language} gives the town square the same digest as Rust, {rust}");
    Ok(())
}
