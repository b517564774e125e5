//! What can go wrong when a motion is played.

use std::fmt::Display;

use acanim_motiontable::TimingError;
use acanim_runtime::WorldError;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Limit,
    NeverEnds,
    Mistimed,
}

pub(super) struct Trouble {
    pub(super) kind: Kind,
    pub(super) fault: String,
    pub(super) effect: &'static str,
}

impl Trouble {
    /// A library stopped or refused something.
    pub(super) fn limit(cause: impl Display) -> Self {
        let fault = format!("when it is played, {cause}");
        Self { kind: Kind::Limit, fault, effect: "part of the motion, or of its hooks, is dropped" }
    }

    /// One of the check's own limits was met.
    pub(super) fn unplayed(fault: String) -> Self {
        Self { kind: Kind::Limit, fault, effect: "the rest isn't checked" }
    }

    pub(super) fn never_ends(why: impl Display) -> Self {
        let fault = format!("when it is played, it never ends: {why}");
        Self { kind: Kind::NeverEnds, fault, effect: "the object is stuck in this motion" }
    }

    pub(super) fn mistimed(ended: f64, answer: impl Display) -> Self {
        let fault = format!(
            "when it is played, it ends at {ended:.3} s, but its timing query says {answer}"
        );
        Self {
            kind: Kind::Mistimed,
            fault,
            effect: "a server and its clients disagree on when it is done",
        }
    }
}

impl From<WorldError> for Trouble {
    fn from(error: WorldError) -> Self {
        Self::limit(error)
    }
}

impl From<TimingError> for Trouble {
    fn from(error: TimingError) -> Self {
        let fault = format!("when it is timed, {error}");
        Self { kind: Kind::Limit, fault, effect: "a server can't tell when it is done" }
    }
}
