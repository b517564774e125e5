//! The bytes of errands, and of what a client sends.

use acanim_dat_schema::{Frame, MotionCommand as M};
use acanim_wire::{
    CellId, ErrandFlags, ErrandParams, HoldKey, JumpReport, MoveToState, Order, Place, Point,
    Position, RawAxis, RawState, ServerId, ServerMovement, Stamps, WireAction, WireErrand,
    WireError, WireState,
};
use glam::Vec3;
use rstest::rstest;

use super::bytes;

const TARGET: ServerId = ServerId(0x5000_0001);
const POINT: Point = Point { cell: CellId(0xAAB3_0008), origin: Vec3::new(10.0, 180.0, 5.0) };

const MOVE: &str = "0800b3aa 00002041 00003443 0000a040 0fee0100 9a99193f 0000803e 0000f041 \
                    0000c03f 00007041 0000b442 00000040";
const TURN: &str = "0fee0100 0000c03f 0000b442";
const PLACE: &str =
    "0800b3aa 00002041 00003443 0000a040 0000803f 00000000 00000000 00000000 01000200 03000400";
const KEYS: &str = "05090000 02000000 05000045 0e000065 87000180 0000803f";
const LEAP: &str = "0000003f 00000000 00008040 0000c040";
/// Every field of a raw state, each with another value.
const FULL: &str = "ff070000 00000000 3e000080 06000045 01000000 00000040 \
                    10000065 02000000 00004040 0d000065 01000000 00008040";

fn turning() -> ErrandParams {
    ErrandParams { speed: 1.5, heading: 90.0, ..ErrandParams::default() }
}

fn moving() -> ErrandParams {
    ErrandParams { min: 0.25, fail: 30.0, ..turning() }
}

/// Instance 1, control 2, teleport 3 and forced 4.
fn stamps() -> Stamps {
    [9, 9, 9, 9, 3, 2, 4, 9, 1].into()
}

fn place() -> Place {
    Place {
        position: Position { cell: POINT.cell, frame: Frame::at(POINT.origin) },
        stamps: stamps().into(),
    }
}

type Decode<T> = fn(&[u8]) -> Result<(T, &[u8]), WireError>;

/// The bytes decode to `expected`, leave what follows them alone, and can't be any shorter.
#[track_caller]
fn assert_decodes<T: PartialEq + std::fmt::Debug>(decode: Decode<T>, body: &[u8], expected: T) {
    assert_eq!(decode(&[body, &[7]].concat()), Ok((expected, &[7][..])));
    for length in 0..body.len() {
        assert!(matches!(decode(&body[..length]), Err(WireError::CutShort(_))), "{length}");
    }
}

#[rstest]
#[case(format!("06003d00 01000050 {MOVE}"), WireErrand::MoveToObject { target: TARGET, point: POINT, params: moving(), run_rate: 2.0 })]
#[case(format!("07003d00 {MOVE}"), WireErrand::MoveToPosition { point: POINT, params: moving(), run_rate: 2.0 })]
#[case(format!("08003d00 01000050 00003442 {TURN}"), WireErrand::TurnToObject { target: TARGET, heading: 45.0, params: turning() })]
#[case(format!("08003d00 01000050 0000b442 {TURN}"), WireErrand::TurnToObject { target: TARGET, heading: 90.0, params: turning() })]
#[case(format!("09003d00 {TURN}"), WireErrand::TurnToHeading { params: turning() })]
fn each_errand_has_its_bytes(#[case] hex: String, #[case] errand: WireErrand) {
    let movement = ServerMovement::of_errand(M::NON_COMBAT, errand);
    assert_eq!(movement.encode().unwrap(), bytes(&hex));
    assert_decodes(ServerMovement::decode, &bytes(&hex), movement);
    assert_eq!(errand.point(), hex.contains(MOVE).then_some(POINT));
}

#[rstest]
fn the_headers_flags_and_unnamed_errand_flags_are_carried(#[values(0, 1, 2, 3)] header: u8) {
    let body = bytes(&format!("09{header:02x}3e00 ffffffff 0000c03f 0000b442"));
    let errand = WireErrand::TurnToHeading {
        params: ErrandParams { flags: ErrandFlags::from_bits_retain(u32::MAX), ..turning() },
    };
    let order = Order::Errand { errand, sticks: header & 1 != 0 };
    let movement = ServerMovement { stance: M::SWORD_COMBAT, long_jump: header & 2 != 0, order };
    assert_eq!(movement.encode().unwrap(), body);
    assert_decodes(ServerMovement::decode, &body, movement);
}

#[test]
fn a_state_may_end_with_an_object_to_stick_to() {
    let state = WireState {
        forward: Some(M::RUN_FORWARD),
        stick_to: Some(ServerId(9)),
        ..Default::default()
    };
    let (body, movement) =
        (bytes("00013d00 02000000 07000000 09000000"), ServerMovement::from(state));
    assert_eq!((movement.encode().unwrap(), movement.target()), (body.clone(), Some(ServerId(9))));
    assert_decodes(ServerMovement::decode, &body, movement);
}

#[rstest]
fn other_types_are_unknown(#[values(1, 5, 10, 255)] number: u8) {
    let body = bytes(&format!("{number:02x}003d00 {MOVE}"));
    assert_eq!(ServerMovement::decode(&body), Err(WireError::UnknownType(number)));
}

