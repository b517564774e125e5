//! Whole messages. The conformance corpus compares every field of each kind; these are the edges.

use acanim_dat_schema::{DataId, GfxObjId, PlacementId, SetupId};
use acanim_wire::{
    ClientAction, ClientMessage, DescribedMovement, ObjDesc, Paint, PartSwap, PhysicsDesc,
    PositionPack, ServerId, ServerMessage, Stamp, SubPalette, TextureSwap, Weenie, WireDescription,
    WireError, WireRole, WireState,
};
use glam::{Quat, Vec3};
use rstest::rstest;

use super::bytes;

const ARROW: &str = "45f70000 02000080 11000000 05800000 48070200 0800b3aa 00002041 00003443 \
    0000a040 0000803f 00000000 00000000 00000000 01000002 00000000 0000a041 00000000 01000200 \
    03000400 05000600 07000800 09000000 00000000 01006100 2c011000 00010000 00000000";
const FACING_SOUTH: &str = "48f70000 01000050 3d000000 0800b3aa 00002041 00003443 0000a040 \
    0000803f 00000000 00008040 0000c040 01000200 03000400";
const LOOK: &str = "25f60000 01000050 11010101 7e000501 18080201 00020010 34120000 01000200";
const RUN: &str = "4cf70000 01000050 01000200 03000100 00003d00 02000000 07000000";
const STATE: &str = "4bf70000 01000050 08040000 01000200";
const VECTOR: &str =
    "4ef70000 01000050 00000000 00000000 0000c040 00000000 00000000 00000000 01000200";
const REPORT: &str = "b1f70000 07000000 53f70000 0800b3aa 00002041 00003443 0000a040 0000803f \
    00000000 00000000 00000000 01000200 03000400 01000000";

const ID: ServerId = ServerId(0x5000_0001);

fn decoded(hex: &str) -> ServerMessage {
    ServerMessage::decode(&bytes(hex)).unwrap().unwrap()
}

fn described(physics: PhysicsDesc, weenie: Weenie) -> ServerMessage {
    ServerMessage::Describe { id: ID, description: WireDescription::new(physics, weenie).into() }
}

fn looking(look: ObjDesc) -> ServerMessage {
    ServerMessage::Look { id: ID, look, instance: Stamp(1), stamp: Stamp(2) }
}

#[test]
fn a_description_tells_where_its_weenie_starts() {
    let ServerMessage::Describe { id, description } = decoded(ARROW) else { panic!() };
    let WireDescription { physics, weenie, weenie_offset, .. } = *description;
    assert_eq!((id, physics.setup), (ServerId(0x8000_0002), Some(SetupId(0x0200_0001))));
    assert_eq!(physics.velocity, Some(Vec3::new(0.0, 20.0, 0.0)));
    assert_eq!((weenie_offset, weenie.role(), &weenie.name[..]), (88, WireRole::Thing, &b"a"[..]));
}

#[test]
fn a_rotations_absent_w_is_zero() {
    let ServerMessage::Position { pack, .. } = decoded(FACING_SOUTH) else { panic!() };
    assert_eq!(pack.update.position.frame.rotation, Quat::from_xyzw(0.0, 0.0, 1.0, 0.0));
    assert_eq!(PositionPack::from(pack.update).flags, 0x3C);
}

#[test]
fn a_changed_position_is_sent_whatever_its_old_flags_left_out() {
    let ServerMessage::Position { id, mut pack } = decoded(FACING_SOUTH) else { panic!() };
    pack.update.position.frame.rotation = Quat::from_rotation_x(1.0);
    (pack.update.on_ground, pack.update.placement, pack.velocity) = (false, PlacementId(3), None);
    let again = ServerMessage::decode(&ServerMessage::Position { id, pack }.encode().unwrap());
    assert_eq!(
        again,
        Ok(Some(ServerMessage::Position { id, pack: PositionPack { flags: 0x22, ..pack } }))
    );
}

#[test]
fn an_obj_desc_has_colours_textures_and_meshes() {
    let paint = Paint {
        palette: DataId(0x0400_007E),
        sub_palettes: vec![SubPalette { palette: DataId(0x0400_0105), offset: 24, length: 8 }],
        textures: vec![TextureSwap { part: 2, old: DataId(0x0500_0001), new: DataId(0x0500_0002) }],
    };
    let swaps = vec![PartSwap { index: 16, mesh: GfxObjId(0x0100_1234) }];
    assert_eq!(decoded(LOOK), looking(ObjDesc { swaps, paint }));
}

#[rstest]
#[case(ARROW, 0)]
#[case(FACING_SOUTH, 0)]
#[case(LOOK, 0)]
#[case(RUN, 2)]
#[case(STATE, 0)]
#[case(VECTOR, 0)]
#[case::delete("47f70000 01000050 01000000", 2)]
#[case::teleport("51f70000 01000000", 2)]
fn only_the_final_padding_may_be_missing(#[case] hex: &str, #[case] padding: usize) {
    let (whole, message) = (bytes(hex), decoded(hex));
    assert_eq!(message.encode().unwrap(), whole);
    for length in 0..whole.len() {
        match ServerMessage::decode(&whole[..length]) {
            Err(WireError::CutShort(_)) => assert!(length < whole.len() - padding),
            other => assert_eq!(other, Ok(Some(message.clone())), "{length}"),
        }
    }
}

