//! A client with a few props that are made here, each to show one rule of drawing or of sound.

use std::sync::{Arc, Mutex};

use acanim_client::dat_schema::records::*;
use acanim_client::dat_schema::{
    Assets, DataId, Frame, GfxObjId, HookKind, LoadError, Record, RecordSet, RecordSource,
    ScriptId, SetupId, sample,
};
use acanim_client::glam::{Mat4, Vec3};
use acanim_client::wire::*;
use acanim_client::{Client, Draws, Event, View};

pub(super) const PROP: SetupId = SetupId(0x0200_F000);
pub(super) const SCRIPT: ScriptId = ScriptId(0x3300_F000);
pub(super) const PLAYER: ServerId = ServerId(1);

/// Records that a test can change while they are in use.
pub(super) struct Editable(pub(super) Mutex<RecordSet>);

impl RecordSource for Editable {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        self.0.lock().unwrap().record(id)
    }
}

pub(super) fn mesh_id(number: u32) -> GfxObjId {
    GfxObjId(0x0100_F000 + number)
}

/// A mesh of one triangle for each of these sets of flags, each in a flat colour.
pub(super) fn mesh(number: u32, flags: &[u32]) -> Vec<Record> {
    let surfaces: Vec<_> = flags.iter().map(|&flags| DataId(0x0800_F000 + flags % 0xFFF)).collect();
    let vertex = |(id, origin)| Vertex { id, origin, ..Vertex::default() };
    let polygon =
        |place| Polygon { pos_surface: place, vertex_ids: vec![0, 1, 2], ..Polygon::default() };
    let mesh = GfxObj {
        id: mesh_id(number),
        surfaces: surfaces.clone(),
        vertices: (0..).zip(Vec3::AXES).map(vertex).collect(),
        polygons: Some((0..flags.len() as i16).map(polygon).collect()),
        ..GfxObj::default()
    };
    let surface = |(id, &flags)| Surface { id, flags, colour: Some(Argb(0)), ..Surface::default() };
    surfaces.into_iter().zip(flags).map(surface).map(Record::from).chain([mesh.into()]).collect()
}

/// [`PROP`], with these meshes for parts.
pub(super) fn prop(meshes: &[u32]) -> Setup {
    Setup { id: PROP, parts: meshes.iter().copied().map(mesh_id).collect(), ..Setup::default() }
}

/// [`SCRIPT`], whose hooks all come at once.
pub(super) fn script(hooks: impl IntoIterator<Item = HookKind>) -> Record {
    let entry = |kind: HookKind| ScriptEntry { start_time: 0.0, hook: kind.into() };
    PhysicsScript { id: SCRIPT, entries: hooks.into_iter().map(entry).collect() }.into()
}

/// A client whose player has no parts, and stands at the corner of its block.
pub(super) fn client_with(more: impl IntoIterator<Item = Record>) -> Client {
    editable_client_with(more).0
}

pub(super) fn editable_client_with(
    more: impl IntoIterator<Item = Record>,
) -> (Client, Arc<Editable>) {
    let (mut records, nobody) = (sample::records(), SetupId(0x0200_F001));
    records.insert(Setup { id: nobody, ..Setup::default() });
    records.extend(mesh(0, &[1]));
    records.insert(prop(&[0]));
    records.extend(more);
    let source = Arc::new(Editable(records.into()));
    let mut client = Client::new(Assets::new(source.clone()), 0.0).unwrap();
    client.receive_decoded(ServerMessage::Player { id: PLAYER }).unwrap();
    describe(&mut client, PLAYER, PhysicsDesc { setup: Some(nobody), ..placed(Vec3::ZERO) });
    (client, source)
}

pub(super) fn position(at: Vec3) -> Position {
    let Point { cell, origin } = Anchor(0x8080).outdoors(at);
    Position { cell, frame: Frame::at(origin) }
}

/// A [`PROP`] whose lights are on.
pub(super) fn placed(at: Vec3) -> PhysicsDesc {
    let (setup, position) = (Some(PROP), Some(position(at)));
    PhysicsDesc { state: StateWord::LIGHTING_ON, setup, position, ..PhysicsDesc::default() }
}

pub(super) fn describe(client: &mut Client, id: ServerId, physics: PhysicsDesc) {
    let description = WireDescription::new(physics, Weenie::new("Prop", WireRole::Thing)).into();
    client.receive_decoded(ServerMessage::Describe { id, description }).unwrap();
}

/// Puts a [`PROP`] this many metres north of the player.
pub(super) fn put(client: &mut Client, number: u32, north: f32) -> ServerId {
    describe(client, ServerId(number), placed(Vec3::Y * north));
    ServerId(number)
}

pub(super) fn play(client: &mut Client, id: ServerId) {
    client.receive_decoded(ServerMessage::Script { id, script: SCRIPT }).unwrap();
}

/// Sees all that is within `reach` metres of the eye along each axis.
pub(super) fn box_around(eye: Vec3, reach: f32) -> View {
    View::new(eye, Mat4::from_scale(Vec3::splat(1.0 / reach)) * Mat4::from_translation(-eye))
        .unwrap()
}

pub(super) fn drawn(client: &mut Client, view: &View) -> Draws {
    let mut draws = Draws::new();
    client.draw(view, &mut draws);
    draws
}

pub(super) fn left_out(client: &mut Client) -> Vec<String> {
    let reason = |event| match event {
        Event::LeftOut { error, .. } => Some(error.to_string()),
        _ => None,
    };
    client.events().filter_map(reason).collect()
}
