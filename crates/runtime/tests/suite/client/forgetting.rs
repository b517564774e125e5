//! What a roster forgets, and what it doesn't bring back.

use acanim_dat_schema::LocationId;
use acanim_runtime::wire::{CellId, Stamp};
use acanim_runtime::{Description, Link, Message, PositionUpdate, Role, ServerFloor, ServerId};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

const DELETE: Message = Message::Delete { instance: INSTANCE };

fn held_by(id: u32) -> Description {
    Description {
        parent: Some(Link { id: ServerId(id), location: LocationId::RIGHT_HAND }),
        ..sword()
    }
}

impl Client {
    /// The player 1 with the sword 2 in hand and 3 in its pack, and the monster 4 with the sword 5.
    fn of_five() -> Self {
        let mut client = Self::with(person(Role::LocalPlayer));
        for (id, it) in (2..).zip([held_by(1), sword(), person(Role::Creature), held_by(4)]) {
            client.hear(id, it);
        }
        client
    }

    fn teleport(&mut self, stamp: u16, cell: u32) -> String {
        let update = stands_at(stamp, position(CellId(cell), Vec3::ONE));
        self.hear(1, Message::Position(PositionUpdate { teleport: Stamp(stamp), ..update }))
    }

    fn ids(&self) -> Vec<u32> {
        (1..=5).filter(|&id| self.roster.get(ServerId(id)).is_some()).collect()
    }
}

#[rstest]
#[case::far(0xB3B4_0001, 25.1, &[1, 2, 3])]
#[case::two_blocks(0xA9B6_0001, 25.1, &[1, 2, 3])]
#[case::a_dungeon(0x0102_0100, 25.1, &[1, 2, 3])]
#[case::not_for_long(0xB3B4_0001, 24.9, &[1, 2, 3, 4, 5])]
#[case::the_next_block(0xAAB5_0001, 60.0, &[1, 2, 3, 4, 5])]
fn what_is_out_of_range_for_25_seconds_is_forgotten(
    #[case] cell: u32,
    #[case] seconds: f64,
    #[case] left: &[u32],
) {
    let mut client = Client::of_five();
    client.teleport(6, cell);
    let notices = client.play(seconds, &mut ServerFloor);
    client.teleport(7, CELL.0);
    client.play(30.0, &mut ServerFloor);
    assert_eq!((&client.ids()[..], client.world.len()), (left, left.len()));
    assert_eq!(notices.len(), 5 - left.len(), "{notices:?}");
}

#[test]
fn a_host_that_takes_no_notices_hears_of_it_with_the_next_message() {
    let mut client = Client::of_five();
    client.teleport(6, 0xB3B4_0001);
    for now in 0..30 {
        client.set_time(now.into());
        client.roster.follow_player(&mut client.world).unwrap();
    }
    assert_eq!(client.teleport(7, CELL.0), "removed 4, removed 5, send F61C");
    assert_eq!(client.teleport(8, CELL.0), "send F61C");
}

#[rstest]
#[case(true, &[1, 2, 3])]
#[case(false, &[1, 2, 3, 4, 5])]
fn a_host_can_say_what_is_out_of_sight(#[case] stays_so: bool, #[case] left: &[u32]) {
    let mut client = Client::of_five();
    client.roster.set_out_of_sight(ServerId(4), true);
    client.play(20.0, &mut ServerFloor);
    client.roster.set_out_of_sight(ServerId(4), stays_so);
    client.play(7.0, &mut ServerFloor);
    assert_eq!(client.ids(), left);
}

#[test]
fn a_host_can_say_that_an_item_is_not_in_the_players_pack() {
    let mut client = Client::of_five();
    client.roster.set_out_of_sight(ServerId(3), true);
    client.play(27.0, &mut ServerFloor);
    assert_eq!(client.ids(), [1, 2, 4, 5]);
}

#[test]
fn an_item_whose_holder_was_deleted_is_forgotten() {
    let mut client = Client::of_five();
    client.hear(4, DELETE);
    assert_eq!(client.play(27.0, &mut ServerFloor).last().unwrap(), "removed 5");
}

