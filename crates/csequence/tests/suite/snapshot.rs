use acanim_csequence::{Reading, Sequence, SnapshotError};
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, PlacementId};
use proptest::prelude::*;
use rstest::rstest;

use crate::{ASSETS, clip, node, play, seeded};

/// What the first release wrote for [`busy`]. Every later release has to read it.
const VERSION_1: [u32; 20] = [
    0x0101_0001,
    0x65,
    0x3F80_0000,
    0,
    0,
    0,
    0,
    0x3F80_0000,
    0,
    0x3FF8_0000,
    0,
    2, // header
    0x0300_0001,
    0,
    3,
    0x4000_0000,
    0x0300_0001,
    2,
    8,
    0xC040_0000, // nodes
];

fn busy(reading: Reading) -> Sequence {
    let mut sequence = Sequence::new(reading);
    sequence.append(node(0, 3, 2.0)).unwrap();
    sequence.append(node(2, 8, -3.0)).unwrap();
    sequence.set_physics(Vec3::X, Vec3::Z).unwrap();
    sequence.set_placement(PlacementId::RESTING, Some(clip(1, 0)));
    play(&mut sequence, 0.75, None);
    sequence
}

fn restore(bytes: &[u8]) -> Result<Sequence, SnapshotError> {
    Sequence::restore(bytes, &ASSETS, |id| (id == PlacementId::RESTING).then(|| clip(1, 0)))
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[rstest]
fn a_restored_sequence_plays_on_as_the_original_does(
    #[values(Reading::Whole, Reading::Inset)] reading: Reading,
) {
    let mut original = busy(reading);
    let mut restored = restore(&original.snapshot()).unwrap();
    let (mut first, mut second) = (Frame::IDENTITY, Frame::IDENTITY);
    assert_eq!(
        play(&mut original, 5.3, Some(&mut first)),
        play(&mut restored, 5.3, Some(&mut second))
    );
    assert_eq!((first, original.frame(), reading), (second, restored.frame(), restored.reading()));
    assert_eq!(
        (restored.placement_id(), restored.placement().is_some()),
        (PlacementId::RESTING, true)
    );
}

#[test]
fn version_1_is_read() {
    assert_eq!(restore(&bytes(&VERSION_1)).unwrap().snapshot(), busy(Reading::Inset).snapshot());
}

#[test]
fn a_swapped_range_is_not_clamped_again() {
    let mut sequence = busy(Reading::Whole);
    sequence.multiply_cycle_framerate(-1.0).unwrap();
    assert_eq!(restore(&sequence.snapshot()).unwrap().nodes(), sequence.nodes());
}

#[rstest]
#[case(0, 0x0101_0002, "version 2")]
#[case(0, 0x0102_0001, "reading is invalid")]
#[case(1, 7, "needs placement 7")]
#[case(2, 0x7FC0_0000, "velocity isn't finite")]
#[case(9, 0x4059_0000, "frame is invalid")]
#[case(10, 2, "current node is invalid")]
#[case(11, 1, "length is invalid")]
#[case(11, u32::MAX, "cut short in its nodes")]
#[case(12, 0x0300_0002, "there is no animation 0x03000002")]
#[case(14, 10, "frame range is invalid")]
#[case(15, 0x7F80_0000, "framerate isn't finite")]
fn a_bad_field_is_named(#[case] index: usize, #[case] value: u32, #[case] cause: &str) {
    let mut words = VERSION_1;
    words[index] = value;
    let message = restore(&bytes(&words)).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_snapshot_cut_at_any_byte_is_an_error() {
    let bytes = bytes(&VERSION_1);
    assert!(
        (0..bytes.len())
            .all(|length| matches!(restore(&bytes[..length]), Err(SnapshotError::CutShort(_))))
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_changed_snapshot_is_refused_or_plays(index in 0..80usize, value: u8, dt in -3.0..3.0) {
        let mut bytes = bytes(&VERSION_1);
        bytes[index] = value;
        if let Ok(mut sequence) = restore(&bytes) {
            prop_assert_eq!(sequence.snapshot(), bytes);
            prop_assert!(sequence.update(dt, Some(&mut Frame::default()), &mut ()).is_ok());
        }
    }
}
