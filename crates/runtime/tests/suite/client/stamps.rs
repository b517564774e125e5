//! Which of a server's updates count, and what each does. Every stamp starts at 5.

use acanim_dat_schema::{
    Frame, GfxObjId, LocationId, MotionCommand as M, PlacementId, ScriptType, sample,
};
use acanim_runtime::wire::{CellId, Position, Stamp, Stamps, WireAction, WireState};
use acanim_runtime::{
    Description, Input, Link, Message, MovementUpdate, PartSwap, PositionUpdate, Role, ServerId,
    StateWord, facing, heading_of,
};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

const FIVE: Stamp = Stamp(5);
const SWAP: PartSwap = PartSwap { index: 0, mesh: GfxObjId(0x0100_7777) };
const INDOORS: CellId = CellId(0xA9B4_0100);

/// A position `y` metres north and facing east, with its position, teleport and forced stamps.
fn to(y: f32, stamps: [u16; 3]) -> PositionUpdate {
    let [stamp, teleport, forced] = stamps.map(Stamp);
    let position = Position { cell: CellId(CELL.0 + 1), frame: Frame::new(north(y), facing(90.0)) };
    let placement = PlacementId::RIGHT_HAND_COMBAT;
    PositionUpdate { position, on_ground: true, placement, instance: FIVE, stamp, teleport, forced }
}

fn sit(instance: Stamp, stamp: Stamp) -> MovementUpdate {
    let movement = state(M::NON_COMBAT, M::SITTING);
    MovementUpdate { movement, autonomous: false, instance, stamp, control: FIVE }
}

fn vector(instance: Stamp, stamp: Stamp) -> Message {
    Message::Vector { velocity: Vec3::X * 49.0, omega: Vec3::Z, instance, stamp }
}

fn hold(child: u32, location: LocationId, instance: Stamp, stamp: Stamp) -> Message {
    let placement = PlacementId::RIGHT_HAND_COMBAT;
    Message::Parent { child: ServerId(child), location, placement, instance, stamp }
}

fn is_sitting(client: &Client) -> bool {
    client.object(1).actor().interpreter().interpreted().forward().motion == M::SITTING
}

#[rstest]
#[case(1, 0, true)]
#[case(0, 0xFFFF, true)]
#[case(0x7FFF, 0, true)]
#[case(0, 0x8000, true)]
#[case(5, 5, false)]
#[case(0x8000, 0, false)]
#[case(0, 1, false)]
fn a_stamp_wraps_at_half_its_range(#[case] a: u16, #[case] b: u16, #[case] is_newer: bool) {
    assert_eq!(Stamp(a).is_newer_than(Stamp(b)), is_newer);
}

#[rstest]
#[case::position(|instance, stamp| Message::Position(PositionUpdate { instance, stamp, ..to(1.0, [5; 3]) }), |it: &Client| it.object(1).body().queued_corrections() == 1)]
#[case::movement(|instance, stamp| Message::Movement(sit(instance, stamp)), is_sitting)]
#[case::state(|instance, stamp| Message::State { state: StateWord::HIDDEN, instance, stamp }, |it: &Client| it.object(1).is_hidden())]
#[case::vector(vector, |it: &Client| it.object(1).effects().omega() == Vec3::Z)]
#[case::look(|instance, stamp| Message::Look { swaps: vec![SWAP], instance, stamp }, |it: &Client| it.object(1).parts()[0].mesh == SWAP.mesh)]
#[case::pickup(|instance, stamp| Message::Pickup { instance, stamp }, |it: &Client| !it.object(1).is_in_world())]
#[case::parent(|instance, stamp| hold(2, LocationId::BELT, instance, stamp), |it: &Client| it.parent_of(2) == Some(1))]
fn an_update_needs_the_same_instance_and_a_newer_stamp(
    #[case] message: fn(Stamp, Stamp) -> Message,
    #[case] has_happened: fn(&Client) -> bool,
) {
    let mut client = Client::with(person(Role::Creature));
    client.hear(2, sword());
    for (instance, stamp, heard) in [(4, 6, "stale 1"), (6, 6, "waits for 1"), (5, 5, "stale 1")] {
        assert_eq!(client.hear(1, message(Stamp(instance), Stamp(stamp))), heard);
        assert!(!has_happened(&client));
    }
    assert!(!client.hear(1, message(FIVE, Stamp(7))).contains("stale") && has_happened(&client));
    assert_eq!(client.hear(1, message(FIVE, Stamp(6))), "stale 1");
}

