//! What `check` says of the records that are shown, and where each finding leads.

use std::collections::{BTreeMap, BTreeSet};

use acanim_dat_schema::records::{MotionKey, MotionTable};
use acanim_dat_schema::{AnimationId, DataId, MotionCommand, RecordKind};
use acanim_motiontable::{Place, lint};
use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::{About, Trouble};
use crate::commands::check::{Checker, Finding, related};
use crate::output;
use crate::source::Source;

/// Later findings are only counted.
pub(super) const MAX_FINDINGS: usize = 200;

#[derive(Serialize, TS)]
pub(super) struct Note {
    /// As `check` prints it.
    text: String,
    /// The record that it is in, and the animation that it is about.
    #[ts(type = "string[]")]
    pub(super) records: Vec<DataId>,
    /// The fields of the workbench's address that play its motion.
    #[ts(type = "Record<string, string> | null")]
    motion: Option<BTreeMap<&'static str, String>>,
}

impl Note {
    /// One that is about no record.
    fn plain(text: String) -> Self {
        Self { text, records: Vec::new(), motion: None }
    }

    pub(super) fn warning(text: &str) -> Self {
        Self::plain(format!("warning: {text}"))
    }

    /// Says that a page ends before its replay does, and leads to what follows.
    pub(super) fn rest_of_replay(seconds: f64, trouble: Trouble) -> Self {
        let from = format!("{:.1}", (seconds * 10.0).floor() / 10.0);
        let mut note = Self::warning(&format!(
            "the page has room for the replay only up to {from} s: --from {from} shows what follows"
        ));
        if trouble == Trouble::Printed {
            output::message(&note.text);
        }
        note.motion = Some(BTreeMap::from([("replay", from)]));
        note
    }

    pub(super) fn names(&self, id: DataId) -> bool {
        self.text.contains(&id.to_string())
    }

    fn of(finding: &Finding, table: Option<&MotionTable>, source: &Source) -> Self {
        let animation = finding.animation.map(DataId::from);
        let animation = animation.filter(|&id| source.assets.contains(id).unwrap_or(false));
        Self {
            text: finding.to_string(),
            records: [finding.id].into_iter().chain(animation).collect(),
            motion: table.zip(finding.entry).map(|(table, entry)| way_to(table, entry)),
        }
    }
}

/// Those about the animations that play come first, since a large table may have hundreds of others.
pub(super) fn of(
    source: &Source,
    about: &About,
    played: &BTreeSet<AnimationId>,
) -> Result<Vec<Note>> {
    let (assets, checker) = (&source.assets, Checker::new(source));
    // Whether a bare animation's hooks fire depends on the tables that play it.
    let users = related::tables_that_play(source, &about.animation.into_iter().collect())?;
    let tables = users.into_iter().map(DataId::from).chain(about.table);
    let tables = tables.filter_map(|id| assets.record_as::<MotionTable>(id).ok());
    let (mut notes, mut of_table) = (Vec::new(), Vec::new());
    for table in tables {
        let translated = assets.numbering().table_to_final(&table);
        for finding in lint(&table, assets).into_iter().map(Finding::from) {
            let note = Note::of(&finding, Some(&translated), source);
            if finding.animation.is_some_and(|id| played.contains(&id)) {
                notes.push(note);
            } else if Some(finding.id) == about.table {
                of_table.push(note);
            }
        }
    }

    let mut shown: Vec<DataId> =
        played.iter().map(|&id| id.into()).chain(about.records()).collect();
    shown.retain(|&id| Some(id) != about.table);
    let reached = checker.reached_from(&shown).into_iter();
    shown.extend(reached.filter(|id| id.kind() != Some(RecordKind::MotionTable)));
    let findings = shown.into_iter().flat_map(|id| checker.findings(id));
    notes.extend(findings.map(|finding| Note::of(&finding, None, source)).chain(of_table));

    if let more @ 1.. = notes.len().saturating_sub(MAX_FINDINGS) {
        notes.truncate(MAX_FINDINGS);
        notes.push(Note::plain(format!("and {more} more, which `acanim check` lists")));
    }
    Ok(notes)
}

/// A motion is shown from idle and back, which plays most links. One between two other cycles
/// needs a script.
fn way_to(table: &MotionTable, entry: Place) -> BTreeMap<&'static str, String> {
    let is_idle = |stance, motion| {
        let key = MotionKey::new(stance, motion);
        table.style_defaults.iter().any(|it| MotionKey::new(it.style, it.substate) == key)
    };
    let mut fields = BTreeMap::from([("table", table.id.to_string())]);
    let (stance, motion) = match entry {
        Place::Cycle(key) | Place::Modifier(key) => (key.stance(), key.motion()),
        Place::Link(key, to) => {
            let (stance, from) = (key.stance(), key.motion());
            let is_from_idle = from == MotionCommand::NONE || is_idle(stance, from);
            if is_from_idle && !to.is_stance() {
                (stance, to)
            } else if !is_from_idle && is_idle(stance, to) {
                (stance, from)
            } else {
                let start =
                    if is_from_idle { String::new() } else { format!("do {from}; wait 2\n") };
                fields.insert("script", format!("do {stance}; wait 1\n{start}do {to}"));
                return fields;
            }
        }
        Place::Stance(stance) => (stance, MotionCommand::NONE),
    };
    let named = [("stance", stance), ("motion", motion)].into_iter();
    let named = named.filter(|&(_, command)| command != MotionCommand::NONE);
    fields.extend(named.map(|(field, command)| (field, command.to_string())));
    fields
}
