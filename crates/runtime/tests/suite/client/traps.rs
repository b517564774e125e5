//! Ordinary play that mustn't leave an object stuck, or the host in the dark.

use acanim_dat_schema::{
    DataId, Frame, GfxObjId, LocationId, MotionCommand as M, MotionTableId, ScriptType, sample,
};
use acanim_runtime::wire::{
    ErrandParams, ObjDesc, Paint, Point, ServerMovement, Stamp, SubPalette, TextureSwap,
    WireErrand, WireState,
};
use acanim_runtime::{
    Body, Description, Errand, ErrandEnd, Input, Jump, LevelFloor, Link, Message, PartSwap,
    PositionUpdate, Role, ServerId, StateWord,
};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

const WALK: Input = Input::KeyDown(M::WALK_FORWARD, 1.0);

fn going(forward: M, speed: f32) -> WireState {
    WireState { forward: Some(forward), forward_speed: Some(speed), ..WireState::default() }
}

impl Client {
    /// How far object 1 goes in a second, once its links have played.
    fn speed(&mut self) -> f32 {
        self.play(1.0, &mut LevelFloor(0.0));
        let before = self.origin(1);
        self.play(1.0, &mut LevelFloor(0.0));
        self.origin(1).distance(before)
    }
}

#[test]
fn left_is_as_fast_as_right() {
    let [left, right] = [M::SIDE_STEP_LEFT, M::SIDE_STEP_RIGHT].map(|key| {
        let mut rig = Rig::new();
        rig.press(key);
        rig.wait(30.0);
        rig.origin().length()
    });
    assert_near(left, right, 0.06);
}

#[rstest]
#[case::an_errand(ServerMovement::of_errand(M::NON_COMBAT, WireErrand::MoveToPosition { point: Point { cell: CELL, origin: Vec3::ZERO }, params: ErrandParams::default(), run_rate: 0.0 }))]
#[case::a_run(going(M::RUN_FORWARD, 0.0).into())]
fn a_run_rate_of_0_is_not_remembered(#[case] movement: ServerMovement) {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.hear(1, moves(6, going(M::RUN_FORWARD, 2.0), true));
    client.hear(1, moves(7, movement, false));
    client.press(Input::RunKey(true));
    client.press(WALK);
    assert_near(client.speed(), 8.0, 0.3);
}

#[test]
fn a_run_takes_the_rate_of_the_servers_echo_and_then_that_of_the_skill() {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.press(Input::RunKey(true));
    client.press(WALK);
    client.hear(1, moves(6, going(M::RUN_FORWARD, 1.9758), true));
    assert_near(client.speed(), 7.9, 0.15);
    client.press(Input::RunSkill { skill: 300, load: 1.5 });
    client.hear(1, moves(7, going(M::RUN_FORWARD, 4.0), true));
    assert_near(client.speed(), 7.3, 0.15);
}

#[test]
fn keys_and_the_skill_wait_for_the_player_to_be_described() {
    let mut client = Client::new();
    for input in [Input::RunByDefault(true), Input::RunSkill { skill: 200, load: 0.0 }, WALK] {
        client.world.note_input(input).unwrap();
    }
    client.hear(1, person(Role::LocalPlayer));
    assert_near(client.speed(), 9.5, 0.15);
}

#[rstest]
fn keys_are_refused_and_kept_while_the_player_has_no_table(
    #[values(MotionTableId::NONE, MotionTableId(0x0900_9999))] table: MotionTableId,
) {
    let mut client = Client::with(Description { table, ..person(Role::LocalPlayer) });
    assert_eq!(client.press(WALK), "refused 1: there is no motion table");
    client.hear(1, Message::Replace(Box::new(person(Role::LocalPlayer))));
    client.play(0.5, &mut LevelFloor(0.0));
    assert_eq!(client.cycle(1), M::WALK_FORWARD);
}

#[rstest]
fn a_player_that_is_made_anew_and_visible_has_left_the_tunnel(
    #[values(StateWord::empty(), StateWord::HIDDEN)] state: StateWord,
) {
    let player = |state| Description { state, ..person(Role::LocalPlayer) };
    let mut client = Client::with(player(StateWord::HIDDEN));
    let heard = client.hear(1, Message::Replace(Box::new(player(state))));
    assert_eq!(heard.contains("TeleportEnded"), state.is_empty(), "{heard}");
    assert_eq!(client.roster.is_teleporting(), !state.is_empty());
}

