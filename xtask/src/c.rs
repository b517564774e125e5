//! Runs the C example against the native library. The tools are Linux's.

use std::process::Command;

use anyhow::{Context, Result};

use crate::process::output_of;
use crate::products::Products;
use crate::workspace_root;

const STRICT: [&str; 6] = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"];

pub(crate) fn run(products: &Products) -> Result<()> {
    let (library, scratch) = (products.library()?, tempfile::tempdir()?);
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
