//! A value that changes evenly over time.

use acanim_dat_schema::ScriptId;

/// Which of a part's values is written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Channel {
    Translucency,
    Luminosity,
    Diffuse,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Part(Channel, usize),
    AllParts(Channel),
    Scale,
    /// A ramp that writes nothing, and calls a script when it ends.
    Timer(ScriptId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub(crate) target: Target,
    pub(crate) start: f32,
    pub(crate) end: f32,
    pub(crate) time: f32,
    pub(crate) began: f64,
}

impl Ramp {
    fn progress(&self, now: f64) -> f32 {
        match now - self.began {
            ..=0.0 => 0.0,
            elapsed if elapsed >= f64::from(self.time) => 1.0,
            elapsed => (elapsed / f64::from(self.time)) as f32,
        }
    }

    pub(crate) fn has_ended(&self, now: f64) -> bool {
        self.progress(now) == 1.0
    }

    pub(crate) fn value(&self, now: f64) -> f32 {
        if self.has_ended(now) {
            self.end
        } else {
            self.start + (self.end - self.start) * self.progress(now)
        }
    }
}
