//! From a hook to drawn particles.

use acanim_client::dat_schema::records::{ParticleEmitterInfo, Ramp};
use acanim_client::dat_schema::{DataId, Frame, HookKind, sample};
use acanim_client::glam::Vec3;
use acanim_client::presenter::Scene;
use acanim_client::runtime::{ObjectSpec, World, WorldOptions};
use acanim_client::wire::{PhysicsDesc, PositionUpdate, ServerMessage, Stamp};
use acanim_client::{Client, Cosmetics, Draws, Event, Instance, ServerId, Source, View};
use rstest::rstest;

use super::props::*;
use super::run_for;

const SMOKE: DataId = DataId(0x3200_F000);
const PROPS_ID: ServerId = ServerId(2);

/// A prop with an emitter 1 m above it, whose particles stay where they are born.
fn smoking(north: f32, record: DataId, part_index: u32) -> Client {
    let script = script([lighting(record, part_index)]);
    let mut client = client_with(mesh(1, &[1]).into_iter().chain([smoke().into(), script]));
    put(&mut client, PROPS_ID.0, north);
    run_for(&mut client, 0.1);
    play(&mut client, PROPS_ID);
    client
}

fn lighting(emitter_info_id: DataId, part_index: u32) -> HookKind {
    let offset = Frame::at(Vec3::Z);
    HookKind::CreateParticle { emitter_info_id, part_index, offset, emitter_id: 1 }
}

fn smoke() -> ParticleEmitterInfo {
    ParticleEmitterInfo {
        id: SMOKE,
        births: ParticleEmitterInfo::BY_TIME,
        mesh: mesh_id(1),
        slots: 100,
        life: 1.0,
        scale: Ramp { start: 2.0, end: 2.0, spread: 0.0 },
        translucency: Ramp { start: 0.25, end: 0.25, spread: 0.0 },
        ..ParticleEmitterInfo::default()
    }
}

fn particles(client: &mut Client, view: &View) -> Vec<Vec3> {
    let draws = drawn(client, view);
    let particles = draws.sources().iter().enumerate().filter(|it| it.1.part == Source::PARTICLE);
    let origin = |(place, _)| {
        let (instance, matrix): (Instance, [f32; 16]) =
            (draws.instances()[place], draws.matrices()[place]);
        assert_eq!((instance.translucency, matrix[0]), (0.25, 2.0));
        Vec3::from_slice(&matrix[12..])
    };
    particles.map(origin).collect()
}

#[rstest]
fn an_emitter_bears_thirty_a_second_at_any_frame_rate(
    #[values(20, 30, 60, 144)] rate: u32,
    #[values(0, u32::MAX)] part: u32,
) {
    let mut client = smoking(3.0, SMOKE, part);
    for _ in 0..2 * rate {
        client.frame_without_ground(client.world().now() + 1.0 / f64::from(rate)).unwrap();
    }
    let places = particles(&mut client, &View::EVERYTHING);
    assert!((29..=31).contains(&places.len()), "{}", places.len());
    assert!(places.iter().all(|&place| place == Vec3::new(0.0, 3.0, 1.0)));
    assert_eq!(drawn(&mut client, &View::EVERYTHING).batches().len(), 2);
    assert_eq!(particles(&mut client, &box_around(Vec3::X * 30.0, 1.0)), []);
}

#[rstest]
#[case::endless(smoke(), None, true)]
#[case::a_puff(ParticleEmitterInfo { total: 100, ..smoke() }, None, false)]
#[case::stopped_meanwhile(smoke(), Some(HookKind::StopParticle { emitter_id: 1 }), false)]
fn an_emitter_whose_record_comes_late_starts_then_if_it_would_still_burn(
    #[case] info: ParticleEmitterInfo,
    #[case] later: Option<HookKind>,
    #[case] starts: bool,
) {
    let script = script([lighting(SMOKE, 0)].into_iter().chain(later));
    let (mut client, source) = editable_client_with(mesh(1, &[1]).into_iter().chain([script]));
    put(&mut client, PROPS_ID.0, 3.0);
    run_for(&mut client, 0.1);
    play(&mut client, PROPS_ID);
    run_for(&mut client, 0.5);
    source.0.lock().unwrap().insert(info);
    client.world().assets().forget(SMOKE);
    run_for(&mut client, 0.5);
    assert_eq!(!particles(&mut client, &View::EVERYTHING).is_empty(), starts);
}

#[test]
fn an_emitter_rests_until_the_camera_comes_near() {
    let mut client = smoking(90.0, SMOKE, 0);
    client.set_camera(Some(Vec3::NEG_Y * 20.0)).unwrap();
    run_for(&mut client, 1.0);
    assert_eq!(particles(&mut client, &View::EVERYTHING), []);
    client.set_camera(None).unwrap();
    run_for(&mut client, 1.0);
    assert!(particles(&mut client, &View::EVERYTHING).len() > 20);
}

