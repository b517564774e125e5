#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod ace;
mod event;
pub mod limits;
mod lint;
mod motion;
mod overflow;
mod queue;
mod request;
#[cfg(feature = "save")]
#[doc(hidden)]
pub mod saved;
mod select;
mod sequencer;
mod state;
mod table;
mod timing;

pub use acanim_csequence as csequence;
pub use acanim_dat_schema as dat_schema;
pub use event::{Event, EventSink, MotionDone};
pub use glam;
pub use lint::{Fault, Finding, Severity, lint};
pub use motion::Motion;
pub use queue::Pending;
pub use request::{Request, RequestError};
pub use sequencer::Sequencer;
pub use state::{ActiveMotion, MotionState};
pub use table::{Place, Table};
pub use timing::{Cue, Cues, CycleTiming, Length, Settled, Stall, TimedHook, Timing, TimingError};
