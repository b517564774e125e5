use std::io::{Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use acanim_dat_schema::{Archive, ArchiveFault, ArchiveWriter, DataId, MAX_UNPACKED_SIZE};
use rstest::rstest;
use sha2::{Digest, Sha256};

use crate::{fixture_json, open, set_word, word, words};

pub(crate) const ID: DataId = DataId(0x0400_0001);
pub(crate) const ROOT: usize = 0x160;
/// Where a node's first entry is, from the start of its first block.
pub(crate) const FIRST_ENTRY: usize = 4 + 63 * 4;

fn content(size: usize) -> Vec<u8> {
    (0..size).map(|index| (index * 7 + size) as u8).collect()
}

pub(crate) fn numbered(count: u32) -> Vec<u8> {
    let mut writer = ArchiveWriter::new();
    (0..count).for_each(|index| writer.insert_bytes(DataId(ID.0 + index), index.to_le_bytes()));
    writer.to_bytes().unwrap()
}

/// An archive whose first record is `ID`, in blocks from 0x400 on.
fn holding(record: Vec<u8>) -> Vec<u8> {
    let mut writer = ArchiveWriter::new();
    writer.insert_bytes(ID, record);
    writer.to_bytes().unwrap()
}

fn compressed(stated_size: u32, unpacked: &[u8]) -> Archive {
    let mut file = holding(
        [words(&[stated_size]), miniz_oxide::deflate::compress_to_vec_zlib(unpacked, 6)].concat(),
    );
    let root = word(&file, ROOT) as usize;
    file[root + FIRST_ENTRY] = 1;
    Archive::from_bytes(file).unwrap()
}

#[rstest]
fn another_writers_archive_reads_back_to_its_index(
    #[values("records", "blocks256", "fragmented", "compressed", "unrepaired", "stale-directory")]
    name: &str,
) {
    let archive = open(&format!("{name}.dat"));
    let (entries, index) =
        (archive.entries().unwrap(), fixture_json(&format!("{name}.index.json")));
    assert_eq!(entries.len(), index.len());
    for (entry, expected) in entries.iter().zip(index) {
        let bytes = archive.read(entry.id).unwrap().unwrap();
        let digest: String =
            Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(entry.id.to_string(), expected["id"]);
        assert_eq!(archive.unpacked_size(entry).unwrap(), expected["size"]);
        assert_eq!(digest, expected["sha256"]);
    }
}

#[rstest]
fn a_written_record_reads_back(#[values(0, 1, 1019, 1020, 1021, 2040, 2041, 50_000)] size: usize) {
    let archive = Archive::from_bytes(holding(content(size))).unwrap();
    assert_eq!(archive.read(ID).unwrap(), Some(content(size)));
    assert_eq!(archive.read(DataId(ID.0 + 1)).unwrap(), None);
}

#[rstest]
fn a_record_in_scattered_small_blocks_reads_back(
    #[values(252, 253, 255, 256, 504, 505)] size: usize,
) {
    let mut file = vec![0; 0x1400];
    file[0x140..0x150].copy_from_slice(&words(&[0x5442, 256, 0x1400, 1]));
    set_word(&mut file, ROOT, 0x400);
    let mut scatter = |data: &[u8], blocks: &[usize]| {
        let count = data.len().div_ceil(252);
        for (index, chunk) in data.chunks(252).enumerate() {
            set_word(
                &mut file,
                blocks[index],
                if index + 1 < count { blocks[index + 1] as u32 } else { 0 },
            );
            file[blocks[index] + 4..][..chunk.len()].copy_from_slice(chunk);
        }
    };
    let mut node = [vec![0; 62 * 4], words(&[1, 0, ID.0, 0x1200, size as u32])].concat();
    node.resize(1716, 0);
    scatter(&node, &[0x400, 0xA00, 0x600, 0xC00, 0x800, 0xE00, 0x1000]);
    scatter(&content(size), &[0x1200, 0x500, 0xD00]);
    assert_eq!(Archive::from_bytes(file).unwrap().read(ID).unwrap(), Some(content(size)));
}

/// Checks the B-tree's rules below `node`, and returns its height.
fn height(file: &[u8], node: usize, is_root: bool) -> usize {
    let count = word(file, node + 4 + 62 * 4) as usize;
    assert!(count <= 61 && (is_root || count >= 30), "a node has {count} entries");
    if word(file, node + 4) == 0 {
        return 1;
    }
    let heights: Vec<usize> = (0..=count)
        .map(|child| height(file, word(file, node + 4 + 4 * child) as usize, false))
        .collect();
    assert!(heights.iter().all(|&height| height == heights[0]));
    heights[0] + 1
}

#[rstest]
#[case::only_the_iteration_record(0, 1)]
#[case::a_full_root(60, 1)]
#[case::one_too_many(61, 2)]
#[case::two_full_levels(3842, 2)]
#[case::three_levels(3843, 3)]
fn the_written_directory_is_a_balanced_tree(#[case] count: u32, #[case] levels: usize) {
    let file = numbered(count);
    assert_eq!(height(&file, word(&file, ROOT) as usize, true), levels);
    let archive = Archive::from_bytes(file).unwrap();
    assert_eq!(archive.entries().unwrap().len(), count as usize + 1);
    for index in 0..count {
        assert_eq!(archive.read(DataId(ID.0 + index)).unwrap().unwrap(), index.to_le_bytes());
    }
}

#[test]
fn the_writer_leaves_what_other_readers_need() {
    let file = holding(content(1020));
    let free = file.len() as u32 - 1024;
    assert_eq!(file[0x100..0x105], [0, 0x50, 0x4C, 0, 0]);
    assert_eq!(file[0x140..0x160], words(&[0x5442, 1024, file.len() as u32, 1, 0, free, free, 1]));
    assert_eq!(
        (word(&file, 0x174), word(&file, 0x400), word(&file, free as usize)),
        (110, 0, 0x8000_0000)
    );
    let archive = Archive::from_bytes(file).unwrap();
    assert_eq!(archive.read(DataId(0xFFFF_0001)).unwrap().unwrap(), words(&[1, u32::MAX, 1]));
    let versions: Vec<_> =
        archive.entries().unwrap().iter().map(|entry| (entry.version, entry.iteration)).collect();
    assert_eq!(versions, [(2, 1), (1, 1)]);
}

#[test]
fn a_look_up_reads_only_its_path_through_the_directory() {
    struct Counted(Cursor<Vec<u8>>, Arc<AtomicUsize>);
    impl Read for Counted {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count, Ordering::Relaxed))
        }
    }
    impl Seek for Counted {
        fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
            self.0.seek(to)
        }
    }
    let bytes_read = Arc::new(AtomicUsize::new(0));
    let archive =
        Archive::from_reader(Counted(Cursor::new(numbered(5000)), bytes_read.clone())).unwrap();
    assert!(archive.read(ID).unwrap().is_some());
    assert!(bytes_read.load(Ordering::Relaxed) < 6000);
}

