//! The sample's recording, which stands in for a server.

use std::mem::MaybeUninit;
use std::sync::LazyLock;

use acanim_client::sample::{Recorded, town_square};

use crate::error::{Failure, guard};
use crate::kinds::Status;
use crate::pointers::need;

/// A whole message from a server, and when it came.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SampleMessage {
    /// In seconds from the start.
    pub time: f64,
    /// From the opcode on. They are never freed.
    pub bytes: *const u8,
    /// How many those are.
    pub length: usize,
}

/// Message `index` of 13 seconds in an invented town square, which play on the sample archive. After
/// the last one it is NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_sample_message(
    index: usize,
    out: Option<&mut MaybeUninit<SampleMessage>>,
) -> Status {
    static SQUARE: LazyLock<Result<Vec<Recorded>, String>> =
        LazyLock::new(|| town_square().map_err(|error| error.to_string()));
    guard(|| {
        let out = need!(out);
        let square = SQUARE.as_ref().map_err(|error| Failure::new(Status::BadData, error))?;
        let Recorded { time, bytes } = square.get(index).ok_or_else(|| {
            Failure::new(Status::NotFound, format_args!("there is no message {index}"))
        })?;
        out.write(SampleMessage { time: *time, bytes: bytes.as_ptr(), length: bytes.len() });
        Ok(())
    })
}
