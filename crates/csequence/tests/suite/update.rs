use acanim_csequence::{Limit, Node, Progress, limits};
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, Hook};
use rstest::rstest;

use crate::{DONE, clip, node, play, sequence};

#[test]
fn hooks_fire_as_frames_are_left() {
    let mut sequence = sequence([node(0, 2, 1.0), node(5, 6, 1.0)]);
    assert_eq!(play(&mut sequence, 0.5, None), []);
    assert_eq!(play(&mut sequence, 2.0, None), [0, 1]);
    assert_eq!(play(&mut sequence, 1.0, None), [DONE]);
    assert_eq!(play(&mut sequence, 4.0, None), [5, 5]);
}

#[rstest]
fn an_update_without_a_root_plays_the_same(#[values(0.3, 7.7, -4.1)] dt: f64) {
    let mut rooted = sequence([node(0, 3, 2.0), node(2, 8, -3.0)]);
    rooted.set_physics(Vec3::X, Vec3::Z).unwrap();
    let mut rootless = rooted.clone();
    assert_eq!(play(&mut rooted, dt, Some(&mut Frame::default())), play(&mut rootless, dt, None));
    assert_eq!(rooted.snapshot(), rootless.snapshot());
}

#[rstest]
#[case::fast(Node::new(clip(10, 1), 0, -1, f32::MAX), 0.1, limits::NODES_PER_UPDATE)]
#[case::fast_backwards(Node::new(clip(10, 1), 0, -1, -f32::MAX), f64::MAX, limits::NODES_PER_UPDATE)]
#[case::long(Node::new(clip(1000, 0), 0, -1, 1e20), 0.1, limits::FRAMES_PER_UPDATE)]
#[case::noisy(Node::new(clip(10, 100), 0, -1, -1e20), 0.1, limits::HOOKS_PER_UPDATE)]
#[case::noisy_within_a_node(Node::new(clip(10, 20_000), 0, -1, 1.0), 8.0, limits::HOOKS_PER_UPDATE)]
fn endless_work_stops_at_a_limit(
    #[case] node: Option<Node>,
    #[case] dt: f64,
    #[case] limit: Limit,
) {
    let (mut sequence, mut root, mut hooks) = (sequence(node), Frame::IDENTITY, 0);
    assert_eq!(
        sequence.update(dt, Some(&mut root), &mut |_: &Hook| hooks += 1),
        Ok(Progress::Limited(limit))
    );
    assert!(hooks <= limits::HOOKS_PER_UPDATE.max() && root.is_finite());
    assert!((0.0..=1000.0).contains(&sequence.frame()));
}

#[test]
fn a_swapped_node_that_uses_no_time_stops_at_a_limit() {
    let mut sequence = sequence([node(2, 8, -30.0)]);
    sequence.multiply_cycle_framerate(-1.0).unwrap();
    assert_eq!(
        sequence.update(0.1, None, &mut ()),
        Ok(Progress::Limited(limits::NODES_PER_UPDATE))
    );
}

#[test]
fn a_root_that_would_overflow_stays_where_it_was() {
    let (mut sequence, mut root) = (sequence([]), Frame::at(Vec3::ONE));
    sequence.set_physics(Vec3::MAX, Vec3::ZERO).unwrap();
    assert_eq!(
        sequence.update(2.0, Some(&mut root), &mut ()),
        Ok(Progress::Limited(limits::ROOT_RANGE))
    );
    assert_eq!(root, Frame::at(Vec3::ONE));
    assert!(limits::ROOT_RANGE.to_string().contains("left the range of f32"));
}
