use acanim_dat_schema::Clip;
use acanim_presenter::LoopingClip;
use rstest::rstest;

use crate::slide;

fn looping(low: i32, high: i32, framerate: f32) -> LoopingClip {
    LoopingClip::new(Clip::try_from(&slide(1)).unwrap().into(), low, high, framerate).unwrap()
}

#[rstest]
#[case::within(looping(2, 5, 1.0), 1.25, (3, 4, 0.25))]
#[case::the_last_frame_blends_into_the_first(looping(2, 5, 1.0), 3.5, (5, 2, 0.5))]
#[case::wraps_over_the_inclusive_range(looping(2, 5, 1.0), 9.5, (3, 4, 0.5))]
#[case::sticks_going_backwards(looping(2, 5, -1.0), 1.5, (2, 3, 0.0))]
#[case::one_frame_never_advances(looping(4, 4, 1.0), 0.5, (4, 4, 0.0))]
#[case::at_its_own_rate(looping(2, 5, 4.0), 0.5, (4, 5, 0.0))]
#[case::a_range_that_starts_late(looping(5, 7, 1.0), 7.25, (6, 7, 0.25))]
#[case::clamped(looping(-3, 40, 1.0), 9.5, (9, 0, 0.5))]
fn a_looping_clip_advances(
    #[case] mut clip: LoopingClip,
    #[case] dt: f32,
    #[case] expected: (usize, usize, f32),
) {
    clip.advance(dt).unwrap();
    let cursor = clip.cursor();
    assert_eq!((cursor.from, cursor.to, cursor.weight), expected);
}

#[rstest]
fn a_step_that_is_not_finite_changes_nothing(#[values(f32::NAN, f32::MAX)] dt: f32) {
    let mut clip = looping(2, 5, 30.0);
    assert!(clip.advance(dt).is_err() && clip.position() == 2.0);
}

#[test]
fn going_backwards_stops_at_the_first_frame_and_a_rate_has_to_be_finite() {
    let mut clip = looping(2, 5, 1.0);
    let positions = [2.0, -0.5, -9.0].map(|dt| clip.advance(dt).map(|()| clip.position()).unwrap());
    assert_eq!(positions, [4.0, 3.5, 2.0]);
    assert!(LoopingClip::new(clip.cursor().clip.clone(), 0, 5, f32::NAN).is_none());
}
