#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod checkpoint;
mod client;
mod draw;
mod event;
mod outbox;
#[cfg(feature = "sample")]
pub mod sample;
#[cfg(feature = "save")]
mod saved;

pub use acanim_dat_schema as dat_schema;
pub use acanim_hooks as hooks;
pub use acanim_presenter as presenter;
pub use acanim_presenter::{Draws, View};
pub use acanim_runtime as runtime;
pub use acanim_runtime::{Host, Input, Jump, WorldError};
pub use acanim_wire as wire;
pub use acanim_wire::ServerId;
pub use checkpoint::ClientCheckpoint;
pub use client::{Client, Received};
pub use event::{Event, Outgoing};
pub use glam;
pub use outbox::WAITING_EVENTS;
