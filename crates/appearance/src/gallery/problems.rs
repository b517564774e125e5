//! Reporting each problem once.

use std::collections::VecDeque;

use acanim_dat_schema::LoadError;
use rustc_hash::FxHashSet;

use crate::LookError;

/// How many problems are remembered. After that many, the oldest may be reported again.
const REMEMBERED: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Problems {
    waiting: VecDeque<LookError>,
    reported: FxHashSet<String>,
    /// Set whenever a record fails to load, even if that isn't reported.
    pub(super) lacked_a_record: bool,
}

impl Problems {
    /// Gives the value, or reports the error.
    pub(super) fn check<T>(&mut self, outcome: Result<T, impl Into<LookError>>) -> Option<T> {
        outcome.map_err(|error| self.report(error.into())).ok()
    }

    /// The same for a record whose failure needs no report here.
    pub(super) fn check_quietly<T>(&mut self, outcome: Result<T, LoadError>) -> Option<T> {
        self.lacked_a_record |= outcome.is_err();
        outcome.ok()
    }

    pub(super) fn report(&mut self, error: LookError) {
        self.lacked_a_record |= matches!(error, LookError::Load(_));
        if self.reported.len() == REMEMBERED {
            self.reported.clear();
        }
        if self.reported.insert(error.to_string()) {
            tracing::debug!(%error, "something can't be drawn");
            // A host that never asks mustn't run out of memory.
            self.waiting.drain(..self.waiting.len().saturating_sub(REMEMBERED));
            self.waiting.push_back(error);
        }
    }

    pub(super) fn pop(&mut self) -> Option<LookError> {
        self.waiting.pop_front()
    }
}
