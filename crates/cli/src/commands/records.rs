//! `acanim list` and `show`.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, IsTerminal};

use acanim_dat_schema::json::{self, Style};
use acanim_dat_schema::{DataId, Record};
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
        write!(f, "{}  {:<21} {:>9}", self.id, self.kind, self.size)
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
    if let Some(fault) = source.high_res_fault() {
        output::message(format_args!("warning: {fault}; its textures are left out"));
    }
    for (archive, entry) in source.entries()?.iter().filter(|(_, entry)| is_wanted(&entry.id)) {
        sizes.entry(entry.id).or_insert_with(|| {
            archive.unpacked_size(entry).unwrap_or_else(|error| {
                output::message(format_args!("warning: {error}; its stored size is listed"));
                entry.stored_size as usize
            })
        });
    }
    let mut wanted = sizes.into_iter().filter(|(id, _)| is_wanted(id));
    wanted.try_for_each(|(id, size)| printer.item(&Listed { id, kind: kind_name(id.kind()), size }))
}

pub(crate) fn show(source: &Source, id: DataId, printer: &mut Printer) -> Result<()> {
    let style = if printer.is_json() { Style::OneLine } else { Style::ForPeople };
    let text = json_of(source, id, style)?;
    printer.line(if io::stdout().is_terminal() { with_short_data(text) } else { text })
}

pub(super) fn json_of(source: &Source, id: DataId, style: Style) -> Result<String> {
    source.require_decodable(id)?;
    Record::check_size(id, source.size(id)?).map_err(|error| source.named(error.into()))?;
    let text = json::print(id, &source.bytes(id)?, source.assets.numbering(), style);
    text.map_err(|error| source.named(error.into()))
}

/// Pixels or samples would push the rest of their record off the screen.
fn with_short_data(mut text: String) -> String {
    const KEY: &str = "\n  \"data\": \"";
    const SHOWN: usize = 48;
    if let Some(start) = text.find(KEY).map(|at| at + KEY.len())
        && let Some(length) = text[start..].find('"').filter(|&length| length > 2 * SHOWN)
    {
        text.replace_range(start + SHOWN..start + length, "... (a file or a pipe gets all of it)");
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_long_data_is_cut_for_a_terminal() {
        let record = |length| format!("{{\n  \"data\": \"{}\"\n}}", "A".repeat(length));
        assert_eq!(super::with_short_data(record(96)), record(96));
        assert!(
            super::with_short_data(record(9999))
                .ends_with("A... (a file or a pipe gets all of it)\"\n}")
        );
    }
}
