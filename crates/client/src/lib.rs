#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod checkpoint;
mod client;
mod cosmetics;
mod draw;
mod draws;
mod event;
mod outbox;
#[cfg(feature = "sample")]
pub mod sample;
#[cfg(feature = "save")]
mod saved;
mod viewer;

pub use acanim_appearance as appearance;
pub use acanim_dat_schema as dat_schema;
pub use acanim_hooks as hooks;
pub use acanim_particles as particles;
pub use acanim_presenter as presenter;
pub use acanim_presenter::View;
pub use acanim_runtime as runtime;
pub use acanim_runtime::{Host, Input, Jump, WorldError};
pub use acanim_wire as wire;
pub use acanim_wire::ServerId;
pub use checkpoint::ClientCheckpoint;
pub use client::{Client, Received};
pub use cosmetics::{CosmeticError, Cosmetics, Cue, Light, Sound};
pub use draws::{Batch, Draws, Instance, Source};
pub use event::{Event, Outgoing};
pub use glam;
pub use outbox::WAITING_EVENTS;
pub use viewer::Viewer;
