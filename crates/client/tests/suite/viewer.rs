//! One object outside any world.

use std::sync::Arc;

use acanim_client::appearance::Released;
use acanim_client::dat_schema::records::{Animation, GfxObj, Surface};
use acanim_client::dat_schema::{AnimationId, Assets, DataId, Model, sample};
use acanim_client::runtime::motiontable::Table;
use acanim_client::{Cue, Draws, View, Viewer};
use rstest::rstest;

use super::props::Editable;

/// The sample, and a mesh of its human's that has a plain surface on every polygon.
fn editable() -> (Arc<Editable>, Assets, GfxObj) {
    let (mut records, sample) = (sample::records(), sample::assets().unwrap());
    let id = sample.load::<Model>(sample::HUMAN).unwrap().meshes()[0];
    let mut mesh: GfxObj = sample.record_as(id).unwrap();
    (mesh.degrade_id, mesh.flags) = (None, mesh.flags & !GfxObj::HAS_DEGRADE);
    mesh.surfaces = vec![DataId(0x0800_0F00)];
    mesh.polygons.iter_mut().flatten().for_each(|polygon| polygon.pos_surface = 0);
    records.insert(Surface { id: mesh.surfaces[0], ..Surface::default() });
    records.insert(mesh.clone());
    let source = Arc::new(Editable(records.into()));
    (source.clone(), Assets::new(source), mesh)
}

fn drawn(viewer: &Viewer) -> Vec<[f32; 16]> {
    let mut draws = Draws::new();
    viewer.draw(&View::EVERYTHING, &mut draws);
    draws.matrices().to_vec()
}

fn walking(assets: Assets, frame: f64) -> Viewer {
    let mut viewer = Viewer::new(assets);
    viewer.show(sample::HUMAN).unwrap();
    viewer.play(sample::WALK).unwrap();
    viewer.seek(frame).unwrap();
    viewer
}

#[rstest]
#[case::a_lap_on(39.5, 3.5, true)]
#[case::before_the_start(-0.5, 35.5, true)]
#[case::so_near_the_start_that_it_rounds(-1e-30, 0.0, true)]
#[case::between_keyframes(3.5, 3.0, false)]
fn seeking_loops_and_blends(#[case] frame: f64, #[case] other: f64, #[case] is_same: bool) {
    let [first, second] = [frame, other].map(|frame| drawn(&walking(editable().1, frame)));
    assert_eq!(first == second, is_same);
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut viewer = walking(editable().1, 7.0);
    let before = drawn(&viewer);
    assert!(viewer.show(DataId(0x0100_7777)).is_err() && viewer.show(sample::WALK).is_err());
    assert!(viewer.play(AnimationId(0x0300_7777)).is_err() && viewer.seek(f64::NAN).is_err());
    assert_eq!((drawn(&viewer), viewer.frame_count()), (before, 36));
}

#[test]
fn a_forgotten_mesh_is_released_and_shown_as_it_is_now() {
    let (source, assets, mut mesh) = editable();
    let mut viewer = Viewer::new(assets.clone());
    viewer.show(mesh.id).unwrap();
    mesh.polygons.as_mut().unwrap().truncate(1);
    source.0.lock().unwrap().insert(mesh.clone());
    let before = viewer.gallery().mesh(mesh.id).unwrap().indices.len();
    assets.forget(mesh.id);
    viewer.show(mesh.id).unwrap();
    assert!(matches!(viewer.next_cue(), Some(Cue::Released(Released::Mesh(id))) if id == mesh.id));
    assert!(viewer.gallery().mesh(mesh.id).unwrap().indices.len() < before);
}

#[test]
fn forgetting_an_animation_forgets_the_tables_and_nothing_else() {
    let (source, assets, _) = editable();
    let table = || assets.load::<Table>(sample::HUMAN_TABLE).unwrap();
    let model = || assets.load::<Model>(sample::HUMAN).unwrap();
    let (old_table, old_model) = (table(), model());
    let mut walk: Animation = assets.record_as(sample::WALK).unwrap();
    walk.frames.truncate(5);
    walk.pos_frames = None;
    source.0.lock().unwrap().insert(walk);
    assert_eq!(walking(assets.clone(), 0.0).frame_count(), 36);
    assets.forget(sample::WALK);
    assert_eq!(walking(assets.clone(), 0.0).frame_count(), 5);
    assert!(!Arc::ptr_eq(&old_table, &table()) && Arc::ptr_eq(&old_model, &model()));
}
