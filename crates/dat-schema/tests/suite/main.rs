//! Tests of archives, records and assets through the public API.

mod archive;
mod assets;
mod changing;
mod commands;
mod damage;
mod directory;
mod high_res;
mod json;
mod looks;
mod overlay;
mod pack;
mod pictures;
mod records;

use std::path::PathBuf;

use acanim_dat_schema::{Archive, DataId};

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "archives", name].iter().collect()
}

fn looks_corpus(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../xtask/corpus/looks", name].iter().collect()
}

/// Each record of an archive that is of a kind that is decoded.
fn typed_records(archive: &Archive) -> Vec<(DataId, Vec<u8>)> {
    let typed = archive.entries().unwrap().into_iter().filter(|entry| entry.id.kind().is_some());
    typed.map(|entry| (entry.id, archive.read_entry(&entry).unwrap())).collect()
}

fn open(name: &str) -> Archive {
    Archive::open(fixture(name)).unwrap()
}

fn fixture_json(name: &str) -> Vec<serde_json::Value> {
    serde_json::from_slice(&std::fs::read(fixture(name)).unwrap()).unwrap()
}

fn word(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(bytes[offset..offset + 4].try_into().unwrap())
}

fn set_word(bytes: &mut [u8], offset: usize, value: u32) {
    bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
