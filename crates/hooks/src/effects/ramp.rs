//! A value that changes evenly over time.

use acanim_dat_schema::ScriptId;

/// Which of a part's values is written.
#[derive(Clone, Copy, Debug)]
pub(super) enum Channel {
    Translucency,
    Luminosity,
    Diffuse,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Part(Channel, usize),
    AllParts(Channel),
    Scale,
    /// A ramp that writes nothing, and calls a script when it ends.
    Timer(ScriptId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    pub(super) target: Target,
    pub(super) start: f32,
    pub(super) end: f32,
    pub(super) time: f32,
    pub(super) began: f64,
}

impl Ramp {
    fn progress(&self, now: f64) -> f32 {
        match now - self.began {
            ..=0.0 => 0.0,
            elapsed if elapsed >= f64::from(self.time) => 1.0,
            elapsed => (elapsed / f64::from(self.time)) as f32,
        }
    }

    pub(super) fn has_ended(&self, now: f64) -> bool {
        self.progress(now) == 1.0
    }

    pub(super) fn value(&self, now: f64) -> f32 {
        if self.has_ended(now) {
            self.end
        } else {
            self.start + (self.end - self.start) * self.progress(now)
        }
    }
}
