//! Tests of checkpoints and saved files.

mod bad_bytes;
mod exactly;
mod fixture;
mod game;
mod lone;
mod rewind;
mod waiting;
