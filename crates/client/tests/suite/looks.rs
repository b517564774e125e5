//! Dressed parts in batches, and lights.

use acanim_client::appearance::Released;
use acanim_client::dat_schema::records::{self, Argb, Degrade, DegradeLevel, GfxObj, Setup};
use acanim_client::dat_schema::{DataId, Frame, GfxObjId, HookKind, Record};
use acanim_client::glam::Vec3;
use acanim_client::presenter::Scene;
use acanim_client::runtime::{ObjectSpec, World, WorldOptions};
use acanim_client::wire::{ObjDesc, PartSwap, ServerMessage, Stamp};
use acanim_client::{Client, Cosmetics, Cue, Draws, Event, ServerId, View};
use rstest::rstest;

use super::props::*;
use super::run_for;

const OPAQUE: u32 = 1;
const BLENDED: u32 = 0x101;

/// Each batch's mesh, whether it writes depth, and how far north its instances are.
fn calls(draws: &Draws) -> Vec<(GfxObjId, bool, Vec<f32>)> {
    let north = |at: u32| draws.matrices()[at as usize][13];
    let batches = draws.batches().iter();
    batches
        .map(|it| (it.mesh, it.blending.writes_depth, it.instances.clone().map(north).collect()))
        .collect()
}

fn swap_to(client: &mut Client, id: ServerId, mesh: GfxObjId, stamp: u16) {
    let look = ObjDesc { swaps: vec![PartSwap { index: 0, mesh }], ..ObjDesc::default() };
    let message = ServerMessage::Look { id, look, instance: Stamp(0), stamp: Stamp(stamp) };
    client.receive_decoded(message).unwrap();
}

#[test]
fn what_is_solid_comes_first_in_one_batch_and_what_is_blended_from_far_to_near() {
    let fade = script([HookKind::Transparent { start: 0.5, end: 0.5, time: 0.0 }]);
    let mut client = client_with(mesh(0, &[BLENDED, OPAQUE]).into_iter().chain([fade]));
    let [_, ghost, ..] =
        [(2, 1.0), (3, 2.0), (4, 4.0), (5, 3.0)].map(|it| put(&mut client, it.0, it.1));
    play(&mut client, ghost);
    run_for(&mut client, 0.1);
    let draws = drawn(&mut client, &box_around(Vec3::ZERO, 9.0));
    let expected = [
        (true, vec![1.0, 4.0, 3.0]),
        (false, vec![4.0, 3.0, 2.0]),
        (false, vec![2.0]),
        (false, vec![1.0]),
    ];
    assert_eq!(calls(&draws), expected.map(|(solid, places)| (mesh_id(0), solid, places)));
    let place = draws.batches()[2].instances.start as usize;
    let (faded, source) = (draws.instances()[place], draws.sources()[place]);
    assert_eq!(faded.translucency, 0.5);
    assert_eq!(draws.objects()[source.object as usize], client.roster().get(ghost).unwrap().key);
}

#[test]
fn a_hidden_part_is_left_out_and_the_others_keep_their_own_matrices_and_scrolling() {
    let scales = Some(vec![Vec3::splat(1.0), Vec3::splat(2.0), Vec3::splat(3.0)]);
    let hooks = script([
        HookKind::TransparentPart { part_index: 1, start: 1.0, end: 1.0, time: 0.0 },
        HookKind::TextureVelocityPart { part_index: 2, u_speed: 2.5, v_speed: -0.5 },
    ]);
    let mut client = client_with([Setup { default_scale: scales, ..prop(&[0; 3]) }.into(), hooks]);
    let id = put(&mut client, 2, 1.0);
    play(&mut client, id);
    run_for(&mut client, 0.5);
    let draws = drawn(&mut client, &View::EVERYTHING);
    let parts = draws.sources().iter().zip(draws.instances()).zip(draws.matrices());
    let parts: Vec<_> =
        parts.map(|((source, it), matrix)| (source.part, matrix[0], it.scroll)).collect();
    assert_eq!(parts, [(0, 1.0, [0.0; 2]), (2, 3.0, [0.25, 0.75])]);
}

/// Mesh 0 is drawn as the much larger mesh 1 out to 60 m, and then as a billboard of mesh 2.
fn with_levels() -> Vec<Record> {
    let id = DataId(0x1100_F000);
    let level = |number, mode, ideal| DegradeLevel {
        mesh: mesh_id(number),
        mode,
        ideal,
        ..Default::default()
    };
    let mut records: Vec<_> = (0..3).flat_map(|number| mesh(number, &[OPAQUE])).collect();
    for record in &mut records {
        if let Record::GfxObj(GfxObj { id: mesh, degrade_id, vertices, .. }) = record {
            *degrade_id = Some(id).filter(|_| *mesh == mesh_id(0));
            vertices[0].origin.x = if *mesh == mesh_id(1) { 20.0 } else { 1.0 };
        }
    }
    records.push(Degrade { id, levels: vec![level(1, 1, 10.0), level(2, 2, f32::MAX)] }.into());
    records
}

