//! Wording for messages about what a user has mistyped, in a record's JSON or in the program's scripts.

use crate::MotionCommand;

/// How alike a known name and a slip have to be, from 0 to 1, for a message to offer it.
const LIKENESS: f64 = 0.8;

/// Enough of the user's text for a message, and nothing that a terminal would obey.
pub fn shortened(text: &str) -> String {
    text.chars().take(80).flat_map(char::escape_debug).collect()
}

/// The one of `names` that `slip` was probably meant to be.
fn nearest<N: AsRef<str>>(slip: &str, names: impl Iterator<Item = N>) -> Option<N> {
    let slip = shortened(slip).to_lowercase();
    let scored =
        names.map(|name| (strsim::jaro_winkler(&slip, &name.as_ref().to_lowercase()), name));
    let best = scored.max_by(|(first, _), (second, _)| first.total_cmp(second));
    best.filter(|(likeness, _)| *likeness >= LIKENESS).map(|(_, name)| name)
}

/// The end of a message about an unknown name: the nearest of `names`, or else all of them.
pub(crate) fn advice(slip: &str, names: &[&str]) -> String {
    match nearest(slip, names.iter()) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("those are {}", names.join(", ")),
    }
}

/// Says that `slip` names no motion, and offers the nearest name if one is near.
pub fn unknown_motion(slip: &str) -> String {
    let nearest = nearest(slip, MotionCommand::all().filter_map(MotionCommand::name));
    let advice = nearest.map_or(String::new(), |name| format!(": did you mean {name}?"));
    format!("unknown motion \"{}\"{advice}", shortened(slip))
}
