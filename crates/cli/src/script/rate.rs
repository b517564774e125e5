//! How a script's seconds become frames.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A number of frames a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameRate(u32);

impl FrameRate {
    /// The client's rate of ticks, at which each frame is one step of the object.
    pub(crate) const TICKS: Self = Self(30);
    const RANGE: RangeInclusive<u32> = 1..=10_000;

    pub(crate) fn new(per_second: u32) -> Option<Self> {
        Self::RANGE.contains(&per_second).then_some(Self(per_second))
    }

    pub(crate) fn per_second(self) -> f64 {
        self.0.into()
    }

    /// The nearest whole number of frames. It saturates.
    pub(crate) fn frames_in(self, seconds: f64) -> u32 {
        (seconds * self.per_second()).round() as u32
    }

    /// A frame's length in seconds, rounded up to a number whose multiples are exact. With 1/30
    /// itself, rounding would leave some frames just short, and a clip at 30 keyframes a second
    /// would stutter.
    pub(crate) fn frame_time(self) -> f64 {
        const GRID: f64 = (1u64 << 32) as f64;
        (GRID / self.per_second()).ceil() / GRID
    }
}

impl From<FrameRate> for u32 {
    fn from(rate: FrameRate) -> Self {
        rate.0
    }
}

impl FromStr for FrameRate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| {
            format!("expected a whole number from {} to {}", Self::RANGE.start(), Self::RANGE.end())
        })
    }
}

impl fmt::Display for FrameRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
