//! What a suite has to say about itself for its cases to be read and replayed.

use acanim_csequence::Reading;
use acanim_dat_schema::Assets;
use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::compare::{self, Rules};

/// One kind of case. A value of the type is a case in play.
///
/// `Header` and `Operation` must deny unknown fields. Give an operation without arguments empty
/// braces, since serde lets unknown keys through on unit variants.
pub(super) trait Suite: Sized + 'static {
    /// The header's `suite`.
    const NAME: &str;
    /// The keys of a step that hold its results. All the others make up its operation.
    const EXPECTED: &[&str];
    /// The lists among those that a step leaves out when they are empty.
    const LISTS: &[&str] = &[];
    /// The tolerances, and what a step may leave uncompared.
    const RULES: Rules = Rules::USUAL;

    /// The header's keys other than `case`, `suite`, `dat` and `source`.
    type Header: DeserializeOwned;
    type Operation: DeserializeOwned;

    fn start(header: &Self::Header, assets: &Assets) -> Result<Self>;

    /// Returns an object of the results, laid out as the corpus has them.
    fn play(&mut self, operation: &Self::Operation) -> Result<Value>;

    /// Plays a step, and fails with the first result that differs.
    fn check(&mut self, operation: &Self::Operation, expected: &Value) -> Result<()> {
        compare::compare(&Self::RULES, expected, &self.play(operation)?)
    }
}

/// A kind of case that takes one line, and needs no header and no archive.
pub(super) struct LineSuite {
    pub(super) name: &'static str,
    /// The key by which its lines are known.
    pub(super) key: &'static str,
    /// Fails with the first value of a line that differs.
    pub(super) check: fn(&Value) -> Result<()>,
}

/// How a header spells a [`Reading`].
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ReadingName {
    Whole,
    Inset,
}

impl From<ReadingName> for Reading {
    fn from(name: ReadingName) -> Self {
        match name {
            ReadingName::Whole => Self::Whole,
            ReadingName::Inset => Self::Inset,
        }
    }
}
