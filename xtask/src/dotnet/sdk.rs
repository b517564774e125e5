//! Running `dotnet`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::output_of;

/// Runs `dotnet` in a scratch folder, with a cache of packages that is its own.
pub(super) struct Sdk(tempfile::TempDir);

impl Sdk {
    pub(super) fn new() -> Result<Self> {
        let sdk = Self(tempfile::tempdir()?);
        output_of(sdk.command().arg("--version")).context("this needs the .NET SDK, 8 or later")?;
        Ok(sdk)
    }

    pub(super) fn folder(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new("dotnet");
        command.current_dir(&self.0).env("NUGET_PACKAGES", self.folder().join("packages"));
        command.env("DOTNET_NOLOGO", "1").env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        command.env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
        command.env("MSBUILDDISABLENODEREUSE", "1");
        command
    }

    /// A command that builds, and leaves no server running.
    pub(super) fn build(&self, verb: &str) -> Command {
        let mut command = self.command();
        command.args([verb, "--configuration", "Release", "--disable-build-servers"]);
        command
    }

    pub(super) fn program(&self, project: &str) -> Command {
        let mut command = self.command();
        command.arg(format!("{project}/bin/Release/net8.0/{project}.dll"));
        // Cargo sets this, and the native library has to come from the package.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }
}
