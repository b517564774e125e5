//! Cells and blocks, and the anchor that turns them into the host's space.

use acanim_dat_schema::Frame;
use acanim_runtime::wire::{Anchor, CellId, Point, Position, ServerId};
use acanim_runtime::{Description, Role, WorldError, facing};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

#[rstest]
#[case(0xAAB3_0008, [10.0, 180.0, 5.0], [202.0, -12.0, 5.0])]
#[case(0xA9B4_0001, [0.0, 0.0, 0.0], [0.0, 0.0, 0.0])]
#[case(0xA9B4_0009, [24.0, 23.5, -3.0], [24.0, 23.5, -3.0])]
#[case(0xA8B6_003B, [191.0, 50.0, 0.0], [-1.0, 434.0, 0.0])]
#[case::off_the_map(0x00FF_0008, [-10.0, 500.0, 0.0], [-32_458.0, 14_900.0, 0.0])]
fn an_outdoor_point_goes_there_and_back(
    #[case] cell: u32,
    #[case] origin: [f32; 3],
    #[case] flat: [f32; 3],
) {
    let point = Point { cell: CellId(cell), origin: origin.into() };
    assert_eq!((ANCHOR.flatten(point), ANCHOR.outdoors(flat.into())), (flat.into(), point));
}

#[rstest]
#[case::indoors(0xAAB3_0100, 0xAAB3_0100, [-182.0, 222.0, 5.0])]
#[case::outdoors(0xAAB3_00FF, 0xA9B4_0002, [10.0, 30.0, 5.0])]
fn indoors_the_host_names_the_cell(#[case] named: u32, #[case] cell: u32, #[case] at: [f32; 3]) {
    let root = Frame::new(Vec3::new(10.0, 30.0, 5.0), facing(90.0));
    let expected = Position { cell: CellId(cell), frame: Frame::new(at.into(), root.rotation) };
    assert_eq!((ANCHOR.position(root, CellId(named)), ANCHOR.root(expected)), (expected, root));
}

#[test]
fn ids_print_in_hex() {
    let printed = format!("{} {} {}", CellId(0xA9B4_0001), ServerId(0xAB), ServerId(0xCD));
    assert_eq!(printed, "0xA9B40001 0x000000AB 0x000000CD");
    assert_eq!(ServerId(7), ServerId(7));
}

#[test]
fn the_first_position_is_the_anchor_until_the_host_moves_it() {
    let mut client = Client::with(sword());
    assert_eq!(client.roster.anchor(), None);
    client.hear(2, person(Role::Creature));
    let position = position(CellId(0xAAB3_0008), Vec3::new(10.0, 180.0, 5.0));
    client.hear(3, Description { position, ..person(Role::Creature) });
    assert_eq!(client.roster.anchor(), Some(ANCHOR));
    assert_at(client.object(3).root().origin, [202.0, -12.0, 5.0]);
    let shift = client.roster.set_anchor(&mut client.world, Anchor(0xAAB3)).unwrap();
    assert_at(shift, [-192.0, 192.0, 0.0]);
    assert_at(client.object(3).root().origin, [10.0, 180.0, 5.0]);
    assert_eq!(client.roster.anchor(), Some(Anchor(0xAAB3)));
}

#[rstest]
#[case([383.0, -191.0], 0xA9B4, [0.0, 0.0])]
#[case([385.0, 0.0], 0xABB4, [-384.0, 0.0])]
#[case([0.0, -193.0], 0xA9B2, [0.0, 384.0])]
fn the_anchor_follows_a_player_who_is_over_a_block_away(
    #[case] at: [f32; 2],
    #[case] anchor: u16,
    #[case] shift: [f32; 2],
) {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.world.set_root(client.known(1).key, Frame::at(Vec3::new(at[0], at[1], 0.0))).unwrap();
    let before = client.roster.player_place(&client.world).unwrap();
    assert_at(client.roster.follow_player(&mut client.world).unwrap(), [shift[0], shift[1], 0.0]);
    assert_eq!(client.roster.anchor(), Some(Anchor(anchor)));
    assert_eq!(client.roster.player_place(&client.world).unwrap(), before);
}

#[test]
fn the_host_says_when_the_player_has_gone_indoors() {
    let mut client = Client::with(person(Role::Player));
    assert!(matches!(client.roster.player_place(&client.world), Err(WorldError::NoPlayer)));
    client.hear(2, person(Role::LocalPlayer));
    client.roster.set_player_cell(CellId(0xA8B4_0105));
    let place = client.roster.player_place(&client.world).unwrap();
    assert_eq!(place.position, position(CellId(0xA8B4_0105), Vec3::X * 192.0));
}