#[rstest]
#[case::empty(|file: &mut Vec<u8>| file.clear(), "the file is empty")]
#[case::cut_in_the_header(|file: &mut Vec<u8>| file.truncate(0x150), "cut short")]
#[case::cut_in_half(|file: &mut Vec<u8>| file.truncate(file.len() / 2), "the file is cut short")]
#[case::something_else(|file: &mut Vec<u8>| file.fill(b'x'), "not a DAT archive")]
#[case::cell(|file: &mut Vec<u8>| set_word(file, 0x14C, 2), "client_cell_1.dat")]
#[case::language(|file: &mut Vec<u8>| set_word(file, 0x14C, 3), "client_local_")]
#[case::textures(|file: &mut Vec<u8>| set_word(file, 0x150, 0x6946_6948), "client_highres.dat")]
#[case::old_portal(|file: &mut Vec<u8>| file.copy_within(0x140..0x190, 0x12C), "a portal.dat from before June 2005")]
#[case::old_cell(|file: &mut Vec<u8>| { set_word(file, 0x144, 256); file.copy_within(0x140..0x190, 0x12C) }, "a cell.dat from")]
#[case::no_room_in_a_block(|file: &mut Vec<u8>| set_word(file, 0x144, 4), "block size, 4,")]
fn a_file_that_is_no_portal_archive_is_named_with_the_cause(
    #[case] spoil: fn(&mut Vec<u8>),
    #[case] cause: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut file) = (folder.path().join("mine.dat"), numbered(10));
    spoil(&mut file);
    std::fs::write(&path, file).unwrap();
    let message = Archive::open(&path).unwrap_err().to_string();
    assert!(message.contains("mine.dat") && message.contains(cause), "{message}");
}

