//! `acanim list`, `show` and `extract`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use acanim_dat_schema::DataId;
use acanim_dat_schema::json::{self, Style};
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
    let is_wanted = |id: &DataId| filter.is_none_or(|KindFilter(kind)| kind == id.kind());
    let mut sizes =
        BTreeMap::from_iter(source.overlay_files().map(|file| (file.id(), file.size())));
    for entry in source.archive.entries()?.iter().filter(|entry| is_wanted(&entry.id)) {
        sizes.entry(entry.id).or_insert_with(|| {
            source.archive.unpacked_size(entry).unwrap_or_else(|error| {
                output::message(format_args!("warning: {error}; its stored size is listed"));
                entry.stored_size as usize
            })
        });
    }
    let mut wanted = sizes.into_iter().filter(|(id, _)| is_wanted(id));
    wanted.try_for_each(|(id, size)| printer.item(&Listed { id, kind: kind_name(id.kind()), size }))
}

pub(crate) fn show(source: &Source, id: DataId, printer: &mut Printer) -> Result<()> {
    source.require_decodable(id)?;
    let style = if printer.is_json() { Style::OneLine } else { Style::ForPeople };
    let text = json::print(id, &source.bytes(id)?, source.assets.numbering(), style);
    printer.line(text.map_err(|error| source.named(error.into()))?)
}

pub(crate) fn extract(source: &Source, id: DataId, file: &Path) -> Result<()> {
    output::save(file, &source.bytes(id)?, source.archive.path())
}