#[rstest]
#[case::no_eye(View::EVERYTHING, 1, Vec3::Y)]
#[case::near(box_around(Vec3::X * 59.0, 99.0), 1, Vec3::Y)]
#[case::far(box_around(Vec3::X * 61.0, 99.0), 2, Vec3::NEG_X)]
#[case::only_the_finest_mesh_reaches(box_around(Vec3::X * 19.0, 1.0), 1, Vec3::Y)]
fn the_eye_picks_the_level_and_turns_a_billboard(
    #[case] view: View,
    #[case] mesh: u32,
    #[case] y_axis: Vec3,
) {
    let mut client = client_with(with_levels());
    put(&mut client, 2, 0.0);
    run_for(&mut client, 0.1);
    let draws = drawn(&mut client, &view);
    assert_eq!(Vec::from_iter(draws.batches().iter().map(|batch| batch.mesh)), [mesh_id(mesh)]);
    assert!(Vec3::from_slice(&draws.matrices()[0][4..]).abs_diff_eq(y_axis, 1e-6));
}

#[test]
fn the_player_keeps_its_detail_from_any_distance() {
    let player = Setup { id: acanim_client::dat_schema::SetupId(0x0200_F001), ..prop(&[0]) };
    let mut client = client_with(with_levels().into_iter().chain([player.into()]));
    run_for(&mut client, 0.1);
    assert_eq!(drawn(&mut client, &box_around(Vec3::X * 90.0, 99.0)).batches()[0].mesh, mesh_id(1));
}

#[test]
fn a_new_look_shows_at_once_and_a_rewind_takes_it_off() {
    let mut client = client_with([1, 2].into_iter().flat_map(|number| mesh(number, &[OPAQUE])));
    let id = put(&mut client, 2, 1.0);
    run_for(&mut client, 0.1);
    let checkpoint = client.checkpoint();
    // After the rewind, the second swap has the revision that the first had.
    for mesh in [1, 2].map(mesh_id) {
        swap_to(&mut client, id, mesh, 1);
        assert_eq!(drawn(&mut client, &View::EVERYTHING).batches()[0].mesh, mesh);
        client.rewind(&checkpoint);
    }
    assert_eq!(drawn(&mut client, &View::EVERYTHING).batches()[0].mesh, mesh_id(0));
}

#[test]
fn a_swap_to_a_missing_mesh_leaves_the_part_as_it_is_and_is_reported_once() {
    let mut client = client_with([]);
    let id = put(&mut client, 2, 1.0);
    (1..3).for_each(|stamp| swap_to(&mut client, id, mesh_id(9), stamp));
    run_for(&mut client, 0.1);
    assert_eq!(drawn(&mut client, &View::EVERYTHING).batches()[0].mesh, mesh_id(0));
    assert!(matches!(&left_out(&mut client)[..], [only] if only.contains("0x0100F009")));
}

#[test]
fn dressing_without_a_server_skips_and_reports_a_missing_mesh() {
    let records = mesh(1, &[OPAQUE]).into_iter().chain([prop(&[0, 0]).into()]);
    let assets = client_with(records).world().assets().clone();
    let mut world = World::new(assets.clone(), 0.0, WorldOptions::default()).unwrap();
    let key = world.create(ObjectSpec::new(PROP)).unwrap();
    world.enter_world(key, Frame::IDENTITY, true).unwrap();
    let swaps = [(0, 9), (1, 1)].map(|(index, number)| PartSwap { index, mesh: mesh_id(number) });
    let look = ObjDesc { swaps: swaps.into(), ..ObjDesc::default() };
    let (mut cosmetics, mut draws) = (Cosmetics::new(assets), Draws::new());
    cosmetics.dress(&mut world, key, look).unwrap();

    let mut scene = Scene::with_options(world, Default::default());
    scene.frame(0.1, &mut (), &mut [&mut cosmetics]).unwrap();
    cosmetics.draw(&scene, &View::EVERYTHING, &mut draws);
    assert_eq!(Vec::from_iter(draws.batches().iter().map(|it| it.mesh)), [0, 1].map(mesh_id));
    let cues = Vec::from_iter(std::iter::from_fn(|| cosmetics.next_cue()));
    assert!(matches!(&cues[..], [Cue::Problem(_, it)] if it.to_string().contains("0x0100F009")));

    scene.world_mut().remove(key).unwrap();
    assert!(cosmetics.dress(scene.world_mut(), key, ObjDesc::default()).is_err());
}

