//! Keeps up with the overlay's folder and the archive.
//!
//! They are looked at whenever the page asks, which it does a few times a second. Unlike the
//! system's notifications, that works for links, shared drives, and a folder that is replaced whole.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use acanim_dat_schema::{Archive, ArchiveFault, FileStamps, sample};
use anyhow::{Result, bail};
use serde::Serialize;
use ts_rs::TS;

use super::catalogue::Catalogue;
use super::editing::{History, Request, Undoable};
use crate::commands::view::source_name;
use crate::source::Source;

/// An editor's save is several steps. The files are read once they have been still for this long,
const SETTLING_TIME: Duration = Duration::from_millis(60);
/// or have been looked at this many times without that.
const MAX_LOOKS: usize = 5;

/// A page may outlast the program, so it learns all of this afresh each time it asks.
#[derive(Clone, Serialize, TS)]
pub(super) struct Status {
    /// Changes whenever the records do, and from one run of the program to the next.
    revision: u64,
    /// Why the files can't be read. The records are then the last that could be.
    error: Option<String>,
    source: String,
    /// The overlay's folder, as the user gave it.
    overlay: Option<String>,
    /// There is none without an overlay, which is what edits are written to.
    undoable: Option<Undoable>,
}

#[derive(Clone)]
pub(super) struct Current {
    pub(super) catalogue: Arc<Catalogue>,
    pub(super) status: Status,
}

pub(super) struct Live(Mutex<Latest>);

struct Latest {
    current: Current,
    /// The files as they were at the last attempt to read them.
    tried: Stamps,
    /// The archive's file as it was when it was opened.
    opened: Option<FileStamps>,
    history: History,
}

#[derive(PartialEq)]
struct Stamps {
    archive: Option<FileStamps>,
    overlay: Option<FileStamps>,
}

impl Live {
    pub(super) fn new(source: &Source) -> Result<Self> {
        // The files may have changed since `source` read them, so they are stamped and read again.
        let tried = Stamps::of(source);
        let status = Status {
            revision: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
            error: None,
            source: source_name(source, None),
            overlay: source.overlay_folder().map(|folder| folder.display().to_string()),
            undoable: source.overlay_folder().map(|_| Undoable::default()),
        };
        let catalogue = Arc::new(Catalogue::new(source.reloaded(reopened(&source.archive)?)?));
        let (current, opened) = (Current { catalogue, status }, tried.archive.clone());
        Ok(Self(Mutex::new(Latest { current, tried, opened, history: History::default() })))
    }

    /// The records, read afresh if a file has changed.
    pub(super) fn current(&self) -> Current {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.catch_up();
        latest.current.clone()
    }

    /// Carries out an edit, or takes one back. It goes by the files as they are now.
    pub(super) fn edit(&self, request: Request) -> Result<()> {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.catch_up();
        let Latest { current: Current { catalogue, status }, history, .. } = &mut *latest;
        // The last good records may not know which file an animation is in by now.
        if let Some(error) = &status.error {
            bail!("nothing is written while a file has a mistake: {error}");
        }
        let outcome = request.carry_out(&catalogue.source, history);
        status.undoable = Some(history.undoable());
        outcome
    }
}

impl Latest {
    fn catch_up(&mut self) {
        let source = &self.current.catalogue.source;
        let now = Stamps::of(source);
        let is_sound = self.current.status.error.is_none();
        if now != self.tried || is_sound && has_been_written_to(&source.archive) {
            // A change during the reading differs from these stamps, so the next call sees it.
            self.tried = now.settled(source);
            self.current.status.error = self.reload().err().map(|error| format!("{error:#}"));
        }
    }

    fn reload(&mut self) -> Result<()> {
        let Current { catalogue, status } = &mut self.current;
        let archive = &catalogue.source.archive;
        let is_same = self.tried.archive == self.opened && !has_been_written_to(archive);
        let archive = if is_same { archive.clone() } else { reopened(archive)? };
        *catalogue = Arc::new(catalogue.followed_by(catalogue.source.reloaded(archive)?));
        status.revision += 1;
        self.opened.clone_from(&self.tried.archive);
        Ok(())
    }
}

fn reopened(archive: &Arc<Archive>) -> Result<Arc<Archive>> {
    Ok(archive.path().map(Archive::open).transpose()?.map_or_else(|| archive.clone(), Arc::new))
}

/// Any look-up tells, even of a write that the file's stamps don't show.
fn has_been_written_to(archive: &Archive) -> bool {
    archive.entry(sample::HUMAN).is_err_and(|error| matches!(error.fault, ArchiveFault::Changed))
}

impl Stamps {
    fn of(source: &Source) -> Self {
        Self {
            archive: source.archive.path().map(FileStamps::of),
            overlay: source.overlay_folder().map(FileStamps::of),
        }
    }

    fn settled(mut self, source: &Source) -> Self {
        for _ in 0..MAX_LOOKS {
            thread::sleep(SETTLING_TIME);
            let again = Self::of(source);
            if again == self {
                break;
            }
            self = again;
        }
        self
    }
}
