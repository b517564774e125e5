//! Copies of an archive with an overlay's records in place.

use acanim_dat_schema::*;
use rstest::rstest;

use crate::archive::{FIRST_ENTRY, ID, ROOT, numbered};
use crate::overlay::folder_of;
use crate::{fixture, open, set_word, word, words};

fn pack(archive: &Archive, files: &[(&str, &[u8])]) -> Result<Vec<u8>, PackError> {
    let folder = folder_of(files);
    let overlay = Overlay::open(folder.path(), RecordSet::new())?;
    let (pack, mut file) = (Pack::new(archive, overlay.files())?, Vec::new());
    pack.write(&mut file)?;
    assert_eq!(pack.size(), file.len() as u64);
    Ok(file)
}

fn facts(entry: &Entry) -> (DataId, bool, u16, u32, u32) {
    (entry.id, entry.compressed, entry.version, entry.time, entry.iteration)
}

#[rstest]
fn every_record_is_kept_with_its_entry(
    #[values("records", "blocks256", "fragmented", "compressed", "unrepaired", "stale-directory")]
    name: &str,
) {
    let original = open(&format!("{name}.dat"));
    let packed = Archive::from_bytes(pack(&original, &[]).unwrap()).unwrap();
    let (before, after) = (original.entries().unwrap(), packed.entries().unwrap());
    assert!(before.iter().map(facts).eq(after.iter().map(facts)));
    for (before, after) in before.iter().zip(&after) {
        assert_eq!(before.stored_size, after.stored_size);
        assert!(original.read_entry(before).unwrap() == packed.read_entry(after).unwrap());
    }
    assert!(packed.disorder().unwrap().is_none());
}

#[test]
fn the_header_changes_only_where_it_describes_the_layout() {
    let mut original = std::fs::read(fixture("blocks256.dat")).unwrap();
    original[..0x100].fill(b'b');
    original[0x105..0x140].fill(0xCD);
    original[0x164..0x190].fill(0x25);
    let packed = pack(&Archive::from_bytes(original.clone()).unwrap(), &[]).unwrap();
    for kept in [0..0x100, 0x105..0x148, 0x14C..0x154, 0x164..0x190] {
        assert_eq!(packed[kept.clone()], original[kept]);
    }
    let free = word(&packed, 0x154) as usize;
    assert_eq!((word(&packed, 0x148) as usize, free + 256), (packed.len(), packed.len()));
    assert_eq!(word(&packed, free), 0x8000_0000);
}

#[rstest]
fn a_replaced_record_keeps_its_flags_version_and_date(
    #[values(0x0003_8000, 0x0003_0001)] flags: u32,
) {
    let mut file = numbered(3);
    let entry = word(&file, ROOT) as usize + FIRST_ENTRY;
    for (at, value) in [(0, flags), (16, 1_234_567), (20, 1)] {
        set_word(&mut file, entry + at, value);
    }
    let files = [("04000001.bin", &[7; 5000][..]), ("06000001.bin", &[7])];
    let file = pack(&Archive::from_bytes(file).unwrap(), &files).unwrap();
    let entry = word(&file, ROOT) as usize + FIRST_ENTRY;
    assert_eq!([0, 16, 20].map(|at| word(&file, entry + at)), [flags, 1_234_567, 2]);
    let packed = Archive::from_bytes(file).unwrap();
    assert_eq!(packed.read(ID).unwrap().unwrap(), [7; 5000]);
    let added = packed.entry(DataId(0x0600_0001)).unwrap().unwrap();
    assert_eq!((facts(&added), added.stored_size), ((added.id, false, 2, 0, 2), 1));
}

#[test]
fn a_damaged_record_stops_the_packing_unless_it_is_replaced() {
    let mut file = numbered(3);
    set_word(&mut file, 0x400, 0x8000_0000);
    let archive = Archive::from_bytes(file).unwrap();
    assert!(pack(&archive, &[]).unwrap_err().to_string().contains("record 0x04000001: block"));
    assert!(pack(&archive, &[("04000001.bin", b"whole")]).is_ok());
}

