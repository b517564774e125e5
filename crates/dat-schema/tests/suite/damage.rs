//! Damaged input gives a value or an error: no panic, no hang, and memory in proportion to its
//! size.

use std::sync::LazyLock;

use acanim_dat_schema::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{fixture, looks_corpus, open, seeded, typed_records};

/// The most that decoding and building may hold at once, as a multiple of the input's size.
const BLOW_UP: u64 = 40;

static RECORDS: LazyLock<Vec<(DataId, Vec<u8>)>> = LazyLock::new(|| {
    let mut looks = typed_records(&Archive::open(looks_corpus("looks.dat")).unwrap());
    looks.retain(|(id, _)| id.kind().is_some_and(RecordKind::is_look_or_sound));
    [typed_records(&open("records.dat")), looks].concat()
});

fn changes() -> impl Strategy<Value = Vec<(Index, u8)>> {
    prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0), Just(0xFF)]), 1..6)
}

fn changed(bytes: &[u8], changes: &[(Index, u8)]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    changes.iter().for_each(|(index, value)| *index.get_mut(&mut bytes) = *value);
    bytes
}

fn build(record: Record) -> Result<(), LoadError> {
    match record {
        Record::Animation(record) => Clip::try_from(&record).map(drop),
        Record::Setup(record) => Model::try_from(&record).map(drop),
        Record::PhysicsScript(record) => Script::try_from(record).map(drop),
        _ => Ok(()),
    }
}

#[test]
fn a_record_cut_at_any_byte_is_an_error() {
    for (id, bytes) in RECORDS.iter().filter(|(_, bytes)| bytes.len() < 5000) {
        for length in 0..bytes.len() {
            let error = Record::decode(*id, &bytes[..length]).unwrap_err();
            assert!(error.id == *id && error.offset <= length);
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_changed_record_is_refused_or_survives_a_round_trip(which: Index, changes in changes()) {
        let (id, bytes) = which.get(&RECORDS);
        let bytes = changed(bytes, &changes);
        let memory = allocation_counter::measure(|| _ = Record::decode(*id, &bytes).map(build));
        prop_assert!(memory.bytes_max <= BLOW_UP * bytes.len() as u64 + 1024);
        if let Ok(record) = Record::decode(*id, &bytes) {
            let again = Record::decode(*id, &record.encode().unwrap()).unwrap();
            // Compared as text, in which NaN equals NaN.
            prop_assert_eq!(format!("{again:?}"), format!("{record:?}"));
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_changed_or_cut_archive_is_read_or_refused(
        name in select(&["blocks256.dat", "compressed.dat", "unrepaired.dat"]),
        changes in changes(),
        links in prop::collection::vec((any::<Index>(), any::<Index>()), 0..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut file = changed(&std::fs::read(fixture(name)).unwrap(), &changes);
        let size = file.len();
        for (block, target) in links {
            crate::set_word(&mut file, block.index(size / 256) * 256, target.index(size / 256) as u32 * 256);
        }
        file.truncate(cut.map_or(size, |cut| cut.index(size)));
        let memory = allocation_counter::measure(|| {
            if let Ok(archive) = Archive::from_bytes(file) {
                archive.entries().into_iter().flatten().for_each(|entry| _ = archive.record(entry.id));
            }
        });
        prop_assert!(memory.bytes_max <= BLOW_UP * size as u64);
    }
}
