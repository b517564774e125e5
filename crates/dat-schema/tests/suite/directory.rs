//! Directories that are out of order, as DatReaderWriter's delete leaves them.

use acanim_dat_schema::{Archive, ArchiveFault, DataId};
use proptest::prelude::*;
use rstest::rstest;

use crate::archive::{ID, ROOT, numbered};
use crate::{open, seeded, set_word, word, words};

/// An entry is an id and a mark, which is kept as its time.
struct Node(Vec<(u32, u32)>, Vec<Node>);

fn leaf(entries: &[(u32, u32)]) -> Node {
    Node(entries.to_vec(), Vec::new())
}

fn archive_of(root: &Node) -> Archive {
    const BLOCK: usize = 2048;
    fn add(file: &mut Vec<u8>, Node(entries, children): &Node) -> u32 {
        let mut node = vec![0];
        node.extend(children.iter().map(|child| add(file, child)));
        node.resize(63, 0);
        node.push(entries.len() as u32);
        node.extend(entries.iter().flat_map(|&(id, mark)| [0, id, 0, 0, mark, 1]));
        node.resize(BLOCK / 4, 0);
        file.extend(words(&node));
        (file.len() - BLOCK) as u32
    }
    let mut file = vec![0; BLOCK];
    file[0x140..0x150].copy_from_slice(&words(&[0x5442, BLOCK as u32, 0, 1]));
    let root = add(&mut file, root);
    set_word(&mut file, ROOT, root);
    Archive::from_bytes(file).unwrap()
}

#[rstest]
#[case::zeroed(leaf(&[(1, 0), (0, 0), (3, 0)]), &[(1, 0), (3, 0)])]
#[case::reversed(leaf(&[(3, 0), (2, 0), (1, 0)]), &[(1, 0), (2, 0), (3, 0)])]
#[case::stranded(Node(vec![(5, 0)], vec![leaf(&[(9, 0)]), leaf(&[(7, 0)])]), &[(5, 0), (7, 0), (9, 0)])]
#[case::the_descent_beats_a_later_copy(
    Node(vec![(5, 0)], vec![leaf(&[(2, 1)]), leaf(&[(2, 2)])]), &[(2, 1), (5, 0)])]
#[case::the_first_probe_rounds_down(leaf(&[(4, 1), (4, 2)]), &[(4, 1)])]
#[case::the_last_stranded_copy_counts(
    Node(vec![(5, 0), (6, 0)], vec![leaf(&[(9, 1)]), leaf(&[(9, 2), (9, 3)]), leaf(&[])]),
    &[(5, 0), (6, 0), (9, 3)])]
fn every_entry_of_a_disordered_directory_is_found(
    #[case] root: Node,
    #[case] expected: &[(u32, u32)],
) {
    let listed = archive_of(&root).entries().unwrap();
    assert_eq!(listed.iter().map(|it| (it.id.0, it.time)).collect::<Vec<_>>(), expected);
    for &(id, mark) in expected {
        assert_eq!(archive_of(&root).entry(DataId(id)).unwrap().unwrap().time, mark);
    }
    assert_eq!(archive_of(&root).entry(DataId(0)).unwrap(), None);
    assert!(matches!(archive_of(&root).disorder(), Ok(Some(ArchiveFault::OutOfOrder(_)))));
}

#[rstest]
#[case("records.dat", false)]
#[case("fragmented.dat", false)]
#[case("stale-directory.dat", true)]
fn disorder_is_reported_only_where_there_is_some(#[case] name: &str, #[case] expected: bool) {
    assert_eq!(open(name).disorder().unwrap().is_some(), expected);
}

#[test]
fn a_damaged_node_spoils_only_the_look_ups_that_need_it() {
    let mut file = numbered(200);
    let second_child = word(&file, word(&file, ROOT) as usize + 8) as usize;
    set_word(&mut file, second_child + 4 + 62 * 4, 62);
    let archive = Archive::from_bytes(file).unwrap();
    assert!(archive.entry(DataId(1)).is_err());
    assert!(archive.read(ID).unwrap().is_some());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_look_up_finds_what_the_list_has(
        top in prop::collection::vec(0..12u32, 3),
        leaves in prop::collection::vec(prop::collection::vec(0..12u32, 0..6), 4),
    ) {
        let mut marks = 0..;
        let mut marked = |ids: &[u32]| ids.iter().copied().zip(&mut marks).collect::<Vec<_>>();
        let root = Node(marked(&top), leaves.iter().map(|ids| leaf(&marked(ids))).collect());
        // Each archive is new, so that no look-up has the list to go by.
        let found = (0..12).filter_map(|id| archive_of(&root).entry(DataId(id)).unwrap());
        prop_assert_eq!(found.collect::<Vec<_>>(), archive_of(&root).entries().unwrap());
    }
}
