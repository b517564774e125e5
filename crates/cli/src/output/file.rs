//! Writing a file without destroying one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use acanim_dat_schema::Archive;
use anyhow::{Context, Result, bail, ensure};

use super::draft::Draft;
use super::{CANT_PRINT, counted, message};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Inputs that no command has to name for itself: the records of overlays.
static PROTECTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Keeps every later [`save`] off these files.
pub(crate) fn protect<'a>(inputs: impl Iterator<Item = &'a Path>) {
    PROTECTED.lock().unwrap_or_else(PoisonError::into_inner).extend(inputs.map(Path::to_owned));
}

/// The script that came on standard input, or as an argument.
static PIPED: OnceLock<String> = OnceLock::new();

/// Keeps every later [`save`] off a file that holds this script. A pipe doesn't say which file it
/// came from, so the file is known by its words.
pub(crate) fn protect_piped(script: &str) {
    PIPED.get_or_init(|| script.to_owned());
}

/// What to do when the output file is a DAT archive that isn't an input.
#[derive(Clone, Copy)]
pub(crate) enum OtherArchive<'a> {
    /// With what the user can do about it.
    Keep(&'a str),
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
    save_stream(path, content, inputs, OtherArchive::Keep("remove it first"))
}

/// Like [`save`].
pub(crate) fn save_stream<'a>(
    path: &Path,
    content: Content<'_>,
    inputs: impl IntoIterator<Item = &'a Path>,
    other_archive: OtherArchive<'_>,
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
        refuse_piped_script(path)?;
        if let OtherArchive::Keep(remedy) = other_archive {
            refuse_archive(path, content, remedy)?;
        }
    }
    replace(path, content).map_err(|error| blame_output(error, cant_write(path)))?;
    message(format_args!("wrote {} ({})", path.display(), counted(content.size as usize, "byte")));
    Ok(())
}

pub(super) fn cant_write(path: &Path) -> String {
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

fn refuse_piped_script(path: &Path) -> Result<()> {
    let Some(piped) = PIPED.get().filter(|piped| !piped.trim().is_empty()) else { return Ok(()) };
    // Windows PowerShell's pipe changes line ends, and turns what isn't ASCII into question marks.
    let letters = |text: &str| text.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    // No file that this script came from is longer, in any encoding.
    let (most, mut bytes) = (4 * piped.len() as u64 + 4, Vec::new());
    let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    ensure!(
        read.is_err() || letters(&crate::script::decode(&bytes)) != letters(piped),
        "won't write over the input {}: choose another output file",
        path.display()
    );
    Ok(())
}

/// Renaming onto a file asks only its folder's permission, so the file's own is asked here.
pub(super) fn refuse_read_only(path: &Path) -> Result<()> {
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

pub(super) fn replace(path: &Path, content: Content<'_>) -> Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is to be written to, and not replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return (content.write)(&mut File::create(path)?);
    }
    let target = follow_links(path)?;
    let folder = target.parent().unwrap_or(Path::new("."));
    let mut draft = Draft::new(folder)?;
    (content.write)(&mut draft.file)?;
    if let Some(existing) = existing {
        draft.file.set_permissions(existing.permissions())?;
    }
    Ok(draft.replace(&target)?)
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
