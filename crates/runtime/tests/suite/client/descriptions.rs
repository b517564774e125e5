//! Making an object from a server's description, and its state word.

use acanim_dat_schema::{
    DataId, Frame, GfxObjId, LocationId, MotionCommand as M, MotionTableId, PlacementId,
    ScriptTableId, ScriptType, sample,
};
use acanim_runtime::wire::{CellId, Point, Position, ServerMovement, Stamp, WireErrand, WireState};
use acanim_runtime::{
    Description, Input, Leg, Link, Message, Notice, Object, ObjectFlags, PartSwap, Role, ServerId,
    StateWord, WorldError,
};
use glam::{Quat, Vec3};
use rstest::rstest;

use super::rig::*;

const MESH: GfxObjId = GfxObjId(0x0100_7777);

fn in_state(bits: u32) -> Description {
    Description { state: StateWord::from_bits_retain(bits), ..person(Role::Creature) }
}

fn state_message(bits: u32, stamp: u16) -> Message {
    let state = StateWord::from_bits_retain(bits);
    Message::State { state, instance: Stamp(5), stamp: Stamp(stamp) }
}

fn cycle(object: &Object) -> M {
    object.actor().sequencer().state().cycle().motion
}

fn placement(object: &Object) -> PlacementId {
    object.actor().sequencer().sequence().placement_id()
}

#[test]
fn a_door_that_is_described_open_enters_open() {
    let client = Client::with(Description {
        setup: sample::DOOR.into(),
        table: sample::DOOR_TABLE,
        movement: Some(state(M::NON_COMBAT, M::ON)),
        role: Role::Thing,
        ..in_state(0xC)
    });
    let door = client.object(1);
    assert!(door.is_in_world() && door.effects().is_ethereal() && !door.effects().lights_on());
    assert_eq!(
        (cycle(door), door.actor().interpreter().pending().collect::<Vec<_>>()),
        (M::ON, vec![])
    );
}

#[rstest]
#[case(0x408, 34, 0.5)]
#[case(0x10_0408, 34, 0.0)]
#[case(0x428, 0, 0.5)]
#[case(0x8, 34, 0.5)]
fn a_translucent_human_enters_ready(#[case] bits: u32, #[case] drawn: usize, #[case] alpha: f32) {
    let client = Client::with(Description { translucency: 0.5, ..in_state(bits) });
    let parts = client.object(1).effects().parts();
    assert_eq!(parts.iter().filter(|it| !it.no_draw && it.translucency == alpha).count(), drawn);
    assert_eq!(cycle(client.object(1)), M::READY);
}

#[test]
fn every_field_reaches_the_object_or_the_host() {
    let mut client = Client::new();
    let swap = |index, mesh| PartSwap { index, mesh };
    let description = Description {
        sound_table: DataId(0x2000_0009),
        script_table: sample::HUMAN_SCRIPTS,
        scale: 2.0,
        velocity: Vec3::new(60.0, 0.0, 80.0),
        omega: Vec3::Z,
        default_script: ScriptType::HIDE,
        default_script_intensity: 0.5,
        swaps: vec![swap(2, GfxObjId(1)), swap(34, MESH), swap(3, GfxObjId(0)), swap(2, MESH)],
        stamps: [1, 2, 3, 4, 5, 6, 7, 8, 9].into(),
        ..person(Role::Player)
    };
    assert_eq!(
        client.hear(1, description.clone()),
        "made 1, velocity 1 [30, 0, 40], look 1, refused 1: there is no part 34, \
         refused 1: the mesh id is 0"
    );
    let (object, known) = (client.object(1), client.known(1));
    assert_eq!((object.effects().scale(), object.effects().omega()), (2.0, Vec3::Z));
    assert_eq!((object.sound_table(), object.parts()[2].mesh), (DataId(0x2000_0009), MESH));
    assert_eq!(object.scripts().default_script(), (ScriptType::HIDE, 0.5));
    assert!(object.scripts().table().is_some() && object.scripts().is_empty());
    assert_eq!((known.role, known.state, known.cell), (Role::Player, StateWord::GRAVITY, CELL));
    assert_eq!((known.stamps, known.stamps.look), (description.stamps, Stamp(8)));
}

