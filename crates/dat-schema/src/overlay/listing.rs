//! The files under a folder, and how to tell that one of them has changed.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxBuildHasher;
use walkdir::{DirEntry, WalkDir};

use super::{OverlayError, OverlayFault};

/// Everything in `folder` and its subfolders that isn't hidden. It is in order of name, so that the
/// same mistake comes first on every system.
pub(super) fn paths_under(folder: &Path) -> Result<Vec<PathBuf>, OverlayError> {
    fs::read_dir(folder).map_err(|error| OverlayFault::Io(error).at(folder))?;
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut paths = Vec::new();
    for found in walk.into_iter().filter_entry(|entry| !is_hidden(entry)) {
        match found {
            Ok(entry) => paths.push(entry.into_path()),
            // A link back to a folder above it leads to nothing new.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path().map(Path::to_owned) {
                // A link that leads nowhere matters only if it is named as a record.
                Some(path) if !path.is_dir() => paths.push(path),
                path => {
                    let error = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    return Err(OverlayFault::Io(error).at(path.as_deref().unwrap_or(folder)));
                }
            },
        }
    }
    Ok(paths)
}

fn is_hidden(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const HIDDEN: u32 = 2;
        if entry.metadata().is_ok_and(|it| it.is_dir() && it.file_attributes() & HIDDEN != 0) {
            return true;
        }
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// What can be seen of a file without reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    status_changed: (i64, i64),
    /// Tells two files apart, whatever their names. There is none while the file can't be opened.
    identity: Option<u64>,
}

impl Stamp {
    /// `None` for anything but a plain file.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(Metadata::is_file)?;
        let handle = same_file::Handle::from_path(path).ok();
        Some(Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            status_changed: status_changed(&metadata),
            identity: handle.map(|handle| FxBuildHasher.hash_one(handle)),
        })
    }
}

/// This time moves on even when a copy puts the other one back.
#[cfg(unix)]
fn status_changed(metadata: &Metadata) -> (i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn status_changed(_: &Metadata) -> (i64, i64) {
    (0, 0)
}

/// The state of an overlay's folder, or of one file, for a host that reloads what is edited.
///
/// Two of these differ if a file was written, replaced, added, removed or made readable in between.
/// Hidden files don't count, since editors rewrite their swap files as one types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileStamps(Option<BTreeMap<PathBuf, Option<Stamp>>>);

impl FileStamps {
    /// Looks at a file, or at every file under a folder, and reads none of them.
    pub fn of(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let paths = if path.is_dir() { paths_under(path).ok() } else { Some(vec![path.into()]) };
        let stamped = |path: PathBuf| (path.clone(), Stamp::of(&path));
        Self(paths.map(|paths| paths.into_iter().map(stamped).collect()))
    }
}