#[test]
fn emitters_go_with_their_object() {
    let mut client = smoking(3.0, SMOKE, 0);
    run_for(&mut client, 1.0);
    client.receive_decoded(ServerMessage::Delete { id: PROPS_ID, instance: Stamp(0) }).unwrap();
    run_for(&mut client, 0.02);
    assert_eq!(client.cosmetics().particles().emitters().count(), 0);
}

#[test]
fn particles_move_with_the_origin_of_the_scene() {
    let mut client = smoking(3.0, SMOKE, 0);
    run_for(&mut client, 1.0);
    client.set_camera(Some(Vec3::ZERO)).unwrap();
    let (position, stamp) = (position(Vec3::X * 1000.0), Stamp(1));
    let mut update = PositionUpdate { position, on_ground: true, stamp, ..Default::default() };
    update.teleport = stamp;
    client.receive_decoded(ServerMessage::Position { id: PLAYER, pack: update.into() }).unwrap();
    run_for(&mut client, 0.1);
    assert!(client.events().any(|event| matches!(event, Event::Shifted(_))));
    let above = client.posed(PROPS_ID).unwrap().root().origin + Vec3::Z;
    let places = particles(&mut client, &View::EVERYTHING);
    assert!(places.len() > 20 && places.iter().all(|&place| place == above), "{places:?}");
}

#[rstest]
#[case(DataId(0x3200_F009), 0, "0x3200F009")]
#[case(SMOKE, 5, "part 5")]
fn an_emitter_that_cannot_be_made_is_reported(
    #[case] record: DataId,
    #[case] part: u32,
    #[case] cause: &str,
) {
    let mut client = smoking(3.0, record, part);
    run_for(&mut client, 0.1);
    assert!(matches!(&left_out(&mut client)[..], [only] if only.contains(cause)));
}

fn emitter_count(client: &mut Client) -> usize {
    run_for(client, 0.1);
    client.cosmetics().particles().emitters().count()
}

#[test]
fn a_rewind_removes_the_emitters_whose_hooks_are_to_come_again() {
    let mut client = client_with([]);
    run_for(&mut client, 0.1);
    describe(&mut client, PROPS_ID, PhysicsDesc { setup: Some(sample::TORCH), ..placed(Vec3::Y) });
    let checkpoint = client.checkpoint();
    let lit = emitter_count(&mut client);
    client.rewind(&checkpoint);
    assert_eq!(client.cosmetics().particles().emitters().count(), 0);
    assert!(lit > 0 && emitter_count(&mut client) == lit);
}

#[test]
fn a_torch_that_a_load_or_a_rewind_brings_back_burns() {
    let mut client = client_with([]);
    describe(&mut client, PROPS_ID, PhysicsDesc { setup: Some(sample::TORCH), ..placed(Vec3::Y) });
    run_for(&mut client, 5.0);
    let (lit, checkpoint) = (emitter_count(&mut client), client.checkpoint());
    let mut loaded = Client::load(&client.save(), client.world().assets()).unwrap();
    client.receive_decoded(ServerMessage::Delete { id: PROPS_ID, instance: Stamp(0) }).unwrap();
    assert_eq!(emitter_count(&mut client), 0);
    client.rewind(&checkpoint);
    assert!(lit > 0 && [emitter_count(&mut client), emitter_count(&mut loaded)] == [lit; 2]);
}

#[rstest]
fn another_world_takes_over_no_emitter_and_no_light(#[values(false, true)] is_one_scene: bool) {
    let assets = sample::assets().unwrap();
    let world_with = |setup| {
        let mut world = World::new(assets.clone(), 0.0, WorldOptions::default()).unwrap();
        let key = world.create(ObjectSpec::new(setup)).unwrap();
        world.enter_world(key, Frame::IDENTITY, true).unwrap();
        world
    };
    let (mut cosmetics, mut draws) = (Cosmetics::new(assets.clone()), Draws::new());
    let mut effects_in = |scene: &mut Scene| {
        scene.frame(0.1, &mut (), &mut [&mut cosmetics]).unwrap();
        cosmetics.draw(scene, &View::EVERYTHING, &mut draws);
        (cosmetics.particles().emitters().count() > 0, !draws.lights().is_empty())
    };
    let mut scene = Scene::with_options(world_with(sample::TORCH), Default::default());
    assert_eq!(effects_in(&mut scene), (true, true));
    match is_one_scene {
        true => *scene.world_mut() = world_with(sample::DOOR),
        false => scene = Scene::with_options(world_with(sample::DOOR), Default::default()),
    }
    assert_eq!(effects_in(&mut scene), (false, false));
}
