//! Noticing a walk that goes round and round its goal.

use educe::Educe;
use glam::Quat;

use super::geometry::{heading_of, turn_between};

/// A walker has come nearer if it beats its best by this many metres.
const GAIN: f32 = 0.05;

/// How far a walker has turned since it last came nearer to its goal. One that is only blocked
/// doesn't turn.
#[derive(Clone, Copy, Default, Educe)]
#[educe(Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Circling {
    /// The least distance so far, and the latest heading.
    seen: Option<(f32, f32)>,
    /// Clockwise is positive, so that weaving from side to side cancels out.
    degrees: f32,
    /// How many whole circles it has made.
    pub(crate) laps: u8,
    /// The rotation that has the latest heading. Most steps don't turn, and so needn't work it out.
    #[cfg_attr(feature = "save", serde(skip))]
    #[educe(Debug(ignore))]
    rotation: Option<Quat>,
}

impl Circling {
    /// Takes a step's distance and rotation, and returns whether the walker has to aim again: after a
    /// whole circle, or after a quarter of one if it has been within `reach`.
    pub(crate) fn is_lost(&mut self, distance: f32, rotation: Quat, reach: f32) -> bool {
        let is_unturned = self.rotation.replace(rotation) == Some(rotation);
        let heading =
            self.seen.filter(|_| is_unturned).map_or_else(|| heading_of(rotation), |it| it.1);
        let Some((nearest, before)) = self.seen.filter(|&(nearest, _)| distance > nearest - GAIN)
        else {
            (self.seen, self.degrees) = (Some((distance, heading)), 0.0);
            return false;
        };
        let turn = turn_between(before, heading);
        self.seen = Some((nearest, heading));
        self.degrees += if turn > 180.0 { turn - 360.0 } else { turn };
        let was_there = nearest <= reach;
        let is_lost = self.degrees.abs() >= if was_there { 90.0 } else { 360.0 };
        if is_lost {
            *self =
                Self { laps: self.laps.saturating_add(u8::from(!was_there)), ..Self::default() };
        }
        is_lost
    }
}
