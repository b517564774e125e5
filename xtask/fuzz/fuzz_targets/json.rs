//! Any text as the JSON of the first record of each kind: it gives bytes that decode, or an error.
#![no_main]

use acanim_dat_schema::{DataId, Numbering, Record, json};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for id in (0..=0xFF).map(|range| DataId(range << 24 | 1)).filter(|id| id.kind().is_some()) {
        match json::parse(id, text, Numbering::Old) {
            Ok(bytes) => _ = Record::decode(id, &bytes).unwrap(),
            Err(error) => assert!(error.line <= text.len() + 1),
        }
    }
});
