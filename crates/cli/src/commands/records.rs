//! `acanim list`, `show` and `extract`.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::Path;

use acanim_dat_schema::{DataId, LoadError};
use anyhow::{Result, ensure};
use serde::Serialize;

use crate::args::{KindFilter, kind_name};
use crate::output::{self, Printer};
use crate::source::Source;

#[derive(Serialize)]
struct Listed {
    id: DataId,
    kind: &'static str,
    size: usize,
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {:<20} {:>9}", self.id, self.kind, self.size)
    }
}

pub(crate) fn list(
    source: &Source,
    filter: Option<KindFilter>,
    printer: &mut Printer,
) -> Result<()> {
    for entry in source.archive.entries()? {
        if filter.is_none_or(|KindFilter(kind)| kind == entry.id.kind()) {
            printer.item(&Listed {
                id: entry.id,
                kind: kind_name(entry.id.kind()),
                size: source.archive.unpacked_size(&entry)?,
            })?;
        }
    }
    Ok(())
}

pub(crate) fn show(source: &Source, id: DataId, printer: &mut Printer) -> Result<()> {
    let is_opaque = id.kind().is_none() && source.archive.entry(id)?.is_some();
    ensure!(
        !is_opaque,
        "record {id} is of a kind that acanim doesn't decode: `acanim extract` gives its bytes"
    );
    let record = source.assets.record(id).map_err(|error| source.named(error))?;
    printer.line(if printer.is_json() {
        serde_json::to_string(&record)?
    } else {
        serde_json::to_string_pretty(&record)?
    })
}

pub(crate) fn extract(
    source: &Source,
    id: DataId,
    file: Option<&Path>,
    printer: &mut Printer,
) -> Result<()> {
    let bytes = source.archive.read(id)?.ok_or_else(|| source.named(LoadError::NotFound(id)))?;
    match file {
        Some(file) => output::save(file, &bytes, source.archive.path()),
        None => {
            ensure!(
                !io::stdout().is_terminal(),
                "a record's bytes aren't text: pass -o FILE, or redirect the output"
            );
            printer.bytes(&bytes)
        }
    }
}