#[rstest]
#[case::script_type(
    person(Role::Creature),
    Message::ScriptType(ScriptType(88), 1.0),
    "refused 1: "
)]
#[case::no_table(
    sword(),
    moves(6, WireState::default(), false),
    "refused 1: there is no motion table"
)]
#[case::no_setup(sword(), Message::Replace(Box::new(Description { setup: DataId(0x0200_9999), ..sword() })), "0x02009999")]
#[case::no_such_table(sword(), Message::Replace(Box::new(Description { table: MotionTableId(0x0900_9999), ..sword() })), "0x09009999")]
#[case::default_position(sword(), Message::Position(PositionUpdate { instance: INSTANCE, ..Default::default() }), "nowhere")]
#[case::in_the_air(person(Role::Player), Message::Position(PositionUpdate { on_ground: false, ..stands_at(6, position(CELL, Vec3::X)) }), "Airborne")]
fn an_ordinary_message_that_does_nothing_gives_a_notice(
    #[case] object: Description,
    #[case] message: Message,
    #[case] expected: &str,
) {
    let heard = Client::with(object).hear(1, message);
    assert!(heard.contains(expected) && !heard.starts_with("error"), "{heard}");
}

#[test]
fn making_an_object_with_a_missing_table_is_a_problem() {
    let mut world = world_of(assets());
    world.create(human().with_table(MotionTableId(0x0900_9999))).unwrap();
    let problems = world.frame(0.0, &mut (), &mut []).unwrap().problems;
    assert!(
        matches!(&problems[..], [only] if only.to_string().contains("0x09009999")),
        "{problems:?}"
    );
}

#[rstest]
fn a_runner_whose_table_lacks_its_next_motion_stops(
    #[values(M::ON, M::CHEER)] motion: M,
    #[values(true, false)] on_ground: bool,
) {
    let mut client = Client::with(person(Role::Player));
    client.hear(1, moves(6, going(M::RUN_FORWARD, 1.0), true));
    client.world.set_on_ground(client.known(1).key, on_ground).unwrap();
    let heard = client.hear(1, moves(7, going(motion, 1.0), true));
    assert!(heard.starts_with(&format!("refused 1: {motion} can't be played")), "{heard}");
    assert_eq!((client.speed(), client.cycle(1)), (0.0, M::READY));
}

#[rstest]
#[case::a_stall(|rig: &mut Rig| rig.tick(40.0, 1))]
#[case::a_shut_door(|rig: &mut Rig| { rig.ground.is_blocked = true; rig.wait(20.0); rig.ground.is_blocked = false; })]
fn an_errand_arrives_once_it_can_go_on(#[case] hold_up: fn(&mut Rig)) {
    let mut rig = Rig::new();
    rig.send(Errand::move_to(north(8.0)));
    rig.wait(1.0);
    hold_up(&mut rig);
    rig.wait(12.0);
    assert_eq!(rig.ends(), [ErrandEnd::Arrived]);
    assert!(rig.origin().distance(north(8.0)) < 1.0, "{}", rig.origin());
}

#[rstest]
fn an_errand_ends_if_its_goal_is_above_or_below_the_ground(
    #[values(1.5, -1.5, 30.0)] z: f32,
    #[values(1.0, 2.0)] speed: f32,
) {
    let mut rig = Rig::new();
    rig.send(
        Errand::move_to(north(5.0).with_z(z)).with_params(ErrandParams { speed, ..flags(0x3) }),
    );
    rig.wait(30.0);
    assert_eq!((rig.ends(), rig.forward().0), (vec![ErrandEnd::Unreachable], M::READY));
}

#[test]
fn a_new_table_ends_an_errand_once() {
    let mut rig = Rig::new();
    rig.send(Errand::move_to(north(8.0)));
    rig.world.set_table(rig.key, sample::HUMAN_TABLE).unwrap();
    rig.wait(10.0);
    assert_eq!(rig.ends(), [ErrandEnd::Cancelled]);
}

