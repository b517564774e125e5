//! Archives of 2005 to 2013, whose tables store other numbers for the later commands.

use acanim_dat_schema::records::MotionTable;
use acanim_dat_schema::{Assets, MotionCommand as M, MotionTableId};
use acanim_motiontable::ace::AceTable;
use acanim_motiontable::{Settled, Table, lint};
use rstest::rstest;

use crate::{S, TABLE, assets_with, clip};

const MONSTER: MotionTableId = MotionTableId(0x0900_0002);
const OLD_LOG_OUT: M = M(0x1000_011B);
/// In the final numbering this is LogOut.
const OLD_DOUBLE_SLASH_HIGH: M = M(0x1000_011E);

/// The human logs out in 1 s. It slashes in 2 s, and so does a monster, whose table would fit
/// either numbering.
fn old_archive() -> Assets {
    assets_with(|human, records| {
        human.add_link(S, M::READY, OLD_DOUBLE_SLASH_HIGH, clip(0, -1, 5.0));
        records.insert(MotionTable { id: MONSTER, ..human.clone() });
        human.add_link(S, M::READY, OLD_LOG_OUT, clip(0, 99, 10.0));
    })
}

#[rstest]
#[case(TABLE, M::LOG_OUT, Some(1.0))]
#[case(TABLE, M::DOUBLE_SLASH_HIGH, Some(2.0))]
#[case(TABLE, OLD_LOG_OUT, None)]
#[case(MONSTER, M::DOUBLE_SLASH_HIGH, Some(2.0))]
#[case(MONSTER, M::LOG_OUT, None)]
fn every_table_plays_by_the_final_names(
    #[case] id: MotionTableId,
    #[case] motion: M,
    #[case] expected: Option<f64>,
) {
    let table = old_archive().load::<Table>(id).unwrap();
    let timing = table.timing(Settled::new(S, M::READY), motion, 1.0).ok();
    assert_eq!(timing.and_then(|it| it.length.seconds()).map(f64::round), expected);
}

#[rstest]
#[case(OLD_LOG_OUT, 1.0)]
#[case(M::LOG_OUT, 2.0)]
#[case(M::DOUBLE_SLASH_HIGH, 0.0)]
fn aces_queries_use_the_stored_keys(#[case] motion: M, #[case] expected: f32) {
    let assets = old_archive();
    assert_eq!(AceTable::load(&assets, TABLE).unwrap().length(S, motion, 1.0).unwrap(), expected);
}

#[test]
fn the_record_keeps_its_numbers_and_the_lint_names_them_rightly() {
    let assets = old_archive();
    let record = MotionTable::try_from(assets.record(TABLE).unwrap()).unwrap();
    assert_eq!(record.links[0].motions[1].key, OLD_LOG_OUT);
    let places: Vec<_> = lint(&record, &assets).iter().map(|it| it.place.to_string()).collect();
    assert_eq!(places, ["NonCombat link Ready to LogOut"]);
}

#[test]
fn the_lint_warns_of_what_translation_leaves_out() {
    let mut edited = MotionTable::new(MONSTER, S, M::READY);
    edited.add_cycle(S, M::READY, clip(0, -1, 30.0));
    edited.add_cycle(S, M::AI_TELEGRAPH_CAST, clip(0, -1, 30.0));
    edited.add_link(S, M::READY, M::AFK_STATE, clip(0, -1, 30.0));
    let found = lint(&edited, &old_archive()).into_iter();
    assert_eq!(
        found.map(|it| format!("{}: {}", it.place, it.fault)).collect::<Vec<_>>(),
        [
            "NonCombat cycle AI_TelegraphCast: 0x003D019B names no motion in this archive's old numbering",
            "NonCombat link Ready to AFKState: 0x4300011B names no motion in this archive's old numbering",
        ]
    );
}
