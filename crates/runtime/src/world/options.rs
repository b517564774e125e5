//! How a world plays.

use acanim_csequence::Reading;
use educe::Educe;

use crate::body::MIN_QUANTUM;

/// How a [`World`](crate::World) plays.
#[derive(Clone, Copy, Debug, PartialEq, Educe)]
#[educe(Default)]
#[non_exhaustive]
pub struct WorldOptions {
    /// The reading that every object follows.
    pub reading: Reading,
    /// The least time between ticks, in seconds. The client's is 1/30; 0 steps objects in every
    /// frame.
    #[educe(Default = MIN_QUANTUM)]
    pub tick_gate: f64,
    /// Seeds the only random number: the delay of a script's call to another.
    pub seed: u64,
}

impl WorldOptions {
    /// The same with another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// The same with another tick gate.
    #[must_use]
    pub fn with_tick_gate(self, tick_gate: f64) -> Self {
        Self { tick_gate, ..self }
    }

    /// The same with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}