#[test]
fn a_missing_file_is_named() {
    let error = Archive::open("no-such.dat").unwrap_err();
    assert!(
        matches!(error.fault, ArchiveFault::Io(_))
            && error.to_string().starts_with("no-such.dat: ")
    );
}

#[test]
fn a_wrong_size_in_the_header_is_harmless_when_nothing_is_missing() {
    let mut file = holding(content(9));
    set_word(&mut file, 0x148, u32::MAX);
    assert_eq!(Archive::from_bytes(file).unwrap().read(ID).unwrap(), Some(content(9)));
}

#[rstest]
#[case::loops(0x400, "loops at 0x400")]
#[case::ends_early(0, "ends too early")]
#[case::is_free(0x8000_0800, "marked as free")]
#[case::leaves_the_file(0x7000_0000, "outside the file")]
fn a_broken_chain_is_an_error(#[case] link: u32, #[case] cause: &str) {
    let mut file = holding(content(3000));
    set_word(&mut file, 0x400, link);
    let message = Archive::from_bytes(file).unwrap().read(ID).unwrap_err().to_string();
    assert!(message.contains("0x04000001") && message.contains(cause), "{message}");
}

#[rstest]
#[case::loops(4, None, "the directory loops")]
#[case::overfull(4 + 62 * 4, Some(62), "more than 61 entries")]
fn a_broken_directory_is_an_error(
    #[case] at: usize,
    #[case] value: Option<u32>,
    #[case] cause: &str,
) {
    let mut file = numbered(200);
    let root = word(&file, ROOT);
    set_word(&mut file, root as usize + at, value.unwrap_or(root));
    let archive = Archive::from_bytes(file).unwrap();
    assert!(archive.entries().unwrap_err().to_string().contains(cause));
    assert!(archive.read(ID).unwrap_err().to_string().contains(cause));
}

#[test]
fn a_size_beyond_the_file_is_refused() {
    let mut file = holding(content(9));
    let root = word(&file, ROOT) as usize;
    set_word(&mut file, root + FIRST_ENTRY + 12, u32::MAX);
    let error = Archive::from_bytes(file).unwrap().read(ID).unwrap_err();
    assert!(matches!(error.fault, ArchiveFault::LargerThanFile(_)));
}

#[rstest]
#[case::honest(64 << 20, "above the limit")]
#[case::understated(100, "stated size")]
#[case::enormous(u32::MAX, "above the limit")]
fn a_zlib_bomb_is_refused_without_unpacking_it(#[case] stated_size: u32, #[case] cause: &str) {
    let archive = compressed(stated_size, &vec![0; 64 << 20]);
    let memory = allocation_counter::measure(|| {
        assert!(archive.read(ID).unwrap_err().to_string().contains(cause));
    });
    assert!(memory.bytes_max < 1 << 20);
}

#[rstest]
fn a_compressed_record_may_be_as_large_as_the_limit(#[values(0, MAX_UNPACKED_SIZE)] size: usize) {
    assert_eq!(compressed(size as u32, &vec![7; size]).read(ID).unwrap(), Some(vec![7; size]));
}
