//! A server's velocities, gravity, ledges and missiles.

use acanim_dat_schema::{MotionCommand as M, sample};
use acanim_runtime::wire::{Stamp, WireState};
use acanim_runtime::{
    Contact, Description, Host, Input, Jump, LevelFloor, Message, Move, Role, ServerFloor,
    StateWord,
};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

fn thrown(velocity: impl Into<Vec3>) -> Message {
    Message::Vector {
        velocity: velocity.into(),
        omega: Vec3::ZERO,
        instance: INSTANCE,
        stamp: Stamp(6),
    }
}

fn at_height(z: f32, description: Description) -> Description {
    Description { position: position(CELL, Vec3::Z * z), ..description }
}

/// The human's Setup has a sphere, so it serves as anything that flies.
fn ball(state: StateWord, velocity: impl Into<Vec3>) -> Description {
    Description { setup: sample::HUMAN.into(), state, velocity: velocity.into(), ..sword() }
}

/// Ground at 0 that gives way to this normal and height beyond y = 1.
struct Beyond(Vec3, fn(f32) -> f32);

impl Host for Beyond {
    fn collide(&mut self, step: &Move) -> Contact {
        match step.end().origin.y - 1.0 {
            ..=0.0 => step.over_slope(0.0, Vec3::Z),
            y => step.over_slope(self.1(y), self.0.normalize()),
        }
    }
}

#[rstest]
#[case::level_floor(0.0, LevelFloor(0.0))]
#[case::the_servers_floor(94.0, ServerFloor)]
fn a_remote_jump_rises_and_lands(#[case] z: f32, #[case] mut host: impl Host) {
    let mut client = Client::with(at_height(z, person(Role::Player)));
    client.hear(1, moves(6, WireState::default(), true));
    client.hear(1, thrown([4.0, 0.0, 7.0]));
    client.play(0.75, &mut host);
    assert_near(client.origin(1).z - z, 2.7, 0.1);
    assert_eq!(client.cycle(1), M::FALLING);
    client.play(0.75, &mut host);
    assert_near(client.origin(1).x, 6.0, 0.2);
    client.play(2.0, &mut host);
    assert_eq!((client.origin(1).z, client.cycle(1)), (z, M::READY));
    assert_eq!(client.object(1).flight().velocity(), Vec3::ZERO);
}

#[rstest]
#[case::door(Description { setup: sample::DOOR.into(), table: sample::DOOR_TABLE, ..sword() })]
#[case::sword(sword())]
#[case::on_a_table(ball(StateWord::GRAVITY, Vec3::ZERO))]
#[case::sign_without_spheres(Description { velocity: Vec3::Z * -3.92, ..sword() })]
fn a_raised_thing_stays_where_the_server_puts_it(#[case] description: Description) {
    let mut client = Client::with(at_height(3.0, description));
    client.play(2.0, &mut LevelFloor(0.0));
    assert_eq!(client.origin(1), Vec3::Z * 3.0);
    client.hear(1, Message::Position(stands_at(6, position(CELL, Vec3::new(2.0, 0.0, 3.0)))));
    client.play(4.0, &mut LevelFloor(0.0));
    assert!(client.origin(1).abs_diff_eq(Vec3::new(2.0, 0.0, 3.0), 0.05), "{}", client.origin(1));
    assert!(client.object(1).actor().is_on_ground());
}

fn runner(state: StateWord) -> Client {
    let mut client =
        Client::with(Description { state: StateWord::GRAVITY | state, ..person(Role::Creature) });
    client.hear(1, moves(6, super::rig::state(M::NON_COMBAT, M::RUN_FORWARD), false));
    client
}

#[test]
fn a_creature_falls_off_a_cliff() {
    let (mut client, mut cliff) = (runner(StateWord::empty()), Beyond(Vec3::Z, |_| -10.0));
    client.play(1.0, &mut cliff);
    assert!((-3.0..-0.5).contains(&client.origin(1).z) && client.cycle(1) == M::FALLING);
    client.play(2.0, &mut cliff);
    assert_eq!((client.origin(1).z, client.cycle(1)), (-10.0, M::RUN_FORWARD));
}

#[rstest]
#[case::an_edge(StateWord::EDGE_SLIDE, Beyond(Vec3::Z, |_| -10.0))]
#[case::a_steep_slope(StateWord::empty(), Beyond(Vec3::new(0.0, -2.0, 1.0), |y| 2.0 * y))]
fn a_runner_is_stopped_by(#[case] state: StateWord, #[case] mut host: Beyond) {
    let mut client = runner(state);
    client.play(3.0, &mut host);
    assert_near(client.origin(1).y, 0.9, 0.11);
    assert_eq!((client.origin(1).z, client.cycle(1)), (0.0, M::RUN_FORWARD));
}