#[rstest]
#[case::a_surface(0, 1)]
#[case::a_mesh(2, 0)]
fn a_record_that_comes_late_is_drawn_once_the_assets_forget_it(
    #[case] late: usize,
    #[case] batches_without_it: usize,
) {
    let mut records = mesh(1, &[BLENDED, OPAQUE]);
    let late = records.remove(late);
    let (mut client, source) = editable_client_with(records.into_iter().chain([prop(&[1]).into()]));
    put(&mut client, 2, 1.0);
    run_for(&mut client, 0.1);
    let batches_after_forgetting = |client: &mut Client| {
        client.world().assets().forget(late.id());
        drawn(client, &View::EVERYTHING).batches().len()
    };
    assert_eq!([(); 2].map(|()| batches_after_forgetting(&mut client)), [batches_without_it; 2]);
    source.0.lock().unwrap().insert(late.clone());
    assert_eq!(batches_after_forgetting(&mut client), 2);
    assert_eq!(left_out(&mut client).len(), 1);
}

#[test]
fn an_object_whose_mesh_comes_late_is_culled_from_then_on() {
    let mut records = mesh(1, &[OPAQUE]);
    let late = records.pop().unwrap();
    let (mut client, source) = editable_client_with(records.into_iter().chain([prop(&[1]).into()]));
    put(&mut client, 2, 1.0);
    let elsewhere = box_around(Vec3::X * 30.0, 1.0);
    let seen = |client: &mut Client| {
        run_for(client, 0.1);
        client.scene().in_view(&elsewhere).count()
    };
    assert_eq!([(); 2].map(|()| seen(&mut client)), [1; 2]);
    source.0.lock().unwrap().insert(late.clone());
    client.world().assets().forget(late.id());
    assert_eq!(seen(&mut client), 0);
}

#[test]
fn what_has_not_been_drawn_for_a_while_is_released_and_comes_back_when_it_is() {
    let mut client = client_with([]);
    put(&mut client, 2, 1.0);
    let wait = |client: &mut Client, view: &View| {
        for _ in 0..45 {
            client.frame_without_ground(client.world().now() + 1.0).unwrap();
            drawn(client, view);
        }
        let released = |event| if let Event::Released(it) = event { Some(it) } else { None };
        Vec::from_iter(client.events().filter_map(released))
    };
    assert_eq!(wait(&mut client, &View::EVERYTHING), []);
    let material = drawn(&mut client, &View::EVERYTHING).batches()[0].material;
    let released = wait(&mut client, &box_around(Vec3::X * 50.0, 1.0));
    assert_eq!(released, [Released::Mesh(mesh_id(0)), Released::Material(material)]);

    let again = drawn(&mut client, &View::EVERYTHING).batches()[0].material;
    assert!(
        client.gallery().material(again).is_some() && client.gallery().mesh(mesh_id(0)).is_some()
    );
}

fn with_a_lamp() -> (Client, ServerId) {
    let (frame, color) = (Frame::at(Vec3::Z), Argb(0x0010_2030));
    let light = records::Light { frame, color, intensity: 5.0, falloff: 4.0, ..Default::default() };
    let lamp = Setup { lights: vec![light], ..prop(&[0]) };
    let mut client = client_with([lamp.into(), script([HookKind::SetLight { lights_on: 0 }])]);
    run_for(&mut client, 0.1);
    let id = put(&mut client, 2, 10.0);
    run_for(&mut client, 0.1);
    (client, id)
}

#[rstest]
#[case(4.1, 1)]
#[case(3.9, 0)]
fn a_light_outside_the_view_counts_if_it_reaches_in(#[case] reach: f32, #[case] count: usize) {
    let draws = drawn(&mut with_a_lamp().0, &box_around(Vec3::ZERO, reach));
    assert_eq!((draws.batches().len(), draws.lights().len()), (0, count));
    let is_the_lamp = |it: &acanim_client::Light| {
        (it.origin, it.color) == (Vec3::new(0.0, 10.0, 1.0), [16, 32, 48])
    };
    assert!(draws.lights().iter().all(is_the_lamp));
}

#[rstest]
#[case::switched_off(ServerMessage::Script { id: ServerId(2), script: SCRIPT })]
#[case::picked_up(ServerMessage::Pickup { id: ServerId(2), instance: Stamp(0), stamp: Stamp(1) })]
#[case::deleted(ServerMessage::Delete { id: ServerId(2), instance: Stamp(0) })]
fn a_light_goes_out_and_a_rewind_brings_it_back(#[case] message: ServerMessage) {
    let (mut client, _) = with_a_lamp();
    let checkpoint = client.checkpoint();
    client.receive_decoded(message).unwrap();
    run_for(&mut client, 0.1);
    assert_eq!(drawn(&mut client, &View::EVERYTHING).lights(), []);
    client.rewind(&checkpoint);
    assert_eq!(drawn(&mut client, &View::EVERYTHING).lights().len(), 1);
}
