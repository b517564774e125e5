//! When objects step, and for how long.

use acanim_csequence::EPSILON;

pub(super) const MIN_QUANTUM: f64 = 1.0 / 30.0;
const MAX_QUANTUM: f64 = 0.2;
/// A longer gap is a stall, and isn't played.
const HUGE_QUANTUM: f64 = 2.0;
/// Lets a host at about 30 or 60 Hz tick evenly.
const SLACK: f64 = 0.002;

/// Decides which frames are ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticker {
    last_tick: f64,
    gate: f64,
}

impl Ticker {
    pub(super) fn new(now: f64, gate: f64) -> Self {
        Self { last_tick: now, gate }
    }

    pub(super) fn is_due(&self, now: f64) -> bool {
        now >= self.last_tick && now - self.last_tick >= self.gate - SLACK
    }

    pub(super) fn tick(&mut self, now: f64) -> bool {
        let is_due = self.is_due(now);
        if is_due || now < self.last_tick {
            self.last_tick = now;
        }
        is_due
    }
}

/// The time since `clock`, unless it is too short or too long to play, in which case it is dropped.
#[inline]
fn elapsed(clock: &mut f64, now: f64) -> Option<f64> {
    let elapsed = now - *clock;
    let is_playable = elapsed > f64::from(EPSILON) && elapsed <= HUGE_QUANTUM;
    if !is_playable {
        *clock = now;
    }
    is_playable.then_some(elapsed)
}

/// The quanta that bring an ordinary object's `clock` up to `now`. A short rest waits for the next
/// tick.
#[inline]
pub(super) fn quanta(clock: &mut f64, now: f64) -> impl Iterator<Item = f64> + use<> {
    let (mut whole, mut rest) = (0, elapsed(clock, now));
    while let Some(left) = rest.as_mut().filter(|left| **left > MAX_QUANTUM) {
        (whole, *left) = (whole + 1, *left - MAX_QUANTUM);
    }
    let waiting = rest.take_if(|rest| whole > 0 && *rest <= MIN_QUANTUM);
    *clock = now - waiting.unwrap_or(0.0);
    std::iter::repeat_n(MAX_QUANTUM, whole).chain(rest)
}

/// The one step that brings a static object's `clock` up to `now`, if it has waited long enough.
pub(super) fn static_step(clock: &mut f64, now: f64) -> Option<f64> {
    elapsed(clock, now).filter(|&elapsed| elapsed >= MIN_QUANTUM - SLACK).inspect(|_| *clock = now)
}
