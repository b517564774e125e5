use std::sync::atomic::{AtomicUsize, Ordering};

use acanim_dat_schema::Numbering::{self, Final, Old};
use acanim_dat_schema::records::{MotionData, MotionKey, MotionTable, StyleDefault};
use acanim_dat_schema::{
    Archive, ArchiveWriter, Assets, DataId, LoadError, MotionCommand as M, MotionTableId, Record,
    RecordSet, RecordSource,
};
use rstest::rstest;

#[test]
fn each_command_is_found_by_its_index_and_by_its_name() {
    assert_eq!(M::all().len(), 412);
    for (index, command) in (0..).zip(M::all()) {
        assert_eq!((command.index(), M::from_index(index)), (Some(index), Some(command)));
        assert_eq!(M::from_name(&command.to_string().to_uppercase()), Some(command));
    }
    assert_eq!(M::from_index(412), None);
}

#[rstest]
#[case(M::NON_COMBAT, [true, false, false, false])]
#[case(M::READY, [false, true, false, false])]
#[case(M::TURN_RIGHT, [false, true, true, false])]
#[case(M::WAVE, [false, false, false, true])]
#[case(M::CANCEL, [false; 4])]
fn classes_come_from_the_top_bits(#[case] command: M, #[case] classes: [bool; 4]) {
    assert_eq!(
        [command.is_stance(), command.is_cycle(), command.is_modifier(), command.is_action()],
        classes
    );
}

#[rstest]
#[case("runforward", Some(M::RUN_FORWARD))]
#[case("Dead", Some(M::DEAD))]
#[case("2HandedSwordCombat", Some(M(0x8000_0044)))]
#[case("TwoHandedSwordCombat", Some(M(0x8000_0044)))]
#[case("breatheflame", Some(M(0x1000_006D)))]
#[case("0x13000087", Some(M::WAVE))]
#[case("44000007", Some(M::RUN_FORWARD))]
#[case("Ded", None)]
#[case("", None)]
fn a_command_is_a_name_or_a_hex_value(#[case] text: &str, #[case] expected: Option<M>) {
    assert_eq!(text.parse().ok(), expected);
}

#[test]
fn an_unlisted_command_has_no_index_and_prints_in_hex() {
    assert_eq!(
        (M(0x4000_0003).index(), M(0x4000_0003).to_string()),
        (None, "0x40000003".to_owned())
    );
}

#[test]
fn a_key_gives_back_its_stance_and_motion() {
    let key = MotionKey::new(M::ATLATL_COMBAT, M::TURN_RIGHT);
    assert_eq!((key.0, key.stance(), key.motion()), (0x013B_000D, M::ATLATL_COMBAT, M::TURN_RIGHT));
}

#[rstest]
#[case("0x09000001", Some(0x0900_0001))]
#[case("900000a", Some(0x0900_000A))]
#[case("+1", None)]
#[case("0x", None)]
#[case("109000001", None)]
fn an_id_is_hex(#[case] text: &str, #[case] expected: Option<u32>) {
    assert_eq!(text.parse().ok(), expected.map(DataId));
}

#[rstest]
#[case(0, Some(0))]
#[case(0x10E, Some(0x10E))]
#[case(0x10F, Some(0x112))]
#[case(0x15D, Some(0x160))]
#[case(0x15E, None)]
#[case(0x15F, Some(0x162))]
#[case(0x197, Some(0x19A))]
#[case(0x198, None)]
#[case(0xFFFF, None)]
fn an_old_index_maps_to_a_final_one_and_back(#[case] old: u16, #[case] expected: Option<u16>) {
    assert_eq!(Old.index_to_final(old), expected);
    assert!(expected.is_none_or(|index| Old.index_from_final(index) == Some(old)));
    assert_eq!((Final.index_to_final(old), Final.index_from_final(old)), (Some(old), Some(old)));
}

#[test]
fn the_old_numbering_lacks_five_commands_and_has_one_of_its_own() {
    let new = M::all().filter(|&it| Old.from_final(it).is_none()).map(|it| it.to_string());
    assert!(new.eq([
        "SkillHealOther",
        "CombatEat",
        "CombatDrink",
        "StretchUI",
        "AI_TelegraphCast"
    ]));
    let values = (0..0x100).flat_map(|class| (0..0x200).map(move |index| M(class << 24 | index)));
    let old: Vec<_> = values.filter(|&value| Old.holds(value)).collect();
    assert_eq!(old.len(), 408);
    assert_eq!(old.iter().filter(|&&it| it.0 as u16 >= 0x10F && Final.holds(it)).count(), 100);
    for value in old {
        let back = Old.to_final(value).and_then(|command| Old.from_final(command));
        assert_eq!(back, (value != M(0x0900_015E)).then_some(value));
    }
}

#[rstest]
#[case(0x1000_010E, Some(M::SKILL_HEAL_SELF))]
#[case(0x1000_011B, Some(M::LOG_OUT))]
#[case(0x1000_011E, Some(M::DOUBLE_SLASH_HIGH))]
#[case(0x8000_0138, Some(M::ATLATL_COMBAT))]
#[case(0, Some(M::NONE))]
#[case::wrong_class(0x4300_011B, None)]
#[case::stray_bits(0x1001_011B, None)]
fn an_old_command_keeps_its_name(#[case] stored: u32, #[case] expected: Option<M>) {
    assert_eq!(Old.to_final(M(stored)), expected);
    assert_eq!(Final.to_final(M(stored)), Some(M(stored)));
}

