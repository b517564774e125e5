use std::sync::Arc;

use acanim_csequence::{Node, Reading, Sequence, SequenceError, limits};
use acanim_dat_schema::PlacementId;
use acanim_dat_schema::glam::Vec3;
use rstest::rstest;

use crate::{clip, node, play, sequence};

#[rstest]
#[case::whole((0, -1), (0, 9))]
#[case::high_past_the_end((0, 40), (0, 9))]
#[case::low_past_the_end((12, 3), (9, 9))]
#[case::low_negative((-2, 5), (9, 9))]
#[case::low_above_high((6, 2), (6, 6))]
fn a_range_is_clamped(#[case] given: (i32, i32), #[case] expected: (u32, u32)) {
    let node = node(given.0, given.1, 30.0);
    assert_eq!((node.low(), node.high()), expected);
}

#[test]
fn a_clip_without_frames_makes_no_node() {
    assert_eq!(Node::new(clip(0, 0), 0, -1, 30.0), None);
}

#[rstest]
#[case(30.0, Reading::Whole, (2.0, 6.0))]
#[case(-30.0, Reading::Whole, (6.0, 2.0))]
#[case(-30.0, Reading::Inset, (f64::from(6.0 - 0.0002f32), 2.0))]
#[case::zero_counts_as_forward(0.0, Reading::Whole, (2.0, 6.0))]
#[case::negative_zero_too(-0.0, Reading::Whole, (2.0, 6.0))]
fn a_nodes_ends_follow_its_direction(
    #[case] framerate: f32,
    #[case] reading: Reading,
    #[case] ends: (f64, f64),
) {
    let node = node(2, 5, framerate);
    assert_eq!((node.starting_frame(reading), node.ending_frame(reading)), ends);
}

#[test]
fn the_placement_outlasts_the_nodes() {
    let (mut sequence, still) = (Sequence::default(), clip(1, 0));
    assert!(sequence.placement().is_none());
    sequence.set_placement(PlacementId::RESTING, Some(still.clone()));
    sequence.append(node(3, 9, 1.0)).unwrap();
    play(&mut sequence, 1.5, None);
    assert_eq!(sequence.current().unwrap().keyframe_at(sequence.frame()), 4);
    sequence.clear_nodes();
    assert!(sequence.current().is_none() && Arc::ptr_eq(sequence.placement().unwrap(), &still));
}

#[test]
fn a_backward_start_shows_the_high_frame() {
    let sequence = sequence([node(2, 5, -30.0)]);
    assert_eq!(sequence.current().unwrap().keyframe_at(sequence.frame()), 5);
}

#[test]
fn clear_drops_nodes_physics_and_placement() {
    let mut sequence = sequence([node(3, 9, 30.0)]);
    sequence.set_physics(Vec3::X, Vec3::Z).unwrap();
    sequence.set_placement(PlacementId::RESTING, Some(clip(1, 0)));
    sequence.clear();
    assert_eq!(sequence.snapshot(), Sequence::new(sequence.reading()).snapshot());
}

#[rstest]
#[case::framerate(|s: &mut Sequence| s.append(node(0, 1, f32::NAN)))]
#[case::velocity(|s: &mut Sequence| s.set_physics(Vec3::INFINITY, Vec3::ZERO))]
#[case::omega(|s: &mut Sequence| s.set_physics(Vec3::ZERO, Vec3::NAN))]
#[case::sum(|s: &mut Sequence| s.combine_physics(Vec3::MAX, Vec3::X))]
#[case::difference(|s: &mut Sequence| s.subtract_physics(Vec3::MIN, Vec3::X))]
#[case::factor(|s: &mut Sequence| s.multiply_cycle_framerate(f32::NAN))]
#[case::product(|s: &mut Sequence| s.multiply_cycle_framerate(-f32::MAX))]
#[case::time(|s: &mut Sequence| s.update(f64::INFINITY, None, &mut ()).map(drop))]
fn a_number_that_is_not_finite_changes_nothing(
    #[case] call: fn(&mut Sequence) -> Result<(), SequenceError>,
) {
    let mut sequence = sequence([node(0, 9, 30.0)]);
    sequence.set_physics(Vec3::MAX, Vec3::ZERO).unwrap();
    let before = sequence.snapshot();
    assert!(matches!(call(&mut sequence), Err(SequenceError::NotFinite(_))));
    assert_eq!(sequence.snapshot(), before);
}

#[test]
fn a_full_sequence_refuses_another_node() {
    let mut sequence = sequence(vec![node(0, 9, 30.0); limits::NODES.max()]);
    assert_eq!(sequence.append(node(0, 9, 30.0)), Err(SequenceError::Limit(limits::NODES)));
}

#[rstest]
#[case::shrinking(Sequence::shrink_to_fit)]
#[case::clearing(Sequence::clear)]
fn a_clip_that_has_played_is_let_go_by(#[case] call: fn(&mut Sequence)) {
    let link = clip(3, 0);
    let mut sequence = sequence([Node::new(link.clone(), 0, -1, 30.0).unwrap(), node(0, 9, 30.0)]);
    play(&mut sequence, 0.2, None);
    assert_eq!((sequence.nodes().len(), Arc::strong_count(&link)), (1, 2));
    call(&mut sequence);
    assert_eq!(Arc::strong_count(&link), 1);
}

#[test]
fn new_nodes_keep_nothing_of_the_removed_ones() {
    let clips = [clip(3, 0), clip(9, 0)];
    let whole = |index: usize, rate| Node::new(clips[index].clone(), 0, -1, rate).unwrap();
    let mut sequence = sequence([whole(0, 30.0), whole(1, 30.0)]);
    sequence.clear_nodes();
    sequence.append_all(&[whole(1, 5.0), whole(0, 6.0)], 2.0).unwrap();
    assert_eq!(sequence.nodes(), [whole(1, 10.0), whole(0, 12.0)]);
    assert_eq!(clips.each_ref().map(Arc::strong_count), [2, 2]);
}

#[test]
fn few_clips_are_held_after_a_long_list() {
    let link = clip(3, 0);
    let mut sequence = sequence(vec![Node::new(link.clone(), 0, -1, 30.0).unwrap(); 100]);
    sequence.clear_nodes();
    assert_eq!(Arc::strong_count(&link), 1 + 12);
}

#[rstest]
fn clone_from_copies_everything(#[values(0, 2, 30)] from: i32, #[values(0, 3, 20)] to: i32) {
    let mut source = Sequence::new(Reading::Inset);
    (0..from).for_each(|index| source.append(node(index % 5, 9, 20.0)).unwrap());
    source.set_physics(Vec3::X, Vec3::Z).unwrap();
    source.set_placement(PlacementId::RESTING, Some(clip(1, 0)));
    play(&mut source, 0.1, None);
    let mut copy = sequence((0..to).map(|_| Node::new(clip(2, 0), 0, -1, 1.0).unwrap()));
    copy.clone_from(&source);
    assert_eq!((copy.snapshot(), copy.nodes()), (source.snapshot(), source.nodes()));
    assert!(Arc::ptr_eq(copy.placement().unwrap(), source.placement().unwrap()));
}
