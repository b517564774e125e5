//! Building for another target.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::runner::require;
use super::{Target, WASM};
use crate::process::output_of;
use crate::workspace_root;

pub(crate) struct Toolchain {
    sysroot: PathBuf,
}

impl Toolchain {
    pub(crate) fn new(folder: Option<PathBuf>) -> Result<Self> {
        let rustc = folder.map_or("rustc".into(), |folder| folder.join("bin/rustc"));
        let sysroot = output_of(Command::new(rustc).args(["--print", "sysroot"]))?;
        Ok(Self { sysroot: sysroot.trim_end().into() })
    }

    fn has(&self, component: impl AsRef<Path>) -> bool {
        self.sysroot.join("lib/rustlib").join(component).exists()
    }

    /// Makes a release build of the packages, and returns the folder that it is in.
    pub(super) fn build(&self, target: &Target, packages: &[&str]) -> Result<PathBuf> {
        self.build_in("target/platforms", target, packages, "")
    }

    /// Makes the module of a package with WebAssembly's vector instructions.
    pub(crate) fn build_with_simd(&self, package: &str) -> Result<PathBuf> {
        let folder = self.build_in("target/js", &WASM, &[package], "-Ctarget-feature=+simd128")?;
        Ok(folder.join(package.replace('-', "_")).with_extension("wasm"))
    }

    fn build_in(
        &self,
        folder: &str,
        target: &Target,
        packages: &[&str],
        flags: &str,
    ) -> Result<PathBuf> {
        let (triple, folder) = (target.triple, workspace_root().join(folder));
        let mut cargo = Command::new(self.sysroot.join("bin/cargo"));
        cargo.current_dir(workspace_root()).env("RUSTC", self.sysroot.join("bin/rustc"));
        cargo.args(["build", "--quiet", "--release", "--target", triple]);
        cargo.arg("--target-dir").arg(&folder);
        cargo.args(packages.iter().flat_map(|package| ["--package", package]));
        cargo.envs((!flags.is_empty()).then_some(("RUSTFLAGS", flags)));
        if !self.has(triple) {
            ensure!(
                self.has("src/rust/library"),
                "this Rust has no {triple}: run `rustup target add {triple}`, or pass --toolchain \
                 with one that has that target or rust-src"
            );
            // Building the standard library from its source is still an unstable option.
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
        }
        if let Some(tool @ (linker, _)) = target.linker {
            require(tool)?;
            cargo.arg("--config").arg(format!("target.{triple}.linker='{linker}'"));
        }
        output_of(&mut cargo)?;
        Ok(folder.join(triple).join("release"))
    }
}
