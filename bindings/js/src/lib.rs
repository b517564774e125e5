//! The WebAssembly module of the npm package. Only the JavaScript in `lib/` calls it, and that checks
//! the arguments' types.
//!
//! A call that a steady frame makes must not allocate in JavaScript, so it passes its numbers on the
//! [slate], and tells of a failure by returning false. Any other call throws, and gives a structured
//! result as JSON.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod assets;
pub mod client;
mod collide;
mod draws;
pub mod events;
mod gallery;
mod host;
pub mod parts;
pub mod slate;
pub mod viewer;
