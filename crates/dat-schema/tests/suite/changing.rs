//! An archive that is written to while it is open.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use acanim_dat_schema::*;
use rstest::rstest;

const IDS: [DataId; 2] = [DataId(0x0E00_0001), DataId(0x0E00_0002)];

/// Two records, filled with 1 and with 2.
fn archive_of(sizes: [usize; 2]) -> Vec<u8> {
    let mut writer = ArchiveWriter::new();
    writer.insert_bytes(IDS[0], vec![1; sizes[0]]);
    writer.insert_bytes(IDS[1], vec![2; sizes[1]]);
    writer.to_bytes().unwrap()
}

/// Leaves the file's time as it was, as a write through a memory map can.
fn overwrite_unseen(path: &Path, bytes: &[u8]) {
    let mut file = File::options().write(true).open(path).unwrap();
    let time = file.metadata().unwrap().modified().unwrap();
    file.write_all(bytes).unwrap();
    file.set_modified(time).unwrap();
}

#[rstest]
#[case::the_same_header([3000, 500])]
#[case::a_longer_file([9000, 3000])]
#[case::a_shorter_file([500, 500])]
fn a_record_that_has_moved_is_an_error_that_says_so(
    #[case] new_sizes: [usize; 2],
    #[values(true, false)] is_by_path: bool,
) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, archive_of([500, 3000])).unwrap();
    let archive = match is_by_path {
        true => Archive::open(&file).unwrap(),
        false => Archive::from_reader(File::open(&file).unwrap()).unwrap(),
    };
    archive.entries().unwrap();
    overwrite_unseen(file.path(), &archive_of(new_sizes));
    let error = archive.read(IDS[1]).unwrap_err();
    assert!(matches!(error.fault, ArchiveFault::Changed), "{error}");
}

#[test]
fn a_change_stops_a_listing_a_search_and_a_packing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, archive_of([500, 3000])).unwrap();
    let archive = Archive::open(&file).unwrap();
    let pack = Pack::new(&archive, []).unwrap();
    fs::write(&file, archive_of([9000, 3000])).unwrap();
    let errors = [
        archive.entries().unwrap_err().to_string(),
        archive.entry(DataId(7)).unwrap_err().to_string(),
        pack.write(std::io::sink()).unwrap_err().to_string(),
    ];
    assert!(errors.iter().all(|error| error.contains("has changed since it was")), "{errors:?}");
}

#[test]
fn a_file_that_is_replaced_by_renaming_keeps_its_records() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    fs::write(&old, archive_of([500, 3000])).unwrap();
    fs::write(&new, archive_of([3000, 500])).unwrap();
    let archive = Archive::open(&old).unwrap();
    fs::rename(new, old).unwrap();
    assert_eq!(archive.read(IDS[1]).unwrap().unwrap(), [2; 3000]);
}
