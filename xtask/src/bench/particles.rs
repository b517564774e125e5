//! `particle_ns`: 100,000 particles in 2,000 emitters of the 12 types, from the time to a matrix and a
//! translucency for each, at 60 frames a second.

use std::hint::black_box;

use acanim_dat_schema::records::{GfxObj, ParticleEmitterInfo, Ramp, VectorRange};
use acanim_dat_schema::{Assets, DataId, Frame, GfxObjId, HookKind, RecordSet};
use acanim_particles::Particles;
use anyhow::{Result, ensure};
use glam::{Quat, Vec3};

use super::{Bench, Meter};

const EMITTERS: usize = 2000;
const SLOTS: usize = 50;
const MESH: GfxObjId = GfxObjId(0x0100_0001);
/// Each type, left behind and following.
const RECORDS: u32 = 24;
const FRAME: f64 = 1.0 / 60.0;

pub(super) struct Field {
    particles: Particles<usize>,
    /// Each emitter has an object of its own, which walks.
    roots: Vec<Frame>,
    now: f64,
    matrices: Vec<[f32; 16]>,
    translucencies: Vec<f32>,
}

/// It bears whenever a slot is free, and its particles die at about the rate at which it can bear.
fn record(index: u32) -> ParticleEmitterInfo {
    let range = |x, y, z| VectorRange { vector: Vec3::new(x, y, z), min: 0.5, max: 1.5 };
    ParticleEmitterInfo {
        id: DataId(0x3200_0001 + index),
        mesh: MESH,
        particle_type: 1 + index % 12,
        follows: index / 12,
        births: ParticleEmitterInfo::BY_TIME,
        slots: SLOTS as i32,
        life: 2.0,
        life_spread: 0.25,
        offset: range(0.0, 0.0, 1.0),
        a: range(1.0, 0.5, 2.0),
        b: range(2.0, 3.0, -4.0),
        c: range(1.0, 2.0, 1.5),
        scale: Ramp { start: 1.0, end: 2.0, spread: 0.5 },
        translucency: Ramp { start: 0.2, end: 0.8, spread: 0.1 },
        ..ParticleEmitterInfo::default()
    }
}

impl Field {
    pub(super) fn new() -> Result<Self> {
        let mut records = RecordSet::from_iter((0..RECORDS).map(record));
        records.insert(GfxObj { id: MESH, ..GfxObj::default() });
        let root =
            |at: f32| Frame::new(Vec3::new(at % 45.0, at / 45.0, 0.0), Quat::from_rotation_z(at));
        let mut field = Self {
            particles: Particles::new(Assets::new(records)),
            roots: (0..EMITTERS).map(|index| root(index as f32)).collect(),
            now: 0.0,
            matrices: vec![[0.0; 16]; EMITTERS * SLOTS],
            translucencies: vec![0.0; EMITTERS * SLOTS],
        };
        for (owner, index) in (0..EMITTERS).zip((0..RECORDS).cycle()) {
            let hook = HookKind::CreateParticle {
                emitter_info_id: record(index).id,
                part_index: u32::MAX,
                offset: Frame::at(Vec3::Z),
                emitter_id: 1,
            };
            // They start in different frames, so that their steps aren't all in the same one.
            let start = -FRAME * (owner % 7) as f64;
            field.particles.hook(owner, &hook, start, &mut |at: usize, _| Some(field.roots[at]))?;
        }
        (0..300).try_for_each(|_| field.frame().map(drop))?;
        Ok(field)
    }

    /// Returns how many particles it drew.
    fn frame(&mut self) -> Result<usize> {
        let Self { particles, roots, now, matrices, translucencies } = self;
        *now += FRAME;
        roots.iter_mut().for_each(|root| root.origin.y += FRAME as f32);
        particles.update(*now, &mut |owner: usize, _| roots.get(owner).copied())?;
        let (matrices, translucencies, mut count) = (&mut matrices[..], &mut translucencies[..], 0);
        for emitter in particles.emitters() {
            black_box(emitter.bounds());
            count = emitter.drawn().fold(count, |at, particle| {
                (matrices[at], translucencies[at]) = (particle.matrix(), particle.translucency);
                at + 1
            });
        }
        black_box((matrices, translucencies));
        Ok(count)
    }

    pub(super) fn measure(&mut self, bench: &mut Bench) -> Result<()> {
        const FRAMES: usize = 60;
        let mut meter = Meter::default();
        let drawn = meter.measure(|| (0..FRAMES).map(|_| self.frame()).sum::<Result<usize>>())?;
        ensure!(drawn * 100 >= FRAMES * EMITTERS * SLOTS * 95, "the emitters aren't nearly full");
        bench.add("particle_ns", meter.nanoseconds_each(drawn));
        bench.count_allocations(meter.allocations);
        Ok(())
    }
}
