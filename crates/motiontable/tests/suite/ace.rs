//! ACE's queries, where the corpus doesn't reach: a change of stance, and the limits.

use acanim_dat_schema::records::{AnimData, Animation, MotionData};
use acanim_dat_schema::{AnimationId, Frame, MotionCommand as M, RecordSet, sample};
use acanim_motiontable::ace::AceTable;
use rstest::rstest;

use crate::{S, TABLE, animation, assets_with, clip};

#[rstest]
#[case::a_change_of_stance_goes_by_ready(M::RUN_FORWARD, M::SWORD_COMBAT, 0.7)]
#[case::a_motion_without_links_has_no_fallback(M::CROUCH, M::DEAD, 0.0)]
fn a_table_gives_aces_length(#[case] from: M, #[case] to: M, #[case] expected: f32) {
    let table = AceTable::load(&sample::assets().unwrap(), sample::HUMAN_TABLE).unwrap();
    let seconds = table.length_from(S, from, to, 1.0).unwrap();
    assert!((seconds - expected).abs() < 1e-6, "{seconds}");
}

/// Adds an animation whose root takes 2¹⁷ steps.
fn long_clip(records: &mut RecordSet, index: u32) -> AnimData {
    let id = AnimationId(0x0300_1000 + index);
    let pos_frames = Some(vec![Frame::IDENTITY; 1 << 17]);
    records.insert(Animation { pos_frames, ..animation(id, 1, &[]) });
    AnimData::whole(id, 30.0)
}

#[rstest]
#[case(8, true)]
#[case(9, false)]
fn a_motion_over_the_limit_fails_alone(#[case] repeats: usize, #[case] is_answered: bool) {
    let assets = assets_with(|table, records| {
        table.add_link(S, M::READY, M::WAVE, MotionData::new(vec![long_clip(records, 0); repeats]));
        table.add_link(S, M::READY, M::DEAD, clip(0, -1, 10.0));
    });
    let table = AceTable::load(&assets, TABLE).unwrap();
    let error = table.length(S, M::WAVE, 1.0).err().map(|error| error.to_string());
    assert_eq!(error.is_some_and(|it| it.contains("a motion's clips are over")), !is_answered);
    assert_eq!(table.length(S, M::DEAD, 1.0).unwrap(), 1.0);
}

#[test]
fn a_table_over_the_limit_does_not_load() {
    let assets = assets_with(|table, records| {
        let clips: Vec<_> = (0..33).map(|index| long_clip(records, index)).collect();
        table.add_link(S, M::READY, M::WAVE, MotionData::new(clips));
    });
    let error = AceTable::load(&assets, TABLE).unwrap_err().to_string();
    assert!(error.contains("its animations are over"), "{error}");
}
