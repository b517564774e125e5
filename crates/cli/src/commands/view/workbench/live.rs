//! Keeps up with the overlay's folder.
//!
//! The folder is listed whenever the page asks, which it does a few times a second. Unlike the
//! system's notifications, that works for links, shared drives, and a folder that is replaced whole.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::Serialize;

use super::catalogue::Catalogue;
use crate::source::Source;

/// An editor's save is several steps. The folder is read once it has been still for this long,
const SETTLING_TIME: Duration = Duration::from_millis(60);
/// or has been looked at this many times without that.
const MAX_LOOKS: usize = 5;

#[derive(Clone, Serialize)]
pub(super) struct Status {
    /// Changes whenever the records do, and from one run of the program to the next.
    revision: u64,
    /// Why the overlay can't be read. The records are then the last that could be.
    error: Option<String>,
}

#[derive(Clone)]
pub(super) struct Current {
    pub(super) catalogue: Arc<Catalogue>,
    pub(super) status: Status,
}

pub(super) struct Live {
    folder: Option<PathBuf>,
    /// With the listing that it was read from.
    latest: Mutex<(Current, Listing)>,
}

/// Each file's size and time of change, or `None` for a folder that can't be listed.
type Listing = Option<BTreeMap<OsString, Option<(u64, SystemTime)>>>;

impl Live {
    pub(super) fn new(source: &Source) -> Result<Self> {
        let folder = source.overlay_folder().map(Path::to_owned);
        let listing = folder.as_deref().and_then(list);
        let revision = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let catalogue = Arc::new(Catalogue::new(source.reloaded()?));
        let current = Current { catalogue, status: Status { revision, error: None } };
        Ok(Self { folder, latest: Mutex::new((current, listing)) })
    }

    /// The records, read afresh if the folder has changed.
    pub(super) fn current(&self) -> Current {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (current, listing) = &mut *latest;
        if let Some(folder) = &self.folder {
            let now = list(folder);
            if now != *listing {
                // A change during the reading differs from this listing, so the next call sees it.
                *listing = settled(folder, now);
                current.reload();
            }
        }
        current.clone()
    }
}

impl Current {
    fn reload(&mut self) {
        match self.catalogue.source.reloaded() {
            Ok(source) => {
                self.catalogue = Arc::new(Catalogue::new(source));
                self.status = Status { revision: self.status.revision + 1, error: None };
            }
            Err(error) => self.status.error = Some(format!("{error:#}")),
        }
    }
}

fn settled(folder: &Path, mut listing: Listing) -> Listing {
    for _ in 0..MAX_LOOKS {
        thread::sleep(SETTLING_TIME);
        let again = list(folder);
        if again == listing {
            break;
        }
        listing = again;
    }
    listing
}

/// Hidden files are left out, since editors rewrite their swap files as one types.
fn list(folder: &Path) -> Listing {
    let stamp = |path| fs::metadata(path).and_then(|it| Ok((it.len(), it.modified()?))).ok();
    let entries = fs::read_dir(folder).ok()?.flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    Some(shown.map(|entry| (entry.file_name(), stamp(entry.path()))).collect())
}