#[test]
fn positions_are_dropped_corrected_or_placed() {
    let stamps = Stamps { teleport: Stamp(2), ..[5; 9].into() };
    let mut client = Client::with(Description { stamps, ..person(Role::Creature) });
    let outcomes = [[5, 2, 5], [7, 1, 5], [6, 2, 9], [7, 3, 5]].map(|stamps| {
        let heard = client.hear(1, Message::Position(to(1.0, stamps)));
        let (body, Stamps { position, teleport, .. }) =
            (client.object(1).body(), client.known(1).stamps);
        (heard.len(), body.queued_corrections(), body.root().origin.y, position.0, teleport.0)
    });
    assert_eq!(
        outcomes,
        [(7, 0, 0.0, 5, 2), (7, 0, 0.0, 5, 2), (0, 1, 0.0, 6, 2), (0, 0, 1.0, 7, 3)]
    );
    assert_eq!(client.known(1).cell, CellId(CELL.0 + 1));
}

/// Gives where the player is and faces, and then its position, teleport and forced stamps.
#[rstest]
#[case::never_corrected([6, 5, 5], "", (0.0, 0.0), [6, 5, 5])]
#[case::teleported([6, 6, 5], "send F61C", (1.0, 90.0), [6, 6, 5])]
#[case::forced([2, 5, 6], "send F753", (1.0, 0.0), [2, 5, 6])]
#[case::forced_and_no_more([6, 6, 6], "send F753", (1.0, 0.0), [6, 5, 6])]
#[case::forced_before_a_teleport([6, 4, 6], "stale 1", (0.0, 0.0), [5, 5, 6])]
fn the_local_player_is_moved_only_by_force_or_teleport(
    #[case] stamps: [u16; 3],
    #[case] heard: &str,
    #[case] place: (f32, f32),
    #[case] kept: [u16; 3],
) {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.roster.input(&mut client.world, Input::ToggleAutoRun(1.0)).unwrap();
    assert_eq!(client.hear(1, Message::Position(to(1.0, stamps))), heard);
    let (body, known) = (client.object(1).body(), client.known(1));
    assert_eq!((body.root().origin.y, heading_of(body.root().rotation).round()), place);
    assert_eq!([known.stamps.position.0, known.stamps.teleport.0, known.stamps.forced.0], kept);
    assert_eq!((body.queued_corrections(), known.cell != CELL), (0, place.0 == 1.0));
    assert_eq!(client.world.keys().is_auto_running(), heard != "send F61C");
}

#[rstest]
#[case::in_place([6, 5, 5], "", true)]
#[case::by_teleport([6, 6, 5], "send F61C", false)]
fn a_player_who_was_out_of_the_world_enters(
    #[case] stamps: [u16; 3],
    #[case] heard: &str,
    #[case] runs_on: bool,
) {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.roster.input(&mut client.world, Input::ToggleAutoRun(1.0)).unwrap();
    client.world.leave_world(client.known(1).key).unwrap();
    assert_eq!(client.hear(1, Message::Position(to(1.0, stamps))), heard);
    assert!(client.object(1).is_in_world() && client.known(1).cell != CELL);
    assert_eq!(client.world.keys().is_auto_running(), runs_on);
}

#[rstest]
#[case(Role::Creature, CELL, 100.0)]
#[case(Role::Player, CELL, 100.0)]
#[case(Role::Creature, INDOORS, 20.0)]
#[case(Role::Player, INDOORS, 25.0)]
fn a_position_past_the_limit_is_taken_at_once(
    #[case] role: Role,
    #[case] cell: CellId,
    #[case] limit: f32,
) {
    for (y, reached) in [(limit, 0.8), (limit + 0.1, limit + 0.1)] {
        let mut client = Client::with(person(role));
        let update = PositionUpdate { position: position(cell, north(y)), ..to(y, [6, 5, 5]) };
        client.hear(1, Message::Position(update));
        client.set_time(0.1);
        assert_at(client.object(1).root().origin, north(reached));
    }
}