#[test]
fn a_lone_body_that_lands_within_reach_sticks() {
    let mut body = Body::new(&assets(), human(), 0.0, &mut ()).unwrap();
    body.enter_world(Frame::IDENTITY, true, &mut ()).unwrap();
    let target = acanim_runtime::Target::new(north(5.0), Default::default());
    let errand = Errand::follow(OTHER).with_params(flags(0x81));
    body.start_errand(errand, |_| Some(target), &mut ()).unwrap();
    body.set_on_ground(false, &mut ());
    body.set_root(Frame::at(north(4.9))).unwrap();
    body.set_on_ground(true, &mut ());
    assert_eq!(body.stuck_to(), Some(OTHER));
}

#[rstest]
fn tapping_a_key_piles_up_no_links(
    #[values(M::TURN_RIGHT, M::TURN_LEFT, M::SIDE_STEP_RIGHT)] held: M,
    #[values(false, true)] runs: bool,
) {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.press(Input::RunKey(runs));
    client.press(Input::KeyDown(held, 1.0));
    for input in [WALK, Input::KeyUp(M::WALK_FORWARD)].repeat(30) {
        client.press(input);
        client.play(0.1, &mut LevelFloor(0.0));
    }
    client.press(Input::KeyUp(held));
    let before = client.origin(1);
    client.play(15.0, &mut LevelFloor(0.0));
    let coasted = client.origin(1).distance(before);
    assert!(coasted <= if runs { 0.9 } else { 0.3 }, "{coasted} m");
    assert_eq!(client.object(1).actor().interpreter().pending().len(), 0);
}

#[rstest]
#[case::focus(|client: &mut Client| client.press(Input::FocusLost))]
#[case::abandoned(|client: &mut Client| client.press(Input::AbandonCharge))]
#[case::the_server(|client: &mut Client| client.hear(1, moves(6, WireState::default(), false)))]
fn a_charge_that_was_called_off_makes_no_jump(#[case] call_off: fn(&mut Client) -> String) {
    let (mut client, jump) =
        (Client::with(person(Role::LocalPlayer)), Input::Jump(Jump::new(1.0, 300)));
    client.press(Input::Charge(0.0));
    call_off(&mut client);
    assert_eq!((&client.press(jump)[..], client.object(1).actor().is_on_ground()), ("", true));
    client.press(Input::Charge(0.0));
    assert_eq!(client.press(jump), "send F61B");
}

#[rstest]
fn an_item_is_hidden_with_its_holder_and_keeps_its_own_no_draw(
    #[values(StateWord::empty(), StateWord::NO_DRAW)] own: StateWord,
) {
    let state = |state, stamp| Message::State { state, instance: INSTANCE, stamp: Stamp(stamp) };
    let mut client = Client::with(Description { state: StateWord::HIDDEN, ..person(Role::Player) });
    let parent = Some(Link { id: ServerId(1), location: LocationId::RIGHT_HAND });
    client.hear(2, Description { parent, ..sword() });
    client.hear(2, state(own, 6));
    assert!(client.object(2).effects().parts()[0].no_draw);
    client.hear(1, state(StateWord::empty(), 6));
    assert_eq!(client.object(2).effects().parts()[0].no_draw, own == StateWord::NO_DRAW);
}

#[test]
fn an_object_keeps_the_sum_of_its_looks() {
    let texture = |part, new| TextureSwap { part, old: DataId(1), new: DataId(new) };
    let swap = |index| PartSwap { index, mesh: GfxObjId(0x0100_0009) };
    let sub_palettes = vec![SubPalette { palette: DataId(8), offset: 1, length: 2 }];
    let paint = Paint {
        palette: DataId(7),
        sub_palettes,
        textures: vec![texture(0, 2), texture(1, 2), texture(2, 2)],
    };
    let mut client =
        Client::with(Description { swaps: vec![swap(0)], paint: paint.clone(), ..sword() });
    assert_eq!(client.object(1).look(), Some(&ObjDesc { swaps: vec![swap(0)], paint }));

    let only = |textures| Paint { textures, ..Paint::default() };
    let look = ObjDesc { swaps: vec![swap(1), swap(99)], paint: only(vec![texture(2, 3)]) };
    let heard = client.hear(1, Message::Dress { look, instance: INSTANCE, stamp: Stamp(6) });
    assert_eq!(heard, "look 1, refused 1: there is no part 99");
    let textures = vec![texture(0, 2), texture(2, 2), texture(2, 3)];
    let sum = ObjDesc { swaps: vec![swap(0), swap(1)], paint: only(textures) };
    assert_eq!(client.object(1).look(), Some(&sum));
}
