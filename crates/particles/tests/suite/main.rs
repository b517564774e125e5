//! Tests of the public API. The corpus checks each type's formula against another implementation.

mod bad_input;
mod density;
mod drawing;
mod hooks;
mod memory;

use acanim_particles::dat_schema::records::{
    GfxObj, ParticleEmitterInfo, Ramp, VectorRange, Vertex,
};
use acanim_particles::dat_schema::{Assets, DataId, Frame, GfxObjId, HookKind, RecordSet};
use acanim_particles::glam::{Quat, Vec3};
use acanim_particles::{Particle, Particles};

const RECORD: DataId = DataId(0x3200_0001);
const MESH: GfxObjId = GfxObjId(0x0100_0001);
const MESH_REACH: f32 = 0.5;
const OBJECT: u32 = 7;

/// An endless emitter that bears in every step, and uses every range.
fn record(particle_type: u32) -> ParticleEmitterInfo {
    let range = |x, y, z| VectorRange { vector: Vec3::new(x, y, z), min: 0.5, max: 1.5 };
    ParticleEmitterInfo {
        id: RECORD,
        mesh: MESH,
        particle_type,
        births: ParticleEmitterInfo::BY_TIME,
        slots: 64,
        life: 1.0,
        life_spread: 0.4,
        offset: range(0.0, 0.0, 1.0),
        a: range(2.0, -1.0, 4.0),
        b: range(1.0, 3.0, -9.0),
        c: range(1.0, 2.0, -1.5),
        scale: Ramp { start: 1.0, end: 3.0, spread: 0.5 },
        translucency: Ramp { start: 0.2, end: 0.7, spread: 0.1 },
        ..ParticleEmitterInfo::default()
    }
}

fn mesh() -> GfxObj {
    let vertices = vec![Vertex { origin: Vec3::X * MESH_REACH, ..Vertex::default() }];
    GfxObj { id: MESH, vertices, ..GfxObj::default() }
}

fn assets(record: ParticleEmitterInfo) -> Assets {
    let mut records = RecordSet::from_iter([mesh()]);
    records.insert(record);
    Assets::new(records)
}

fn create(number: u32) -> HookKind {
    HookKind::CreateParticle {
        emitter_info_id: RECORD,
        part_index: u32::MAX,
        offset: Frame::at(Vec3::Y),
        emitter_id: number,
    }
}

fn at(frame: Frame) -> impl FnMut(u32, Option<u32>) -> Option<Frame> {
    move |_, _| Some(frame)
}

fn still() -> impl FnMut(u32, Option<u32>) -> Option<Frame> {
    at(Frame::IDENTITY)
}

/// Where an object is that runs and turns.
fn running(time: f64) -> impl FnMut(u32, Option<u32>) -> Option<Frame> {
    at(Frame::new(Vec3::X * 5.0 * time as f32, Quat::from_rotation_z(time as f32)))
}

/// One emitter, with the number 1, made at time 0.
fn started(record: ParticleEmitterInfo) -> Particles<u32> {
    let mut particles = Particles::new(assets(record));
    particles.hook(OBJECT, &create(1), 0.0, &mut still()).unwrap();
    particles
}

fn drawn(particles: &Particles<u32>) -> Vec<Particle> {
    particles.emitters().flat_map(|emitter| emitter.drawn()).collect()
}

fn born(particles: &Particles<u32>) -> u64 {
    particles.emitters().map(|emitter| emitter.born()).sum()
}
