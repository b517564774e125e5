//! When objects step, and for how long.

use acanim_csequence::{EPSILON, NotFinite};

/// The client's time between ticks, in seconds.
pub(crate) const MIN_QUANTUM: f64 = 1.0 / 30.0;
/// A longer time is played in several quanta.
const MAX_QUANTUM: f64 = 0.2;
/// A longer gap is a stall, and isn't played at all.
const HUGE_QUANTUM: f64 = 2.0;
/// Lets a host at about 30 or 60 Hz tick evenly, though its frames come a little early.
const SLACK: f64 = 0.002;
/// The shortest time between two of the client's ticks, and between two steps of a static object.
pub(super) const LEAST_GAP: f64 = MIN_QUANTUM - SLACK;

/// Decides which of the host's frames are ticks, in which objects step. A world has its own; an
/// engine keeps one for all its lone bodies.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Ticker {
    pub(crate) last_tick: f64,
    pub(crate) gate: f64,
}

impl Ticker {
    /// A ticker at the host's time `now`, which ticks at most 30 times a second as the client does.
    pub fn new(now: f64) -> Self {
        Self { last_tick: now, gate: MIN_QUANTUM }
    }

    /// The same with another least time between ticks. With 0 every frame is a tick.
    #[must_use]
    pub fn with_gate(self, gate: f64) -> Self {
        Self { gate, ..self }
    }

    /// The shortest time that can lie between two ticks. Any frame that comes later is a tick.
    #[inline]
    pub(crate) fn least_gap(&self) -> f64 {
        self.gate - SLACK
    }

    /// Begins a frame at the host's time `now`, in seconds.
    ///
    /// # Errors
    /// `now`, the first time or the gate isn't finite. Nothing changes.
    #[inline]
    pub fn advance(&mut self, now: f64) -> Result<Moment, NotFinite> {
        if !(now - self.last_tick - self.gate).is_finite() {
            std::hint::cold_path();
            NotFinite::unless(now.is_finite() && self.last_tick.is_finite(), "time")?;
            NotFinite::unless(self.gate.is_finite(), "tick gate")?;
        }
        let has_gone_back = now < self.last_tick;
        let is_tick = !has_gone_back && now - self.last_tick >= self.least_gap();
        if is_tick || has_gone_back {
            self.last_tick = now;
        }
        Ok(Moment { now, is_tick, least_gap: self.least_gap() })
    }
}

/// The time of one frame, from a [`Ticker`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    now: f64,
    is_tick: bool,
    pub(super) least_gap: f64,
}

impl Moment {
    /// The host's time, in seconds.
    #[inline]
    pub fn now(self) -> f64 {
        self.now
    }

    /// Whether objects step in this frame.
    #[inline]
    pub fn is_tick(self) -> bool {
        self.is_tick
    }
}

/// The length of one step of one object: at most 0.2 s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantum(f64);

impl Quantum {
    /// In seconds.
    #[inline]
    pub fn seconds(self) -> f64 {
        self.0
    }
}

/// The steps that bring one object up to a frame's time.
#[derive(Clone, Debug, Default)]
#[must_use = "the time is lost unless each quantum is run"]
pub struct Quanta {
    whole: u32,
    rest: Option<f64>,
}

impl Iterator for Quanta {
    type Item = Quantum;

    #[inline]
    fn next(&mut self) -> Option<Quantum> {
        if self.whole == 0 {
            return self.rest.take().map(Quantum);
        }
        self.whole -= 1;
        Some(Quantum(MAX_QUANTUM))
    }
}

/// How far one object has been played.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Clock {
    /// Moving this on drops the time that hasn't been played.
    pub(crate) played_to: f64,
    /// Whether the object was being stepped as of the last tick.
    pub(super) is_running: bool,
}

impl Clock {
    /// Stops the clock, or keeps it stopped. Time that passes meanwhile is never played.
    #[inline]
    pub(super) fn stop(&mut self, now: f64) {
        *self = Self { played_to: now, is_running: false };
    }

    /// The time that hasn't been played. After a stall, or if the host's clock went back, that is
    /// dropped and there is none.
    #[inline(always)]
    fn unplayed(&mut self, now: f64) -> f64 {
        if !(0.0..=HUGE_QUANTUM).contains(&(now - self.played_to)) {
            self.played_to = now;
        }
        now - self.played_to
    }

    /// The quanta that bring an ordinary object up to `now`. A time that is too short to count
    /// waits for the next tick, and so does a short rest after whole quanta.
    #[inline(always)]
    pub(super) fn run(&mut self, now: f64) -> Quanta {
        if !self.is_running {
            *self = Self { played_to: now, is_running: true };
        }
        let (mut whole, mut rest) = (0, self.unplayed(now));
        if rest <= f64::from(EPSILON) {
            return Quanta::default();
        }
        while rest > MAX_QUANTUM {
            whole += 1;
            rest -= MAX_QUANTUM;
        }
        let rest_waits = whole > 0 && rest <= MIN_QUANTUM;
        self.played_to = if rest_waits { now - rest } else { now };
        Quanta { whole, rest: (!rest_waits).then_some(rest) }
    }

    /// The one step that brings a static object up to `now`, if it has waited long enough.
    pub(super) fn run_static(&mut self, now: f64) -> Option<f64> {
        self.is_running = false;
        let step = Some(self.unplayed(now)).filter(|&step| step >= LEAST_GAP)?;
        self.played_to = now;
        Some(step)
    }
}
