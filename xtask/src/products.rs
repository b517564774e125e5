//! The program and the native library, for the checks that use them from outside.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::process::{cargo, output_of};
use crate::{layers, workspace_root};

#[derive(clap::Args)]
pub(crate) struct Products {
    /// Checks what is already built in this folder [default: a new release build]
    #[arg(long, value_name = "DIR")]
    built: Option<PathBuf>,
}

impl Products {
    pub(crate) fn program(&self) -> Result<PathBuf> {
        self.file("acanim", &format!("acanim{EXE_SUFFIX}"))
    }

    pub(crate) fn library(&self) -> Result<PathBuf> {
        self.file("acanim-capi", &format!("{DLL_PREFIX}acanim_capi{DLL_SUFFIX}"))
    }

    fn file(&self, package: &str, name: &str) -> Result<PathBuf> {
        let file = match &self.built {
            Some(folder) => std::path::absolute(folder.join(name))?,
            None => build_release(package)?.join(name),
        };
        ensure!(file.is_file(), "there is no {}", file.display());
        Ok(file)
    }
}

/// Returns the folder that the build is in.
fn build_release(package: &str) -> Result<PathBuf> {
    let root = workspace_root();
    output_of(cargo(root).args(["build", "--release", "--quiet", "--package", package]))?;
    Ok(layers::metadata(root)?.target_directory.join("release").into())
}
