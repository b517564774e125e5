//! Functions of the host's, which JavaScript keeps by number.

use std::io::{self, Read, Seek, SeekFrom};

use acanim_client::dat_schema::{DataId, LoadError, Record, RecordSource};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../callbacks.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readStorage)]
    fn read_storage(callback: u32, offset: f64, into: &mut [u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = readRecord)]
    fn read_record(callback: u32, id: u32) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(js_name = dropCallback)]
    fn drop_callback(callback: u32);
}

/// JavaScript forgets the function when this is dropped.
#[derive(Debug)]
pub(crate) struct Callback(pub(crate) u32);

impl Drop for Callback {
    fn drop(&mut self) {
        drop_callback(self.0);
    }
}

/// `callbacks.js` throws only strings.
fn message_of(thrown: JsValue) -> String {
    thrown.as_string().unwrap_or_default()
}

/// An archive's bytes, which stay on JavaScript's side until they are needed.
pub(crate) struct Storage {
    callback: Callback,
    size: u64,
    offset: u64,
}

impl Storage {
    pub(crate) fn new(callback: u32, size: f64) -> Self {
        Self { callback: Callback(callback), size: size as u64, offset: 0 }
    }
}

impl Read for Storage {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.size.saturating_sub(self.offset).min(into.len() as u64) as usize;
        if count > 0 {
            read_storage(self.callback.0, self.offset as f64, &mut into[..count])
                .map_err(|thrown| io::Error::other(message_of(thrown)))?;
        }
        self.offset += count as u64;
        Ok(count)
    }
}

impl Seek for Storage {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(by) => self.size.checked_add_signed(by),
            SeekFrom::Current(by) => self.offset.checked_add_signed(by),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}

/// Records from a function that turns an id into bytes.
pub(crate) struct HostRecords(pub(crate) Callback);

impl HostRecords {
    pub(crate) fn bytes(&self, id: DataId) -> Result<Option<Vec<u8>>, LoadError> {
        read_record(self.0.0, id.0).map_err(|thrown| {
            LoadError::Source(format!("record {id}: {}", message_of(thrown)).into())
        })
    }
}

impl RecordSource for HostRecords {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        Ok(self.bytes(id)?.map(|bytes| Record::decode(id, &bytes)).transpose()?)
    }
}