#[rstest]
#[case::in_the_air(StateWord::GRAVITY, 96.0, false, (0.0, 0))]
#[case::near(StateWord::GRAVITY, 96.0, true, (0.0, 2))]
#[case::far(StateWord::GRAVITY, 96.1, true, (2.0, 0))]
#[case::frozen(StateWord::FROZEN, 0.0, true, (2.0, 0))]
#[case::scenery(StateWord::STATIC, 0.0, true, (2.0, 0))]
fn what_is_not_being_stepped_is_put_in_place(
    #[case] state: StateWord,
    #[case] viewer: f32,
    #[case] on_ground: bool,
    #[case] expected: (f32, usize),
) {
    let windmill = Description { setup: sample::WINDMILL.into(), state, ..person(Role::Thing) };
    let mut client = Client::with(windmill);
    client.hear(1, Message::Position(PositionUpdate { on_ground, ..to(0.0, [6, 5, 5]) }));
    if on_ground {
        let limit = acanim_runtime::CorrectionLimit::OUTDOORS;
        client.world.correct_to(client.known(1).key, Frame::at(Vec3::X), limit).unwrap();
    }
    client.world.set_viewer(Some(Vec3::X * viewer)).unwrap();
    client.hear(1, Message::Position(PositionUpdate { on_ground, ..to(2.0, [7, 5, 5]) }));
    let body = client.object(1).body();
    assert_eq!((body.root().origin.y, body.queued_corrections()), expected);
}

#[rstest]
#[case::still(sword(), true)]
#[case::playing(person(Role::Thing), false)]
fn a_position_drops_a_held_object_in_its_placement(#[case] item: Description, #[case] takes: bool) {
    let mut client = Client::with(person(Role::Creature));
    let parent = Some(Link { id: ServerId(1), location: LocationId::BELT });
    client.hear(2, Description { parent, ..item });
    client.hear(2, Message::Position(PositionUpdate { on_ground: false, ..to(3.0, [6, 5, 5]) }));
    let actor = client.object(2).actor();
    assert_eq!(
        actor.sequencer().sequence().placement_id() == PlacementId::RIGHT_HAND_COMBAT,
        takes
    );
    assert_eq!((client.parent_of(2), client.object(2).root().origin), (None, north(3.0)));
    assert!(client.object(2).is_in_world() && !actor.is_on_ground());
}

#[rstest]
#[case::same_control(6, 5, false, true, [6, 5])]
#[case::newer_control(6, 8, false, true, [6, 8])]
#[case::older_control(6, 4, false, false, [6, 5])]
#[case::old_movement(5, 8, false, false, [5, 5])]
#[case::echo(6, 8, true, false, [6, 8])]
fn a_movement_also_needs_its_control_stamp(
    #[case] stamp: u16,
    #[case] control: u16,
    #[case] autonomous: bool,
    #[case] sits: bool,
    #[case] kept: [u16; 2],
) {
    let mut client = Client::with(person(Role::LocalPlayer));
    let update = MovementUpdate { control: Stamp(control), autonomous, ..sit(FIVE, Stamp(stamp)) };
    client.hear(1, Message::Movement(update));
    let stamps = client.known(1).stamps;
    assert_eq!((is_sitting(&client), [stamps.movement.0, stamps.control.0]), (sits, kept));
}

#[test]
fn the_local_player_takes_no_vector_and_is_never_deleted() {
    let mut client = Client::with(person(Role::LocalPlayer));
    assert_eq!(client.hear(1, vector(FIVE, Stamp(6))), "");
    assert_eq!(client.hear(1, Message::Delete { instance: FIVE }), "stale 1");
    assert_eq!(
        (client.object(1).effects().omega(), client.known(1).stamps.vector.0),
        (Vec3::ZERO, 6)
    );
}

#[test]
fn a_pickup_and_a_delete_let_go() {
    let mut client = Client::with(person(Role::Creature));
    for id in [2, 3] {
        client.hear(id, sword());
        client.hear(1, hold(id, LocationId::BELT, FIVE, Stamp(6)));
    }
    client.hear(2, Message::Pickup { instance: FIVE, stamp: Stamp(7) });
    assert_eq!((client.parent_of(2), client.parent_of(3)), (None, Some(1)));
    assert_eq!(client.hear(1, Message::Delete { instance: Stamp(4) }), "stale 1");
    assert_eq!(client.hear(1, Message::Delete { instance: FIVE }), "removed 1");
    assert_eq!(
        (client.parent_of(3), client.roster.get(ServerId(1)), client.world.len()),
        (None, None, 2)
    );
}

#[rstest]
#[case::older(4, false, "stale 1")]
#[case::same(5, false, "stale 1, stale 1, stale 1, stale 1")]
#[case::newer(6, false, "removed 1, made 1, look 1")]
#[case::forced(4, true, "removed 1, made 1, look 1")]
fn another_description_goes_by_its_instance(
    #[case] instance: u16,
    #[case] replaces: bool,
    #[case] heard: &str,
) {
    let mut client = Client::with(person(Role::Creature));
    let stamps = Stamps { instance: Stamp(instance), ..[5; 9].into() };
    let again = Box::new(Description { stamps, ..sword() });
    let message = if replaces { Message::Replace(again) } else { Message::Describe(again) };
    assert_eq!(client.hear(1, message), heard);
    assert_eq!(
        (client.world.len(), client.object(1).parts().len() == 34),
        (1, !heard.contains("made"))
    );
}