#[rstest]
#[case(Role::Thing, ObjectFlags::empty())]
#[case(Role::Creature, ObjectFlags::CREATURE)]
#[case(Role::Player, ObjectFlags::CREATURE)]
#[case(Role::LocalPlayer, ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER)]
fn the_role_gives_the_flags(#[case] role: Role, #[case] flags: ObjectFlags) {
    let client = Client::with(person(role));
    assert_eq!(client.object(1).flags(), flags | ObjectFlags::GRAVITY);
    let player = (role == Role::LocalPlayer).then_some(client.known(1).key);
    assert_eq!((client.roster.player().map(|it| it.key), client.world.player()), (player, player));
}

#[test]
fn zero_means_none() {
    let mut client = Client::with(Description::default());
    assert_eq!((client.object(1).parts().len(), client.object(1).is_in_world()), (0, false));
    assert_eq!(client.object(1).effects().scale(), 1.0);
    let door = Description {
        setup: sample::DOOR.into(),
        table: MotionTableId::NONE,
        script_table: ScriptTableId(0x3400_7777),
        movement: Some(state(M::NON_COMBAT, M::ON)),
        ..person(Role::Thing)
    };
    assert_eq!(
        client.hear(2, door),
        "made 2, refused 2: there is no script table 0x34007777, \
         refused 2: there is no motion table, look 2"
    );
    let door = client.object(2);
    assert!(door.actor().sequencer().table().is_none() && door.scripts().table().is_none());
}

#[rstest]
#[case(None, PlacementId::RIGHT_HAND_COMBAT)]
#[case(Some(state(M::NON_COMBAT, M::READY)), PlacementId::RESTING)]
fn the_placement_counts_only_without_a_movement(
    #[case] movement: Option<ServerMovement>,
    #[case] expected: PlacementId,
) {
    let description =
        Description { movement, placement: PlacementId::RIGHT_HAND_COMBAT, ..sword() };
    assert_eq!(placement(Client::with(description).object(1)), expected);
}

#[test]
fn the_local_players_own_movement_is_applied_in_the_making() {
    let movement = Some(state(M::NON_COMBAT, M::READY));
    let armed = Some(state(M::SWORD_COMBAT, M::READY));
    let mut client = Client::with(Description { movement, ..person(Role::LocalPlayer) });
    client.roster.input(&mut client.world, Input::ToggleAutoRun(1.0)).unwrap();
    let again = Description { movement: armed, autonomous: true, ..person(Role::LocalPlayer) };
    client.hear(1, Message::Replace(again.into()));
    assert!(!client.world.keys().has_control() && !client.world.keys().is_auto_running());
    assert_eq!(client.object(1).actor().interpreter().interpreted().stance(), M::SWORD_COMBAT);
}

#[test]
fn an_errand_in_a_description_starts_from_where_the_object_is() {
    let point = Point { cell: CellId(0xA9B5_0001), origin: Vec3::X * 50.0 };
    let errand = WireErrand::MoveToPosition { point, params: flags(2), run_rate: 1.0 };
    let mut client = Client::with(Description {
        movement: Some(ServerMovement::of_errand(M::NON_COMBAT, errand)),
        position: position(CELL, Vec3::new(50.0, 190.0, 0.0)),
        ..person(Role::Creature)
    });
    assert_eq!(client.object(1).body().journey().unwrap().legs(), [Leg::Walk]);
    (1..20).for_each(|frame| client.set_time(f64::from(frame) / 10.0));
    assert!(client.object(1).body().journey().is_none());
    assert_near(client.object(1).root().origin.y, 192.0, 0.6);
}

/// Static, ethereal, no-draw, gravity, lights, hidden, cloaked and frozen.
fn switches(object: &Object) -> [bool; 8] {
    let (effects, has) = (object.effects(), |flag| object.flags().contains(flag));
    [
        has(ObjectFlags::STATIC),
        effects.is_ethereal(),
        effects.no_draw(),
        has(ObjectFlags::GRAVITY),
        effects.lights_on(),
        object.is_hidden(),
        effects.is_cloaked(),
        has(ObjectFlags::FROZEN),
    ]
}

#[test]
fn each_bit_of_a_state_sets_its_own_switch_and_the_next_state_clears_it() {
    const ACTED_ON: [u32; 8] = [0x1, 0x4, 0x20, 0x400, 0x800, 0x4000, 0x10_0000, 0x100_0000];
    let mut updated = Client::with(in_state(0));
    for shift in 0..32 {
        let bit = 1 << shift;
        updated.hear(1, state_message(bit, 6 + shift));
        for client in [&updated, &Client::with(in_state(bit))] {
            assert_eq!(switches(client.object(1)), ACTED_ON.map(|it| it == bit), "{bit:#X}");
            assert_eq!(client.known(1).state.bits(), bit);
        }
    }
}

