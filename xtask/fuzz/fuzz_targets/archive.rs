//! Any bytes as an archive: it opens, lists and reads, or gives errors.
#![no_main]

use acanim_dat_schema::Archive;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(archive) = Archive::from_bytes(bytes.to_vec()) else { return };
    for entry in archive.entries().into_iter().flatten() {
        if let Ok(record) = archive.read_entry(&entry) {
            assert_eq!(archive.unpacked_size(&entry).unwrap(), record.len());
        }
        assert_eq!(archive.entry(entry.id).unwrap(), Some(entry));
    }
});
