//! Messages and children that come before their objects.

use acanim_dat_schema::{LocationId, PlacementId, ScriptType, sample};
use acanim_runtime::wire::{Stamp, Stamps};
use acanim_runtime::{Description, Link, Message, Role, ServerId, limits};
use rstest::rstest;

use super::rig::*;

fn sound(sound_type: u32) -> Message {
    Message::Sound { sound_type, volume: 0.5 }
}

fn link(id: u32) -> Link {
    Link { id: ServerId(id), location: LocationId::RIGHT_HAND }
}

fn holding(ids: impl IntoIterator<Item = u32>) -> Description {
    Description { children: ids.into_iter().map(link).collect(), ..person(Role::Creature) }
}

#[test]
fn what_waited_is_replayed_in_order() {
    let mut client = Client::new();
    let missing_script = Message::ScriptType(ScriptType::HIDE, 1.0);
    for message in [Message::Delete { instance: Stamp(4) }, sound(7), missing_script, sound(8)] {
        assert_eq!(client.hear(1, message), "waits for 1");
    }
    client.hear(2, sound(9));
    assert_eq!(client.roster.waiting_messages(), 5);
    let heard = client.hear(1, person(Role::Creature));
    assert!(heard.starts_with("made 1, look 1, stale 1, sound 7 at 0.5, refused 1: "), "{heard}");
    assert!(heard.ends_with(", sound 8 at 0.5"), "{heard}");
    assert_eq!(client.roster.waiting_messages(), 1);
}

#[rstest]
#[case(Message::Script(sample::FADE_OUT))]
#[case(Message::ScriptType(ScriptType::HIDE, 1.0))]
fn a_script_that_waited_is_played(#[case] script: Message) {
    let mut client = Client::new();
    client.hear(1, script);
    client.hear(1, Description { script_table: sample::HUMAN_SCRIPTS, ..person(Role::Creature) });
    assert!(!client.object(1).scripts().is_empty());
}

#[test]
fn a_message_waits_through_instances_until_its_own() {
    let mut client = Client::with(sword());
    client.hear(1, Message::Delete { instance: Stamp(7) });
    let heard = [6, 7].map(|instance| {
        let stamps = Stamps { instance: Stamp(instance), ..Stamps::default() };
        client.hear(1, Description { stamps, ..sword() })
    });
    let made = "removed 1, made 1, look 1";
    assert_eq!(heard, [format!("{made}, waits for 1"), format!("{made}, removed 1")]);
}

#[test]
fn an_object_that_the_host_has_removed_is_unknown_again() {
    let mut client = Client::with(sword());
    client.world.remove(client.known(1).key).unwrap();
    assert_eq!(client.hear(1, sound(7)), "waits for 1");
    assert_eq!(client.hear(1, sword()), "made 1, look 1, sound 7 at 0.5");
}

/// Object 1 is sent messages at 100 and 110, and object 2 at 105.
#[rstest]
#[case(130.0, 3)]
#[case(130.1, 2)]
#[case(135.0, 2)]
#[case(135.1, 0)]
#[case::clock_set_back(50.0, 0)]
fn messages_go_25_seconds_after_the_last_came(#[case] now: f64, #[case] left: usize) {
    let mut client = Client::new();
    for (time, id) in [(100.0, 1), (105.0, 2), (110.0, 1)] {
        client.set_time(time);
        client.hear(id, sound(7));
    }
    for time in [126.0, now] {
        client.set_time(time);
        client.hear(3, sword());
    }
    assert_eq!(client.roster.waiting_messages(), left);
}

#[test]
fn a_clock_that_is_set_back_drops_only_what_came_long_after_the_new_time() {
    let mut client = Client::new();
    for (time, id) in [(100.0, 1), (120.0, 2), (90.0, 3)] {
        client.set_time(time);
        client.hear(id, sound(7));
    }
    assert_eq!(client.roster.waiting_messages(), 2);
}

#[rstest]
#[case::one_object(1, limits::WAITING_FOR_ONE.max())]
#[case::many(1000, limits::WAITING_MESSAGES.max())]
fn only_so_many_wait(#[case] objects: usize, #[case] limit: usize) {
    let mut client = Client::new();
    for index in 0..limit {
        assert!(client.hear((index % objects) as u32, sound(7)).starts_with("waits"));
    }
    let heard = client.hear(0, sound(7));
    assert!(heard.starts_with("refused") && heard.contains(&limit.to_string()), "{heard}");
    assert_eq!(client.roster.waiting_messages(), limit);
    client.set_time(26.0);
    assert_eq!(client.hear(0, sound(7)), "waits for 0");
}