#[rstest]
#[case::held(Some(2), CELL, (Some(2), true, 0.0))]
#[case::placed(None, CELL, (None, true, 3.0))]
#[case::picked_up(None, CellId(0), (None, false, 0.0))]
fn a_description_of_the_same_instance_is_five_updates(
    #[case] parent: Option<u32>,
    #[case] cell: CellId,
    #[case] place: (Option<u32>, bool, f32),
) {
    let mut client = Client::with(person(Role::Creature));
    client.hear(2, Description { stamps: [70; 9].into(), ..person(Role::Creature) });
    let again = Description {
        parent: parent.map(|id| Link { id: ServerId(id), location: LocationId::BELT }),
        position: position(cell, north(3.0)),
        swaps: vec![SWAP],
        movement: Some(state(M::NON_COMBAT, M::SITTING)),
        state: StateWord::ETHEREAL,
        velocity: Vec3::X,
        scale: 3.0,
        stamps: [6, 7, 8, 9, 10, 11, 5, 12, 5].into(),
        ..sword()
    };
    assert_eq!(client.hear(1, again.clone()), "look 1, velocity 1 [1, 0, 0]");
    let object = client.object(1);
    assert_eq!((client.parent_of(1), object.is_in_world(), object.root().origin.y), place);
    assert_eq!((object.parts()[0].mesh, object.effects().scale()), (SWAP.mesh, 1.0));
    assert!(is_sitting(&client) && object.effects().is_ethereal());
    let teleport = Stamp(if place.2 == 3.0 { 10 } else { 5 });
    assert_eq!(client.known(1).stamps, Stamps { teleport, ..again.stamps });
}

fn with_actions(count: usize, speed: f32) -> Message {
    let action = WireAction { motion: M::WAVE, stamp: 0, autonomous: false, speed };
    let movement = WireState { actions: vec![action; count].into(), ..WireState::default() }.into();
    Message::Movement(MovementUpdate { movement, ..sit(FIVE, Stamp(6)) })
}

#[rstest]
#[case(1, Message::Position(to(f32::NAN, [6; 3])), "root")]
#[case(1, with_actions(32, 1.0), "31 actions")]
#[case(1, with_actions(1, f32::NAN), "movement")]
#[case(1, Message::Vector { velocity: Vec3::NAN, omega: Vec3::Z, instance: FIVE, stamp: Stamp(6) }, "velocity")]
#[case(9, Message::Vector { velocity: Vec3::Z, omega: Vec3::NAN, instance: FIVE, stamp: Stamp(6) }, "omega")]
#[case(1, Message::Look { swaps: vec![SWAP; 257], instance: FIVE, stamp: Stamp(6) }, "256")]
#[case(9, hold(9, LocationId::BELT, FIVE, Stamp(6)), "ancestor")]
#[case(9, Message::ScriptType(ScriptType::HIDE, f32::NAN), "intensity")]
#[case(9, Message::Sound { sound_type: 1, volume: f32::NAN }, "volume")]
fn a_bad_update_keeps_no_stamp(#[case] id: u32, #[case] message: Message, #[case] cause: &str) {
    let mut client = Client::with(person(Role::Creature));
    client.hear(2, sword());
    let before = [client.known(1), client.known(2)];
    let heard = client.hear(id, message);
    assert!(heard.starts_with("error") && heard.contains(cause), "{heard}");
    assert_eq!(([client.known(1), client.known(2)], client.roster.waiting_messages()), (before, 0));
    assert_eq!(client.hear(1, with_actions(31, 1.0)), "");
}

#[rstest]
#[case(2, with_actions(1, 1.0), "refused 2: there is no motion table")]
#[case(
    1,
    hold(2, LocationId(77), FIVE, Stamp(6)),
    "refused 1: the parent has no holding location 77"
)]
fn a_sound_message_that_the_object_cannot_follow_is_a_notice(
    #[case] id: u32,
    #[case] message: Message,
    #[case] heard: &str,
) {
    let mut client = Client::with(person(Role::Creature));
    client.hear(2, sword());
    assert_eq!(client.hear(id, message), heard);
}
