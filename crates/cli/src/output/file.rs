//! Writing a file without destroying one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use acanim_dat_schema::Archive;
use anyhow::{Context, Result, bail, ensure};

use super::{CANT_PRINT, counted, message};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Inputs that no command has to name for itself: the records of overlays.
static PROTECTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Keeps every later [`save`] off these files.
pub(crate) fn protect<'a>(inputs: impl Iterator<Item = &'a Path>) {
    PROTECTED.lock().unwrap_or_else(PoisonError::into_inner).extend(inputs.map(Path::to_owned));
}

/// What to do when the output file is a DAT archive that isn't an input.
#[derive(Clone, Copy)]
pub(crate) enum OtherArchive {
    Keep,
    /// The same, for a command that has `--force`.
    KeepUnlessForced,
    Replace,
}

/// What a file is to hold, where that may be too much for memory.
#[derive(Clone, Copy)]
pub(crate) struct Content<'a> {
    pub(crate) size: u64,
    /// It may be called twice.
    pub(crate) write: &'a dyn Fn(&mut dyn Write) -> Result<()>,
}

/// Writes a whole file or nothing, and never onto one of the `inputs`, an overlay's record, another
/// archive or a read-only file. `-` is standard output.
pub(crate) fn save<'a>(
    path: &Path,
    bytes: &[u8],
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let content = Content { size: bytes.len() as u64, write: &|out| Ok(out.write_all(bytes)?) };
    save_stream(path, content, inputs, OtherArchive::Keep)
}

/// Like [`save`].
pub(crate) fn save_stream<'a>(
    path: &Path,
    content: Content<'_>,
    inputs: impl IntoIterator<Item = &'a Path>,
    other_archive: OtherArchive,
) -> Result<()> {
    if path == "-" {
        let mut out = io::stdout().lock();
        ensure!(
            !out.is_terminal(),
            "the output isn't for a terminal: pass -o FILE, or redirect it"
        );
        let written = (content.write)(&mut out).and_then(|()| Ok(out.flush()?));
        return written.map_err(|error| blame_output(error, CANT_PRINT.to_owned()));
    }
    // Only a plain file is looked into, since opening a pipe would block.
    if path.is_file() {
        refuse_inputs(path, inputs)?;
        refuse_read_only(path)?;
        match other_archive {
            OtherArchive::Keep => refuse_archive(path, content, "remove it first")?,
            OtherArchive::KeepUnlessForced => refuse_archive(path, content, "pass --force")?,
            OtherArchive::Replace => {}
        }
    }
    replace(path, content).map_err(|error| blame_output(error, cant_write(path)))?;
    message(format_args!("wrote {} ({})", path.display(), counted(content.size as usize, "byte")));
    Ok(())
}

fn cant_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}

/// An error in making the content already names its own file.
fn blame_output(error: anyhow::Error, blame: String) -> anyhow::Error {
    if error.is::<io::Error>() { error.context(blame) } else { error }
}

fn refuse_inputs<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let mut all = PROTECTED.lock().unwrap_or_else(PoisonError::into_inner).clone();
    all.extend(inputs.into_iter().map(Path::to_owned));
    let is_output =
        |input: &PathBuf| input.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
    if let Some(input) = all.into_iter().find(is_output) {
        bail!("won't write over the input {}: choose another output file", input.display());
    }
    Ok(())
}

/// Renaming onto a file asks only its folder's permission, so the file's own is asked here.
fn refuse_read_only(path: &Path) -> Result<()> {
    ensure!(
        !fs::metadata(path).with_context(|| cant_write(path))?.permissions().readonly(),
        "won't write over the read-only file {}: make it writable, or choose another output file",
        path.display()
    );
    File::options().write(true).open(path).map(drop).with_context(|| cant_write(path))
}

/// One slip of `-o` could otherwise cost the user the game's data, or what is left of it.
fn refuse_archive(path: &Path, content: Content<'_>, remedy: &str) -> Result<()> {
    let is_archive = File::open(path).and_then(Archive::is_recognised).with_context(|| {
        format!("won't write over {} without seeing that it is no DAT archive", path.display())
    })?;
    ensure!(
        !is_archive || already_holds(path, content),
        "won't write over the DAT archive {}: {remedy}, or choose another output file",
        path.display()
    );
    Ok(())
}

fn already_holds(path: &Path, content: Content<'_>) -> bool {
    /// Fails at the first byte that differs from the file's.
    struct Comparer(BufReader<File>);

    impl Write for Comparer {
        fn write(&mut self, new: &[u8]) -> io::Result<usize> {
            let mut old = vec![0; new.len()];
            self.0.read_exact(&mut old)?;
            if old == new { Ok(new.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    fs::metadata(path).is_ok_and(|file| file.len() == content.size)
        && File::open(path)
            .is_ok_and(|it| (content.write)(&mut Comparer(BufReader::new(it))).is_ok())
}

fn replace(path: &Path, content: Content<'_>) -> Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is to be written to, and not replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return (content.write)(&mut File::create(path)?);
    }
    let target = follow_links(path)?;
    let folder = target.parent().unwrap_or(Path::new("."));
    // Created here, since a temporary file of the usual kind would be private to its owner.
    let mut file = tempfile::Builder::new()
        .prefix(".acanim-")
        .make_in(folder, |path| File::create_new(path))?;
    (content.write)(file.as_file_mut())?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|error| error.error.into())
}

/// Where `path` leads, whether or not a file is there yet, so that a link stays a link.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}
