//! Results, messages and files.

mod draft;
mod file;
mod together;

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Context, Result};
pub(crate) use file::{Content, OtherArchive, protect, protect_piped, save, save_stream};
use serde::Serialize;
pub(crate) use together::save_together;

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
