//! A case's steps, in the types of its suite.

use acanim_dat_schema::Assets;
use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

use super::suite::Suite;

/// The keys and values on one line of a file.
pub(super) type Fields = Map<String, Value>;

/// A case of any suite.
pub(super) trait Trace {
    fn add_step(&mut self, line: usize, fields: Fields) -> Result<()>;

    fn is_empty(&self) -> bool;

    /// Stops at the first difference, after which the rest would differ too.
    fn replay(&self, assets: &Assets) -> Result<()>;
}

/// A suite without its type, so that all can stand in one list.
pub(super) struct AnySuite {
    pub(super) name: &'static str,
    /// Begins a case, from the keys of its header that are the suite's own.
    pub(super) begin: fn(Fields) -> Result<Box<dyn Trace>>,
    #[cfg(test)]
    pub(super) expected: &'static [&'static str],
}

impl AnySuite {
    pub(super) const fn of<S: Suite>() -> Self {
        Self {
            name: S::NAME,
            begin: |fields| {
                let header = serde_json::from_value(fields.into())?;
                Ok(Box::new(TraceOf::<S> { header, steps: Vec::new() }))
            },
            #[cfg(test)]
            expected: S::EXPECTED,
        }
    }
}

struct TraceOf<S: Suite> {
    header: S::Header,
    steps: Vec<Step<S>>,
}

struct Step<S: Suite> {
    line: usize,
    operation: S::Operation,
    expected: Value,
}

impl<S: Suite> Trace for TraceOf<S> {
    fn add_step(&mut self, line: usize, fields: Fields) -> Result<()> {
        let (mut expected, operation): (Fields, Fields) =
            fields.into_iter().partition(|(key, _)| S::EXPECTED.contains(&key.as_str()));
        for &list in S::LISTS {
            expected.entry(list).or_insert(json!([]));
        }
        let operation = serde_json::from_value(operation.into())
            .with_context(|| format!("not a step of suite {}", S::NAME))?;
        self.steps.push(Step { line, operation, expected: expected.into() });
        Ok(())
    }

    fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    fn replay(&self, assets: &Assets) -> Result<()> {
        let mut player = S::start(&self.header, assets).context("header")?;
        for (number, step) in (1..).zip(&self.steps) {
            player
                .check(&step.operation, &step.expected)
                .with_context(|| format!("step {number} (line {})", step.line))?;
        }
        Ok(())
    }
}