#[test]
fn what_the_host_removes_from_the_world_leaves_the_roster() {
    let mut client = Client::of_five();
    [3, 4, 5].into_iter().for_each(|id| client.world.remove(client.known(id).key).unwrap());
    client.roster.follow_player(&mut client.world).unwrap();
    assert_eq!(client.ids(), [1, 2]);
}

#[rstest]
fn a_deleted_item_does_not_come_back_with_its_parent(#[values(false, true)] was_known: bool) {
    let mut client = Client::new();
    if was_known {
        client.hear(2, sword());
    }
    client.hear(2, held_by(1));
    client.hear(2, DELETE);
    client.hear(1, person(Role::Creature));
    assert_eq!((client.ids(), client.roster.waiting_messages()), (vec![1], 0));
}

#[rstest]
#[case::a_second_delete(true, 1.0, DELETE, true)]
#[case::a_late_pickup(true, 1.0, Message::Pickup { instance: INSTANCE, stamp: Stamp(9) }, true)]
#[case::a_delete_long_before(false, 20.0, DELETE, true)]
#[case::a_delete_that_overtook_it(false, 1.0, DELETE, false)]
fn a_description_outlives_the_messages_of_an_earlier_life(
    #[case] has_lived: bool,
    #[case] seconds: f64,
    #[case] earlier: Message,
    #[case] stays: bool,
) {
    let mut client = Client::new();
    if has_lived {
        client.hear(1, person(Role::Creature));
        client.hear(1, DELETE);
    }
    client.hear(1, earlier);
    client.set_time(seconds);
    client.hear(1, person(Role::Creature));
    assert_eq!(
        client.world.objects().filter(|(_, it)| it.is_in_world()).count(),
        usize::from(stays)
    );
}

#[rstest]
#[case::its_sword(2, held_by(1).into(), &[1, 2])]
#[case::a_sound(1, Message::Sound { sound_type: 1, volume: 1.0 }, &[1])]
fn a_message_just_before_a_description_does_not_revive_an_old_delete(
    #[case] id: u32,
    #[case] early: Message,
    #[case] left: &[u32],
) {
    let mut client = Client::new();
    client.hear(1, DELETE);
    client.set_time(20.0);
    client.hear(id, early);
    client.hear(1, person(Role::Creature));
    assert_eq!((&client.ids()[..], client.roster.waiting_messages()), (left, 0));
}

#[test]
fn a_second_local_player_takes_the_place_of_the_first() {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.hear(2, person(Role::LocalPlayer));
    assert_eq!(
        (client.known(1).role, client.world.player()),
        (Role::Player, Some(client.known(2).key))
    );
    assert_eq!([client.hear(1, DELETE), client.hear(2, DELETE)], ["removed 1", "stale 2"]);
}

#[rstest]
#[case::described_again(false)]
#[case::deleted_and_new(true)]
fn a_new_description_starts_the_25_seconds_again(#[case] is_deleted: bool) {
    let mut client = Client::of_five();
    client.teleport(6, 0xB3B4_0001);
    client.play(20.0, &mut ServerFloor);
    let mut monster = person(Role::Creature);
    if is_deleted {
        client.hear(4, DELETE);
        monster.stamps.instance = Stamp(6);
    }
    client.hear(4, monster);
    client.play(20.0, &mut ServerFloor);
    assert!(client.ids().contains(&4));
    client.play(7.0, &mut ServerFloor);
    assert!(!client.ids().contains(&4));
}

#[test]
fn a_delete_drops_only_the_waiting_messages_that_name_its_object() {
    let parent = |child| Message::Parent {
        child: ServerId(child),
        location: LocationId::RIGHT_HAND,
        placement: Default::default(),
        instance: INSTANCE,
        stamp: Stamp(6),
    };
    let mut client = Client::of_five();
    client.hear(9, parent(3));
    client.hear(9, parent(5));
    client.hear(8, Message::Sound { sound_type: 1, volume: 1.0 });
    client.hear(3, DELETE);
    assert_eq!(client.roster.waiting_messages(), 2);
}
