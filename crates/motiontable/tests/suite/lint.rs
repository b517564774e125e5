use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::{AnimData, Animation, Keyframe, MotionData, MotionTable};
use acanim_dat_schema::{AnimationId, Assets, MotionCommand as M, MotionTableId, sample};
use acanim_motiontable::{Severity, lint};
use rstest::rstest;

use crate::{S, TABLE, animation, assets_with, clip};

const EMPTY: AnimationId = AnimationId(0x0300_0002);
const DAMAGED: AnimationId = AnimationId(0x0300_0003);

fn findings(assets: &Assets, id: MotionTableId) -> Vec<(Severity, String)> {
    let table = assets.record(id).unwrap().try_into().unwrap();
    lint(&table, assets)
        .iter()
        .map(|finding| (finding.fault.severity(), finding.to_string()))
        .collect()
}

fn wave(data: MotionData) -> impl FnOnce(&mut MotionTable) {
    |table| table.add_link(S, M::READY, M::WAVE, data)
}

fn playing(id: AnimationId) -> MotionData {
    MotionData::new([AnimData::whole(id, 30.0)])
}

#[rstest]
fn the_sample_has_no_faults(#[values(sample::HUMAN_TABLE, sample::DOOR_TABLE)] id: MotionTableId) {
    assert_eq!(findings(&sample::assets().unwrap(), id), []);
}

#[rstest]
#[case(
    wave(playing(AnimationId::NONE)),
    Severity::Error,
    "NonCombat link Ready to Wave: an animation is missing: its id is 0"
)]
#[case(wave(playing(AnimationId(0x0300_0009))), Severity::Error, "animation 0x03000009 is missing")]
#[case(wave(playing(EMPTY)), Severity::Error, "has no frames")]
#[case(wave(playing(DAMAGED)), Severity::Error, "is damaged")]
#[case(wave(clip(0, 9, 30.0).with_omega(Vec3::NAN)), Severity::Error, "isn't finite")]
#[case(|table: &mut MotionTable| table.add_cycle(S, M::DEAD, MotionData::default()), Severity::Error, "cycle Dead: the cycle is empty")]
#[case(|table: &mut MotionTable| table.cycles.clear(), Severity::Error, "stance NonCombat: its default motion, Ready, has no cycle")]
#[case(|table: &mut MotionTable| table.style_defaults.clear(), Severity::Error, "has no default motion")]
#[case(wave(clip(7, 2, 30.0)), Severity::Warning, "frames 7..2 of 0x03000001 are clamped to 7..7")]
#[case(wave(clip(0, 9, 0.0)), Severity::Warning, "at a rate of 0")]
#[case(wave(MotionData::default()), Severity::Warning, "has no clips")]
fn each_fault_is_found(
    #[case] spoil: impl FnOnce(&mut MotionTable),
    #[case] severity: Severity,
    #[case] text: &str,
) {
    let assets = assets_with(|table, records| {
        records.insert(animation(EMPTY, 0, &[]));
        records.insert(Animation {
            id: DAMAGED,
            num_parts: 1,
            frames: vec![Keyframe::default()],
            ..Animation::default()
        });
        spoil(table);
    });
    let findings = findings(&assets, TABLE);
    assert!(
        matches!(&findings[..], [(found, message)] if *found == severity && message.contains(text)),
        "{findings:?}"
    );
}