#[test]
fn records_that_cant_fit_are_refused_before_any_is_read() {
    let mut file = numbered(3);
    let entry = word(&file, ROOT) as usize + FIRST_ENTRY;
    set_word(&mut file, entry + 12, 0x7FFF_0000);
    let error = pack(&Archive::from_bytes(file).unwrap(), &[]).unwrap_err();
    assert!(matches!(error, PackError::Layout(WriteError::TooLarge)));
}

#[test]
fn a_large_record_passes_through_little_memory() {
    let mut writer = ArchiveWriter::new();
    writer.insert_bytes(ID, vec![7; 16 << 20]);
    let archive = Archive::from_bytes(writer.to_bytes().unwrap()).unwrap();
    let memory = allocation_counter::measure(|| {
        Pack::new(&archive, []).unwrap().write(std::io::sink()).unwrap();
    });
    assert!(memory.bytes_max < 1 << 20, "{}", memory.bytes_max);
}

const ITERATIONS: DataId = DataId(0xFFFF_0001);

fn list(items: &[i32]) -> Vec<u8> {
    words(&items.iter().map(|&item| item as u32).collect::<Vec<_>>())
}

/// Records `0x0E000001` and `0x0E000002`, which both hold "old", and this iteration record.
fn archive_at(iterations: &[i32]) -> Archive {
    let mut writer = ArchiveWriter::new();
    writer.insert_bytes(ITERATIONS, list(iterations));
    (1..=2).for_each(|index| writer.insert_bytes(DataId(0x0E00_0000 + index), "old"));
    Archive::from_bytes(writer.to_bytes().unwrap()).unwrap()
}

#[rstest]
#[case::the_games_last(&[2072, -2072, 1], None, 2073, &[2073, -2073, 1])]
#[case::with_a_gap(&[3, -2, 1, 9], None, 10, &[4, -2, 1, -2, 9])]
#[case::without_patches(&[0], None, 1, &[1, -1, 1])]
#[case::from_the_folder(&[2072, -2072, 1], Some(&[3000, -3000, 1][..]), 3000, &[3000, -3000, 1])]
fn what_differs_becomes_the_next_patch(
    #[case] before: &[i32],
    #[case] given: Option<&[i32]>,
    #[case] patch: u32,
    #[case] after: &[i32],
) {
    let given = given.map(list);
    let mut files =
        vec![("0E000001.bin", &b"new"[..]), ("0E000002.bin", b"old"), ("0E000003.bin", b"added")];
    files.extend(given.as_deref().map(|bytes| ("FFFF0001.bin", bytes)));
    let packed = Archive::from_bytes(pack(&archive_at(before), &files).unwrap()).unwrap();
    let patches: Vec<_> = packed.entries().unwrap().iter().map(|entry| entry.iteration).collect();
    assert_eq!(patches, [patch, 1, patch, patch]);
    assert_eq!(packed.read(ITERATIONS).unwrap().unwrap(), list(after));
}

#[test]
fn a_folder_that_changes_nothing_makes_no_patch() {
    let packed = pack(&archive_at(&[7, -7, 1]), &[("0E000002.bin", b"old")]).unwrap();
    assert_eq!(Archive::from_bytes(packed).unwrap().iteration().unwrap(), 7);
}

#[rstest]
fn a_damaged_iteration_record_is_named(
    #[values(&[5, -4, 1][..], &[5, -6, 1], &[-1], &[2, -2, i32::MAX], &[1, i32::MIN, 1], &[1, -1, -1])]
    damaged: &[i32],
) {
    let in_the_archive = pack(&archive_at(damaged), &[("0E000001.bin", b"new")]);
    assert!(matches!(in_the_archive, Err(PackError::Iterations(None))));
    let in_the_folder = pack(&archive_at(&[1, -1, 1]), &[("FFFF0001.bin", &list(damaged))]);
    assert!(in_the_folder.unwrap_err().to_string().contains("FFFF0001.bin: the iteration record"));
}

proptest::proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_iteration_record_is_refused_or_gains_one_patch(
        items in proptest::collection::vec(proptest::sample::select(&[i32::MIN, -3, -1, 0, 1, 2, 3, i32::MAX]), 0..6),
    ) {
        let original = archive_at(&items);
        if let Ok(packed) = pack(&original, &[("0E000001.bin", b"new")]) {
            let newest = Archive::from_bytes(packed).unwrap().iteration().unwrap();
            assert_eq!(newest, original.iteration().unwrap() + 1);
        }
    }
}
