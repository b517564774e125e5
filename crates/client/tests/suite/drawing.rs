//! Culling, batching and mouse-look.

use acanim_client::appearance::{Gallery, Look};
use acanim_client::dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_client::dat_schema::{
    Assets, Frame, GfxObjId, HookKind, LocationId, MotionCommand as M, PlacementId, ScriptId,
    sample,
};
use acanim_client::glam::{Mat4, Vec3};
use acanim_client::runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, heading_of};
use acanim_client::sample::PLAYER;
use acanim_client::{Client, Draws, Event, Input, Instance, Source, View, WorldError};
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

/// A part's object, index, mesh, matrix and look.
type DrawnPart = (ObjectKey, u32, GfxObjId, [u32; 16], Shading);

/// The bits of its translucency, luminosity and diffuse factor, and whether it scrolls.
type Shading = ([u32; 3], bool);

/// Each part that has a shape, found one by one.
fn part_by_part(client: &Client, eye: Vec3) -> Vec<DrawnPart> {
    let (mut gallery, mut all) = (Gallery::new(client.world().assets().clone()), Vec::new());
    for (key, posed) in client.scene().iter() {
        let meshes = posed.object().parts().iter().map(|part| part.mesh).collect();
        let outfit = gallery.outfit(&Look { meshes, ..Look::default() });
        let mut matrices = vec![Mat4::ZERO; posed.part_count()];
        posed.draw_into(&mut matrices);
        for ((index, _, it), matrix) in posed.looks().zip(matrices) {
            let (part, is_player) = (&outfit.parts()[index], client.world().player() == Some(key));
            let sight = part.sight(&matrix, eye);
            let level = if is_player { part.nearest() } else { part.level(&matrix, sight) };
            let bits = level.facing.turn(matrix, sight).to_cols_array().map(f32::to_bits);
            let numbers = [it.translucency, it.luminosity, it.diffuse].map(f32::to_bits);
            let shading = (numbers, it.texture_velocity.x != 0.0);
            let meshes = level.shape.iter().map(|shape| shape.mesh().id);
            all.extend(meshes.map(|mesh| (key, index as u32, mesh, bits, shading)));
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
            let Source { object, part } = draws.sources()[at];
            let bits = draws.matrices()[at].map(f32::to_bits);
            let Instance { translucency, luminosity, diffuse, scroll } = draws.instances()[at];
            let shading = ([translucency, luminosity, diffuse].map(f32::to_bits), scroll[0] != 0.0);
            found.push((draws.objects()[object as usize], part, batch.mesh, bits, shading));
        }
    }
    found.retain(|it| it.1 != Source::PARTICLE);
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

const EFFECTS: [HookKind; 5] = [
    HookKind::Luminous { start: 0.2, end: 0.0, time: 0.5 },
    HookKind::Diffuse { start: 0.5, end: 0.5, time: 0.0 },
    HookKind::LuminousPart { part_index: 1, start: 0.7, end: 0.0, time: 0.1 },
    HookKind::TextureVelocity { u_speed: 0.37, v_speed: 0.0 },
    HookKind::Transparent { start: 0.5, end: 0.0, time: 0.1 },
];

fn script_of_effect(index: usize) -> ScriptId {
    ScriptId(0x3300_F100 + index as u32)
}

fn client_with_effects() -> Client {
    let mut records = sample::records();
    for (index, kind) in EFFECTS.into_iter().enumerate() {
        let entries = vec![ScriptEntry { start_time: 0.0, hook: kind.into() }];
        records.insert(PhysicsScript { id: script_of_effect(index), entries });
    }
    Client::new(Assets::new(records), 0.0).unwrap()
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
    match random.u8(..13) {
        0 => _ = world.set_root(key, root),
        1 => _ = world.effects_mut(key).unwrap().set_scale(0.5 + random.f32()),
        2 => _ = world.set_part_mesh(key, 1, mesh),
        3 => _ = world.effects_mut(key).unwrap().set_part_no_draw(0, random.bool()),
        4 => _ = world.attach(key, other, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT),
        5 => _ = world.play_script(key, sample::FADE_IN),
        6 => _ = world.controls(key).unwrap().start(M::RUN_FORWARD, 1.0),
        7 => _ = world.set_part_available(key, 2, random.bool()),
        8 => world.effects_mut(key).unwrap().set_no_draw(random.u8(..4) == 0),
        9..12 => _ = world.play_script(key, script_of_effect(random.usize(..EFFECTS.len()))),
        _ => keys.retain(|&it| it != key || world.remove(key).is_err()),
    }
}

#[rstest]
fn the_batches_follow_every_change_and_rewind(#[values(1, 2, 3)] seed: u64) {
    let (mut client, mut draws, mut keys) = (client_with_effects(), Draws::new(), Vec::new());
    let (mut random, mut checkpoint) = (fastrand::Rng::with_seed(seed), None);
    let (mut most_objects, mut dimmed) = (0, 0);
    for round in 0..160 {
        (0..if round == 0 { 90 } else { 6 }).for_each(|_| {
            change_something(client.parts_mut().0.world_mut(), &mut keys, &mut random);
        });
        if random.bool() {
            // Now and then enough time passes for the outfits to be tidied.
            let time = client.world().now() + if round % 20 == 0 { 11.0 } else { 0.02 };
            client.frame_without_ground(time).unwrap();
        }
        match checkpoint.take_if(|_| round % 7 == 6) {
            Some((earlier, their_keys)) => {
                client.rewind(&earlier);
                keys = their_keys;
            }
            None if round % 7 == 4 => checkpoint = Some((client.checkpoint(), keys.clone())),
            None => {}
        }
        // Another eye gives other levels, and so moves every instance in the buffers.
        let eye = Vec3::new(random.f32() * -40.0, 0.0, 1.0);
        let found = batched(&mut client, eye, &mut draws);
        assert!(found == part_by_part(&client, eye), "in round {round}");
        most_objects = most_objects.max(draws.objects().len());
        dimmed += draws.instances().iter().filter(|it| it.diffuse == 0.5).count();
    }
    assert!(most_objects > 60 && dimmed > 100, "{most_objects} objects, {dimmed} dimmed parts");
}
