//! Any text as the JSON of the first record of each kind: it gives bytes that decode, or an error.
#![no_main]

use acanim_dat_schema::{DataId, Numbering, Record, json};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for id in [0x01, 0x02, 0x03, 0x09, 0x33, 0x34].map(|range| DataId(range << 24 | 1)) {
        match json::parse(id, text, Numbering::Old) {
            Ok(bytes) => _ = Record::decode(id, &bytes).unwrap(),
            Err(error) => assert!(error.line <= text.len() + 1),
        }
    }
});
