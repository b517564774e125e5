//! Any bytes as an archive: it opens, lists, reads and packs, or gives errors.
#![no_main]

use acanim_dat_schema::{Archive, Pack};

/// A false block size can make a small archive pack into a huge one.
const LARGEST_PACKED: u64 = 1 << 22;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let open = || Archive::from_bytes(bytes.to_vec());
    // The second has made no list, and so finds an entry by descending.
    let (Ok(archive), Ok(unlisted)) = (open(), open()) else { return };
    _ = archive.iteration();
    let pack = Pack::new(&archive, []).ok().filter(|pack| pack.size() <= LARGEST_PACKED);
    let packed = pack.and_then(|pack| {
        let mut file = Vec::new();
        pack.write(&mut file).ok().map(|()| Archive::from_bytes(file).unwrap())
    });
    for entry in archive.entries().into_iter().flatten() {
        let record = archive.read_entry(&entry).ok();
        if let Some(record) = &record {
            assert_eq!(archive.unpacked_size(&entry).unwrap(), record.len());
        }
        if let Some(packed) = &packed {
            assert_eq!(packed.read(entry.id).ok().flatten(), record);
        }
        assert_eq!(unlisted.entry(entry.id).unwrap(), Some(entry));
    }
});
