use acanim_dat_schema::records::MotionKey;
use acanim_dat_schema::{DataId, MotionCommand as M};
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