#[rstest]
fn a_runner_follows_a_walkable_slope(
    #[values(Beyond(Vec3::new(0.0, 1.0, 1.0), |y| -y), Beyond(Vec3::new(0.0, -1.0, 1.0), |y| y))]
    mut host: Beyond,
) {
    let mut client = runner(StateWord::empty());
    client.play(2.0, &mut host);
    assert!(client.origin(1).y > 7.0 && client.cycle(1) == M::RUN_FORWARD);
    assert_near(client.origin(1).z, host.1(client.origin(1).y - 1.0), 1e-4);
}

#[test]
fn an_arrow_points_along_its_path_and_stops_on_its_shooters_floor() {
    let mut client = Client::with(at_height(50.0, person(Role::Creature)));
    client.hear(2, at_height(51.5, ball(StateWord::from_bits_retain(0x20748), [20.0, 0.0, 0.0])));
    client.play(0.4, &mut ServerFloor);
    let forward = client.object(2).root().rotation * Vec3::Y;
    assert!(forward.abs_diff_eq(Vec3::new(20.0, 0.0, -3.76).normalize(), 0.01), "{forward}");
    client.play(2.0, &mut ServerFloor);
    assert_at(client.origin(2), [11.333, 0.0, 50.0]);
    assert!(
        !client.object(2).flight().state.intersects(StateWord::MISSILE | StateWord::ALIGN_PATH)
    );
}

#[test]
fn a_missile_plays_its_script_when_it_hits() {
    let state = StateWord::GRAVITY | StateWord::INELASTIC | StateWord::SCRIPTED_COLLISION;
    let (script_table, default_script) =
        (sample::HUMAN_SCRIPTS, acanim_dat_schema::ScriptType::HIDE);
    let mut client = Client::with(at_height(
        2.0,
        Description { script_table, default_script, ..ball(state, Vec3::X) },
    ));
    client.play(0.5, &mut LevelFloor(0.0));
    assert!(!client.object(1).effects().has_ramps());
    client.play(0.3, &mut LevelFloor(0.0));
    assert!(client.object(1).effects().has_ramps());
}

#[test]
fn a_hidden_object_keeps_its_velocity_for_later() {
    let mut client =
        Client::with(at_height(5.0, ball(StateWord::HIDDEN | StateWord::GRAVITY, Vec3::X)));
    client.play(1.0, &mut LevelFloor(0.0));
    assert_eq!((client.origin(1), client.object(1).flight().velocity()), (Vec3::Z * 5.0, Vec3::X));
}

#[test]
fn a_sledder_gathers_speed_down_a_slope_and_faces_that_way() {
    let sledding = ball(StateWord::SLEDDING | StateWord::GRAVITY, Vec3::ZERO);
    let mut client = Client::with(Description {
        position: position(CELL, Vec3::new(0.0, 3.0, -1.0)),
        ..sledding
    });
    client.hear(1, thrown([0.0, 4.0, -2.0]));
    client.play(2.0, &mut Beyond(Vec3::new(0.0, 0.5, 1.0), |y| -y / 2.0));
    let velocity = client.object(1).flight().velocity();
    assert!(velocity.y > 6.0, "{velocity}");
    assert!((client.object(1).root().rotation * Vec3::Y).dot(velocity.normalize()) > 0.99);
}

#[test]
fn a_weightless_thing_in_the_air_is_put_at_a_position_on_the_ground() {
    let mut client = Client::with(at_height(5.0, ball(StateWord::empty(), Vec3::X)));
    client.hear(1, Message::Position(stands_at(6, position(CELL, Vec3::Y))));
    client.play(1.0, &mut ServerFloor);
    assert_eq!((client.origin(1), client.object(1).actor().is_on_ground()), (Vec3::Y, true));
}

#[test]
fn a_jumper_lands_on_the_ledge_that_the_server_names_meanwhile() {
    let mut client = Client::with(person(Role::Player));
    client.hear(1, thrown([0.0, 2.0, 7.0]));
    client.play(0.8, &mut ServerFloor);
    client.hear(1, Message::Position(stands_at(6, position(CELL, Vec3::new(0.0, 2.0, 2.0)))));
    client.play(3.0, &mut ServerFloor);
    assert_eq!((client.origin(1).z, client.cycle(1)), (2.0, M::READY));
}

#[test]
fn a_player_of_the_default_description_comes_down_from_a_jump() {
    let mut client = Client::with(Description {
        state: Description::default().state,
        ..person(Role::LocalPlayer)
    });
    client.press(Input::Jump(Jump::new(1.0, 300)));
    client.play(1.0, &mut LevelFloor(0.0));
    assert_near(client.origin(1).z, 4.2, 0.05);
    client.play(2.0, &mut LevelFloor(0.0));
    assert_eq!(client.origin(1).z, 0.0);
}

#[test]
fn the_local_players_teleport_ends_its_flight() {
    let mut client = Client::with(person(Role::LocalPlayer));
    client.press(Input::Jump(Jump::new(1.0, 300)));
    let update = stands_at(6, position(CELL, Vec3::X));
    client.hear(
        1,
        Message::Position(acanim_runtime::PositionUpdate { teleport: Stamp(6), ..update }),
    );
    client.play(0.5, &mut ServerFloor);
    assert_eq!(client.origin(1), Vec3::X);
}
