//! One line of the report.

use std::fmt;

use acanim_dat_schema::DataId;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Severity {
    Warning,
    Error,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    pub(super) severity: Severity,
    pub(super) id: DataId,
    /// Where in the record, unless it is about all of it.
    pub(super) place: Option<String>,
    pub(super) fault: String,
    /// What a player would see.
    pub(super) effect: &'static str,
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
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { severity, id, place, fault, effect } = self;
        let severity = if *severity == Severity::Error { "error" } else { "warning" };
        let kind = id.kind().map_or("record".to_owned(), |kind| kind.to_string());
        let place = place.as_ref().map_or(String::new(), |place| format!(", {place}"));
        write!(f, "{severity}: {kind} {id}{place}: {fault}; {effect}")
    }
}
