use acanim_csequence::{Reading, Sequence, SequenceError};
use acanim_dat_schema::Frame;
use acanim_dat_schema::glam::Vec3;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{ASSETS, node, seeded};

fn number() -> impl Strategy<Value = f32> {
    prop_oneof![5 => -60.0f32..60.0, 1 => select(&[0.0, -0.0, 1e-4, 1e20, -1e20, f32::MAX, f32::MIN, f32::NAN])]
}

fn call(
    sequence: &mut Sequence,
    root: &mut Frame,
    (which, low, high, x): (u8, i32, i32, f32),
) -> Result<(), SequenceError> {
    match which {
        0..3 => return sequence.append(node(low, high, x)),
        3..6 => return sequence.update(f64::from(x) / 30.0, Some(root), &mut ()).map(drop),
        6 => return sequence.multiply_cycle_framerate(x),
        7 => return sequence.combine_physics(Vec3::splat(x), Vec3::Z * x),
        8 => sequence.remove_cycle(),
        9 => sequence.remove_links(low.unsigned_abs() as usize),
        _ => sequence.clear(),
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_series_of_calls_breaks_a_sequence(
        reading in select(&[Reading::Whole, Reading::Inset]),
        calls in prop::collection::vec((0..11u8, -2..12, -2..12, number()), 1..40),
    ) {
        let (mut sequence, mut root) = (Sequence::new(reading), Frame::IDENTITY);
        for arguments in calls {
            let before = sequence.snapshot();
            if call(&mut sequence, &mut root, arguments).is_err() {
                prop_assert_eq!(sequence.snapshot(), before);
            }
            prop_assert!(root.is_finite() && root.rotation.is_normalized());
            prop_assert_eq!(sequence.current().is_some(), !sequence.nodes().is_empty());
            // Restoring checks every other invariant.
            let restored = Sequence::restore(&sequence.snapshot(), &ASSETS, |_| None).unwrap();
            prop_assert_eq!(restored.snapshot(), sequence.snapshot());
        }
    }
}
