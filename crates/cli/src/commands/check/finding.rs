//! One line of the report.

use std::fmt;

use acanim_dat_schema::{AnimationId, DataId};
use acanim_motiontable::Place;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Serialize)]
pub(crate) struct Finding {
    pub(super) severity: Severity,
    pub(crate) id: DataId,
    /// Where in the record, unless it is about all of it.
    pub(super) place: Option<String>,
    pub(super) fault: String,
    /// What a player would see.
    pub(super) effect: &'static str,
    /// The place, if it is an entry of a motion table,
    #[serde(skip)]
    pub(crate) entry: Option<Place>,
    /// and the animation of that entry that it is about.
    #[serde(skip)]
    pub(crate) animation: Option<AnimationId>,
}

impl Finding {
    pub(super) fn warning(
        id: impl Into<DataId>,
        fault: impl Into<String>,
        effect: &'static str,
    ) -> Self {
        let (severity, id, fault) = (Severity::Warning, id.into(), fault.into());
        Self { severity, id, place: None, fault, effect, entry: None, animation: None }
    }

    pub(super) fn error(id: impl Into<DataId>, fault: String, effect: &'static str) -> Self {
        Self { severity: Severity::Error, ..Self::warning(id, fault, effect) }
    }

    pub(super) fn at(self, place: impl ToString) -> Self {
        Self { place: Some(place.to_string()), ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl From<acanim_motiontable::Finding> for Finding {
    fn from(finding: acanim_motiontable::Finding) -> Self {
        Self {
            severity: match finding.fault.severity() {
                acanim_motiontable::Severity::Warning => Severity::Warning,
                acanim_motiontable::Severity::Error => Severity::Error,
            },
            id: finding.table.into(),
            place: Some(finding.place.to_string()),
            fault: finding.fault.to_string(),
            effect: finding.fault.effect(),
            entry: Some(finding.place),
            animation: finding.fault.animation(),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { severity, id, place, fault, effect, .. } = self;
        let severity = if *severity == Severity::Error { "error" } else { "warning" };
        let kind = id.kind().map_or("record".to_owned(), |kind| kind.to_string());
        let place = place.as_ref().map_or(String::new(), |place| format!(", {place}"));
        write!(f, "{severity}: {kind} {id}{place}: {fault}; {effect}")
    }
}
