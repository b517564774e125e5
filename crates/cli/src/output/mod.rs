//! Results, messages and files.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;

use acanim_dat_schema::{Archive, ArchiveFault};
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

/// Writes to standard error. If that is closed there is nobody left to tell.
pub(crate) fn message(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// `count` and its noun, as in "1 part" and "2 parts".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A failure that is shown only by the exit code, since the reader has stopped listening.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub(crate) struct QuietFailure;

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

const CANT_PRINT: &str = "can't write to standard output";

/// Standard output, as text or as JSON Lines.
pub(crate) struct Printer {
    out: BufWriter<Stdout>,
    json: bool,
}

impl Printer {
    pub(crate) fn new(json: bool) -> Self {
        Self { out: BufWriter::new(io::stdout()), json }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Prints one result, in whichever form was asked for.
    pub(crate) fn item(&mut self, item: &(impl Display + Serialize)) -> Result<()> {
        if self.json { self.line(serde_json::to_string(item)?) } else { self.line(item) }
    }

    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        writeln!(self.out, "{text}").context(CANT_PRINT)
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.out.flush().context(CANT_PRINT)
    }
}

/// Writes a whole file or nothing, and never onto one of the `inputs` or another archive. `-` is
/// standard output.
pub(crate) fn save<'a>(
    path: &Path,
    bytes: &[u8],
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    if path == "-" {
        ensure!(
            !io::stdout().is_terminal(),
            "the output isn't for a terminal: pass -o FILE, or redirect it"
        );
        return io::stdout()
            .write_all(bytes)
            .and_then(|()| io::stdout().flush())
            .context(CANT_PRINT);
    }
    // Comparing opens both files, which would block on a pipe.
    let is_output = |input: &&Path| {
        path.is_file() && input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
    };
    if let Some(input) = inputs.into_iter().find(is_output) {
        bail!("won't write over the input {}: choose another output file", input.display());
    }
    ensure!(
        !is_another_archive(path, bytes),
        "won't write over the DAT archive {}: remove it first, or choose another output file",
        path.display()
    );
    replace(path, bytes).with_context(|| format!("can't write {}", path.display()))?;
    message(format_args!("wrote {} ({})", path.display(), counted(bytes.len(), "byte")));
    Ok(())
}

/// One slip of `-o` could otherwise cost the user the game's data.
fn is_another_archive(path: &Path, bytes: &[u8]) -> bool {
    let is_archive = || {
        Archive::open(path)
            .map_or_else(|error| matches!(error.fault, ArchiveFault::OtherArchive(_)), |_| true)
    };
    let is_the_same = || {
        fs::metadata(path).is_ok_and(|it| it.len() == bytes.len() as u64)
            && fs::read(path).is_ok_and(|old| old == bytes)
    };
    path.is_file() && is_archive() && !is_the_same()
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is to be written to, and not replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    // A link stays a link.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(Path::new("."));
    // Created here, since a temporary file of the usual kind would be private to its owner.
    let mut file = tempfile::Builder::new()
        .prefix(".acanim-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|error| error.error)
}
