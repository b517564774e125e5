//! Packing the NuGet package, with the native libraries that are up to date.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{Sdk, sources};
use crate::process::output_of;
use crate::workspace_root;

const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// Builds are numbered in seconds from this moment, in 2023. NuGet takes only 31 bits.
const FIRST_SECOND: u64 = 1_700_000_000;

pub(super) struct Package {
    /// The folder that it is in.
    pub(super) feed: PathBuf,
    /// The platforms of its native libraries, in words.
    pub(super) platforms: String,
    /// NuGet never looks again at a version that it has cached, so each packing needs a new one.
    build: u64,
}

impl Package {
    /// `library` is this machine's native library.
    pub(super) fn pack(sdk: &Sdk, library: &Path) -> Result<Self> {
        let (root, runtimes) = (workspace_root(), sdk.folder().join("runtimes"));
        let mut libraries = fresh_libraries(&root.join("target/runtimes"), last_change(root)?)?;
        libraries.retain(|(platform, _)| *platform != own_platform());
        libraries.insert(0, (own_platform(), library.to_owned()));
        let mut platforms = Vec::new();
        for (platform, library) in libraries {
            let folder = runtimes.join(&platform).join("native");
            fs::create_dir_all(&folder)?;
            fs::copy(&library, folder.join(library.file_name().context("it has no name")?))?;
            platforms.push(match glibc_floor(&fs::read(&library)?) {
                Some(minor) => format!("{platform} (glibc 2.{minor} or later)"),
                None => platform,
            });
        }
        let feed = root.join("target").join("nuget");
        let mut package = Self { feed, platforms: platforms.join(" and "), build: 0 };
        package.write(sdk, &[])?;
        Ok(package)
    }

    /// Packs the same files as a newer build.
    pub(super) fn pack_again(&mut self, sdk: &Sdk) -> Result<()> {
        self.write(sdk, &["--no-build"])
    }

    pub(super) fn version(&self) -> String {
        format!("{RELEASE}.{}", self.build)
    }

    pub(super) fn file(&self) -> PathBuf {
        self.feed.join(format!("Acanim.{}.nupkg", self.version()))
    }

    fn write(&mut self, sdk: &Sdk, options: &[&str]) -> Result<()> {
        let second = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();
        self.build = second.saturating_sub(FIRST_SECOND).max(self.build + 1);
        let mut pack = sdk.build("pack");
        pack.arg(sources().join("Acanim")).args(options);
        pack.args([
            format!("-p:Version={RELEASE}"),
            format!("-p:PackageVersion={}", self.version()),
        ]);
        // MSBuild reads these as properties.
        pack.env("AcanimRuntimes", sdk.folder().join("runtimes"));
        pack.env("AcanimPlatforms", &self.platforms);
        pack.arg("--artifacts-path").arg(sdk.folder().join("artifacts"));
        output_of(pack.arg("--output").arg(&self.feed))?;
        self.remove_older_builds()
    }

    fn remove_older_builds(&self) -> Result<()> {
        for entry in fs::read_dir(&self.feed)? {
            let (name, path) = entry.map(|it| (it.file_name(), it.path()))?;
            let name = name.to_string_lossy();
            let version = name.strip_prefix("Acanim.").and_then(|it| it.strip_suffix(".nupkg"));
            if version.is_some_and(|it| it.starts_with(char::is_numeric) && it != self.version()) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

/// .NET's name for this machine's platform.
pub(super) fn own_platform() -> String {
    let system = OS.replace("windows", "win").replace("macos", "osx");
    format!("{system}-{}", ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"))
}

/// When anything that the native library may be built from was last changed.
fn last_change(root: &Path) -> Result<SystemTime> {
    let inputs = ["crates", "Cargo.toml", "Cargo.lock"].map(|it| WalkDir::new(root.join(it)));
    let mut times = inputs.into_iter().flatten().map(|it| anyhow::Ok(it?.metadata()?.modified()?));
    times.try_fold(UNIX_EPOCH, |latest, time| Ok(latest.max(time?)))
}

/// The libraries that `cargo xtask platforms` has built since `changed`, each with its platform.
fn fresh_libraries(runtimes: &Path, changed: SystemTime) -> Result<Vec<(String, PathBuf)>> {
    let mut libraries = Vec::new();
    let files = WalkDir::new(runtimes).min_depth(3).max_depth(3).sort_by_file_name();
    for file in files.into_iter().flatten() {
        let platform = file.path().strip_prefix(runtimes)?.iter().next().unwrap_or_default();
        let platform = platform.to_string_lossy().into_owned();
        if file.metadata()?.modified()? >= changed {
            libraries.push((platform, file.into_path()));
        } else if platform != own_platform() {
            println!("left out {platform}: the code has changed since `xtask platforms` built it");
        }
    }
    Ok(libraries)
}

/// The highest N of the versions `GLIBC_2.N` that a library names, and so needs.
fn glibc_floor(library: &[u8]) -> Option<u32> {
    let names = library.split(|&byte| byte == 0).filter_map(|name| name.strip_prefix(b"GLIBC_2."));
    names.filter_map(|rest| str::from_utf8(rest).ok()?.split('.').next()?.parse().ok()).max()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_library_that_is_older_than_the_code_is_left_out() {
        let (runtimes, changed) = (tempfile::tempdir().unwrap(), SystemTime::now());
        let minute = Duration::from_secs(60);
        for (platform, built) in [("win-x64", changed - minute), ("linux-arm64", changed + minute)]
        {
            let folder = runtimes.path().join(platform).join("native");
            fs::create_dir_all(&folder).unwrap();
            fs::File::create(folder.join("library")).unwrap().set_modified(built).unwrap();
        }
        let fresh = fresh_libraries(runtimes.path(), changed).unwrap();
        assert_eq!(fresh.iter().map(|it| &it.0).collect::<Vec<_>>(), ["linux-arm64"]);
    }

    #[test]
    fn the_floor_is_the_newest_glibc_that_is_named() {
        assert_eq!(glibc_floor(b"\0GLIBC_2.2.5\0GLIBC_2.34\0GLIBC_2.9\0"), Some(34));
        assert_eq!(glibc_floor(b"\0KERNEL32.dll\0"), None);
    }
}
