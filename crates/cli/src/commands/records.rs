//! `acanim list`, `show` and `extract`.

use std::fmt;
use std::path::Path;

use acanim_dat_schema::{DataId, LoadError};
use anyhow::Result;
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
    let mut entries = source.archive.entries()?;
    entries.retain(|entry| filter.is_none_or(|KindFilter(kind)| kind == entry.id.kind()));
    for entry in entries {
        let size = source.archive.unpacked_size(&entry).unwrap_or_else(|error| {
            output::message(format_args!("warning: {error}; its stored size is listed"));
            entry.stored_size as usize
        });
        printer.item(&Listed { id: entry.id, kind: kind_name(entry.id.kind()), size })?;
    }
    Ok(())
}

pub(crate) fn show(source: &Source, id: DataId, printer: &mut Printer) -> Result<()> {
    source.require_decodable(id)?;
    let record = source.assets.record(id).map_err(|error| source.named(error))?;
    printer.line(if printer.is_json() {
        serde_json::to_string(&record)?
    } else {
        serde_json::to_string_pretty(&record)?
    })
}

pub(crate) fn extract(source: &Source, id: DataId, file: &Path) -> Result<()> {
    let bytes = source.archive.read(id)?.ok_or_else(|| source.named(LoadError::NotFound(id)))?;
    output::save(file, &bytes, source.archive.path())
}
