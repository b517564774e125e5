//! The end of `check --play`. It holds only counts and ids, so that anyone can pass it on.

use std::collections::BTreeSet;
use std::fmt;

use acanim_csequence::Reading;
use acanim_dat_schema::{DataId, Numbering};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::output::counted;

/// The ids in one line of the summary. The rest are counted.
const MAX_LISTED_IDS: usize = 6;

/// How often something was found, and in which records.
#[derive(Clone, Default)]
pub(super) struct Tally {
    count: usize,
    ids: BTreeSet<DataId>,
}

impl Tally {
    pub(super) fn add(&mut self, id: impl Into<DataId>, count: usize) {
        self.count += count;
        self.ids.insert(id.into());
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn has(&self, id: impl Into<DataId>) -> bool {
        self.ids.contains(&id.into())
    }

    fn listed(&self) -> impl Iterator<Item = &DataId> {
        self.ids.iter().take(MAX_LISTED_IDS)
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Tally", 3)?;
        fields.serialize_field("count", &self.count)?;
        fields.serialize_field("records", &self.ids.len())?;
        fields.serialize_field("ids", &self.listed().collect::<Vec<_>>())?;
        fields.end()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>6}", self.count)?;
        for (index, id) in self.listed().enumerate() {
            write!(f, "{} {id}", if index == 0 { " in" } else { "," })?;
        }
        match self.ids.len().saturating_sub(MAX_LISTED_IDS) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Summary {
    version: &'static str,
    #[serde(serialize_with = "as_text")]
    numbering: Numbering,
    #[serde(serialize_with = "as_text")]
    pub(super) reading: Reading,
    pub(super) records: usize,
    /// The tables that loaded, all their motions, and those of them that were played.
    pub(super) tables: usize,
    pub(super) motions: usize,
    pub(super) played: usize,
    pub(super) frames: u64,
    pub(super) limit: Tally,
    pub(super) never_ends: Tally,
    pub(super) mistimed: Tally,
    pub(super) unreachable: Tally,
    pub(super) unloadable_tables: Tally,
    pub(super) errors: Tally,
    pub(super) warnings: Tally,
}

impl Summary {
    pub(super) fn new(numbering: Numbering, reading: Reading) -> Self {
        Self { version: env!("CARGO_PKG_VERSION"), numbering, reading, ..Self::default() }
    }
}

fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// The summary as the report's last item, under a key that no finding has.
#[derive(Serialize)]
pub(super) struct Closing {
    pub(super) summary: Summary,
}

impl fmt::Display for Closing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let it @ Summary { version, numbering, reading, played, frames, .. } = &self.summary;
        writeln!(f, "summary: acanim {version}, {numbering} numbering, {reading} reading")?;
        write!(
            f,
            "  checked {}; played {played} of {} in {}, for {}",
            counted(it.records, "record"),
            counted(it.motions, "motion"),
            counted(it.tables, "table"),
            counted(*frames as usize, "frame"),
        )?;
        let lines = [
            ("meet a limit", &it.limit),
            ("never end", &it.never_ends),
            ("end at another time", &it.mistimed),
            ("can't be reached", &it.unreachable),
            ("tables that don't load", &it.unloadable_tables),
            ("errors in all", &it.errors),
            ("warnings in all", &it.warnings),
        ];
        lines.iter().try_for_each(|(label, tally)| write!(f, "\n  {label:<22} {tally}"))
    }
}
