//! Culling, batching and mouse-look.

use acanim_client::appearance::{Gallery, Look};
use acanim_client::dat_schema::{
    Frame, GfxObjId, LocationId, MotionCommand as M, PlacementId, sample,
};
use acanim_client::glam::{Mat4, Vec3};
use acanim_client::runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, heading_of};
use acanim_client::sample::PLAYER;
use acanim_client::{Client, Draws, Event, Input, Instance, View, WorldError};
use rstest::rstest;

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

/// A part's object, index, mesh and matrix.
type DrawnPart = (ObjectKey, u32, GfxObjId, [u32; 16]);

/// Each part that has a shape, found one by one.
fn part_by_part(client: &Client, eye: Vec3) -> Vec<DrawnPart> {
    let (mut gallery, mut all) = (Gallery::new(client.world().assets().clone()), Vec::new());
    for (key, posed) in client.scene().iter() {
        let meshes = posed.object().parts().iter().map(|part| part.mesh).collect();
        let outfit = gallery.outfit(&Look { meshes, ..Look::default() });
        let mut matrices = vec![Mat4::ZERO; posed.part_count()];
        posed.draw_into(&mut matrices);
        for ((index, ..), matrix) in posed.looks().zip(matrices) {
            let (part, is_player) = (&outfit.parts()[index], client.world().player() == Some(key));
            let sight = part.sight(&matrix, eye);
            let level = if is_player { part.nearest() } else { part.level(&matrix, sight) };
            let bits = level.facing.turn(matrix, sight).to_cols_array().map(f32::to_bits);
            all.extend(level.shape.iter().map(|shape| (key, index as u32, shape.mesh().id, bits)));
        }
    }
    all.sort();
    all
}

/// The same, as a draw from that eye has them.
fn batched(client: &mut Client, eye: Vec3, draws: &mut Draws) -> Vec<DrawnPart> {
    client.draw(&super::props::box_around(eye, 999.0), draws);
    let mut found = Vec::new();
    for batch in draws.batches() {
        for at in batch.instances.clone().map(|at| at as usize) {
            let Instance { object, part, .. } = draws.instances()[at];
            let bits = draws.matrices()[at].map(f32::to_bits);
            found.push((draws.objects()[object as usize], part, batch.mesh, bits));
        }
    }
    found.retain(|it| it.1 != Instance::PARTICLE);
    found.sort();
    found.dedup();
    found
}

#[rstest]
fn the_batches_have_each_part_at_its_own_level_from_any_distance(#[values(2.5, 11.3)] time: f64) {
    let (mut client, mut draws) = (new_client(), Draws::new());
    play_square(&mut client, time);
    let middle = client.posed(PLAYER).unwrap().root().origin;
    // The sample's levels change at 55 m and at 90 m.
    for distance in (48..66).chain([1, 75, 90, 200]) {
        let eye = middle + Vec3::X * distance as f32;
        let found = batched(&mut client, eye, &mut draws);
        assert!(found.len() > 100 && found == part_by_part(&client, eye), "from {distance} m");
    }
}

/// Makes, removes or changes one of some swords and humans. Many of these calls are refused.
fn change_something(world: &mut World, keys: &mut Vec<ObjectKey>, random: &mut fastrand::Rng) {
    let root = Frame::at(Vec3::new(random.f32(), random.f32(), 0.0) * 70.0);
    if keys.len() < 90 {
        let sword = ObjectSpec::new(sample::SWORD);
        let human = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE);
        let spec = random.choice([sword.with_flags(ObjectFlags::STATIC), sword, human]).unwrap();
        keys.push(world.create(spec).unwrap());
        world.enter_world(keys[keys.len() - 1], root, true).unwrap();
        return;
    }
    let [key, other] = [(); 2].map(|()| keys[random.usize(..keys.len())]);
    let mesh = world.object(other).unwrap().parts()[0].mesh;
    match random.u8(..8) {
        0 => _ = world.set_root(key, root),
        1 => _ = world.effects_mut(key).unwrap().set_scale(0.5 + random.f32()),
        2 => _ = world.set_part_mesh(key, 1, mesh),
        3 => _ = world.effects_mut(key).unwrap().set_part_no_draw(0, random.bool()),
        4 => _ = world.attach(key, other, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT),
        5 => _ = world.play_script(key, sample::FADE_IN),
        6 => _ = world.controls(key).unwrap().start(M::RUN_FORWARD, 1.0),
        _ => keys.retain(|&it| it != key || world.remove(key).is_err()),
    }
}

#[rstest]
fn the_batches_follow_every_change_and_rewind(#[values(1, 2)] seed: u64) {
    let (mut client, mut draws, mut keys) = (new_client(), Draws::new(), Vec::new());
    let (mut random, mut checkpoint) = (fastrand::Rng::with_seed(seed), None);
    for round in 0..160 {
        (0..3).for_each(|_| {
            change_something(client.parts_mut().0.world_mut(), &mut keys, &mut random);
        });
        if random.bool() {
            // Now and then enough time passes for the outfits to be tidied.
            let time = client.world().now() + if round % 20 == 0 { 11.0 } else { 0.02 };
            client.frame_without_ground(time).unwrap();
        }
        match checkpoint.take_if(|_| round % 7 == 0) {
            Some((earlier, their_keys)) => {
                client.rewind(&earlier);
                keys = their_keys;
            }
            None => _ = checkpoint.get_or_insert_with(|| (client.checkpoint(), keys.clone())),
        }
        let found = batched(&mut client, Vec3::Z, &mut draws);
        assert!(found == part_by_part(&client, Vec3::Z), "in round {round}");
    }
    assert!(draws.objects().len() > 60);
}
