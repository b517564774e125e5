//! Results, messages and files.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Serialize;

/// Writes to standard error. If that is closed there is nobody left to tell.
pub(crate) fn message(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// `count` and its noun, as in "1 part" and "2 parts".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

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
        Ok(writeln!(self.out, "{text}")?)
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.out.write_all(bytes)?)
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

/// Writes a whole file or nothing, and never onto one of the `inputs`.
pub(crate) fn save<'a>(
    path: &Path,
    bytes: &[u8],
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    // Comparing opens both files, which would block on a pipe.
    let is_output = |input: &&Path| {
        path.is_file() && input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
    };
    if let Some(input) = inputs.into_iter().find(is_output) {
        bail!("won't write over the input {}: choose another output file", input.display());
    }
    replace(path, bytes).with_context(|| format!("can't write {}", path.display()))?;
    message(format_args!("wrote {} ({})", path.display(), counted(bytes.len(), "byte")));
    Ok(())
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
