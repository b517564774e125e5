//! Culling, and mouse-look.

use acanim_client::dat_schema::MotionCommand as M;
use acanim_client::glam::{Mat4, Vec3};
use acanim_client::runtime::heading_of;
use acanim_client::sample::PLAYER;
use acanim_client::{Draws, Event, Input, View, WorldError};

use super::{logged_in, new_client, play_square, run_for};

#[test]
fn a_view_gets_only_what_is_near_it() {
    let (mut client, mut all, mut near) = (new_client(), Draws::new(), Draws::new());
    play_square(&mut client, 5.0);
    let eye = client.posed(PLAYER).unwrap().root().origin;
    // A box that reaches 1 m from the player's feet.
    client.draw(&View::new(eye, Mat4::from_translation(-eye)).unwrap(), &mut near);
    client.draw(&View::EVERYTHING, &mut all);
    assert!(near.objects().contains(&client.roster().player().unwrap().key));
    assert!(near.objects().len() < all.objects().len());
}

#[test]
fn mouse_look_turns_a_running_player_at_once_without_a_stutter() {
    let mut client = logged_in();
    run_for(&mut client, 2.0);
    client.input(Input::KeyDown(M::WALK_FORWARD, 1.0)).unwrap();
    run_for(&mut client, 1.0);
    let mut moves = Vec::new();
    for _ in 0..60 {
        let before = client.posed(PLAYER).unwrap().root();
        client.turn_by(1.5).unwrap();
        let turned = heading_of(client.posed(PLAYER).unwrap().root().rotation);
        assert!(((turned - heading_of(before.rotation)).rem_euclid(360.0) - 1.5).abs() < 1e-3);
        client.frame_without_ground(client.world().now() + 1.0 / 144.0).unwrap();
        moves.push(Vec3::distance(before.origin, client.posed(PLAYER).unwrap().root().origin));
    }
    assert!(moves.iter().all(|way| (way / moves[0] - 1.0).abs() < 0.05), "{moves:?}");
}

#[test]
fn the_server_hears_of_a_turn_on_the_spot() {
    let mut client = logged_in();
    run_for(&mut client, 3.0);
    client.events().for_each(drop);
    client.turn_by(90.0).unwrap();
    run_for(&mut client, 1.5);
    assert_eq!(client.events().filter(|event| matches!(event, Event::Send(_))).count(), 1);
}

#[test]
fn a_turn_needs_a_player_and_a_finite_angle() {
    assert!(matches!(new_client().turn_by(1.0), Err(WorldError::NoPlayer)));
    assert!(matches!(logged_in().turn_by(f32::NAN), Err(WorldError::NotFinite(_))));
}
