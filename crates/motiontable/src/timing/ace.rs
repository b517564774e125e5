//! The length that the ACE server gives a motion.

use std::convert::Infallible;

use acanim_csequence::{NotFinite, SequenceError};
use acanim_dat_schema::MotionCommand;

use super::{Length, Settled, Stall, TimingError};
use crate::{Table, ace};

impl Table {
    /// ACE's length for going from `from` to `motion`: [`AceTable::length_from`], as a [`Length`].
    ///
    /// **It is a keyframe short of playback for each clip whose `high` is in range.** It also
    /// ignores the speed and reading of `from`. A link that ACE doesn't find is `Instant`, and a
    /// length that isn't finite is `Never`. [`Self::timing`] gives the real time. Like ACE, it
    /// goes by the stored numbers, even in an old archive.
    ///
    /// # Errors
    /// The speed isn't finite.
    ///
    /// [`AceTable::length_from`]: ace::AceTable::length_from
    #[doc(alias = "GetAnimationLength")]
    pub fn ace_length(
        &self,
        from: Settled,
        motion: MotionCommand,
        speed: f32,
    ) -> Result<Length, TimingError> {
        NotFinite::unless(speed.is_finite(), "speed").map_err(SequenceError::from)?;
        let link = |current, motion| {
            let found = self.ace_lengths.find(from.stance, current, motion);
            Ok::<_, Infallible>(found.copied().unwrap_or_default())
        };
        let Ok(seconds) = ace::length_from(from.cycle.motion, motion, speed, link);
        Ok(match seconds {
            0.0 => Length::Instant,
            _ if seconds.is_finite() => Length::Seconds(seconds.into()),
            _ => Length::Never(Stall::ZeroRate),
        })
    }
}