fn held() -> RawState {
    RawState {
        hold_key: HoldKey::Run,
        forward: RawAxis::new(M::WALK_FORWARD, 1.0),
        turn: RawAxis::new(M::TURN_LEFT, 1.0),
        actions: vec![WireAction { motion: M::WAVE, stamp: 1, autonomous: true, speed: 1.0 }],
        ..RawState::default()
    }
}

#[rstest]
#[case::idle("00000000", RawState::default())]
#[case::held(KEYS, held())]
#[case::only_a_speed("80000000 00000040", RawState { sidestep: RawAxis::new(M::NONE, 2.0), ..RawState::default() })]
#[case::full(FULL, RawState {
    hold_key: HoldKey::Unset,
    stance: M::SWORD_COMBAT,
    forward: RawAxis { motion: M::WALK_BACKWARDS, hold_key: HoldKey::Walk, speed: 2.0 },
    sidestep: RawAxis { motion: M::SIDE_STEP_LEFT, hold_key: HoldKey::Run, speed: 3.0 },
    turn: RawAxis { motion: M::TURN_RIGHT, hold_key: HoldKey::Walk, speed: 4.0 },
    actions: Vec::new(),
})]
fn a_raw_state_sends_what_is_not_at_its_default(#[case] hex: &str, #[case] state: RawState) {
    assert_eq!(state.encode().unwrap(), bytes(hex));
    assert_decodes(RawState::decode, &bytes(hex), state);
}

#[rstest]
#[case::high_bits("0000ffff", Ok(RawState::default()))]
#[case::defaults_spelt_out("25000000 01000000 03000041 00000000", Ok(RawState::default()))]
#[case::key("01000000 03000000", Err(WireError::UnknownHoldKey(3)))]
#[case::axis_key("08000000 04000000", Err(WireError::UnknownHoldKey(4)))]
#[case::stance("02000000 3d000000", Err(WireError::UnknownCommand(M(0x3D))))]
#[case::command("04000000 05000044", Err(WireError::UnknownCommand(M(0x4400_0005))))]
#[case::action("00080000 ffff0100 0000803f", Err(WireError::UnknownIndex(0xFFFF)))]
#[case::speed("10000000 0000807f", Err(WireError::NotFinite("speeds")))]
fn odd_raw_states(#[case] hex: &str, #[case] expected: Result<RawState, WireError>) {
    assert_eq!(RawState::decode(&bytes(hex)).map(|(state, _)| state), expected);
}

#[rstest]
#[case(31, 0x7FFF, true)]
#[case(32, 1, false)]
#[case(1, 0x8000, false)]
fn a_raw_state_holds_31_actions(#[case] count: usize, #[case] stamp: u16, #[case] fits: bool) {
    let action = WireAction { stamp, autonomous: false, ..held().actions[0] };
    let state = RawState { actions: vec![action; count], ..held() };
    let again = state.encode().map(|body| RawState::decode(&body).unwrap().0);
    assert_eq!(again, if fits { Ok(state) } else { Err(WireError::TooLarge) });
}

#[rstest]
fn a_move_to_state_has_the_keys_a_place_and_the_contact(#[values(0, 1, 2, 3)] contact: u8) {
    let body = bytes(&format!("{KEYS} {PLACE} {contact:02x}000000"));
    let (on_ground, long_jump) = (contact & 1 != 0, contact & 2 != 0);
    let message = MoveToState { state: held(), place: place(), on_ground, long_jump };
    assert_eq!(message.encode().unwrap(), body);
    assert_decodes(MoveToState::decode, &body, message);
}

#[test]
fn a_jump_has_its_extent_its_velocity_and_a_place() {
    let report = JumpReport { extent: 0.5, velocity: Vec3::new(0.0, 4.0, 6.0), place: place() };
    assert_eq!(report.encode().unwrap(), bytes(&format!("{LEAP} {PLACE}")));
    assert_decodes(JumpReport::decode, &report.encode().unwrap(), report);
}

#[rstest]
fn every_real_has_to_be_finite(#[values(f32::NAN, f32::NEG_INFINITY)] bad: f32) {
    let spoiled = |hex: String, word: usize| {
        let mut body = bytes(&hex);
        body[word * 4..][..4].copy_from_slice(&bad.to_le_bytes());
        body
    };
    let is_refused = |error| matches!(error, Some(WireError::NotFinite(_)));
    for word in (2..5).chain(6..13) {
        assert!(is_refused(
            ServerMovement::decode(&spoiled(format!("07003d00 {MOVE}"), word)).err()
        ));
    }
    for word in (0..4).chain(5..12) {
        assert!(is_refused(JumpReport::decode(&spoiled(format!("{LEAP} {PLACE}"), word)).err()));
    }
    let mut report = JumpReport::default();
    report.place.position.frame = Frame::at(Vec3::splat(bad));
    assert_eq!(report.encode(), Err(WireError::NotFinite("position")));
    let state = RawState { turn: RawAxis::new(M::TURN_LEFT, bad), ..held() };
    assert_eq!(state.encode(), Err(WireError::NotFinite("speeds")));
    let state = RawState { stance: M(0x3D), ..held() };
    assert_eq!(state.encode(), Err(WireError::UnknownCommand(M(0x3D))));
}
