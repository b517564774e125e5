//! What `import` tells its user: what it took, and what it had to leave.

use std::fmt::Display;

use acanim_dat_schema::{AnimationId, Frame, MotionCommand};

use super::file::{KEYFRAMES_PER_SECOND, Take, listed};
use super::slot::Slot;
use crate::output::message;

/// A cycle whose last pose is further from its first than either of these visibly jumps.
const SEAM_METRES: f32 = 0.005;
const SEAM_DEGREES: f32 = 1.0;
/// More animations than this, as in a whole stance, are only counted.
const MAX_NAMES: usize = 8;

/// They are held back until the files are written, so that a failure prints only its error.
#[derive(Default)]
pub(super) struct Remarks {
    facts: Vec<String>,
    warnings: Vec<String>,
}

impl Remarks {
    pub(super) fn of_take(take: &Take<'_>) -> Self {
        let mut remarks = Self::default();
        match take.others.len() {
            0 => {}
            1..=MAX_NAMES => {
                let names = listed(take.others.iter().map(String::as_str));
                remarks.say(format_args!("left out the file's other animations: {names}"));
            }
            many => remarks.say(format_args!("left out the file's {many} other animations")),
        }
        if take.overlaps {
            remarks.say("where two takes key the same thing, the later --take counts");
        }
        if take.has_other_channels {
            remarks.warn("left out the keys of other objects, and of shape keys");
        }
        if take.cast.root.is_none() {
            remarks.warn("no node is named root, so the object stays at the scene's origin");
        }
        let is_whole = |ratio: f64| (ratio - ratio.round()).abs() < 0.01;
        let keyframes = f64::from(KEYFRAMES_PER_SECOND);
        let is_odd = |&rate: &f64| !is_whole(rate / keyframes) && !is_whole(keyframes / rate);
        if let Some(rate) = take.keys_per_second().filter(is_odd) {
            remarks.say(format_args!(
                "resampled from {rate:.0} keys a second. To lose nothing, set Blender to \
                 {keyframes} fps before it imports the object"
            ));
        }
        remarks
    }

    pub(super) fn say(&mut self, text: impl Display) {
        self.facts.push(text.to_string());
    }

    pub(super) fn warn(&mut self, text: impl Display) {
        self.warnings.push(text.to_string());
    }

    /// Says `text` of some parts, unless there are none.
    pub(super) fn warn_of_parts(&mut self, parts: &[usize], text: &str) {
        if !parts.is_empty() {
            self.warn(format_args!("{}: {text}", part_list(parts)));
        }
    }

    /// A table may have these motions, but the keys for them play the opposite one in reverse.
    pub(super) fn of_motion(&mut self, motion: MotionCommand) {
        let opposite = match motion {
            MotionCommand::WALK_BACKWARDS => MotionCommand::WALK_FORWARD,
            MotionCommand::TURN_LEFT => MotionCommand::TURN_RIGHT,
            MotionCommand::SIDE_STEP_LEFT => MotionCommand::SIDE_STEP_RIGHT,
            _ => return,
        };
        self.warn(format_args!(
            "players won't see it: for {motion}, the game plays {opposite} in reverse"
        ));
    }

    /// Says what will play the animation: the motion that was asked for, and any that already do.
    pub(super) fn of_uses(&mut self, id: AnimationId, asked: Option<&Slot>, users: &[Slot]) {
        let others = users.iter().filter(|it| asked.is_none_or(|asked| asked.place != it.place));
        let others = others.map(|it| it.place.to_string()).collect::<Vec<_>>().join(", ");
        match asked {
            Some(Slot { place, anims, .. }) if anims.is_empty() => {
                self.say(format_args!("{place} is new, and plays it"));
            }
            Some(Slot { place, .. }) => self.say(format_args!("{place} plays it")),
            None if others.is_empty() => {
                self.say("no motion plays it yet: --motion NAME puts it into the table");
            }
            None => self.say(format_args!("it is played by {others}")),
        }
        if asked.is_some() && !others.is_empty() {
            self.warn(format_args!("this also changes {others}: to avoid that, choose a new --id"));
        }
        let others = users.iter().filter(|it| asked.is_none_or(|asked| asked.place != it.place));
        for Slot { place, .. } in others.filter(|user| !user.plays_all_of(id)) {
            self.warn(format_args!("{place} keeps its own range of keyframes and its own rate"));
        }
    }

    pub(super) fn of_seam(&mut self, first: &[Frame], closing: &[Frame]) {
        let is_apart = |(first, last): (&Frame, &Frame)| {
            first.origin.distance(last.origin) > SEAM_METRES
                || first.rotation.angle_between(last.rotation).to_degrees() > SEAM_DEGREES
        };
        if first.iter().zip(closing).any(is_apart) {
            self.warn("the cycle will jump as it loops: make its last pose the same as its first");
        }
    }

    pub(super) fn print(&self, summary: &str) {
        message(summary);
        self.facts.iter().for_each(message);
        self.warnings.iter().for_each(|text| message(format_args!("warning: {text}")));
    }
}

/// Such as "part 3" or "parts 3, 4".
pub(super) fn part_list(parts: &[usize]) -> String {
    let numbers: Vec<String> = parts.iter().map(usize::to_string).collect();
    format!("part{} {}", if parts.len() == 1 { "" } else { "s" }, numbers.join(", "))
}
