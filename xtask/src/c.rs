//! Builds the native library, and runs the C example against it. The tools are Linux's.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{cargo, output_of};
use crate::{layers, workspace_root};

const STRICT: [&str; 6] = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"];

/// Makes a release build of the shared library, and returns its path.
pub(crate) fn build_library() -> Result<PathBuf> {
    let root = workspace_root();
    output_of(cargo(root).args(["build", "--release", "--quiet", "--package", "acanim-capi"]))?;
    let folder = layers::metadata(root)?.target_directory.join("release");
    Ok(folder.join(format!("{DLL_PREFIX}acanim_capi{DLL_SUFFIX}")).into())
}

pub(crate) fn run() -> Result<()> {
    let (library, scratch) = (build_library()?, tempfile::tempdir()?);
    let (capi, program) = (workspace_root().join("crates/capi"), scratch.path().join("example"));
    let folder = library.parent().context("the library is in a folder")?;

    let mut as_cpp = Command::new("g++");
    as_cpp.args(STRICT).args(["-std=c++11", "-fsyntax-only", "-x", "c++", "include/acanim.h"]);
    output_of(as_cpp.current_dir(&capi))?;

    let mut compile = Command::new("gcc");
    compile.args(STRICT).args(["-std=c99", "-g", "-fanalyzer", "-Iinclude", "examples/example.c"]);
    compile.arg("-L").arg(folder).args(["-lacanim_capi", "-o"]).arg(&program);
    output_of(compile.current_dir(&capi))?;

    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=1", "--leak-check=full"]).arg(&program);
    print!("{}", output_of(valgrind.env("LD_LIBRARY_PATH", folder))?);
    println!("the header is clean as C and as C++, and valgrind finds no fault or leak");
    Ok(())
}
