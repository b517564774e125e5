//! What couldn't be drawn or played while a recording was made.

use acanim_appearance::LookError;
use acanim_client::CosmeticError;
use acanim_client::particles::ParticleError;
use acanim_dat_schema::{DataId, LoadError};

use super::Trouble;
use super::findings::{MAX_FINDINGS, Note};
use crate::output;
use crate::source::Source;

/// Each is kept once, with the record that it is about.
#[derive(Default)]
pub(super) struct Problems {
    listed: Vec<(String, Option<DataId>)>,
    has_more: bool,
}

impl Problems {
    pub(super) fn add(&mut self, text: String, record: Option<DataId>) {
        if self.listed.iter().any(|(listed, _)| *listed == text) {
            return;
        }
        // One about a limit is rare, and says more than yet another missing record.
        if self.listed.len() < MAX_FINDINGS
            || record.is_none() && self.listed.len() < 2 * MAX_FINDINGS
        {
            self.listed.push((text, record));
        } else {
            self.has_more = true;
        }
    }

    pub(super) fn add_look(&mut self, error: &LookError) {
        let record = if let LookError::Load(error) = error { record_of(error) } else { None };
        self.add(format!("something is left out: {error}"), record);
    }

    pub(super) fn add_cosmetic(&mut self, error: &CosmeticError) {
        match error {
            CosmeticError::Look(error) => self.add_look(error),
            CosmeticError::Particles(ParticleError::Load(cause)) => {
                self.add(format!("some particles are left out: {error}"), record_of(cause));
            }
            _ => self.add(format!("something is left out: {error}"), None),
        }
    }

    /// Adds those that `check` hasn't found already.
    pub(super) fn add_to(self, findings: &mut Vec<Note>, source: &Source, trouble: Trouble) {
        let more = self.has_more.then(|| ("still more is left out".to_owned(), None));
        let checked = findings.len();
        for (text, record) in self.listed.into_iter().chain(more) {
            if trouble == Trouble::Printed {
                output::message(format_args!("warning: {text}"));
            }
            if record.is_none_or(|id| !findings[..checked].iter().any(|note| note.names(id))) {
                let mut note = Note::warning(&text);
                note.records
                    .extend(record.filter(|&id| source.assets.contains(id).unwrap_or(false)));
                findings.push(note);
            }
        }
    }
}

fn record_of(error: &LoadError) -> Option<DataId> {
    match *error {
        LoadError::NotFound(id)
        | LoadError::WrongKind { id, .. }
        | LoadError::Unplayable { id, .. } => Some(id),
        LoadError::Decode(ref error) => Some(error.id),
        _ => None,
    }
}
