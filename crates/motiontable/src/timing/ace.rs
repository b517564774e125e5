//! The length that the ACE server gives a motion.

use acanim_csequence::{NotFinite, SequenceError};
use acanim_dat_schema::MotionCommand;

use super::{Length, Settled, Stall, TimingError};
use crate::Table;

impl Table {
    /// ACE's length for the link from `from` to `motion`, for a server that has to keep ACE's
    /// timing.
    ///
    /// It is the sum over the link's clips of `(high − low) / |framerate|`, divided by `speed`,
    /// where a `high` of −1 or above the keyframe count is the keyframe count. **It is a keyframe
    /// short of playback for each clip whose `high` is in range.** It also ignores the speed and
    /// reading of `from`, and any way round through the idle cycle. [`Self::timing`] gives the real
    /// time.
    #[doc(alias = "GetAnimationLength")]
    pub fn ace_length(
        &self,
        from: Settled,
        motion: MotionCommand,
        speed: f32,
    ) -> Result<Length, TimingError> {
        NotFinite::unless(speed.is_finite(), "speed").map_err(SequenceError::from)?;
        let link = self
            .link_or_fallback(from.stance, from.cycle.motion.into(), motion.into())
            .ok_or(TimingError::NoSuchMotion)?;
        if link.anim_data().is_empty() {
            return Ok(Length::Instant);
        }
        if link.nodes().len() < link.anim_data().len() {
            return Ok(Length::Never(Stall::MissingAnimation));
        }
        if speed == 0.0 || link.anim_data().iter().any(|data| data.framerate == 0.0) {
            return Ok(Length::Never(Stall::ZeroRate));
        }
        let rates_are_finite = link.anim_data().iter().all(|data| data.framerate.is_finite());
        NotFinite::unless(rates_are_finite, "framerate").map_err(SequenceError::from)?;
        let lengths = link.anim_data().iter().zip(link.nodes()).map(|(data, node)| {
            let frames = node.clip().frame_count() as f64;
            let high =
                if data.high_frame == -1 { frames } else { frames.min(data.high_frame.into()) };
            (high - f64::from(data.low_frame)) / f64::from(data.framerate.abs())
        });
        Ok(Length::Seconds(lengths.sum::<f64>() / f64::from(speed)))
    }
}