#[rstest]
#[case::no_id("b0f70000", Ok(None))]
#[case::a_clients(REPORT, Ok(None))]
#[case::empty("", Err(WireError::CutShort("opcode")))]
#[case::id("4bf70000 01", Err(WireError::CutShort("object id")))]
#[case::version("25f60000 01000050 12000000 01000200", Err(WireError::UnknownVersion(0x12)))]
#[case::volume("50f70000 01000050 01000000 0000c07f", Err(WireError::NotFinite("volume")))]
#[case::scale(
    "45f70000 01000050 11000000 80000000 00000000 0000807f",
    Err(WireError::NotFinite("scale"))
)]
#[case::children(
    "45f70000 01000050 11000000 40000000 00000000 ffffffff",
    Err(WireError::CutShort("children"))
)]
#[case::movement(
    "45f70000 01000050 11000000 00000100 00000000 ffffffff",
    Err(WireError::CutShort("movement"))
)]
fn other_bytes_are_passed_over_or_refused(
    #[case] hex: &str,
    #[case] expected: Result<Option<ServerMessage>, WireError>,
) {
    assert_eq!(ServerMessage::decode(&bytes(hex)), expected);
}

#[rstest]
#[case(looking(ObjDesc { swaps: vec![PartSwap { index: 256, mesh: GfxObjId(0x0100_0001) }], ..Default::default() }), "part swaps")]
#[case(looking(ObjDesc { swaps: vec![PartSwap { index: 0, mesh: GfxObjId(1) }], ..Default::default() }), "part swaps")]
#[case(described(PhysicsDesc::default(), Weenie::new(vec![b'x'; 0x1_0000], WireRole::Thing)), "name")]
#[case(described(PhysicsDesc::default(), Weenie { class: 1 << 31, ..Weenie::new("", WireRole::Thing) }), "class")]
#[case(described(PhysicsDesc {
    movement: Some(DescribedMovement { movement: WireState::default().into(), autonomous: false }),
    placement: Some(PlacementId(1)),
    ..Default::default()
}, Weenie::new("", WireRole::Thing)), "placement beside a movement")]
fn a_value_that_the_format_cannot_hold_is_named(
    #[case] message: ServerMessage,
    #[case] field: &'static str,
) {
    assert_eq!(message.encode(), Err(WireError::DoesNotFit(field)));
}

#[rstest]
fn the_frequent_messages_allocate_nothing(#[values(FACING_SOUTH, RUN, STATE, VECTOR)] hex: &str) {
    let whole = bytes(hex);
    let counts = allocation_counter::measure(|| {
        assert!(matches!(ServerMessage::decode(std::hint::black_box(&whole)), Ok(Some(_))));
    });
    assert_eq!(counts.count_total, 0);
}

#[test]
fn an_action_has_a_sequence_number_and_a_type() {
    let whole = bytes(REPORT);
    let action = ClientAction::decode(&whole).unwrap().unwrap();
    assert!(matches!(action.message, ClientMessage::Position(report) if report.on_ground));
    assert_eq!((action.sequence, action.encode().unwrap()), (7, whole.clone()));
    assert_eq!(ClientAction::decode(&whole[..53]), Ok(Some(action)));
    assert_eq!(ClientAction::decode(&whole[..52]), Err(WireError::CutShort("contact")));
    assert_eq!(ClientAction::wrap(1, 0xA1, &[]), bytes("b1f70000 01000000 a1000000"));
    assert_eq!(ClientAction::decode(&ClientAction::wrap(1, 0xA1, &[])), Ok(None));
    assert_eq!(ClientAction::decode(&bytes(STATE)), Ok(None));
}

#[rstest]
fn a_damaged_message_that_still_decodes_keeps_its_values(
    #[values(ARROW, FACING_SOUTH, LOOK, RUN)] hex: &str,
) {
    let without_offset = |mut message: ServerMessage| {
        if let ServerMessage::Describe { description, .. } = &mut message {
            description.weenie_offset = 0;
        }
        message
    };
    let (mut random, mut survivors) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let mut damaged = [bytes(hex), vec![0; 64]].concat();
        for _ in 0..3 {
            let at = random.usize(4..damaged.len());
            damaged[at] ^= 1 << random.u8(..8);
        }
        if let Ok(Some(message)) = ServerMessage::decode(&damaged) {
            let again = ServerMessage::decode(&message.encode().unwrap()).unwrap().unwrap();
            assert_eq!(without_offset(again), without_offset(message));
            survivors += 1;
        }
    }
    assert!(survivors > 1000);
}