#[rstest]
#[case(0x003D_013A, Some(0x003D_013D))]
#[case(0x0138_0000, Some(0x013B_0000))]
#[case(0x003D_015E, None)]
#[case(0x0198_0003, None)]
fn both_halves_of_a_key_are_mapped(#[case] stored: u32, #[case] expected: Option<u32>) {
    let (stored, expected) = (MotionKey(stored), expected.map(MotionKey));
    assert_eq!(Old.key_to_final(stored), expected);
    assert!(expected.is_none_or(|key| Old.key_from_final(key) == Some(stored)));
}

fn human_with_links(to: &[u32]) -> MotionTable {
    let mut table = MotionTable::new(Numbering::TELLING_TABLE, M::NON_COMBAT, M::READY);
    to.iter().for_each(|&to| table.add_link(M::NON_COMBAT, M::READY, M(to), MotionData::default()));
    table
}

fn human_with(change: impl FnOnce(&mut MotionTable)) -> MotionTable {
    let mut table = human_with_links(&[]);
    change(&mut table);
    table
}

#[rstest]
#[case::only_old_fits(human_with_links(&[0x1000_011B, 0x1000_011E]), Old)]
#[case::zero_is_left_out(human_with_links(&[0x1000_011B, 0]), Old)]
#[case::a_command_that_was_removed(human_with_links(&[0x1000_011B, 0x0900_015E]), Old)]
#[case::both_fit(human_with_links(&[0x1000_011E]), Final)]
#[case::neither_fits(human_with_links(&[0x1000_011B, 0x4300_011B]), Final)]
#[case::by_the_default_stance(human_with(|it| it.default_style = M(0x8000_0138)), Old)]
#[case::by_a_stance(human_with(|it| it.style_defaults[0].style = M(0x8000_0138)), Old)]
#[case::by_an_idle_cycle(human_with(|it| it.style_defaults[0].substate = M(0x4300_0115)), Old)]
#[case::not_by_a_key(human_with(|it| it.add_cycle(M(0x8000_0138), M::READY, MotionData::default())), Final)]
#[case::not_by_another_table(MotionTable { id: MotionTableId(0x0900_0002), ..human_with_links(&[0x1000_011B]) }, Final)]
fn the_humans_table_tells_the_numbering(#[case] table: MotionTable, #[case] expected: Numbering) {
    assert_eq!(Assets::new(RecordSet::from_iter([table])).numbering(), expected);
}

#[test]
fn an_unreadable_table_means_final_unless_the_host_knows_better() {
    let mut writer = ArchiveWriter::new();
    writer.insert_bytes(Numbering::TELLING_TABLE, [1, 0, 0, 9, 0]);
    let archive = || Archive::from_bytes(writer.to_bytes().unwrap()).unwrap();
    assert_eq!(Assets::new(archive()).numbering(), Final);
    assert_eq!(Assets::with_numbering(archive(), Old).numbering(), Old);
}

/// Gives an old table the second time that it is asked, and fails at any other.
struct Flaky(AtomicUsize);

impl RecordSource for Flaky {
    fn record(&self, _: DataId) -> Result<Option<Record>, LoadError> {
        match self.0.fetch_add(1, Ordering::Relaxed) {
            1 => Ok(Some(human_with_links(&[0x1000_011B]).into())),
            _ => Err(LoadError::Source("busy".into())),
        }
    }
}

#[test]
fn the_answer_is_kept_and_shared_but_a_sources_failure_is_not() {
    let assets = Assets::new(Flaky(AtomicUsize::new(0)));
    let clone = assets.clone();
    assert_eq!([assets.numbering(), assets.numbering(), clone.numbering()], [Final, Old, Old]);
}

#[test]
fn translating_a_table_maps_every_key_and_drops_what_has_no_final_number() {
    let build = |stance, sit, log_out| {
        let mut table = MotionTable::new(Numbering::TELLING_TABLE, stance, sit);
        table.add_cycle(stance, sit, MotionData::default().with_bits(1));
        table.add_modifier(M::NONE, sit, MotionData::default().with_bits(2));
        table.add_link(stance, M::NONE, log_out, MotionData::default().with_bits(3));
        table
    };
    let (stance, gone) = (M(0x8000_0138), M(0x0900_015E));
    let mut stored = build(stance, M(0x4300_013A), M(0x1000_011B));
    let expected = build(M::ATLATL_COMBAT, M::SIT_STATE, M::LOG_OUT);
    assert_eq!(*Old.table_to_final(&stored), expected);

    stored.default_style = M::ATLATL_COMBAT;
    stored.style_defaults.push(StyleDefault { style: M::NON_COMBAT, substate: M::AFK_STATE });
    stored.add_cycle(stance, gone, MotionData::default());
    stored.add_modifier(M(0x8000_0198), M::TURN_RIGHT, MotionData::default());
    stored.add_link(stance, gone, M::READY, MotionData::default());
    stored.add_link(stance, M::NONE, M::AFK_STATE, MotionData::default());
    stored.add_link(stance, M::NONE, gone, MotionData::default());
    assert_eq!(*Old.table_to_final(&stored), MotionTable { default_style: M::NONE, ..expected });
    assert_eq!(*Final.table_to_final(&stored), stored);
}