#[test]
fn a_state_that_leaves_no_draw_as_it_is_leaves_the_parts_alone() {
    let mut client = Client::with(in_state(0));
    client.world.effects_mut(client.known(1).key).unwrap().set_part_no_draw(3, true).unwrap();
    client.hear(1, state_message(0x8, 6));
    assert!(client.object(1).effects().parts()[3].no_draw);
}

#[test]
fn gravity_starts_and_stops_a_fall_in_the_air() {
    let mut client = Client::with(in_state(0));
    client.world.set_on_ground(client.known(1).key, false).unwrap();
    let cycles = [(0x400, 6), (0, 7)].map(|(bits, stamp)| {
        client.hear(1, state_message(bits, stamp));
        cycle(client.object(1))
    });
    assert_eq!(cycles, [M::FALLING, M::READY]);
}

fn link(id: u32) -> Link {
    Link { id: ServerId(id), location: LocationId::RIGHT_HAND }
}

fn at(cell: CellId, frame: Frame) -> Position {
    Position { cell, frame }
}

#[rstest]
#[case(Description { scale: f32::NAN, ..sword() }, "scale")]
#[case(Description { scale: 1e9, ..sword() }, "1000000")]
#[case(Description { translucency: f32::NAN, ..sword() }, "translucency")]
#[case(Description { velocity: Vec3::INFINITY, ..sword() }, "velocity")]
#[case(Description { omega: Vec3::NAN, ..sword() }, "omega")]
#[case(Description { default_script_intensity: f32::NAN, ..sword() }, "intensity")]
#[case(Description { movement: Some(WireState { turn_speed: Some(f32::NAN), ..Default::default() }.into()), ..sword() }, "movement")]
#[case(Description { position: at(CELL, Frame::at(Vec3::NAN)), ..sword() }, "root")]
#[case(Description { position: at(CellId(0), Frame::at(Vec3::NAN)), ..sword() }, "finite")]
#[case(Description { position: at(CELL, Frame::new(Vec3::ZERO, Quat::from_array([0.0; 4]))), ..sword() }, "root")]
#[case(Description { setup: DataId(0x0200_7777), ..sword() }, "02007777")]
#[case(Description { parent: Some(link(1)), ..sword() }, "ancestor")]
#[case(Description { children: vec![link(3), link(1)], ..sword() }, "ancestor")]
#[case(Description { parent: Some(link(2)), children: vec![link(2)], ..sword() }, "ancestor")]
#[case(Description { children: vec![link(3); 257], ..sword() }, "256")]
#[case(Description { swaps: vec![PartSwap { index: 0, mesh: MESH }; 257], ..sword() }, "256")]
fn a_bad_description_leaves_the_old_object(#[case] bad: Description, #[case] cause: &str) {
    let mut client = Client::with(person(Role::Creature));
    let before = client.known(1);
    let heard = client.hear(1, Message::Replace(bad.into()));
    // A scale that is too large, or a Setup that isn't there, is no fault of the bytes.
    let kind =
        if cause.starts_with(char::is_numeric) && cause != "256" { "refused" } else { "error" };
    assert!(heard.starts_with(kind) && heard.contains(cause), "{heard}");
    assert_eq!(
        (client.known(1), client.world.len(), client.roster.waiting_messages()),
        (before, 1, 0)
    );
}

#[test]
fn the_longest_lists_are_taken() {
    let (children, swaps) = (vec![link(3); 256], vec![PartSwap { index: 0, mesh: MESH }; 256]);
    assert_eq!(Client::new().hear(1, Description { children, swaps, ..sword() }), "made 1, look 1");
}

#[test]
fn an_input_needs_a_local_player_and_returns_its_refusal() {
    let mut client = Client::with(person(Role::LocalPlayer));
    let notices = client.roster.input(&mut client.world, Input::KeyDown(M::ON, 1.0)).unwrap();
    assert!(matches!(notices, [Notice::Refused(ServerId(1), _), Notice::Send(_)]), "{notices:?}");
    client.hear(2, sword());
    assert!(client.roster.player().is_some());
    client.hear(1, Message::Replace(sword().into()));
    let refused = client.roster.input(&mut client.world, Input::Stop);
    assert!(matches!(refused, Err(WorldError::NoPlayer)));
}
