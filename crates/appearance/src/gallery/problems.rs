//! Reporting each problem once.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::LookError;

/// How many problems are remembered. After that many, the oldest may be reported again.
const REMEMBERED: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Problems {
    waiting: VecDeque<LookError>,
    reported: FxHashSet<String>,
}

impl Problems {
    /// Gives the value, or reports the error.
    pub(super) fn check<T>(&mut self, outcome: Result<T, impl Into<LookError>>) -> Option<T> {
        outcome.map_err(|error| self.report(error.into())).ok()
    }

    pub(super) fn report(&mut self, error: LookError) {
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