#[test]
fn a_child_waits_for_its_parent_and_so_do_the_childs_messages() {
    let mut client = Client::new();
    let child = Description { parent: Some(link(1)), ..person(Role::Thing) };
    assert_eq!(client.hear(3, Description { parent: Some(link(2)), ..sword() }), "waits for 2");
    assert_eq!(client.hear(2, child), "waits for 1");
    client.hear(3, sound(7));
    let heard = client.hear(1, person(Role::Creature));
    assert_eq!(heard, "made 1, look 1, made 2, look 2, made 3, look 3, sound 7 at 0.5");
    assert_eq!((client.parent_of(2), client.parent_of(3)), (Some(1), Some(2)));
    assert!(client.object(3).is_in_world());
}

#[rstest]
#[case::parent_first([1, 2], "waits for 2")]
#[case::child_first([2, 1], "look 2")]
fn taking_hold_waits_for_both(#[case] order: [u32; 2], #[case] between: &str) {
    let mut client = Client::new();
    let (location, placement) = (LocationId::BELT, PlacementId::RIGHT_HAND_COMBAT);
    let hold = |instance| Message::Parent {
        child: ServerId(2),
        location,
        placement,
        instance: Stamp(instance),
        stamp: Stamp(6),
    };
    client.hear(1, hold(4));
    client.hear(1, hold(5));
    let heard =
        order.map(|id| client.hear(id, if id == 1 { person(Role::Creature) } else { sword() }));
    assert!(heard[0].ends_with(between) && heard[0].matches("waits").count() <= 1, "{heard:?}");
    let sword = client.object(2);
    assert_eq!(sword.attachment().unwrap().location, location);
    assert_eq!(sword.actor().sequencer().sequence().placement_id(), placement);
}

#[rstest]
fn a_listed_child_is_attached_in_the_placement_it_has(#[values(false, true)] comes_late: bool) {
    let placement = PlacementId::RIGHT_HAND_COMBAT;
    let mut descriptions = [(2, Description { placement, ..sword() }), (1, holding([2]))];
    descriptions.rotate_left(comes_late.into());
    let mut client = Client::new();
    descriptions.into_iter().for_each(|(id, description)| _ = client.hear(id, description));
    assert_eq!(client.parent_of(2), Some(1));
    assert_eq!(client.object(2).actor().sequencer().sequence().placement_id(), placement);
}

#[rstest]
#[case::in_time(|it: &mut Client| it.set_time(25.0), None, Some(1))]
#[case::too_late(|it: &mut Client| it.set_time(25.1), None, None)]
#[case::claimant_gone(|it: &mut Client| _ = it.hear(1, Message::Delete { instance: Stamp(5) }), None, None)]
#[case::newer_claim(|it: &mut Client| _ = it.hear(3, holding([2])), None, Some(3))]
#[case::own_parent(|it: &mut Client| _ = it.hear(3, holding([])), Some(link(3)), Some(3))]
fn a_claim_is_kept_for_25_seconds(
    #[case] meanwhile: fn(&mut Client),
    #[case] parent: Option<Link>,
    #[case] holder: Option<u32>,
) {
    let mut client = Client::with(holding([2]));
    meanwhile(&mut client);
    client.hear(2, Description { parent, ..person(Role::Thing) });
    assert_eq!((client.parent_of(2), client.object(2).is_in_world()), (holder, true));
    client.hear(2, Message::Replace(sword().into()));
    assert_eq!(client.parent_of(2), None, "a claim is used once");
}

#[test]
fn only_so_many_claims_are_kept() {
    let mut client = Client::new();
    for id in 0..limits::CLAIMS.max() as u32 / 256 {
        assert!(
            !client.hear(id, holding((0..256).map(|at| 1000 + id * 256 + at))).contains("refused")
        );
    }
    let heard = client.hear(100, holding([1000, 999]));
    assert_eq!(heard.matches("refused 100").count(), 1, "{heard}");
}
