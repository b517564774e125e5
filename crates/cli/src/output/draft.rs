//! A file that is being written beside the one that it will replace. It doesn't outlive the program.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::message;

const PREFIX: &str = ".acanim-";
const RANDOM_LETTERS: usize = 6;
/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// The drafts that exist now. Whoever makes, renames or removes one holds this lock.
static CURRENT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn current() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Draft {
    pub(super) file: File,
    path: PathBuf,
}

impl Draft {
    pub(super) fn new(folder: &Path) -> io::Result<Self> {
        remove_on_interruption();
        remove_abandoned(folder);
        let mut current = current();
        // Created here, since a temporary file of the usual kind would be private to its owner.
        let (file, path) = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .disable_cleanup(true)
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        current.insert(path.to_path_buf());
        // Where there are no locks, `remove_abandoned` gets none either, and leaves the file alone.
        _ = file.try_lock();
        Ok(Self { file, path: path.to_path_buf() })
    }

    /// Unlike tempfile's `persist`, `rename` also replaces a file that is open on Windows.
    pub(super) fn replace(self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let mut current = current();
        fs::rename(&self.path, target)?;
        current.remove(&self.path);
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut current = current();
        if current.remove(&self.path) {
            remove(&self.path);
        }
    }
}

fn remove(path: &Path) {
    if let Err(error) = fs::remove_file(path) {
        message(format_args!("warning: can't remove {}: {error}", path.display()));
    }
}

fn remove_on_interruption() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let handler = || {
            let current = current();
            current.iter().for_each(|path| remove(path));
            std::process::exit(INTERRUPTED);
        };
        if let Err(error) = ctrlc::set_handler(handler) {
            message(format_args!("warning: Ctrl-C would leave a hidden file behind: {error}"));
        }
    });
}

/// Clears up after a run that was killed outright. A draft that is still being written is locked
/// before it gets its first byte.
fn remove_abandoned(folder: &Path) {
    let is_a_draft = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        name.len() == PREFIX.len() + RANDOM_LETTERS
            && name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
    };
    for draft in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_a_draft) {
        if File::open(draft.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(draft.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn two_drafts_at_once_each_replace_their_own_file() {
        let folder = tempfile::tempdir().unwrap();
        let drafts = ["a", "b"].map(|name| (name, Draft::new(folder.path()).unwrap()));
        for (name, mut draft) in drafts {
            draft.file.write_all(name.as_bytes()).unwrap();
            draft.replace(&folder.path().join(name)).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), name);
        }
    }
}
