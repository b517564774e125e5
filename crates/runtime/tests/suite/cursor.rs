use std::sync::Arc;

use acanim_csequence::{Node, Sequence};
use acanim_dat_schema::{PlacementId, sample};
use acanim_runtime::Cursor;
use rstest::rstest;

#[rstest]
#[case(1.0, 3.25, 3, [4, 4], 0.25)]
#[case(1.0, 9.5, 9, [0, 9], 0.5)]
#[case(-1.0, 10.0, 9, [8, 8], 0.0)]
#[case(-1.0, 3.25, 3, [2, 2], 0.75)]
#[case(-1.0, 0.25, 0, [9, 0], 0.75)]
fn a_cycle_wraps_and_a_link_holds(
    #[case] framerate: f32,
    #[case] frame: f64,
    #[case] from: usize,
    #[case] to: [usize; 2],
    #[case] weight: f32,
    #[values(0, 1)] later_nodes: usize,
) {
    let node =
        Node::new(sample::assets().unwrap().load(sample::WALK).unwrap(), 0, 9, framerate).unwrap();
    let mut sequence = Sequence::new(acanim_csequence::Reading::Whole);
    (0..=later_nodes).for_each(|_| sequence.append(node.clone()).unwrap());
    sequence.update((frame - sequence.frame()).abs(), None, &mut ()).unwrap();
    let cursor = Cursor::of(&sequence).unwrap();
    assert_eq!((cursor.from, cursor.to, cursor.weight), (from, to[later_nodes], weight));
}

#[test]
fn without_a_node_it_is_on_the_placement_or_nowhere() {
    let (mut sequence, still) =
        (Sequence::default(), sample::assets().unwrap().load(sample::WALK).unwrap());
    assert!(Cursor::of(&sequence).is_none());
    sequence.set_placement(PlacementId::DEFAULT, Some(Arc::clone(&still)));
    assert!(
        Cursor::of(&sequence)
            .is_some_and(|cursor| Arc::ptr_eq(cursor.clip, &still) && cursor.from == 0)
    );
}
