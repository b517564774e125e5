//! A file that is being written beside the one that it will replace. It doesn't outlive the program.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::message;

const PREFIX: &str = ".acanim-";
const RANDOM_LETTERS: usize = 6;
/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// The draft that exists now. Whoever makes, renames or removes it holds this lock.
static CURRENT: Mutex<Option<PathBuf>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<PathBuf>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// There is one at a time.
pub(super) struct Draft {
    pub(super) file: File,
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
        *current = Some(path.to_path_buf());
        // Where there are no locks, `remove_abandoned` gets none either, and leaves the file alone.
        _ = file.try_lock();
        Ok(Self { file })
    }

    /// Unlike tempfile's `persist`, `rename` also replaces a file that is open on Windows.
    pub(super) fn replace(self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let mut current = current();
        current.iter().try_for_each(|path| fs::rename(path, target))?;
        *current = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        remove(&mut current());
    }
}

fn remove(current: &mut Option<PathBuf>) {
    if let Some(path) = current.take()
        && let Err(error) = fs::remove_file(&path)
    {
        message(format_args!("warning: can't remove {}: {error}", path.display()));
    }
}

fn remove_on_interruption() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let handler = || {
            let mut current = current();
            remove(&mut current);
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
