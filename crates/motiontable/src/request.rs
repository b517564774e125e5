//! What a table is asked, and why it may refuse.

use acanim_csequence::SequenceError;
use acanim_dat_schema::MotionCommand;

/// What a table can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Plays a stance, cycle, action or modifier at a speed.
    #[doc(alias = "InterpretedCommand")]
    Do(MotionCommand, f32),
    /// Stops the current cycle, or a modifier.
    #[doc(alias = "StopInterpretedCommand")]
    Stop(MotionCommand),
    /// Stops the modifiers and the cycle.
    #[doc(alias = "StopCompletely")]
    StopAll,
}

/// A request wasn't accepted, and will get no completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// There is no motion table.
    #[error("there is no motion table")]
    NoTable,
    /// The table lacks the motion, or doesn't allow it from here.
    #[error("the table has no way to do that from this stance and motion")]
    Refused,
    /// The speed isn't finite, or would make a number that isn't.
    #[error(transparent)]
    Sequence(#[from] SequenceError),
}

impl RequestError {
    /// The client's number for it: 7 without a table, else `0x43`.
    pub const fn code(self) -> u32 {
        match self {
            Self::NoTable => 7,
            Self::Refused | Self::Sequence(_) => 0x43,
        }
    }
}
